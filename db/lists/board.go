package lists

import (
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

const (
	// ColumnLimit is the most cards that a column shows; the table has the rest.
	ColumnLimit = 500
	// DonePage is how many finished cards are shown at a time.
	DonePage = 10

	usualColumn = 64
)

// Column is a column of a board.
type Column struct {
	Status db.Status
	Cards  []tasks.Card
	More   bool
	Last   DoneMark // of a done column that can show more
}

// DoneMark is a place in the done column.
type DoneMark struct {
	At db.Instant // zero among the tasks whose day is unknown, which come last
	ID db.TaskID
}

// reached is the condition that "tasks t" is at the mark or above it.
func (m DoneMark) reached() db.Clause {
	if m.At == 0 {
		return db.Where(`(t.completed_at IS NOT NULL OR t.id >= ?)`, m.ID)
	}
	return db.Where(`NOT `+db.OrderCompleted.After(), m.At, m.ID)
}

// Board gives a scope's columns: the actor's unsent requests if there are any, the open ones, and the latest
// done, as far back as doneThrough and then some more.
func (s *Store) Board(
	ctx context.Context, dir *org.Directory, by access.Actor, f Filter, doneThrough DoneMark,
) ([]Column, error) {
	l, err := s.listing(s.db.Read(ctx), dir, by, f)
	if err != nil {
		return nil, err
	}
	var columns []Column
	own := db.Where(`FROM tasks t INDEXED BY tasks_by_creator WHERE t.creator_id = ?`, by.ID).
		And(db.HasStatus(db.StatusDraft, db.StatusApproval, db.StatusReturned)).
		And(`t.sort_key IS NULL`).AndClause(writtenIn(by, f.Department))
	drafts, err := l.column(db.StatusDraft, own.AndClause(l.where), db.OrderTasksNewest, ColumnLimit)
	if err != nil {
		return nil, err
	}
	if len(drafts.Cards) > 0 {
		columns = append(columns, drafts)
	}
	for _, status := range db.OpenColumns {
		column, err := l.openColumn(status)
		if err != nil {
			return nil, err
		}
		columns = append(columns, column)
	}
	finished, err := l.doneColumn(doneThrough)
	return append(columns, finished), err
}

// writtenIn is the condition that the actor's unsent request "tasks t" belongs on a department's board.
// One that they began in a department which they have left follows them to their home.
func writtenIn(by access.Actor, department db.DepartmentID) db.Clause {
	here := db.Where(`t.asker_id = ?`, department)
	if slices.Index(by.Departments, department) != 0 {
		return here
	}
	return db.Or(here, db.Where(`NOT `).ThenClause(db.In(`t.asker_id`, by.Departments...)))
}

func (l listing) openColumn(status db.Status) (Column, error) {
	if !l.Asked {
		cards := tasks.InColumn(l.Department, status).AndClause(l.where)
		return l.column(status, db.Where(`FROM tasks t WHERE `+cards.SQL, cards.Args...), db.OrderColumn, ColumnLimit)
	}
	// Sort keys are each department's own, so across departments the nearest deadline leads.
	return l.column(status, l.from(byStatus, db.StatusesIn(status)...), db.OrderDeadline, ColumnLimit)
}

// doneColumn is a live region and is read whole, so it grows from a keyset instead of paging by one.
func (l listing) doneColumn(through DoneMark) (Column, error) {
	limit := DonePage
	if through.ID != 0 {
		shown := l.from(byStatus, db.StatusDone).AndClause(through.reached())
		count, err := db.One[int](l.Conn, `SELECT count(*)`+shown.SQL, shown.Args...)
		if err != nil {
			return Column{}, err
		}
		limit = min(count+3*DonePage, ColumnLimit)
	}
	column, err := l.column(db.StatusDone, l.from(byStatus, db.StatusDone), db.OrderCompleted, limit)
	if err == nil && column.More && limit < ColumnLimit {
		last := column.Cards[limit-1]
		column.Last = DoneMark{last.CompletedAt, last.ID}
	}
	return column, err
}

func (l listing) column(status db.Status, from db.Clause, order db.Order, limit int) (Column, error) {
	query := from.Then(order.SQL()+db.Limit, limit+1)
	cards, err := db.Into(make([]tasks.Card, 0, min(limit+1, usualColumn)), l.Conn,
		`SELECT `+tasks.CardColumns+` `+query.SQL, query.Args...)
	cards, more := db.Trim(cards, limit)
	return Column{Status: status, Cards: cards, More: more}, err
}
