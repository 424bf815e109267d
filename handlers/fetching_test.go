package handlers_test

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/dbtest/samples"
	"tasuki/db/news"
	"tasuki/handlers"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
	"tasuki/handlers/jobs"
	"tasuki/handlers/outbound/analyst"
	"tasuki/handlers/outbound/analyst/analysttest"
	"tasuki/handlers/outbound/outboundtest"
	"tasuki/handlers/outbound/rss"
)

const patience = 30 * time.Second

func feedOf(name string, items int) string {
	feed := `<rss version="2.0"><channel><title>` + name + `</title>`
	for i := range items {
		feed += fmt.Sprintf(`<item><title>%s の記事 %d</title><link>https://news.example%s/%d</link></item>`, name, i, name, i)
	}
	return feed + `</channel></rss>`
}

func count(t *testing.T, s *apptest.Site, table string) int {
	return Get(db.One[int](s.DB.Read(s.Ctx), `SELECT count(*) FROM `+table)).Must(t)
}

// inTheBackground runs the jobs until the test ends, or until it stops them.
func inTheBackground(t *testing.T, s *apptest.Site) (stop func()) {
	ctx, cancel := context.WithCancel(s.Ctx)
	var running sync.WaitGroup
	running.Go(func() { s.App.Work(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return stop
}

func fetchNow(t *testing.T, s *apptest.Site) {
	OK(t, jobs.NewFetch(s.News, rss.NewFetcher(outboundtest.Guard(t).Client())).RunOnce(s.Ctx, s.Now()))
}

func TestRealFeedsArriveInTheBackgroundAndLikesChangeTheRanking(t *testing.T) {
	t.Parallel()
	files := outboundtest.Serve(t, http.FileServer(http.Dir(samples.Path(t, "feeds"))).ServeHTTP)
	s := apptest.New(t)
	admin := s.Browser(t, Admin)
	stop := inTheBackground(t, s)
	// The order of arrival decides which articles are found first, and so which are liked.
	for i, name := range []string{"itmedia-aiplus-2026.xml", "zenn-2026.xml", "hatena-hotentry-it-2026.rdf"} {
		preview := admin.Get("/admin/sources?url=" + url.QueryEscape(files+"/"+name))
		contains(t, preview, http.StatusOK, `name="url" value="`+files)
		OK(t, admin.Post("/admin/sources", "url", files+"/"+name).Expect(http.StatusSeeOther))
		Equal(t, drive.Eventually(patience, func() bool { return count(t, s, "sources WHERE fetched_at") > i }), true)
	}
	Equal(t, count(t, s, "articles"), 70)
	stop() // or a model begun on some of the articles could be stored after the one fitted on all
	s.RunJob(t, "analyse")
	var all string
	pageThrough(t, admin, "/feed", func(page drive.Answer) { all += page.Body })
	for _, title := range []string{"オープンなAIセキュリティ", "梨の転売疑惑", "1日500コミット"} {
		Equal(t, strings.Contains(all, title), true)
	}

	onTopic := func() (found int) {
		for _, entry := range strings.Split(admin.Get("/feed").Body, "data-article")[1:6] {
			found += min(1, strings.Count(entry, "Claude"))
		}
		return found
	}
	before := onTopic()
	for _, id := range admin.Get("/search?in=articles&q=Claude").Values("data-article")[:3] {
		admin.Post("/articles/"+id+"/rating", "rating", "like")
	}
	reasons := admin.Get("/feed").Find(`「([^」]+)」に関心`)
	t.Log("of the top five, about Claude:", before, "before and", onTopic(), "after; reasons:", reasons)
	Equal(t, onTopic() > before, true)
	Equal(t, len(s.Visitor().Get("/feed").Values("data-article")), 0)
}

func TestFiftySourcesAtOnceLoseNothing(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	base := outboundtest.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprint(w, feedOf(r.URL.Path, 8))
	})
	for i := range 50 {
		s.Source(t, base+"/"+db.Decimal(i), false)
	}
	fetchNow(t, s)
	Equal(t, count(t, s, "articles"), 400)
}

func TestFetchingIsPolite(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	var mu sync.Mutex
	var asked []string
	base := outboundtest.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		switch asked = append(asked, r.URL.Path+r.Header.Get("If-None-Match")); r.URL.Path {
		case "/old":
			http.Redirect(w, r, "/new", http.StatusMovedPermanently)
		case "/gone":
			w.WriteHeader(http.StatusGone)
		case "/busy":
			w.Header().Set("Retry-After", "7200")
			w.WriteHeader(http.StatusTooManyRequests)
		case "/broken":
			w.WriteHeader(http.StatusInternalServerError)
		default:
			w.Header().Set("ETag", `"1"`)
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(feedOf("/new", 2)))
		}
	})
	for _, path := range []string{"/old", "/gone", "/busy", "/broken"} {
		s.Source(t, base+path, false)
	}
	for range 5 { // two hours
		fetchNow(t, s)
		s.Pass(news.FetchEvery + time.Second)
	}
	tally := map[string]int{}
	for _, request := range asked {
		tally[request]++
	}
	Equal(t, tally, map[string]int{"/old": 1, "/new": 1, `/new"1"`: 4, "/gone": 1, "/busy": 2, "/broken": 3})
	Equal(t, len(s.Browser(t, Admin).Get("/admin/sources").Find(`class="failure">([^<]+)`)), 3)
}

func TestAHangingSourceAnEndlessOneAndAHangingAnalystDelayNothing(t *testing.T) {
	t.Parallel()
	standIn := analysttest.Start(t)
	standIn.SetMode(analysttest.Slow)
	var hanging, sent atomic.Int64
	base := outboundtest.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/hangs":
			hanging.Add(1)
			<-r.Context().Done()
			hanging.Add(-1)
		case "/gigabyte":
			for chunk := []byte(strings.Repeat(" ", 1<<16)); sent.Add(1<<16) < 1<<30; {
				if _, err := w.Write(chunk); err != nil {
					return
				}
			}
		default:
			_, _ = fmt.Fprint(w, feedOf(r.URL.Path, 3))
		}
	})
	client := analyst.Client{BaseURL: standIn.URL, Model: analysttest.Model, Key: analysttest.Key}
	s := apptest.Serve(t, New(t), handlers.Config{Analyst: client})
	reader := s.Browser(t, Clerk)
	for _, path := range []string{"/hangs", "/gigabyte", "/first"} {
		s.Source(t, base+path, false)
	}
	s.Deliver(t, s.Source(t, base+"/earlier", false), Items(1, 1)...)
	inTheBackground(t, s)
	Equal(t, drive.Eventually(patience, func() bool {
		return len(standIn.Articles()) > 0 && count(t, s, "sources WHERE failures") == 1
	}), true)
	s.Source(t, base+"/later", false)
	Equal(t, drive.Eventually(patience, func() bool { return len(reader.Get("/feed").Values("data-article")) == 7 }), true)
	Equal(t, hanging.Load() == 1 && sent.Load() < 64<<20, true)
}

func TestTheAnalystSeesOnlyArticlesAndTheFeedOutlivesItsFailures(t *testing.T) {
	t.Parallel()
	standIn, s := analysttest.Start(t), apptest.New(t)
	source, reader := s.Source(t, "https://news.example/feed", false), s.Browser(t, Clerk)
	analysis := jobs.Analysis{News: s.News, Analyst: analyst.Client{
		HTTP: outboundtest.Guard(t).Client(), BaseURL: standIn.URL, Model: analysttest.Model, Key: analysttest.Key,
	}}
	s.Add(t, Clerk, "社外秘の仕事")
	for i, c := range []struct {
		mode             analysttest.Mode
		fails            bool
		left, summarised int
	}{{analysttest.Nonsensical, false, 0, 0}, {analysttest.Failing, true, 3, 0}, {analysttest.Working, false, 0, 6}} {
		standIn.SetMode(c.mode)
		s.Deliver(t, source, Items(1+3*i, 3)...)
		Equal(t, analysis.RunOnce(s.Ctx, s.Now()) != nil, c.fails)
		page := reader.Get("/feed")
		unanalysed := Get(s.News.Unanalysed(s.Ctx, 9)).Must(t)
		got := [3]int{len(page.Values("data-article")), len(unanalysed), strings.Count(page.Body, "AI 要約")}
		Equal(t, got, [3]int{3 + 3*i, c.left, c.summarised})
	}
	Equal(t, strings.Contains(strings.Join(standIn.Articles(), ""), "社外秘"), false)
	Equal(t, len(Get(s.News.Sources(s.Ctx, access.Operator)).Must(t)), 1)
}

func TestArticlesThatTheAnalystRefusesHoldUpNoOthers(t *testing.T) {
	t.Parallel()
	standIn, s := analysttest.Start(t), apptest.New(t)
	analysis := jobs.Analysis{News: s.News, Analyst: analyst.Client{
		HTTP: outboundtest.Guard(t).Client(), BaseURL: standIn.AzureURL, Model: analysttest.Model, Key: analysttest.Key,
	}}
	items := Items(1, 7)
	for i, word := range []string{analysttest.Filtered, analysttest.Forbidden} {
		for _, refused := range []int{i, len(items) - 1 - i} { // side by side, at both ends of the queue
			items[refused].Title += word
		}
	}
	s.Deliver(t, s.Source(t, "https://news.example/feed", false), items...)
	OK(t, analysis.RunOnce(s.Ctx, s.Now()))
	Equal(t, len(Get(s.News.Unanalysed(s.Ctx, 9)).Must(t)), 0)
	Equal(t, strings.Count(s.Browser(t, Clerk).Get("/feed").Body, "AI 要約"), 3)
	Equal(t, strings.Count(strings.Join(standIn.Articles(), ""), analysttest.Filtered), 2)
}
