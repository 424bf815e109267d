package news

import (
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/news/score"
)

// Open notes that the actor opened an article. Its story is marked as read and, unless they have turned
// that off, learnt from. Only the first time counts, so that a list which was opened since stays as it is.
func (s *Store) Open(ctx context.Context, by access.Actor, id db.ArticleID) error {
	return s.db.Write(ctx, func(tx *db.Tx) error {
		story, err := db.One[db.ArticleID](tx.Conn, `SELECT `+storyID+` FROM articles a WHERE a.id = ?`, id)
		if err != nil {
			return err
		}
		const mark = `INSERT OR IGNORE INTO read_marks (person_id, story_id, since, by_opening) VALUES (?, ?, ?, 1)`
		if err := tx.Exec(mark, by.ID, story, tx.At()); err != nil {
			return err
		}
		insert := db.Where(`INSERT OR IGNORE INTO opens (person_id, story_id, article_id, since) SELECT ?, ?, ?, ? WHERE `,
			by.ID, story, id, tx.At()).ThenClause(learnsFromOpens(by, tx.At()))
		return tx.Exec(insert.SQL, insert.Args...)
	})
}

// learnsFromOpens is the condition that a reader had not turned learning from opens off at an instant.
func learnsFromOpens(by access.Actor, at db.Instant) db.Clause {
	paused := inForce(at).And(`person_id = ?`, by.ID)
	return db.Where(`NOT EXISTS (SELECT 1 FROM open_pauses WHERE `+paused.SQL+`)`, paused.Args...)
}

// LearnFromOpens turns that on or off for the actor. While it is off, no open is kept, and earlier ones do not count.
func (s *Store) LearnFromOpens(ctx context.Context, by access.Actor, on bool) error {
	return s.db.Write(ctx, func(tx *db.Tx) error {
		err := tx.Exec(`UPDATE open_pauses SET until = ? WHERE person_id = ? AND until IS NULL`, tx.At(), by.ID)
		if err != nil || on {
			return err
		}
		return tx.Exec(`INSERT INTO open_pauses (person_id, since) VALUES (?, ?)`, by.ID, tx.At())
	})
}

// ForgetOpen deletes that the actor opened an article's story, with the read mark that opening it made.
func (s *Store) ForgetOpen(ctx context.Context, by access.Actor, id db.ArticleID) error {
	story := `story_id = (SELECT ` + storyID + ` FROM articles a WHERE a.id = ?)`
	return s.forget(ctx, db.Where(`person_id = ?`, by.ID).And(story, id))
}

// ForgetOpens is ForgetOpen for everything that the actor has opened.
func (s *Store) ForgetOpens(ctx context.Context, by access.Actor) error {
	return s.forget(ctx, db.Where(`person_id = ?`, by.ID))
}

func (s *Store) forget(ctx context.Context, which db.Clause) error {
	return s.db.Write(ctx, func(tx *db.Tx) error {
		if err := tx.Exec(`DELETE FROM opens WHERE `+which.SQL, which.Args...); err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM read_marks WHERE by_opening AND `+which.SQL, which.Args...)
	})
}

// History is a page of what a reader has opened, the latest first.
type History struct {
	Listing
	// Learning is whether the ranking learns from their opens.
	Learning bool
}

// History shows the actor what they have opened. Nothing else reads it but their own ranking.
func (s *Store) History(ctx context.Context, by access.Actor, v View, page int) (h History, err error) {
	h.Listing, err = s.list(ctx, by, v, page, func(v View) db.List {
		opens := db.Where(`FROM opens p WHERE p.person_id = ? AND p.since <= ?`, by.ID, v.At)
		return db.List{ID: `p.article_id`, Order: db.OrderOpened, Head: opens, Whole: opens}
	})
	if err != nil {
		return h, err
	}
	learns := learnsFromOpens(by, db.At(s.db.Now()))
	h.Learning, err = db.One[bool](s.db.Read(ctx), `SELECT `+learns.SQL, learns.Args...)
	return h, err
}

// counted is the condition that open "p" counts towards its reader's ranking at an instant.
func counted(owner access.Actor, at db.Instant) db.Clause {
	return db.Where(`p.person_id = ? AND p.since <= ?`, owner.ID, at).AndClause(learnsFromOpens(owner, at))
}

// unratedOpens is the newest opened articles that a profile learns from. A rating says more than an open, and
// takes its place.
func unratedOpens(owner access.Actor, at db.Instant) db.Clause {
	rating := inForce(at).And(`person_id = p.person_id AND story_id = p.story_id`)
	return db.Where(`FROM opens p CROSS JOIN articles a ON a.id = p.article_id WHERE `).ThenClause(counted(owner, at)).
		And(`NOT EXISTS (SELECT 1 FROM ratings INDEXED BY ratings_by_story WHERE `+rating.SQL+`)`, rating.Args...).
		Then(db.OrderOpened.SQL()+db.Limit, score.MaxOpens)
}

// recentOpens is what a ranking needs to know of its owner's opens beyond their text.
type recentOpens struct {
	stories map[db.ArticleID]bool
	times   []db.Instant // of the newest, in rising order
}

func opensAmong(c db.Conn, owner access.Actor, at db.Instant, stories db.Clause) (recentOpens, error) {
	among := counted(owner, at).AndClause(stories)
	newest := counted(owner, at).Then(db.OrderOpened.SQL()+db.Limit, score.MaxOpens)
	found, err := db.One[struct {
		Stories db.Numbers[db.ArticleID]
		Times   db.Numbers[db.Instant]
	}](c, `SELECT (SELECT group_concat(story_id) FROM opens p INDEXED BY opens_by_story WHERE `+among.SQL+`) AS stories,
		(SELECT group_concat(since) FROM (SELECT p.since FROM opens p WHERE `+newest.SQL+`)) AS times`,
		slices.Concat(among.Args, newest.Args)...)
	opens := recentOpens{make(map[db.ArticleID]bool, len(found.Stories)), found.Times}
	for _, story := range found.Stories {
		opens.stories[story] = true
	}
	slices.Sort(opens.times)
	return opens, err
}

// since counts the opens from an instant on.
func (o recentOpens) since(at db.Instant) int {
	before, _ := slices.BinarySearch(o.times, at)
	return len(o.times) - before
}
