// Package reports measures how work flows through a department. Every figure carries the filter
// that lists its tasks, and counts only what its reader may see.
package reports

import (
	"cmp"
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/lists"
	"tasuki/db/org"
	"tasuki/db/workday"
)

// Store makes reports.
type Store struct{ db *db.DB }

// NewStore makes a Store.
func NewStore(d *db.DB) *Store { return &Store{d} }

// Figure is a number of tasks, and the way to them.
type Figure struct {
	Count  int
	Filter lists.Filter
}

// Flow is what came in and what was finished in a period.
type Flow struct {
	Period              lists.Period
	Received, Completed Figure
	// LeadTime is the median of the business days from receipt to completion, of those completed.
	LeadTime  float64
	leadTimes []int
}

// KnowsLeadTime reports whether there is any task that LeadTime is the median of.
func (f *Flow) KnowsLeadTime() bool { return len(f.leadTimes) > 0 }

// Age is the open tasks that have waited at least From business days and, unless it is zero, at most Through.
type Age struct {
	From, Through int
	Figure
}

// Load is one person's share of the work. Person zero has what nobody has taken.
type Load struct {
	Person                   db.PersonID
	Open, Overdue, Completed Figure
}

// Exchange is the period's requests between the department and one other.
type Exchange struct {
	Department db.DepartmentID
	From, To   Figure
}

// Report is a department's figures for a period. Those of open tasks are as of today.
type Report struct {
	Flow
	Summary       Summary
	Open, Overdue Figure
	Weeks         []Flow
	Monthly       bool // the period is so long that its Weeks are months
	Ages          []Age
	Loads         []*Load
	Exchanges     []*Exchange
	Forms         []*FormSummary
}

type fact struct {
	ID        db.TaskID
	Form      db.FormID `db:"form_id"`
	Status    db.Status
	Asker     db.DepartmentID `db:"asker_id"`
	Assignee  db.PersonID     `db:"assignee_id"`
	Received  db.Instant      `db:"received_at"`
	Completed db.Instant      `db:"completed_at"`
	Deadline  workday.Date
}

// Department reports on one of the actor's departments.
func (s *Store) Department(
	ctx context.Context, dir *org.Directory, by access.Actor, id db.DepartmentID, period lists.Period,
) (*Report, error) {
	if !by.WorksIn(id) {
		return nil, db.ErrNotFound
	}
	c := s.db.Read(ctx)
	t := newTally(dir, id, period, dir.Today(s.db.Now()))
	facts, err := factsOf(c, factColumns+`, t.id, t.form_id, t.asker_id, t.assignee_id`, within(dir, by, id, period))
	if err != nil {
		return nil, err
	}
	for i := range facts {
		t.add(&facts[i])
	}
	if err := t.finishForms(c); err != nil {
		return nil, err
	}
	received := period.Within(dir, "t.received_at")
	from := lists.Scope{Department: id, Asked: true}.From().AndClause(received).AndClause(by.Listed())
	asked, err := db.All[db.DepartmentID](c, `SELECT t.department_id`+from.SQL, from.Args...)
	for _, other := range asked {
		t.exchange(other).To.Count++
	}
	t.finish()
	return &t.Report, err
}

// factColumns are as much of a fact as a Summary needs.
const factColumns = `t.status, t.received_at, t.completed_at, ` + db.Deadline + ` AS deadline`

// within is the FROM and WHERE of a department's tasks that came in or were finished in a period, or are open.
func within(dir *org.Directory, by access.Actor, id db.DepartmentID, period lists.Period) db.Clause {
	received, completed := period.Within(dir, "t.received_at"), period.Within(dir, "t.completed_at")
	open := db.Where(db.HasStatus(db.OpenStatuses...))
	return lists.Scope{Department: id}.From().And(access.Numbered).
		AndClause(db.Or(received, completed, open)).AndClause(by.Listed())
}

func factsOf(c db.Conn, columns string, from db.Clause) ([]fact, error) {
	return db.All[fact](c, `SELECT `+columns+from.SQL, from.Args...)
}

func (t *tally) finish() {
	t.Received.Count, t.Completed.Count = t.Summary.Received, t.Summary.Completed
	t.Open.Count, t.Overdue.Count = t.Summary.Open, t.Summary.Overdue
	t.LeadTime, _ = t.Summary.LeadTime()
	for i := range t.Weeks {
		t.Weeks[i].LeadTime = median(t.Weeks[i].leadTimes)
	}
	slices.SortFunc(t.Loads, func(a, b *Load) int {
		return cmp.Or(b.Open.Count-a.Open.Count, cmp.Compare(a.Person, b.Person))
	})
	slices.SortFunc(t.Exchanges, func(a, b *Exchange) int {
		return cmp.Or(b.From.Count-a.From.Count, cmp.Compare(a.Department, b.Department))
	})
}

func median(numbers []int) float64 {
	if len(numbers) == 0 {
		return 0
	}
	slices.Sort(numbers)
	return float64(numbers[(len(numbers)-1)/2]+numbers[len(numbers)/2]) / 2
}
