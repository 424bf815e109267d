package tasks

import (
	"errors"
	"io"
	"os"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
)

// A handout is a file that is stored once, on a collection, and is read by whoever sees one of its copies.

// HandoutsOf lists a collection's handouts. It asks for no rights.
func HandoutsOf(c db.Conn, collection db.TaskID) ([]Attachment, error) {
	return db.All[Attachment](c, `SELECT * FROM attachments f
		WHERE f.task_id = ? AND f.removed_at IS NULL AND f.handout`+db.OrderAttachments.SQL(), collection)
}

// AddHandouts gives received files to a collection that has no copies yet. They need no line in its history.
func (w Work) AddHandouts(collection db.TaskID, files []Attachment) error {
	for i := range files {
		files[i].Handout = true
	}
	return w.attachToNew(collection, files)
}

// CopyHandouts receives a collection's handouts once more, for its next round. Each keeps its size and digest,
// so one that has been lost or damaged is known to be so there too.
func (s *Store) CopyHandouts(c db.Conn, collection db.TaskID) (copies []Attachment, err error) {
	originals, err := HandoutsOf(c, collection)
	if err != nil {
		return nil, err
	}
	for _, original := range originals {
		copied := original
		copied.File = newFileName()
		copies = append(copies, copied)
		if err := s.copyFile(&original, copied.File); err != nil {
			return copies, err
		}
	}
	return copies, nil
}

func (s *Store) copyFile(original *Attachment, name string) error {
	content, err := os.Open(s.pathOf(original.File))
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer content.Close()
	return s.store(&Attachment{Name: original.Name, File: name}, io.LimitReader(content, original.Size), original.Size)
}

// handOut tells a collection's recipients of a new handout. Their versions stay, since they may be answering.
func (w Work) handOut(t *Task, attached activity.Event) error {
	if err := t.CheckCollector(w.By); err != nil {
		return err
	}
	copies, err := readWhole(w.Conn, CopiesOf(t.ID).And(db.LacksStatus(withdrawn)))
	if err != nil {
		return err
	}
	return w.Bundled(activity.NewBundle(), func(w Work) error {
		for i := range copies {
			each := &copies[i]
			w.stalePage(&each.Row)
			attached.Task, attached.Actor = each.ID, w.By.ID
			reach := activity.Reach{
				Readership: each.Readership(0), Cause: w.By.ID, Bundle: w.bundle, Turn: each.Holders(w.Directory),
			}
			if err := activity.Record(w.Transaction, attached, reach); err != nil {
				return err
			}
		}
		return nil
	})
}

// checkHandedTo answers ErrNotFound unless the actor sees a copy of a collection.
func checkHandedTo(c db.Conn, by access.Actor, collection db.TaskID) error {
	where := CopiesOf(collection).AndClause(by.Visible()).Then(db.Limit, 1)
	_, err := db.One[db.TaskID](c, `SELECT t.id FROM tasks t WHERE `+where.SQL, where.Args...)
	return err
}
