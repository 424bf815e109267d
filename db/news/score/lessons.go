package score

import (
	"cmp"
	"slices"
	"strings"
)

// lesson is what a list of articles says about one keyword.
type lesson struct {
	key      key
	spelling string
	rarity   float32
	articles int
	titled   bool
	actor    bool // some article names it as a company, or as whoever acts
	isPart   bool // no article has it as a keyword, but several have it inside one
	strength float32
}

// lessons tallies the keywords of some articles.
type lessons struct {
	list  []lesson
	index map[key]int
	rated int
}

func tally(rated []*Vector) lessons {
	size := len(rated) * maxKeywords
	l := lessons{make([]lesson, 0, size), make(map[key]int, size), len(rated)}
	for _, v := range rated {
		l.count(v, v.keywords.list)
	}
	return l
}

func (l *lessons) count(v *Vector, words []keyword) {
	for _, w := range words {
		i, seen := l.index[w.key]
		if !seen {
			i = len(l.list)
			l.index[w.key] = i
			l.list = append(l.list, lesson{key: w.key, spelling: v.keywords.spelling(w), rarity: w.rarity})
		}
		entry := &l.list[i]
		entry.articles++
		entry.titled = entry.titled || w.inHeading
		entry.actor = entry.actor || w.actor
		entry.strength += w.prominence() * w.rarity
	}
}

// addSharedParts adds the words that different compounds have in common: 量子, of 量子技術 and 量子コンピュータ.
func (l *lessons) addSharedParts(rated []*Vector) {
	parts := lessons{index: map[key]int{}}
	for _, v := range rated {
		parts.count(v, v.keywords.parts())
	}
	for _, part := range parts.list {
		saysAsMuch := func(longer lesson) bool {
			return longer.articles >= part.articles && strings.Contains(longer.spelling, part.spelling)
		}
		_, isKeyword := l.index[part.key]
		if part.isHabit() && !isKeyword && !slices.ContainsFunc(l.list, saysAsMuch) {
			part.isPart = true
			l.index[part.key] = len(l.list)
			l.list = append(l.list, part)
		}
	}
}

// fewArticles is the most articles that are searched for each other's keywords. Among more, a shared
// subject is a keyword of several anyway.
const fewArticles = 8

// tallyThoroughly is tally, but among few articles also counts one that has a word only in passing or inside a
// longer one (セキュリティ in サイバーセキュリティ), and finds the words that only their compounds share.
func tallyThoroughly(rated []*Vector) lessons {
	l := tally(rated)
	if len(rated) > fewArticles {
		return l
	}
	for i := range l.list {
		entry := &l.list[i]
		word := lettersOf(withoutLongVowel([]rune(entry.spelling)))
		for _, v := range rated {
			if !v.keywords.has(entry.key) && v.letters.contains(word) {
				entry.articles++
			}
		}
	}
	l.addSharedParts(rated)
	return l
}

// share is the part of the rated articles that have the keyword.
func (l lessons) share(k key) float32 {
	i, seen := l.index[k]
	if !seen {
		return 0
	}
	return float32(l.list[i].articles) / float32(l.rated)
}

// shared is how far the keyword is what the articles have in common. It is zero for the word of one article.
func (l lesson) shared() float32 {
	shared := float32(l.articles*(l.articles-1)) * l.rarity
	switch {
	case l.actor:
		return shared / 4
	case !l.titled:
		return shared / 2
	}
	return shared
}

// isProminent is what a rating teaches: a word of a title, or of several articles.
func (l lesson) isProminent() bool { return l.titled || l.articles > 1 }

// isHabit is what opens teach. One open may be chance, and it is the headline that people open an article for.
func (l lesson) isHabit() bool { return l.titled && l.articles > 1 }

// strongest returns the words that qualify, and that are clearly commoner here than among the opposite ratings.
func (l lessons) strongest(limit int, qualifies func(lesson) bool, opposite lessons, except map[key]bool) []lesson {
	const clearlyCommoner = 1.5
	kept := make([]lesson, 0, len(l.list))
	for _, entry := range l.list {
		if qualifies(entry) && !except[entry.key] && l.share(entry.key) > clearlyCommoner*opposite.share(entry.key) {
			if entry.actor {
				entry.strength /= 2
			}
			kept = append(kept, entry)
		}
	}
	slices.SortFunc(kept, func(a, b lesson) int { return cmp.Or(cmp.Compare(b.shared(), a.shared()), byStrength(a, b)) })
	return kept[:min(len(kept), limit)]
}

// commonest returns the words that stand out in the most articles, but for companies.
func (l lessons) commonest(limit int) []lesson {
	kept := slices.DeleteFunc(slices.Clone(l.list), func(l lesson) bool { return l.actor || !l.titled })
	slices.SortFunc(kept, byStrength)
	return kept[:min(len(kept), limit)]
}

func byStrength(a, b lesson) int {
	// Among equals a compound goes before its part: 第一ライフ, then ライフ.
	return cmp.Or(cmp.Compare(b.strength, a.strength), len(b.spelling)-len(a.spelling), cmp.Compare(a.key, b.key))
}
