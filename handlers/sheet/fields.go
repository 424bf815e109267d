package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"tasuki/db"
	"tasuki/db/ledger"
)

// Kind is what a sheet lists.
type Kind string

// The kinds of sheet.
const (
	Tasks       Kind = "tasks"
	People      Kind = "people"
	Departments Kind = "departments"
)

// Field is the meaning of a column.
type Field string

// FieldNone marks a column with no meaning. Its values are flagged, and a task keeps them in its body.
const FieldNone Field = ""

// FieldLeftOut marks a column that is not imported at all.
const FieldLeftOut Field = "left_out"

// The fields of a task.
const (
	FieldNumber       Field = "number"
	FieldTitle        Field = "title"
	FieldBody         Field = "body"
	FieldStatus       Field = "status"
	FieldPriority     Field = "priority"
	FieldLabels       Field = "labels"
	FieldConfidential Field = "confidential"
	FieldFrom         Field = "from"
	FieldRequester    Field = "requester"
	FieldTo           Field = "to"
	FieldAssignee     Field = "assignee"
	FieldAskedOn      Field = "asked_on"
	FieldWantedBy     Field = "wanted_by"
	FieldDue          Field = "due"
	FieldCompletedOn  Field = "completed_on"
	FieldRemarks      Field = "remarks"
)

// The fields of a person.
const (
	FieldLogin            Field = "login"
	FieldName             Field = "name"
	FieldFamilyName       Field = "family_name"
	FieldGivenName        Field = "given_name"
	FieldReading          Field = "reading"
	FieldEmail            Field = "email"
	FieldDepartment       Field = "department"
	FieldOtherDepartments Field = "other_departments"
	FieldLead             Field = "lead"
	FieldJobTitle         Field = "job_title"
	FieldOtherLeads       Field = "other_leads"
	FieldAdmin            Field = "admin"
)

// The fields of a department.
const (
	FieldCode           Field = "code"
	FieldDepartmentName Field = "department_name"
)

// Fields lists the meanings that a column of this kind of sheet can have, without FieldNone.
func (k Kind) Fields() []Field {
	var fields []Field
	for _, known := range knownColumns[k] {
		fields = append(fields, known.field)
	}
	return fields
}

// Meanings lists all that a person can choose for a column.
func (s *Sheet) Meanings(kind Kind) []Field {
	return slices.Concat([]Field{FieldNone, FieldLeftOut}, kind.Fields(), s.answerFields())
}

func namesOf(fields []Field) string {
	var names []string
	for _, field := range fields {
		if field != FieldNone {
			names = append(names, string(field))
		}
	}
	return joinList(names)
}

// Label names the field in a choice of meanings, and heads its column in an export.
func (f Field) Label() db.MessageKey {
	if f == FieldLeftOut {
		return "sheet.field.left_out"
	}
	for _, columns := range knownColumns {
		for _, known := range columns {
			if known.field == f {
				return known.label
			}
		}
	}
	return "sheet.field.none"
}

// repeats reports whether several columns may have this meaning.
func (f Field) repeats() bool {
	repeating := []Field{FieldNone, FieldLeftOut, FieldLabels, FieldRemarks, FieldReading, FieldOtherDepartments}
	return slices.Contains(repeating, f)
}

// Mapping gives each column of a sheet its meaning.
type Mapping []Field

// propose gives each field the column with its most preferred heading, and counts the fields so placed.
// Each column comes with the folded spellings of its heading.
func (k Kind) propose(spellings [][]string) (mapping Mapping, placed int) {
	columnsHeaded := map[string][]int{}
	for column, keys := range spellings {
		for _, key := range keys {
			columnsHeaded[key] = append(columnsHeaded[key], column)
		}
	}
	mapping = make(Mapping, len(spellings))
	for _, known := range knownColumns[k] {
		found := false
		for _, heading := range known.headings {
			for _, column := range columnsHeaded[heading] {
				if mapping[column] == FieldNone && (!found || known.field.repeats()) {
					mapping[column] = known.field
					found = true
				}
			}
		}
		if found {
			placed++
		}
	}
	return mapping, placed
}

// Assign is the proposed mapping with some corrections, each written as HEADING=FIELD. A column also goes by
// its letter, and an empty field is FieldNone.
func (s *Sheet) Assign(kind Kind, corrections []string) (Mapping, error) {
	mapping := slices.Clone(s.Proposed)
	for _, correction := range corrections {
		at := strings.LastIndex(correction, "=")
		heading, field := correction[:max(at, 0)], Field(correction[at+1:])
		column := slices.Index(s.Headings, heading)
		if number, err := excelize.ColumnNameToNumber(heading); column < 0 && err == nil && number <= len(mapping) {
			column = number - 1
		}
		if column < 0 {
			return nil, db.Invalid("sheet.no_such_column", cmp.Or(heading, correction), joinList(s.Headings))
		}
		if !slices.Contains(s.Meanings(kind), field) {
			return nil, db.Invalid("sheet.no_such_field", string(field), namesOf(s.Meanings(kind)))
		}
		if former := slices.Index(mapping, field); former >= 0 && !field.repeats() {
			mapping[former] = FieldNone
		}
		mapping[column] = field
	}
	return mapping, nil
}

// check refuses a mapping that does not fit the sheet.
func (s *Sheet) check(m Mapping, kind Kind) error {
	if len(m) != len(s.Headings) {
		return db.Invalid("sheet.mapping_mismatch")
	}
	meanings := s.Meanings(kind)
	for column, field := range m {
		if !slices.Contains(meanings, field) {
			return db.Invalid("sheet.mapping_mismatch")
		}
		if first := slices.Index(m, field); first < column && !field.repeats() {
			return db.Invalid("sheet.mapped_twice", s.Headings[first], s.Headings[column])
		}
	}
	return nil
}

func (m Mapping) hasAny(fields ...Field) bool {
	return slices.ContainsFunc(m, func(field Field) bool { return slices.Contains(fields, field) })
}

// partOf is the value of an entry that each field gives.
var partOf = map[Field]ledger.Parts{
	FieldNumber: ledger.Number, FieldTitle: ledger.Title, FieldBody: ledger.Body, FieldStatus: ledger.Status,
	FieldPriority: ledger.Priority, FieldLabels: ledger.Labels, FieldConfidential: ledger.Confidential,
	FieldFrom: ledger.From, FieldRequester: ledger.Requester, FieldAssignee: ledger.Assignee,
	FieldAskedOn: ledger.AskedOn, FieldWantedBy: ledger.WantedBy, FieldDue: ledger.Due,
	FieldCompletedOn: ledger.CompletedOn,
}

// FieldsOf lists the fields that give some parts of an entry.
func FieldsOf(parts ledger.Parts) []Field {
	if parts == 0 {
		return nil
	}
	return slices.DeleteFunc(Tasks.Fields(), func(field Field) bool { return !parts.Has(partOf[field]) })
}

// unstated is the parts of an entry that no column gives.
func (m Mapping) unstated() (parts ledger.Parts) {
	for field, part := range partOf {
		if !m.hasAny(field) {
			parts |= part
		}
	}
	if m.hasAny(FieldCompletedOn) {
		parts &^= ledger.Status // which follows from that day where no column gives it
	}
	return parts
}
