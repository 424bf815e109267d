package score

import (
	"math"
	"slices"
)

// FirstPage is how many articles a reader is offered at once.
const FirstPage = 20

const (
	strongMatch  = 2.3 // from here a new article keeps its place on the first page
	varietyPool  = 200 // the newest candidates, which compete for the other places
	varietyOpens = 20  // the newest opens, each of which asks for an article like it; and as many dismissals

	// What an article is worth to the page is in likenesses, which run up to about 1.
	followUpBonus = 2    // for being like an open
	answeredShare = 0.7  // of an open's likeness to the page so far, which it no longer asks for
	repeatPenalty = 1.5  // for being like an article on the page so far
	meritWeight   = 0.15 // of its score apart from the match
	// unwantedPenalty is for being like a dismissal. It outweighs an open, and is worse than a repeat even then.
	unwantedPenalty = followUpBonus/openToDismissal + repeatPenalty
)

// variety widens the first page of a reader who teaches mostly by opening. They can only open what is offered, so
// a page of their best matches would never hear of another subject, and their commonest would push out the rest.
type variety struct {
	model                      *Model
	opened, dismissed, ignored []*Vector
}

func (m *Model) varietyFor(t Taste) *variety {
	v := &variety{
		model:  m,
		opened: t.Opened[:min(len(t.Opened), varietyOpens)], dismissed: t.Dismissed[:min(len(t.Dismissed), varietyOpens)],
	}
	for _, word := range t.Ignored {
		v.ignored = append(v.ignored, m.analyseWord(word))
	}
	return v
}

// widen takes the order of the candidates that the reader does not know. Of its first page, what is new and has a
// good claim stays. The other places go, one at a time, to what adds most to the page. The rest follow as they were.
func (p *Profile) widen(order []int, standings []standing, candidates []Candidate) []int {
	if p.variety == nil || len(order) <= FirstPage {
		return order
	}
	page := p.variety.newPage(candidates)
	for _, i := range order[:FirstPage] {
		c, s := candidates[i], standings[i]
		// The newest are new even to a reader who has just opened something.
		isNew := c.PassedOver <= candidates[FirstPage-1].PassedOver
		if isNew && (s.match >= strongMatch*p.main.confidence || s.typed != NoReason || c.OfficeLikes > 0) {
			page.add(i)
		}
	}
	for len(page.chosen) < FirstPage {
		page.add(page.best())
	}
	return append(page.chosen, slices.DeleteFunc(order, func(i int) bool { return page.has[i] })...)
}

// page is a first page in the making.
type page struct {
	candidates []Candidate
	chosen     []int
	has        []bool // by candidate

	pool    *pool
	indexes []int       // of the pool's articles among the candidates
	worth   []float32   // of each, whatever else is on the page
	repeats []float32   // its greatest likeness to an article on the page
	toOpens [][]float32 // its likeness to each open
	asked   []float32   // its askedFor, when that was last worked out
	// answered is each open's greatest likeness to an article on the page.
	answered []float32
}

func (v *variety) newPage(candidates []Candidate) *page {
	p := &page{candidates: candidates, has: make([]bool, len(candidates)), answered: make([]float32, len(v.opened))}
	var articles []*Vector
	for i, c := range candidates {
		if !c.Known && len(articles) < varietyPool {
			articles = append(articles, c.vector())
			p.indexes = append(p.indexes, i)
			p.worth = append(p.worth, meritWeight*c.apartFromMatch())
		}
	}
	p.pool = v.model.poolOf(articles)
	p.repeats = make([]float32, len(articles))
	for _, opened := range v.opened {
		p.toOpens = append(p.toOpens, p.pool.likenessTo(opened, v.ignored))
	}
	unwanted := make([]float32, len(articles))
	for _, dismissed := range v.dismissed {
		raise(unwanted, p.pool.likenessTo(dismissed, v.ignored))
	}
	p.asked = make([]float32, len(articles))
	for at := range articles {
		p.asked[at] = p.askedFor(at)
		p.worth[at] -= unwantedPenalty * unwanted[at]
	}
	return p
}

func (p *page) add(candidate int) {
	p.chosen = append(p.chosen, candidate)
	p.has[candidate] = true
	raise(p.repeats, p.pool.likenessTo(p.candidates[candidate].vector(), nil))
	if at, inPool := slices.BinarySearch(p.indexes, candidate); inPool {
		for open, likeness := range p.toOpens {
			p.answered[open] = max(p.answered[open], likeness[at])
		}
	}
}

// best is the candidate that adds most: one like an open that the page has nothing for, or else one unlike the page.
func (p *page) best() int {
	best, most := -1, float32(math.Inf(-1))
	for at, candidate := range p.indexes {
		// What is asked for only falls, so it is worked out again only for an article that could still win.
		if p.has[candidate] || p.adds(at) <= most {
			continue
		}
		p.asked[at] = p.askedFor(at)
		if p.adds(at) > most {
			best, most = candidate, p.adds(at)
		}
	}
	return best
}

func (p *page) adds(at int) float32 {
	return p.worth[at] + followUpBonus*p.asked[at] - repeatPenalty*p.repeats[at]
}

// askedFor is the most that an article is like an open, beyond what the page has for that open.
func (p *page) askedFor(at int) (most float32) {
	for open, likeness := range p.toOpens {
		if asked := likeness[at] - answeredShare*p.answered[open]; asked > most {
			most = asked
		}
	}
	return most
}

// raise lifts each value to the other list's.
func raise(values, to []float32) {
	for i, x := range to {
		if x > values[i] {
			values[i] = x
		}
	}
}
