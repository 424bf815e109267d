package sheet

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"tasuki/db"
)

var errBrokenWorkbook = db.Invalid("sheet.broken_workbook")

func readWorkbook(ctx context.Context, content []byte, kind Kind, chosen Choices) (*Sheet, error) {
	inspected, err := inspect(ctx, content)
	if err != nil {
		return nil, err
	}
	book, err := openWorkbook(content)
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }() // nothing was written
	name, names := chosen.Sheet, book.GetSheetList()
	visible := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		shown, err := book.GetSheetVisible(name)
		return err != nil || !shown
	})
	switch {
	case len(visible) == 0:
		return nil, errNotASheet
	case name == "":
		name = bestTable(ctx, visible, kind, func(name string) source { return worksheet(book, name) })
	case !slices.Contains(names, name):
		return nil, db.Invalid("sheet.no_such_sheet", name, joinList(names))
	}
	rows, err := readAll(ctx, worksheet(book, name))
	if err != nil {
		return nil, err
	}
	if err := fillMerged(rows, inspected.merged[worksheetPart(book, name)]); err != nil {
		return nil, err
	}
	s, err := newSheet(ctx, rows, kind, chosen)
	if err != nil {
		return nil, err
	}
	s.Name, s.Names, s.unformatted = name, names, unformatted(content, name)
	return s, nil
}

func openWorkbook(content []byte) (*excelize.File, error) {
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{
		UnzipSizeLimit:    MaxUnzippedBytes,
		UnzipXMLSizeLimit: mostInMemory,
		ShortDatePattern:  "yyyy-mm-dd",
	})
	if err != nil {
		return nil, errBrokenWorkbook
	}
	showDatesInFull(book)
	return book, nil
}

// unformatted reads a worksheet again, and gives its numbers without their formats.
func unformatted(content []byte, name string) source {
	return func(yield func([]string, error) bool) {
		book, err := openWorkbook(content)
		if err != nil {
			yield(nil, err)
			return
		}
		defer func() { _ = book.Close() }() // nothing was written
		worksheet(book, name, excelize.Options{RawCellValue: true})(yield)
	}
}

func worksheet(book *excelize.File, name string, options ...excelize.Options) source {
	return func(yield func([]string, error) bool) {
		rows, err := book.Rows(name)
		if err != nil {
			yield(nil, errBrokenWorkbook)
			return
		}
		defer func() { _ = rows.Close() }() // its temporary file was only read
		for rows.Next() {
			cells, err := rows.Columns(options...)
			if err != nil {
				yield(nil, errBrokenWorkbook)
				return
			}
			if !yield(cells, nil) {
				return
			}
		}
		if rows.Error() != nil {
			yield(nil, errBrokenWorkbook)
		}
	}
}

// Number formats, by the identifiers that ECMA-376 gives them.
const (
	formatNone     = -1 // not in the standard, so excelize gives the value without formatting it
	formatGeneral  = 0
	formatGrouped  = 3
	formatDate     = 14
	formatDateTime = 22
	formatText     = 49
)

var (
	builtInDateFormats = []int{14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58}
	formatLiterals     = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|\\.`)
)

// showDatesInFull restyles every date as yyyy-mm-dd, since a format such as m/d hides a year that the cell knows.
func showDatesInFull(book *excelize.File) {
	if book.Styles.CellXfs == nil {
		return
	}
	replacements := map[int]int{formatGeneral: formatNone, formatText: formatNone}
	for _, id := range builtInDateFormats {
		replacements[id] = formatDate
	}
	if custom := book.Styles.NumFmts; custom != nil {
		for _, format := range custom.NumFmt {
			code := strings.ToLower(formatLiterals.ReplaceAllString(format.FormatCode, ""))
			if strings.ContainsAny(code, "yd") {
				replacements[format.NumFmtID] = formatDate
			}
			if strings.Contains(code, "d") && strings.Contains(code, "h") {
				replacements[format.NumFmtID] = formatDateTime
			}
		}
	}
	for _, style := range book.Styles.CellXfs.Xf {
		if style.NumFmtID == nil {
			continue
		}
		if id, ok := replacements[*style.NumFmtID]; ok {
			*style.NumFmtID = id
		}
	}
}
