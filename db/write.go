package db

import (
	"context"
	"database/sql"
	"slices"
	"time"
)

// Tx is a write transaction. Everything in it happens at one Now.
type Tx struct {
	Conn
	Now     time.Time
	writer  *writeConn
	signals []Signal
	places  map[Key]int // of each key in signals
}

// Write runs change in an immediate transaction on the single writer, and publishes the keys
// that it made stale once it has committed. If change fails, nothing is written or published.
// Under a Submission that has been carried out before, change does not run.
func (d *DB) Write(ctx context.Context, change func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx = context.WithoutCancel(ctx)
	writer, err := d.writing(ctx)
	if err != nil {
		return Translate(err)
	}

	// Plain statements instead of a sql.Tx, which starts a goroutine for each of its queries.
	tx := &Tx{Conn: Conn{ctx, writer.Conn, d.options.Trace}, writer: writer}
	if err := tx.Exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	committed := false
	defer func() {
		if !committed {
			_ = tx.Exec("ROLLBACK") // fails only where SQLite has rolled back already
		}
	}()
	tx.Now = d.Now()
	if err := tx.once(change); err != nil {
		return err
	}
	if d.options.Publish == nil && len(tx.signals) > 0 {
		if err := tx.leaveSignals(); err != nil {
			return err
		}
	}
	if err := d.requireInPlace(); err != nil {
		return err
	}
	if err := tx.Exec("COMMIT"); err != nil {
		return err
	}
	committed = true
	d.signalled.add(tx.signals)
	if d.options.Publish != nil && len(tx.signals) > 0 {
		d.options.Publish(tx.signals)
	}
	return nil
}

// At is the transaction's time as it is stored.
func (tx *Tx) At() Instant { return At(tx.Now) }

func (tx *Tx) run(query string, args Args) (sql.Result, error) {
	statement, err := tx.writer.prepared(tx.ctx, tx.ready(query, args))
	if err != nil {
		return nil, Translate(err)
	}
	result, err := statement.ExecContext(tx.ctx, args...)
	return result, Translate(err)
}

// Exec runs a statement.
func (tx *Tx) Exec(query string, args ...any) error {
	_, err := tx.run(query, args)
	return err
}

// Count runs a statement and reports how many rows it changed.
func (tx *Tx) Count(query string, args ...any) (int, error) {
	result, err := tx.run(query, args)
	if err != nil {
		return 0, err
	}
	changed, err := result.RowsAffected()
	return int(changed), err
}

// Versioned runs a statement that names a version in its WHERE. It returns ErrStale if no row changed.
func (tx *Tx) Versioned(query string, args ...any) error {
	changed, err := tx.Count(query, args...)
	if err == nil && changed == 0 {
		return ErrStale
	}
	return err
}

// Insert runs an INSERT and gives the new row's ID.
func Insert[ID ~int64](tx *Tx, query string, args ...any) (ID, error) {
	result, err := tx.run(query, args)
	if err != nil {
		return 0, err
	}
	id, err := result.LastInsertId()
	return ID(id), err
}

// Stale tells these people, after the commit, that what they see under a key has changed.
func (tx *Tx) Stale(key Key, people ...PersonID) {
	signal := tx.signal(key)
	signal.People = append(signal.People, people...)
	slices.Sort(signal.People)
	signal.People = slices.Compact(signal.People)
}

// StaleForAll is Stale for everyone who is signed in.
func (tx *Tx) StaleForAll(key Key) { tx.signal(key).Everyone = true }

func (tx *Tx) signal(key Key) *Signal {
	if tx.places == nil {
		tx.places = map[Key]int{}
	}
	i, known := tx.places[key]
	if !known {
		i = len(tx.signals)
		tx.places[key] = i
		tx.signals = append(tx.signals, Signal{Key: key})
	}
	return &tx.signals[i]
}

// LetOthersWrite pauses between the batches of a long job. A writer in another process can only poll
// for the lock, and would otherwise never find it free.
func LetOthersWrite() { time.Sleep(8 * time.Millisecond) }
