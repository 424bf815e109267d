package score

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tasuki/db/dbtest/samples"
)

var everyCondition = flag.Bool("every-condition", false, "evaluate all ten conditions, and refit for every reader")

type taggedArticle struct {
	ID, Title, Summary string
	Topics             []string
}

// episode is one simulated reader under one condition.
type episode struct {
	Condition                                  string `json:"cond"`
	Reader                                     int
	Liked, Disliked, Keywords, Topics, Exclude []string
	Start                                      int `json:"cand_start"`
	Count                                      int `json:"cand_count"`
}

type testSet struct {
	articles   []taggedArticle
	lines      map[string]int
	conditions []string
	episodes   map[string][]episode
}

func readLines[T any](t testing.TB, name string) (rows []T) {
	t.Helper()
	for line := range bytes.Lines(samples.Read(t, name)) {
		var row T
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		rows = append(rows, row)
	}
	return rows
}

func readTestSet(t testing.TB) testSet {
	t.Helper()
	articles := readLines[taggedArticle](t, "ranking/articles.jsonl")
	set := testSet{articles: articles, lines: map[string]int{}, episodes: map[string][]episode{}}
	for line, a := range set.articles {
		set.lines[a.ID] = line
	}
	for _, e := range readLines[episode](t, "ranking/episodes.jsonl") {
		if set.episodes[e.Condition] == nil {
			set.conditions = append(set.conditions, e.Condition)
		}
		set.episodes[e.Condition] = append(set.episodes[e.Condition], e)
	}
	return set
}

// scorer is a model with the articles that it has analysed, by line.
type scorer struct {
	*Model
	vectors map[int]*Vector
}

// fit hides the tags: a ranker sees only title and summary.
func (s testSet) fit(lines []int) scorer {
	texts := make([]Text, len(lines))
	for i, line := range lines {
		texts[i] = Text{Title: s.articles[line].Title, Summary: s.articles[line].Summary}
	}
	fitted := scorer{Fit(texts), map[int]*Vector{}}
	for i, line := range lines {
		fitted.vectors[line] = fitted.Analyse(texts[i])
	}
	return fitted
}

func newestFirst(start, count int) (lines []int) {
	for line := start + count - 1; line >= start; line-- {
		lines = append(lines, line)
	}
	return lines
}

// ownArticles are all that an office would hold if it had only this reader's candidates and rated articles.
func (s testSet) ownArticles(e episode) []int {
	lines := newestFirst(e.Start, e.Count)
	for _, id := range slices.Concat(e.Liked, e.Disliked) {
		lines = append(lines, s.lines[id])
	}
	return lines
}

// top ranks an episode's candidates, with random ages up to maxAge, and returns the first page.
func (s testSet) top(by scorer, e episode, maxAge time.Duration) (page []taggedArticle) {
	vectors := func(ids []string) (rated []*Vector) {
		for _, id := range ids {
			rated = append(rated, by.vectors[s.lines[id]])
		}
		return rated
	}
	excluded := func(line int) bool { return slices.Contains(e.Exclude, s.articles[line].ID) }
	lines := slices.DeleteFunc(newestFirst(e.Start, e.Count), excluded)
	random := rand.New(rand.NewPCG(uint64(e.Reader), 0))
	candidates := make([]Candidate, len(lines))
	for i, line := range lines {
		candidates[i] = Candidate{Vector: by.vectors[line], Age: time.Duration(random.Float64() * float64(maxAge))}
	}
	profile := by.Profile(Taste{Liked: vectors(e.Liked), Dismissed: vectors(e.Disliked), Words: e.Keywords})
	for _, placed := range profile.Rank(candidates)[:FirstPage] {
		page = append(page, s.articles[lines[placed.Index]])
	}
	return page
}

// result sums up first pages.
type result struct{ pages, relevant, twoTopics, sawBoth float64 }

func (r *result) add(e episode, page []taggedArticle) {
	seen := map[string]bool{}
	for _, a := range page {
		unwanted := func(topic string) bool { return !slices.Contains(e.Topics, topic) }
		shared := slices.DeleteFunc(slices.Clone(a.Topics), unwanted)
		for _, topic := range shared {
			seen[topic] = true
		}
		r.relevant += float64(min(len(shared), 1))
	}
	r.pages++
	if len(e.Topics) == 2 {
		r.twoTopics++
	}
	if len(seen) == 2 {
		r.sawBoth++
	}
}

func (r *result) precision() float64  { return r.relevant / r.pages / FirstPage }
func (r *result) bothTopics() float64 { return r.sawBoth / r.twoTopics }

var targets = map[string]float64{"k3": 0.64, "k10": 0.80, "k30": 0.87}

func TestFirstPageMatchesTheReadersTopics(t *testing.T) {
	t.Parallel()
	set := readTestSet(t)
	fitted := set.fit(newestFirst(0, len(set.articles)))
	for _, condition := range set.conditions {
		if targets[condition] == 0 && !*everyCondition {
			continue
		}
		var r result
		for _, e := range set.episodes[condition] {
			r.add(e, set.top(fitted, e, 0))
		}
		t.Logf("%-8s precision %.3f  both topics %.2f", condition, r.precision(), r.bothTopics())
		if r.precision() < targets[condition] {
			t.Errorf("%s: precision is below %.2f", condition, targets[condition])
		}
		if condition == "k10" && r.bothTopics() < 0.65 {
			t.Error("fewer than 65% of two-topic readers see both")
		}
	}
}

func TestPrecisionSurvivesASmallOfficeAndADayOfAges(t *testing.T) {
	t.Parallel()
	set := readTestSet(t)
	conditions, readers := []string{"k30"}, 8 // a fit for every reader takes minutes
	if *everyCondition {
		conditions, readers = []string{"k3", "k10", "k30"}, len(set.episodes["k3"])
	}
	for _, condition := range conditions {
		var r result
		for _, e := range set.episodes[condition][:readers] {
			r.add(e, set.top(set.fit(set.ownArticles(e)), e, 24*time.Hour))
		}
		t.Logf("%-8s precision %.3f  both topics %.2f", condition, r.precision(), r.bothTopics())
		if r.precision() < targets[condition]-0.05 {
			t.Errorf("%s: precision is more than .05 below %.2f", condition, targets[condition])
		}
	}
}
