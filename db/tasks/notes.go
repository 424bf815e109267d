package tasks

import (
	"context"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/org"
)

// Readership is who may read the task's events of a circle, or for zero its ordinary ones.
func (r *Row) Readership(circle access.Circle) access.Readership {
	return access.ReadershipOf(r.facts(), circle)
}

// MayNote reports whether the actor may write an internal note: on a request, those who would read it may.
func (r *Row) MayNote(by access.Actor) bool {
	return r.IsRequest() && !r.IsPersonal() && by.Reads(r.Readership(access.CircleOf(r.Department)))
}

// Note adds a comment that only the receiving side reads. Unreached are those whom it names and who cannot read it.
// It changes nothing that others see: not the task, its watchers or what search finds of it.
func (s *Store) Note(
	ctx context.Context, by access.Actor, id db.TaskID, text string,
) (unreached []db.PersonID, err error) {
	ctx = db.WithOutcome(ctx, &unreached)
	err = s.annotate(ctx, by, id, func(w Work, t *Task) (note activity.Event, err error) {
		switch {
		case t.IsDraft():
			return note, errWrongStatus
		case !t.MayNote(by):
			return note, db.Refuse(db.FaultForbidden, "error.note_not_yours")
		}
		note = activity.Event{Kind: db.EventCommented, Circle: access.CircleOf(w.Current(t.Department).ID)}
		note.Text, err = commentText(text)
		unreached = outside(w.Directory, t.Readership(note.Circle), w.Mentioned(note.Text))
		return note, err
	})
	return unreached, err
}

// outside lists those of some people who are not in a readership.
func outside(dir *org.Directory, readership access.Readership, people []db.PersonID) (others []db.PersonID) {
	for _, id := range people {
		if !dir.Person(id).Actor.Reads(readership) {
			others = append(others, id)
		}
	}
	return others
}

// staleHistory signals a task's page to those who read its events of a circle.
func (w Work) staleHistory(t *Row, circle access.Circle) {
	w.Stale(db.KeyTask(t.Department, t.ID), w.Readers(t.Readership(circle), w.viewers(t))...)
}
