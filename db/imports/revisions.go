package imports

import (
	"maps"
	"slices"

	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// A revision is what an import overwrote.
type revision struct {
	Row  sheetRow
	Task tasks.Statement
}

// putBack makes a task what it was, in memory. Confidentiality is never lifted.
func (r revision) putBack(dir *org.Directory, t *tasks.Task) {
	r.Task.Confidential = t.Confidential
	r.Task.Asker = dir.Current(r.Task.Asker).ID
	t.Restate(r.Task, nil) // an import gives a form only to a task that had none
}

// revealing lists the confidential tasks that would gain a reader if an import's updates were put back.
func revealing(c db.Conn, dir *org.Directory, id db.ImportID) (ids db.Numbers[db.TaskID], err error) {
	secrets, err := db.All[db.JSON[revision]](c, `SELECT v.earlier FROM revisions v JOIN tasks t ON t.id = v.task_id
		WHERE v.import_id = ? AND t.confidential`, id)
	if err != nil {
		return nil, err
	}
	p := newPlanner(c, dir, 0)
	for batch := range slices.Chunk(secrets, batchSize) {
		earlier := map[db.TaskID]revision{}
		for _, secret := range batch {
			earlier[secret.Data.Row.Task] = secret.Data
		}
		present, err := tasks.ImportedOn(c, slices.Collect(maps.Keys(earlier)))
		if err != nil {
			return nil, err
		}
		for _, t := range present {
			audience := t.Audience()
			earlier[t.ID].putBack(dir, &t)
			if len(p.newReaders(audience, &t)) > 0 {
				ids = append(ids, t.ID)
			}
		}
	}
	return ids, nil
}

// restate changes a task that is still as one import left it, and reports whether it was.
// Its row in the sheet becomes next.
func restate(w tasks.Work, by db.ImportID, next sheetRow, change func(*tasks.Task) error) (bool, error) {
	const asLeft = `t.id = ? AND EXISTS (SELECT 1 FROM sheet_rows r WHERE r.task_id = t.id AND r.import_id = ? AND ` +
		unchanged + `)`
	var restated *tasks.Task
	err := w.ChangeEach(db.Where(asLeft, next.Task, by), func(_ tasks.Work, t *tasks.Task) (activity.Event, error) {
		restated = t
		return activity.Event{Kind: db.EventImported}, change(t)
	})
	if err != nil || restated == nil {
		return false, err
	}
	next.Version = restated.Version
	return true, next.save(w.Tx, restated.Department)
}

// update gives a task what its row now says, unless somebody has changed it since the plan was made.
func (run *progressing) update(w tasks.Work, row *Outcome) error {
	earlier := revision{Row: row.earlier.sheetRow}
	next := earlier.Row.following(w.Directory, run.ID, row.entry)
	updated, err := restate(w, earlier.Row.Import, next, func(t *tasks.Task) error {
		earlier.Task = t.Statement()
		now, err := stated(w.Directory, earlier.Task, row.entry)
		t.Restate(now, row.entry.Form)
		return err
	})
	if err != nil || !updated {
		return err
	}
	run.Updated++
	return w.Exec(`INSERT INTO revisions (import_id, task_id, earlier) VALUES (?, ?, ?)`,
		run.ID, next.Task, db.JSON[revision]{Data: earlier})
}

// revertSome puts back a batch of what an import overwrote. It counts the revisions that it went through,
// and those of them that it spared because their tasks have changed since.
func revertSome(w tasks.Work, id db.ImportID) (count, spared int, err error) {
	const selectSome = `SELECT earlier FROM revisions WHERE import_id = ?` + db.Limit
	some, err := db.All[db.JSON[revision]](w.Conn, selectSome, id, batchSize)
	if err != nil {
		return 0, 0, err
	}
	for bytes := 0; count < len(some) && bytes < batchBytes; count++ {
		earlier := some[count].Data
		reverted, err := restate(w, id, earlier.Row, func(t *tasks.Task) error {
			bytes += len(t.Body) + len(earlier.Task.Body)
			earlier.putBack(w.Directory, t)
			return nil
		})
		if err != nil {
			return 0, 0, err
		}
		if !reverted {
			spared++
		}
		if err := w.Exec(`DELETE FROM revisions WHERE import_id = ? AND task_id = ?`, id, earlier.Row.Task); err != nil {
			return 0, 0, err
		}
	}
	return count, spared, nil
}
