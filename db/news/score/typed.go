package score

import "slices"

// letters is a text in lower case, at two bytes a letter. A typed word may be any string, such as
// ふるさと納税 or part of a katakana run, so only the text can tell whether an article contains it.
type letters []uint16

func lettersOf(texts ...[]rune) letters {
	size := 0
	for _, text := range texts {
		size += len(text)
	}
	all := make(letters, 0, size)
	for _, text := range texts {
		for _, r := range text {
			if r > 0xFFFF {
				r = 0xD800 + r%0x800 // fits two bytes, in the surrogates' range, which no other letter uses
			}
			all = append(all, uint16(lower(r)))
		}
	}
	return all
}

// splitsLatin reports whether position i is inside a Latin word, so that Go is not found in Google.
// A digit may follow a word: GPT is found in GPT4.
func (l letters) splitsLatin(i int) bool {
	return 0 < i && i < len(l) && scriptOf(rune(l[i-1])) == latin && 'a' <= l[i] && l[i] <= 'z'
}

// hasAt reports whether a word starts at a position, and is not part of a longer Latin word there.
func (l letters) hasAt(start int, word letters) bool {
	end := start + len(word)
	return end <= len(l) && slices.Equal(l[start:end], word) && !l.splitsLatin(start) && !l.splitsLatin(end)
}

func (l letters) contains(word letters) bool {
	for start, first := range l {
		if first == word[0] && l.hasAt(start, word) {
			return true
		}
	}
	return false
}

// typedWords finds a reader's own words in an article, in one pass however many they are.
type typedWords struct {
	words   []letters
	byFirst [512][]Reason // indexes into words, hashed by their first letter
}

func (t *typedWords) add(word []rune) {
	l := lettersOf(withoutLongVowel(word))
	bucket := &t.byFirst[int(l[0])%len(t.byFirst)]
	*bucket = append(*bucket, Reason(len(t.words)))
	t.words = append(t.words, l)
}

// find returns the word that comes first in the text, or NoReason.
func (t *typedWords) find(text letters) Reason {
	if len(t.words) == 0 {
		return NoReason
	}
	for start, first := range text {
		for _, index := range t.byFirst[int(first)%len(t.byFirst)] {
			if text.hasAt(start, t.words[index]) {
				return index
			}
		}
	}
	return NoReason
}
