package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/news"
	"tasuki/handlers/apptest/drive"
)

// newsstand is an office with one source, whose articles a browser can open.
type newsstand struct {
	*office
	source    news.Source
	site      string
	delivered int
}

func newNewsstand(t *testing.T, articles int) *newsstand {
	o := newOffice(t)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "記事")
	}))
	t.Cleanup(site.Close)
	paused := news.Source{URL: site.URL, Title: "たすき新聞", Paused: true}
	dbtest.Get(o.News.AddSources(o.Ctx, o.As(dbtest.Admin), paused)).Must(t)
	n := &newsstand{office: o, source: o.Source(t, site.URL, false), site: site.URL}
	n.arrive(articles)
	return n
}

func (n *newsstand) arrive(count int) {
	items := dbtest.Items(n.delivered+1, count)
	for i := range items {
		items[i].Link, items[i].Published = n.site+"/"+db.Decimal(n.delivered+i), time.Time{}
	}
	n.SetTime(time.Now())
	n.Deliver(n.t, n.source, items...)
	n.delivered += count
}

// seeOpened waits until the server knows that the clerk has opened just these articles, the latest first.
func (n *newsstand) seeOpened(ids ...string) {
	n.t.Helper()
	clerk := n.colleague(dbtest.Clerk)
	var stored []string
	drive.Eventually(patience, func() bool {
		stored = clerk.Get("/feed/opened").Find(`/articles/(\d+)/forget`)
		return slices.Equal(stored, ids)
	})
	dbtest.Equal(n.t, stored, ids)
}

func story(id string) string { return `.entries [data-article="` + id + `"]` }

// articlesOn waits for a page of a list, at its lasting address, and gives its articles.
func (p *page) articlesOn(number int) []string {
	p.t.Helper()
	const listed = `(number) => document.readyState === "complete" && location.search.endsWith("page=" + number)
		? [...document.querySelectorAll(".entries > li")].map((li) => li.dataset.article).join(" ") : ""`
	return strings.Fields(until(p, func(ids string) bool { return ids != "" }, "its articles", listed, db.Decimal(number)))
}

func TestAWalkThroughTheNewsShowsEachArticleOnce(t *testing.T) {
	for name, c := range map[string]struct {
		list    string
		devices []device
	}{
		"for you":         {list: "/feed"},
		"latest":          {list: "/feed/latest?unread=1"},
		"without scripts": {"/feed?unread=1", []device{withoutScripts}},
	} {
		t.Run(name, func(t *testing.T) {
			const articles = 70
			n := newNewsstand(t, articles)
			p := n.browse(dbtest.Clerk, c.list, c.devices...)
			var pages [][]string
			var opened []string
			for number := 1; number <= 4; number++ {
				shown := p.articlesOn(number)
				pages = append(pages, shown)
				p.click(story(shown[1]) + " .like")
				p.see(story(shown[1]) + " .like[aria-pressed]")
				p.click(story(shown[2]) + " [value=dismiss]")
				p.see(story(shown[2]) + " .undone")
				p.click(story(shown[4]) + " h2 a")
				opened = slices.Insert(opened, 0, shown[4])
				n.seeOpened(opened...)
				p.see(story(shown[4]) + " h2 a|報")
				n.arrive(3)
				p.reload()
				dbtest.Equal(t, p.articlesOn(number), shown)
				p.see(story(shown[4])+"[data-read]", "#arrivals a|"+db.Decimal(3*number))
				if number == 4 {
					break
				}
				p.click(".pager [rel=next]")
				next := p.articlesOn(number + 1)
				p.travel(-1)
				dbtest.Equal(t, p.articlesOn(number), shown)
				p.travel(1)
				dbtest.Equal(t, p.articlesOn(number+1), next)
				p.travel(-1)
				p.articlesOn(number)
				p.click(".pager [rel=next]")
			}
			seen := slices.Concat(pages...)
			dbtest.Equal(t, len(seen), articles)
			dbtest.Equal(t, len(slices.Compact(slices.Sorted(slices.Values(seen)))), articles)

			p.click("#arrivals a")
			dbtest.Equal(t, slices.Equal(p.articlesOn(1), pages[0]), false)
		})
	}
}

func TestRatingKeepsTheFocusAndUndoBringsTheLikeBack(t *testing.T) {
	p := newNewsstand(t, 2).browse(dbtest.Clerk, "/feed")
	like, liked := story("1")+" .like", story("1")+" .like[aria-pressed]"
	at := p.locate(like)
	p.click(like)
	p.seeFocus(liked)
	p.clickAgain(at)
	p.tabTo(story("1") + " [value=dismiss]")
	p.press(kb.Enter)
	p.seeFocus(story("1") + " .undone + button")
	p.press(kb.Enter)
	p.seeFocus(story("1") + " [value=dismiss]")
	p.see(liked)
	p.reload()
	p.see(liked)
}

func TestANewcomerTicksASubjectAndLaterForgetsWhatTheyOpened(t *testing.T) {
	n := newNewsstand(t, 12)
	p := n.browse(dbtest.Clerk, "/feed", phone)
	p.click("label.chip|半導体")
	p.click(`[action="/feed/subjects"] button`)
	p.see(".entries > :first-child .mark|「半導体」に関心")
	p.click(story("1") + " h2 a")
	p.see(story("1") + "[data-read] h2 a|報")
	n.seeOpened("1")
	p.open("/feed/interests")
	p.click(`[href="/feed/opened"]`)
	p.click(`[action="/articles/1/forget"] button`)
	n.seeOpened()
}
