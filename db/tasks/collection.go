package tasks

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
)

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
		if err := w.changeChildren(CopiesOf(t.ID), t.alignCopy); err != nil {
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

// alignCopy is the rule by which a copy follows the collection. A confidential copy stays so: it was sent with that
// promise, and whoever lifts the collection's confidentiality may never have been allowed to read it.
func (t *Task) alignCopy(w Work, each *Task) (activity.Event, error) {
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
	if is.Creator != was.Creator { // the copy has passed to a lead, and takes its collection along
		return w.ChangeOne(is.Parent, func(Work, *Task) (activity.Event, error) {
			return activity.Event{Kind: db.EventHandedOver}, nil
		})
	}
	before, err := loadAny(w.Conn, is.Parent)
	if err != nil {
		return err
	}
	after := before
	after.Children = before.Children.replacing(was.counted(), is.counted())
	if err := w.save(&before, &after, after.derivation()); err != nil {
		return err
	}
	if is.Status != done || after.Status == done {
		return nil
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
