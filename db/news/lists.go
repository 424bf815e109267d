package news

import (
	"context"
	"math"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/news/score"
)

const (
	// PageSize is the number of entries on a page.
	PageSize = score.FirstPage
	// ArrivalsLimit is where the count of new stories stops.
	ArrivalsLimit = 100
)

// Entry is a story as one reader sees it now.
type Entry struct {
	Teaser
	Read   bool
	Others db.JSON[[]Telling]
	Why    Why `db:"-"`
}

// Teaser is what a list shows of an article, with the reader's rating.
type Teaser struct {
	ID        db.ArticleID
	Source    db.SourceID `db:"source_id"`
	Outlet    string
	Title     string
	Link      string
	Summary   string
	Published db.Instant `db:"published_at"` // never later than its arrival
	Listed    db.Instant `db:"listed_at"`
	Rating    db.Rating
	// Displaced is the rating that a dismissal took the place of, and that undoing it brings back.
	Displaced db.Rating
	// Abstract is the analyst's summary, where there is one.
	Abstract string
}

// Telling is another outlet's article on the same story.
type Telling struct{ Outlet, Title, Link string }

// Listing is one page of a list.
type Listing struct {
	View
	Entries []Entry
	Page    db.Page
	// Arrivals counts the stories that have come since the first view.
	Arrivals int
	// Ranking is the ID of a frozen ranking, and Renewed tells a reader past its first page that it is a new one.
	Ranking string
	Renewed bool
	// Interests are the reader's words, typed and learnt, by which the ranking was made.
	Interests []string
	// Subjects are offered to a reader of whom the ranking knows little.
	Subjects []string
}

// Entries reads articles afresh, in the order given, under the actor's own rights.
func (s *Store) Entries(ctx context.Context, by access.Actor, ids ...db.ArticleID) ([]Entry, error) {
	return EntriesOn(s.db.Read(ctx), by, ids)
}

// EntriesOn is Entries on a connection of the caller's.
func EntriesOn(c db.Conn, by access.Actor, ids db.Numbers[db.ArticleID]) ([]Entry, error) {
	found, err := db.Into(make([]Entry, 0, len(ids)), c, selectEntries, by.ID, ids)
	// Sorting whole rows in SQLite would copy all their text.
	slices.SortFunc(found, func(a, b Entry) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	return found, err
}

// selectEntries takes the reader as ?1, which is NULL for a visitor, and the articles as ?2. Visitors get public
// sources only. Someone signed in also gets those since removed, and so keeps what they rated there.
var selectEntries = `SELECT a.id, a.source_id, s.title AS outlet, a.title, a.link, a.summary,
		min(a.published_at, a.listed_at) AS published_at, a.listed_at,
		coalesce(r.rating, 'none') AS rating,
		iif(r.rating = 'dismiss' AND EXISTS (SELECT 1 FROM ratings WHERE person_id = ?1 AND story_id = r.story_id
			AND until = r.since AND rating = 'like'), 'like', 'none') AS displaced,
		EXISTS (SELECT 1 FROM read_marks WHERE person_id = ?1 AND story_id = ` + storyID + `) AS read,
		iif(a.analysed_at IS NULL, '', coalesce((SELECT summary FROM analyses WHERE id = a.id), '')) AS abstract,
		CASE WHEN a.first_id IS NOT NULL OR EXISTS (SELECT 1 FROM articles WHERE first_id = a.id)
			THEN (` + selectTellings + `) END AS others
		FROM json_each(?2) wanted CROSS JOIN articles a ON a.id = wanted.value CROSS JOIN sources s ON s.id = a.source_id
		LEFT JOIN ratings r ON r.person_id = ?1 AND r.story_id = ` + storyID + ` AND r.until IS NULL
		WHERE ?1 IS NOT NULL OR s.public AND NOT s.removed`

// selectTellings is the part of selectEntries that gives the other articles on the story of "a", as JSON.
var selectTellings = `SELECT
		json_group_array(json_object('Outlet', s.title, 'Title', o.title, 'Link', o.link)` + db.OrderTellings.SQL() + `)
	FROM articles o CROSS JOIN sources s ON s.id = o.source_id
	WHERE ` + sameStory + ` AND o.id <> a.id AND NOT s.removed AND (?1 IS NOT NULL OR s.public)`

// Latest gives a page of the plain list, the newest first.
func (s *Store) Latest(ctx context.Context, by access.Actor, v View, page int) (Listing, error) {
	l, err := s.list(ctx, by, v, page, func(v View) db.List {
		stories := v.from(by)
		return db.List{ID: `a.id`, Order: db.OrderLatest, Head: stories, Whole: stories, Total: v.total(by)}
	})
	if err == nil && v.At != 0 {
		l.Arrivals, err = s.Arrivals(ctx, by, l.View)
	}
	return l, err
}

// Rated gives a page of the stories to which the actor had given a rating at the first view, the latest rated first.
func (s *Store) Rated(ctx context.Context, by access.Actor, rating db.Rating, v View, page int) (Listing, error) {
	return s.list(ctx, by, v, page, func(v View) db.List {
		ratings := rated(by, rating, v.At)
		return db.List{ID: `r.article_id`, Order: db.OrderRated, Head: ratings, Whole: ratings}
	})
}

func rated(by access.Actor, rating db.Rating, at db.Instant) db.Clause {
	return db.Where(`FROM ratings r WHERE r.person_id = ? AND r.rating = ?`, by.ID, string(rating)).AndClause(inForce(at))
}

// list reads a page of a view. articles gives the list once the view is pinned.
func (s *Store) list(
	ctx context.Context, by access.Actor, v View, page int, articles func(View) db.List,
) (l Listing, err error) {
	c := s.db.Read(ctx)
	if l.View, err = s.pin(c, v); err != nil {
		return l, err
	}
	var ids db.Numbers[db.ArticleID]
	ids, l.Page, err = db.ReadPage[db.ArticleID](c, articles(l.View), db.PageOf(page, PageSize), 10*PageSize)
	if err != nil {
		return l, err
	}
	l.Entries, err = EntriesOn(c, by, ids)
	return l, err
}

// Arrivals counts the stories that have come since a view was first opened, up to ArrivalsLimit.
func (s *Store) Arrivals(ctx context.Context, by access.Actor, since View) (int, error) {
	c := s.db.Read(ctx)
	anyNewer, err := db.One[bool](c, `SELECT EXISTS (SELECT 1 FROM articles WHERE id > ?)`, int64(since.Newest))
	if err != nil || !anyNewer {
		return 0, err
	}
	now := View{since.Filter, db.At(s.db.Now()), math.MaxInt64, math.MaxInt64}
	where := now.stories(by).And(`a.id > ?`, int64(since.Newest)).Then(db.Limit, ArrivalsLimit)
	return db.One[int](c, `SELECT count(*) FROM (SELECT 1 FROM articles a NOT INDEXED WHERE `+where.SQL+`)`, where.Args...)
}
