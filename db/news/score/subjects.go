package score

import (
	"slices"
	"strings"
)

// Subjects names what some articles are most often about, for a newcomer to choose from. Each is the keyword that
// adds most to those before it, so that they do not all come from one kind of article.
func Subjects(articles []Candidate, count int) (subjects []string) {
	const enough = 500 // of the newest
	articles = articles[:min(len(articles), enough)]
	vectors := vectorsIn(articles)
	pool := tally(vectors).commonest(10 * count)
	c := coverage{articles, holdersOf(pool, vectors), make([]int, len(articles))}
	for len(subjects) < count && len(pool) > 0 {
		best, most := pool[0], float32(0)
		for _, l := range pool {
			if gain := c.gain(l); gain > most {
				best, most = l, gain
			}
		}
		subjects = append(subjects, best.spelling)
		for _, i := range c.holders[best.key] {
			c.times[i]++
		}
		pool = slices.DeleteFunc(pool, func(l lesson) bool {
			return strings.Contains(l.spelling, best.spelling) || strings.Contains(best.spelling, l.spelling)
		})
	}
	return subjects
}

// coverage is how often the subjects so far name each article.
type coverage struct {
	articles []Candidate
	holders  map[key][]int
	times    []int
}

// holdersOf finds the articles that have each of some keywords.
func holdersOf(words []lesson, articles []*Vector) map[key][]int {
	holders := make(map[key][]int, len(words))
	for _, l := range words {
		holders[l.key] = make([]int, 0, l.articles)
	}
	for i, v := range articles {
		for _, w := range v.keywords.list {
			if held, wanted := holders[w.key]; wanted {
				holders[w.key] = append(held, i)
			}
		}
	}
	return holders
}

// gain is what a keyword would add: the articles that it names, by how much they are about it. One that a single
// source uses counts half, since it is often that source's own name.
func (c coverage) gain(l lesson) float32 {
	holders := c.holders[l.key]
	var fresh float32
	for _, i := range holders {
		fresh += 1 / float32(1+3*c.times[i])
	}
	first := c.articles[holders[0]].Source
	if !slices.ContainsFunc(holders, func(i int) bool { return c.articles[i].Source != first }) {
		fresh /= 2
	}
	return fresh * l.strength / float32(l.articles)
}
