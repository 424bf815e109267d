// Package reports measures how work flows through a department. Every figure carries the filter
// that lists its tasks, and counts only what its reader may see.
package reports

import (
	"cmp"
	"context"
	"slices"
	"time"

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
	Open, Overdue Figure
	Weeks         []Flow
	Ages          []Age
	Loads         []*Load
	Exchanges     []*Exchange
}

// Month is the calendar month that a day is in.
func Month(day workday.Date) lists.Period {
	return lists.Period{From: day.MonthStart(0), Through: day.MonthStart(1).AddDays(-1)}
}

// FiscalYear is the year, starting with the given month, that a day is in.
func FiscalYear(day workday.Date, first time.Month) lists.Period {
	monthsIn := (int(day.Month()-first) + 12) % 12
	start := day.MonthStart(-monthsIn)
	return lists.Period{From: start, Through: start.MonthStart(12).AddDays(-1)}
}

type fact struct {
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
	received, completed := period.Within(dir, "t.received_at"), period.Within(dir, "t.completed_at")
	open := db.Where(db.HasStatus(db.OpenStatuses...))
	from := t.scope.From().And(access.Numbered).
		AndClause(db.Or(received, completed, open)).AndClause(by.Listed())
	const columns = `t.status, t.asker_id, t.assignee_id, t.received_at, t.completed_at, ` + db.Deadline + ` AS deadline`
	facts, err := db.All[fact](c, `SELECT `+columns+from.SQL, from.Args...)
	if err != nil {
		return nil, err
	}
	for i := range facts {
		t.add(&facts[i])
	}
	from = lists.Scope{Department: id, Asked: true}.From().AndClause(received).AndClause(by.Listed())
	asked, err := db.All[db.DepartmentID](c, `SELECT t.department_id`+from.SQL, from.Args...)
	for _, other := range asked {
		t.exchange(other).To.Count++
	}
	t.finish()
	return &t.Report, err
}

func (t *tally) finish() {
	t.LeadTime = median(t.leadTimes)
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
