package sheet

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tasuki/db/fold"
)

// foldCell reduces text to the letters that tell words apart: no case, width, spacing or joining marks.
func foldCell(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune("-_.:*※・/'", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, fold.Normal(text))
}

// longestWord, in bytes, spares prose from being folded in search of a word or a date.
const longestWord = 120

// wordList is a list of folded words, which match only a whole cell: 未完了 is not 完了.
type wordList []string

func words(spaced string) wordList { return strings.Fields(spaced) }

func (l wordList) has(text string) bool {
	return len(text) <= longestWord && slices.Contains(l, foldCell(text))
}

func isDigits(text string) bool {
	text = strings.TrimSpace(text)
	return text != "" && strings.TrimFunc(text, unicode.IsDigit) == ""
}

func unifyLineEnds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func oneLine(text string) string {
	return strings.ReplaceAll(strings.TrimSpace(text), "\n", " ")
}

// clip cuts text to at most limit characters, the last of which then shows the cut.
func clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}

// excerpt is as much of a cell as suits a heading or a message.
func excerpt(text string) string { return clip(oneLine(text), 60) }

func joinList(items []string) string { return strings.Join(items, ", ") }
