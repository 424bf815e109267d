package activity

import (
	"context"
	"maps"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
)

const (
	// MaxBundled is the most tasks that one notice lists.
	MaxBundled = 500

	bundlePage = 100
)

// Bundle gathers what one action on many tasks has to tell, so that each person gets one notice and each chat one
// message. An action that takes several transactions sends it in each, and people told by one are not told again.
type Bundle struct {
	events map[db.PersonID]map[db.TaskID]db.EventID
	told   map[db.PersonID]bool
	chats  map[db.DepartmentID][]db.EventID
}

// NewBundle makes an empty Bundle.
func NewBundle() *Bundle {
	return &Bundle{
		events: map[db.PersonID]map[db.TaskID]db.EventID{},
		told:   map[db.PersonID]bool{},
		chats:  map[db.DepartmentID][]db.EventID{},
	}
}

// Add notes that a person is to hear of an event. One without an ID says only that its task is their turn.
// Of several events of one task, the latest is told.
func (b *Bundle) Add(person db.PersonID, e Event) {
	_, listed := b.events[person][e.Task]
	if b.told[person] || !listed && len(b.events[person]) == MaxBundled {
		return
	}
	if b.events[person] == nil {
		b.events[person] = map[db.TaskID]db.EventID{}
	}
	b.events[person][e.Task] = max(b.events[person][e.Task], e.ID)
}

func (b *Bundle) addForChat(department db.DepartmentID, event db.EventID) {
	if len(b.chats[department]) < MaxBundled {
		b.chats[department] = append(b.chats[department], event)
	}
}

// Send gives each person their notice, and each chat its message.
func (b *Bundle) Send(tx *org.Transaction) error {
	for _, person := range slices.Sorted(maps.Keys(b.events)) {
		if err := sendBundle(tx, person, b.events[person]); err != nil {
			return err
		}
		b.told[person] = true
	}
	clear(b.events)
	for _, department := range slices.Sorted(maps.Keys(b.chats)) {
		events := db.JSON[[]db.EventID]{Data: b.chats[department]}
		if err := enqueue(tx.Tx, Delivery{Channel: db.ChannelChat, Department: department, EventIDs: events}); err != nil {
			return err
		}
	}
	clear(b.chats)
	return nil
}

func sendBundle(tx *org.Transaction, person db.PersonID, events map[db.TaskID]db.EventID) error {
	for task, event := range events {
		if len(events) == 1 && event != 0 {
			return notifyOfEvent(tx, person, Event{ID: event, Task: task}, false)
		}
	}
	id, err := addNotice(tx, person, db.NoticeBundle, Event{}, false)
	if err != nil {
		return err
	}
	err = tx.Exec(`INSERT INTO notice_items (notice_id, task_id, event_id)
		SELECT ?, CAST(key AS INTEGER), nullif(value, 0) FROM json_each(?)`,
		id, db.JSON[map[db.TaskID]db.EventID]{Data: events})
	if err != nil {
		return err
	}
	return mail(tx, Delivery{Channel: db.ChannelMail, Person: person, Bundle: id})
}

// itemsOf is the tasks that the actor can still see, of a bundle whose ID some SQL gives.
func itemsOf(by access.Actor, bundle db.Clause) db.Clause {
	return db.Where(` FROM notice_items b JOIN tasks t ON t.id = b.task_id LEFT JOIN events e ON e.id = b.event_id
		WHERE b.notice_id = `).ThenClause(bundle).AndClause(by.Readable())
}

// Items gives a page of what one of the actor's bundles tells. Those without an event have no Kind.
func (s *Store) Items(ctx context.Context, by access.Actor, id db.NoticeID, number int) ([]Subject, db.Page, error) {
	return pageOfItems[Subject](s.db.Read(ctx), by, subjectColumns, id, number)
}

func pageOfItems[T Subject | Story](
	c db.Conn, by access.Actor, columns string, id db.NoticeID, number int,
) ([]T, db.Page, error) {
	page := db.PageOf(number, bundlePage)
	from := itemsOf(by, db.Where(`(SELECT id FROM notices WHERE id = ? AND person_id = ?)`, id, by.ID))
	total, err := db.One[int](c, `SELECT count(*)`+from.SQL, from.Args...)
	if err == nil && total == 0 {
		err = db.ErrNotFound
	}
	if err != nil {
		return nil, page, err
	}
	page = page.Counted(total)
	query := from.Then(db.OrderNoticeItems.SQL()+db.Limit+` OFFSET ?`, page.Size, page.Offset())
	items, err := db.All[T](c, `SELECT `+columns+query.SQL, query.Args...)
	return items, page, err
}
