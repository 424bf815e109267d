// Package search finds tasks and articles by LIKE on folded text, and scores them in Go.
// A full-text index cannot split Japanese into words, and trigrams miss 会議 and 予約.
package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tasuki/db"
	"tasuki/db/fold"
)

// MaxWords is the most words that a query can have.
const MaxWords = 20

// Query is what someone typed, as folded words.
type Query struct {
	Words    []string // all must occur
	Excluded []string // none may
}

// Parse reads words split by any space, "a phrase" and -word.
func Parse(typed string) (q Query, err error) {
	rest, err := db.OptionalLine("search.query", typed, db.MaxQuery)
	if err != nil {
		return q, err
	}
	for rest != "" {
		var word string
		var excluded bool
		word, excluded, rest = nextWord(rest)
		switch {
		case word == "":
		case excluded:
			q.Excluded = append(q.Excluded, word)
		default:
			q.Words = append(q.Words, word)
		}
		if len(q.Words)+len(q.Excluded) > MaxWords {
			return q, db.Invalid("error.too_many_words", db.Decimal(MaxWords))
		}
	}
	return q, nil
}

const (
	minusSigns = "-－−"
	quotes     = `"＂“”`
)

func nextWord(text string) (word string, excluded bool, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	// A minus sign excludes only a word that follows it directly.
	if after, ok := cutAny(text, minusSigns); ok && after != "" && after == strings.TrimLeftFunc(after, unicode.IsSpace) {
		text, excluded = after, true
	}
	if after, ok := cutAny(text, quotes); ok {
		if end := strings.IndexAny(after, quotes); end >= 0 {
			rest, _ = cutAny(after[end:], quotes)
			return fold.Text(after[:end]), excluded, rest
		}
	}
	word = text
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		word, rest = text[:end], text[end:]
	}
	return withoutLongVowel(fold.Text(word)), excluded, rest
}

// cutAny takes off the text's first character, and reports whether it was one of those given.
func cutAny(text, characters string) (after string, found bool) {
	first, width := utf8.DecodeRuneInString(text)
	return text[width:], width > 0 && strings.ContainsRune(characters, first)
}

// withoutLongVowel lets サーバー find サーバ. Short words keep theirs, or キー would find every キ.
func withoutLongVowel(folded string) string {
	stem := strings.TrimSuffix(folded, fold.Text("ー"))
	last, _ := utf8.DecodeLastRuneInString(stem)
	if utf8.RuneCountInString(stem) >= 3 && unicode.Is(unicode.Katakana, last) {
		return stem
	}
	return folded
}

// contains is the condition that a folded column has every word.
func contains(column string, words []string) db.Clause {
	all := db.Where("1")
	for _, word := range words {
		all = all.And(column+db.Like, db.Containing(word))
	}
	return all
}
