package news

import (
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/fold"
)

// Rate sets the actor's rating of an article's story. The one before it is kept with its end,
// for the lists that were opened while it held.
func (s *Store) Rate(ctx context.Context, by access.Actor, id db.ArticleID, rating db.Rating) error {
	return s.db.Write(ctx, func(tx *db.Tx) error {
		story, err := db.One[db.ArticleID](tx.Conn, `SELECT `+storyID+` FROM articles a WHERE a.id = ?`, id)
		if err != nil {
			return err
		}
		const current = ` WHERE person_id = ?1 AND story_id = ?2 AND until IS NULL`
		err = tx.Exec(`UPDATE ratings SET until = ?4`+current+` AND rating <> ?3`, by.ID, story, rating, tx.At())
		if err != nil || rating == db.RatingNone {
			return err
		}
		return tx.Exec(`INSERT INTO ratings (person_id, story_id, rating, since, article_id) SELECT ?1, ?2, ?3, ?4, ?5
			WHERE NOT EXISTS (SELECT 1 FROM ratings`+current+`)`, by.ID, story, rating, tx.At(), id)
	})
}

// MarkRead marks the stories of some articles as read by the actor. It teaches the ranking nothing.
func (s *Store) MarkRead(ctx context.Context, by access.Actor, ids ...db.ArticleID) error {
	return s.db.Write(ctx, func(tx *db.Tx) error {
		return tx.Exec(`INSERT INTO read_marks (person_id, story_id, since)
			SELECT ?, `+storyID+`, ? FROM articles a WHERE a.id`+db.Among+` ON CONFLICT DO UPDATE SET by_opening = 0`,
			by.ID, tx.At(), db.Numbers[db.ArticleID](ids))
	})
}

// Mute hides a source from the actor's lists, or shows it again.
func (s *Store) Mute(ctx context.Context, by access.Actor, source db.SourceID, muted bool) error {
	return s.db.Write(ctx, func(tx *db.Tx) error {
		const endMute = `UPDATE mutes SET until = ? WHERE person_id = ? AND source_id = ? AND until IS NULL`
		err := tx.Exec(endMute, tx.At(), by.ID, source)
		if err != nil || !muted {
			return err
		}
		const startMute = `REPLACE INTO mutes (person_id, source_id, since) SELECT ?, id, ? FROM sources WHERE id = ?`
		return tx.Exec(startMute, by.ID, tx.At(), source)
	})
}

// Interests are what the ranking knows of a reader.
type Interests struct {
	Typed   []string
	Struck  []string // learnt words that the reader has struck out
	Learnt  []string // from likes
	Habits  []string // from opens
	Avoided []string // from dismissals
}

func interestsAt(c db.Conn, by access.Actor, at db.Instant) (interests Interests, err error) {
	where := inForce(at).And(`w.person_id = ?`, by.ID)
	words, err := db.All[struct {
		Word   string
		Struck bool
	}](c, `SELECT w.word, w.struck FROM interests w WHERE `+where.SQL+db.OrderInterests.SQL(), where.Args...)
	for _, w := range words {
		if w.Struck {
			interests.Struck = append(interests.Struck, w.Word)
		} else {
			interests.Typed = append(interests.Typed, w.Word)
		}
	}
	return interests, err
}

// Interests shows the actor what they have typed and what has been learnt about them.
func (s *Store) Interests(ctx context.Context, by access.Actor) (Interests, error) {
	c, now := s.db.Read(ctx), db.At(s.db.Now())
	interests, err := interestsAt(c, by, now)
	if err != nil {
		return interests, err
	}
	analyser, err := s.models.at(c, now)
	if err != nil {
		return interests, err
	}
	profile, err := profileOf(c, analyser, by, now)
	if err != nil {
		return interests, err
	}
	interests.Habits = profile.Habits()
	interests.Learnt = slices.DeleteFunc(slices.Clone(profile.Interests()), func(word string) bool {
		return slices.Contains(interests.Typed, word) || slices.Contains(interests.Habits, word)
	})
	interests.Avoided = profile.Aversions()
	return interests, nil
}

// AddInterests adds typed words and quoted phrases, or strikes out learnt ones.
func (s *Store) AddInterests(ctx context.Context, by access.Actor, text string, struck bool) error {
	return s.db.Write(ctx, func(tx *db.Tx) error {
		held, err := interestsAt(tx.Conn, by, tx.At())
		if err != nil {
			return err
		}
		list := held.Typed
		if struck {
			list = held.Struck
		}
		for _, typed := range splitWords(text) {
			word, err := db.OptionalLine("interests.word", typed, db.MaxName)
			if err != nil {
				return err
			}
			if word == "" || slices.ContainsFunc(list, func(other string) bool { return fold.Text(other) == fold.Text(word) }) {
				continue
			}
			list = append(list, word)
			if len(list) > db.MaxInterests {
				return db.Invalid("error.too_many_interests", db.Decimal(db.MaxInterests))
			}
			if err := endInterest(tx, by, word); err != nil {
				return err
			}
			const insert = `INSERT INTO interests (person_id, word, struck, since) VALUES (?, ?, ?, ?)`
			if err := tx.Exec(insert, by.ID, word, struck, tx.At()); err != nil {
				return err
			}
		}
		return nil
	})
}

// RemoveInterest forgets a typed word, or lets a struck one count again.
func (s *Store) RemoveInterest(ctx context.Context, by access.Actor, word string) error {
	return s.db.Write(ctx, func(tx *db.Tx) error { return endInterest(tx, by, word) })
}

func endInterest(tx *db.Tx, by access.Actor, word string) error {
	const end = `UPDATE interests SET until = ? WHERE person_id = ? AND word = ? AND until IS NULL`
	return tx.Exec(end, tx.At(), by.ID, word)
}
