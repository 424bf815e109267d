package tasks

import (
	"context"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/workday"
)

// NotHeld is the condition that "tasks t" has not been put off until a date. One that has is still somebody's turn,
// and is left out only where that turn is listed.
const NotHeld = "t.held_until IS NULL"

// ReadUntil reads the day on which a hold is to end. Without a year, it is the next such day.
func ReadUntil(text string, today workday.Date) (workday.Date, error) {
	return forms.ReadDateFrom(text, today)
}

// hold puts a task off until a day, or for zero until further notice. One that is on hold already can be given a day.
func (w Work) hold(t *Task, until workday.Date) error {
	switch {
	case until == 0 && t.Status == waiting:
		return errWrongStatus
	case until != 0 && until <= w.Today(w.Now):
		return db.Invalid("error.hold_date", until.String())
	}
	t.HeldUntil = until
	return nil
}

// settleHold drops the date of a task that is no longer on hold, or whose status now follows its subtasks.
func (r *Row) settleHold() {
	if r.Status != waiting || r.Children.Total > 0 {
		r.HeldUntil = 0
	}
}

// speaksForRequester reports whether the actor's words come from the side that asked. Somebody who is on both sides
// counts only if they asked themselves, and of somebody else.
func (r *Row) speaksForRequester(by access.Actor) bool {
	if by.ID == r.Creator {
		return by.ID != r.Assignee && (r.IsRequest() || r.Assignee != 0)
	}
	return r.rolesOf(by) == requester
}

// resumeIfAnswered ends a hold once the requester has written or sent a file.
func (w Work) resumeIfAnswered(t *Task, kind db.EventKind) error {
	answers := kind == db.EventCommented || kind == db.EventAttached
	if t.HeldUntil == 0 || !answers || !t.speaksForRequester(w.By) {
		return nil
	}
	return w.apply(*t, resume)
}

// resume puts a task back on its holders' lists. It stays in its column, for them to move.
func resume(_ Work, t *Task) (activity.Event, error) {
	t.HeldUntil = 0
	return activity.Event{Kind: db.EventResumed}, nil
}

// ResumeHeld ends the holds whose day has come, missed ones too.
func (s *Store) ResumeHeld(ctx context.Context, now time.Time) error {
	dir, err := s.org.Directory(ctx)
	if err != nil {
		return err
	}
	due := Either(db.Where(`t.held_until <= ?`, dir.Today(now))).And(`t.deleted_at IS NULL`)
	found, err := db.One[bool](s.db.Read(ctx), `SELECT EXISTS (SELECT 1 FROM tasks t WHERE `+due.SQL+`)`, due.Args...)
	if err != nil || !found {
		return err
	}
	return s.write(ctx, access.Actor{}, func(w Work) error {
		return w.Bundled(activity.NewBundle(), func(w Work) error { return w.ChangeEach(due, resume) })
	})
}
