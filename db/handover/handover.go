// Package handover makes the changes to people and departments that move work or open it to new readers.
// Each of them goes through reorganise, so that none leaves work unattended or spreads a secret unannounced.
package handover

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/routines"
	"tasuki/db/tasks"
)

// Store changes the office.
type Store struct {
	db  *db.DB
	org *org.Store
	// closing is held while a department's tasks are moved, so that nobody is told of that twice.
	closing sync.Mutex
}

// NewStore makes a Store.
func NewStore(d *db.DB, office *org.Store) *Store { return &Store{db: d, org: office} }

var (
	patternTables = []forms.Table{forms.FormTable, routines.RecurrenceTable}
	handedOver    = activity.Event{Kind: db.EventHandedOver}
)

// Consent decides, from what a change has turned out to do, whether it is kept or was only a preview.
type Consent func(Consequences) bool

// Given is the consent of somebody who names the people concerned themselves, as in a command.
func Given(Consequences) bool { return true }

// Withheld makes any change a preview.
func Withheld(Consequences) bool { return false }

// GivenFor is the consent of somebody who has been shown some people as the new readers of confidential tasks
// and of internal notes.
func GivenFor(shown []db.PersonID) Consent {
	return func(c Consequences) bool {
		return !slices.ContainsFunc(c.Named(), func(id db.PersonID) bool { return !slices.Contains(shown, id) })
	}
}

// A reorganisation is a change to the office in three steps. Only the first is required.
type reorganisation struct {
	// office changes people and departments.
	office func(tasks.Work) error
	// successor takes the posts that would be left empty.
	successor db.PersonID
	// closing is a department that the change closes.
	closing db.DepartmentID
	// work then moves tasks.
	work func(tasks.Work) error
	// notices is given by a change that goes on in later transactions.
	notices *activity.Bundle
}

var errPreview = errors.New("only a preview")

// reorganise makes a change, tells everybody whose turn it makes it, and keeps it if there is consent.
// A preview is the change itself, rolled back, so that the two cannot differ.
func (s *Store) reorganise(
	ctx context.Context, by access.Actor, consent Consent, r reorganisation,
) (c Consequences, err error) {
	err = s.org.Administer(ctx, by, func(tx *org.Transaction) error {
		err := tasks.Work{Transaction: tx, By: by}.Bundled(cmp.Or(r.notices, activity.NewBundle()),
			func(w tasks.Work) (err error) {
				c, err = r.run(w)
				return err
			})
		if err == nil && !consent(c) {
			return errPreview
		}
		return err
	})
	c.Kept = err == nil
	if errors.Is(err, errPreview) {
		err = nil
	}
	return c, err
}

func (r reorganisation) run(w tasks.Work) (c Consequences, err error) {
	earlier := w.Directory
	if err := r.office(w); err != nil {
		return c, err
	}
	if earlier.HasAdmin() && !w.HasAdmin() {
		return c, db.Invalid("error.last_admin")
	}
	if c.Appointed, c.Emptied, err = fillVacancies(w, earlier, r.successor); err != nil {
		return c, err
	}
	c.Office = w.Directory
	if r.work == nil && len(changeBetween(earlier, w.Directory).people) == 0 {
		return c, nil
	}
	if r.closing != 0 {
		if c.NoteReaders, err = noteReaders(w, earlier, r.closing, w.Current(r.closing).ID); err != nil {
			return c, err
		}
	}
	originals := tasks.Originals{}
	if err := r.moveWork(w.Keeping(originals), earlier); err != nil {
		return c, err
	}
	shifts, err := readShifts(w, earlier, changeBetween(earlier, w.Directory).reaches(), originals)
	if err != nil {
		return c, err
	}
	c.Readers = shifts.newReaders()
	if c.Keepers, err = keepers(w, earlier); err != nil {
		return c, err
	}
	c.Moved, err = shifts.remindHolders(w)
	return c, err
}

// moveWork changes the tasks, once the office has changed.
func (r reorganisation) moveWork(w tasks.Work, earlier *org.Directory) error {
	concerned := changeBetween(earlier, w.Directory).concerns()
	if err := w.ChangeEach(tasks.AwaitsApproval.AndClause(concerned), lapse); err != nil {
		return err
	}
	if r.work != nil {
		if err := r.work(w); err != nil {
			return err
		}
	}
	// Either keeps SQLite on the index of turns, instead of walking through all tasks by ID.
	if err := w.ChangeEach(tasks.Either(handedBack).AndClause(concerned), passBack); err != nil {
		return err
	}
	if err := w.ChangeEach(copiesOfRestaffed(earlier, w.Directory), adoptCopy); err != nil {
		return err
	}
	return w.ChangeEach(heldByAbsent(earlier, w.Directory).AndClause(concerned), renewCover)
}

// handedBack is the tasks that wait on their requesters, whose turn depends on who is still there.
var handedBack = db.Where(`t.turn IS NOT NULL`).And(db.HasStatus(db.StatusReturned, db.StatusDeclined))

func passBack(w tasks.Work, t *tasks.Task) (activity.Event, error) {
	if t.TurnIn(w.Directory) == t.Turn {
		return activity.Event{}, nil
	}
	return handedOver, nil
}

func lapse(w tasks.Work, t *tasks.Task) (activity.Event, error) {
	if !t.Lapsed(w.Directory) {
		return renewCover(w, t)
	}
	return activity.Event{Kind: db.EventLapsed}, nil
}
