package news

import (
	"context"
	"math"
	"slices"
	"time"

	"tasuki/db"
	"tasuki/db/access"
)

const (
	// recentClippings is how many of a department's clippings stand beside something else.
	recentClippings = 5
	// The latest few shares stay among them for some days, however many articles the watch words bring.
	keptShares = 3
	keepShares = 4 * 24 * time.Hour
)

// Clipping is a story on a department's list, with why it is there.
type Clipping struct {
	Entry
	// Shares have the latest first.
	Shares []Share
	// Word is a watch word that the story has, if any.
	Word string

	story db.ArticleID
}

// Clippings is a stretch of one department's list, the latest first.
type Clippings struct {
	Department db.DepartmentID
	List       []Clipping
	// Next is where the list goes on, or zero at its end.
	Next Bookmark
}

// Bookmark is a place in a list of clippings, which later ones do not shift. Zero is the top.
type Bookmark struct {
	At db.Instant
	ID db.ClippingID
}

// Stretch chooses at most Count clippings that lie past a bookmark and are no older than Since.
type Stretch struct {
	After Bookmark
	Since db.Instant
	Count int
	// Shared leaves out those that only have a watch word.
	Shared bool
}

// Clippings gives a page of the list of one of the actor's departments.
func (s *Store) Clippings(
	ctx context.Context, by access.Actor, department db.DepartmentID, after Bookmark,
) (Clippings, error) {
	return clippingsOf(s.db.Read(ctx), by, department, Stretch{After: after, Count: PageSize})
}

// RecentClippings gives the top of the list of each of the actor's departments, with new shares first.
func (s *Store) RecentClippings(ctx context.Context, by access.Actor) ([]Clippings, error) {
	c := s.db.Read(ctx)
	lists, err := ClippingsOn(c, by, Stretch{Shared: true, Since: db.At(s.db.Now().Add(-keepShares)), Count: keptShares})
	if err != nil {
		return nil, err
	}
	for i := range lists {
		latest, err := clippingsOf(c, by, lists[i].Department, Stretch{Count: recentClippings})
		if err != nil {
			return nil, err
		}
		lists[i].fillFrom(latest.List)
	}
	return lists, nil
}

func (l *Clippings) fillFrom(latest []Clipping) {
	for i := range latest {
		listed := slices.ContainsFunc(l.List, func(c Clipping) bool { return c.story == latest[i].story })
		if !listed && len(l.List) < recentClippings {
			l.List = append(l.List, latest[i])
		}
	}
}

// ClippingsOn gives a stretch of the list of each of the actor's departments, on a connection of the caller's.
func ClippingsOn(c db.Conn, by access.Actor, stretch Stretch) (lists []Clippings, err error) {
	lists = make([]Clippings, len(by.Departments))
	for i, department := range by.Departments {
		if lists[i], err = clippingsOf(c, by, department, stretch); err != nil {
			return nil, err
		}
	}
	return lists, nil
}

// A place is where a story stands in a list: at the latest of its reasons for being there.
type place struct {
	Bookmark
	Story   db.ArticleID `db:"story_id"`
	Article db.ArticleID `db:"article_id"`
}

func clippingsOf(c db.Conn, by access.Actor, department db.DepartmentID, stretch Stretch) (Clippings, error) {
	l := Clippings{Department: department}
	if !by.WorksIn(department) {
		return l, db.ErrNotFound
	}
	if stretch.After.ID == 0 {
		stretch.After.At = math.MaxInt64
	}
	isReason := func(alias string) string {
		if stretch.Shared {
			return alias + `.removed_by IS NULL AND ` + alias + `.person_id IS NOT NULL`
		}
		return alias + `.removed_by IS NULL`
	}
	query := `SELECT c.id, c.at, c.story_id, c.article_id FROM clippings c
		WHERE c.department_id = ? AND ` + isReason("c") + ` AND c.at >= ? AND ` + db.OrderClippings.After() + `
		AND NOT EXISTS (SELECT 1 FROM clippings later INDEXED BY clippings_by_story
			WHERE later.department_id = c.department_id AND later.story_id = c.story_id
			AND ` + isReason("later") + ` AND (later.at, later.id) > (c.at, c.id))` + db.OrderClippings.SQL() + db.Limit
	places, err := db.All[place](c, query,
		department, int64(stretch.Since), stretch.After.At, int64(stretch.After.ID), stretch.Count+1)
	if err != nil || len(places) == 0 {
		return l, err
	}
	places, more := db.Trim(places, stretch.Count)
	if more {
		l.Next = places[len(places)-1].Bookmark
	}
	l.List, err = clippingsAt(c, by, department, places)
	return l, err
}

// A reason is a share or, where it has no person, a watch word.
type reason struct {
	Share
	Story db.ArticleID `db:"story_id"`
	Word  string
}

func clippingsAt(c db.Conn, by access.Actor, department db.DepartmentID, places []place) ([]Clipping, error) {
	var articles, stories db.Numbers[db.ArticleID]
	for _, p := range places {
		articles = append(articles, p.Article)
		stories = append(stories, p.Story)
	}
	entries, err := EntriesOn(c, by, articles)
	if err != nil {
		return nil, err
	}
	reasons, err := db.All[reason](c, `SELECT c.id, c.at, c.story_id, c.department_id, c.person_id, c.line,
		coalesce(w.word, '') AS word FROM clippings c INDEXED BY clippings_by_story
		LEFT JOIN watch_words w ON w.department_id = c.department_id AND w.folded = c.folded_word
		WHERE c.department_id = ? AND c.removed_by IS NULL AND c.story_id`+db.Among+db.OrderClippings.SQL(),
		department, stories)
	clippings := make([]Clipping, len(entries))
	for i := range entries {
		clippings[i] = explained(&entries[i], stories[slices.Index(articles, entries[i].ID)], reasons)
	}
	return clippings, err
}

func explained(entry *Entry, story db.ArticleID, reasons []reason) Clipping {
	clipping := Clipping{Entry: *entry, story: story}
	for _, r := range reasons {
		switch {
		case r.Story != story:
		case r.Person == 0:
			clipping.Word = r.Word
		default:
			clipping.Shares = append(clipping.Shares, r.Share)
		}
	}
	return clipping
}
