package news

import (
	"context"
	"slices"
	"time"

	"tasuki/db"
)

const retireBatch = 200

// removalGrace is how long a removed source's articles keep their places in the lists that were opened before.
const removalGrace = 12 * time.Hour

// unused narrows "articles a" to those that nobody has rated, shared or attached to a task.
const unused = ` AND NOT EXISTS (SELECT 1 FROM ratings WHERE article_id = a.id)
	AND NOT EXISTS (SELECT 1 FROM clippings WHERE article_id = a.id AND person_id IS NOT NULL AND removed_by IS NULL)
	AND NOT EXISTS (SELECT 1 FROM task_texts WHERE article_id = a.id)`

// Sweep removes articles that arrived before the retention period, and those of removed sources.
// It never removes one that somebody rated, shared or attached to a task.
func (s *Store) Sweep(ctx context.Context, now time.Time) error {
	dir, err := s.org.Directory(ctx)
	if err != nil {
		return err
	}
	err = s.db.Write(ctx, func(tx *db.Tx) error {
		return tx.Exec(`UPDATE source_changes SET swept_at = ? WHERE swept_at IS NULL`, db.At(now))
	})
	if err != nil {
		return err
	}
	cutoff := db.At(now.AddDate(0, 0, -dir.Office.RetentionDays))
	expired, err := db.All[db.ArticleID](s.db.Read(ctx), `SELECT a.id FROM articles a WHERE a.id IN (
		SELECT id FROM articles WHERE listed_at < ?1 AND arrived_at < ?1
		UNION ALL SELECT id FROM articles WHERE source_id IN (SELECT id FROM sources WHERE removed
			EXCEPT SELECT source_id FROM source_changes WHERE swept_at IS NULL OR swept_at > ?2))`+unused,
		cutoff, db.At(now.Add(-removalGrace)))
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(expired, retireBatch) {
		if err := s.db.Write(ctx, func(tx *db.Tx) error { return retireUnused(tx, batch) }); err != nil {
			return err
		}
	}
	return nil
}

// retireUnused checks the articles again, because one may have been rated or attached since it was listed.
func retireUnused(tx *db.Tx, ids db.Numbers[db.ArticleID]) error {
	articles, err := db.All[known](tx.Conn, `SELECT `+knownColumns+` FROM articles a WHERE a.id`+db.Among+unused, ids)
	if err != nil {
		return err
	}
	for i := range articles {
		if err := retire(tx, &articles[i]); err != nil {
			return err
		}
	}
	return nil
}

// retire deletes an article and keeps its marks, so that a feed which still lists it does not bring it back.
func retire(tx *db.Tx, a *known) error {
	sameTitle, sameTime := marks(a.LinkKey, a.Title, a.Published)
	keys := db.Numbers[int64]{sameTitle, sameTime}
	if a.Published == 0 { // it has no time to be known by
		keys = keys[:1]
	}
	// A removed source keeps no marks, so that it starts afresh if it is added again.
	err := tx.Exec(`INSERT OR IGNORE INTO retired_articles (source_id, key)
		SELECT s.id, k.value FROM sources s, json_each(?) k WHERE s.id = ? AND NOT s.removed`, keys, a.Source)
	if err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM articles WHERE id = ?`, a.ID); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM read_marks WHERE person_id IN (SELECT id FROM people) AND story_id = ?1
		AND NOT EXISTS (SELECT 1 FROM articles WHERE id = ?1 OR first_id = ?1)`, a.Story)
}

// retiredAmong tells, for each arrival, whether it is an article that was removed for its age.
func retiredAmong(tx *db.Tx, source db.SourceID, arrivals []arrival) ([]bool, error) {
	var keys db.Numbers[int64] // two for each arrival
	for _, a := range arrivals {
		sameTitle, sameTime := marks(a.linkKey, a.Title, a.published)
		keys = append(keys, sameTitle, sameTime)
	}
	const query = `SELECT key FROM retired_articles WHERE source_id = ? AND key` + db.Among
	found, err := db.All[int64](tx.Conn, query, source, keys)
	retired := make([]bool, len(arrivals))
	for i, a := range arrivals {
		mayBeReissued := a.newGUID && a.published != 0
		retired[i] = slices.Contains(found, keys[2*i+1]) || slices.Contains(found, keys[2*i]) && !mayBeReissued
	}
	return retired, err
}
