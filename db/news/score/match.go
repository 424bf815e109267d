package score

import "math"

const (
	latentShare = 0.7 // of the match, the rest being shared terms
	typedBonus  = 2   // in standard deviations, for containing a typed word
	minorWeight = 0.7 // of a match with the minor direction, against one with the main
)

// match measures each candidate against the reader's taste.
func (p *Profile) match(candidates []Candidate) []standing {
	vectors := vectorsIn(candidates)
	matches := p.main.likeness(vectors)
	if p.minor != nil {
		for i, minor := range p.minor.likeness(vectors) {
			if minor > 0 {
				matches[i] = max(matches[i], minorWeight*minor)
			}
		}
	}
	standings := make([]standing, len(candidates))
	for i, v := range vectors {
		s := &standings[i]
		s.match, s.typed = matches[i], p.typed.find(v.letters)
		if s.typed != NoReason {
			s.match += typedBonus
		}
	}
	return standings
}

// likeness says how close each article is to the direction, in standard deviations among them.
func (d *direction) likeness(articles []*Vector) []float32 {
	inWords, inSubject := make([]float32, len(articles)), make([]float32, len(articles))
	var words, subject series
	for i, v := range articles {
		inWords[i], inSubject[i] = d.terms.dot(v.bag), d.subject.dot(&v.place)
		words.add(inWords[i])
		subject.add(inSubject[i])
	}
	wordShare := float32(1 - latentShare)
	if subject.squares == 0 {
		wordShare = 1
	}
	byWords, bySubject := words.standardiser(), subject.standardiser()
	likeness := make([]float32, len(articles))
	for i := range likeness {
		likeness[i] = wordShare*byWords(inWords[i]) + (1-wordShare)*bySubject(inSubject[i])
		if likeness[i] > 0 { // an open or two recommend little, and being unlike what was dismissed nothing
			likeness[i] *= d.confidence
		}
	}
	return likeness
}

// series gathers what the mean and the deviation of some values need.
type series struct{ count, sum, squares float64 }

func (s *series) add(x float32) {
	s.count++
	s.sum += float64(x)
	s.squares += float64(x) * float64(x)
}

// standardiser returns the function that gives a value's standard score.
func (s *series) standardiser() func(float32) float32 {
	const noise = 0.002 // keeps chance likenesses small when nothing matches
	mean := s.sum / s.count
	deviation := math.Sqrt(max(s.squares/s.count-mean*mean, noise*noise))
	return func(x float32) float32 { return float32((float64(x) - mean) / deviation) }
}
