package score

import "math"

const (
	latentShare = 0.7 // of the match, the rest being shared terms
	typedBonus  = 2   // in standard deviations, for containing a typed word
)

// match measures each candidate against the direction of the reader's whole taste.
func (p *Profile) match(d *direction, candidates []Candidate) []standing {
	vectors := vectorsIn(candidates)
	inWords, inSubject := d.terms.likeness(vectors), d.subject.likeness(vectors)
	wordShare := float32(1 - latentShare)
	if d.subject == (point{}) {
		wordShare = 1
	}
	confidence := p.confidence()
	standings := make([]standing, len(candidates))
	for i, v := range vectors {
		s := &standings[i]
		s.match = wordShare*inWords[i] + (1-wordShare)*inSubject[i]
		if s.match > 0 { // an open or two recommend little, and being unlike what was dismissed nothing
			s.match *= confidence
		}
		s.typed = p.typed.find(v.letters)
		if s.typed != NoReason {
			s.match += typedBonus
		}
	}
	return standings
}

// likeness says how far each article has these terms, in standard deviations among the articles.
func (w *termWeights) likeness(articles []*Vector) []float32 {
	likeness := make([]float32, len(articles))
	for i, v := range articles {
		likeness[i] = w.dot(v.bag)
	}
	standardise(likeness)
	return likeness
}

// likeness says how far each article lies in this direction, in standard deviations among the articles.
func (p *point) likeness(articles []*Vector) []float32 {
	likeness := make([]float32, len(articles))
	for i, v := range articles {
		likeness[i] = p.dot(&v.place)
	}
	standardise(likeness)
	return likeness
}

// standardise replaces values with their standard scores.
func standardise(values []float32) {
	const noise = 0.002 // keeps chance likenesses small when nothing matches
	var sum, squares float64
	for _, x := range values {
		sum += float64(x)
		squares += float64(x) * float64(x)
	}
	count := float64(len(values))
	mean := sum / count
	scale := 1 / math.Sqrt(max(squares/count-mean*mean, noise*noise))
	for i, x := range values {
		values[i] = float32((float64(x) - mean) * scale)
	}
}
