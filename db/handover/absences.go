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

// SaveAbsence sets a person's absence or, without dates, calls it off. Those who come to share a turn are told.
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

// changeAttendance is reorganise for a change that opens no task to anybody, and so needs no admin and no consent.
func (s *Store) changeAttendance(ctx context.Context, by access.Actor, change func(tasks.Work) error) error {
	return tasks.Write(ctx, s.org, by, func(w tasks.Work) error {
		return w.Bundled(activity.NewBundle(), func(w tasks.Work) error {
			_, err := reorganisation{office: change}.run(w)
			return err
		})
	})
}

// renewCovers saves again, and so settles, the tasks whose cover may have changed with the office.
func renewCovers(w tasks.Work) error {
	var absent []access.Badge
	for _, person := range w.People {
		if person.Away() {
			absent = append(absent, access.Person(person.ID))
		}
	}
	held := db.Where(`t.turn`+db.Among, db.Numbers[access.Badge](absent))
	return w.ChangeEach(tasks.Either(db.Where(`t.cover IS NOT NULL`), held),
		func(tasks.Work, *tasks.Task) (activity.Event, error) { return activity.Event{}, nil })
}

// stall tells the requester of a waiting approval when it comes to them to pick another approver.
func stall(w tasks.Work, t *tasks.Task) (activity.Event, error) {
	if t.Status == db.StatusApproval && t.Cover == 0 && t.CoverIn(w.Directory) != 0 {
		return activity.Event{Kind: db.EventStalled}, nil
	}
	return activity.Event{}, nil
}
