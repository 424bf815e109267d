package handlers_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/news"
	"tasuki/handlers/apptest"
	"tasuki/handlers/outbound/outboundtest"
)

func sourcesOf(t *testing.T, s *apptest.Site) []news.Source {
	return Get(s.News.Sources(s.Ctx, access.Operator)).Must(t)
}

func TestOnlyItsHostShowsOfASourcesAddress(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	base := outboundtest.Serve(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `<rss><channel><item><title>記事</title><link>#1</link></item></channel></rss>`)
	})
	host := strings.TrimPrefix(base, "http://")
	admin := s.Browser(t, Admin)
	for i, titled := range []bool{false, true} {
		address := fmt.Sprint("http://me:hush@", host, "/", i, "?key=hush")
		title := map[bool]string{true: address}[titled] // as some OPML files have it
		OK(t, admin.Post("/admin/sources", "url", address, "title", title, "public", "1").Expect(http.StatusSeeOther))
	}
	fetchNow(t, s)
	shown := []string{s.Visitor().Get("/feed").Body}
	for _, page := range []string{"/home", "/feed/sources", "/search?in=articles&q=記事", "/admin/sources", "/admin/audit"} {
		shown = append(shown, admin.Get(page).Body)
	}
	for _, page := range shown {
		Equal(t, [2]bool{strings.Contains(page, host), strings.Contains(page, "hush")}, [2]bool{true, false})
	}
	contains(t, admin.Get("/admin/sources/1"), http.StatusOK, "key=hush")
}

func TestASourceMovesAndKeepsItsArticles(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	base := outboundtest.Serve(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, feedOf("/same", 2))
	})
	old, admin := s.Source(t, base+"/old", false), s.Browser(t, Admin)
	fetchNow(t, s)
	other := s.Source(t, base+"/new", false)
	move := func(address string, status int) {
		OK(t, admin.Post("/admin/sources/1", "version", "1", "title", "業界紙", "url", address).Expect(status))
	}
	move("two words", http.StatusUnprocessableEntity)
	move(other.URL, http.StatusUnprocessableEntity)
	OK(t, s.News.RemoveSource(s.Ctx, s.As(Admin), other.ID))
	move(other.URL, http.StatusSeeOther)
	Equal(t, s.Deliver(t, old, Items(1, 1)...), 0) // an answer from the old address that comes late
	fetchNow(t, s)
	Equal(t, sourcesOf(t, s)[0].ServedFrom, other.URL)
	Equal(t, count(t, s, "articles"), 2)
}

func TestAnAddressThatRedirectsToAKnownOneIsNoSecondSource(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	redirects := map[string]int{"/moved": http.StatusMovedPermanently, "/found": http.StatusFound}
	base := outboundtest.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		if status := redirects[r.URL.Path]; status != 0 {
			http.Redirect(w, r, "/feed", status)
			return
		}
		_, _ = fmt.Fprint(w, feedOf("/feed", 2))
	})
	s.Source(t, base+"/feed", false)
	admin := s.Browser(t, Admin)
	for path := range redirects {
		preview := admin.Get("/admin/sources?url=" + url.QueryEscape(base+path))
		servedFrom := preview.Find(`name="served_from" value="([^"]*)"`)[0]
		OK(t, admin.Post("/admin/sources", "url", base+path, "served_from", servedFrom).Expect(http.StatusSeeOther))
		Equal(t, len(sourcesOf(t, s)), 1)

		s.Source(t, base+path, false) // unseen, as from an OPML file
		fetchNow(t, s)
		Equal(t, [2]int{len(sourcesOf(t, s)), count(t, s, "articles")}, [2]int{1, 2})
	}

	// One that has been read for a while keeps its articles, and its admin is told.
	established := s.Source(t, base+"/moved?later", false)
	s.Deliver(t, established, Items(1, 1)...)
	s.Pass(2 * news.FetchEvery)
	fetchNow(t, s)
	contains(t, admin.Get("/admin/sources"), http.StatusOK, "と同じフィードです")
	Equal(t, len(admin.Get("/feed/latest").Values("data-article")), 3)
}

func TestAnOPMLImportListsWhatItLeavesOut(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	const file = `<opml><body><outline text="業界"><outline text="良い" xmlUrl="https://a.example/feed"/>
		<outline text="手元" xmlUrl="file:///feed.xml"/><outline text="空欄" type="rss" xmlUrl=""/></outline></body></opml>`
	page := s.Browser(t, Admin).Upload("/admin/sources/import", "a.opml", []byte(file))
	contains(t, page, http.StatusOK, "1 件追加")
	Equal(t, page.Find(`<li>「([^」]*)」`), []string{"手元", "空欄"})
	Equal(t, len(sourcesOf(t, s)), 1)
}
