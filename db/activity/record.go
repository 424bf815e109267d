// Package activity keeps what happened to tasks and who has been told: history, notices and the outbox.
package activity

import (
	"cmp"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
)

// Store reads notices and works the outbox.
type Store struct {
	db  *db.DB
	org *org.Store
}

// NewStore makes a Store.
func NewStore(d *db.DB, office *org.Store) *Store { return &Store{d, office} }

// Event is a line of a task's history. Its Actor is zero for what Tasuki did by itself.
type Event struct {
	ID      db.EventID
	Version int
	Task    db.TaskID   `db:"task_id"`
	Actor   db.PersonID `db:"actor_id"`
	At      db.Instant
	Kind    db.EventKind
	Text    string // a comment, a reason or a file's name
	Changes db.JSON[[]Change]
	Circle  access.Circle // of an internal note
	// Recipient is its task's, if that is a collection's copy. It is read with the event, and not stored.
	Recipient access.Badge
}

// Change is one field's values before and after, as forms spell them.
type Change struct {
	Field db.Field `json:"field"`
	From  string   `json:"from,omitempty"`
	To    string   `json:"to,omitempty"`
	// An answer's change says how it was asked for, which its form may no longer.
	Label string  `json:"label,omitempty"`
	Kind  db.Kind `json:"kind,omitempty"`
	Unit  string  `json:"unit,omitempty"`
}

// LostApprover reports whether the event gave a request back to its requester, because its approver has gone.
func (e *Event) LostApprover() bool {
	return e.Kind == db.EventLapsed && e.ChangeOf(db.FieldStatus).To == string(db.StatusReturned)
}

// ChangeOf is what the event did to a field, if anything.
func (e *Event) ChangeOf(field db.Field) Change {
	for _, change := range e.Changes.Data {
		if change.Field == field {
			return change
		}
	}
	return Change{}
}

// Reach says who should hear of an event. Nobody outside the Readership does, and never the Cause.
type Reach struct {
	Readership access.Readership
	Cause      db.PersonID
	Turn       []db.PersonID // those whose turn it has become
	Involved   []db.PersonID // those who watch unless they have said otherwise
	Mentioned  []db.PersonID
	Chats      []db.DepartmentID
	// Bundle, if set, gathers the notices instead of their being sent one by one.
	Bundle *Bundle
}

// Log writes an event into the history and tells nobody.
func Log(tx *db.Tx, e Event) (_ db.EventID, err error) {
	e.ID, err = db.Insert[db.EventID](tx, `INSERT INTO events (task_id, actor_id, at, kind, text, changes, circle)
		VALUES (?, ?, ?, ?, ?, ?, ?)`,
		e.Task, e.Actor, cmp.Or(e.At, tx.At()), e.Kind, e.Text, e.Changes, e.Circle)
	if err != nil {
		return 0, err
	}
	return e.ID, indexNote(tx, e)
}

// Record writes an event into the history, with its notices and its outbox rows.
func Record(tx *org.Transaction, e Event, reach Reach) (err error) {
	if e.ID, err = Log(tx.Tx, e); err != nil {
		return err
	}
	if e.IsNote() {
		// Writing a note makes nobody a watcher, since all can see who watches. Its writer still hears the replies.
		writers, err := NoteWriters(tx.Conn, e.Task, e.Circle)
		if err != nil {
			return err
		}
		reach.Involved = slices.Concat(reach.Involved, writers)
	}
	watchers, err := Watchers(tx.Conn, e.Task, reach.Involved)
	if err != nil {
		return err
	}
	return Tell(tx, e, reach, watchers...)
}

// Tell sends word of an event that is in the history to those whom the reach names, and to some watchers.
func Tell(tx *org.Transaction, e Event, reach Reach, watchers ...db.PersonID) error {
	people := slices.Concat(reach.Turn, watchers, reach.Mentioned)
	slices.Sort(people)
	for _, id := range slices.Compact(people) {
		switch {
		case id == reach.Cause, !tx.Person(id).Actor.Reads(reach.Readership):
		case reach.Bundle != nil:
			reach.Bundle.Add(id, e)
		default:
			if err := notifyOfEvent(tx, id, e, slices.Contains(reach.Mentioned, id)); err != nil {
				return err
			}
		}
	}
	for _, id := range reach.Chats {
		switch {
		case tx.Department(id).URL == "":
		case reach.Bundle != nil:
			reach.Bundle.addForChat(id, e.ID)
		default:
			if err := enqueue(tx.Tx, Delivery{Channel: db.ChannelChat, Department: id, EventID: e.ID}); err != nil {
				return err
			}
		}
	}
	return nil
}

func notifyOfEvent(tx *org.Transaction, person db.PersonID, e Event, mention bool) error {
	if _, err := addNotice(tx, person, db.NoticeEvent, e, mention); err != nil {
		return err
	}
	return mail(tx, Delivery{Channel: db.ChannelMail, Person: person, EventID: e.ID})
}

func addNotice(
	tx *org.Transaction, person db.PersonID, kind db.NoticeKind, e Event, mention bool,
) (db.NoticeID, error) {
	tx.Stale(db.KeyNotices(person), person)
	const add = `INSERT INTO notices (person_id, at, kind, task_id, event_id, mention) VALUES (?, ?, ?, ?, ?, ?)`
	return db.Insert[db.NoticeID](tx.Tx, add, person, tx.At(), kind, e.Task, db.NullIfZero(e.ID), mention)
}

// mail puts a mail into the outbox, if its receiver wants that sort and can be reached.
func mail(tx *org.Transaction, d Delivery) error {
	person := tx.Person(d.Person)
	wanted := person.MailNotices
	if d.Channel == db.ChannelDigest {
		wanted = person.MailDigest
	}
	if !wanted || !tx.CanMail(person) {
		return nil
	}
	return enqueue(tx.Tx, d)
}
