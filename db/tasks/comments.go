package tasks

import (
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
)

// annotate is change for what is kept beside a task. It needs no version and leaves the task's alone.
func (s *Store) annotate(ctx context.Context, by access.Actor, id db.TaskID, apply Rule) error {
	return s.write(ctx, by, func(w Work) error {
		t, err := load(w.Conn, by, id)
		if err != nil {
			return err
		}
		if t.Deleted() {
			return errDeleted
		}
		event, err := apply(w, &t)
		if err != nil {
			return err
		}
		w.staleHistory(&t.Row, event.Circle)
		if err := w.record(&t, &t, event); err != nil {
			return err
		}
		return w.resumeIfAnswered(&t, event.Kind)
	})
}

// Comment adds a comment. A mention grants no access: unreached are those named who cannot see the task.
func (s *Store) Comment(
	ctx context.Context, by access.Actor, id db.TaskID, text string,
) (unreached []db.PersonID, err error) {
	ctx = db.WithOutcome(ctx, &unreached)
	err = s.annotate(ctx, by, id, func(w Work, t *Task) (event activity.Event, err error) {
		if t.IsDraft() {
			return event, errWrongStatus
		}
		if event.Text, err = commentText(text); err != nil {
			return event, err
		}
		event.Kind = db.EventCommented
		unreached = t.Unreached(w.Directory, event.Text)
		// Whoever joins a conversation hears its replies, unless they have said otherwise.
		if !slices.Contains(t.involved(), by.ID) {
			if err := activity.WatchByDefault(w.Tx, id, by.ID); err != nil {
				return event, err
			}
		}
		return event, nil
	})
	return unreached, err
}

func commentText(typed string) (string, error) {
	text, err := db.Text("task.comment", typed, db.MaxComment)
	if err == nil && text == "" {
		err = db.Required("task.comment")
	}
	return text, err
}

// OwnComment gives one of the actor's comments on a task that they may see.
func (s *Store) OwnComment(
	ctx context.Context, by access.Actor, task db.TaskID, id db.EventID,
) (activity.Event, error) {
	return activity.CommentOf(s.db.Read(ctx), by, task, id)
}

// EditComment changes the text of the actor's own comment.
func (s *Store) EditComment(ctx context.Context, by access.Actor, comment activity.Event) (err error) {
	if comment.Text, err = commentText(comment.Text); err != nil {
		return err
	}
	return s.reword(ctx, by, comment)
}

// RemoveComment removes the actor's own comment for good.
func (s *Store) RemoveComment(ctx context.Context, by access.Actor, comment activity.Event) error {
	comment.Text = ""
	return s.reword(ctx, by, comment)
}

func (s *Store) reword(ctx context.Context, by access.Actor, comment activity.Event) error {
	return s.annotate(ctx, by, comment.Task, func(w Work, t *Task) (activity.Event, error) {
		stored, err := activity.CommentOf(w.Conn, by, t.ID, comment.ID)
		if err == nil && stored.Version != comment.Version {
			err = db.ErrStale
		}
		if err != nil {
			return activity.Event{}, err
		}
		if err := activity.Reword(w.Tx, stored, comment.Text); err != nil {
			return activity.Event{}, err
		}
		reach := activity.Reach{
			Readership: t.Readership(stored.Circle), Cause: by.ID, Mentioned: w.newlyMentioned(stored.Text, comment.Text),
		}
		if err := activity.Tell(w.Transaction, stored, reach); err != nil {
			return activity.Event{}, err
		}
		// An event without a kind adds nothing to the history, and its circle says whose pages are stale.
		return activity.Event{Circle: stored.Circle}, saveText(w.Tx, t)
	})
}

// Watch sets whether the actor hears of all that happens to a task.
func (s *Store) Watch(ctx context.Context, by access.Actor, id db.TaskID, watching bool) error {
	return s.annotate(ctx, by, id, func(w Work, _ *Task) (activity.Event, error) {
		return activity.Event{}, activity.SetWatching(w.Tx, id, by.ID, watching)
	})
}
