package tasks

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/forms"
)

// RemovedFileLifetime is how long a removed attachment can be put back.
const RemovedFileLifetime = 7 * 24 * time.Hour

// Attachment is a file on a task.
type Attachment struct {
	ID        db.AttachmentID
	Task      db.TaskID   `db:"task_id"`
	Person    db.PersonID `db:"person_id"`
	Name      string
	MediaType string `db:"media_type"`
	Size      int64
	SHA256    []byte
	File      string     // its name in the AttachmentFolder, which the server chose
	RemovedAt db.Instant `db:"removed_at"`
	Lost      bool       // its file was missing or damaged when it was last read
	Approved  bool       // it was there when its task was last approved
	Handout   bool       // its task is a collection, whose recipients can read it too
	// Answers is the question for which it has been received, if any.
	Answers forms.Key `db:"-"`
}

// IsImage reports whether the file is a picture that cannot carry a script.
func (a *Attachment) IsImage() bool {
	return slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, a.MediaType)
}

// MayRemove reports whether the actor may take a file off the task.
func (t *Task) MayRemove(by access.Actor, a *Attachment) bool { return t.checkRemoval(by, a) == nil }

func (t *Task) checkRemoval(by access.Actor, a *Attachment) error {
	switch {
	case t.Deleted(), a.Person != by.ID && t.rolesOf(by)&keeper == 0:
		return db.ErrForbidden
	case t.AnsweredBy(a.ID):
		return db.Invalid("error.file_is_answer")
	}
	return t.checkFile(by, a)
}

// MayAttach reports whether the actor may add a file to the task.
func (t *Task) MayAttach(by access.Actor) bool {
	return !t.Deleted() && t.checkFile(by, &Attachment{}) == nil
}

// Attach streams a file to disk and adds it to a task, under the Name and MediaType given, and as a Handout
// if it is one. If that fails, no file is left.
func (s *Store) Attach(ctx context.Context, by access.Actor, id db.TaskID, a Attachment, content io.Reader) error {
	if _, err := s.Task(ctx, by, id); err != nil {
		return err
	}
	a, err := s.Receive(a, content)
	if err != nil {
		return err
	}
	err = s.annotate(ctx, by, id, func(w Work, t *Task) (activity.Event, error) {
		event := activity.Event{Kind: db.EventAttached, Text: a.Name}
		if err := t.checkFile(by, &a); err != nil {
			return event, err
		}
		if _, err := w.addAttachment(id, a); err != nil {
			return event, err
		}
		if a.Handout {
			return event, w.handOut(t, event)
		}
		return w.filesChanged(t, event)
	})
	if err != nil {
		s.discard(a)
	}
	return err
}

// ErrTooManyFiles refuses one file more than a task can have.
var ErrTooManyFiles = db.Invalid("error.too_many_files", db.Decimal(db.MaxAttachments))

func (w Work) addAttachment(task db.TaskID, a Attachment) (db.AttachmentID, error) {
	id, err := db.One[db.AttachmentID](w.Conn, `INSERT INTO attachments
		(task_id, person_id, name, media_type, size, sha256, file, handout) SELECT ?1, ?, ?, ?, ?, ?, ?, ?
		WHERE (SELECT count(*) FROM attachments WHERE task_id = ?1 AND removed_at IS NULL) < ? RETURNING id`,
		task, cmp.Or(a.Person, w.By.ID), a.Name, a.MediaType, a.Size, a.SHA256, a.File, a.Handout, db.MaxAttachments)
	if errors.Is(err, db.ErrNotFound) {
		err = ErrTooManyFiles
	}
	return id, err
}

// Open gives an attachment of a task that the actor may see. The caller closes the file.
func (s *Store) Open(ctx context.Context, by access.Actor, id db.AttachmentID) (Attachment, *os.File, error) {
	a, err := attachmentFor(s.db.Read(ctx), by, id)
	if err != nil {
		return a, nil, err
	}
	file, err := s.openWhole(ctx, &a)
	return a, file, err
}

// SetRemoved takes a file off a task, or puts it back.
func (s *Store) SetRemoved(
	ctx context.Context, by access.Actor, task db.TaskID, id db.AttachmentID, removed bool,
) error {
	return s.annotate(ctx, by, task, func(w Work, t *Task) (event activity.Event, err error) {
		a, err := db.One[Attachment](w.Conn, `SELECT * FROM attachments WHERE id = ? AND task_id = ?`, id, task)
		if err != nil || removed == (a.RemovedAt != 0) {
			return event, err
		}
		if err := t.checkRemoval(by, &a); err != nil {
			return event, err
		}
		event = activity.Event{Kind: db.EventAttached, Text: a.Name}
		a.RemovedAt = 0
		if removed {
			event.Kind, a.RemovedAt = db.EventDetached, w.At()
		}
		if err := w.Exec(`UPDATE attachments SET removed_at = ? WHERE id = ?`, a.RemovedAt, id); err != nil {
			return event, err
		}
		if err := saveText(w.Tx, t); err != nil {
			return event, err
		}
		return w.filesChanged(t, event)
	})
}
