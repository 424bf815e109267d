package lists

import (
	"reflect"
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/fold"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

// Scope is the tasks of one department: those that it owns, or those that it has Asked of others.
// A ledger can do without a department.
type Scope struct {
	Department db.DepartmentID
	Asked      bool
}

// Key is the signal key of the scope's views.
func (s Scope) Key() db.Key {
	if s.Asked {
		return db.KeyAsked(s.Department)
	}
	return db.KeyBoard(s.Department)
}

// From is the scope as a FROM and the start of a WHERE, on the index that keeps its rows together.
func (s Scope) From() db.Clause { return s.on(byStatus) }

// An index is one of the ways in which a scope's tasks are indexed, as the end of that index's name.
type index string

const (
	byStatus   index = ""
	byAge      index = "_age"
	byDeadline index = "_deadline"
	byNumber   index = "_number" // of a department's own tasks only
)

func (s Scope) on(i index) db.Clause {
	name := "tasks_by_department"
	if s.Asked {
		name = "tasks_by_asker"
	}
	return db.Where(` FROM tasks t INDEXED BY ` + name + string(i) + ` WHERE `).ThenClause(s.rows())
}

func (s Scope) rows() db.Clause {
	if s.Asked {
		return access.AskedBy(s.Department)
	}
	return access.OwnedBy(s.Department)
}

// Period is a run of days. A missing end is open.
type Period struct{ From, Through workday.Date }

// Within is the condition that an instant falls on one of the period's days.
func (p Period) Within(dir *org.Directory, column string) db.Clause {
	return db.Where("1").AndIf(p.From != 0, column+" >= ?", dir.StartOf(p.From)).
		AndIf(p.Through != 0, column+" < ?", dir.StartOf(p.Through.AddDays(1)))
}

// Filter narrows a scope. Zero values do not narrow.
type Filter struct {
	Scope
	Statuses   []db.Status // all that have a number where empty
	Assignee   db.PersonID
	Unassigned bool
	Partner    db.DepartmentID // the other department of a request
	Priority   db.Priority
	Label      string
	Words      string // in the title
	Overdue    bool
	Deadline   Period
	Received   Period
	Completed  Period
	Deleted    bool // shows the bin instead
	// Form makes it a ledger, which Answers narrow.
	Form    db.FormID
	Answers map[forms.Key]AnswerFilter
}

// Narrows reports whether the filter leaves out any of its scope's tasks, or of its form's.
func (f Filter) Narrows() bool {
	whole := Filter{Scope: f.Scope, Form: f.Form, Answers: f.Answers}
	return len(f.Answers) > 0 || !reflect.DeepEqual(f, whole)
}

// A listing is a filter applied for one actor at one moment.
type listing struct {
	db.Conn
	Filter
	where db.Clause // all but the scope and the statuses
	form  *forms.Form
}

func (s *Store) listing(c db.Conn, dir *org.Directory, by access.Actor, f Filter) (listing, error) {
	everywhere := f.Department == 0 && f.Form != 0
	if !by.WorksIn(f.Department) && !everywhere {
		return listing{}, db.ErrNotFound
	}
	partner := "t.asker_id = ?"
	if f.Asked {
		partner = "t.department_id = ?"
	}
	where := by.Visible().AndIf(f.Deleted, "t.deleted_at IS NOT NULL").AndIf(!f.Deleted, "t.deleted_at IS NULL").
		AndIf(f.Assignee != 0, "t.assignee_id = ?", f.Assignee).
		AndIf(f.Unassigned, "t.assignee_id IS NULL").
		AndIf(f.Partner != 0, partner, f.Partner).
		AndIf(f.Priority != "", "t.priority = ?", f.Priority).
		AndIf(f.Label != "", "instr(char(10) || t.labels || char(10), ?)", "\n"+f.Label+"\n").
		AndIf(f.Deadline.From != 0, db.Deadline+" >= ?", f.Deadline.From).
		AndIf(f.Deadline.Through != 0, db.Deadline+" <= ?", f.Deadline.Through).
		AndClause(f.Received.Within(dir, "t.received_at")).
		AndClause(f.Completed.Within(dir, "t.completed_at"))
	if f.Overdue {
		where = where.AndClause(tasks.OverdueOn(dir.Today(s.db.Now())).Condition())
	}
	for word := range strings.FieldsSeq(fold.Text(db.Clip(f.Words, db.MaxQuery))) {
		where = where.And("~t.title_sieve & ? = 0", fold.SieveOf(word).Narrowed()).
			And("t.folded_title"+db.Like, db.Containing(word))
	}
	if f.Form == 0 {
		return listing{c, f, where, nil}, nil
	}
	form, err := forms.On(c, f.Form)
	if err != nil {
		return listing{}, err
	}
	answers, err := answered(dir, dir.Today(s.db.Now()), &form, f.Answers)
	return listing{c, f, where.AndClause(answers), &form}, err
}

// on is the scope's tasks or, for a ledger, those of them that its form's index gives.
func (l listing) on(i index) db.Clause {
	if l.Form == 0 {
		return l.Scope.on(i)
	}
	from := db.Where(` FROM tasks t INDEXED BY tasks_by_form WHERE t.form_id = ?`, l.Form)
	if l.Department == 0 {
		return from
	}
	return from.AndClause(l.rows())
}

// from is the listing's tasks in some statuses.
func (l listing) from(i index, statuses ...db.Status) db.Clause {
	if len(statuses) == 0 {
		return l.on(i).And(access.Numbered).AndClause(l.where)
	}
	inBooks := "(" + access.Numbered + " OR " + db.HasStatus(db.UnsentStatuses...) + ")"
	return l.on(i).And(db.HasStatus(statuses...)).And(inBooks).AndClause(l.where)
}

// inOrder is the listing's tasks on the best index for an order. With no filter, the first rows by
// age or number are the page. Any other case is best served by reading the wide index through.
func (l listing) inOrder(order db.Order) db.Clause {
	unfiltered := !l.Narrows()
	switch {
	case unfiltered && order.By("t.id"):
		return l.from(byAge)
	case unfiltered && order.By(db.NumberCode) && !l.Asked:
		return l.from(byNumber)
	}
	return l.from(byStatus, l.Statuses...)
}
