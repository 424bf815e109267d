package lists

import (
	"context"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

// Pile is one of the lists of an agenda.
type Pile string

// The piles.
const (
	PileMine      Pile = "mine"
	PileUnclaimed Pile = "unclaimed"
	PileWaiting   Pile = "waiting"
)

// Piles lists the piles as the home page shows them.
var Piles = []Pile{PileMine, PileUnclaimed, PileWaiting}

// The most tasks that a page shows of a pile.
const (
	myTurnLimit = 100
	othersLimit = 15
)

var pileRules = map[Pile]func(access.Actor) db.Clause{PileMine: myTurn, PileUnclaimed: unclaimed, PileWaiting: awaited}

// Section is the most pressing tasks of one kind.
type Section struct {
	Rows []tasks.Row
	More bool
}

// Agenda is what a person has to do and to wait for. Each list has the nearest deadline first.
type Agenda struct {
	MyTurn, Unclaimed, Waiting Section
}

// ByUrgency divides tasks by their deadlines, and keeps their order. One without a deadline is for later.
func ByUrgency(rows []tasks.Row, day workday.Date) (overdue, today, later []tasks.Row) {
	for _, row := range rows {
		switch {
		case row.Overdue(day):
			overdue = append(overdue, row)
		case row.Deadline() == day:
			today = append(today, row)
		default:
			later = append(later, row)
		}
	}
	return overdue, today, later
}

// Agenda gives the actor's agenda.
func (s *Store) Agenda(ctx context.Context, by access.Actor) (a Agenda, err error) {
	c := s.db.Read(ctx)
	if a.MyTurn, err = section(c, by, myTurn(by), myTurnLimit); err != nil {
		return a, err
	}
	if a.Unclaimed, err = section(c, by, unclaimed(by), othersLimit); err != nil {
		return a, err
	}
	a.Waiting, err = section(c, by, awaited(by), othersLimit)
	return a, err
}

// Pile gives a page of all of one list of the actor's agenda, in the same order.
func (s *Store) Pile(ctx context.Context, by access.Actor, pile Pile, number int) ([]tasks.Row, db.Page, error) {
	c, from := s.db.Read(ctx), listed(by, pileRules[pile](by))
	list := db.List{ID: "t.id", Order: db.OrderDeadline, Head: from, Whole: from}
	ids, page, err := db.ReadPage[db.TaskID](c, list, db.PageOf(number, myTurnLimit), countedAhead)
	if err != nil {
		return nil, page, err
	}
	rows, err := tasks.RowsOn(c, by, ids)
	return rows, page, err
}

// Turn gives the tasks after one that are the actor's turn, their departments' unclaimed ones too, the oldest first.
func (s *Store) Turn(
	ctx context.Context, by access.Actor, after db.TaskID, limit int,
) (rows []tasks.Row, more bool, err error) {
	order := db.OrderTasksOldest
	// The plus keeps SQLite on the index of turns, instead of walking through all tasks by ID.
	from := listed(by, orCovered(by, access.TurnIs(by.Held()...))).And(`+t.id > ?`, int64(after))
	rows, err = pick(s.db.Read(ctx), from.Then(order.SQL()+db.Limit, limit+1), order)
	rows, more = db.Trim(rows, limit)
	return rows, more, err
}

func listed(by access.Actor, where db.Clause) db.Clause {
	return db.Where(`FROM tasks t WHERE `).ThenClause(where).AndClause(by.Listed())
}

// myTurn is the actor's own turns, and what has been sent back to their departments for a requester who has left.
func myTurn(by access.Actor) db.Clause {
	return orCovered(by, access.TurnIs(by.Held()...).
		And(`(t.turn = ? OR `+db.LacksStatus(db.InHandStatuses...)+`)`, access.Person(by.ID)))
}

// orCovered adds to some turns those that the actor shares with somebody who is away.
// It leaves out what is held until a date.
func orCovered(by access.Actor, turns db.Clause) db.Clause {
	return tasks.Either(turns, access.CoverIs(by.Held()...)).And(tasks.NotHeld)
}

// unclaimed is what the actor's departments hold and nobody has taken.
func unclaimed(by access.Actor) db.Clause {
	return access.TurnIs(by.Badges...).And(db.HasStatus(db.InHandStatuses...)).And(tasks.NotHeld)
}

// awaited is what the actor has asked of somebody else, in their own department or another.
func awaited(by access.Actor) db.Clause {
	return db.Where(`t.creator_id = ? AND t.turn <> ?`, by.ID, access.Person(by.ID)).
		AndClause(db.Where(`NOT `).ThenClause(db.In(`coalesce(t.cover, 0)`, by.Held()...))).
		And(db.HasStatus(append(db.InHandStatuses, db.StatusApproval)...)).
		And(ofSomebodyElse)
}

func section(c db.Conn, by access.Actor, where db.Clause, limit int) (Section, error) {
	rows, err := pick(c, listed(by, where).Then(db.OrderDeadline.SQL()+db.Limit, limit+1), db.OrderDeadline)
	rows, more := db.Trim(rows, limit)
	return Section{rows, more}, err
}
