package handlers_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/news/item"
	"tasuki/db/org"
	"tasuki/handlers/apptest"
	"tasuki/views/letters"
	"tasuki/views/ui"
)

func TestClippingsReachAColleaguesHomeAndNobodyOutsideTheDepartment(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	source := s.Source(t, "https://news.example/feed", true)
	s.Deliver(t, source, Items(1, 1)...)
	colleague := s.Browser(t, Seller2)
	stream := Get(colleague.Listen("watch=" + colleague.Get("/home").Find(`(dept/\d+/clippings/)`)[0])).Must(t)
	defer stream.Close()

	OK(t, s.Browser(t, SalesLead).Post("/feed/clippings/words", "words", "ヒバリ銀行").Expect(http.StatusSeeOther))
	s.Signals()
	OK(t, s.Browser(t, Seller).Post("/articles/1/share", "line", "更新の参考に").Expect(http.StatusSeeOther))
	s.Deliver(t, source, item.Item{Title: "手数料を改定", Summary: "ひばり銀行が発表した。", Link: "https://news.example/2"})
	Equal(t, stream.Hears(string(db.KeyClippings(Sales))), true)
	isOfNews := func(signal db.Signal) bool { return strings.HasPrefix(string(signal.Key), "news/") }
	signals := slices.DeleteFunc(s.Signals(), isOfNews)
	toMembers := db.Signal{Key: db.KeyClippings(Sales), People: []db.PersonID{SalesLead, Seller, Seller2, Dual}}
	Equal(t, signals, []db.Signal{toMembers, toMembers})

	home := colleague.Get("/home")
	Equal(t, home.Values("data-clipping"), []string{"1", "2"})
	contains(t, home, http.StatusOK, "髙橋 美咲さん「更新の参考に」")
	contains(t, home, http.StatusOK, "ヒバリ銀行")
	pages := []string{"/home", "/feed", "/digest", "/feed/clippings", "/feed/clippings/recent", "/admin/audit"}
	for _, person := range []db.PersonID{Admin, GALead, Engineer} {
		outsider := s.Browser(t, person)
		OK(t, outsider.Get("/feed/clippings?department=SALES").Expect(http.StatusNotFound))
		for _, address := range pages {
			Equal(t, outsider.Get(address).Find(`(data-clipping|更新の参考|ヒバリ銀行)`), nil)
		}
	}
	Equal(t, s.Visitor().Get("/feed").Find(`(clipping|更新の参考|ヒバリ銀行)`), nil)
}

func TestAPersonWithTwoPostsSharesWithOneAndReadsBoth(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Deliver(t, s.Source(t, "https://news.example/feed", false), Items(1, 2)...)
	dual := s.Browser(t, Dual)
	contains(t, dual.Get("/articles/1/share"), http.StatusOK, `value="IT"`)
	dual.Post("/articles/1/share", "department", "IT")
	dual.Post("/articles/2/share", "department", "SALES")
	for person, want := range map[db.PersonID][]string{Dual: {"2", "1"}, Engineer: {"1"}, Seller: {"2"}} {
		Equal(t, s.Browser(t, person).Get("/home").Values("data-clipping"), want)
	}
	refused := dual.Post("/articles/1/share", "line", strings.Repeat("長", db.MaxTitle+1))
	contains(t, refused, http.StatusUnprocessableEntity, strings.Repeat("長", db.MaxTitle+1))
}

func TestAnArticleHasTheSameActionsWhereverItIsListed(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Deliver(t, s.Source(t, "https://news.example/feed", false), Items(1, 1)...)
	reader := s.Browser(t, Clerk)
	reader.Post("/articles/1/share")
	const actions = `(?s)(<form method="post" action="/articles/1/rating".*?</form>)`
	inFeed := reader.Get("/feed/latest").Find(actions)
	Equal(t, strings.Contains(inFeed[0], "/articles/1/share"), true)
	Equal(t, reader.Get("/feed/clippings").Find(actions), inFeed)
	Equal(t, reader.Get("/search?in=articles&q=半導体").Find(actions), inFeed)
}

func TestTheDigestHasNewClippingsForThoseWhoWantThem(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Deliver(t, s.Source(t, "https://news.example/feed", false), Items(1, 1)...)
	wants, other := s.Browser(t, Clerk), s.Browser(t, Clerk2)
	saved := wants.Post("/settings", "theme", "system", "start_page", "home", "digest_clippings", "true")
	OK(t, saved.Expect(http.StatusSeeOther))
	other.Post("/articles/1/share", "line", "参考に")

	s.Pass(24 * time.Hour)
	s.RunJob(t, "digest")
	Equal(t, [2]int{len(wants.Get("/notices").Find(`href="(/digest)"`)), count(t, s, "notices")}, [2]int{1, 1})
	Equal(t, wants.Get("/digest").Values("data-clipping"), []string{"1"})
	Equal(t, other.Get("/digest").Values("data-clipping"), nil)
	v := ui.NewView(org.Visit{Directory: s.Dir(), Person: s.Dir().Person(Clerk)}, "", s.Now())
	mail := letters.Digest(v, Get(s.Lists.Digest(s.Ctx, v.Directory, v.By, v.Today)).Must(t))
	const want = "■ 総務部の切り抜き\n・半導体の工場 第1報\n田中 次郎さん「参考に」\nhttps://news.example/1"
	Equal(t, strings.HasSuffix(mail.Text, want), true)

	s.Pass(24 * time.Hour)
	Equal(t, wants.Get("/digest").Values("data-clipping"), nil)
}
