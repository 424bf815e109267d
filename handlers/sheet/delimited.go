package sheet

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tasuki/db"
)

// readText reads CSV and its relatives, with the separator that gives the most convincing table.
func readText(ctx context.Context, content []byte, kind Kind, chosen Choices) (*Sheet, error) {
	text, err := decode(content)
	if err != nil {
		return nil, err
	}
	if strings.Trim(text, "\t,; \n") == "" {
		return nil, errEmpty
	}
	open := func(separator rune) source { return records(text, separator) }
	rows, err := readAll(ctx, open(bestTable(ctx, []rune{'\t', ',', ';', '|'}, kind, open)))
	if err != nil {
		return nil, err
	}
	return newSheet(ctx, rows, kind, chosen)
}

// decode reads UTF-8, or else the Windows-31J of Japanese Excel, unless a byte-order mark says otherwise.
func decode(content []byte) (string, error) {
	isUTF8 := utf8.Valid(content)
	encoding := japanese.ShiftJIS
	if isUTF8 {
		encoding = unicode.UTF8
	}
	var decoded strings.Builder
	decoded.Grow(len(content))
	decoder := transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(encoding.NewDecoder()))
	size, err := io.Copy(&decoded, io.LimitReader(decoder, MaxTextBytes+1))
	if size > MaxTextBytes {
		return "", errTooMuchText
	}
	text := unifyLineEnds(decoded.String())
	if err != nil || strings.ContainsRune(text, 0) || strings.HasPrefix(text, "%PDF-") {
		return "", errNotASheet
	}
	if before, _, garbled := strings.Cut(text, "\uFFFD"); garbled && !isUTF8 {
		return "", db.Invalid("sheet.bad_encoding", db.Decimal(strings.Count(before, "\n")+1))
	}
	return text, nil
}

// mostRecordBytes is many times what a task can hold, yet little enough to split cheaply.
const mostRecordBytes = megabyte

// records splits text a record at a time, because csv.Reader alone passes over blank lines without counting them.
func records(text string, separator rune) source {
	return func(yield func([]string, error) bool) {
		for rest, line := text, 1; rest != ""; line++ {
			cells, length, err := firstRecord(rest[:min(len(rest), mostRecordBytes)], separator)
			if errors.Is(err, csv.ErrQuote) {
				err = db.Invalid("sheet.bad_quote", db.Decimal(line))
			} else if length >= mostRecordBytes {
				err = db.TooLarge("sheet.line_too_long", db.Decimal(line), db.Decimal(mostRecordBytes/megabyte))
			}
			if !yield(cells, err) || err != nil {
				return
			}
			rest = rest[length:]
		}
	}
}

// ruling matches the lines around a table that was copied from a chat, and the one below its headings.
// They count as blank.
var ruling = regexp.MustCompile("^ *(?:(?:```+|~~~+)[a-z]*|\\|[-:| ]*-[-:| ]*) *$")

// firstRecord reads the record at the start of text, and says how many bytes it took.
func firstRecord(text string, separator rune) (cells []string, length int, err error) {
	line, _, _ := strings.Cut(text, "\n")
	if ruling.MatchString(line) {
		return nil, min(len(line)+1, len(text)), nil
	}
	if line != "" {
		cells, length, err = csvRecord(text, separator, false)
		if errors.Is(err, csv.ErrBareQuote) { // as in 24" monitor
			cells, length, err = csvRecord(text, separator, true)
			err = cmp.Or(err, checkQuotes(text[:length], cells))
		}
		// Excel copies a cell such as `"A" plan` to the clipboard as it is, so between tabs it is no error.
		if err == nil || separator != '\t' {
			return cells, length, err
		}
	}
	return strings.Split(line, string(separator)), min(len(line)+1, len(text)), nil
}

// checkQuotes refuses a record in which a cell has run on into later lines, because a lazy reader found
// no proper end to its quotes.
func checkQuotes(record string, cells []string) error {
	for _, text := range cells {
		if strings.Contains(text, "\n") && !strings.Contains(record, `"`+strings.ReplaceAll(text, `"`, `""`)+`"`) {
			return csv.ErrQuote
		}
	}
	return nil
}

func csvRecord(text string, separator rune, lazy bool) (cells []string, length int, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.LazyQuotes = lazy
	reader.TrimLeadingSpace = separator != '\t'
	cells, err = reader.Read()
	return cells, int(reader.InputOffset()), err
}
