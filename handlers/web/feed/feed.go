// Package feed answers the pages of the news.
package feed

import (
	"strings"

	"tasuki/db"
	"tasuki/db/news"
	"tasuki/handlers/respond"
	"tasuki/views/feedpage"
	"tasuki/views/link"
)

// Reader answers with the lists of articles, and with what shapes one reader's ranking.
type Reader struct {
	News *news.Store
}

// Feed makes the handler of one of the lists of articles. A visitor gets the latest in place of a ranking.
func (h *Reader) Feed(list string) respond.Handler {
	return func(x *respond.Exchange) (err error) {
		ctx := x.Context()
		view := link.FeedView(x.R.Form)
		page := x.PageNumber()
		var listing news.Listing
		switch {
		case list == link.FeedLiked:
			listing, err = h.News.Rated(ctx, x.By, db.RatingLike, view, page)
		case list == link.FeedDismissed:
			listing, err = h.News.Rated(ctx, x.By, db.RatingDismiss, view, page)
		case list == link.FeedForYou && x.By.SignedIn():
			listing, err = h.News.ForYou(ctx, x.By, x.Field("ranking"), view, page)
		default:
			listing, err = h.News.Latest(ctx, x.By, view, page)
		}
		if err != nil {
			return err
		}
		if view.At == 0 {
			x.LastingAddress = feedpage.Pages(list, &listing) + db.Decimal(listing.Page.Number)
		}
		return x.Page(feedpage.Feed(x.View, list, &listing))
	}
}

// Arrivals makes the handler that counts what has come since a list was opened.
func (h *Reader) Arrivals(list string) respond.Handler {
	return func(x *respond.Exchange) error {
		view := link.FeedView(x.R.Form)
		count, err := h.News.Arrivals(x.Context(), x.By, view)
		if err != nil {
			return err
		}
		return x.Render(feedpage.Arrivals(x.View, list, view, count))
	}
}

// Rate likes or dismisses an article, or takes that back.
func (h *Reader) Rate(x *respond.Exchange) error {
	id := respond.ID[db.ArticleID](x, "id")
	rating, err := db.OneOf(db.Ratings, x.Field("rating"))
	if err != nil {
		return err
	}
	if err := h.News.Rate(x.Context(), x.By, id, rating); err != nil {
		return err
	}
	if x.Fragment {
		return h.showRating(x, id)
	}
	return x.Redirect(x.Back(link.FeedForYou))
}

func (h *Reader) showRating(x *respond.Exchange, id db.ArticleID) error {
	entry, err := h.entry(x, id)
	if err != nil {
		return err
	}
	return x.Render(feedpage.Rating(x.View, &entry.Teaser))
}

func (h *Reader) entry(x *respond.Exchange, id db.ArticleID) (*news.Entry, error) {
	entries, err := h.News.Entries(x.Context(), x.By, id)
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, db.ErrNotFound
	}
	return &entries[0], nil
}

// MarkArticlesRead marks a page of articles as read.
func (h *Reader) MarkArticlesRead(x *respond.Exchange) error {
	var ids []db.ArticleID
	for id := range strings.FieldsSeq(x.Field("articles")) {
		ids = append(ids, link.Read[db.ArticleID](id))
	}
	if err := h.News.MarkRead(x.Context(), x.By, ids[:min(len(ids), news.RankingSize)]...); err != nil {
		return err
	}
	if x.Fragment {
		return x.Update()
	}
	return x.Redirect(x.Back(link.FeedForYou))
}
