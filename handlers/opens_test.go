package handlers_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/news"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
)

// onChips are five of the articles of withNews on 半導体.
var onChips = []string{"120", "116", "112", "108", "104"}

func withNews(t *testing.T) *apptest.Site {
	s := apptest.New(t)
	s.Deliver(t, s.Source(t, "https://a.example/feed", true), Items(1, 120)...)
	s.RunJob(t, "analyse")
	return s
}

func open(t *testing.T, reader *drive.Client, ids ...string) {
	t.Helper()
	for _, id := range ids {
		OK(t, reader.Post("/articles/"+id+"/open").Expect(http.StatusSeeOther))
	}
}

func wholeRanking(t *testing.T, reader *drive.Client) []string {
	return pageThrough(t, reader, "/feed", func(drive.Answer) {})
}

func chipsOnFirstPage(reader *drive.Client) int {
	return len(reader.Get("/feed").Find(`>(半導体の工場) 第`))
}

func openedBy(reader *drive.Client) []string {
	return reader.Get("/feed/opened").Find(`/articles/(\d+)/forget`)
}

func TestOpensTeachAndSayWhyButMarkingAsReadDoesNot(t *testing.T) {
	t.Parallel()
	reader := withNews(t).Browser(t, Clerk)
	before := wholeRanking(t, reader)
	OK(t, reader.Post("/articles/read", "articles", strings.Join(onChips, " ")).Expect(http.StatusSeeOther))
	Equal(t, wholeRanking(t, reader), before)
	Equal(t, openedBy(reader), nil)

	open(t, reader, onChips...)
	Equal(t, chipsOnFirstPage(reader), news.PageSize)
	Equal(t, slices.Sorted(slices.Values(wholeRanking(t, reader)[115:])), slices.Sorted(slices.Values(onChips)))
	for _, address := range []string{"/feed", "/home"} {
		contains(t, reader.Get(address), http.StatusOK, "よく読む「半導体」")
	}
	contains(t, reader.Get("/feed/interests"), http.StatusOK, `value="半導体"`)
	reader.Post("/feed/interests/strike", "words", "半導体")
	Equal(t, strings.Contains(reader.Get("/feed").Body, "「半導体」"), false)
	OK(t, reader.Post("/articles/999/open").Expect(http.StatusNotFound))
}

func TestOneDismissalOutweighsAnOpen(t *testing.T) {
	t.Parallel()
	for _, dismissed := range []string{"120", "116"} { // the opened article, and another on its subject
		reader := withNews(t).Browser(t, Clerk)
		before := chipsOnFirstPage(reader)
		open(t, reader, "120")
		Equal(t, chipsOnFirstPage(reader) > before, true)
		reader.Post("/articles/"+dismissed+"/rating", "rating", "dismiss")
		Equal(t, chipsOnFirstPage(reader), 0)
	}
}

func TestAFrozenOrderIsComputedAgainAsItWasBeforeLaterOpens(t *testing.T) {
	t.Parallel()
	s := withNews(t)
	reader := s.Browser(t, Clerk)
	open(t, reader, onChips...)
	lasting := reader.Get("/feed").Find(`rel="canonical" href="([^"]+)`)[0]
	frozen := func() []string {
		s.Pass(time.Hour)
		return pageThrough(t, reader, lasting, func(drive.Answer) {})
	}
	before := frozen()
	open(t, reader, "120", "1", "5", "9", "13", "17", "21", "25", "100")
	Equal(t, frozen(), before)
	Equal(t, slices.Equal(wholeRanking(t, reader), before), false)
	reader.Post("/feed/opened/learn", "learn", "false")
	Equal(t, frozen(), before)
}

func TestLearningFromOpensCanBeTurnedOffAndOn(t *testing.T) {
	t.Parallel()
	s := withNews(t)
	reader := s.Browser(t, Clerk)
	open(t, reader, onChips...)
	OK(t, reader.Post("/feed/opened/learn", "learn", "false").Expect(http.StatusSeeOther))
	open(t, reader, "1")
	Equal(t, wholeRanking(t, reader), wholeRanking(t, s.Browser(t, Seller)))
	Equal(t, openedBy(reader), []string{"104", "108", "112", "116", "120"})
	Equal(t, len(pageThrough(t, reader, "/feed?unread=1", func(drive.Answer) {})), 114)
	contains(t, reader.Get("/feed/opened"), http.StatusOK, "学習を再開する")
	reader.Post("/feed/opened/learn", "learn", "true")
	Equal(t, chipsOnFirstPage(reader), news.PageSize)
}

// dump is every row of the database, by table.
func dump(t *testing.T, s *apptest.Site) map[string]string {
	c, tables := s.DB.Read(s.Ctx), map[string]string{}
	for _, table := range Get(db.All[string](c, `SELECT name FROM sqlite_schema WHERE type = 'table'`)).Must(t) {
		const quoted = `SELECT group_concat('quote("' || name || '")') FROM pragma_table_info(?)`
		columns := Get(db.One[string](c, quoted, table)).Must(t)
		tables[table] = fmt.Sprint(Get(db.All[string](c, `SELECT concat_ws(' ', `+columns+`) FROM `+table)).Must(t))
	}
	return tables
}

func TestForgettingLeavesTheDatabaseAsIfNothingHadBeenOpened(t *testing.T) {
	t.Parallel()
	s := withNews(t)
	reader := s.Browser(t, Clerk)
	open(t, s.Browser(t, Seller), "120")
	reader.Post("/articles/read", "articles", "116")
	before, ranking := dump(t, s), wholeRanking(t, reader)

	open(t, reader, "120")
	Equal(t, dump(t, s)["opens"] != before["opens"], true)
	OK(t, reader.Post("/articles/120/forget").Expect(http.StatusSeeOther))
	Equal(t, dump(t, s), before)

	open(t, reader, onChips...)
	contains(t, reader.Post("/feed/opened/forget"), http.StatusUnprocessableEntity, "元には戻せません")
	Equal(t, len(openedBy(reader)), len(onChips))
	OK(t, reader.Post("/feed/opened/forget", "confirmed", "1").Expect(http.StatusSeeOther))
	Equal(t, dump(t, s), before)
	Equal(t, wholeRanking(t, reader), ranking)
}

// changesByItself is what differs between two requests for one page, and the size of the database.
var changesByItself = regexp.MustCompile(`\bat=\d+|ranking=\w+|name="submission" value="[^"]*"|[\d.]+ [KMG]B`)

// everyPage follows all the links that a browser is given, and keeps what it is shown.
func everyPage(browser *drive.Client) map[string]string {
	pages := map[string]string{}
	for waiting := []string{"/home", "/feed", "/search?in=articles&q=半導体"}; len(waiting) > 0; waiting = waiting[1:] {
		address := changesByItself.ReplaceAllString(waiting[0], "")
		// The forms that start from an article, and the calendar's months, are many and all alike.
		_, seen := pages[address]
		if seen || strings.Contains(address, "article=") || strings.Contains(address, "/calendar?") {
			continue
		}
		page := browser.Get(waiting[0])
		pages[address] = ""
		if strings.HasPrefix(page.Header.Get("Content-Type"), "text/") {
			pages[address] = changesByItself.ReplaceAllString(page.Body, "")
			waiting = append(waiting, page.Find(`<a [^>]*href="(/(?:feed|admin|home|settings|notices|digest)[^"#]*)`)...)
		}
	}
	return pages
}

func TestNobodyElsesPagesShowWhatAPersonOpened(t *testing.T) {
	t.Parallel()
	s := withNews(t)
	reader := s.Browser(t, Clerk)
	others := []*drive.Client{s.Browser(t, Admin), s.Browser(t, GALead), s.Visitor()}
	program := s.Program(t, Admin)
	shown := func() (all []map[string]string) {
		for _, other := range others {
			all = append(all, everyPage(other))
		}
		return append(all, map[string]string{"api": strings.Split(program.Get("/api/v1/feed").Body, `"next"`)[0]})
	}
	shown() // a first use of a token is itself shown
	before := shown()
	Equal(t, len(before[0]) > 30, true)
	s.Signals()
	open(t, reader, onChips...)
	Equal(t, s.Signals(), nil)
	for i, pages := range shown() {
		for address, page := range pages {
			if page != before[i][address] {
				t.Error("the opens changed", address)
			}
		}
	}
	// The control: a like, which the office does share without a name, is noticed.
	reader.Post("/articles/60/rating", "rating", "like")
	Equal(t, shown()[0]["/feed"] == before[0]["/feed"], false)
}

func TestANewcomerTicksSubjectsOfTheOfficesOwnArticles(t *testing.T) {
	t.Parallel()
	s := withNews(t)
	reader := s.Browser(t, Clerk)
	offered := func(browser *drive.Client) []string {
		return browser.Get("/feed").Find(`name="subjects" value="([^"]+)`)
	}
	Equal(t, slices.Contains(offered(reader), "半導体") && slices.Contains(offered(reader), "税制"), true)
	Equal(t, offered(s.Visitor()), nil)
	contains(t, reader.Post("/feed/subjects"), http.StatusUnprocessableEntity, "1 つ以上", `data-article`)
	Equal(t, reader.Post("/feed/subjects", "subjects", "半導体", "subjects", "税制").Location(), "/feed")
	Equal(t, len(reader.Get("/feed").Find(`>(半導体の工場|税制の改正) 第`)), news.PageSize)
	Equal(t, offered(reader), nil)
}
