package sheet

import (
	"io"
	"iter"
	"slices"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/ledger"
	"tasuki/db/lists"
)

// column is a column of an export of values of type T.
type column[T any] struct {
	layout
	text func(T) string
}

// A layout is how a column of an export looks.
type layout struct {
	heading string
	width   float64 // in digits
	numbers bool    // its cells are stored numbers, and not text
	// question is the one that its cells answer, if any.
	question *forms.Question
}

// A labeller lays a field's column out under its label.
func labeller(translate func(db.MessageKey) string) func(Field, float64) layout {
	return func(field Field, width float64) layout {
		return layout{heading: translate(field.Label()), width: width}
	}
}

// WriteTasks exports tasks as they arrive, in a form that Read and Tasks turn back into the same entries.
// A ledger has its answers after the usual columns, and then who approved and when.
func WriteTasks(w io.Writer, f Format, translate func(db.MessageKey) string, office Office, export lists.Export) error {
	type entry = ledger.Entry
	of := labeller(translate)
	columns := []column[entry]{
		{of(FieldNumber, 10), func(e entry) string { return e.Number }},
		{of(FieldTitle, 40), func(e entry) string { return e.Title }},
		{of(FieldBody, 60), func(e entry) string { return e.Body }},
		{of(FieldStatus, 12), func(e entry) string { return translate(db.MessageKey("status." + e.Status)) }},
		{of(FieldPriority, 10), func(e entry) string { return translate(db.MessageKey("priority." + e.Priority)) }},
		{of(FieldLabels, 18), func(e entry) string { return joinList(e.Labels) }},
		{of(FieldConfidential, 12), func(e entry) string { return tick(e.Confidential, translate) }},
		{of(FieldFrom, 22), func(e entry) string { return nameOf(e.From, office.DepartmentName) }},
		{of(FieldRequester, 16), func(e entry) string { return nameOf(e.Requester, office.PersonLabel) }},
		{of(FieldTo, 22), func(e entry) string { return nameOf(e.To, office.DepartmentName) }},
		{of(FieldAssignee, 16), func(e entry) string { return nameOf(e.Assignee, office.PersonLabel) }},
		{of(FieldAskedOn, 13), func(e entry) string { return e.AskedOn.String() }},
		{of(FieldWantedBy, 13), func(e entry) string { return e.WantedBy.String() }},
		{of(FieldDue, 13), func(e entry) string { return e.Due.String() }},
		{of(FieldCompletedOn, 14), func(e entry) string { return e.CompletedOn.String() }},
	}
	if export.Form != nil {
		columns = append(columns, answerColumns(office, export.Columns, func(e entry) forms.Answers { return e.Answers })...)
		columns = append(columns, approvalColumns(translate, office)...)
	}
	uncounted := func(e entry) bool { return slices.Contains(lists.Uncounted, e.Status) }
	return writeLines(w, f, layoutsOf(columns), linesOf(export.Entries, columns, uncounted))
}

func approvalColumns(translate func(db.MessageKey) string, office Office) []column[ledger.Entry] {
	approver := func(e ledger.Entry) string {
		if e.ApprovedOn == 0 {
			return ""
		}
		return nameOf(e.Approver, office.PersonLabel)
	}
	day := func(e ledger.Entry) string { return e.ApprovedOn.String() }
	return []column[ledger.Entry]{
		{layout{heading: translate("sheet.approver"), width: 16}, approver},
		{layout{heading: translate("sheet.approved_on"), width: 13}, day},
	}
}

// WritePeople exports a staff list.
func WritePeople(w io.Writer, f Format, translate func(db.MessageKey) string, people []PersonRow) error {
	of := labeller(translate)
	return write(w, f, each(people), []column[PersonRow]{
		{of(FieldLogin, 18), func(p PersonRow) string { return p.Login }},
		{of(FieldName, 20), func(p PersonRow) string { return p.Name }},
		{of(FieldReading, 24), func(p PersonRow) string { return p.Reading }},
		{of(FieldEmail, 32), func(p PersonRow) string { return p.Email }},
		{of(FieldDepartment, 20), func(p PersonRow) string { return p.Department }},
		{of(FieldOtherDepartments, 28), func(p PersonRow) string { return joinList(p.OtherDepartments) }},
		{of(FieldLead, 10), func(p PersonRow) string { return tick(p.Lead, translate) }},
		{of(FieldOtherLeads, 24), func(p PersonRow) string { return joinList(p.OtherLeads) }},
		{of(FieldAdmin, 10), func(p PersonRow) string { return tick(p.Admin, translate) }},
	})
}

// WriteDepartments exports a list of departments.
func WriteDepartments(w io.Writer, f Format, translate func(db.MessageKey) string, departments []DepartmentRow) error {
	of := labeller(translate)
	return write(w, f, each(departments), []column[DepartmentRow]{
		{of(FieldCode, 14), func(d DepartmentRow) string { return d.Code }},
		{of(FieldDepartmentName, 30), func(d DepartmentRow) string { return d.Name }},
	})
}

func write[T any](w io.Writer, f Format, values iter.Seq2[T, error], columns []column[T]) error {
	return writeLines(w, f, layoutsOf(columns), linesOf(values, columns, func(T) bool { return false }))
}

func layoutsOf[T any](columns []column[T]) []layout {
	layouts := make([]layout, len(columns))
	for i, c := range columns {
		layouts[i] = c.layout
	}
	return layouts
}

func linesOf[T any](values iter.Seq2[T, error], columns []column[T], uncounted func(T) bool) exportLines {
	cells := make([]string, len(columns))
	return func(yield func(exportLine, error) bool) {
		for value, err := range values {
			if err != nil {
				yield(exportLine{}, err)
				return
			}
			for i, c := range columns {
				cells[i] = c.text(value)
			}
			if !yield(exportLine{cells, uncounted(value)}, nil) {
				return
			}
		}
	}
}

func each[T any](values []T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, value := range values {
			if !yield(value, nil) {
				return
			}
		}
	}
}

func tick(set bool, translate func(db.MessageKey) string) string {
	if !set {
		return ""
	}
	return translate("sheet.yes")
}

func nameOf[ID ~int64](id ID, name func(ID) string) string {
	if id == 0 {
		return ""
	}
	return name(id)
}
