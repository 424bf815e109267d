package simulation_test

// These actions bring a department's old sheet in, and take it out again.

import (
	"fmt"
	"hash/fnv"
	"slices"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/imports"
	"tasuki/db/ledger"
)

// A sheet is the latest copy of a file that has been imported.
type sheet struct {
	name       string
	department db.DepartmentID
	rows       []ledger.Entry
}

func (f *sheet) String() string { return f.name }

// someRow fills in a row of a title. Its assignee has a post in the department, as the preview would have it.
func (s *simulation) someRow(department db.DepartmentID, title string) ledger.Entry {
	row := ledger.Entry{Title: title, Priority: db.PriorityNormal, Confidential: s.chance(25)}
	row.Status = pick(s.dice, db.StatusInbox, db.StatusTodo, db.StatusDoing, db.StatusWaiting, db.StatusDone)
	row.Unstated = ledger.Number
	if s.chance(60) {
		row.Assignee = pick(s.dice, s.now.members(department)...)
	}
	if s.chance(60) {
		asker := s.somePost()
		row.Requester, row.From = asker.Person, asker.Department
	}
	if s.chance(50) {
		row.Due = s.now.today.AddDays(s.between(-5, 20))
	}
	values := fnv.New32a()
	_, _ = fmt.Fprint(values, row) // a hash takes any bytes
	row.Fingerprint, row.Reading = int64(values.Sum32()), int64(values.Sum32())
	return row
}

func importSheet(s *simulation) *step {
	at := s.somePost()
	file := &sheet{name: s.word("F"), department: at.Department}
	for range s.between(1, 3) {
		file.rows = append(file.rows, s.someRow(at.Department, s.word("I")))
	}
	return s.importing(at.Person, file, func() { s.sheets = append(s.sheets, file) })
}

// importLaterCopy changes some rows of a sheet, and may add one.
func importLaterCopy(s *simulation) *step {
	file := pick(s.dice, where(s.sheets, func(f *sheet) bool { return len(s.now.members(f.department)) > 0 })...)
	if file == nil {
		return nil
	}
	later := &sheet{name: file.name, department: file.department, rows: slices.Clone(file.rows)}
	for i, row := range later.rows {
		if s.chance(60) {
			later.rows[i] = s.someRow(file.department, row.Title)
		}
	}
	if s.chance(30) {
		later.rows = append(later.rows, s.someRow(file.department, s.word("I")))
	}
	return s.importing(pick(s.dice, s.now.members(file.department)...), later, func() { *file = *later })
}

// importing previews a sheet, and then imports it for the readers whom the preview has named.
func (s *simulation) importing(by db.PersonID, file *sheet, imported func()) *step {
	says := fmt.Sprint("imports ", file, " into ", s.now.department(file.department), ":")
	for _, row := range file.rows {
		says += fmt.Sprintf(" [%s %s, from %s to %s, confidential: %t]",
			row.Title, row.Status, s.now.nameOf(row.Requester), s.now.nameOf(row.Assignee), row.Confidential)
	}
	next := &step{by: by, says: says, imports: true}
	next.do = func(confirmed bool) error {
		plan, err := s.Imports.Plan(s.Ctx, s.As(by), file.department, file.rows)
		if err != nil {
			return err
		}
		if !confirmed {
			next.named = plan.Readers()
			return db.ErrUnconfirmed
		}
		job := imports.Import{Department: file.department, Name: file.name}
		if _, err := s.Imports.Apply(s.Ctx, s.As(by), job, plan, func(int) {}); err != nil {
			return err
		}
		imported()
		again := Get(s.Imports.Plan(s.Ctx, s.As(by), file.department, file.rows)).Must(s.t)
		s.require(len(again.With(imports.New))+len(again.With(imports.Changed)) == 0, "%v would be imported twice", file)
		return nil
	}
	return next
}

func undoImport(s *simulation) *step {
	type made struct {
		ID         db.ImportID
		Name       string
		Department db.DepartmentID `db:"department_id"`
	}
	job := pick(s.dice, read[made](s, `SELECT id, name, department_id FROM imports`)...)
	by := pick(s.dice, s.now.keepers(job.Department)...)
	if by == 0 {
		return nil
	}
	return &step{by: by, says: "undoes an import of " + job.Name, imports: true, undoes: true, do: func(bool) error {
		_, err := s.Imports.Undo(s.Ctx, s.As(by), job.ID)
		return err
	}}
}

// importsTellNobodyAndUndoSparesWork also remembers the numbers that have gone, which are not used again.
func importsTellNobodyAndUndoSparesWork(s *simulation, c *change) {
	s.require(!c.imports || len(c.notices)+len(c.chats) == 0, "an import has sent notices")
	for _, was := range c.before.tasks {
		t := c.after.task(was.ID)
		if t.ID == 0 {
			s.require(c.undoes && was.Title[0] == 'I' && !s.workedOn[was.ID], "%v has vanished", was)
			s.discarded[was.Number] = was.ID
		}
		if t.Version != was.Version && c.task == t.ID {
			s.workedOn[t.ID] = true
		}
	}
}
