package handlers_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tasuki/db"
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

// opener is a reader who rates nothing.
type opener struct {
	episode
	browser *drive.Client
	dice    *rand.Rand
	daily   int // the most opens in a day
}

// read opens a few of the first page's articles on the reader's topics, and now and then another.
func (o opener) read(t *testing.T, n newsroom, page []labelled) {
	opened := 0
	for _, i := range o.dice.Perm(len(page)) {
		if opened < o.daily && (o.wants(page[i]) > 0 || o.dice.Float64() < 0.04) {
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

// twentyDays has three people with an episode's topics begin with nothing, and open up to one, two and three
// articles a day. It gives each one's first pages, up to that of the morning after.
func twentyDays(t *testing.T, e episode, days [][]labelled) (pages [3][][]labelled) {
	n := newNewsroom(t)
	var openers []opener
	for i, person := range []db.PersonID{Clerk, Seller, GALead} {
		dice := rand.New(rand.NewPCG(uint64(e.Reader), uint64(i)))
		openers = append(openers, opener{e, n.Browser(t, person), dice, i + 1})
	}
	for _, arrivals := range days {
		n.publish(t, arrivals, 0)
		n.RunJob(t, "analyse")
		for i, o := range openers {
			page := n.firstPage(t, o.browser)
			pages[i] = append(pages[i], page)
			o.read(t, n, page)
		}
		n.Pass(24 * time.Hour)
	}
	return pages
}

func TestQualityFindsASecondTopicInTwentyDaysOfOpens(t *testing.T) {
	t.Parallel()
	articles := jsonLines[labelled](t, "ranking/articles.jsonl")
	episodes := slices.DeleteFunc(heldOut(t), func(e episode) bool { return len(e.Topics) != 2 })
	share := 1 / float64(len(episodes))
	for _, daily := range []int{50, 150} {
		t.Run(db.Decimal(daily), func(t *testing.T) {
			var lastDay, lastThree, precision [3]float64
			var published float64
			for _, e := range episodes {
				// The days end with the reader's own candidates, and before them go round the set.
				end := e.Start + e.Count
				stream := slices.Concat(articles[end:], articles[:end])[len(articles)-21*daily:]
				days := slices.Collect(slices.Chunk(stream, daily))
				published += share * e.hasBoth(days[20])
				t.Run("reader", func(t *testing.T) {
					for i, pages := range twentyDays(t, e, days) {
						lastDay[i] += share * e.hasBoth(pages[20])
						lastThree[i] += share * e.hasBoth(slices.Concat(pages[18:]...))
						precision[i] += share * e.precision(pages[20])
					}
				})
			}
			t.Logf("%d readers, with 1, 2 and 3 opens a day: both topics on the last day %.2f, in the last three %.2f",
				len(episodes), lastDay, lastThree)
			t.Logf("precision on the last day %.2f; its arrivals have both topics for %.2f", precision, published)
			if (lastThree[0]+lastThree[1]+lastThree[2])/3 < 0.7-slack() {
				t.Error("fewer than 70% see both topics in the last three days")
			}
		})
	}
}
