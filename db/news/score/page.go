package score

import (
	"cmp"
	"math"
	"slices"
)

// FirstPage is how many articles a reader is offered at once.
const FirstPage = 20

const (
	strongMatch = 2.3 // from here an article of the last day keeps its place on the first page
	wholeWeight = 0.5 // of the whole taste before anything is liked or typed, where one open has 1
	// restWeight is for the parts of a score other than the match, when a claim picks an article. A subject with
	// little news needs its older articles.
	restWeight = 0.5

	// The foot of the page has the latest news, from which a reader can show an interest that we do not know of.
	mostNews        = 12
	leastNews       = 2
	opensPerNews    = 2   // this many opens take one place from it
	familiarPenalty = 0.5 // of a match or a mismatch, when news is picked
)

// claim is what one part of a taste asks of the first page.
type claim struct {
	weight  float32
	matches []float32 // by candidate
	places  float32   // that it has so far
}

// owed is the claim's quotient in the Sainte-Laguë method of sharing seats, which is fair to small parties.
func (c *claim) owed() float32 { return c.weight / (2*c.places + 1) }

// trust is how far a match with the claim lifts an article within the page, so that a stray open seldom leads it.
func (c *claim) trust() float32 { return c.weight / (c.weight + 1) }

// page is a first page in the making.
type page struct {
	standings []standing
	claims    []*claim
	// chosen and left are indexes of candidates.
	chosen, left []int
}

// shareFirstPage takes the order of the candidates that the reader does not know, and shares its first page among
// the subjects that they open: what is never offered is never opened again. The rest follow as they were.
func (p *Profile) shareFirstPage(order []int, standings []standing, candidates []Candidate) []int {
	if len(p.taste.Opened) == 0 || len(order) <= FirstPage {
		return order
	}
	first := page{standings: standings, claims: p.claims(standings, candidates), left: slices.Clone(order)}
	matched := FirstPage - p.placesForNews(candidates)
	for _, i := range order[:matched] {
		if candidates[i].Age <= day && standings[i].match >= strongMatch*p.confidence() {
			first.add(i, nil)
		}
	}
	for len(first.chosen) < matched {
		first.serveNext()
	}
	slices.SortStableFunc(first.chosen, func(a, b int) int { return cmp.Compare(standings[b].score, standings[a].score) })
	for len(first.chosen) < FirstPage {
		first.addNews()
	}
	return append(first.chosen, first.left...)
}

// placesForNews is none until a page of articles has arrived since the reader's last open.
func (p *Profile) placesForNews(candidates []Candidate) int {
	if candidates[FirstPage-1].PassedOver > 0 {
		return 0
	}
	opens := len(p.taste.Opened) + opensPerLike*p.stated
	return max(leastNews, mostNews-opens/opensPerNews)
}

// claims gives one for the whole taste, and one for each theme. Weights grow with the square root of what the
// reader did, so that a subject which is opened more, and so offered more, does not take over.
func (p *Profile) claims(standings []standing, candidates []Candidate) []*claim {
	whole := &claim{weight: wholeWeight + opensPerLike*sqrt(float32(p.stated)), matches: make([]float32, len(standings))}
	for i := range standings {
		whole.matches[i] = standings[i].match
	}
	claims := []*claim{whole}
	vectors, confidence := vectorsIn(candidates), p.confidence()
	for _, t := range p.model.themesOf(p.taste) {
		matches := t.subject.likeness(vectors)
		for i := range matches {
			matches[i] *= confidence
		}
		claims = append(claims, &claim{weight: sqrt(t.support), matches: matches})
	}
	return claims
}

// serveNext gives the claim that is owed most its best article.
func (p *page) serveNext() {
	turn := p.claims[0]
	for _, c := range p.claims {
		if c.owed() > turn.owed() {
			turn = c
		}
	}
	p.add(p.best(func(i int) float32 { return turn.matches[i] + restWeight*p.standings[i].rest() }), turn)
}

// addNews adds the best article on a subject that the reader has neither asked for nor dismissed.
func (p *page) addNews() {
	p.add(p.best(func(i int) float32 {
		s := &p.standings[i]
		return s.rest() - familiarPenalty*max(s.match, -s.match)
	}), nil)
}

func (p *page) best(worth func(candidate int) float32) (best int) {
	most := float32(math.Inf(-1))
	for _, i := range p.left {
		if w := worth(i); w > most {
			best, most = i, w
		}
	}
	return best
}

// add puts a candidate on the page, with its best match to any claim. It counts for the claim that picked it, if
// one did, and for all that it matches at least half as well.
func (p *page) add(i int, picker *claim) {
	s := &p.standings[i]
	rest := s.rest()
	for _, c := range p.claims {
		s.match = max(s.match, c.matches[i])
		s.score = max(s.score, c.trust()*c.matches[i]+rest)
	}
	for _, c := range p.claims {
		if c == picker || c.matches[i] >= s.match/2 {
			c.places++
		}
	}
	at := slices.Index(p.left, i)
	p.chosen, p.left = append(p.chosen, i), slices.Delete(p.left, at, at+1)
}
