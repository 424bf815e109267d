package score

import (
	"slices"
	"strings"

	"tasuki/db"
)

const (
	// MaxRatings is the most likes, and the most dismissals, that a profile learns from.
	MaxRatings = 200
	// MaxOpens is the most opened articles that it learns from.
	MaxOpens = 200
)

const (
	maxInterests = 150
	maxHabits    = 50
	maxAversions = 50
)

// Taste is what a reader has told us.
type Taste struct {
	// Liked, Dismissed and Opened are newest first. An article that was rated is not among the opened.
	Liked, Dismissed, Opened []*Vector
	// Words are the interests that the reader typed.
	Words []string
	// Ignored are learnt words that the reader struck out. They neither count nor explain.
	Ignored []string
}

// Profile ranks articles for one reader. It is safe for concurrent use.
type Profile struct {
	model *Model
	taste Taste
	// typedVectors are the typed words as short articles.
	typedVectors []*Vector
	// stated is how many likes the liked articles and typed words amount to.
	stated int

	typed  typedWords
	learnt map[key]Reason
	// learntParts is whether any of them is known only as a part of compounds.
	learntParts bool
	interests   []string
	habits      int // how many of the interests, at their end, were learnt from opens
}

// Profile learns a taste. Its vectors, and the candidates' later, must be this model's.
func (m *Model) Profile(t Taste) *Profile {
	t.Liked = t.Liked[:min(len(t.Liked), MaxRatings)]
	t.Dismissed = t.Dismissed[:min(len(t.Dismissed), MaxRatings)]
	t.Opened = t.Opened[:min(len(t.Opened), MaxOpens)]
	p := &Profile{model: m, taste: t}
	p.typedVectors = p.readTyped(m, t.Words)
	p.stated = len(t.Liked) + typedWeight*len(p.typedVectors)
	p.learnWords(t)
	return p
}

// IsNewcomer reports whether the reader has liked nothing, typed nothing and opened little.
func (p *Profile) IsNewcomer() bool { return p.confidence() < 1 }

// confidence runs from 0, for a taste that wants nothing yet, to 1 once what it wants amounts to a like.
func (p *Profile) confidence() float32 { return min(1, likesIn(p.taste, p.typedVectors)) }

// Interests lists the typed words, then those learnt from likes, then those from opens. Learnt words go from the
// strongest down, and are spelled as people wrote them.
func (p *Profile) Interests() []string { return p.interests }

// Habits is the end of Interests: the words that only opens taught.
func (p *Profile) Habits() []string { return p.interests[len(p.interests)-p.habits:] }

// Aversions lists the words that dismissals taught, from the strongest down.
func (p *Profile) Aversions() (words []string) {
	liked, dismissed := tallyThoroughly(p.taste.Liked), tallyThoroughly(p.taste.Dismissed)
	except := keySet(slices.Concat(p.taste.Ignored, p.interests))
	for _, l := range dismissed.strongest(maxAversions, lesson.isProminent, liked, except) {
		words = append(words, l.spelling)
	}
	return words
}

// readTyped makes interests of the typed words, less blank and repeated ones, and returns them as short articles.
func (p *Profile) readTyped(m *Model, words []string) (typed []*Vector) {
	seen := map[key]bool{}
	for _, word := range words[:min(len(words), db.MaxInterests)] {
		text := []rune(normalise(word))
		k := keyOf(text)
		if len(text) > 0 && !seen[k] {
			seen[k] = true
			p.typed.add(text)
			p.interests = append(p.interests, strings.TrimSpace(word))
			typed = append(typed, m.analyseWord(word))
		}
	}
	return typed
}

func (m *Model) analyseWord(word string) *Vector {
	b := m.weigh([]rune(normalise(word)))
	return &Vector{bag: b, place: m.place(b)}
}

func (p *Profile) learnWords(t Taste) {
	except := keySet(slices.Concat(t.Ignored, p.interests))
	p.learnt = map[key]Reason{}
	learn := func(lessons []lesson) {
		for _, l := range lessons {
			except[l.key] = true
			p.learntParts = p.learntParts || l.isPart
			p.learnt[l.key] = Reason(len(p.interests))
			p.interests = append(p.interests, l.spelling)
		}
	}
	liked, dismissed := tallyThoroughly(t.Liked), tallyThoroughly(t.Dismissed)
	learn(liked.strongest(maxInterests-len(p.interests), lesson.isProminent, dismissed, except))
	habits := tallyThoroughly(t.Opened).strongest(maxHabits, lesson.isHabit, dismissed, except)
	learn(habits)
	p.habits = len(habits)
}
