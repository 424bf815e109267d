// Package sketch holds a form while it is being built: the values of the builder's fields, just as they were typed.
// The server stores none of it. Each request brings the whole sketch, and its answer draws it again.
package sketch

import (
	"slices"
	"strings"

	"tasuki/db/forms"
)

// Sketch has each field's value by its name. A switch that is off, like an empty field, may be absent.
type Sketch map[string]string

// On is the value of a switch that is on.
const On = "true"

// List names the field that has the keys of some rows, in their order.
type List string

// The lists.
const (
	Questions List = "questions"
	Steps     List = "steps"
)

var lists = []List{Questions, Steps}

// Row is a question or a step. Its fields are named after its key, so they stay the same wherever it moves.
type Row struct {
	sketch Sketch
	List   List
	Key    forms.Key
}

// Row gives the row with a key, whether or not the list has it.
func (s Sketch) Row(list List, key string) Row { return Row{s, list, forms.Key(key)} }

func (s Sketch) keys(list List) []string { return strings.Fields(s[string(list)]) }

func (s Sketch) setKeys(list List, keys []string) { s[string(list)] = strings.Join(keys, " ") }

// Rows lists all the rows of a list. A removed one stays until the form is saved, so that it can be brought back.
func (s Sketch) Rows(list List) (rows []Row) {
	for _, key := range s.keys(list) {
		rows = append(rows, s.Row(list, key))
	}
	return rows
}

// Current lists the rows that have not been removed.
func (s Sketch) Current(list List) []Row { return slices.DeleteFunc(s.Rows(list), Row.Removed) }

// ID names the row within a page.
func (r Row) ID() string { return string(r.List) + "." + string(r.Key) }

// Name is the name of one of the row's fields.
func (r Row) Name(part string) string { return r.ID() + "." + part }

// Get gives the value of one of the row's fields.
func (r Row) Get(part string) string { return r.sketch[r.Name(part)] }

func (r Row) set(part, value string) { r.sketch[r.Name(part)] = value }

// Removed reports whether saving will leave the row out.
func (r Row) Removed() bool { return r.Get("removed") == On }

// Caption is a question's label, or a step's title.
func (r Row) Caption() string {
	if r.List == Steps {
		return strings.TrimSpace(r.Get("title"))
	}
	return strings.TrimSpace(r.Get("label"))
}

// lines lists the lines of a text that are not blank.
func lines(text string) (filled []string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" {
			filled = append(filled, line)
		}
	}
	return filled
}
