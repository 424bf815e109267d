package search

import (
	"context"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/news"
)

// ArticleHit is an article that was found.
type ArticleHit struct {
	news.Entry
	Headline, Snippet []Piece
}

// Articles gives a page of the stories that match, from one source or, for zero, from all that are not muted.
func (s *Store) Articles(
	ctx context.Context, by access.Actor, typed string, source db.SourceID, number int,
) ([]ArticleHit, db.Page, error) {
	c, page := s.db.Read(ctx), db.PageOf(number, PageSize)
	q, err := Parse(typed)
	if err != nil || len(q.Words) == 0 {
		return nil, page.Counted(0), err
	}
	scope := db.Where(` FROM articles a WHERE a.source_id NOT IN (`+news.Unreadable(by)+`)`).
		AndIf(source != 0, "a.source_id = ?", source).
		AndIf(source == 0, `a.source_id NOT IN (`+news.MutedNow+`)`, by.ID)
	articles := corpus{alias: "a", open: "0", parts: []db.Clause{scope}, texts: "article_texts", notes: "''"}
	matches, more, err := articles.scan(c, q)
	if err != nil {
		return nil, page, err
	}
	// One entry for each story: its best match.
	const bestOfEachStory = `SELECT wanted.value FROM (SELECT min(m.key) AS key, m.value FROM json_each(?) m
		CROSS JOIN articles a ON a.id = m.value GROUP BY coalesce(a.first_id, a.id)) wanted`
	ids, err := db.All[db.ArticleID](c, bestOfEachStory+db.OrderAsGiven.SQL(), idsOf[db.ArticleID](matches))
	if err != nil {
		return nil, page, err
	}
	page.More = more
	page = page.Counted(len(ids))
	entries, err := news.EntriesOn(c, by, db.Slice(page, ids))
	hits := make([]ArticleHit, len(entries))
	for i, entry := range entries {
		hits[i] = ArticleHit{entry, q.Highlight(entry.Title), q.snippet(entry.Summary)}
	}
	return hits, page, err
}

// WarmUp reads the index that every search of the articles goes through. In a large archive, the first search after
// the machine has started would otherwise wait seconds for the disk.
func (s *Store) WarmUp(ctx context.Context, _ time.Time) error {
	return s.db.Warm(ctx, `SELECT count(first_id) FROM articles INDEXED BY articles_for_search`)
}
