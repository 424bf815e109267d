package imports

import (
	"cmp"
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/ledger"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// Verdict is what an import does with a row.
type Verdict string

// The verdicts.
const (
	New     Verdict = "new"
	Changed Verdict = "changed"
	Same    Verdict = "same"
	// Spared differs from its task, which has been changed in Tasuki or is not the importer's to change.
	Spared  Verdict = "spared"
	LeftOut Verdict = "left_out"
)

// Verdicts lists them all.
var Verdicts = []Verdict{New, Changed, Same, Spared, LeftOut}

// Outcome is what an import would do with one row.
type Outcome struct {
	Verdict Verdict
	// Differences are between the row and its task.
	Differences ledger.Parts
	// Answers are the labels of the questions that they answer differently.
	Answers []string
	// Readers would come to read a confidential task.
	Readers []db.PersonID

	entry   *ledger.Entry
	earlier *earlierRow
	bytes   int // of the text that writing it goes through
}

// Plan is the outcome of each row of a sheet.
type Plan struct {
	Rows []Outcome

	form  *forms.Form // that the rows answer
	after db.ImportID // the department's latest at the time
}

// With lists the rows that have a verdict.
func (p Plan) With(verdict Verdict) (rows []*Outcome) {
	for i := range p.Rows {
		if p.Rows[i].Verdict == verdict {
			rows = append(rows, &p.Rows[i])
		}
	}
	return rows
}

// Readers lists all who would come to read a confidential task.
func (p Plan) Readers() (people []db.PersonID) {
	for i := range p.Rows {
		for _, person := range p.Rows[i].Readers {
			if at, listed := slices.BinarySearch(people, person); !listed {
				people = slices.Insert(people, at, person)
			}
		}
	}
	return people
}

// Plan works out what importing some entries into a department would do.
func (s *Store) Plan(
	ctx context.Context, by access.Actor, department db.DepartmentID, entries []ledger.Entry,
) (plan Plan, err error) {
	if !by.WorksIn(department) {
		return plan, db.ErrNotFound
	}
	dir, err := s.org.Directory(ctx)
	if err != nil {
		return plan, err
	}
	if len(entries) > 0 {
		plan.form = entries[0].Form
	}
	if err := checkForm(by, department, plan.form); err != nil {
		return plan, err
	}
	p := newPlanner(s.db.Read(ctx), dir, department)
	if plan.after, err = latestImport(p.Conn, department); err != nil {
		return plan, err
	}
	earlier, err := p.recognise(by, entries)
	if err != nil {
		return plan, err
	}
	plan.Rows = make([]Outcome, len(entries))
	for i := range entries {
		plan.Rows[i] = Outcome{entry: &entries[i], earlier: earlier[i], bytes: textBytes(&entries[i])}
	}
	for batch := range slices.Chunk(plan.Rows, batchSize) {
		if err := cmp.Or(ctx.Err(), p.judge(batch)); err != nil {
			return plan, err
		}
	}
	return plan, nil
}

func textBytes(e *ledger.Entry) int {
	const perAnswer = 100 // a row of its own costs about as much as so many bytes of text
	bytes := len(e.Body)
	for _, answer := range e.Answers {
		bytes += perAnswer + len(answer)
	}
	return bytes
}

type planner struct {
	db.Conn
	dir        *org.Directory
	department db.DepartmentID
	newcomers  map[[2]access.Audience][]db.PersonID // by the audience before and after, which many rows share
}

func newPlanner(c db.Conn, dir *org.Directory, department db.DepartmentID) *planner {
	return &planner{c, dir, department, map[[2]access.Audience][]db.PersonID{}}
}

func (p *planner) recognise(by access.Actor, entries []ledger.Entry) ([]*earlierRow, error) {
	imported, err := earlierRows(p.Conn, by, p.department)
	if err != nil {
		return nil, err
	}
	numbers := make([]string, len(entries))
	for i := range entries {
		numbers[i] = entries[i].Number
	}
	exported, err := numberedAs(p.Conn, by, p.department, numbers)
	return match(p.dir, entries, imported, exported), err
}

func (p *planner) judge(rows []Outcome) error {
	differing := map[db.TaskID]*Outcome{}
	var ids db.Numbers[db.TaskID]
	for i := range rows {
		row := &rows[i]
		switch {
		case row.entry.LeftOut:
			row.Verdict = LeftOut
		case row.earlier == nil:
			t, err := newTask(p.dir, row.entry, p.department)
			if err != nil {
				return err
			}
			row.Verdict, row.Readers = New, p.newReaders(access.Audience{}, &t)
		case row.earlier.says(row.entry):
			row.Verdict = Same
		case !row.earlier.Open:
			row.Verdict = Spared
		default:
			row.Verdict = Spared // until it has been compared
			differing[row.earlier.Task] = row
			ids = append(ids, row.earlier.Task)
		}
	}
	present, err := tasks.ImportedOn(p.Conn, ids)
	if err != nil {
		return err
	}
	for _, t := range present {
		if err := p.compare(differing[t.ID], t); err != nil {
			return err
		}
	}
	return nil
}

func (p *planner) compare(row *Outcome, t tasks.Task) error {
	was, audience := t.Statement(), t.Audience()
	now, err := stated(p.dir, was, row.entry)
	row.Differences = differences(was, now)
	row.bytes += len(was.Body)
	if !row.entry.Unstated.Has(ledger.Number) && row.entry.Number != row.earlier.Number {
		row.Differences |= ledger.Number
	}
	if form := row.entry.Form; form != nil && (was.Form == 0 || was.Form != form.ID) {
		row.Differences |= ledger.Form
	} else {
		row.Answers = changedAnswers(row.entry, was, now)
	}
	switch {
	case row.Differences == 0 && len(row.Answers) == 0:
		row.Verdict = Same
	case row.Differences.Has(ledger.Form) && was.Form != 0: // its answers belong to the form that it has
	case row.earlier.Unchanged:
		t.Restate(now, row.entry.Form)
		row.Verdict, row.Readers = Changed, p.newReaders(audience, &t)
	}
	return err
}

// newReaders lists those who see a confidential task, and were not in an earlier audience.
func (p *planner) newReaders(earlier access.Audience, t *tasks.Task) []db.PersonID {
	if !t.Confidential {
		return nil
	}
	key := [2]access.Audience{earlier, t.Audience()}
	people, known := p.newcomers[key]
	if !known {
		people = slices.DeleteFunc(t.Viewers(p.dir), func(id db.PersonID) bool {
			return p.dir.Person(id).Actor.Sees(earlier)
		})
		p.newcomers[key] = people
	}
	return people
}
