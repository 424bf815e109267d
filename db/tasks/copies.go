package tasks

import (
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/workday"
)

// ErrClosed refuses a change to a collection, or to one of its copies, once it takes no more answers.
var ErrClosed = db.Invalid("error.collection_closed")

// IsCopy reports whether the task is what a collection asks of one recipient.
func (c *Card) IsCopy() bool { return c.Recipient != 0 }

// Excused reports whether the task is a copy that needs no answer.
func (c *Card) Excused() bool { return c.IsCopy() && c.Status == withdrawn }

// OnBehalfOf is the department that a copy was sent to, if another has it now. Otherwise it is zero.
func (c *Card) OnBehalfOf() db.DepartmentID {
	if c.Recipient.Department() == c.Department {
		return 0
	}
	return c.Recipient.Department()
}

// IsPersonal reports whether the task is a person's copy, which stays in the asking department and has no number.
func (r *Row) IsPersonal() bool { return r.Recipient.Person() != 0 }

// CopiesOf is the condition that "tasks t" is a copy of a collection.
func CopiesOf(collection db.TaskID) db.Clause {
	return db.Where(`t.parent_id = ? AND t.recipient IS NOT NULL`, collection)
}

// Remindable is the condition that "tasks t" is a collection's copy that has yet to be answered, and to be Nudged.
func Remindable(collection db.TaskID, calendar *workday.Calendar, today workday.Date) db.Clause {
	return db.Where(`t.parent_id = ?`, collection).And(db.HasStatus(inHand...)).
		And(`coalesce(t.nudged_on, 0) NOT BETWEEN ? AND ?`, calendar.OnOrBefore(today), today)
}

// QuestionsOf gives the form that a collection's copies answer. It asks for no rights.
func QuestionsOf(c db.Conn, collection db.TaskID) (forms.Form, error) {
	id, err := db.One[db.FormID](c, `SELECT form_id FROM collections WHERE id = ?`, collection)
	if err != nil {
		return forms.Form{}, err
	}
	return forms.Answered(c, id)
}

// closedColumn is a collection's own mark. A copy is closed with it, and while it is withdrawn or deleted.
const closedColumn = `iif(t.recipient IS NULL, t.closed, (
	SELECT c.closed OR c.status = 'withdrawn' OR c.deleted_at IS NOT NULL FROM tasks c WHERE c.id = t.parent_id
)) AS closed`

// personalRoles leaves a person's copy to them to answer, and to the asker's side to chase.
func (r *Row) personalRoles(by access.Actor) (roles role) {
	if by.ID == r.Recipient.Person() {
		roles |= receiver
	}
	if by.ID == r.Creator || by.Leads(r.Asker) || by.WorksIn(r.Asker) && !r.Confidential {
		roles |= requester
	}
	return roles
}

// checkCollected says why a verb does not suit a collection or a copy, if it does not.
func (r *Row) checkCollected(verb Verb) error {
	switch {
	case r.IsCopy() && verb == Delete, r.IsCollection() && verb == Forward,
		r.IsPersonal() && slices.Contains([]Verb{Forward, SendBack, Decline}, verb):
		return db.ErrForbidden
	case r.Closed && (r.IsCopy() || !slices.Contains([]Verb{Reopen, Delete, Restore}, verb)):
		return ErrClosed
	}
	return nil
}

// followed are the fields that a copy has from its collection.
var followed = []db.Field{db.FieldTitle, db.FieldBody, db.FieldWantedBy, db.FieldConfidential, db.FieldParent}

// checkCollectedField says why a field of a collection or a copy is nobody's to edit, if it is not.
func (r *Row) checkCollectedField(field *Field) error {
	switch {
	case r.IsCollection() && field.Name == db.FieldParent, r.IsCopy() && slices.Contains(followed, field.Name),
		r.IsPersonal() && field.Name == db.FieldAssignee:
		return db.ErrForbidden
	case r.IsCopy() && r.Closed:
		return ErrClosed
	}
	return nil
}

// Excuse frees a copy's recipient from answering.
func (r *Row) Excuse() { r.enter(withdrawn) }

// AskAgain brings back a copy whose recipient was excused.
func (r *Row) AskAgain() { r.enter(firstStatus(r)) }

// reopenCopy asks for an answer again. Whoever asks that of somebody else says why.
func (w Work) reopenCopy(t *Task, reason string) error {
	switch {
	case t.IsPersonal() && !w.IsActive(t.Assignee):
		return db.Invalid("error.unknown_person", w.Person(t.Assignee).Name)
	case t.Status != done:
		t.AskAgain()
	case reason == "" && t.ReopensForOthers(w.By):
		return db.Required("task.reason")
	default:
		t.enter(todo)
	}
	return nil
}

// ReopensForOthers reports whether the actor, by reopening the task, would hand an answer back to whoever gave it.
func (r *Row) ReopensForOthers(by access.Actor) bool {
	return r.IsCopy() && r.Status == done && !r.IsAnsweredBy(by)
}

// IsAnsweredBy reports whether the actor is on the side that a copy was sent to.
func (r *Row) IsAnsweredBy(by access.Actor) bool { return receivingSide(r, by) }
