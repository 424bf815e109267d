package sheet

import (
	"cmp"
	"slices"
	"strings"

	"tasuki/db"
)

// cell is a value that a row holds under a heading.
type cell struct {
	field   Field
	heading string
	text    string
	column  int
}

// warning tells what is wrong with the cell, in a message that takes its heading and its value.
func (c cell) warning(key db.MessageKey) db.Message { return db.Say(key, c.heading, excerpt(c.text)) }

// record is the cells of a row that say something.
type record []cell

// record reads a row through a mapping. A body or a text keeps the space around it, since its indentation is shown.
func (s *Sheet) record(r row, m Mapping) record {
	cells := make(record, 0, r.countFilled())
	for column, text := range r.filled() {
		field := m[column]
		if field == FieldLeftOut {
			continue
		}
		q := s.Question(field)
		if field != FieldBody && (q == nil || q.Kind != db.KindText) {
			text = strings.TrimSpace(text)
		}
		if field == FieldTitle || field == FieldBody || !isBlankMark(text) || takesAsTyped(q, text) {
			cells = append(cells, cell{field: field, heading: s.Headings[column], text: unmark(text), column: column})
		}
	}
	return cells
}

// sortedBy orders the cells by field and heading, so that the order of a sheet's columns changes nothing.
func (r record) sortedBy(order []Field) record {
	slices.SortStableFunc(r, func(a, b cell) int {
		return cmp.Or(slices.Index(order, a.field)-slices.Index(order, b.field), cmp.Compare(a.heading, b.heading))
	})
	return r
}

// text is what the row holds for a field, with a space between the values of several columns.
func (r record) text(field Field) string {
	var texts []string
	for _, c := range r {
		if c.field == field {
			texts = append(texts, c.text)
		}
	}
	return oneLine(strings.Join(texts, " "))
}

// unmapped is one warning for all the row's values in columns without a meaning, or none.
func (r record) unmapped(key db.MessageKey) []db.Message {
	var headings []string
	for _, c := range r {
		if c.field == FieldNone {
			headings = append(headings, c.heading)
		}
	}
	if headings == nil {
		return nil
	}
	return []db.Message{db.Say(key, clip(joinList(headings), db.MaxTitle))}
}

// ignoredColumns are the headings of those columns without a meaning that have been warned of.
type ignoredColumns map[string]bool

// firstIn warns of each such column on the first row that fills it. On every row, that would bury other warnings.
func (warned ignoredColumns) firstIn(r record) []db.Message {
	var fresh record
	for _, c := range r {
		if c.field == FieldNone && !warned[c.heading] {
			warned[c.heading] = true
			fresh = append(fresh, c)
		}
	}
	return fresh.unmapped("sheet.warn.unmapped_ignored")
}
