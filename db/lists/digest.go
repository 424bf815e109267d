package lists

import (
	"context"
	"slices"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/news"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

// Digest is what a person should be reminded of on a business morning.
type Digest struct {
	Overdue   []tasks.Row
	DueSoon   []tasks.Row // by the next business day
	Unclaimed []tasks.Row // for two business days or more
	Approvals []tasks.Row // that wait for this person
	// More means that the lists stop short.
	More bool
	// Clippings are those since the last business morning, for a person who wants them.
	Clippings []news.Clippings
}

// digestClippings is the most clippings of one department that a digest lists.
const digestClippings = 10

// Empty reports whether there is nothing to remind of.
func (d Digest) Empty() bool {
	return len(d.Overdue)+len(d.DueSoon)+len(d.Unclaimed)+len(d.Approvals)+len(d.Clippings) == 0
}

// Digest gives the actor's digest for a day.
func (s *Store) Digest(ctx context.Context, dir *org.Directory, by access.Actor, today workday.Date) (Digest, error) {
	dueSoon := tasks.OverdueOn(dir.Calendar.AddBusinessDays(today, 1).AddDays(1))
	unclaimedSince := dir.StartOf(dir.Calendar.AddBusinessDays(today, -2).AddDays(1))
	lingering := db.Where(db.HasStatus(db.StatusInbox)).And(`coalesce(t.received_at, 0) < ?`, unclaimedSince)
	pressing := db.Or(dueSoon.Condition(), lingering, db.Where(db.HasStatus(db.StatusApproval)))

	var d Digest
	for _, turn := range []db.Clause{myTurn(by), unclaimed(by)} {
		found, err := section(s.db.Read(ctx), by, turn.AndClause(pressing), myTurnLimit)
		if err != nil {
			return d, err
		}
		d.More = d.More || found.More
		for _, row := range found.Rows {
			switch {
			case row.Status == db.StatusApproval:
				d.Approvals = append(d.Approvals, row)
			case row.Overdue(today):
				d.Overdue = append(d.Overdue, row)
			case dueSoon.Includes(row.Status, row.Deadline()):
				d.DueSoon = append(d.DueSoon, row)
			default:
				d.Unclaimed = append(d.Unclaimed, row)
			}
		}
	}
	var err error
	if dir.Person(by.ID).DigestClippings {
		d.Clippings, err = newClippings(s.db.Read(ctx), dir, by, today)
	}
	return d, err
}

func newClippings(c db.Conn, dir *org.Directory, by access.Actor, today workday.Date) ([]news.Clippings, error) {
	lastMorning := dir.Calendar.AddBusinessDays(today, -1).Start(dir.Zone)
	since := db.At(lastMorning.Add(time.Duration(dir.Office.DigestHour) * time.Hour))
	lists, err := news.ClippingsOn(c, by, news.Stretch{Since: since, Count: digestClippings})
	return slices.DeleteFunc(lists, func(l news.Clippings) bool { return len(l.List) == 0 }), err
}
