package sheet

import (
	"slices"
	"strconv"
	"strings"

	"tasuki/db"
	"tasuki/db/fold"
)

// Lines is a set of line numbers, as runs in rising order.
type Lines []lineRun

type lineRun struct{ first, last int }

// ReadLines reads a list such as "5, 8-10".
func ReadLines(text string) (lines Lines, err error) {
	plain := strings.NewReplacer("、", " ", ",", " ", "〜", "-", "~", "-", "ー", "-").Replace(fold.Normal(text))
	for item := range strings.FieldsSeq(plain) {
		from, to, isRun := strings.Cut(item, "-")
		if !isRun {
			to = from
		}
		first, firstErr := strconv.ParseInt(from, 10, 32)
		last, lastErr := strconv.ParseInt(to, 10, 32)
		if firstErr != nil || lastErr != nil || first < 1 || last < first {
			return nil, db.Invalid("sheet.bad_lines", excerpt(item))
		}
		lines = append(lines, lineRun{int(first), int(last)})
	}
	return lines.merged(), nil
}

// LinesOf is the set of some numbers.
func LinesOf(numbers []int) (lines Lines) {
	for _, line := range numbers {
		lines = append(lines, lineRun{line, line})
	}
	return lines.merged()
}

func (l Lines) merged() (runs Lines) {
	slices.SortFunc(l, func(a, b lineRun) int { return a.first - b.first })
	for _, run := range l {
		if end := len(runs) - 1; end >= 0 && run.first <= runs[end].last+1 {
			runs[end].last = max(runs[end].last, run.last)
		} else {
			runs = append(runs, run)
		}
	}
	return runs
}

// Has reports whether a line is in the set.
func (l Lines) Has(line int) bool {
	at, _ := slices.BinarySearchFunc(l, line, func(run lineRun, line int) int { return run.last - line })
	return at < len(l) && l[at].first <= line
}

// Toggled is the set with a line taken out if it is in, and put in otherwise.
func (l Lines) Toggled(line int) (lines Lines) {
	if !l.Has(line) {
		return append(slices.Clone(l), lineRun{line, line}).merged()
	}
	for _, run := range l {
		if run.first < line {
			lines = append(lines, lineRun{run.first, min(run.last, line-1)})
		}
		if run.last > line {
			lines = append(lines, lineRun{max(run.first, line+1), run.last})
		}
	}
	return lines
}

// String spells the set as ReadLines reads it.
func (l Lines) String() string {
	items := make([]string, len(l))
	for i, run := range l {
		items[i] = strconv.Itoa(run.first)
		if run.last > run.first {
			items[i] += "-" + strconv.Itoa(run.last)
		}
	}
	return joinList(items)
}
