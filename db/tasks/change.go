package tasks

import (
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/org"
)

// Work is one actor's transaction. Whatever changes tasks, in this package or a higher one, goes through it.
type Work struct {
	*org.Transaction
	By access.Actor

	bundle  *activity.Bundle // gathers the notices of an action on many tasks
	consent Consent
	// originals is nil unless somebody is Keeping them.
	originals Originals
	// deriving is a parent that is being changed, and that will follow its children once they all have been.
	deriving db.TaskID
}

// Write runs an actor's Work.
func Write(ctx context.Context, office *org.Store, by access.Actor, do func(Work) error) error {
	return office.Write(ctx, func(tx *org.Transaction) error { return do(Work{Transaction: tx, By: by}) })
}

// Bundled runs work on many tasks, of which each person is then told once.
func (w Work) Bundled(bundle *activity.Bundle, do func(Work) error) error {
	w.bundle = bundle
	if err := do(w); err != nil {
		return err
	}
	return w.bundle.Send(w.Transaction)
}

// Originals are tasks as they were before some work first changed them. One that it made is the zero Row.
type Originals map[db.TaskID]Row

// Keeping is the same Work, which adds each task that it writes to originals, relatives included.
func (w Work) Keeping(originals Originals) Work {
	w.originals = originals
	return w
}

func (o Originals) keep(id db.TaskID, original *Row) {
	_, kept := o[id]
	if o != nil && !kept {
		o[id] = *original
	}
}

func (s *Store) write(ctx context.Context, by access.Actor, do func(Work) error) error {
	return Write(ctx, s.org, by, do)
}

// Rule changes a task in memory, and says what kind of event that was. With the zero event, the change
// is left out of the history and the version stays as it is.
type Rule func(Work, *Task) (activity.Event, error)

// change is the one way in which a person changes a task.
func (s *Store) change(ctx context.Context, by access.Actor, ref Ref, rule Rule) error {
	return s.write(ctx, by, func(w Work) error {
		before, err := w.loadAt(ref)
		if err != nil {
			return err
		}
		w.consent = ref.Consent
		return w.apply(before, rule)
	})
}

// loadAt loads a task that the actor may see, and that is still at the version which they saw.
func (w Work) loadAt(ref Ref) (Task, error) {
	t, err := load(w.Conn, w.By, ref.ID)
	if err == nil && t.Version != ref.Version {
		err = db.ErrStale
	}
	return t, err
}

// ChangeOne applies a rule to a task, whoever may see it. It is for what follows from a change that was allowed.
func (w Work) ChangeOne(id db.TaskID, rule Rule) error {
	before, err := loadAny(w.Conn, id)
	if err != nil {
		return err
	}
	return w.apply(before, rule)
}

// ChangeEach is ChangeOne for the tasks that meet a condition on "tasks t". Each is read only when its time comes,
// since a change to a relative may have changed it.
func (w Work) ChangeEach(where db.Clause, rule Rule) error {
	ids, err := db.All[db.TaskID](w.Conn, `SELECT t.id FROM tasks t WHERE `+where.SQL+db.OrderTasksOldest.SQL(),
		where.Args...)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := w.ChangeOne(id, rule); err != nil {
			return err
		}
	}
	return nil
}

// apply saves what a rule makes of a task, and then all that follows for its relatives.
func (w Work) apply(before Task, rule Rule) error {
	if before.IsCollection() {
		w.deriving = before.ID
	}
	after := before
	event, err := rule(w, &after)
	if err != nil {
		return err
	}
	if event.Kind == db.EventReopened || event.Kind == db.EventRestored {
		if err := w.leaveLapsedParent(&after); err != nil {
			return err
		}
	}
	if err := w.reviveChildren(&before, &after); err != nil {
		return err
	}
	if err := w.followSteps(&before, &after, event.Kind); err != nil {
		return err
	}
	if err := w.followCollection(&before, &after); err != nil {
		return err
	}
	if after.IsCollection() && event.Kind == "" {
		event = after.derivation()
	}
	if err := w.save(&before, &after, event); err != nil {
		return err
	}
	if err := w.passDown(&before, &after); err != nil {
		return err
	}
	return w.recount(&before.Row, &after.Row)
}

// save writes one task, and tells those who should know.
func (w Work) save(before, after *Task, event activity.Event) error {
	if err := w.settle(after); err != nil {
		return err
	}
	if after.Status == done && before.Status != done && event.Kind != db.EventImported {
		after.CompletedAt = w.At() // a sheet gives its own day, or none
	}
	becomesWork := before.Turn == 0 && after.Turn != 0 && !after.IsDraft()
	if becomesWork {
		if err := w.Department(after.Department).CheckTakesWork(); err != nil {
			return err
		}
	}
	changed := changedColumns(before, after)
	unchanged := len(changed) == 0 && sameTexts(before, after)
	if unchanged && (event.Kind == "" || event.Kind == db.EventEdited) {
		return nil
	}
	if raisesVersion(event.Kind) {
		after.Version++
		changed = append(changed, db.Set("version", after.Version))
	}
	if err := update(w.Tx, before, after, changed); err != nil {
		return err
	}
	w.originals.keep(before.ID, &before.Row)
	if reordered := len(changed) == 1 && before.SortKey != after.SortKey; reordered {
		w.staleBoard(&after.Row)
		return nil
	}
	w.stale(&before.Row, &after.Row)
	event.Changes.Data = changes(before, after)
	return w.record(before, after, event)
}

// raisesVersion reports whether an event is somebody's change to a task's fields or column.
func raisesVersion(kind db.EventKind) bool {
	return !slices.Contains([]db.EventKind{"", db.EventNudged, db.EventDerived, db.EventStalled, db.EventResumed}, kind)
}

// settle works out all that follows from the rest of a task: a parent's status, an approval that nobody is left to
// give, whose turn it is, and its place in its column.
func (w Work) settle(t *Task) (err error) {
	w.settleApproval(t)
	w.settleCopy(t)
	t.AnswerText = t.spellAnswers(w.Directory)
	if t.derivable() && t.Children.Total > 0 {
		t.enter(t.Children.Status())
	}
	t.settleHold()
	if t.Status != done {
		t.CompletedAt = 0
	}
	if t.underWay() && !w.IsActive(t.Assignee) {
		t.Assignee = 0 // work that comes alive must not wait on somebody who has gone
	}
	t.TakenOn = t.TakenOn || t.Status.Accepted()
	t.Turn = t.TurnIn(w.Directory)
	t.Cover = t.CoverIn(w.Directory)
	if !t.underWay() || t.Number == "" {
		t.SortKey = ""
	} else if t.SortKey == "" {
		t.SortKey, err = w.columnOf(t).keyAfter("")
	}
	return err
}
