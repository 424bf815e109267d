package org

import (
	"context"

	"tasuki/db"
)

// SamplePassword is the published password that a sample office's people share.
const SamplePassword = "demo-password"

// Sample is somebody as whom a visitor can try a sample office.
type Sample struct {
	Person db.PersonID   `db:"person_id"`
	Role   db.SampleRole `db:"sample_role"`
}

// SharePassword gives one password to everybody who has none, hashing it once. It is for sample data.
func (s *Store) SharePassword(ctx context.Context, password string) error {
	hash, err := s.Hash(password)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *db.Tx) error {
		return tx.Exec(`INSERT OR IGNORE INTO passwords (person_id, hash) SELECT id, ? FROM people`, hash)
	})
}

// Offer puts somebody who has the SamplePassword on the sign-in page.
func (s *Store) Offer(ctx context.Context, sample Sample) error {
	return s.db.Write(ctx, func(tx *db.Tx) error {
		return tx.Exec(`UPDATE passwords SET sample_role = ? WHERE person_id = ?`, sample.Role, sample.Person)
	})
}

// Samples lists those whom the sign-in page offers. There are none once anybody has a password or a company account
// of their own: the folder may then hold real work, which a sample colleague or admin could read.
func (s *Store) Samples(ctx context.Context) ([]Sample, error) {
	return db.All[Sample](s.db.Read(ctx), `SELECT w.person_id, w.sample_role FROM passwords w
		JOIN people p ON p.id = w.person_id
		WHERE w.sample_role IS NOT NULL AND p.active
			AND NOT EXISTS (SELECT 1 FROM passwords own WHERE own.hash <> w.hash)
			AND NOT EXISTS (SELECT 1 FROM identities)`+db.OrderSamples.SQL())
}
