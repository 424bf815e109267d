package handlers_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	. "tasuki/db/dbtest"
	"tasuki/handlers/apptest/drive"
)

// heldOut gives the half of the readers on whom no weight for opens was chosen, as far as -readers allows.
func heldOut(t *testing.T) []episode {
	episodes := slices.DeleteFunc(jsonLines[episode](t, "ranking/episodes.jsonl"), func(e episode) bool {
		return e.Cond != "k30" || e.Reader%4 < 2
	})
	return episodes[:min(len(episodes), *readers)]
}

// slack is what the figures of only a few readers may lack by chance.
func slack() float64 {
	if *readers < 100 {
		return 0.2
	}
	return 0
}

func TestQualityFromOpensAlone(t *testing.T) {
	t.Parallel()
	articles, byID := jsonLines[labelled](t, "ranking/articles.jsonl"), map[string]labelled{}
	for _, a := range articles {
		byID[a.ID] = a
	}
	episodes, precision := heldOut(t), map[int]float64{}
	for _, e := range episodes {
		t.Run("reader", func(t *testing.T) {
			n := newsroomOf(t, e, articles, byID)
			reader := n.Browser(t, Clerk)
			for round := range 3 {
				for _, id := range slices.Concat(e.Liked[4*round:4*round+4], e.Disliked[round:round+1]) {
					n.post(t, reader, id, "/open")
				}
				precision[5*round+5] += e.precision(n.firstPage(t, reader)) / float64(len(episodes))
			}
		})
	}
	t.Logf("%d readers: %.3f after 5 opens, %.3f after 10, %.3f after 15",
		len(episodes), precision[5], precision[10], precision[15])
	if precision[5] < 0.63-slack() || precision[15] < 0.78-slack() {
		t.Error("precision is below .63 after 5 opens, or .78 after 15")
	}
}

const dailyArticles, dailyOpens = 150, 3

// opener is a reader who rates nothing.
type opener struct {
	episode
	browser *drive.Client
	dice    *rand.Rand
}

// read opens a few of the first page's articles on the reader's topics, and now and then another.
func (o opener) read(t *testing.T, n newsroom) {
	page, opened := n.firstPage(t, o.browser), 0
	for _, i := range o.dice.Perm(len(page)) {
		if opened < dailyOpens && (o.wants(page[i]) > 0 || o.dice.Float64() < 0.04) {
			n.post(t, o.browser, page[i].ID, "/open")
			opened++
		}
	}
}

func isAbout(topic string) func(labelled) bool {
	return func(a labelled) bool { return slices.Contains(a.Topics, topic) }
}

// hasBoth is 1 if the articles have both of the reader's topics, and otherwise 0.
func (e episode) hasBoth(articles []labelled) float64 {
	if slices.ContainsFunc(articles, isAbout(e.Topics[0])) && slices.ContainsFunc(articles, isAbout(e.Topics[1])) {
		return 1
	}
	return 0
}

// twentyDays has two people with an episode's topics read for twenty days, and gives their first pages on the
// morning after. One of them has first opened an older article on either topic, and the other nothing.
func twentyDays(t *testing.T, e episode, stream, older []labelled) (started, unstarted []labelled) {
	n := newNewsroom(t)
	n.publish(t, older, 30*24*time.Hour)
	openers := []opener{
		{e, n.Browser(t, Clerk), rand.New(rand.NewPCG(uint64(e.Reader), 1))},
		{e, n.Browser(t, Seller), rand.New(rand.NewPCG(uint64(e.Reader), 2))},
	}
	for _, topic := range e.Topics {
		n.post(t, openers[0].browser, older[slices.IndexFunc(older, isAbout(topic))].ID, "/open")
	}
	days := slices.Collect(slices.Chunk(stream, dailyArticles))
	for _, arrivals := range days[:20] {
		n.publish(t, arrivals, 0)
		n.RunJob(t, "analyse")
		for _, o := range openers {
			o.read(t, n)
		}
		n.Pass(24 * time.Hour)
	}
	n.publish(t, days[20], 0)
	return n.firstPage(t, openers[0].browser), n.firstPage(t, openers[1].browser)
}

func TestQualityKeepsASecondTopicThroughTwentyDaysOfOpens(t *testing.T) {
	t.Parallel()
	articles := jsonLines[labelled](t, "ranking/articles.jsonl")
	episodes := slices.DeleteFunc(heldOut(t), func(e episode) bool { return len(e.Topics) != 2 })
	var kept, found, published float64
	for _, e := range episodes {
		// The days end with the reader's own candidates, and before them go round the set.
		end := e.Start + e.Count
		stream := slices.Concat(articles[end:], articles[:end])[len(articles)-21*dailyArticles:]
		older := slices.DeleteFunc(slices.Clone(articles), func(a labelled) bool { return !slices.Contains(e.Liked, a.ID) })
		t.Run("reader", func(t *testing.T) {
			started, unstarted := twentyDays(t, e, stream, older)
			kept += e.hasBoth(started) / float64(len(episodes))
			found += e.hasBoth(unstarted) / float64(len(episodes))
			published += e.hasBoth(stream[20*dailyArticles:]) / float64(len(episodes))
		})
	}
	t.Logf("%d readers: both topics are seen by %.2f, by %.2f without a start, and the last day has them for %.2f",
		len(episodes), kept, found, published)
	if kept < 0.7-slack() {
		t.Error("fewer than 70% still see both topics")
	}
}
