package org

import (
	"context"
	"unicode/utf8"

	"golang.org/x/crypto/bcrypt"

	"tasuki/db"
	"tasuki/db/access"
)

// ErrWrongPassword does not say which of the login and the password was wrong.
var ErrWrongPassword = db.Invalid("error.wrong_password")

// Hash checks a new password and hashes it, which is slow and so stays outside transactions.
func (s *Store) Hash(password string) ([]byte, error) {
	if utf8.RuneCountInString(password) < db.MinPassword || len(password) > db.MaxPasswordBytes {
		return nil, db.Invalid("error.password_length", db.Decimal(db.MinPassword), db.Decimal(db.MaxPasswordBytes))
	}
	return bcrypt.GenerateFromPassword([]byte(password), s.PasswordCost)
}

// CheckPassword gives the active person with that login and password, or ErrWrongPassword.
func (s *Store) CheckPassword(ctx context.Context, login, password string) (*Person, error) {
	dir, err := s.Directory(ctx)
	if err != nil {
		return nil, err
	}
	person, unknown := dir.PersonByLogin(login)
	if unknown != nil {
		person = nobody
	}
	hash, err := db.Optional[[]byte](s.db.Read(ctx), `SELECT hash FROM passwords WHERE person_id = ?`, person.Actor.ID)
	if err != nil {
		return nil, err
	}
	known := hash != nil
	if !known {
		hash = s.decoy() // so that the time taken does not tell which logins exist
	}
	if bcrypt.CompareHashAndPassword(hash, []byte(password)) != nil || !known {
		return nil, ErrWrongPassword
	}
	return person, nil
}

// HasPassword reports whether a person can sign in by password.
func (s *Store) HasPassword(ctx context.Context, id db.PersonID) (bool, error) {
	return db.One[bool](s.db.Read(ctx), `SELECT count(*) FROM passwords WHERE person_id = ?`, id)
}

// SetPassword sets the actor's own password or, for an admin, anyone's. It ends all that person's sign-ins.
func (s *Store) SetPassword(ctx context.Context, by access.Actor, id db.PersonID, password string) error {
	if !by.Admin && by.ID != id {
		return db.ErrForbidden
	}
	hash, err := s.Hash(password)
	if err != nil {
		return err
	}
	return s.Write(ctx, func(tx *Transaction) error { return tx.SetPassword(by, id, hash) })
}

// RedeemLink sets a password through an invitation or reset link, which then works no more.
func (s *Store) RedeemLink(ctx context.Context, secret, password string) (id db.PersonID, err error) {
	// Asked here so that no stranger can keep us hashing, and again below so that it works only once.
	if _, err := s.Authenticate(ctx, db.TokenLink, secret); err != nil {
		return 0, err
	}
	hash, err := s.Hash(password)
	if err != nil {
		return 0, err
	}
	err = s.Write(ctx, func(tx *Transaction) error {
		link, err := s.authenticate(tx.Conn, db.TokenLink, secret)
		if err != nil {
			return err
		}
		id = link.Person.ID
		return tx.SetPassword(link.Person.Actor, id, hash)
	})
	return id, err
}

// SetPassword stores a Hash, and ends all that person's sign-ins.
func (tx *Transaction) SetPassword(by access.Actor, id db.PersonID, hash []byte) error {
	if err := tx.Exec(`REPLACE INTO passwords (person_id, hash) VALUES (?, ?)`, id, hash); err != nil {
		return err
	}
	if err := tx.revoke(id, db.TokenSession, db.TokenLink); err != nil {
		return err
	}
	return Audit(tx.Tx, by, db.AuditPasswordSet, tx.Person(id).Login)
}
