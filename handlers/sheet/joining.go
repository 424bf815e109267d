package sheet

import (
	"regexp"
	"slices"
	"strings"
)

// This file tells the rows of a table that are records from those that belong to its form or to the row above.

var (
	namingFields = []Field{FieldTitle, FieldBody, FieldName, FieldLogin, FieldDepartmentName}
	// presetFields are those that a blank form has filled in on rows that nobody has used yet.
	presetFields = []Field{FieldNumber, FieldStatus, FieldPriority, FieldConfidential}

	// These two match folded cells: 合計, 4月計, 以上 5件; and ¥12,000, 5件.
	totalWord = regexp.MustCompile(`^[(【<■]?(?:(?:\d+月|年度?|上期|下期)?(?:合計|小計|総計|総合計|累計|計)(?:件数|金額)?` +
		`|以上|以下余白|(?:sub|grand)?total)[)】>]?[、。]?(?:[全計(]?[\d,]+[件円]?\)?|\(税[込抜別]み?\))?$`)
	amount   = regexp.MustCompile(`^[▲△]?[¥$\\全]?[\d,]+[件円個名%h]?$`)
	footnote = regexp.MustCompile(`^[\s　]*(?:※|[(（]?注\d?[)）:：])`)
	// unit matches a folded note on how to fill a column in: (円), (必須).
	unit = regexp.MustCompile(`^\([^()]*\)$`)
)

func folded(text string, pattern *regexp.Regexp) bool {
	return len(text) <= longestWord && pattern.MatchString(foldCell(text))
}

func isAmount(text string) bool { return folded(text, amount) && !looksLikeDate(text) }

func holdsWords(r row) bool {
	return slices.ContainsFunc(r.cells, func(text string) bool {
		return text != "" && !isAmount(text) && !folded(text, totalWord)
	})
}

// isFootnote reports whether a row has only remarks on the table. In a list of one column, it may be a request.
func (s *Sheet) isFootnote(r row) bool {
	isEntry := func(text string) bool { return text != "" && !footnote.MatchString(text) }
	return len(s.Headings) > 1 && !slices.ContainsFunc(r.cells, isEntry)
}

// isFiller reports whether a row is part of the form and not something that was entered in it.
func (s *Sheet) isFiller(r row) bool {
	named, entered := false, false
	for column, text := range r.filled() {
		field := s.Proposed[column]
		named = named || slices.Contains(namingFields, field)
		computed := field == FieldNone && s.worded && isAmount(text) // by a formula that was filled down, or a sum
		preset := slices.Contains(presetFields, field) || isBlankMark(text) || computed
		entered = entered || !preset
	}
	if !named && !entered {
		return true
	}
	// A row that names something is a total only if it says nothing else, since 合計 can be a title too.
	// So is any row until the naming column is known, unless it opens with the word.
	mapped := s.Proposed.hasAny(namingFields...)
	if !mapped && folded(r.first(), totalWord) {
		return true
	}
	strict := named || !mapped
	total := false
	for column, text := range r.filled() {
		switch {
		case folded(text, totalWord):
			total = true
		case isBlankMark(text), r.inherits(column), isAmount(text):
		case mapped && (s.Proposed[column] == FieldNone || s.Proposed[column] == FieldRemarks):
		case strict:
			return false
		}
	}
	return total
}

// holdsUnits reports whether the row under a header only says how its columns are filled in.
// A bracketed title with nothing beside it may be a request, and is kept.
func (s *Sheet) holdsUnits(r row) bool {
	found := false
	for column, text := range r.filled() {
		switch {
		case r.inherits(column), isBlankMark(text):
		case !folded(text, unit):
			return false
		case !slices.Contains(namingFields, s.Proposed[column]):
			found = true
		}
	}
	return found
}

// continues reports whether a row goes on with the request above it.
func (s *Sheet) continues(above, r row) bool {
	if above.line == 0 || r.line != above.lastLine()+1 && len(r.inherited) == 0 {
		return false
	}
	title := slices.Index(s.Proposed, FieldTitle)
	if title < 0 {
		title = slices.Index(s.Proposed, FieldBody)
	}
	number := slices.Index(s.Proposed, FieldNumber)
	switch {
	case title < 0, r.at(number) != "" && !r.inherits(number):
		return false
	case r.inherits(title):
		return true
	case r.inherits(number):
		return r.at(title) == "" || s.Proposed[title] == FieldBody
	}
	// Saved as text, a merged cell is empty on all its rows but the first.
	return above.at(title) != "" && s.fills(above, FieldNumber, FieldAskedOn, FieldRequester) &&
		(r.at(title) == "" || above.at(number) != "" && s.Proposed[title] == FieldBody) && s.holdsOnlyProse(r)
}

func (s *Sheet) fills(r row, fields ...Field) bool {
	for column := range r.filled() {
		if slices.Contains(fields, s.Proposed[column]) {
			return true
		}
	}
	return false
}

func (s *Sheet) holdsOnlyProse(r row) bool {
	for column := range r.filled() {
		if !r.inherits(column) && !slices.Contains([]Field{FieldBody, FieldRemarks, FieldNone}, s.Proposed[column]) {
			return false
		}
	}
	return true
}

// joined makes one row of several, with a line in a cell for each value. In a column that takes one
// value, repeating it says nothing new.
func (s *Sheet) joined(rows []row) row {
	whole := rows[0]
	if len(rows) == 1 {
		return whole
	}
	values := make([][]string, len(s.Proposed))
	for i, r := range rows {
		for column, text := range r.filled() {
			if i == 0 || !r.inherits(column) {
				values[column] = append(values[column], text)
			}
		}
	}
	for column := range values {
		if !slices.Contains([]Field{FieldBody, FieldRemarks, FieldNone}, s.Proposed[column]) {
			values[column] = slices.Compact(values[column])
		}
	}
	cells := make([]string, len(values))
	for column := range cells {
		cells[column] = strings.Join(values[column], "\n")
	}
	whole.cells, whole.through = tidy(cells), rows[len(rows)-1].line
	return whole
}
