package tasks

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
)

// takeFiles adds files that came with a form to its task, and gives the form's fields with the answers that they are.
func (w Work) takeFiles(t *Task, typed Fields, files []Attachment) (Fields, error) {
	fields := Fields{}
	maps.Copy(fields, typed)
	for _, a := range files {
		isAsked := t.takesAnswer(a.Answers) && t.Field(a.Answers.Field()).Kind == db.KindFile
		if a.Answers != "" && !isAsked {
			return nil, t.refuseStray(w.Directory, a.Answers, a.Name)
		}
		id, err := w.addAttachment(t.ID, a)
		if err != nil {
			return nil, err
		}
		if a.Answers != "" {
			fields[a.Answers.Field()] = db.Decimal(id)
		}
		if err := addNote(w.Tx, t.ID, a.Name); err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// readFile takes one of the task's attachments, by its ID or by its name.
func (w Work) readFile(t *Task, typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return "", nil
	}
	file, err := db.One[forms.File](w.Conn, `SELECT f.id, f.name FROM attachments f
		WHERE f.task_id = ? AND f.removed_at IS NULL AND (f.id = ? OR f.name = ?)`+db.OrderAttachments.Reversed().SQL(),
		t.ID, forms.FileOf(typed).ID, typed)
	if errors.Is(err, db.ErrNotFound) {
		err = db.Invalid("error.unknown_file", db.Clip(typed, db.MaxName))
	}
	return file.String(), err
}

// AnsweredBy reports whether an attachment is the answer to one of the task's questions.
func (t *Task) AnsweredBy(id db.AttachmentID) bool {
	return slices.ContainsFunc(t.Questions(), func(q forms.Question) bool {
		return q.Kind == db.KindFile && forms.FileOf(t.Answers[q.Key]).ID == id
	})
}

// removeReplacedFiles takes off the task the actor's own files that have ceased to be answers.
func (w Work) removeReplacedFiles(before, t *Task) error {
	for _, q := range t.Questions() {
		old := forms.FileOf(before.Answers[q.Key]).ID
		if q.Kind != db.KindFile || old == 0 || t.AnsweredBy(old) {
			continue
		}
		const remove = `UPDATE attachments SET removed_at = ? WHERE id = ? AND person_id = ? AND NOT (approved AND ?)`
		if err := w.Exec(remove, w.At(), old, w.By.ID, t.Approved()); err != nil {
			return err
		}
	}
	return nil
}

// attachmentFor gives a file of a task that the actor may see, or one that such a task shows as a step
// or has been handed as a copy.
func attachmentFor(c db.Conn, by access.Actor, id db.AttachmentID) (Attachment, error) {
	a, err := db.One[Attachment](c, `SELECT * FROM attachments WHERE id = ? AND removed_at IS NULL`, id)
	if err != nil {
		return Attachment{}, err
	}
	if _, err := load(c, by, a.Task); !errors.Is(err, db.ErrNotFound) {
		return a, err
	}
	if a.Handout {
		return a, checkHandedTo(c, by, a.Task)
	}
	steps, err := readWhole(c, stepsOf(a.Task).AndClause(by.Visible()))
	if err == nil && !slices.ContainsFunc(steps, func(step Task) bool { return step.AnsweredBy(id) }) {
		return Attachment{}, db.ErrNotFound
	}
	return a, err
}
