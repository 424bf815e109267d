package news_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"tasuki/db"
	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/news"
)

// The first page of a short list counts the stories by reading them, and a deep page by what is left out.
func TestTheLastPageOfLatestCountsWhatTheFirstDoes(t *testing.T) {
	Property(t, 8, func(r *rapid.T) {
		o := New(t)
		reader := o.As(Clerk)
		sources := []news.Source{
			o.Source(r, "https://a.example/feed", false),
			o.Source(r, "https://b.example/feed", true),
			o.Source(r, "https://c.example/feed", true),
		}
		source := rapid.SampledFrom(sources)
		views := []news.View{{}, {At: db.At(o.Now())}}
		deliver := func(r *rapid.T) { // the sources tell many of the same stories
			o.Pass(time.Minute)
			o.Deliver(r, source.Draw(r, "source"), Items(4*rapid.IntRange(0, 5).Draw(r, "first"), 8)...)
		}
		deliver(r)
		r.Repeat(map[string]func(*rapid.T){
			"deliver": deliver,
			"mute":    func(r *rapid.T) { OK(r, o.News.Mute(o.Ctx, reader, source.Draw(r, "source").ID, true)) },
			"unmute":  func(r *rapid.T) { OK(r, o.News.Mute(o.Ctx, reader, source.Draw(r, "source").ID, false)) },
			"read": func(r *rapid.T) {
				OK(r, o.News.MarkRead(o.Ctx, reader, db.ArticleID(rapid.IntRange(1, 30).Draw(r, "article"))))
			},
			"open a list": func(r *rapid.T) {
				views = append(views, Get(o.News.Latest(o.Ctx, reader, news.View{}, 1)).Must(r).View)
				o.Pass(time.Minute)
			},
		})
		for _, v := range views {
			for _, by := range []access.Actor{reader, {}} {
				for _, v.Unread = range []bool{false, true} {
					first := Get(o.News.Latest(o.Ctx, by, v, 1)).Must(r)
					last := Get(o.News.Latest(o.Ctx, by, v, 1000)).Must(r)
					Equal(r, last.Page.Total, first.Page.Total)
				}
			}
		}
	})
}

func TestAnOpenedStoryGoesLastAmongArticlesThatLieFarApart(t *testing.T) {
	o := New(t)
	quiet, busy := o.Source(t, "https://a.example/feed", false), o.Source(t, "https://b.example/feed", false)
	publish(t, o, quiet, "港の倉庫")
	o.Deliver(t, busy, Items(1, 50)...)
	publish(t, o, quiet, "駅の売店")
	const newer = 52
	OK(t, o.News.Open(o.Ctx, o.As(Clerk), newer))
	ofOneSource := news.View{Filter: news.Filter{Source: quiet.ID}}
	entries := Get(o.News.ForYou(o.Ctx, o.As(Clerk), "", ofOneSource, 1)).Must(t).Entries
	Equal(t, []db.ArticleID{entries[0].ID, entries[1].ID}, []db.ArticleID{1, newer})
}
