package news

import (
	"cmp"
	"regexp"
)

// phraseOrWord matches a phrase in any kind of quotes, or a word up to the next space or comma of either width.
var phraseOrWord = regexp.MustCompile(`["＂“”「]([^"＂“”」\n]*)["＂“”」]|([^\s\p{Z},，、]+)`)

// splitWords reads a typed list of words and quoted phrases.
func splitWords(text string) (words []string) {
	for _, match := range phraseOrWord.FindAllStringSubmatch(text, -1) {
		words = append(words, cmp.Or(match[1], match[2]))
	}
	return words
}
