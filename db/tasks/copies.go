package tasks

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/org"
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

// Collecting reports whether the task is a collection that takes answers.
func (r *Row) Collecting() bool { return r.IsCollection() && r.derivable() && !r.Closed }

// CheckCollector says why the actor may not remind, add to or close a collection, or nil if they may.
func (r *Row) CheckCollector(by access.Actor) error {
	switch {
	case !r.IsCollection():
		return db.ErrNotFound
	case !anySide(r, by):
		return db.ErrForbidden
	case !r.Collecting():
		return ErrClosed
	}
	return nil
}

// ChangeCollection applies a rule to a collection that is the actor's to run. Each person hears of that once.
func (w Work) ChangeCollection(id db.TaskID, rule Rule) error {
	before, err := load(w.Conn, w.By, id)
	if err != nil {
		return err
	}
	if err := before.CheckCollector(w.By); err != nil {
		return err
	}
	return w.Bundled(activity.NewBundle(), func(w Work) error { return w.apply(before, rule) })
}

// Close stops a collection from taking answers.
func (r *Row) Close() {
	r.enter(done)
	r.Closed = true
}

// Excuse frees a copy's recipient from answering.
func (r *Row) Excuse() { r.enter(withdrawn) }

// AskAgain brings back a copy whose recipient was excused.
func (r *Row) AskAgain() { r.enter(firstStatus(r)) }

// AskerIn is who reads a copy on the asking side. Nobody else there sees a department's confidential copy,
// so one whose author has left passes to a lead.
func (r *Row) AskerIn(dir *org.Directory) db.PersonID {
	if !r.Confidential || r.IsPersonal() {
		return r.Creator
	}
	return r.authorOrLead(dir)
}

func (r *Row) authorOrLead(dir *org.Directory) db.PersonID {
	if dir.IsActive(r.Creator) || !dir.Held(access.Leads(r.Asker)) {
		return r.Creator
	}
	return dir.Holders(access.Leads(r.Asker))[0]
}

// passCollection has a leaver's collection, with all its copies, go to the lead who gets its confidential ones.
// So one person always has the whole tally, wherever they move and whoever becomes a lead later.
func (w Work) passCollection(t *Task) error {
	heir := t.authorOrLead(w.Directory)
	if heir == t.Creator {
		return nil
	}
	secret := CopiesOf(t.ID).And(access.Numbered).And(`(t.confidential OR ?)`, t.Confidential)
	needed, err := db.One[bool](w.Conn, `SELECT EXISTS (SELECT 1 FROM tasks t WHERE `+secret.SQL+`)`, secret.Args...)
	if err != nil || !needed {
		return err
	}
	t.Creator = heir
	left := CopiesOf(t.ID).And(`t.creator_id <> ?`, heir)
	return w.changeChildren(left, func(_ Work, each *Task) (activity.Event, error) {
		each.Creator = heir
		newReader := each.Confidential && !each.IsPersonal()
		newTurn := each.TurnIn(w.Directory) != each.Turn && heir != w.By.ID
		if !newReader && !newTurn {
			return activity.Event{}, nil
		}
		return activity.Event{Kind: db.EventHandedOver}, nil
	})
}

// settleCopy follows those who have left. A leaver's own copy is excused, never handed on.
func (w Work) settleCopy(t *Task) {
	if t.IsCopy() {
		t.Creator = t.AskerIn(w.Directory)
	}
	if t.IsPersonal() && t.underWay() && !w.IsActive(t.Assignee) {
		t.Excuse()
	}
}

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

// followCollection keeps a collection's copies in line with it, and counts them. They come first, so that its status
// follows from all of them.
func (w Work) followCollection(before, t *Task) error {
	if !t.IsCollection() {
		return nil
	}
	if err := w.passCollection(t); err != nil {
		return err
	}
	if before.Body != t.Body {
		where := CopiesOf(t.ID)
		copies, err := db.One[int](w.Conn, `SELECT count(*) FROM tasks t WHERE `+where.SQL, where.Args...)
		if err := cmp.Or(err, CheckCopiedText(t.Body, copies)); err != nil {
			return err
		}
	}
	changed := func(name db.Field) bool { return before.Value(name) != t.Value(name) }
	if before.Collecting() != t.Collecting() || slices.ContainsFunc(followed, changed) {
		if err := w.changeChildren(CopiesOf(t.ID), t.lead); err != nil {
			return err
		}
	}
	return w.countChildren(t)
}

// CheckCopiedText refuses details that are too long for each of so many copies to have them.
func CheckCopiedText(body string, copies int) error {
	if utf8.RuneCountInString(body)*copies <= db.MaxCopiedText {
		return nil
	}
	tooLong := db.Invalid("error.copied_text", db.Decimal(copies), db.Decimal(db.MaxCopiedText/copies))
	return db.AtField(db.FieldBody, "", tooLong)
}

// lead is the rule by which a copy follows the collection. A confidential copy stays so: it was sent with that promise,
// and whoever lifts the collection's confidentiality may never have been allowed to read it.
func (t *Task) lead(w Work, each *Task) (activity.Event, error) {
	reworded := each.Title != t.Title || each.Body != t.Body
	each.Title, each.Body, each.WantedBy = t.Title, t.Body, t.WantedBy
	each.Confidential = each.Confidential || t.Confidential
	switch {
	case !t.Collecting() && slices.Contains(unsettled, each.Status):
		return each.endWithParent(), nil
	case t.Collecting() && each.EndedFrom != "":
		return w.revive(each), nil
	case each.Status.Closed() && !reworded:
		return activity.Event{}, nil // a new date is no news to those who have answered
	}
	return activity.Event{Kind: db.EventEdited}, nil
}

// recountCollection follows a change to one copy, without reading the others.
// Its asker hears of the first answer of each day, and of the last of all.
func (w Work) recountCollection(was, is *Row) error {
	if is.Parent == w.deriving {
		return nil
	}
	before, err := loadAny(w.Conn, is.Parent)
	if err != nil {
		return err
	}
	if is.Creator != was.Creator { // the copy has passed to a lead, and takes its collection along
		return w.apply(before, func(Work, *Task) (activity.Event, error) {
			return activity.Event{Kind: db.EventHandedOver}, nil
		})
	}
	after := before
	after.Children = before.Children.replacing(was.counted(), is.counted())
	if err := w.save(&before, &after, after.derivation()); err != nil || is.Status != done || after.Status == done {
		return err
	}
	told, err := activity.HappenedSince(w.Conn, after.ID, db.EventAnswered, w.StartOf(w.Today(w.Now)))
	if err != nil || told {
		return err
	}
	return w.record(&after, &after, activity.Event{Kind: db.EventAnswered})
}

// derivation is the event of a collection's status following its copies, or none if it is to stay.
func (r *Row) derivation() (event activity.Event) {
	if r.derivable() && r.Children.Total > 0 && r.Children.Status() != r.Status {
		event.Kind = db.EventDerived
	}
	return event
}

// hush keeps a collection's ordinary progress from its asker, who has the tally. As a copy's assignee,
// now or until now, they hear of it like anybody.
func hush(reach *activity.Reach, before, t *Row, kind db.EventKind) {
	needsAsker := []db.EventKind{db.EventCommented, db.EventAttached, db.EventSentBack, db.EventDeclined}
	switch {
	case t.IsCollection() && kind == db.EventDerived && t.Status != done:
		reach.Involved = nil
	case t.IsCopy() && !slices.Contains(needsAsker, kind):
		reach.Involved = slices.DeleteFunc(reach.Involved, func(id db.PersonID) bool {
			return id == t.Creator && id != t.Assignee && id != before.Assignee
		})
		reach.Chats = slices.DeleteFunc(reach.Chats, func(id db.DepartmentID) bool { return id == t.Asker })
	}
}
