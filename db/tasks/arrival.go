package tasks

import (
	"strings"

	"tasuki/db"
	"tasuki/db/access"
)

// Way is how a task comes to a department.
type Way int

const (
	// Sent is made there, or asked of it. Its author chose its confidentiality, starting from the department's.
	Sent Way = iota
	// Forwarded comes from another department, and leaves that one's assignee and promise behind.
	Forwarded
	// Inherited comes from a department that has closed, together with its people.
	Inherited
	// Imported has a past outside Tasuki, and goes below the work in hand.
	Imported
)

// Arrival is a task's coming to a department.
type Arrival struct {
	To  db.DepartmentID
	Way Way
	// Number is one that has been reserved. Without it, the task takes the department's next.
	Number string
}

// Arrive puts a task in a department, and settles its number, confidentiality, assignee and place there.
func (w Work) Arrive(t *Task, a Arrival) (err error) {
	department := w.Department(a.To)
	if err := department.CheckTakesWork(); err != nil && a.Way != Inherited {
		return err
	}
	t.Department, t.Addressee, t.SortKey = a.To, 0, ""
	switch a.Way {
	case Sent:
		t.ReceivedAt = w.At()
	case Forwarded:
		t.ReceivedAt = w.At()
		t.Assignee, t.Due, t.NudgedOn = 0, 0, 0
		t.Confidential = t.Confidential || department.Confidential
	case Imported:
		t.Confidential = t.Confidential || department.Confidential
		if t.Status.Open() {
			t.SortKey, err = w.columnOf(t).keyAtFoot()
		}
	}
	if err != nil || t.IsPersonal() {
		return err
	}
	return w.renumber(t, a.Number)
}

// checkSpread asks before a confidential task, or a part of it, goes to a department that has no lead,
// where all its members will read it.
func (w Work) checkSpread(t *Row, to db.DepartmentID, confirmed bool) error {
	department := w.Department(to)
	if confirmed || len(department.Leads) > 0 || len(department.Members) == 0 || !t.Confidential {
		return nil
	}
	readers := w.NamesOf(w.Holders(access.Leads(to)))
	return db.Unconfirmed("error.confirm_readers", department.Name, strings.Join(readers, ", "))
}
