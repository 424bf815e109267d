package score

import (
	"maps"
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
	main *direction
	// variety is for a reader whose opens weigh more than what they liked and typed, and otherwise nil.
	variety *variety
	// minor is, for any other reader, the direction of the opens that main explains least, or nil. Without it
	// what they liked would keep a subject that they only open off the page.
	minor *direction
	// opened is the direction of the opens alone, where main has more in it. It only tells which reason to give.
	opened *direction
	// stated is whether the reader has liked or typed anything.
	stated bool

	typed  typedWords
	learnt map[key]Reason
	// learntParts is whether any of them is known only as a part of compounds.
	learntParts bool
	interests   []string
	habits      int // how many of the interests, at their end, were learnt from opens
	aversions   []string
}

// Profile learns a taste. Its vectors, and the candidates' later, must be this model's.
func (m *Model) Profile(t Taste) *Profile {
	t.Liked = t.Liked[:min(len(t.Liked), MaxRatings)]
	t.Dismissed = t.Dismissed[:min(len(t.Dismissed), MaxRatings)]
	t.Opened = t.Opened[:min(len(t.Opened), MaxOpens)]
	p := new(Profile)
	typed := p.readTyped(m, t.Words)
	p.stated = len(t.Liked)+len(typed) > 0
	p.main = m.directionOf(t, typed)
	if len(t.Opened) > opensPerLike*(len(t.Liked)+typedWeight*len(typed)) {
		p.variety = m.varietyFor(t)
	} else if rest := m.unexplained(p.main, t.Opened); len(rest) > 0 {
		p.minor = m.directionOf(Taste{Opened: rest, Dismissed: t.Dismissed, Ignored: t.Ignored}, nil)
	}
	if p.stated && len(t.Opened) > 0 {
		p.opened = m.directionOf(Taste{Opened: t.Opened, Ignored: t.Ignored}, nil)
	}
	p.learnWords(t)
	return p
}

// IsNewcomer reports whether the reader has liked nothing, typed nothing and opened little.
func (p *Profile) IsNewcomer() bool { return p.main.confidence < 1 }

// Interests lists the typed words, then those learnt from likes, then those from opens. Learnt words go from the
// strongest down, and are spelled as people wrote them.
func (p *Profile) Interests() []string { return p.interests }

// Habits is the end of Interests: the words that only opens taught.
func (p *Profile) Habits() []string { return p.interests[len(p.interests)-p.habits:] }

// Aversions lists the words that dismissals taught, from the strongest down.
func (p *Profile) Aversions() []string { return p.aversions }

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
	except := keySet(t.Ignored)
	maps.Copy(except, keySet(p.interests))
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
	for _, l := range dismissed.strongest(maxAversions, lesson.isProminent, liked, except) {
		p.aversions = append(p.aversions, l.spelling)
	}
}
