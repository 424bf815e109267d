// Package sheet turns spreadsheets into typed rows, and typed rows into spreadsheets.
package sheet

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/org"
)

// The limits on what Read takes.
const (
	MaxBytes         = 50 * megabyte
	MaxUnzippedBytes = 250 * megabyte
	MaxTextBytes     = 60 * megabyte // as UTF-8, with merged cells and ditto marks spelt out and each value's heading
	MaxRows          = 100_000
	MaxColumns       = 200
	MaxCells         = 2_000_000 // in a table, up to each row's last value; and the values of a whole workbook
)

const megabyte = 1 << 20

// ErrTooBig refuses a file past MaxBytes.
var ErrTooBig = db.TooLarge("sheet.too_many_bytes", db.Decimal(MaxBytes/megabyte))

var (
	errTooMuchUnzipped = db.TooLarge("sheet.too_much_unzipped", db.Decimal(MaxUnzippedBytes/megabyte))
	errTooMuchText     = db.TooLarge("sheet.too_much_text", db.Decimal(MaxTextBytes/megabyte))
	errTooManyRows     = db.TooLarge("sheet.too_many_rows", db.Decimal(MaxRows))
	errTooManyColumns  = db.TooLarge("sheet.too_many_columns", db.Decimal(MaxColumns))
	errTooManyCells    = db.TooLarge("sheet.too_many_cells", db.Decimal(MaxCells))
	errEmpty           = db.Invalid("sheet.empty")
	errNotASheet       = db.Invalid("sheet.not_a_sheet")
)

// Sheet is a table whose header has been found and whose columns have no settled meaning yet.
// Lines are numbered as a spreadsheet program numbers its rows.
type Sheet struct {
	Name       string   // the worksheet that was read; empty for text
	Names      []string // every worksheet of the workbook
	HeaderLine int      // zero when the table starts without headings
	Headings   []string // a column without a heading goes by its letter
	Proposed   Mapping
	// Skipped are the lines that hold only a number, a preset status, units, a total or the header again,
	// and those above the header that look like rows of the table.
	Skipped []int
	// Opening are the lines that could be the header.
	Opening []Line
	// Form is what its columns can answer, once UseForm or ProposeForm has given it one.
	Form *forms.Form
	// Finished takes a row that gives no status for done, and not for to do.
	Finished bool

	guessed       bool       // where the header is
	title         string     // what stands above the header as its name
	spellings     [][]string // of each heading, folded
	units         row        // the notes under the header, such as (円)
	moneyUnit     string     // what a note above the header says that amounts are in
	worded        bool       // its rows are more than figures
	dir           *org.Directory
	unformatted   source // a worksheet's cells as they are stored; nil for text
	rows, leftOut []row
}

// Line is the start of a line, by which a person can tell it.
type Line struct {
	Number int
	Text   string
}

// Choices are what a person has said of a file. Whatever is zero, Read works out.
type Choices struct {
	Sheet      string // the worksheet
	HeaderLine int    // or NoHeader
	LeftOut    Lines
}

// NoHeader is the HeaderLine of a table that starts without headings.
const NoHeader = -1

// Read finds the table in an xlsx workbook or in delimited text, telling them apart by content.
// Unless one is chosen, it takes the worksheet whose headings suit the kind best.
func Read(ctx context.Context, r io.Reader, kind Kind, chosen Choices) (*Sheet, error) {
	content, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("reading a sheet: %w", err)
	case len(content) > MaxBytes:
		return nil, ErrTooBig
	case bytes.HasPrefix(content, []byte("PK\x03\x04")):
		return readWorkbook(ctx, content, kind, chosen)
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")): // the container of both .xls and encrypted .xlsx
		return nil, db.Invalid("sheet.old_or_encrypted")
	default:
		return readText(ctx, content, kind, chosen)
	}
}

// Len is the number of rows that an import would take.
func (s *Sheet) Len() int { return len(s.rows) }

// LeftOut lists the first lines of the rows that were chosen to be left out.
func (s *Sheet) LeftOut() (lines []int) {
	for _, r := range s.leftOut {
		lines = append(lines, r.line)
	}
	return lines
}

// Sample is the start of a column's first value, to show beside its heading.
func (s *Sheet) Sample(column int) string {
	for _, r := range s.rows {
		if text := r.at(column); text != "" {
			return excerpt(unmark(text))
		}
	}
	return ""
}

// Doubts are the guesses about the whole sheet that a person should check.
func (s *Sheet) Doubts(m Mapping) (doubts []db.Message) {
	switch {
	case s.guessed && s.HeaderLine == 0:
		doubts = append(doubts, db.Say("sheet.doubt.no_header"))
	case s.guessed:
		doubts = append(doubts, db.Say("sheet.doubt.header", db.Decimal(s.HeaderLine)))
	}
	if column := slices.Index(m, FieldCompletedOn); column >= 0 && endHeadings.has(headingKey(s.Headings[column])) {
		doubts = append(doubts, db.Say("sheet.doubt.end", s.Headings[column]))
	}
	if s.isExport() && slices.Contains(m[len(exported):], FieldLeftOut) {
		doubts = append(doubts, db.Say("sheet.doubt.export"))
	}
	if s.Form != nil && s.Form.ID != 0 && !m.hasAny(FieldNumber, FieldAskedOn) {
		doubts = append(doubts, db.Say("sheet.doubt.unnumbered"))
	}
	return doubts
}

func newSheet(ctx context.Context, rows []row, kind Kind, chosen Choices) (*Sheet, error) {
	if len(rows) == 0 {
		return nil, errEmpty
	}
	head, err := chooseHeader(rows, kind, chosen.HeaderLine)
	if err != nil {
		return nil, err
	}
	s := &Sheet{HeaderLine: head.line, guessed: chosen.HeaderLine == 0 && head.known == 0}
	s.Headings, s.Proposed = head.columns(rows)
	s.spellings = head.spellings
	s.title = titleAmong(rows[:max(head.end-1, 0)])
	if kind == Tasks {
		s.proposeAround(s.ownColumns())
	}
	s.worded = slices.ContainsFunc(rows[head.end:], holdsWords)
	if kind == Tasks && len(s.Proposed) == 1 && s.Proposed[0] == FieldNone {
		s.Proposed[0] = FieldTitle
	}
	for i, r := range rows[:min(len(rows), headerSearchRows)] {
		s.Opening = append(s.Opening, Line{r.line, r.excerpt()})
		if i < head.end-1 {
			s.moneyUnit = cmp.Or(notedUnit(r), s.moneyUnit)
		}
		if i < head.end-1 && holdsData(r) && r.countFilled()*2 > len(s.Headings) {
			s.Skipped = append(s.Skipped, r.line)
		}
	}
	records, err := s.gather(ctx, rows, head.end)
	if err != nil {
		return nil, err
	}
	if len(records) > MaxRows {
		return nil, errTooManyRows
	}
	for _, parts := range records {
		if r := s.joined(parts); chosen.LeftOut.Has(r.line) {
			s.leftOut = append(s.leftOut, r)
		} else {
			s.rows = append(s.rows, r)
		}
	}
	return s, nil
}

// gather sorts the rows from first on into those that are skipped and records, each of one row or more.
func (s *Sheet) gather(ctx context.Context, rows []row, first int) (records [][]row, err error) {
	var above, record row
	size := 0
	for i, r := range rows[first:] {
		goesOn := s.continues(record, r)
		mergedIn := goesOn && len(r.inherited) > 0
		underHeader := first > 0 && i == 0
		if underHeader && s.holdsUnits(r) {
			s.units = r
		}
		isForm := (!mergedIn && s.isFiller(r)) || s.units.line == r.line || (!goesOn && s.isFootnote(r))
		if isForm || (first > 0 && slices.Equal(r.cells, rows[first-1].cells)) {
			s.Skipped = append(s.Skipped, r.line)
			continue
		}
		r.resolveDittos(above)
		for column, text := range r.filled() {
			size += len(s.Headings[column]) + len(text)
		}
		if size > MaxTextBytes {
			return nil, errTooMuchText
		}
		if goesOn {
			records[len(records)-1] = append(records[len(records)-1], r)
			record.through = r.line
		} else {
			records = append(records, []row{r})
			above, record = r, r
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return records, nil
}
