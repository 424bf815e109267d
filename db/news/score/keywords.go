package score

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
)

// blandList has the words of any news item, which say nothing of its subject however rare they are.
//
//go:embed bland.txt
var blandList string

var bland = keySet(strings.Fields(blandList))

func keySet(words []string) map[key]bool {
	set := make(map[key]bool, len(words))
	for _, word := range words {
		set[keyOf([]rune(normalise(word)))] = true
	}
	return set
}

const maxKeywords = 10

// keywords are the nouns that say most about an article. They name interests and explain
// places in a ranking, but play no part in the score.
type keywords struct {
	list []keyword
	// all is the list, and after it the words that its compounds are made of.
	all       []keyword
	spellings string
}

type keyword struct {
	key        key
	rarity     float32
	start, end uint16 // in the passage until the list is settled, then in spellings
	inHeading  bool
	actor      bool
	mentions   uint8
}

func (k keywords) spelling(w keyword) string { return k.spellings[w.start:w.end] }

func (k keywords) parts() []keyword { return k.all[len(k.list):] }

func (k keywords) withParts(wanted bool) []keyword {
	if wanted {
		return k.all
	}
	return k.list
}

func (k keywords) has(word key) bool {
	return slices.ContainsFunc(k.list, func(w keyword) bool { return w.key == word })
}

// prominence is how much the article is about the word.
func (w keyword) prominence() float32 {
	mentions := float32(min(w.mentions, 3))
	if w.inHeading {
		return mentions + 2
	}
	return mentions
}

func (m *Model) keywordsOf(p passage) keywords {
	found := make([]keyword, 0, 64)
	for noun := range nouns(p.text) {
		word := p.text[noun.start:noun.end]
		k := keyOf(word)
		if i := slices.IndexFunc(found, func(w keyword) bool { return w.key == k }); i >= 0 {
			found[i].mentions++
			found[i].actor = found[i].actor || isActor(p.text, noun)
		} else if !bland[k] {
			found = append(found, keyword{
				key: k, rarity: m.rarityOfWord(word), mentions: 1, actor: isActor(p.text, noun),
				start: uint16(noun.start), end: uint16(noun.end), inHeading: noun.start < p.heading,
			})
		}
	}
	slices.SortStableFunc(found, func(a, b keyword) int {
		return cmp.Compare(b.prominence()*b.rarity, a.prominence()*a.rarity)
	})
	list := found[:min(len(found), maxKeywords)]
	spellings := make([]byte, 0, 256)
	for i, w := range list {
		list[i].start = uint16(len(spellings))
		spellings = append(spellings, string(p.text[w.start:w.end])...)
		list[i].end = uint16(len(spellings))
	}
	settled := keywords{list: list, spellings: string(spellings)}
	all := slices.Concat(list, m.partsIn(settled))
	return keywords{all[:len(list)], all, settled.spellings}
}

// rarityOfWord is that of the word's rarest token. It is capped, since a word
// that hardly any article has is more often an accident than a subject.
func (m *Model) rarityOfWord(word []rune) (rarity float32) {
	const oneIn150 = 5 // the rarity of a word that one article in 150 has
	eachToken(word, func(k key, _ float32) { rarity = max(rarity, m.rarityOf(m.termOf(k))) })
	return min(rarity, oneIn150)
}
