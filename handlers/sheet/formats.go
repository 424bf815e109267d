package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"tasuki/db"
)

// Format is a type of file that an export can be, named by its extension.
type Format string

// The formats.
const (
	XLSX Format = "xlsx"
	CSV  Format = "csv"
)

// FormatOf is the format that a file name asks for.
func FormatOf(fileName string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(fileName), ".")))
	if format != XLSX && format != CSV {
		return "", db.Invalid("sheet.unknown_format", fileName)
	}
	return format, nil
}

// An exportLine is a row of an export.
type exportLine struct {
	cells     []string
	uncounted bool // its numbers are in no total
}

type exportLines = iter.Seq2[exportLine, error]

func writeLines(w io.Writer, f Format, columns []layout, lines exportLines) error {
	if f == CSV {
		return writeCSV(w, columns, lines)
	}
	return writeXLSX(w, columns, lines)
}

// writeCSV starts with a byte-order mark, without which Japanese Excel reads Windows-31J.
func writeCSV(w io.Writer, columns []layout, lines exportLines) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	marked := make([]string, len(columns))
	for i, c := range columns {
		marked[i] = mark(c.heading)
	}
	if err := out.Write(marked); err != nil {
		return err
	}
	for line, err := range lines {
		if err != nil {
			return err
		}
		for i, text := range line.cells {
			marked[i] = text
			if !columns[i].numbers {
				marked[i] = columns[i].markInCSV(text)
			}
		}
		if err := out.Write(marked); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func writeXLSX(w io.Writer, columns []layout, lines exportLines) (err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	styles, err := addStyles(book)
	if err != nil {
		return err
	}
	out, err := layOut(book, columns, styles)
	if err != nil {
		return err
	}
	row := 1
	for line, err := range lines {
		if err != nil {
			return err
		}
		values := make([]any, len(line.cells))
		for i, text := range line.cells {
			values[i] = styles.cell(columns[i], text, line.uncounted)
		}
		row++
		if err := out.SetRow("A"+db.Decimal(row), values); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}

// styles are those of an exported workbook. A number with decimals has no format, which would round it.
type styles struct{ heading, text, whole, decimal, struck int }

func addStyles(book *excelize.File) (s styles, err error) {
	add := func(style excelize.Style) int {
		id, styleErr := book.NewStyle(&style)
		err = errors.Join(err, styleErr)
		return id
	}
	s.heading = add(excelize.Style{
		NumFmt: formatText,
		Font:   &excelize.Font{Bold: true},
		Fill:   excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"E8ECF1"}},
	})
	s.text = add(excelize.Style{NumFmt: formatText, Alignment: &excelize.Alignment{Vertical: "top", WrapText: true}})
	s.whole = add(excelize.Style{NumFmt: formatGrouped, Alignment: &excelize.Alignment{Vertical: "top"}})
	s.decimal = add(excelize.Style{Alignment: &excelize.Alignment{Vertical: "top"}})
	s.struck = add(excelize.Style{
		NumFmt:    formatText,
		Font:      &excelize.Font{Strike: true},
		Alignment: &excelize.Alignment{Horizontal: "right", Vertical: "top"},
	})
	return s, err
}

func (s styles) cell(c layout, text string, uncounted bool) any {
	if text == "" {
		return nil
	}
	if !c.numbers {
		return c.markInWorkbook(text)
	}
	if uncounted {
		return excelize.Cell{StyleID: s.struck, Value: text} // a sum passes over text
	}
	number, _ := strconv.ParseFloat(text, 64) // a stored number has no more digits than this keeps
	if strings.Contains(text, ".") {
		return excelize.Cell{StyleID: s.decimal, Value: number}
	}
	return excelize.Cell{StyleID: s.whole, Value: number}
}

// layOut writes the headings and freezes them. It types the columns of text, so that a cell stays text when edited.
func layOut(book *excelize.File, columns []layout, s styles) (*excelize.StreamWriter, error) {
	out, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return nil, err
	}
	headings := make([]any, len(columns))
	for i, c := range columns {
		style := s.text
		if c.numbers {
			style = s.decimal
		}
		headings[i] = markTyped(c.heading)
		err = errors.Join(err, out.SetColStyle(i+1, i+1, style), out.SetColWidth(i+1, i+1, c.width))
	}
	frozen := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	return out, errors.Join(err, out.SetPanes(frozen), out.SetRow("A1", headings, excelize.RowOpts{StyleID: s.heading}))
}
