package tasks

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"tasuki/db"
	"tasuki/db/forms"
)

// Shape is what a value of the field must be like.
func (f *Field) Shape() forms.Shape {
	shape := forms.Shape{Kind: f.Kind, Limit: f.Limit, Choices: f.Choices}
	if f.Question != nil {
		shape.Unit = f.Question.Unit
	}
	return shape
}

// read checks what was typed into a field of a task, and gives it in the spelling that its storage takes.
// A draft may lack a required answer.
func (f *Field) read(w Work, t *Task, typed string) (string, error) {
	value, err := f.readKind(w, t, typed)
	switch {
	case f.Question != nil:
		return value, f.Question.Refuse(err)
	case err == nil && value == "" && f.Kind == db.KindChoice:
		err = db.Invalid("error.unknown_choice", typed)
	case err == nil && value == "" && f.Required:
		err = db.Required(f.Label())
	}
	return value, db.AtField(f.Name, "", err)
}

func (f *Field) readKind(w Work, t *Task, typed string) (string, error) {
	switch f.Kind {
	case db.KindLabels:
		labels, err := ReadLabels(typed)
		return string(labels), err
	case db.KindSwitch:
		on, err := ReadSwitch(typed)
		return strconv.FormatBool(on), err
	case db.KindTask:
		task, err := w.readTask(typed)
		return db.DecimalOrEmpty(task), err
	case db.KindFile:
		return w.readFile(t, typed)
	default:
		return f.Shape().Read(w.Directory, w.Today(w.Now), f.Label(), typed)
	}
}

// ReadLabels reads labels as db.SplitList does.
func ReadLabels(text string) (Labels, error) {
	var labels []string
	for _, typed := range db.SplitList(text) {
		label, err := db.OptionalLine("field.labels", typed, db.MaxLabel)
		if err != nil {
			return "", err
		}
		if label != "" && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
		if len(labels) > db.MaxLabels {
			return "", db.Invalid("error.too_many_labels", db.Decimal(db.MaxLabels))
		}
	}
	return Labels(strings.Join(labels, "\n")), nil
}

// ReadSwitch reads a checkbox. Anything unclear is refused, since it may have meant "confidential".
func ReadSwitch(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "on", "1", "yes":
		return true, nil
	case "false", "off", "0", "no", "":
		return false, nil
	}
	return false, db.Invalid("error.unknown_choice", text)
}

// readTask takes a task's ID or its number.
func (w Work) readTask(text string) (db.TaskID, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return 0, nil
	}
	if id, err := strconv.ParseInt(text, 10, 64); err == nil {
		return db.TaskID(id), nil
	}
	id, err := FindOn(w.Conn, w.By.Visible(), text)
	if errors.Is(err, db.ErrNotFound) {
		err = db.Invalid("error.unknown_task", db.Clip(text, db.MaxName))
	}
	return id, err
}
