package imports

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/tasks"
)

const selectImports = `SELECT id, department_id, person_id, name, added, updated, touched_at, made_form
	FROM imports i WHERE NOT i.hidden AND `

// Latest lists the latest imports into a department that the actor may undo: their own or, for a lead, all.
func (s *Store) Latest(ctx context.Context, by access.Actor, department db.DepartmentID) ([]Import, error) {
	const listed = 20
	query := selectImports + `i.department_id = ? AND (i.person_id = ? OR ?)` + db.OrderImports.SQL() + db.Limit
	return db.All[Import](s.db.Read(ctx), query, department, by.ID, by.Leads(department), listed)
}

// ErrUndone says that an import has been undone already.
var ErrUndone = fmt.Errorf("the import has been undone: %w", db.ErrNotFound)

// Undoable gives an import that the actor may undo.
func (s *Store) Undoable(ctx context.Context, by access.Actor, id db.ImportID) (Import, error) {
	return undoable(s.db.Read(ctx), by, id)
}

func undoable(c db.Conn, by access.Actor, id db.ImportID) (Import, error) {
	job, err := db.One[Import](c, selectImports+`i.id = ?`, id)
	switch {
	case errors.Is(err, db.ErrNotFound):
		return job, whyMissing(c, id)
	case err != nil:
		return job, err
	case !by.WorksIn(job.Department):
		return job, db.ErrNotFound
	case job.Person != by.ID && !by.Leads(job.Department):
		return job, db.ErrForbidden
	}
	return job, nil
}

// whyMissing goes by the IDs that have been given out, since an import that is undone leaves no row.
func whyMissing(c db.Conn, id db.ImportID) error {
	highest, err := db.Optional[db.ImportID](c, `SELECT seq FROM sqlite_sequence WHERE name = 'imports'`)
	if err == nil && 0 < id && id <= highest {
		return ErrUndone
	}
	return cmp.Or(err, db.ErrNotFound)
}

// Undo removes the tasks that an import added and puts back those that it updated, but spares what has been
// touched since, and what would give a confidential task a reader whom nobody was shown. Numbers are not used again.
// A form that it made goes too, unless a task is left that answers it.
func (s *Store) Undo(ctx context.Context, by access.Actor, id db.ImportID) (spared int, err error) {
	dir, err := s.org.Directory(ctx)
	if err != nil {
		return 0, err
	}
	secrets, err := revealing(s.db.Read(ctx), dir, id)
	if err != nil {
		return 0, err
	}
	err = tasks.Write(ctx, s.org, by, func(w tasks.Work) error {
		job, err := undoable(w.Conn, by, id)
		if err != nil {
			return err
		}
		const asImported = `EXISTS (SELECT 1 FROM sheet_rows r WHERE r.task_id = t.id AND r.import_id = t.import_id
			AND ` + unchanged + `) AND ` + untouched
		spared, err = w.Release(id, db.Where(`NOT (`+asImported+`)`))
		if err != nil {
			return err
		}
		if err := w.Exec(`DELETE FROM revisions WHERE import_id = ? AND task_id`+db.Among, id, secrets); err != nil {
			return err
		}
		return setHidden(w, job, true)
	})
	if err != nil {
		return 0, err
	}
	changedSince, err := s.discard(context.WithoutCancel(ctx), by, id)
	return spared + len(secrets) + changedSince, err
}

// discard takes a hidden import away, a batch at a time. It counts the updates that it had to leave.
func (s *Store) discard(ctx context.Context, by access.Actor, id db.ImportID) (spared int, err error) {
	finished := false
	discardBatch := func(w tasks.Work) error {
		reverted, left, err := revertSome(w, id)
		spared += left
		if err != nil || reverted > 0 {
			return err
		}
		removed, err := tasks.DiscardImported(w.Tx, id, batchSize)
		if err != nil || removed == batchSize {
			return err
		}
		finished = true
		made, err := db.Optional[db.FormID](w.Conn, `SELECT made_form FROM imports WHERE id = ?`, id)
		if err != nil {
			return err
		}
		if err := w.Exec(`DELETE FROM imports WHERE id = ?`, id); err != nil || made == 0 {
			return err
		}
		return forms.Discard(w.Tx, made)
	}
	for !finished {
		if err := tasks.Write(ctx, s.org, by, discardBatch); err != nil {
			return spared, err
		}
		db.LetOthersWrite()
	}
	return spared, nil
}

// Sweep clears away what a crash left of an import or of its undoing.
func (s *Store) Sweep(ctx context.Context, now time.Time) error {
	const selectDead = `SELECT id, person_id FROM imports WHERE hidden AND touched_at < ?`
	dead, err := db.All[Import](s.db.Read(ctx), selectDead, db.At(now.Add(-silence)))
	if err != nil {
		return err
	}
	for _, job := range dead {
		if _, err := s.discard(ctx, access.Actor{ID: job.Person}, job.ID); err != nil {
			return err
		}
	}
	return nil
}

// Rewind follows a clock that was ahead, so that Sweep need not wait for an import that died then.
func (s *Store) Rewind(ctx context.Context) error { return s.db.PullBack(ctx, "imports", "touched_at") }
