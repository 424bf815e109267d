package score

import (
	"slices"
)

const (
	typedWeight     = 2    // a typed word counts as this many likes
	opensPerLike    = 5    // this many opened articles count as one like
	dismissalWeight = 0.25 // of the mean dismissal against the mean like
	// openToDismissal is the most that one open counts against one dismissal, however many there are of each.
	openToDismissal = 0.8
)

// direction is where a taste points, among terms and in the latent space.
type direction struct {
	terms   termWeights
	subject point
	// confidence runs from 0, for a taste that wants nothing yet, to 1 once what it wants amounts to a like.
	confidence float32
}

// directionOf points at the mean of what the reader wants, and a little away from what they dismissed.
func (m *Model) directionOf(t Taste, typed []*Vector) *direction {
	likes := float32(len(t.Liked)+typedWeight*len(typed)) + float32(len(t.Opened))/opensPerLike
	d := &direction{confidence: min(1, likes)}
	learn := func(weight float32, vectors []*Vector) {
		for _, v := range vectors {
			d.terms.add(weight, v.bag)
			if v.place != (point{}) {
				// What sets an article apart from the average one is what says something of the reader.
				d.subject.add(weight, &v.place)
				d.subject.add(-weight, &m.average)
			}
		}
	}
	like := 1 / max(1, likes)
	dismissal := dismissalWeight / float32(max(1, len(t.Dismissed)))
	learn(like, t.Liked)
	learn(min(like/opensPerLike, openToDismissal*dismissal), t.Opened)
	learn(-dismissal, t.Dismissed)
	for _, word := range t.Ignored {
		d.unlearn(m.analyseWord(word))
	}
	learn(typedWeight*like, typed)
	return d
}

// unlearn makes the direction indifferent to a word.
func (d *direction) unlearn(word *Vector) {
	for _, t := range word.bag.terms {
		d.terms[t] = 0
	}
	d.subject.remove(&word.place)
}

// unexplained returns the articles whose subjects lie away from a direction.
func (m *Model) unexplained(d *direction, articles []*Vector) []*Vector {
	const related = 0.25 // the cosine from which two places are on one subject
	subject := d.subject.unit()
	return slices.DeleteFunc(slices.Clone(articles), func(v *Vector) bool {
		apart := m.subjectOf(v)
		return v.place == (point{}) || apart.dot(&subject) > related
	})
}
