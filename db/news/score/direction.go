package score

import "sync"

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
}

// directions are used again, since each is a quarter of a megabyte.
var directions = sync.Pool{New: func() any { return new(direction) }}

func (d *direction) release() {
	*d = direction{}
	directions.Put(d)
}

// likesIn is how many likes all that a reader wants amounts to.
func likesIn(t Taste, typed []*Vector) float32 {
	return float32(len(t.Liked)+typedWeight*len(typed)) + float32(len(t.Opened))/opensPerLike
}

// directionOf points at the mean of what the reader wants, and a little away from what they dismissed.
// The caller releases it.
func (m *Model) directionOf(t Taste, typed []*Vector) *direction {
	d, _ := directions.Get().(*direction)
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
	like := 1 / max(1, likesIn(t, typed))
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
