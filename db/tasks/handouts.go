package tasks

import (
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
