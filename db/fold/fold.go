// Package fold makes the different spellings of Japanese text equal, so that a plain LIKE finds them all.
package fold

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Each pair is a variant found in names, then the kanji that it stands for.
const variantKanji = "髙高﨑崎嵜崎碕崎邊辺邉辺齋斎齊斉濱浜濵浜澤沢櫻桜廣広國国嶋島嶌島德徳惠恵眞真榮栄瀨瀬栁柳𠮷吉冨富峯峰龍竜瀧滝黑黒藏蔵實実壽寿學学條条淺浅萬万關関鹽塩龜亀彌弥禮礼"

var variants = func() map[rune]rune {
	pairs := []rune(variantKanji)
	table := map[rune]rune{}
	for i := 0; i < len(pairs); i += 2 {
		table[pairs[i]] = pairs[i+1]
	}
	return table
}()

// Text folds width, case, kana, dashes, wave dashes and variant kanji.
func Text(text string) string { return strings.Map(foldRune, Normal(text)) }

// Normal gives a text in Unicode's form NFKC.
func Normal(text string) string {
	var normal strings.Builder
	normal.Grow(len(text))
	for text != "" {
		plain, other := nextRuns(text)
		normal.WriteString(plain)
		normal.WriteString(norm.NFKC.String(other))
		text = text[len(plain)+len(other):]
	}
	return normal.String()
}

func foldRune(r rune) rune {
	switch {
	case 'ぁ' <= r && r <= 'ゖ', r == 'ゝ', r == 'ゞ':
		return r + ('ァ' - 'ぁ')
	case 'ァ' <= r && r <= 'ヺ', r == '、', r == '。':
		return r
	case isCommonKanji(r), r > 0x9FFF && unicode.Is(unicode.Han, r):
		if usual, ok := variants[r]; ok {
			return usual
		}
		return r
	case r == 'ー', r == '−', r == '─', '‐' <= r && r <= '―': // typed in place of one another
		return '-'
	case r == '〜', r == '∼', r == '〰':
		return '~'
	case r == 0, r >= 0x180B && unicode.Is(unicode.Variation_Selector, r):
		return -1
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

// Name folds a person's or a department's name, in which spaces do not count.
func Name(name string) string { return strings.Join(strings.Fields(Text(name)), "") }

// Span is a range of bytes.
type Span struct{ Start, End int }

// Find gives the places in text, as it was typed, at which any of the folded words occurs.
// The places are in order and do not touch. It stops looking after limit of them.
func Find(text string, words []string, limit int) []Span {
	folded := Text(text)
	var spans []Span
	origin := tracer{text: text}
	for from := 0; len(spans) < limit; {
		match := firstMatch(folded, from, words)
		if match.End == 0 {
			break
		}
		span := Span{origin.of(match.Start).Start, origin.of(match.End - 1).End}
		if last := len(spans) - 1; last >= 0 && span.Start <= spans[last].End {
			spans[last].End = max(spans[last].End, span.End)
		} else {
			spans = append(spans, span)
		}
		_, width := utf8.DecodeRuneInString(folded[match.Start:])
		from = match.Start + width
	}
	return spans
}

// firstMatch is the earliest occurrence of any word, and the longest of those.
func firstMatch(folded string, from int, words []string) (match Span) {
	for _, word := range words {
		i := strings.Index(folded[from:], word)
		start, end := from+i, from+i+len(word)
		if i >= 0 && (match.End == 0 || start < match.Start || start == match.Start && end > match.End) {
			match = Span{start, end}
		}
	}
	return match
}

// A tracer leads from a folded byte back to the typed characters that made it, such as ｶ and ﾞ for ガ.
type tracer struct {
	text string
	// The text is read in pieces, each of which folds without regard to its neighbours.
	typed               []int // where each piece ends in the text
	folded              []int // where each piece ends in the folded text
	typedEnd, foldedEnd int   // how far both have been read
}

// of gives the piece of the text that the folded byte at an offset came from.
func (t *tracer) of(offset int) Span {
	for t.foldedEnd <= offset && t.typedEnd < len(t.text) {
		foldedLength, length := lengthsOfFirst(t.text[t.typedEnd:])
		t.typedEnd += length
		t.foldedEnd += foldedLength
		t.typed = append(t.typed, t.typedEnd)
		t.folded = append(t.folded, t.foldedEnd)
	}
	i := len(t.folded) - 1
	for i > 0 && t.folded[i-1] > offset {
		i--
	}
	if i == 0 {
		return Span{0, t.typed[0]}
	}
	return Span{t.typed[i-1], t.typed[i]}
}
