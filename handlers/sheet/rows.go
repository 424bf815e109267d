package sheet

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"
)

// row is a line of a sheet with at least one value. Its blank cells are empty, and its last cell is not.
type row struct {
	line      int
	through   int // its last line, where it was joined from several
	cells     []string
	inherited []int // the columns whose values come from a merged cell above
}

func (r row) lastLine() int { return max(r.line, r.through) }

func (r row) inherits(column int) bool { return slices.Contains(r.inherited, column) }

// excerpt is the start of the row's values.
func (r row) excerpt() string {
	var texts []string
	for _, text := range r.filled() {
		texts = append(texts, excerpt(text))
	}
	return excerpt(joinList(texts))
}

func (r row) at(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// first is the row's first value.
func (r row) first() string {
	for _, text := range r.filled() {
		return text
	}
	return ""
}

// filled yields the cells that hold something, by column.
func (r row) filled() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for column, text := range r.cells {
			if text != "" && !yield(column, text) {
				return
			}
		}
	}
}

func (r row) countFilled() (count int) {
	for range r.filled() {
		count++
	}
	return count
}

func (r row) resolveDittos(above row) {
	for column, text := range r.filled() {
		if isDitto(text) && above.at(column) != "" {
			r.cells[column] = above.at(column)
		}
	}
}

// source yields the cells of every line of a file in turn, blank lines included.
type source = iter.Seq2[[]string, error]

// peek reads as far as a header may lie. An error is left for readAll to report.
func peek(ctx context.Context, lines source) []row {
	rows, _ := collect(ctx, lines, headerSearchRows)
	return rows
}

// readAll stops as soon as there are more rows than a header and the limit account for.
func readAll(ctx context.Context, lines source) ([]row, error) {
	const most = headerSearchRows + MaxRows
	rows, err := collect(ctx, lines, most+1)
	if len(rows) > most {
		return nil, errTooManyRows
	}
	return rows, err
}

// collect gathers up to limit rows. With an error it returns those that came before it.
func collect(ctx context.Context, lines source, limit int) ([]row, error) {
	var rows []row
	line, size, count := 0, 0, 0
	for cells, err := range lines {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return rows, err
		}
		line++
		cells = tidy(cells)
		count += len(cells)
		for _, text := range cells {
			size += len(text)
		}
		switch {
		case len(cells) > MaxColumns:
			return rows, errTooManyColumns
		case count > MaxCells:
			return rows, errTooManyCells
		case size > MaxTextBytes:
			return rows, errTooMuchText
		case len(cells) > 0:
			rows = append(rows, row{line: line, cells: cells})
		}
		if len(rows) == limit {
			break
		}
	}
	return rows, nil
}

// tidy copies cells up to the last that holds something, emptying those that hold only space.
func tidy(cells []string) []string {
	end := len(cells)
	for end > 0 && strings.TrimSpace(cells[end-1]) == "" {
		end--
	}
	tidied := make([]string, end)
	for column, text := range cells[:end] {
		if strings.TrimSpace(text) != "" {
			tidied[column] = unifyLineEnds(text)
		}
	}
	return tidied
}
