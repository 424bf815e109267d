package tasks

import (
	"maps"
	"strconv"
	"strings"

	"tasuki/db"
	"tasuki/db/workday"
)

// A storage is where a field's value is kept: in a Task, and in a column of the tasks table.
type storage struct {
	column      string
	amongOthers bool                // in Task.Others
	get         func(*Task) string  // spelt as a form would send it
	set         func(*Task, string) // takes what Field.read gives
	stored      func(*Task) any     // as the column takes it
}

// withTexts stands for the column of the body, which is stored apart from the row.
const withTexts = ""

// asOther keeps a field as text in the column of its name. It suits any field that no rule needs.
func asOther(name db.Field) storage {
	return storage{
		column: string(name), amongOthers: true,
		get:    func(t *Task) string { return t.Others.Data[name] },
		stored: func(t *Task) any { return t.Others.Data[name] },
		set: func(t *Task, value string) {
			others := Fields{} // the task's earlier state shares the old map
			maps.Copy(others, t.Others.Data)
			others[name] = value
			t.Others.Data = others
		},
	}
}

func inMember[T any](column string, member func(*Task) *T, spell func(T) string, read func(string) T) storage {
	return storage{
		column: column,
		get:    func(t *Task) string { return spell(*member(t)) },
		set:    func(t *Task, value string) { *member(t) = read(value) },
		stored: func(t *Task) any { return *member(t) },
	}
}

func asText[T ~string](column string, member func(*Task) *T) storage {
	return inMember(column, member, func(text T) string { return string(text) }, func(text string) T { return T(text) })
}

func asID[ID ~int64](column string, member func(*Task) *ID) storage {
	return inMember(column, member, db.DecimalOrEmpty, db.ReadID[ID])
}

func asDate(column string, member func(*Task) *workday.Date) storage {
	return inMember(column, member, workday.Date.String, workday.Stored)
}

func asLabels(column string, member func(*Task) *Labels) storage {
	spell := func(labels Labels) string { return strings.Join(labels.List(), ", ") }
	return inMember(column, member, spell, func(text string) Labels { return Labels(text) })
}

func asSwitch(column string, member func(*Task) *bool) storage {
	return inMember(column, member, strconv.FormatBool, func(text string) bool { return text == "true" })
}
