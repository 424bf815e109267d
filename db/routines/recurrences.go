// Package routines keeps what makes tasks by itself.
package routines

import (
	"context"
	"errors"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

// Store reads and runs routines.
type Store struct {
	db    *db.DB
	org   *org.Store
	tasks *tasks.Store
}

// NewStore makes a Store.
func NewStore(d *db.DB, office *org.Store, work *tasks.Store) *Store { return &Store{d, office, work} }

// RecurrenceTable holds the recurrences.
const RecurrenceTable forms.Table = "recurrences"

// Recurrence makes a task each time that its day comes round.
type Recurrence struct {
	ID db.RecurrenceID
	forms.Pattern
	Source
	// Consent is how far whoever saves it has agreed to who will read a confidential collection.
	Consent tasks.Consent `db:"-"`
	Creator db.PersonID   `db:"creator_id"`
	Cadence db.Cadence
	// Day is of the week (Sunday is 0) or of the month.
	Day int
	// Months are those in which it comes round.
	Months Months
	// MadeThrough is the last day that it owes nothing for. Only later occurrences are made.
	MadeThrough workday.Date `db:"made_through"`
	// LastMade is a day of the latest week or month that has its task.
	LastMade workday.Date `db:"last_made"`
}

// SaveRecurrence adds a recurring task, or changes the one with that ID and version.
// A new one starts with its first occurrence after today, and a new schedule keeps what the old one still owed.
func (s *Store) SaveRecurrence(ctx context.Context, by access.Actor, r Recurrence) error {
	least, most := 1, 31
	if r.Cadence == db.CadenceWeekly {
		least, most = int(time.Sunday), int(time.Saturday)
	} else if r.Cadence != db.CadenceMonthly {
		r.Day = 1
	}
	if r.Cadence == db.CadenceMonthly && r.Day == 0 {
		return db.Required("recurrence.day")
	}
	if err := db.Between("recurrence.day", r.Day, least, most); err != nil {
		return err
	}
	return tasks.Write(ctx, s.org, by, func(w tasks.Work) error {
		old, err := db.Optional[Recurrence](w.Conn, `SELECT * FROM recurrences WHERE id = ?`, r.ID)
		if err != nil {
			return err
		}
		if err := forms.CheckKeeper(by, r.Department); err != nil {
			return err
		}
		r.Creator = by.ID
		if err := checkSource(w, &r); err != nil {
			return err
		}
		r.takeOver(&old, w.Today(w.Now), w.Calendar)
		_, err = RecurrenceTable.Save(w.Transaction, by, int64(r.ID), r.Pattern,
			db.Set("creator_id", by.ID), db.Set("cadence", r.Cadence), db.Set("day", r.Day),
			db.Set("months", r.Months), db.Set("made_through", r.MadeThrough),
			db.Set("form_id", r.Form), db.Set("collection_id", r.Collection))
		return err
	})
}

// SetRecurrenceRemoved ends a recurring task, or takes it up again from today. The tasks that it made stay.
func (s *Store) SetRecurrenceRemoved(
	ctx context.Context, by access.Actor, department db.DepartmentID, id db.RecurrenceID, removed bool,
) error {
	return s.org.Write(ctx, func(tx *org.Transaction) error {
		r, err := db.Optional[Recurrence](tx.Conn, `SELECT * FROM recurrences WHERE id = ? AND removed`, id)
		if err != nil {
			return err
		}
		r.startAfter(max(r.MadeThrough, tx.Today(tx.Now).AddDays(-1)), tx.Calendar)
		if err := tx.Exec(`UPDATE recurrences SET made_through = ? WHERE id = ?`, r.MadeThrough, r.ID); err != nil {
			return err
		}
		return RecurrenceTable.SetRemoved(tx.Tx, by, department, int64(id), removed)
	})
}

// Recurrences lists a department's recurring tasks for its leads.
func (s *Store) Recurrences(ctx context.Context, by access.Actor, department db.DepartmentID) ([]Recurrence, error) {
	if !by.Leads(department) {
		return nil, db.ErrForbidden
	}
	return db.All[Recurrence](s.db.Read(ctx), `SELECT * FROM recurrences r
		WHERE r.department_id = ? AND NOT r.removed`+db.OrderRecurrences.SQL(), department)
}

const selectRecurrences = `SELECT * FROM recurrences r WHERE NOT r.removed`

// Recur makes a task for every occurrence up to now that has none, missed ones too. Each recurrence has
// a transaction of its own, so that one which fails holds up no other.
func (s *Store) Recur(ctx context.Context, now time.Time) error {
	dir, err := s.org.Directory(ctx)
	if err != nil {
		return err
	}
	today := dir.Today(now)
	rules, failures := db.All[Recurrence](s.db.Read(ctx), selectRecurrences+db.OrderRecurrences.SQL())
	for _, r := range rules {
		if r.Next(dir.Calendar) <= today || r.ranAhead(today) {
			failures = errors.Join(failures, s.recurOne(ctx, r.ID, today))
		}
	}
	return failures
}

func (s *Store) recurOne(ctx context.Context, id db.RecurrenceID, today workday.Date) error {
	m := maker{tasks: s.tasks}
	defer func() { s.tasks.DiscardUnused(ctx, m.copied) }()
	return tasks.Write(ctx, s.org, access.Actor{}, func(w tasks.Work) error {
		// It may have been changed, removed or made since it was found to be due.
		r, err := db.Optional[Recurrence](w.Conn, selectRecurrences+` AND r.id = ?`, id)
		if err != nil || r.ID == 0 {
			return err
		}
		return m.catchUp(w, &r, today)
	})
}

func (m *maker) catchUp(w tasks.Work, r *Recurrence, today workday.Date) error {
	if r.ranAhead(today) {
		r.LastMade = 0
		r.startAfter(today.AddDays(-1), w.Calendar)
	}
	for day, p := r.next(w.Calendar); day <= today; day, p = r.next(w.Calendar) {
		// While a department has nobody, its occurrences pass.
		if w.Department(r.Department).CheckTakesWork() == nil {
			if err := m.makeTask(w, r, day); err != nil {
				return err
			}
		}
		r.LastMade = min(day, p.last)
	}
	return w.Exec(`UPDATE recurrences SET made_through = ?, last_made = ? WHERE id = ?`,
		r.MadeThrough, r.LastMade, r.ID)
}
