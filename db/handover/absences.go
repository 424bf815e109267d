package handover

import (
	"context"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// SaveAbsence adds or changes an absence or, without dates, calls it off. Those who come to share a turn are told.
func (s *Store) SaveAbsence(ctx context.Context, by access.Actor, absence org.Absence) error {
	return s.changeAttendance(ctx, by, func(w tasks.Work) error { return w.SaveAbsence(by, absence) })
}

// FollowAbsences begins and ends the absences whose day has come.
func (s *Store) FollowAbsences(ctx context.Context, now time.Time) error {
	dir, err := s.org.Directory(ctx)
	if err != nil || !dir.AbsencesLag(dir.Today(now)) {
		return err
	}
	return s.changeAttendance(ctx, access.Actor{}, tasks.Work.UpdateAbsences)
}

// changeAttendance stands in for reorganise. An absence opens no task to anybody, so it needs no admin and no
// consent, and only the turns of those who are or were away have to be looked at.
func (s *Store) changeAttendance(ctx context.Context, by access.Actor, change func(tasks.Work) error) error {
	return tasks.Write(ctx, s.org, by, func(w tasks.Work) error {
		earlier := w.Directory
		if err := change(w); err != nil {
			return err
		}
		return w.Bundled(activity.NewBundle(), func(w tasks.Work) error { return shareTurns(w, earlier) })
	})
}

func shareTurns(w tasks.Work, earlier *org.Directory) error {
	held, originals := heldByAbsent(earlier, w.Directory), tasks.Originals{}
	if err := w.Keeping(originals).ChangeEach(held, renewCover); err != nil {
		return err
	}
	shifts, err := readShifts(w, earlier, held, originals)
	if err != nil {
		return err
	}
	_, err = shifts.remindHolders(w)
	return err
}

// heldByAbsent is the tasks whose cover can change with the office: the turns of those who are or were away.
func heldByAbsent(before, after *org.Directory) db.Clause {
	var absent db.Numbers[access.Badge]
	for _, person := range after.People {
		if person.Away() || before.Person(person.ID).Away() {
			absent = append(absent, access.Person(person.ID))
		}
	}
	return db.Where(`t.turn`+db.Among, absent)
}

// renewCover changes nothing itself, since saving a task settles its cover. It tells the requester of a waiting
// approval when it comes to them to pick another approver.
func renewCover(w tasks.Work, t *tasks.Task) (activity.Event, error) {
	if t.Status == db.StatusApproval && t.Cover == 0 && t.CoverIn(w.Directory) != 0 {
		return activity.Event{Kind: db.EventStalled}, nil
	}
	return activity.Event{}, nil
}
