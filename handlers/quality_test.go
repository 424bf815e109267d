package handlers_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"net/http"
	"slices"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/dbtest/samples"
	"tasuki/db/news"
	"tasuki/db/news/item"
	"tasuki/db/news/score"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
)

var readers = flag.Int("readers", 4, "how many of the 200 simulated readers go through the pages")

func jsonLines[V any](t *testing.T, name string) (values []V) {
	for lines := json.NewDecoder(bytes.NewReader(samples.Read(t, name))); lines.More(); {
		var value V
		OK(t, lines.Decode(&value))
		values = append(values, value)
	}
	return values
}

type labelled struct {
	ID, Title, Summary string
	Topics             []string
}

type episode struct {
	Reader                  int
	Cond                    string
	Liked, Disliked, Topics []string
	Start                   int `json:"cand_start"`
	Count                   int `json:"cand_count"`
}

func (e episode) wants(a labelled) float64 {
	if slices.ContainsFunc(a.Topics, func(topic string) bool { return slices.Contains(e.Topics, topic) }) {
		return 1.0 / news.PageSize
	}
	return 0
}

// newsroom is an office with five sources, which deliver labelled articles.
type newsroom struct {
	*apptest.Site
	sources []news.Source
	byID    map[string]labelled
}

func newNewsroom(t *testing.T) newsroom {
	n := newsroom{Site: apptest.New(t), byID: map[string]labelled{}}
	for i := range 5 {
		n.sources = append(n.sources, n.Source(t, "https://s"+db.Decimal(i)+".example/feed", false))
	}
	return n
}

// publish delivers articles from the sources in turn, spread over a day that ended some time ago.
func (n newsroom) publish(t *testing.T, articles []labelled, ago time.Duration) {
	items := make([][]item.Item, len(n.sources))
	for i, a := range articles {
		n.byID[a.ID] = a
		age := ago + 24*time.Hour*time.Duration(len(articles)-i)/time.Duration(len(articles))
		items[i%5] = append(items[i%5], item.Item{
			Title: a.Title, Summary: a.Summary, Link: "https://news.example/" + a.ID, Published: n.Now().Add(-age),
		})
	}
	for i, source := range n.sources {
		n.Deliver(t, source, items[i]...)
	}
}

// post sends one of an article's forms.
func (n newsroom) post(t *testing.T, reader *drive.Client, id, action string, fields ...string) {
	const find = `SELECT id FROM articles WHERE link = ?`
	stored := Get(db.One[db.ArticleID](n.DB.Read(n.Ctx), find, "https://news.example/"+id)).Must(t)
	OK(t, reader.Post("/articles/"+db.Decimal(stored)+action, fields...).Expect(http.StatusSeeOther))
}

func (n newsroom) firstPage(t *testing.T, reader *drive.Client) (page []labelled) {
	for _, id := range reader.Get("/feed").Find(`<h2><a href="https://news.example/([^"]+)`) {
		page = append(page, n.byID[id])
	}
	Equal(t, len(page), news.PageSize)
	return page
}

// newsroomOf has only an episode's candidates, from one day, and the older articles that its reader knows.
func newsroomOf(t *testing.T, e episode, articles []labelled, byID map[string]labelled) newsroom {
	n := newNewsroom(t)
	var known []labelled
	for _, id := range slices.Concat(e.Liked, e.Disliked) {
		known = append(known, byID[id])
	}
	n.publish(t, known, 30*24*time.Hour)
	n.publish(t, articles[e.Start:e.Start+e.Count], 0)
	n.RunJob(t, "analyse")
	return n
}

func (e episode) precision(page []labelled) (precision float64) {
	for _, a := range page {
		precision += e.wants(a)
	}
	return precision
}

// throughThePages gives the precision on the first page of a reader who rates.
func throughThePages(t *testing.T, e episode, articles []labelled, byID map[string]labelled) float64 {
	n := newsroomOf(t, e, articles, byID)
	reader := n.Browser(t, Clerk)
	for rating, ids := range map[string][]string{"like": e.Liked, "dismiss": e.Disliked} {
		for _, id := range ids {
			n.post(t, reader, id, "/rating", "rating", rating)
		}
	}
	return e.precision(n.firstPage(t, reader))
}

func fromTheScorer(e episode, model *score.Model, articles []labelled, byID map[string]labelled) (precision float64) {
	analyse := func(a labelled) *score.Vector { return model.Analyse(score.Text{Title: a.Title, Summary: a.Summary}) }
	var taste score.Taste
	for _, id := range e.Liked {
		taste.Liked = append(taste.Liked, analyse(byID[id]))
	}
	for _, id := range e.Disliked {
		taste.Dismissed = append(taste.Dismissed, analyse(byID[id]))
	}
	var candidates []score.Candidate
	for _, a := range articles[e.Start : e.Start+e.Count] {
		candidates = append(candidates, score.Candidate{Vector: analyse(a)})
	}
	for _, placed := range model.Profile(taste).Rank(candidates)[:news.PageSize] {
		precision += e.wants(articles[e.Start+placed.Index])
	}
	return precision
}

func TestTheScorersQualitySurvivesThePage(t *testing.T) {
	t.Parallel()
	articles, byID := jsonLines[labelled](t, "ranking/articles.jsonl"), map[string]labelled{}
	var texts []score.Text
	for _, a := range articles {
		byID[a.ID], texts = a, append(texts, score.Text{Title: a.Title, Summary: a.Summary})
	}
	model, conditions := score.Fit(texts), []string{"k10"}
	if *readers == 200 {
		conditions = []string{"k3", "k10", "k30"}
	}
	for _, condition := range conditions {
		episodes := slices.DeleteFunc(jsonLines[episode](t, "ranking/episodes.jsonl"), func(e episode) bool {
			return e.Cond != condition
		})
		var paged, pure float64
		for i := range *readers {
			e := episodes[i*len(episodes) / *readers]
			t.Run(condition, func(t *testing.T) { paged += throughThePages(t, e, articles, byID) / float64(*readers) })
			pure += fromTheScorer(e, model, articles, byID) / float64(*readers)
		}
		t.Logf("%s, %d readers: %.3f through the pages, %.3f from the scorer", condition, *readers, paged, pure)
		if paged < pure-0.05 {
			t.Error("the page loses more than .05")
		}
	}
}
