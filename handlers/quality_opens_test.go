package handlers_test

import (
	"cmp"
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

// habit is how a reader who rates nothing reads.
type habit struct {
	before int // the articles on each topic that they have opened before the first day
	daily  int // the most opens in a day
}

var habits = []habit{{2, 1}, {2, 3}, {2, 5}, {1, 1}, {1, 3}, {1, 5}, {0, 1}, {0, 3}, {0, 5}}

// opener is a reader with a habit.
type opener struct {
	episode
	habit
	browser *drive.Client
	dice    *rand.Rand
}

// begin opens the first few articles on each of the reader's topics.
func (o opener) begin(t *testing.T, n newsroom, articles []labelled) {
	for _, topic := range o.Topics {
		opened := 0
		for _, a := range articles {
			if opened < o.before && isAbout(topic)(a) {
				n.post(t, o.browser, a.ID, "/open")
				opened++
			}
		}
	}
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

// lastMorning has a person for each habit read an episode's topics for twenty days, and gives each one's next
// first page. What they opened before is among some older articles.
func lastMorning(t *testing.T, e episode, older []labelled, days [][]labelled) (pages [][]labelled) {
	n := newNewsroom(t)
	n.publish(t, older, 30*24*time.Hour)
	var openers []opener
	for i, h := range habits {
		o := opener{e, h, n.Browser(t, Admin+db.PersonID(i)), rand.New(rand.NewPCG(uint64(e.Reader), uint64(i)))}
		o.begin(t, n, older)
		openers = append(openers, o)
	}
	for _, arrivals := range days {
		n.Pass(24 * time.Hour)
		n.publish(t, arrivals, 0)
		n.RunJob(t, "analyse")
		pages = nil
		for _, o := range openers {
			page := n.firstPage(t, o.browser)
			pages = append(pages, page)
			o.read(t, n, page)
		}
	}
	return pages
}

// newsFor gives 21 days of arrivals, which end with the reader's own candidates and before them go round the set,
// and apart from those the articles that the episode says they liked.
func (e episode) newsFor(articles []labelled, daily int) (older []labelled, days [][]labelled) {
	end := e.Start + e.Count
	var stream []labelled
	for _, a := range slices.Concat(articles[end:], articles[:end]) {
		if slices.Contains(e.Liked, a.ID) {
			older = append(older, a)
		} else {
			stream = append(stream, a)
		}
	}
	return older, slices.Collect(slices.Chunk(stream[len(stream)-21*daily:], daily))
}

// bothTopicsGoal is the share of readers who should still see both of their topics after twenty days.
const bothTopicsGoal = 0.7

// shortOfGoal has, by arrivals a day, the habits that miss the goal, with the share that they must not fall below.
// Such readers never meet their second topic, or have opened all that can be found on it.
var shortOfGoal = map[int]map[habit]float64{
	150: {{0, 1}: 0.35, {0, 3}: 0.45, {0, 5}: 0.55},
	50:  {{2, 3}: 0.55, {2, 5}: 0.5, {1, 3}: 0.55, {1, 5}: 0.45, {0, 1}: 0.4, {0, 3}: 0.45, {0, 5}: 0.5},
}

func TestQualityKeepsBothTopicsThroughTwentyDaysOfOpens(t *testing.T) {
	t.Parallel()
	articles := jsonLines[labelled](t, "ranking/articles.jsonl")
	episodes := slices.DeleteFunc(heldOut(t), func(e episode) bool { return len(e.Topics) != 2 })
	if *readers < 10 { // one of them takes seconds
		episodes = episodes[:min(len(episodes), 1)]
	}
	count := float64(len(episodes))
	for _, daily := range []int{150, 50} {
		t.Run(db.Decimal(daily), func(t *testing.T) {
			t.Parallel()
			both, precision := make([]float64, len(habits)), make([]float64, len(habits))
			for _, e := range episodes {
				t.Run("reader", func(t *testing.T) {
					older, days := e.newsFor(articles, daily)
					for i, page := range lastMorning(t, e, older, days) {
						both[i] += e.hasBoth(page)
						precision[i] += e.precision(page)
					}
				})
			}
			var surplus float64
			for i, h := range habits {
				share, least := both[i]/count, cmp.Or(shortOfGoal[daily][h], bothTopicsGoal)
				t.Logf("%.0f readers, %+v: both topics %.2f, precision %.2f", count, h, share, precision[i]/count)
				if slack() == 0 && share < least {
					t.Errorf("%+v: fewer than %.2f see both topics on the last morning", h, least)
				}
				surplus += (share - least) / float64(len(habits))
			}
			// A few readers say nothing of one habit, but something of them all.
			if surplus < -slack() {
				t.Errorf("the shares that see both topics are %.2f short on average", -surplus)
			}
		})
	}
}
