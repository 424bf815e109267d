package sheet

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// literalMark goes before exported text that would otherwise be taken for something else: for a formula by a
// spreadsheet program, or for "as above" or "nothing" by an import.
// Reading removes exactly the marks that writing adds.
const literalMark = "'"

var (
	dittoMarks = []string{"〃", "″", "同上", "仝", "々"}
	dashes     = []string{"-", "--", "－", "−", "‐", "–", "—", "―", "ー"}
	blankMarks = append([]string{"なし", "無し", "N/A", "n/a"}, dashes...)
)

func isDitto(text string) bool { return slices.Contains(dittoMarks, strings.TrimSpace(text)) }

func isDash(text string) bool { return slices.Contains(dashes, text) }

func isBlankMark(text string) bool { return slices.Contains(blankMarks, strings.TrimSpace(text)) }

func isFormula(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(text))
	return strings.ContainsRune("=+-@＝＋－＠", first)
}

// needsMark looks past marks already there, so that text which only resembles marked text gets one more.
func needsMark(text string) bool {
	text = strings.TrimLeft(text, literalMark)
	return isFormula(text) || isDitto(text) || isBlankMark(text)
}

func mark(text string) string {
	if needsMark(text) {
		return literalMark + text
	}
	return text
}

// markTyped is mark for a cell whose type already says that it is no formula.
func markTyped(text string) string {
	if isFormula(text) && !isBlankMark(text) {
		return text
	}
	return mark(text)
}

// answersNone reports whether a cell such as なし is an answer in its column, and so is read back without a mark.
func (l layout) answersNone(text string) bool {
	return isBlankMark(text) && takesAsTyped(l.question, text)
}

func (l layout) markInCSV(text string) string {
	if l.answersNone(text) && !isFormula(text) {
		return text
	}
	return mark(text)
}

func (l layout) markInWorkbook(text string) string {
	if l.answersNone(text) {
		return text
	}
	return markTyped(text)
}

func unmark(text string) string {
	if bare, marked := strings.CutPrefix(text, literalMark); marked && needsMark(bare) {
		return bare
	}
	return text
}
