// Package score ranks articles for a reader and finds the ones that tell the same story.
// It is pure: everything it knows arrives as arguments. docs/ranking.md explains the method.
package score

import (
	"iter"
	"strings"
	"unicode"

	"tasuki/db"
	"tasuki/db/fold"
)

// Text is what the scorer reads of an article.
type Text struct {
	Title, Summary string
	// Topics come from the optional analyst, and count as words of the title.
	Topics []string
	Source db.SourceID
}

// maxLetters is how much of a field is read. Some feeds put a whole article in the summary.
const maxLetters = 240

// normalise returns the start of s with full-width Latin and half-width katakana in their usual forms.
func normalise(s string) string {
	// Normalising can lengthen a text (㍿ is four letters), so it is cut again.
	return strings.TrimSpace(firstLetters(fold.Normal(firstLetters(s))))
}

func firstLetters(s string) string {
	count := 0
	for i := range s {
		count++
		if count > maxLetters {
			return s[:i]
		}
	}
	return s
}

// script is a kind of letter. Japanese has no spaces, but its words mostly end where the script changes.
type script uint8

const (
	gap   script = iota // spaces and punctuation
	latin               // and digits, and any other alphabet that spaces its words
	hiragana
	katakana
	kanji
)

func scriptOf(r rune) script {
	switch {
	case 'ぁ' <= r && r <= 'ゖ':
		return hiragana
	case 'ァ' <= r && r <= 'ヺ', r == 'ー':
		return katakana
	case '一' <= r && r <= '鿿', r == '々':
		return kanji
	case !unicode.IsLetter(r) && !unicode.IsDigit(r):
		return gap
	case r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r):
		return kanji
	}
	return latin
}

// run is a stretch of a text in one script.
type run struct {
	script     script
	start, end int
}

// runs cuts text wherever the script changes.
func runs(text []rune) iter.Seq[run] {
	return func(yield func(run) bool) {
		for start := 0; start < len(text); {
			kind := scriptOf(text[start])
			end := start + 1
			for end < len(text) && (scriptOf(text[end]) == kind || kind == latin && joinsLatin(text, end)) {
				end++
			}
			if !yield(run{kind, start, end}) {
				return
			}
			start = end
		}
	}
}

// joinsLatin reports whether the mark at i belongs to the word before it, as in Node.js, 1.2, C++ and C#.
func joinsLatin(text []rune, i int) bool {
	inside := scriptAt(text, i+1) == latin
	return text[i] == '.' && inside || (text[i] == '+' || text[i] == '#') && !inside
}

// scriptAt counts what lies outside the text as a gap.
func scriptAt(text []rune, i int) script {
	if i < 0 || i >= len(text) {
		return gap
	}
	return scriptOf(text[i])
}
