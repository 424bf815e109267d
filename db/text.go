package db

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line tidies a required one-line field. The label names the field in a refusal.
func Line(label MessageKey, text string, limit int) (string, error) {
	line, err := OptionalLine(label, text, limit)
	if err == nil && line == "" {
		return "", Required(label)
	}
	return line, err
}

// Required refuses an empty field.
func Required(label MessageKey) error {
	return invalidField(label, "error.required")
}

func invalidField(label, key MessageKey, args ...string) error {
	return &Error{Fault: FaultInvalid, Message: Message{Key: key, Subject: label, Args: args}}
}

// OptionalLine tidies a one-line field that may be empty.
func OptionalLine(label MessageKey, text string, limit int) (string, error) {
	text, err := Text(label, text, limit)
	return strings.TrimSpace(strings.NewReplacer("\n", " ", "\t", " ").Replace(text)), err
}

// Text tidies a field of many lines: one kind of line end, no control characters, no blank end.
func Text(label MessageKey, text string, limit int) (string, error) {
	if !utf8.ValidString(text) {
		return "", invalidField(label, "error.not_utf8")
	}
	text = strings.Map(withoutControls, strings.ReplaceAll(text, "\r\n", "\n"))
	text = withoutBlankEnd(text)
	if utf8.RuneCountInString(text) > limit {
		return "", invalidField(label, "error.too_long", Decimal(limit))
	}
	return text, nil
}

// withoutBlankEnd keeps the tabs after the last value, which are the empty cells of a row pasted from a sheet.
func withoutBlankEnd(text string) string {
	filled := strings.TrimRightFunc(text, unicode.IsSpace)
	if filled == "" {
		return ""
	}
	afterTabs := strings.TrimLeft(text[len(filled):], "\t")
	return text[:len(text)-len(afterTabs)]
}

// withoutControls drops control characters other than line ends and tabs. Other programs' line ends, such as Word's
// vertical tab, become ours: dropping one would join the figures on either side.
func withoutControls(r rune) rune {
	switch {
	case r == '\r', r == '\v', r == '\f', r == '\u0085':
		return '\n'
	case unicode.IsControl(r) && r != '\n' && r != '\t':
		return -1
	}
	return r
}

// Between checks that a number is within its bounds.
func Between[T ~int](label MessageKey, number, least, most T) error {
	if number < least || number > most {
		return invalidField(label, "error.out_of_range", Decimal(least), Decimal(most))
	}
	return nil
}

// Clip shortens text to at most a number of characters, marking the cut.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	count, cut := 0, 0
	for i := range text {
		count++
		if count == limit {
			cut = i
		} else if count > limit {
			return text[:cmp.Or(CutOutsideFigure(text, cut), cut)] + "…" // part of a figure says more than nothing
		}
	}
	return text
}

const (
	figureCharacters = "0123456789０１２３４５６７８９,.，．+-＋－−▲△"
	maxFigureBytes   = 60
)

// CutOutsideFigure moves a cut back to the start of the figure that it would split, so that -15,000 never shows as
// 5,000 or as -15. A run of digits too long to be a figure is cut where it was.
func CutOutsideFigure(text string, cut int) int {
	next, _ := utf8.DecodeRuneInString(text[cut:])
	start := len(strings.TrimRight(text[:cut], figureCharacters))
	if !strings.ContainsRune(figureCharacters, next) || cut-start > maxFigureBytes {
		return cut
	}
	return start
}

// SplitList reads items with line breaks or any kind of comma between them. The comma in 1,000 is part of its item.
func SplitList(text string) (items []string) {
	start := 0
	for i, r := range text {
		if !strings.ContainsRune(",，、､\n", r) {
			continue
		}
		next := i + utf8.RuneLen(r)
		if strings.ContainsRune(",，", r) && partsThousands(text[:i], text[next:]) {
			continue
		}
		items = appendItem(items, text[start:i])
		start = next
	}
	return appendItem(items, text[start:])
}

func appendItem(items []string, item string) []string {
	item = strings.TrimSpace(item)
	if item == "" {
		return items
	}
	return append(items, item)
}

// partsThousands reports whether a comma between two texts has one to three digits before it, and just three after.
func partsThousands(before, after string) bool {
	leading := utf8.RuneCountInString(before[len(strings.TrimRightFunc(before, unicode.IsDigit)):])
	following := utf8.RuneCountInString(after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsDigit))])
	return 1 <= leading && leading <= 3 && following == 3
}
