package tasks

import (
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/workday"
)

// Fields are values for a task as a person typed them. A field that is absent is left alone.
type Fields map[db.Field]string

// Field says how a part of a task is read, checked, kept and shown, and who may edit it.
// Its values are compared as the text that a form would send.
type Field struct {
	Name     db.Field
	Kind     db.Kind
	Required bool
	Limit    int      // on the characters of a line or a text
	Choices  []string // of a choice
	// Question is what it answers, if a form defines it. It has the label, the hint and the unit then.
	Question *forms.Question
	// Hint stands below its input, and Example inside it.
	Hint, Example db.MessageKey
	// Property shows it beside the task's text, where it is saved as it is changed.
	Property bool

	editors func(*Row, access.Actor) bool // nil where only a verb changes it
	kept    storage
}

// fieldTable is every field of a task, in the order in which forms show them.
var fieldTable = []*Field{
	{
		Name: db.FieldTitle, Kind: db.KindLine, Required: true, Limit: db.MaxTitle, editors: eitherSide,
		kept: asText("title", func(t *Task) *string { return &t.Title }),
	},
	{
		Name: db.FieldBody, Kind: db.KindText, Limit: db.MaxBody, Hint: "field.body_hint", editors: eitherSide,
		kept: asText(withTexts, func(t *Task) *string { return &t.Body }),
	},
	{
		Name: db.FieldApprover, Kind: db.KindPerson, editors: approverPickers,
		kept: asID("approver_id", func(t *Task) *db.PersonID { return &t.Approver }),
	},
	{
		Name: db.FieldAssignee, Kind: db.KindPerson, Property: true, editors: receivingSide,
		kept: asID("assignee_id", func(t *Task) *db.PersonID { return &t.Assignee }),
	},
	{
		Name: db.FieldWantedBy, Kind: db.KindDate, Property: true, editors: askingSide,
		kept: asDate("wanted_by", func(t *Task) *workday.Date { return &t.WantedBy }),
	},
	{
		Name: db.FieldDue, Kind: db.KindDate, Property: true, editors: receivingSide,
		kept: asDate("due", func(t *Task) *workday.Date { return &t.Due }),
	},
	{
		Name: db.FieldPriority, Kind: db.KindChoice, Choices: choices(db.Priorities), Property: true, editors: eitherSide,
		kept: asText("priority", func(t *Task) *db.Priority { return &t.Priority }),
	},
	{
		Name: db.FieldLabels, Kind: db.KindLabels, Example: "field.labels_example", Property: true, editors: eitherSide,
		kept: asLabels("labels", func(t *Task) *Labels { return &t.Labels }),
	},
	{
		Name: db.FieldConfidential, Kind: db.KindSwitch, Hint: "field.confidential_hint", editors: secretKeepers,
		kept: asSwitch("confidential", func(t *Task) *bool { return &t.Confidential }),
	},
	{
		Name: db.FieldParent, Kind: db.KindTask, Example: "field.parent_example", editors: receivingSide,
		kept: asID("parent_id", func(t *Task) *db.TaskID { return &t.Parent }),
	},
	{
		Name: db.FieldStatus, Kind: db.KindChoice, Choices: choices(db.Statuses),
		kept: asText("status", func(t *Task) *db.Status { return &t.Status }),
	},
	{
		Name: db.FieldHeldUntil, Kind: db.KindDate,
		kept: asDate("held_until", func(t *Task) *workday.Date { return &t.HeldUntil }),
	},
	{
		Name: db.FieldDepartment, Kind: db.KindDepartment,
		kept: asID("department_id", func(t *Task) *db.DepartmentID { return &t.Department }),
	},
}

func choices[T ~string](members []T) (texts []string) {
	for _, member := range members {
		texts = append(texts, string(member))
	}
	return texts
}

// AllFields lists the fields whose changes the history shows.
func AllFields() []*Field { return fieldTable }

// Editable names the fields that a form may set, answers aside.
func Editable() (names []db.Field) {
	for _, field := range fieldTable {
		if field.editors != nil {
			names = append(names, field.Name)
		}
	}
	return names
}

// FieldNamed finds a field. An unknown name gives an empty line that nobody may edit.
func FieldNamed(name db.Field) *Field {
	for _, field := range fieldTable {
		if field.Name == name {
			return field
		}
	}
	return &Field{Name: name, Kind: db.KindLine, kept: asOther(name)}
}

// Label is the key of the field's name in the translations. Every answer has the same, and its Question's label.
func (f *Field) Label() db.MessageKey {
	if f.Question != nil {
		return "field.answer"
	}
	return db.MessageKey("field." + f.Name)
}

// Field finds one of the task's fields, an answer too.
func (t *Task) Field(name db.Field) *Field {
	key, isAnswer := forms.KeyOf(name)
	if q := t.Questions().Find(key); isAnswer && q != nil {
		return t.answerField(q)
	}
	return FieldNamed(name)
}

// Fields lists the task's fields, its answers last.
func (t *Task) Fields() []*Field { return t.fieldsWith(t) }

// FieldOf is the field that a line of history is about, as it was then.
func FieldOf(change activity.Change) *Field {
	if key, isAnswer := forms.KeyOf(change.Field); isAnswer {
		q := &forms.Question{Key: key, Label: change.Label, Kind: change.Kind, Unit: change.Unit}
		return &Field{Name: change.Field, Kind: q.Kind, Question: q}
	}
	return FieldNamed(change.Field)
}

// Value spells a field as a form would send it.
func (t *Task) Value(name db.Field) string {
	if key, isAnswer := forms.KeyOf(name); isAnswer {
		return t.Answers[key]
	}
	return FieldNamed(name).kept.get(t)
}

// EditableBy lists the fields that the actor may set. An approver is among them only where one is needed.
func (t *Task) EditableBy(by access.Actor) []*Field {
	return slices.DeleteFunc(t.Fields(), func(field *Field) bool {
		unneeded := field.Name == db.FieldApprover && !t.wantsApprover()
		return unneeded || t.checkEdit(by, field) != nil
	})
}

// MayEdit reports whether the actor may set a field.
func (t *Task) MayEdit(by access.Actor, name db.Field) bool {
	return t.checkEdit(by, t.Field(name)) == nil
}

func (t *Task) checkEdit(by access.Actor, field *Field) error {
	authorsAlone := t.Undelivered() || t.Status == approval
	switch {
	case t.Deleted(), field.editors == nil, authorsAlone && by.ID != t.Creator:
		return db.ErrForbidden
	case t.Fixes(field) && !t.mayUndoApproval(by):
		return errFixed
	case !field.editors(&t.Row, by):
		return db.ErrForbidden
	}
	return t.checkCollectedField(field)
}
