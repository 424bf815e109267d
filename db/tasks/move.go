package tasks

import (
	"context"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/sortkey"
)

// Moved is a card where it has landed.
type Moved struct {
	*Card
	// Displaced means that the card which it was to follow had left the column, so it went to the top.
	Displaced bool
}

// Move drops a card into a column, after another card or, for zero, at the top.
func (s *Store) Move(ctx context.Context, by access.Actor, ref Ref, to db.Status, after db.TaskID) (Moved, error) {
	var moved Moved
	err := s.change(ctx, by, ref, func(w Work, t *Task) (event activity.Event, err error) {
		moved.Card = &t.Card
		event.Kind, err = w.cross(t, to)
		if err == nil && t.Status.Open() && after != t.ID {
			moved.Displaced, err = w.placeAfter(t, after)
		}
		return event, err
	})
	return moved, err
}

// placeAfter gives a task the place after a card, or the top if that card is not in its column.
func (w Work) placeAfter(t *Task, after db.TaskID) (displaced bool, err error) {
	column := w.columnOf(t)
	var low sortkey.Key
	if after != 0 {
		if low, err = column.keyOf(w.By, after); err != nil {
			return false, err
		}
	}
	if low == "" {
		// The top is given when the task is saved, because children that it revives arrive there first.
		t.SortKey = ""
		return after != 0, nil
	}
	t.SortKey, err = column.keyAfter(low)
	return false, err
}

// cross takes a task to another column, if that is where it was dropped.
func (w Work) cross(t *Task, to db.Status) (db.EventKind, error) {
	if to.Column() == t.Status.Column() && (to != returned || t.Status == returned) && !t.Deleted() {
		if t.rolesOf(w.By)&receiver == 0 {
			return "", db.ErrForbidden
		}
		return "", nil
	}
	if err := t.Check(w.By, Move); err != nil {
		return "", err
	}
	if !to.Accepted() {
		return "", db.Invalid("error.not_by_drag")
	}
	kind := db.EventMoved
	switch {
	case to == done:
		kind = db.EventFinished
	case t.Status == inbox:
		kind = db.EventAccepted
	case t.Status == done:
		kind = db.EventReopened
	}
	return kind, w.advance(t, to)
}
