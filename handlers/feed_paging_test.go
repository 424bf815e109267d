package handlers_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/news"
	"tasuki/db/news/item"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
)

func TestAFirstViewNamesTheAddressThatShowsItAgain(t *testing.T) {
	t.Parallel()
	for _, list := range []string{"/feed", "/feed/latest?unread=1"} {
		s := apptest.New(t)
		source, reader := s.Source(t, "https://a.example/feed", false), s.Browser(t, Clerk)
		s.Deliver(t, source, Items(1, 60)...)
		first := reader.Get(list)
		shown, lasting := first.Values("data-article"), first.Find(`rel="canonical" href="([^"]+)`)[0]
		reader.Post("/articles/"+shown[0]+"/rating", "rating", "like")
		s.Deliver(t, source, Items(61, 5)...)
		for _, pause := range []time.Duration{0, time.Hour} {
			s.Pass(pause)
			again := reader.Get(lasting)
			Equal(t, again.Values("data-article"), shown)
			Equal(t, again.Find(`(http-equiv="refresh")`), nil)
		}
		Equal(t, slices.Equal(reader.Get(list).Values("data-article"), shown), false)
	}
}

func TestChangingASourceShiftsNoPage(t *testing.T) {
	t.Parallel()
	remove := func(t *testing.T, s *apptest.Site, source news.Source) {
		OK(t, s.News.RemoveSource(s.Ctx, s.As(Admin), source.ID))
		s.RunJob(t, "sweep news")
	}
	withhold := func(t *testing.T, s *apptest.Site, source news.Source) {
		source.Public = false
		OK(t, s.News.SaveSource(s.Ctx, s.As(Admin), source))
	}
	bringBack := func(t *testing.T, s *apptest.Site, source news.Source) { s.Source(t, source.URL, true) }
	for name, c := range map[string]struct {
		address        string
		visitor        bool
		before, during func(*testing.T, *apptest.Site, news.Source)
		seen           int
	}{
		"removed from For you":    {address: "/feed", during: remove, seen: 100},
		"removed from Latest":     {address: "/feed/latest", during: remove, seen: 100},
		"removed from a visitor":  {address: "/feed", visitor: true, during: remove, seen: 60},
		"withheld from a visitor": {address: "/feed", visitor: true, during: withhold, seen: 60},
		"brought back":            {address: "/feed/latest", before: remove, during: bringBack, seen: 50},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apptest.New(t)
			stays, changes := s.Source(t, "https://a.example/feed", true), s.Source(t, "https://b.example/feed", true)
			for n := 1; n < 100; n += 2 {
				s.Deliver(t, stays, Items(n, 1)...)
				s.Deliver(t, changes, Items(n+1, 1)...)
			}
			if c.before != nil {
				c.before(t, s, changes)
			}
			pager := map[bool]*drive.Client{false: s.Browser(t, Clerk), true: s.Visitor()}[c.visitor]
			first := pager.Get(c.address)
			c.during(t, s, changes)
			s.Pass(time.Hour)
			seen := append(first.Values("data-article"), pageThrough(t, pager, nextPage(first), func(drive.Answer) {})...)
			for n := 1; n < 100; n += 2 {
				Equal(t, slices.Contains(seen, db.Decimal(n)), true)
			}
			Equal(t, len(seen), c.seen)
			Equal(t, len(slices.Compact(slices.Sorted(slices.Values(seen)))), c.seen)
		})
	}
}

func TestARemovedSourcesArticlesGoAtTheNextDaysSweep(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	source := s.Source(t, "https://a.example/feed", false)
	s.Deliver(t, source, Items(1, 3)...)
	OK(t, s.News.RemoveSource(s.Ctx, s.As(Admin), source.ID))
	Equal(t, s.Browser(t, Clerk).Get("/feed").Values("data-article"), nil)
	for _, left := range []int{3, 0} {
		s.RunJob(t, "sweep news")
		Equal(t, Get(db.One[int](s.DB.Read(s.Ctx), `SELECT count(*) FROM articles`)).Must(t), left)
		s.Pass(24 * time.Hour)
	}
}

func TestUndoingADismissalBringsBackWhatItDisplaced(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Deliver(t, s.Source(t, "https://a.example/feed", false), Items(1, 1)...)
	reader := s.Browser(t, Clerk)
	const undo = `value="(\w+)">元に戻す`
	for _, before := range []string{"none", "like", "none"} {
		OK(t, reader.Post("/articles/1/rating", "rating", before).Expect(http.StatusSeeOther))
		Equal(t, reader.HTMX().Post("/articles/1/rating", "rating", "dismiss").Find(undo), []string{before})
		Equal(t, reader.Get("/feed/dismissed").Find(undo), []string{before})
	}
}

func TestInterestsSplitAtAnySpaceAndQuotesKeepAPhrase(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	reader := s.Browser(t, Clerk)
	for typed, want := range map[string][]string{
		"Go Rust":            {"Go", "Rust"},
		"Go　Rust":            {"Go", "Rust"},
		"Go,\tRust、生成AI，C++": {"Go", "Rust", "生成AI", "C++"},
		`"Google Cloud" Go`:  {"Google Cloud", "Go"},
		`“Amazon, Inc.”「働き方 改革」""　防災`: {"Amazon, Inc.", "働き方 改革", "防災"},
		`27" モニター`: {`27"`, "モニター"},
	} {
		OK(t, reader.Post("/feed/interests", "words", typed).Expect(http.StatusSeeOther))
		Equal(t, Get(s.News.Interests(s.Ctx, s.As(Clerk))).Must(t).Typed, want)
		for _, word := range want {
			reader.Post("/feed/interests/remove", "words", word)
		}
	}
}

func TestAnArticleIsDrawnAsItIsNowAndForItsReader(t *testing.T) {
	s := apptest.New(t)
	source := s.Source(t, "https://a.example/feed", true)
	article := item.Item{Title: "初報", Link: "https://a.example/1", Published: s.Now()}
	s.Deliver(t, source, article)
	shows := func(browser *drive.Client, text string) bool {
		return strings.Contains(browser.Get("/feed/latest").Body, text)
	}
	clerk, seller := s.Browser(t, Clerk), s.Browser(t, Seller)
	Equal(t, shows(clerk, "/articles/1/open"), true)
	Equal(t, shows(drive.NewClient(s.URL), "/articles/1/open"), false)
	Equal(t, shows(seller.With("Accept-Language", "en"), "タスクにする"), false)

	OK(t, s.News.Rate(s.Ctx, s.As(Clerk), 1, db.RatingLike))
	Equal(t, []bool{shows(clerk, "aria-pressed"), shows(seller, "aria-pressed")}, []bool{true, false})
	article.Title = "訂正"
	s.Deliver(t, source, article)
	Equal(t, shows(seller, "訂正"), true)
}
