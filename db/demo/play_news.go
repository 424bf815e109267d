package demo

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tasuki/db"
	"tasuki/db/news"
	"tasuki/db/news/item"
)

const (
	articleGap          = 47 * time.Minute
	readingDelay        = 20 * time.Minute // from an article's arrival to a like or a share
	firstHour, lastHour = 7, 20            // in which outlets publish
)

// A telling is one outlet's article.
type telling struct {
	outlet int
	item.Item
}

func (p *player) planNews(ctx context.Context) error {
	sources, err := p.addSources(ctx)
	if err != nil {
		return err
	}
	for login, words := range p.Watch {
		lead := p.person(login)
		if err := p.News.AddWatchWords(ctx, lead.Actor, lead.Home, strings.Join(words, "\n")); err != nil {
			return err
		}
	}
	at := p.now
	for i, t := range p.tellings() {
		at = p.earlierByDay(at)
		source := sources[slices.IndexFunc(sources, func(s news.Source) bool { return s.Title == outlets[t.outlet] })]
		t.Link, t.Published = articleAddress(source, i), at
		p.plan(at, func(ctx context.Context) error {
			_, err := p.News.Ingest(ctx, source, news.Fetched{Items: []item.Item{t.Item}})
			return err
		})
		p.planReading(t.Item)
	}
	return nil
}

// tellings lists the articles, the newest first. The subjects take turns, in an order that changes each round.
func (p *player) tellings() (all []telling) {
	rounds := 0
	for _, s := range p.Subject {
		rounds = max(rounds, len(s.Stories))
	}
	for round := range rounds {
		for _, i := range p.random.Perm(len(p.Subject)) {
			if s := p.Subject[i]; round < len(s.Stories) {
				all = append(all, s.tellings(round)...)
			}
		}
	}
	return all
}

func (s subject) tellings(nth int) (all []telling) {
	for text := range slices.Chunk(s.Stories[nth], 2) {
		outlet := s.Outlets[(nth+len(all))%len(s.Outlets)]
		all = append(all, telling{outlet, item.Item{Title: text[0], Summary: "【" + s.Section + "】" + text[1]}})
	}
	slices.Reverse(all)
	return all
}

// earlierByDay is the time of the article before one, with the nights left out.
func (p *player) earlierByDay(at time.Time) time.Time {
	for {
		at = at.Add(-articleGap)
		if hour := at.In(p.dir.Zone).Hour(); firstHour <= hour && hour <= lastHour {
			return at
		}
	}
}

// planReading has the readers who name an article rate or share it soon after it has come.
func (p *player) planReading(article item.Item) {
	names := func(part string) bool { return strings.Contains(article.Title, part) }
	for _, r := range p.Reader {
		by := p.person(r.By)
		react := func(to func(context.Context, db.ArticleID) error) {
			p.plan(article.Published.Add(readingDelay), func(ctx context.Context) error {
				hits, _, err := p.Search.Articles(ctx, by.Actor, `"`+article.Title+`"`, 0, 1)
				if err != nil {
					return err
				}
				if len(hits) == 0 {
					return fmt.Errorf("no article has the headline %q", article.Title)
				}
				return to(ctx, hits[0].ID)
			})
		}
		for rating, parts := range map[db.Rating][]string{db.RatingLike: r.Likes, db.RatingDismiss: r.Dismisses} {
			if slices.ContainsFunc(parts, names) {
				react(func(ctx context.Context, id db.ArticleID) error { return p.News.Rate(ctx, by.Actor, id, rating) })
			}
		}
		for part, line := range r.Shares {
			if names(part) {
				react(func(ctx context.Context, id db.ArticleID) error {
					_, err := p.News.Share(ctx, by.Actor, by.Home, id, line)
					return err
				})
			}
		}
	}
}
