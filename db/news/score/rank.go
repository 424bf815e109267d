package score

import (
	"math"
	"slices"
	"time"

	"tasuki/db"
)

// Candidate is an article to be ranked.
type Candidate struct {
	// Vector may be nil for an article that is not analysed yet, which then matches nothing.
	Vector      *Vector
	Age         time.Duration
	OfficeLikes int
	// PassedOver is how many other articles the reader has opened since this one arrived.
	PassedOver int
	// Known is whether the reader has liked or opened its story.
	Known bool
	// Importance is the analyst's, up to 1. Zero means unknown.
	Importance float32
	Source     db.SourceID
}

// Reason says why an article is where it is. From zero up, it is the index in
// Profile.Interests of a word that the article contains.
type Reason int16

// The reasons that name no word.
const (
	NoReason      Reason = -1 - iota
	ReasonSimilar        // close to what the reader liked
	ReasonOpened         // close to what the reader opens
	ReasonPopular        // liked in the office
)

// Placed is a candidate in its place.
type Placed struct {
	Index  int // among the candidates
	Reason Reason
}

// Scores are in standard deviations of the match between the reader and the candidates.
const (
	agePenalty        = 0.5  // for each doubling of one plus the age in days
	passedOverPenalty = 0.75 // for each doubling of one plus the opens since it arrived
	officeBonus       = 0.6  // for each doubling of one plus the likes
	importanceBonus   = 1.5  // from the least important to the most
	sourceCrowding    = 0.1  // for each doubling of one plus the better articles of the same source
	newcomerCrowding  = 0.3  // the same, when there is no taste to go by
	clearMatch        = 1.5  // from here an article is called similar
)

const day = 24 * time.Hour

// standing is how one candidate is doing.
type standing struct {
	match, score float32
	typed        Reason // the typed word that it contains
}

// rest is the part of the score that does not depend on what the article says.
func (s *standing) rest() float32 { return s.score - s.match }

var unanalysed Vector

func (c Candidate) vector() *Vector {
	if c.Vector == nil {
		return &unanalysed
	}
	return c.Vector
}

func vectorsIn(candidates []Candidate) []*Vector {
	vectors := make([]*Vector, len(candidates))
	for i, c := range candidates {
		vectors[i] = c.vector()
	}
	return vectors
}

// Rank takes candidates newest first, and returns each once, best first. Equals keep their order.
func (p *Profile) Rank(candidates []Candidate) []Placed {
	whole := p.model.directionOf(p.taste, p.typedVectors)
	defer whole.release()
	standings := p.match(whole, candidates)
	for i, c := range candidates {
		standings[i].score = standings[i].match + c.merit() - passedOverPenalty*doublings(float64(c.PassedOver))
	}
	order := make(ranking, len(candidates))
	order.sort(standings)
	p.spread(order, standings, candidates)
	order.sort(standings)

	// Known stories go last. They would match best, and fill the first page with old news.
	unknown, known := order.byKnown(candidates)
	indexes := append(p.shareFirstPage(unknown, standings, candidates), known...)
	placed := make([]Placed, len(order))
	for place, i := range indexes {
		placed[place] = Placed{i, p.explain(candidates[i], &standings[i])}
	}
	p.creditOpens(placed, candidates, whole)
	return placed
}

// merit is the part of the score that is the same for every reader.
func (c Candidate) merit() float32 {
	merit := officeBonus*doublings(float64(c.OfficeLikes)) - agePenalty*doublings(c.Age.Hours()/24)
	if c.Importance > 0 {
		merit += importanceBonus * (min(c.Importance, 1) - 0.5)
	}
	return merit
}

func doublings(x float64) float32 {
	if x <= 0 {
		return 0
	}
	return float32(math.Log(1+x) / math.Ln2)
}

// spread marks each candidate down for the better ones of the same source, so that a busy one does not fill the page.
func (p *Profile) spread(order ranking, standings []standing, candidates []Candidate) {
	crowding := float32(sourceCrowding)
	if p.IsNewcomer() {
		crowding = newcomerCrowding
	}
	bySource := make(map[db.SourceID]float64, 64)
	for place := range order {
		i := order.at(place)
		s, source := &standings[i], candidates[i].Source
		s.score -= crowding * doublings(bySource[source])
		bySource[source]++
	}
}

func (p *Profile) explain(c Candidate, s *standing) Reason {
	if s.typed != NoReason {
		return s.typed
	}
	if s.match > 0 {
		best := NoReason
		for _, w := range c.vector().keywords.withParts(p.learntParts) {
			if index, learnt := p.learnt[w.key]; learnt && (best == NoReason || index < best) {
				best = index
			}
		}
		if best != NoReason {
			return best
		}
		if s.match >= clearMatch && p.stated == 0 {
			return ReasonOpened
		}
		if s.match >= clearMatch {
			return ReasonSimilar
		}
	}
	if c.OfficeLikes > 0 {
		return ReasonPopular
	}
	return NoReason
}

// creditOpens changes the reason of the similar articles that owe more to opens than to what was liked and typed.
func (p *Profile) creditOpens(placed []Placed, candidates []Candidate, whole *direction) {
	if p.stated == 0 || len(p.taste.Opened) == 0 {
		return
	}
	opened := p.model.directionOf(Taste{Opened: p.taste.Opened, Ignored: p.taste.Ignored}, nil)
	defer opened.release()
	for place, at := range placed {
		if at.Reason != ReasonSimilar {
			continue
		}
		b := candidates[at.Index].vector().bag
		if opened.terms.dot(b) > whole.terms.dot(b) {
			placed[place].Reason = ReasonOpened
		}
	}
}

// ranking is candidates in order. Each number has the negated score in its upper half and the candidate's
// index in its lower, so that a plain sort of integers puts the best first and keeps equals in their order.
type ranking []int64

func (r ranking) sort(standings []standing) {
	const precision = 1 << 20
	for i := range standings {
		r[i] = int64(-standings[i].score*precision)<<32 | int64(i)
	}
	slices.Sort(r)
}

func (r ranking) at(place int) int { return int(uint32(r[place])) }

// byKnown gives in order the indexes of the candidates that the reader does not know, and of those that they do.
func (r ranking) byKnown(candidates []Candidate) (unknown, known []int) {
	unknown = make([]int, 0, len(r))
	for place := range r {
		if i := r.at(place); candidates[i].Known {
			known = append(known, i)
		} else {
			unknown = append(unknown, i)
		}
	}
	return unknown, known
}
