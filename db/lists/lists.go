// Package lists reads many tasks at once: the board, the table and its ledgers, the calendar and a person's agenda.
package lists

import (
	"tasuki/db"
	"tasuki/db/tasks"
)

// Store reads lists.
type Store struct{ db *db.DB }

// NewStore makes a Store.
func NewStore(d *db.DB) *Store { return &Store{d} }

// pick sorts and bounds on the index alone, and only then reads the rows that were chosen.
func pick(c db.Conn, chosen db.Clause, order db.Order) ([]tasks.Row, error) {
	return db.All[tasks.Row](c, `SELECT `+tasks.RowColumns+` FROM tasks t
		WHERE t.id IN (SELECT t.id `+chosen.SQL+`)`+order.SQL(), chosen.Args...)
}
