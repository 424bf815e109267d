package news

import (
	"cmp"
	"time"

	"tasuki/db"
	"tasuki/db/access"
)

// Filter narrows a list of articles. Zero values do not narrow.
type Filter struct {
	Source db.SourceID
	Days   int
	Unread bool
}

// View is a filter as of the first page that a reader opened. Its later pages judge everything by
// that moment, so that nothing which happens in between can shift them. A first view has only
// its filter.
type View struct {
	Filter
	At     db.Instant
	Newest db.ArticleID
	// SourceChange is the latest change to who can read a source.
	SourceChange int64
}

// pin fills in what a first view leaves out: the present moment, the newest article, and the sources' state.
func (s *Store) pin(c db.Conn, v View) (_ View, err error) {
	if v.At != 0 && v.Newest != 0 {
		return v, nil
	}
	v.At = cmp.Or(v.At, db.At(s.db.Now()))
	v.SourceChange, err = db.One[int64](c, `SELECT coalesce(max(id), 0) FROM source_changes`)
	if err != nil {
		return v, err
	}
	if v.Newest == 0 {
		query := `SELECT a.id FROM articles a WHERE +a.arrived_at <= ?` + db.OrderArrival.Reversed().SQL() + ` LIMIT 1`
		v.Newest, err = db.Optional[db.ArticleID](c, query, v.At)
	}
	return v, err
}

const (
	// storyID is the story of article "a", which goes by the ID of its first article.
	storyID = `coalesce(a.first_id, a.id)`
	// sameStory is the condition that article "o" tells the story of "a".
	sameStory = `(o.id = ` + storyID + ` OR o.first_id = ` + storyID + `)`
)

// inForce is the condition that a row with since and until held at an instant.
func inForce(at db.Instant) db.Clause {
	return db.Where(`since <= ? AND (until IS NULL OR until > ?)`, at, at)
}

// Unreadable selects the sources that the actor's lists leave out: visitors get public ones only.
func Unreadable(by access.Actor) string {
	if by.SignedIn() {
		return `SELECT id FROM sources WHERE removed`
	}
	return `SELECT id FROM sources WHERE removed OR NOT public`
}

// unreadable is Unreadable as of the view. A source that has changed since then was what its next change found.
func (v View) unreadable(by access.Actor) db.Clause {
	const changedSince = `SELECT source_id FROM source_changes WHERE id > ?`
	const asFound = `SELECT min(id), source_id, was_removed, was_public
		FROM source_changes WHERE id > ? GROUP BY source_id`
	return db.Where(`SELECT id FROM (`+Unreadable(by)+`) WHERE id NOT IN (`+changedSince+`)
		UNION ALL SELECT source_id FROM (`+asFound+`) WHERE was_removed OR NOT (was_public OR ?)`,
		v.SourceChange, v.SourceChange, by.SignedIn())
}

// hidden selects the sources that the view leaves out.
func (v View) hidden(by access.Actor) db.Clause {
	hidden := v.unreadable(by)
	if v.Source == 0 { // a muted source still shows when it is asked for
		muted := inForce(v.At).And(`person_id = ?`, by.ID)
		hidden = hidden.Then(` UNION ALL SELECT source_id FROM mutes WHERE `+muted.SQL, muted.Args...)
	}
	return hidden
}

// admits is the condition that an article of that alias is in the view, leaving aside other tellings of its story.
func (v View) admits(by access.Actor, alias string) db.Clause {
	hidden := v.hidden(by)
	// A plus before a column keeps SQLite from choosing an index on it.
	return db.Where(`+`+alias+`.source_id NOT IN (`+hidden.SQL+`)`, hidden.Args...).And(`+`+alias+`.id <= ?`, v.Newest).
		AndIf(v.Source != 0, alias+`.source_id = ?`, v.Source).
		AndIf(v.Days != 0, alias+`.listed_at >= ?`, db.At(v.At.Time().Add(-time.Duration(v.Days)*24*time.Hour)))
}

// stories is the condition for one article of each story in the view: the first that it admits.
func (v View) stories(by access.Actor) db.Clause {
	earlier := v.admits(by, "o")
	isFirst := `(a.first_id IS NULL OR NOT EXISTS (SELECT 1 FROM articles o NOT INDEXED
		WHERE o.id IN (SELECT a.first_id UNION ALL SELECT id FROM articles WHERE first_id = a.first_id)
		AND o.id < a.id AND ` + earlier.SQL + `))`
	const isUnread = `NOT EXISTS (SELECT 1 FROM read_marks
		WHERE person_id = ? AND story_id = ` + storyID + ` AND since <= ?)`
	return v.admits(by, "a").And(isFirst, earlier.Args...).AndIf(v.Unread, isUnread, by.ID, v.At)
}

// from is the view's stories, on the index that has them by time.
func (v View) from(by access.Actor) db.Clause {
	where := v.stories(by)
	index := "articles_by_time"
	if v.Source != 0 {
		index = "articles_by_source"
	}
	return db.Where(`FROM articles a INDEXED BY `+index+` WHERE `+where.SQL, where.Args...)
}

// total counts the stories of a view of the whole archive as all articles less those that it leaves out, since SQLite
// counts a table without reading its rows. For a source or a period it is empty: their own rows are few.
func (v View) total(by access.Actor) db.Clause {
	if v.Source != 0 || v.Days != 0 {
		return db.Clause{}
	}
	hidden := v.hidden(by)
	mayBeLeftOut := db.Where(`SELECT id FROM articles WHERE id > ?
		UNION ALL SELECT id FROM articles WHERE first_id IS NOT NULL`, int64(v.Newest))
	if v.Unread {
		mayBeLeftOut = mayBeLeftOut.Then(` UNION ALL SELECT story_id FROM read_marks WHERE person_id = ?`, by.ID)
	}
	return db.Where(`SELECT (SELECT count(*) FROM articles)`).
		Then(` - (SELECT count(*) FROM articles WHERE source_id IN (`+hidden.SQL+`))`, hidden.Args...).
		Then(` - (SELECT count(*) FROM articles a WHERE a.id IN (`+mayBeLeftOut.SQL+`)`, mayBeLeftOut.Args...).
		And(`+a.source_id NOT IN (`+hidden.SQL+`)`, hidden.Args...).
		And(`(`).ThenClause(v.stories(by)).Then(`) IS NOT TRUE)`)
}
