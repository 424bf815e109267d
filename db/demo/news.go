package demo

import (
	"context"
	"fmt"
	"strings"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/news"
	"tasuki/db/news/item"
)

const summaryLength = 200

// addSources adds the outlets, paused so that their made-up addresses are never fetched.
func (f *filler) addSources(ctx context.Context) ([]news.Source, error) {
	sources := make([]news.Source, f.Sources)
	for i := range sources {
		sources[i] = news.Source{
			URL:   fmt.Sprintf("https://news%d.example/feed.xml", i+1),
			Title: outlets[i%len(outlets)] + editions[i/len(outlets)], Public: i%2 == 0, Paused: true,
		}
	}
	if _, err := f.News.AddSources(ctx, access.Operator, sources...); err != nil {
		return nil, err
	}
	return f.News.Sources(ctx, access.Operator)
}

func articleAddress(source news.Source, nth int) string {
	return fmt.Sprint(strings.TrimSuffix(source.URL, "feed.xml"), "articles/", nth)
}

// news brings the articles in as fetches would have over the past months, the oldest first.
func (f *filler) news(ctx context.Context) error {
	sources, err := f.addSources(ctx)
	if err != nil {
		return err
	}
	perFetch := max(4, f.Articles/5_000)
	gap := min(30*time.Minute, 300*24*time.Hour/time.Duration(f.Articles))
	for made := 0; made < f.Articles; made += perFetch {
		source := sources[made/perFetch%len(sources)]
		items := make([]item.Item, perFetch)
		f.clock = f.now.Add(-gap * time.Duration(f.Articles-made-perFetch))
		for i := range items {
			items[i] = f.article()
			items[i].Link = articleAddress(source, made+i)
			items[i].Published = f.clock.Add(-gap * time.Duration(i+1))
		}
		if _, err := f.News.Ingest(ctx, source, news.Fetched{Items: items}); err != nil {
			return err
		}
		f.progress(perFetch)
	}
	if err := f.News.Analyse(ctx, f.now); err != nil {
		return err
	}
	if err := f.rate(ctx); err != nil {
		return err
	}
	return f.clip(ctx)
}

// clip has each department watch two companies, and two of its people share an article.
func (f *filler) clip(ctx context.Context) error {
	for i, department := range f.dir.Departments {
		watched := companies[(i+4)%len(companies)] + "\n" + companies[(i+9)%len(companies)]
		if err := f.News.AddWatchWords(ctx, department.Leads[0].Actor, department.ID, watched); err != nil {
			return err
		}
		for j, line := range []string{"うちでも検討できそうです", "来月の打ち合わせの参考に"} {
			sharer := department.Members[j].Actor
			hits, _, err := f.Search.Articles(ctx, sharer, topics[i%len(topics)][3+j], 0, 1)
			if err == nil && len(hits) > j {
				_, err = f.News.Share(ctx, sharer, department.ID, hits[j].ID, line)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *filler) article() item.Item {
	terms, company := pick(f, topics), pick(f, companies)
	about := strings.NewReplacer("{社}", company, "{題}", pick(f, terms), "{語}", pick(f, terms), "{話}", pick(f, terms))
	return item.Item{
		Title:   about.Replace(f.write(pick(f, headlines))),
		Summary: about.Replace(f.prose(newsSentences, summaryLength, "")),
	}
}

// rate gives each of the first few people a taste for one topic.
func (f *filler) rate(ctx context.Context) error {
	for i, department := range f.dir.Departments {
		reader := department.Leads[0].Actor
		liked, dismissed := topics[i%len(topics)][:3], topics[(i+5)%len(topics)][:1]
		if err := f.rateMatches(ctx, reader, liked, db.RatingLike); err != nil {
			return err
		}
		if err := f.rateMatches(ctx, reader, dismissed, db.RatingDismiss); err != nil {
			return err
		}
	}
	return nil
}

// rateMatches rates the two articles that match each term best.
func (f *filler) rateMatches(ctx context.Context, reader access.Actor, terms []string, rating db.Rating) error {
	for _, term := range terms {
		hits, _, err := f.Search.Articles(ctx, reader, term, 0, 1)
		if err != nil {
			return err
		}
		for _, hit := range hits[:min(len(hits), 2)] {
			if err := f.News.Rate(ctx, reader, hit.ID, rating); err != nil {
				return err
			}
		}
	}
	return nil
}
