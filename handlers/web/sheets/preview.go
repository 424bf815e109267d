package sheets

import (
	"cmp"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/imports"
	"tasuki/handlers/respond"
	"tasuki/handlers/sheet"
	"tasuki/views/link"
	"tasuki/views/sheetpage"
	"tasuki/views/ui"
)

const previewRows = 100

// mappedUnder names the header and the form, on which the meanings of the columns depend.
func (up Upload) mappedUnder() string {
	return strings.TrimSpace(db.Decimal(up.HeaderLine) + " " + up.formChoice)
}

// corrected reports whether the request's corrections hold. Those made under other headings, or another form, lapse.
func (up Upload) corrected(x *respond.Exchange) bool {
	return !x.R.Form.Has(sheetpage.MappedUnderField) || x.Field(sheetpage.MappedUnderField) == up.mappedUnder()
}

// typedMapping is the proposed mapping with the reader's corrections.
func (up Upload) typedMapping(x *respond.Exchange) (sheet.Mapping, error) {
	mapping, meanings := slices.Clone(up.Proposed), up.Meanings(up.kind)
	if !up.corrected(x) {
		return mapping, nil
	}
	read := x.Read()
	for i := range mapping {
		if x.R.Form.Has(sheetpage.ColumnField(i)) {
			mapping[i] = respond.Choice(read, sheetpage.ColumnField(i), meanings)
		}
	}
	return mapping, read.Err
}

// Preview shows an upload's mapping and a page of its rows, or why that mapping gives none.
// Only that page's rows are asked for their cells, which stand under the fields' labels.
func (up Upload) Preview(
	x *respond.Exchange, section string, rows []sheetpage.PreviewRow, problem error,
	fields []sheet.Field, cells func(row int) []string,
) error {
	p := &sheetpage.Preview{
		Section: section, Name: up.FileName, Sheet: up.Name, Sheets: up.Names,
		Doubts: up.Doubts(up.Mapping), Skipped: sheet.LinesOf(up.Skipped).String(),
		Choices: up.Choices, Readers: up.Readers, Counts: map[imports.Verdict]int{},
	}
	if problem := cmp.Or(up.unclear, problem); problem != nil {
		text, refusal := x.Explain(problem)
		if !refusal {
			return problem
		}
		p.Problem = text
	}
	up.describeColumns(x, p)
	up.describeForms(x, p)
	for _, field := range fields {
		p.Headings = append(p.Headings, up.label(x, field))
	}
	var shown []int
	for i, row := range rows {
		p.Counts[row.Verdict]++
		if row.Flagged() {
			p.Flagged++
		}
		if row.Flagged() || x.Field("flagged") == "" {
			shown = append(shown, i)
		}
	}
	p.Page = db.PageOf(x.PageNumber(), previewRows).Counted(len(shown))
	for _, i := range db.Slice(p.Page, shown) {
		row := rows[i]
		row.Cells = cells(i)
		row.Toggle = link.With(x.URL, sheetpage.LeftOutField, up.leftOut.Toggled(row.Line).String())
		p.Rows = append(p.Rows, row)
	}
	return x.Page(sheetpage.PreviewPage(x.View, p))
}

func (up Upload) label(x *respond.Exchange, field sheet.Field) string {
	if q := up.Question(field); q != nil {
		return q.Label
	}
	return x.T(field.Label())
}

func (up Upload) describeColumns(x *respond.Exchange, p *sheetpage.Preview) {
	var answers, fields []ui.Option
	for _, field := range up.Meanings(up.kind) {
		if q := up.Question(field); q == nil {
			fields = append(fields, ui.Option{Value: string(field), Label: x.T(field.Label())})
		} else if up.formChoice != sheetpage.NewForm {
			answers = append(answers, ui.Option{Value: string(field), Label: x.T("import.answer_to", q.Label)})
		}
	}
	fields = append(answers, fields...)
	for i, heading := range up.Headings {
		p.Columns = append(p.Columns, sheetpage.PreviewColumn{
			Heading: heading, Sample: up.Sample(i), Field: string(up.Mapping[i]), Fields: fields,
		})
	}
	p.MappedUnder = up.mappedUnder()
	p.HeaderChoice = db.Decimal(cmp.Or(up.HeaderLine, sheet.NoHeader))
	p.HeaderLines = []ui.Option{{Value: db.Decimal(sheet.NoHeader), Label: x.T("import.no_header")}}
	for _, line := range up.Opening {
		label := x.T("cli.line", db.Decimal(line.Number), line.Text)
		p.HeaderLines = append(p.HeaderLines, ui.Option{Value: db.Decimal(line.Number), Label: label})
	}
}
