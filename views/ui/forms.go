package ui

import (
	"slices"

	"tasuki/db"
	"tasuki/db/org"
	"tasuki/views/i18n"
)

// Field describes an input. Its label is read by a screen reader even where it is not shown.
type Field struct {
	Name     string
	Label    string
	Value    string
	Hint     string
	Example  string
	Type     string // text unless set
	Complete string // for the browser's autocomplete
	Required bool
	Focus    bool
	Bare     bool // without a visible label
	Rows     int
	// Secret keeps it out of the browser's storage, as a password is.
	Secret bool
	// Refusal gives it a place for what is wrong with it: the db.Field, or else the label's key, that an error names.
	Refusal string
	// Mark stands beside its label, and Unit after its input.
	Mark, Unit string
	// ID lets a label elsewhere on the page lead to a select.
	ID string
}

// Option is one choice of a select.
type Option struct {
	Value, Label string
	// Reading is what else the choice is found by.
	Reading string
}

// Options lists an enumeration's members under their labels.
func Options[T ~string](v *View, enumeration string, members []T) []Option {
	options := make([]Option, len(members))
	for i, member := range members {
		options[i] = Option{Value: string(member), Label: i18n.Name(v.Printer, enumeration, member)}
	}
	return options
}

// PeopleOptions lists people after some leading options.
func PeopleOptions(v *View, people []*org.Person, leading ...Option) []Option {
	options := slices.Grow(leading, len(people))
	for _, person := range people {
		options = append(options, Option{db.Decimal(person.ID), v.NameInPicker(person.ID), person.Reading})
	}
	return options
}

// DepartmentOptions lists the open departments by code, after some leading options.
func DepartmentOptions(v *View, except []db.DepartmentID, leading ...Option) []Option {
	for _, department := range v.OpenDepartments() {
		if !slices.Contains(except, department.ID) {
			leading = append(leading, Option{Value: department.Code, Label: department.Name})
		}
	}
	return leading
}

// PostOptions are the reader's own departments, but for one.
func PostOptions(v *View, except db.DepartmentID) (options []Option) {
	for _, id := range v.By.Departments {
		if id != except {
			options = append(options, Option{Value: v.Department(id).Code, Label: v.DepartmentName(id)})
		}
	}
	return options
}
