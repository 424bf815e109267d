// Package imports brings a sheet's worth of tasks into a department, keeps them up with later copies
// of the sheet, and takes them out again.
package imports

import (
	"context"
	"errors"
	"slices"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/ledger"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

const (
	batchSize = 200
	// batchBytes ends a batch of long texts early, since the time goes into making them searchable.
	batchBytes = 500_000
	// silence is how long an import can go without a batch before it is taken to have died.
	silence = 45 * time.Second
)

// Store imports tasks.
type Store struct {
	db  *db.DB
	org *org.Store
}

// NewStore makes a Store.
func NewStore(d *db.DB, office *org.Store) *Store { return &Store{d, office} }

// Import is one sheet's worth of tasks.
type Import struct {
	ID         db.ImportID
	Department db.DepartmentID `db:"department_id"`
	Person     db.PersonID     `db:"person_id"`
	Name       string
	Added      int
	Updated    int
	At         db.Instant `db:"touched_at"`
	// MadeForm is the form that it made from the sheet's columns, if it did.
	MadeForm db.FormID `db:"made_form"`
}

// Import adds the entries that the department lacks and updates those that have changed: all of them or none,
// and with no notices. New tasks are written in short batches that nobody sees, and shown by one last small write.
// Updates come just before that, and are put back if it does not happen.
func (s *Store) Import(
	ctx context.Context, by access.Actor, job Import, entries []ledger.Entry, progress func(written int),
) (Import, error) {
	plan, err := s.Plan(ctx, by, job.Department, entries)
	if err != nil {
		return job, err
	}
	return s.Apply(ctx, by, job, plan, progress)
}

// Apply carries out a plan that has just been made for the actor.
func (s *Store) Apply(
	ctx context.Context, by access.Actor, job Import, plan Plan, progress func(written int),
) (Import, error) {
	fresh := plan.With(New)
	rows := slices.Concat(fresh, plan.With(Changed))
	job.Person, job.Added = by.ID, len(fresh)
	if len(rows) == 0 {
		return job, nil
	}
	if err := s.Sweep(ctx, s.db.Now()); err != nil {
		return job, err
	}
	run := progressing{Import: job, after: plan.after, form: plan.form, left: rows}
	err := tasks.Write(ctx, s.org, by, run.begin)
	if err != nil {
		return job, err
	}
	for len(run.left) > 0 && err == nil {
		err = tasks.Write(ctx, s.org, by, run.writeBatch)
		progress(len(rows) - len(run.left))
		db.LetOthersWrite()
	}
	if err == nil {
		err = tasks.Write(ctx, s.org, by, run.show)
	}
	if err != nil {
		ctx = context.WithoutCancel(ctx)
		_, discardErr := s.discard(ctx, by, run.ID)
		return job, errors.Join(err, discardErr, tasks.Write(ctx, s.org, by, run.returnNumbers))
	}
	return run.Import, nil
}

// A progressing import is one whose rows are being written.
type progressing struct {
	Import
	after    db.ImportID // the department's latest when the plan was made
	form     *forms.Form
	left     []*Outcome
	numbers  tasks.Numbers
	numbered int
}

var errBusy = db.Invalid("error.import_busy")

func latestImport(c db.Conn, department db.DepartmentID) (db.ImportID, error) {
	const query = `SELECT coalesce(max(id), 0) FROM imports WHERE NOT hidden AND department_id = ?`
	return db.One[db.ImportID](c, query, department)
}

func (run *progressing) begin(w tasks.Work) (err error) {
	const anyHidden = `SELECT count(*) > 0 FROM imports WHERE hidden AND department_id = ?`
	busy, err := db.One[bool](w.Conn, anyHidden, run.Department)
	if err != nil {
		return err
	}
	if busy {
		return errBusy
	}
	latest, err := latestImport(w.Conn, run.Department)
	if err != nil {
		return err
	}
	if latest != run.after {
		return errBusy // it may have brought the same rows
	}
	if run.numbers, err = w.TakeNumbers(run.Department, run.Added); err != nil {
		return err
	}
	if err := run.makeForm(w); err != nil {
		return err
	}
	const insert = `INSERT INTO imports (department_id, person_id, name, added, hidden, touched_at, made_form)
		VALUES (?, ?, ?, ?, 1, ?, ?)`
	name := db.Clip(run.Name, db.MaxFileName)
	run.ID, err = db.Insert[db.ImportID](w.Tx, insert, run.Department, run.Person, name, run.Added, w.At(), run.MadeForm)
	return err
}

func (run *progressing) returnNumbers(w tasks.Work) error { return w.ReturnNumbers(run.numbers) }

func (run *progressing) writeBatch(w tasks.Work) error {
	const touch = `UPDATE imports SET touched_at = ? WHERE id = ? AND department_id = ?`
	if err := w.Versioned(touch, w.At(), run.ID, run.Department); err != nil {
		return err
	}
	if err := run.checkFormUnchanged(w); err != nil {
		return err
	}
	for count, bytes := 0, 0; len(run.left) > 0 && count < batchSize && bytes < batchBytes; count++ {
		row, write := run.left[0], run.add
		if row.Verdict == Changed {
			write = run.update
		}
		if err := write(w, row); err != nil {
			return err
		}
		bytes += row.bytes
		run.left = run.left[1:]
	}
	return nil
}

func (run *progressing) add(w tasks.Work, row *Outcome) error {
	t, err := newTask(w.Directory, row.entry, run.Department)
	if err != nil {
		return err
	}
	err = w.AddWithPast(&t, tasks.Past{
		Arrival: tasks.Arrival{To: run.Department, Way: tasks.Imported, Number: run.numbers.At(run.numbered)},
		History: []activity.Event{{Actor: w.By.ID, Kind: db.EventImported, Text: row.entry.Number}},
		Import:  run.ID,
	})
	if err != nil {
		return err
	}
	run.numbered++
	origin := sheetRow{Task: t.ID, Version: t.Version}.following(w.Directory, run.ID, row.entry)
	return origin.save(w.Tx, run.Department)
}

func (run *progressing) show(w tasks.Work) error {
	if run.MadeForm != 0 {
		if err := forms.FormTable.SetRemoved(w.Tx, w.By, run.Department, int64(run.MadeForm), false); err != nil {
			return err
		}
	}
	return setHidden(w, run.Import, false)
}

// setHidden shows or hides all of an import's tasks at once.
func setHidden(w tasks.Work, job Import, hidden bool) error {
	const selectStates = `SELECT DISTINCT t.department_id, t.asker_id, t.creator_id, t.assignee_id, t.confidential
		FROM tasks t WHERE t.import_id = ?`
	states, err := db.All[*tasks.Row](w.Conn, selectStates, job.ID)
	if err != nil {
		return err
	}
	for _, state := range states {
		w.StaleLists(state)
	}
	const update = `UPDATE imports SET hidden = ?, updated = ?, touched_at = ? WHERE id = ? AND hidden <> ?1`
	return w.Versioned(update, hidden, job.Updated, w.At(), job.ID)
}
