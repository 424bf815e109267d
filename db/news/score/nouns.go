package score

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// nouns yields each word that a person would recognise as a subject. With no dictionary,
// it goes by the letters around a run, and passes over whatever it is unsure of.
func nouns(text []rune) iter.Seq[run] {
	return func(yield func(run) bool) {
		for r := range runs(text) {
			ok := false
			switch r.script {
			case latin:
				ok = r.standsAlone(text) && isName(text, r)
			case katakana:
				ok = r.end-r.start > 2 && !isPredicate(text[r.end:])
				r.end += wordAt(text, r.end) // フィジカルAI
			case kanji:
				r, ok = kanjiNoun(text, r)
			case gap, hiragana:
			}
			if ok && r.end-r.start <= maxNoun && !isCutOff(text[r.end:]) && !yield(r) {
				return
			}
		}
	}
}

const (
	maxNoun  = 20
	maxKanji = 8 // a longer run is a whole phrase
)

// isCutOff reports, from the text after a word, whether the word may have lost its end to the
// publisher's limit on length or to ours.
func isCutOff(rest []rune) bool { return len(rest) == 0 || startsWithAny(rest, ellipses) }

// isName tells names from the common words of English prose and from pieces of addresses.
func isName(text []rune, r run) bool {
	if unicode.IsDigit(text[r.start]) && !unicode.IsUpper(text[r.end-1]) {
		return false
	}
	besideJapanese := scriptAt(text, r.start-1) > latin || scriptAt(text, r.end) > latin
	return slices.ContainsFunc(text[r.start:r.end], unicode.IsUpper) || besideJapanese && r.end-r.start > 2
}

var (
	corporation  = spell("株式会社 (株)")
	afterCompany = spell("株式会社 (株) (本社 社は 社が 社の")
)

// isActor reports whether a noun is written as a company is, or opens a headline as whoever acts: 山田商事、….
func isActor(text []rune, noun run) bool {
	before, after := text[:noun.start], text[noun.end:]
	firstBreak := slices.IndexFunc(text, func(r rune) bool { return scriptOf(r) == gap || scriptOf(r) == hiragana })
	opensHeadline := noun.end <= firstBreak && text[firstBreak] == '、'
	word := text[noun.start:noun.end]
	incorporated := endsWithAny(before, corporation) || startsWithAny(word, corporation) || endsWithAny(word, corporation)
	return opensHeadline || incorporated || startsWithAny(after, afterCompany)
}

func endsWithAny(text []rune, ends [][]rune) bool {
	return slices.ContainsFunc(ends, func(end []rune) bool { return slices.Equal(end, text[max(0, len(text)-len(end)):]) })
}

// wordAt measures the Latin or katakana word that starts at i, if one does.
func wordAt(text []rune, i int) int {
	for r := range runs(text[i:]) {
		if r.standsAlone(text[i:]) && !unicode.IsDigit(text[i]) {
			return r.end
		}
		break
	}
	return 0
}

// kanjiNoun returns the noun that a run of kanji is, or starts.
func kanjiNoun(text []rune, r run) (noun run, ok bool) {
	if r.start > 0 && unicode.IsDigit(text[r.start-1]) && strings.ContainsRune("年回", text[r.start]) {
		r.start++ // 令和8年熊本地震
	}
	size := r.end - r.start
	if size < 2 || size > maxKanji || !startsCleanly(text, r) {
		return r, false
	}
	var tail int // letters to add to the run, or to take off it
	switch next := scriptAt(text, r.end); {
	case size > 3 && strings.ContainsRune("様等氏", text[r.end-1]) && !strings.ContainsRune("仕模平", text[r.end-2]):
		tail, ok = -1, true // 山田商事様
	case next == hiragana && text[r.end-1] == '及':
		tail, ok = -1, size > 2 // 取引及び
	case next == hiragana:
		tail, ok = okurigana(text[r.end:])
	case next == gap:
		// Headlines end on a verb without its する: 資料を公開.
		ok = r.start == 0 || !strings.ContainsRune("をにがでと", text[r.start-1]) || size > 4
	default:
		tail = wordAt(text, r.end) // 生成AI, 電子カルテ
		ok = tail > 0
	}
	r.end += tail
	return r, ok
}

// startsCleanly refuses a run whose first kanji may belong to what stands before it: 3社連合, お客様,
// クラウド型電話, 働き方改革. Kanji words mostly come in pairs, so the last two examples show by their odd length.
func startsCleanly(text []rune, r run) bool {
	if scriptAt(text, r.start-1) == gap {
		return true
	}
	before := text[r.start-1]
	if unicode.IsDigit(before) || before == 'お' || before == 'ご' {
		return false
	}
	return strings.ContainsRune("のをがはにとでもへやなるたて", before) || (r.end-r.start)%2 == 0
}

var (
	ellipses   = spell(".. ・・")
	particles  = spell("の を が は に と で も へ や から まで より など だ")
	predicates = spell("する すれ すべ した して しま しな しよ しつ し、 され させ せず でき な")
)

// okurigana measures the hiragana that complete a noun: none before a particle, two in 電子透かしを.
// It fails on a verb or an adjective.
func okurigana(rest []rune) (size int, ok bool) {
	if isPredicate(rest) {
		return 0, false
	}
	if startsWithAny(rest, particles) {
		return 0, true
	}
	for size = 1; size <= 2 && scriptAt(rest, size-1) == hiragana; size++ {
		endsNoun := strings.ContainsRune("きぎしちびみりえげせめれ", rest[size-1])
		if endsNoun && (scriptAt(rest, size) != hiragana || startsWithAny(rest[size:], particles)) {
			return size, size > 1 || rest[0] != 'し' // 開発し is a verb
		}
	}
	return 0, false
}

// isPredicate reports whether rest makes a verb or an adjective of the word before it.
func isPredicate(rest []rune) bool {
	return startsWithAny(rest, predicates) && (len(rest) < 2 || rest[1] != 'ど')
}

func startsWithAny(text []rune, starts [][]rune) bool {
	return len(text) > 0 && slices.ContainsFunc(starts, func(start []rune) bool {
		return start[0] == text[0] && slices.Equal(start, text[:min(len(start), len(text))])
	})
}

func spell(list string) (words [][]rune) {
	for word := range strings.FieldsSeq(list) {
		words = append(words, []rune(word))
	}
	return words
}
