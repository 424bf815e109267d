package handlers_test

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/news"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
)

const renewed = "おすすめの順番を更新しました"

func nextPage(page drive.Answer) string {
	return strings.Join(page.Find(`rel="next" href="([^"]+)`), "")
}

// pageThrough follows a list's links to its end, and lets things happen between the pages.
func pageThrough(t *testing.T, browser *drive.Client, address string, between func(page drive.Answer)) (seen []string) {
	for address != "" {
		page := browser.Get(address)
		OK(t, page.Expect(http.StatusOK))
		seen, address = append(seen, page.Values("data-article")...), nextPage(page)
		between(page)
	}
	return seen
}

func idsUpTo(n int) (ids []string) {
	for id := range n {
		ids = append(ids, db.Decimal(id+1))
	}
	return slices.Sorted(slices.Values(ids))
}

type brokenCache struct{}

func (brokenCache) Get(db.PersonID, string) (*news.Frozen, error) {
	return nil, errors.New("unreadable")
}
func (brokenCache) Put(db.PersonID, string, *news.Frozen) error { return errors.New("unwritable") }

func TestPagingShowsEachArticleOnceWhateverHappensMeanwhile(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		address string
		pause   time.Duration
		cache   news.Cache
		visitor bool
	}{
		"frozen":             {address: "/feed"},
		"unread":             {address: "/feed?unread=1&days=1&source=1"},
		"expired":            {address: "/feed?unread=1&days=1", pause: 9 * time.Hour},
		"expired with opens": {address: "/feed", pause: time.Hour},
		"cache that fails":   {address: "/feed?unread=1", cache: brokenCache{}},
		"latest":             {address: "/feed/latest?unread=1"},
		"signed out":         {address: "/feed", visitor: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apptest.New(t)
			source, reader, arrived := s.Source(t, "https://news.example/feed", true), s.Browser(t, Clerk), 110
			s.Deliver(t, source, Items(1, arrived)...)
			OK(t, reader.Post("/articles/7/rating", "rating", "like").Expect(http.StatusSeeOther))
			if !strings.Contains(c.address, "unread") {
				OK(t, reader.Post("/articles/10/open").Expect(http.StatusSeeOther))
			}
			s.RunJob(t, "analyse")
			if c.cache != nil {
				s.News.Rankings = c.cache
			}
			pager := map[bool]*drive.Client{false: reader, true: s.Visitor()}[c.visitor]
			seen := pageThrough(t, pager, c.address, func(page drive.Answer) {
				shown := page.Values("data-article")
				Equal(t, strings.Contains(page.Body, renewed), arrived > 110 && (c.pause > 0 || c.cache != nil))
				announced := strings.Contains(page.Body, "新着 "+db.Decimal(arrived-110)+"件")
				Equal(t, announced || arrived > 134 && c.pause > 0, arrived > 110)
				reader.Post("/articles/read", "articles", strings.Join(shown, " "))
				reader.Post("/articles/"+shown[0]+"/rating", "rating", "dismiss")
				reader.Post("/articles/"+shown[1]+"/rating", "rating", "like")
				reader.Post("/articles/7/rating", "rating", "none")
				for _, id := range shown[2:8] {
					reader.Post("/articles/" + id + "/open")
				}
				reader.Post("/feed/opened/learn", "learn", strconv.FormatBool(arrived%24 == 14))
				reader.Post("/feed/interests", "words", "物流")
				OK(t, s.News.SaveAnalysis(s.Ctx, db.ArticleID(arrived-50), news.Analysis{Topics: []string{"半導体"}, Importance: 1}))
				s.Deliver(t, source, Items(arrived+1, 12)...)
				arrived += 12
				s.RunJob(t, "analyse")
				s.Pass(c.pause)
			})
			Equal(t, slices.Sorted(slices.Values(seen)), idsUpTo(110))
		})
	}
}

func TestAnyPageIsOneRequestAndARankingIsItsOwnersAlone(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Deliver(t, s.Source(t, "https://a.example/feed", false), Items(1, 120)...)
	s.Deliver(t, s.Source(t, "https://b.example/feed", false), Items(201, 30)...)
	owner, other := s.Browser(t, Clerk), s.Browser(t, Seller)
	owner.Post("/feed/interests", "words", "税制")
	ranking := func(page drive.Answer) string { return page.Find(`ranking=(\w+)`)[0] }
	first := owner.Get("/feed?source=1")
	fifth := first.Find(`href="([^"]+page=5)"`)[0]
	page := owner.Get(fifth)
	Equal(t, ranking(page), ranking(first))
	Equal(t, page.Values("data-article"), pageThrough(t, owner, "/feed?source=1", func(drive.Answer) {})[80:100])

	borrowed := other.Get(fifth)
	contains(t, borrowed, http.StatusOK, renewed, "source=1&amp;")
	Equal(t, borrowed.Values("data-article"), pageThrough(t, other, "/feed?source=1", func(drive.Answer) {})[80:100])
	Equal(t, ranking(borrowed) != ranking(first) && !strings.Contains(borrowed.Body, "に関心"), true)
	refiltered := owner.Get(strings.Replace(nextPage(first), "source=1", "source=2", 1))
	Equal(t, len(refiltered.Values("data-article")), 10)

	// Reading it does not keep it alive.
	for minutes := 4; minutes <= 12; minutes += 4 {
		s.Pass(4 * time.Minute)
		Equal(t, ranking(owner.Get(fifth)) == ranking(first), minutes < 10)
	}
}

func TestADismissedArticleKeepsItsPlaceUntilTheNextRanking(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Deliver(t, s.Source(t, "https://a.example/feed", false), Items(1, 45)...)
	reader := s.Browser(t, Clerk)
	second := nextPage(reader.Get("/feed"))
	shown := reader.Get(second).Values("data-article")
	contains(t, reader.HTMX().Post("/articles/"+shown[3]+"/rating", "rating", "dismiss"), http.StatusOK, "元に戻す")
	Equal(t, reader.Get(second).Values("data-article"), shown)
	Equal(t, len(pageThrough(t, reader, "/feed", func(drive.Answer) {})), 44)
	Equal(t, reader.Get("/feed/dismissed").Values("data-article"), shown[3:4])

	for _, id := range idsUpTo(45) {
		reader.Post("/articles/"+id+"/rating", "rating", "like")
	}
	liked := pageThrough(t, reader, "/feed/liked", func(page drive.Answer) {
		reader.Post("/articles/"+page.Values("data-article")[0]+"/rating", "rating", "none")
	})
	Equal(t, slices.Sorted(slices.Values(liked)), idsUpTo(45))
}

func TestLikesTeachTheRankingWhichCanBeCorrectedAndStartsNewcomers(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Deliver(t, s.Source(t, "https://a.example/feed", false), Items(1, 120)...)
	s.RunJob(t, "analyse")
	reader := s.Browser(t, Clerk)
	onTopic := func(browser *drive.Client) int { return len(browser.Get("/feed").Find(`>(半導体の工場) 第`)) }
	before := onTopic(reader)
	for _, id := range []string{"120", "116", "112"} {
		reader.Post("/articles/"+id+"/rating", "rating", "like")
	}
	Equal(t, before < 10 && onTopic(reader) == news.PageSize, true)
	contains(t, reader.Get("/home"), http.StatusOK, "「半導体」に関心")
	newcomer := s.Browser(t, Seller).Get("/feed")
	Equal(t, slices.Sorted(slices.Values(newcomer.Values("data-article")[:3])), []string{"112", "116", "120"})
	Equal(t, strings.Contains(newcomer.Body, "社内で人気") && !strings.Contains(newcomer.Body, "鈴木"), true)

	contains(t, reader.Get("/feed/interests"), http.StatusOK, `value="半導体"`)
	const inRail = `<span class="tag">半導体</span>`
	contains(t, reader.Get(nextPage(reader.Get("/feed"))), http.StatusOK, inRail)
	Equal(t, strings.Contains(newcomer.Body, inRail), false)
	reader.Post("/feed/interests/strike", "words", "半導体")
	Equal(t, strings.Contains(reader.Get("/feed").Body, inRail), false)
	Equal(t, strings.Contains(reader.Get("/feed").Body, "「半導体」"), false)

	contains(t, reader.Get("/tasks/new?article=120"), http.StatusOK, `value="半導体の工場 第1報"`)
	created := reader.Post("/tasks", "department", "GA", "title", "検討", "article", "120")
	contains(t, reader.Get(created.Location()), http.StatusOK, `href="https://news.example/1"`)
}
