package tasks

import (
	"context"
	"errors"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
)

// Edit sets fields of a task. The files have been received, and answer its questions.
func (s *Store) Edit(ctx context.Context, by access.Actor, ref Ref, fields Fields, files ...Attachment) error {
	return s.change(ctx, by, ref, edit(fields, files...))
}

func edit(typed Fields, files ...Attachment) Rule {
	return func(w Work, t *Task) (activity.Event, error) {
		before, event := *t, activity.Event{Kind: db.EventEdited}
		if !t.IsDraft() && slices.ContainsFunc(files, func(a Attachment) bool { return a.Answers == "" }) {
			return event, errWrongStatus // it needs its own line in the history
		}
		fields, err := w.takeFiles(t, typed, files)
		if err != nil {
			return event, err
		}
		if err := w.fill(t, fields); err != nil {
			return event, err
		}
		for name := range fields {
			if before.Value(name) == t.Value(name) {
				continue
			}
			if err := before.checkEdit(w.By, before.Field(name)); err != nil {
				return event, err
			}
		}
		if err := w.followAnswers(&before, t); err != nil {
			return event, err
		}
		return event, w.fitUnderParent(&before, t)
	}
}

// fill reads typed values into a task, and names each that it cannot. It does not ask who may set them.
// With a form, a title left blank is made from the answers. A wrong approver is ignored where none is needed.
func (w Work) fill(t *Task, fields Fields) error {
	problems := t.strayAnswers(w.Directory, fields)
	title, titled := fields[db.FieldTitle]
	makesTitle := t.Form != nil && titled && strings.TrimSpace(title) == ""
	for _, field := range t.Fields() {
		typed, given := fields[field.Name]
		if !given || field.editors == nil || typed != "" && typed == field.kept.get(t) {
			continue
		}
		if makesTitle && field.Name == db.FieldTitle {
			continue
		}
		value, err := field.read(w, t, typed)
		if err != nil {
			problems = append(problems, err)
			continue
		}
		field.kept.set(t, value)
	}
	if makesTitle {
		t.Title = t.Form.TitleFor(w.Directory, t.Answers)
	}
	if !t.wantsApprover() {
		problems = slices.DeleteFunc(problems, func(err error) bool { return db.IsAt(err, db.FieldApprover) })
	}
	return errors.Join(problems...)
}

// changes lists the fields that differ, for the history.
func changes(before, after *Task) (list []activity.Change) {
	if before.IsDraft() {
		first := db.FieldDepartment
		if after.Undelivered() {
			first = db.FieldApprover
		}
		return []activity.Change{{Field: first, To: after.Value(first)}}
	}
	for _, field := range after.fieldsWith(before) {
		change := activity.Change{Field: field.Name, From: field.kept.get(before), To: field.kept.get(after)}
		if change.From == change.To {
			continue
		}
		if field.Kind == db.KindText {
			change.To = "" // it is on the task, or in the next change
		}
		if field.Name == db.FieldDepartment && before.Undelivered() {
			change.From = "" // its author's department only kept it
		}
		if q := field.Question; q != nil {
			change.Label, change.Kind, change.Unit = q.Label, q.Kind, q.Unit
		}
		list = append(list, change)
	}
	return list
}
