package sheet

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"tasuki/db"
	"tasuki/db/workday"
)

// headerSearchRows is how many rows with values are searched for the header.
const headerSearchRows = 50

// header is a guess at which rows name the columns. The zero header says that none do.
type header struct {
	line      int // of its lower tier, where it has two
	end       int // the index of the first row below it
	headings  []string
	spellings [][]string // of each heading, folded
	mapping   Mapping
	known     int // how many fields it names
}

// chooseHeader takes the header that a person has named, or finds it for zero.
func chooseHeader(rows []row, kind Kind, line int) (header, error) {
	found := findHeader(rows, kind)
	at := slices.IndexFunc(rows, func(r row) bool { return r.line == line })
	switch {
	case line == 0, line == found.line:
		return found, nil
	case line == NoHeader:
		return header{}, nil
	case at < 0:
		return header{}, db.Invalid("sheet.no_such_line", db.Decimal(line))
	}
	return newHeader(row{}, rows[at], at+1, kind), nil
}

// findHeader takes the row, or the two tiers, that name the most fields. Where no words are known,
// it takes the first row that is about as wide as the table, if that stands out from those below it.
func findHeader(rows []row, kind Kind) header {
	rows = rows[:min(len(rows), headerSearchRows)]
	widest := 0
	for _, r := range rows {
		widest = max(widest, r.countFilled())
	}
	isWide := func(r row) bool { return r.countFilled()*2 > widest }

	var best header
	for i, r := range rows {
		single := newHeader(row{}, r, i+1, kind)
		isData := holdsData(r)
		// One known word may well be a value, such as 完了.
		if single.known > best.known && (single.known > 1 || (isWide(r) && !isData && !holdsStatus(r))) {
			best = single
		}
		if i == 0 || isData || rows[i-1].line != r.line-1 || rows[i-1].countFilled() < 2 {
			continue
		}
		if tiered := newHeader(rows[i-1], r, i+1, kind); tiered.known > max(best.known, 1) {
			best = tiered
		}
	}
	if best.known == 0 && len(rows) == 1 && widest == 1 {
		return newHeader(row{}, rows[0], 1, kind) // a lone cell is the title of a table that is still empty
	}
	if best.known > 0 || widest < 2 {
		return best
	}
	i := slices.IndexFunc(rows, isWide)
	isRecord := func(r row) bool { return holdsData(r) || holdsStatus(r) }
	first := newHeader(row{}, rows[i], i+1, kind)
	asks := proposeForQuestions(first.headings, slices.Clone(first.mapping)) > 1
	if !isRecord(rows[i]) && (asks || slices.ContainsFunc(rows[i+1:], isRecord)) {
		return first
	}
	return best
}

// holdsData reports whether a row has a number or a date in it, as headings seldom do.
func holdsData(r row) bool {
	return slices.ContainsFunc(r.cells, func(text string) bool { return isDigits(text) || looksLikeDate(text) })
}

func holdsStatus(r row) bool {
	return slices.ContainsFunc(r.cells, func(text string) bool {
		_, found := statusWords.find(text)
		return found
	})
}

func looksLikeDate(text string) bool {
	const anyDay = 20000101
	return strings.Trim(text, "0123456789") != "" && dateIn(text, anyDay) != 0
}

// fullDate is the date in a cell that gives its year too, or zero.
func fullDate(text string) workday.Date { return dateIn(text, 0) }

func dateIn(text string, from workday.Date) workday.Date {
	if len(text) > longestWord || !strings.ContainsAny(text, "0123456789０１２３４５６７８９") {
		return 0
	}
	date, _ := workday.Parse(text, from)
	return date
}

// newHeader reads a row of headings under an optional upper tier, whose cells reach right until the next.
func newHeader(upper, lower row, end int, kind Kind) header {
	h := header{line: lower.line, end: end, headings: make([]string, max(len(upper.cells), len(lower.cells)))}
	spellings := make([][]string, len(h.headings))
	group := ""
	for column := range h.headings {
		above, own := excerpt(upper.at(column)), excerpt(lower.at(column))
		if above != "" && (own == "" || own == above) {
			// The upper cell spans both tiers, so it is the heading itself and ends the group.
			own = above
			above, group = "", ""
		}
		group = cmp.Or(above, group)
		if own == "" {
			continue
		}
		h.headings[column] = strings.TrimSpace(group + " " + own)
		spellings[column] = []string{headingKey(group + own), headingKey(own + group), headingKey(own)}
	}
	h.spellings = spellings
	h.mapping, h.known = kind.propose(spellings)
	return h
}

var aside = regexp.MustCompile(`\([^)]*\)|【[^】]*】|\[[^\]]*\]`)

// headingKey folds a heading and drops asides, as in 件名（必須）, unless it is nothing else.
func headingKey(heading string) string {
	folded := foldCell(heading)
	return cmp.Or(aside.ReplaceAllString(folded, ""), strings.Trim(folded, "()【】[]"))
}

// columns gives a heading and a proposed field to every column that the header or a row below it uses.
func (h header) columns(rows []row) ([]string, Mapping) {
	width := len(h.headings)
	for _, r := range rows[h.end:] {
		width = max(width, len(r.cells))
	}
	headings, mapping := make([]string, width), make(Mapping, width)
	copy(headings, h.headings)
	copy(mapping, h.mapping)
	for column := range headings {
		letter, _ := excelize.ColumnNumberToName(column + 1) // MaxColumns is within its range
		headings[column] = cmp.Or(headings[column], letter)
	}
	return headings, mapping
}

// bestTable picks the way of reading a file that names the most fields, and among equals the one that
// fills the most cells under a header. That tells a list from its cover sheet or its worked example.
func bestTable[T any](ctx context.Context, choices []T, kind Kind, open func(T) source) T {
	best, bestScore := choices[0], []int{0, 0}
	for _, choice := range choices {
		rows := peek(ctx, open(choice))
		head := findHeader(rows, kind)
		cells, split := 0, 0 // below the header: the filled cells, and the rows of more than one cell
		for _, r := range rows[head.end:] {
			cells += r.countFilled()
			if len(r.cells) > 1 {
				split++
			}
		}
		if head.known == 0 && split*2 <= len(rows)-head.end {
			continue // a comma in a few lines is punctuation
		}
		if score := []int{head.known, cells}; slices.Compare(score, bestScore) > 0 {
			best, bestScore = choice, score
		}
	}
	return best
}
