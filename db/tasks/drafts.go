package tasks

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/org"
)

// Draft saves a request in the actor's own department, where only they see it until they submit it.
func (s *Store) Draft(ctx context.Context, by access.Actor, n New) (id db.TaskID, err error) {
	n.For = 0 // nobody leaves a draft in another's name
	err = s.write(db.WithOutcome(ctx, &id), by, func(w Work) error {
		id, err = w.draft(n)
		return err
	})
	return id, err
}

// ErrFilingElsewhere refuses a request for a colleague to any but the typist's own department.
var ErrFilingElsewhere = db.Refuse(db.FaultForbidden, "error.file_for_own")

func (w Work) draft(n New) (db.TaskID, error) {
	if n.For == 0 { // only the receiver sets these, and whoever files for a colleague is the receiver
		n.Fields = maps.Clone(n.Fields)
		delete(n.Fields, db.FieldAssignee)
		delete(n.Fields, db.FieldDue)
	}
	t, parent, err := w.compose(&n)
	if err != nil {
		return 0, err
	}
	author := w.By
	if n.For != 0 {
		author = w.Person(n.For).Actor
		t.Creator, t.Requested = n.For, true
	}
	t.Asker = cmp.Or(parent.Department, n.From, t.AskerFor(author))
	switch {
	case n.For != 0 && (!w.By.WorksIn(n.Department) || t.Parent != 0):
		return 0, ErrFilingElsewhere
	case !author.SignedIn():
		return 0, db.Invalid("error.unknown_person", w.Person(n.For).Name)
	case t.Parent == 0 && !author.WorksIn(t.Asker):
		return 0, db.ErrForbidden
	case t.Asker == n.Department && !t.Requested:
		return 0, errOwnDepartment
	}
	id, err := w.Add(&t, t.Asker)
	if err != nil {
		return 0, err
	}
	return id, w.attachToNew(id, n.Files)
}

// Send makes a request and submits it at once, through the same checks as a draft.
func (w Work) Send(n New) (db.TaskID, error) {
	id, err := w.draft(n)
	if err != nil {
		return 0, err
	}
	return id, w.ChangeOne(id, func(w Work, t *Task) (event activity.Event, err error) {
		event.Kind = db.EventSubmitted
		if t.Creator != w.By.ID {
			event.Kind = db.EventFiled
		}
		event.Kind, err = Step{Verb: Submit, Confirmed: n.Confirmed}.take(w, t, event.Kind)
		return event, err
	})
}

// JustFiled gives a request that the actor has filed for a colleague, even one that they may not see, as long as
// nothing has happened to it since. It is then only what they typed.
func (s *Store) JustFiled(ctx context.Context, by access.Actor, id db.TaskID) (Task, error) {
	const filedByActorAlone = `(SELECT min(kind = ? AND actor_id IS ?) FROM events WHERE task_id = t.id)`
	return readOne(s.db.Read(ctx), db.Where(`t.id = ?`, id).And(filedByActorAlone, db.EventFiled, by.ID))
}

// AskerFor is the department from which an author would send the draft, unless they choose.
// Only a request that needs no second department comes from their home even if it goes there.
func (r *Row) AskerFor(author access.Actor) db.DepartmentID {
	if r.Requested && len(author.Departments) > 0 {
		return author.Departments[0]
	}
	return AskerFor(author, r.Addressee)
}

// AskerFor is the department from which the actor would ask another, unless they choose.
func AskerFor(by access.Actor, to db.DepartmentID) db.DepartmentID {
	if i := slices.IndexFunc(by.Departments, func(id db.DepartmentID) bool { return id != to }); i >= 0 {
		return by.Departments[i]
	}
	return to
}

// Readdress edits a draft, which can also be turned to another department.
func (s *Store) Readdress(
	ctx context.Context, by access.Actor, ref Ref, to db.DepartmentID, fields Fields, files ...Attachment,
) error {
	return s.change(ctx, by, ref, func(w Work, t *Task) (activity.Event, error) {
		switch {
		case !t.IsDraft():
			return activity.Event{}, errWrongStatus
		case to == t.Addressee:
		case len(t.Questions()) > 0:
			return activity.Event{}, errOthersForm
		case to == t.Asker:
			return activity.Event{}, errOwnDepartment
		}
		if err := w.Department(to).CheckTakesWork(); err != nil && to != t.Addressee {
			return activity.Event{}, err
		}
		event, err := edit(fields, files...)(w, t)
		t.TurnTo(w.Department(to))
		return event, err
	})
}

// TurnTo addresses a draft to a department. One other than before brings its own confidentiality, and
// has neither the assignee nor the form of the first.
func (r *Row) TurnTo(to *org.Department) {
	if to.ID != r.Addressee {
		r.Addressee, r.Assignee, r.FormID, r.Requested, r.Approver = to.ID, 0, 0, false, 0
		r.Confidential = r.Confidential || to.Confidential
	}
}

// AsSent is a draft as its receiver will get it, which tells who will see it.
func (r Row) AsSent() *Row {
	r.Status, r.Department, r.Addressee = inbox, cmp.Or(r.Addressee, r.Department), 0
	return &r
}
