package score

import "slices"

// partsOf finds the words that a compound noun starts or ends with: 量子 and 技術 in 量子技術, セキュリティ in
// サイバーセキュリティ.
func (m *Model) partsOf(word []rune) (parts []run) {
	for cut := 2; cut <= len(word)-2; cut++ {
		for _, part := range []run{{start: 0, end: cut}, {start: cut, end: len(word)}} {
			if m.isPart(word, cut, word[part.start:part.end]) {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

// isPart reports whether one side of a cut through a word is a word too.
func (m *Model) isPart(word []rune, cut int, side []rune) bool {
	const shortestLoanword = 4 // a shorter one is inside many others by chance
	before, after := scriptOf(word[cut-1]), scriptOf(word[cut])
	switch {
	case before == kanji && after == kanji: // kanji words mostly come in pairs
		kanjiRun := slices.IndexFunc(word, func(r rune) bool { return scriptOf(r) != kanji })
		if kanjiRun < 0 {
			kanjiRun = len(word)
		}
		return cut%2 == 0 && kanjiRun%2 == 0
	case before == katakana && after == katakana: // nothing shows a join, so the side must be known on its own
		_, known := m.terms[keyOf(side)]
		return known && len(side) >= shortestLoanword
	}
	return before != after && min(before, after) > gap && before != hiragana && after != hiragana
}

// partsIn gives the parts of settled keywords, each once, but for those of companies' names.
func (m *Model) partsIn(k keywords) (parts []keyword) {
	for _, whole := range k.list {
		if whole.actor {
			continue
		}
		word := []rune(k.spelling(whole))
		for _, r := range m.partsOf(word) {
			part := whole
			part.key, part.rarity = keyOf(word[r.start:r.end]), m.rarityOfWord(word[r.start:r.end])
			part.start = whole.start + uint16(len(string(word[:r.start])))
			part.end = whole.start + uint16(len(string(word[:r.end])))
			if !bland[part.key] && !k.has(part.key) && !(keywords{list: parts}).has(part.key) {
				parts = append(parts, part)
			}
		}
	}
	return parts
}
