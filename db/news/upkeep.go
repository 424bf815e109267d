package news

import (
	"cmp"
	"context"

	"tasuki/db"
)

// Rewind follows a clock that was ahead. Lists are read as of an instant, so until its time came they would
// leave out an article, a rating or a word that was stored then, or keep an article on top.
func (s *Store) Rewind(ctx context.Context) error {
	return cmp.Or(
		s.db.PullBack(ctx, "sources", "fetched_at"),
		s.db.PullBack(ctx, "source_changes", "swept_at"),
		s.db.PullBack(ctx, "articles", "arrived_at", "listed_at", "analysed_at"),
		s.db.PullBack(ctx, "models", "fitted_at"),
		s.db.PullBack(ctx, "read_marks", "since"),
		s.db.PullBack(ctx, "opens", "since"),
		s.db.PullBack(ctx, "open_pauses", "until", "since"),
		s.db.PullBack(ctx, "ratings", "until", "since"),
		s.db.PullBack(ctx, "interests", "until", "since"),
		s.db.PullBack(ctx, "clippings", "at"),
		s.rewindMutes(ctx),
	)
}

// rewindMutes first drops the mutes that began and ended in the future, as a mute is known by its start.
func (s *Store) rewindMutes(ctx context.Context) error {
	err := s.db.Write(ctx, func(tx *db.Tx) error {
		return tx.Exec(`DELETE FROM mutes WHERE since > ? AND until IS NOT NULL`, tx.At())
	})
	return cmp.Or(err, s.db.PullBack(ctx, "mutes", "until", "since"))
}

// AnyFailing reports whether the last fetch of some source failed.
func (s *Store) AnyFailing(ctx context.Context) (bool, error) {
	return db.One[bool](s.db.Read(ctx), `SELECT EXISTS (SELECT 1 FROM sources WHERE failures > 0 AND NOT removed)`)
}
