package handlers_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
)

var listingPages = strings.Fields(`/home /asked /digest /notices /places /settings
	/search?q=台帳 /search?q=半導体&in=articles
	/boards/GA /boards/GA?asked=1 /boards/GA?assignee=3&label=a&q=a /boards/GA/table /boards/GA/table?status=all&sort=due
	/boards/GA/table?asked=1 /boards/GA/calendar /boards/GA/report
	/boards/GA/table?form=1 /boards/GA/table?form=1&sort=answer.amount&is.item=a /forms/1/ledger/export.csv
	/boards/GA/import /boards/GA/settings /boards/GA/export.csv
	/tasks/1 /tasks/1/edit /tasks/1/history /requests/new /requests/new?to=IT /requests/new?q=名刺
	/requests/similar?to=GA&title=台帳 /attachments/1
	/feed /feed?source=1&unread=1&days=7 /feed/latest /feed/latest?source=1&page=2&at=1900000000000000&upto=5
	/feed/liked /feed/dismissed /feed/clippings /feed/clippings?at=1900000000000000&after=9 /feed/opened
	/feed/interests /feed/sources /feed/arrivals?upto=1`)

// grow adds some more of everything that the pages list.
func grow(t *testing.T, s *apptest.Site, round, rows int) {
	source := s.Source(t, "https://news.example/"+db.Decimal(round), false)
	s.Deliver(t, source, Items(1000*round, 4*rows)...)
	OK(t, s.News.AddWatchWords(s.Ctx, s.As(GALead), GA, "半導体"))
	s.SaveForm(t, Purchase())
	for i := range rows {
		s.Ask(t, Seller, GA, "台帳の依頼", "wanted_by", "2027/1/8")
		s.Ask(t, GALead, IT, "台帳の相談", "wanted_by", "2027/1/20")
		s.Add(t, GALead, "台帳の子", "parent", "1", "assignee", "galead", "due", "2027/1/13")
		s.Do(t, GALead, s.Add(t, GALead, "台帳の済み"), tasks.Finish)
		s.Do(t, Seller, s.Fill(t, Seller, 1, "item", "a", "amount", "5"), tasks.Submit)
		Get(s.Tasks.Comment(s.Ctx, s.As(Clerk), 1, "台帳を確認")).Must(t)
		OK(t, s.Tasks.Attach(s.Ctx, s.As(Clerk), 1, tasks.Attachment{Name: "a.txt"}, strings.NewReader("a")))
		OK(t, s.News.Rate(s.Ctx, s.As(GALead), db.ArticleID(i+1), db.Ratings[i%2]))
		Get(s.News.Share(s.Ctx, s.As(Clerk), GA, db.ArticleID(i+1), "参考に")).Must(t)
		OK(t, s.News.Open(s.Ctx, s.As(GALead), db.ArticleID(2*i+1)))
	}
}

func get(t *testing.T, s *apptest.Site, browser *drive.Client, address string) []Query {
	OK(t, browser.Get(address).Expect(http.StatusOK)) // so that what is read once has been
	return s.Queries(func() { browser.Get(address) })
}

func TestAPagesQueriesDoNotGrowWithItsRows(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Add(t, GALead, "台帳の親")
	browser, counts := s.Browser(t, GALead), map[string]int{}
	grow(t, s, 1, 2)
	for _, address := range listingPages {
		counts[address] = len(get(t, s, browser, address))
	}
	grow(t, s, 2, 7) // within one page of the done column, which asks for its end once it is longer
	for _, address := range listingPages {
		if now := len(get(t, s, browser, address)); now != counts[address] {
			t.Errorf("%s took %d queries, and now %d", address, counts[address], now)
		}
	}
}

// The tables that stay small however long an office runs, by name or alias, and what is no table.
var smallEnough = regexp.MustCompile(`^SCAN (CONSTANT|\(subquery|\w+ VIRTUAL TABLE|` +
	`(s|sources|m|models|forms|collections|i|imports|watched|wanted|made|above|below)\b)`)

// The scans that are meant, or that stop after a page: newest first, search through its narrow index, and the leavers.
var needed = regexp.MustCompile(`^SCAN \w+ USING (COVERING )?INDEX (articles_by_time|articles_for_search|people_gone)$`)

func TestNoPageOrChangeScansALargeTable(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Add(t, GALead, "台帳の親")
	browser := s.Browser(t, GALead)
	queries := s.Queries(func() {
		grow(t, s, 1, 2)
		browser.Post("/tasks/2/move", "version", "2", "status", "doing", "after", "4")
		browser.Post("/tasks/4", "version", "1", "title", "改題", "parent", "GA-2")
		browser.Get("/t/GA-1")
	})
	for _, address := range listingPages {
		queries = append(queries, s.Queries(func() { browser.Get(address) })...)
	}
	type step struct {
		ID, Parent, NotUsed int
		Detail              string
	}
	explained := map[string]bool{}
	for _, query := range queries {
		if explained[query.SQL] {
			continue
		}
		explained[query.SQL] = true
		for _, step := range Get(db.All[step](s.DB.Read(s.Ctx), "EXPLAIN QUERY PLAN "+query.SQL, query.Args...)).Must(t) {
			firstRowOnly := strings.HasSuffix(query.SQL, "a.id DESC LIMIT 1")
			scans := strings.HasPrefix(step.Detail, "SCAN") &&
				!smallEnough.MatchString(step.Detail) && !needed.MatchString(step.Detail)
			wasteful := strings.Contains(step.Detail, "AUTOMATIC") || strings.Contains(step.Detail, "ANY(")
			if scans && !firstRowOnly || wasteful {
				t.Errorf("%s in %s", step.Detail, query.SQL)
			}
		}
	}
	Equal(t, len(explained) > 70, true)
}
