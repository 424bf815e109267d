// Package org keeps the office itself: its settings, departments and people, how they sign in,
// and the audit log.
package org

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/crypto/bcrypt"

	"tasuki/db"
	"tasuki/db/access"
)

// Store reads and changes the office.
type Store struct {
	// PasswordCost is bcrypt's cost for new passwords.
	PasswordCost int

	db        *db.DB
	directory atomic.Pointer[Directory]
	decoy     func() []byte
}

// NewStore makes a Store.
func NewStore(d *db.DB) *Store {
	s := &Store{PasswordCost: bcrypt.DefaultCost, db: d}
	s.decoy = sync.OnceValue(func() []byte {
		hash, _ := bcrypt.GenerateFromPassword(nil, s.PasswordCost) // fails only on a long password
		return hash
	})
	return s
}

// Directory gives the office as it is now.
func (s *Store) Directory(ctx context.Context) (*Directory, error) {
	return s.directoryOn(s.db.Read(ctx))
}

func (s *Store) directoryOn(c db.Conn) (*Directory, error) {
	stamp, err := db.One[int64](c, `SELECT stamp FROM office WHERE id = 1`)
	if err != nil {
		return nil, err
	}
	return s.directoryAt(c, stamp)
}

// directoryAt reuses the copy in memory only while the database vouches for it, so it is never
// stale, whichever process made the change.
func (s *Store) directoryAt(c db.Conn, stamp int64) (*Directory, error) {
	if dir := s.directory.Load(); dir != nil && dir.stamp == stamp {
		return dir, nil
	}
	dir, err := loadDirectory(c, stamp, nil)
	if err == nil {
		s.directory.Store(dir)
	}
	return dir, err
}

// Transaction is a write transaction together with the office as that transaction sees it.
type Transaction struct {
	*db.Tx
	*Directory
	reread bool // the directory is a new one, which others may use once the transaction has committed
}

// Write is db.Write with the directory at hand.
func (s *Store) Write(ctx context.Context, change func(*Transaction) error) error {
	var t Transaction
	err := s.db.Write(ctx, func(tx *db.Tx) error {
		dir, err := s.directoryOn(tx.Conn)
		if err != nil {
			return err
		}
		t = Transaction{Tx: tx, Directory: dir}
		return change(&t)
	})
	if err == nil && t.reread {
		s.directory.Store(t.Directory)
	}
	return err
}

// Administer is Write for what only an admin may do.
func (s *Store) Administer(ctx context.Context, by access.Actor, change func(*Transaction) error) error {
	if !by.Admin {
		return db.ErrForbidden
	}
	return s.Write(ctx, change)
}

// changed must follow every write to a table that the directory holds. It must name each person whose row or
// posts were changed, since only they and those who are new are read again.
func (tx *Transaction) changed(people ...db.PersonID) (err error) {
	stamp := rand.Int64()
	if err := tx.Exec(`UPDATE office SET stamp = ?`, stamp); err != nil {
		return err
	}
	unchanged := maps.Clone(tx.people)
	for _, id := range people {
		delete(unchanged, id)
	}
	tx.reread = true
	tx.Directory, err = loadDirectory(tx.Conn, stamp, unchanged)
	return err
}

// everybody names all people, for a write that may have changed any of them.
func (tx *Transaction) everybody() []db.PersonID { return slices.Collect(maps.Keys(tx.people)) }

// audited is changed with a line in the audit log.
func (tx *Transaction) audited(by access.Actor, action db.AuditAction, subject string, people ...db.PersonID) error {
	if err := tx.changed(people...); err != nil {
		return err
	}
	return Audit(tx.Tx, by, action, subject)
}
