package fold

import (
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// decomposed remembers the foldings of the few thousand characters that stand for others, such as Ａ and ㈱.
// Normalising one of them alone takes half a kilobyte each time.
var decomposed sync.Map

// First folds a text's first character together with its marks, such as ｶ and ﾞ, and says how many bytes they take.
func First(text string) (folded string, length int) {
	length = max(0, norm.NFKC.NextBoundaryInString(text, true))
	first := text[:length]
	if first == "" {
		return "", 0
	}
	_, width := utf8.DecodeRuneInString(first)
	parts := norm.NFKC.PropertiesString(first).Decomposition()
	switch {
	case parts == nil:
		return Text(first), length
	case width == length:
		return remembered(first), length
	}
	// One character can stand for eighteen, and its marks join only the last of them.
	last := max(0, norm.NFKC.LastBoundary(parts))
	return remembered(string(parts[:last])) + Text(string(parts[last:])+first[width:]), length
}

func remembered(characters string) string {
	known, ok := decomposed.Load(characters)
	if !ok {
		own := strings.Clone(characters) // so as not to keep the whole text
		known, _ = decomposed.LoadOrStore(own, Text(own))
	}
	return known.(string)
}

// IsAlphanumeric is true of Latin letters and digits, in either width.
func IsAlphanumeric(r rune) bool {
	if '０' <= r && r <= 'ｚ' {
		r -= '０' - '0'
	}
	return '0' <= r && r <= '9' || 'A' <= r && r <= 'Z' || 'a' <= r && r <= 'z'
}

func isCommonKanji(r rune) bool { return 0x4E00 <= r && r <= 0x9FFF }

// isPlain is true of most of any Japanese text: what normalising leaves alone, and what joins nothing before it.
func isPlain(r rune) bool {
	switch r {
	case '、', '。', '「', '」', '々', '\n':
		return true
	}
	return 'ぁ' <= r && r <= 'ゖ' || 'ァ' <= r && r <= 'ー' || isCommonKanji(r) || ' ' <= r && r <= '~'
}

// lengthsOfFirst is First for a caller that only counts bytes.
func lengthsOfFirst(text string) (folded, typed int) {
	r, width := utf8.DecodeRuneInString(text)
	if next, _ := utf8.DecodeRuneInString(text[width:]); isPlain(r) && isPlain(next) {
		return utf8.RuneLen(foldRune(r)), width
	}
	first, length := First(text)
	return len(first), length
}

// nextRuns splits off the plain characters that a text starts with, and then those that need normalising.
// The last plain one goes with the others, since a mark may join it.
func nextRuns(text string) (plain, other string) {
	end := strings.IndexFunc(text, func(r rune) bool { return !isPlain(r) })
	if end < 0 {
		return text, ""
	}
	_, last := utf8.DecodeLastRuneInString(text[:end])
	length := strings.IndexFunc(text[end:], isPlain)
	if length < 0 {
		return text[:end-last], text[end-last:]
	}
	return text[:end-last], text[end-last : end+length]
}
