package activity

import (
	"math"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
)

// HistoryPage is how many lines of history are read at a time.
const HistoryPage = 30

// History is a stretch of a task's events, the oldest first.
type History struct {
	Events  []Event
	Earlier bool
}

const recipientColumn = `coalesce(t.recipient, 0) AS recipient`

// eventsOf selects the events of a task that the actor may read. More conditions can follow.
func eventsOf(by access.Actor, task db.TaskID) db.Clause {
	return db.Where(`SELECT e.*, `+recipientColumn+` FROM tasks t CROSS JOIN events e
		WHERE t.id = ?1 AND e.task_id = ?1`, task).AndClause(by.Readable())
}

// HistoryOf reads the events before one, or the latest for zero.
func HistoryOf(c db.Conn, by access.Actor, task db.TaskID, before db.EventID) (History, error) {
	if before == 0 {
		before = math.MaxInt64
	}
	query := eventsOf(by, task).And(db.OrderHistory.After(), before).Then(db.OrderHistory.SQL()+db.Limit, HistoryPage+1)
	events, err := db.All[Event](c, query.SQL, query.Args...)
	events, earlier := db.Trim(events, HistoryPage)
	slices.Reverse(events)
	return History{events, earlier}, err
}

// CommentOf reads one of the actor's own comments or notes, as long as they may read it.
func CommentOf(c db.Conn, by access.Actor, task db.TaskID, id db.EventID) (Event, error) {
	query := eventsOf(by, task).And(`e.id = ? AND e.actor_id = ? AND e.kind = ?`, id, by.ID, db.EventCommented)
	return db.One[Event](c, query.SQL, query.Args...)
}

// Reword gives a comment a new text, or removes the comment where the text is empty.
func Reword(tx *db.Tx, comment Event, text string) error {
	if text == "" {
		return remove(tx, comment)
	}
	comment.Text = text
	const reword = `UPDATE events SET version = version + 1, text = ? WHERE id = ? AND version = ?`
	if err := tx.Versioned(reword, text, comment.ID, comment.Version); err != nil {
		return err
	}
	return indexNote(tx, comment)
}

func remove(tx *db.Tx, comment Event) error {
	if err := tx.Exec(`DELETE FROM notices WHERE task_id = ? AND event_id = ?`, comment.Task, comment.ID); err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM outbox WHERE event_id = ?`, comment.ID); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM events WHERE id = ?`, comment.ID)
}

// maxMoves is far more than a task has in practice.
const maxMoves = 100

// MovesBefore reads the events before one that began a task, or changed its status, department or assignee.
// The oldest comes first.
func MovesBefore(c db.Conn, task db.TaskID, before db.EventID) ([]Event, error) {
	events, err := db.All[Event](c, `SELECT * FROM events e WHERE e.task_id = ? AND `+db.OrderHistory.After()+`
		AND e.kind NOT IN (?, ?, ?, ?)
		AND (e.kind <> ? OR EXISTS (SELECT 1 FROM json_each(e.changes) WHERE value ->> 'field' = ?))`+
		db.OrderHistory.SQL()+db.Limit, task, before,
		db.EventCommented, db.EventAttached, db.EventDetached, db.EventNudged, db.EventEdited, db.FieldAssignee, maxMoves)
	slices.Reverse(events)
	return events, err
}

// HappenedSince reports whether a task has had a kind of event since an instant.
func HappenedSince(c db.Conn, task db.TaskID, kind db.EventKind, since db.Instant) (bool, error) {
	return db.One[bool](c, `SELECT EXISTS (SELECT 1 FROM events WHERE task_id = ? AND kind = ? AND at >= ?)`,
		task, kind, since)
}

// Watchers lists those who hear of all that happens to a task.
func Watchers(c db.Conn, task db.TaskID, involved []db.PersonID) ([]db.PersonID, error) {
	type choice struct {
		Person   db.PersonID `db:"person_id"`
		Watching bool
	}
	choices, err := db.All[choice](c, `SELECT person_id, watching FROM watchers WHERE task_id = ?`, task)
	people := slices.Clone(involved)
	for _, c := range choices {
		people = slices.DeleteFunc(people, func(id db.PersonID) bool { return id == c.Person })
		if c.Watching {
			people = append(people, c.Person)
		}
	}
	slices.Sort(people)
	return slices.Compact(people), err
}

// SetWatching records whether a person wants to hear of a task.
func SetWatching(tx *db.Tx, task db.TaskID, person db.PersonID, watching bool) error {
	return tx.Exec(`REPLACE INTO watchers (task_id, person_id, watching) VALUES (?, ?, ?)`, task, person, watching)
}

// WatchByDefault makes a person a watcher unless they have chosen for themselves.
func WatchByDefault(tx *db.Tx, task db.TaskID, person db.PersonID) error {
	return tx.Exec(`INSERT OR IGNORE INTO watchers (task_id, person_id, watching) VALUES (?, ?, 1)`, task, person)
}
