package score

import (
	"cmp"
	"slices"
)

// lesson is what a list of articles says about one keyword.
type lesson struct {
	key      key
	spelling string
	rarity   float32
	articles int
	titled   bool
	actor    bool // some article names it as a company, or as whoever acts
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
		for _, w := range v.keywords.list {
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
	return l
}

// crossRead is how many of the newest articles are searched for each other's keywords. Among more, a shared
// subject is a keyword of several anyway.
const crossRead = 12

// tallyThoroughly is tally, but also counts an article that has a word only in passing or inside a longer one:
// セキュリティ in サイバーセキュリティ.
func tallyThoroughly(rated []*Vector) lessons {
	l := tally(rated)
	newest := rated[:min(len(rated), crossRead)]
	searched := map[key]bool{}
	for _, owner := range newest {
		for _, w := range owner.keywords.list {
			if searched[w.key] {
				continue
			}
			searched[w.key] = true
			entry := &l.list[l.index[w.key]]
			word := lettersOf(withoutLongVowel([]rune(entry.spelling)))
			for _, v := range newest {
				if !v.keywords.has(w.key) && v.letters.contains(word) {
					entry.articles++
				}
			}
		}
	}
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

// strongest returns the words that were in a title or in several articles, and that are
// clearly commoner here than among the opposite ratings.
func (l lessons) strongest(limit int, opposite lessons, except map[key]bool) []lesson {
	const clearlyCommoner = 1.5
	kept := make([]lesson, 0, len(l.list))
	for _, entry := range l.list {
		prominent := entry.titled || entry.articles > 1
		if prominent && !except[entry.key] && l.share(entry.key) > clearlyCommoner*opposite.share(entry.key) {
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
