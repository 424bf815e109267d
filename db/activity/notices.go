package activity

import (
	"context"
	"math"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
	"tasuki/db/workday"
)

const (
	// UnreadLimit is where the count of unread notices stops.
	UnreadLimit = 10
	// NoticeLifetime is how long a notice is kept. The task's history stays.
	NoticeLifetime = 90 * 24 * time.Hour

	noticePage = 50
)

// Subject is an event together with the name of its task.
type Subject struct {
	Event
	Number string
	Title  string
}

const subjectColumns = `e.id, t.id AS task_id, e.actor_id, e.kind, coalesce(e.text, '') AS text, e.changes,
	e.circle, coalesce(t.number, '') AS number, coalesce(t.title, '') AS title, ` + recipientColumn

// Notice tells one person of an event, of a bundle of them, or of their morning digest.
// A bundle has the Subject of its first task.
type Notice struct {
	Subject
	Notice  db.NoticeID   `db:"notice_id"`
	Of      db.NoticeKind `db:"notice_kind"`
	Others  int           // a bundle's further tasks
	Unread  bool
	Mention bool
}

// Rights are judged when a notice is read, so one of a task that has since been hidden is gone.
func noticesOf(by access.Actor) db.Clause {
	return db.Where(`n.person_id = ?`, by.ID).AndClause(db.Or(db.Where(`n.kind = ?`, db.NoticeDigest), by.Readable()))
}

// withTasks joins each notice to its task or, for a bundle, to the first of them that the actor can see,
// and to its event.
func withTasks(by access.Actor) db.Clause {
	first := itemsOf(by, db.Where(`n.id`)).Then(db.OrderNoticeItems.SQL() + ` LIMIT 1`)
	return db.Where(` FROM notices n LEFT JOIN tasks t ON t.id = coalesce(n.task_id, (SELECT b.task_id`).
		ThenClause(first).Then(`)) LEFT JOIN notice_items i ON i.notice_id = n.id AND i.task_id = t.id
			LEFT JOIN events e ON e.id = coalesce(n.event_id, i.event_id)`)
}

// Notices gives the actor's unread or read notices before one, or the latest for zero.
func (s *Store) Notices(
	ctx context.Context, by access.Actor, unread bool, before db.NoticeID,
) (notices []Notice, more bool, err error) {
	if before == 0 {
		before = math.MaxInt64
	}
	columns := db.Where(`SELECT n.id AS notice_id, n.kind AS notice_kind, n.at, n.unread, n.mention, ` + subjectColumns).
		Then(`, (SELECT max(count(*) - 1, 0)`).ThenClause(itemsOf(by, db.Where(`n.id`))).Then(`) AS others`)
	query := columns.ThenClause(withTasks(by)).Then(` WHERE `).
		ThenClause(noticesOf(by)).And(`n.unread = ?`, unread).And(db.OrderNotices.After(), before).
		Then(db.OrderNotices.SQL()+db.Limit, noticePage+1)
	notices, err = db.All[Notice](s.db.Read(ctx), query.SQL, query.Args...)
	notices, more = db.Trim(notices, noticePage)
	return notices, more, err
}

// Unread counts the actor's unread notices, up to UnreadLimit.
func (s *Store) Unread(ctx context.Context, by access.Actor) (int, error) {
	unread := withTasks(by).Then(` WHERE `).ThenClause(noticesOf(by)).And(`n.unread = 1`).Then(db.Limit, UnreadLimit)
	return db.One[int](s.db.Read(ctx), `SELECT count(*) FROM (SELECT 1`+unread.SQL+`)`, unread.Args...)
}

// MarkTaskRead marks the actor's notices of one task as read.
func (s *Store) MarkTaskRead(ctx context.Context, by access.Actor, task db.TaskID) error {
	return s.markRead(ctx, by, db.Where(`task_id = ?`, task))
}

// MarkBundleRead marks one of the actor's bundles as read.
func (s *Store) MarkBundleRead(ctx context.Context, by access.Actor, id db.NoticeID) error {
	return s.markRead(ctx, by, db.Where(`id = ?`, id))
}

// MarkDigestRead marks the actor's digest as read.
func (s *Store) MarkDigestRead(ctx context.Context, by access.Actor) error {
	return s.markRead(ctx, by, db.Where(`kind = ?`, db.NoticeDigest))
}

// MarkRead marks the actor's notices as read, up to the newest that they have been shown.
func (s *Store) MarkRead(ctx context.Context, by access.Actor, through db.NoticeID) error {
	return s.markRead(ctx, by, db.Where(`id <= ?`, through))
}

// markRead looks before it writes, so that reading a page again waits for nobody.
func (s *Store) markRead(ctx context.Context, by access.Actor, which db.Clause) error {
	unread := which.And(`person_id = ? AND unread = 1`, by.ID)
	found, err := db.One[bool](s.db.Read(ctx), `SELECT EXISTS (SELECT 1 FROM notices WHERE `+unread.SQL+`)`,
		unread.Args...)
	if err != nil || !found {
		return err
	}
	return s.db.Write(ctx, func(tx *db.Tx) error {
		tx.Stale(db.KeyNotices(by.ID), by.ID)
		return tx.Exec(`UPDATE notices SET unread = 0 WHERE `+unread.SQL, unread.Args...)
	})
}

// AnnounceToday has every open page read again what depends on the date.
func (s *Store) AnnounceToday(ctx context.Context) error {
	return s.db.Write(ctx, func(tx *db.Tx) error {
		tx.StaleForAll(db.KeyToday)
		return nil
	})
}

// DigestSent reports whether a day's digests have gone out.
func (s *Store) DigestSent(ctx context.Context, day workday.Date) (bool, error) {
	return db.One[bool](s.db.Read(ctx), `SELECT count(*) FROM digests WHERE day = ?`, day)
}

// SendDigests gives these people the day's digest in place of any earlier one, unless that has been done.
func (s *Store) SendDigests(ctx context.Context, day workday.Date, people []db.PersonID) error {
	return s.org.Write(ctx, func(tx *org.Transaction) error {
		if first, err := tx.Count(`INSERT OR IGNORE INTO digests (day) VALUES (?)`, day); err != nil || first == 0 {
			return err
		}
		if err := tx.Exec(`DELETE FROM notices WHERE kind = ?`, db.NoticeDigest); err != nil {
			return err
		}
		if err := tx.Exec(`DELETE FROM outbox WHERE channel = ?`, db.ChannelDigest); err != nil {
			return err
		}
		for _, id := range people {
			if _, err := addNotice(tx, id, db.NoticeDigest, Event{}, false); err != nil {
				return err
			}
			if err := mail(tx, Delivery{Channel: db.ChannelDigest, Person: id}); err != nil {
				return err
			}
		}
		return nil
	})
}

// Sweep forgets old notices, and old messages that were given up.
func (s *Store) Sweep(ctx context.Context, now time.Time) error {
	old := db.At(now.Add(-NoticeLifetime))
	return s.db.Write(ctx, func(tx *db.Tx) error {
		people, err := db.All[db.PersonID](tx.Conn, `SELECT DISTINCT person_id FROM notices WHERE at < ?`, old)
		if err != nil {
			return err
		}
		for _, person := range people {
			tx.Stale(db.KeyNotices(person), person)
		}
		if err := tx.Exec(`DELETE FROM notices WHERE at < ?`, old); err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM outbox WHERE next_at IS NULL AND created_at < ?`, old)
	})
}
