package tasks

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/figure"
	"tasuki/db/forms"
	"tasuki/db/org"
)

// Questions are those of the task's form, the removed ones too.
func (t *Task) Questions() forms.Questions {
	if t.Form == nil {
		return nil
	}
	return t.Form.Questions
}

// formOfAnswers is the form whose questions the task's answers belong to.
func (t *Task) formOfAnswers() db.FormID {
	if t.IsStep() {
		return t.Step.Data.Form
	}
	return t.FormID
}

// AnswerFields are the fields that the task's form defines: its questions, and removed ones that were answered here.
func (t *Task) AnswerFields() []*Field { return t.answerFields(nil) }

func (t *Task) answerFields(earlier forms.Answers) (fields []*Field) {
	for i, q := range t.Questions() {
		if !q.Removed || t.Answers[q.Key] != "" || earlier[q.Key] != "" {
			fields = append(fields, t.answerField(&t.Form.Questions[i]))
		}
	}
	return fields
}

// FieldsOf gives the fields that answer some questions, for showing answers apart from their tasks.
func FieldsOf(questions forms.Questions) []*Field {
	t := Task{Form: &forms.Form{Design: forms.Design{Questions: questions}}}
	return t.AnswerFields()
}

// fieldsWith is Fields together with those that an earlier state of the task had. Only a form can want an approver.
func (t *Task) fieldsWith(earlier *Task) []*Field {
	fields := slices.Concat(fieldTable, t.answerFields(earlier.Answers))
	return slices.DeleteFunc(fields, func(f *Field) bool { return f.Name == db.FieldApprover && t.FormID == 0 })
}

func (t *Task) answerField(q *forms.Question) *Field {
	field := &Field{
		Name: q.Key.Field(), Kind: q.Kind, Required: q.Required, Limit: q.Shape().Limit, Choices: q.Choices,
		Question: q, Property: q.Receiver && !t.IsCopy(), editors: eitherSide,
		kept: storage{
			get: func(t *Task) string { return t.Answers[q.Key] },
			set: func(t *Task, value string) { t.Answers = t.Answers.With(q.Key, value) },
		},
	}
	switch {
	case t.IsStep():
		field.editors = func(*Row, access.Actor) bool { return false } // they are its procedure's
	case q.Receiver:
		field.editors = receivingSide
	case t.Form.Schedules(q.Key):
		field.editors = anySide
	}
	if !q.HasChoices() {
		return field
	}
	for _, chosen := range forms.SplitChoices(t.Answers[q.Key]) {
		if !slices.Contains(field.Choices, chosen) {
			field.Choices = append(slices.Clip(field.Choices), chosen) // the form has dropped it since
		}
	}
	return field
}

// takesAnswer reports whether the task has a question. A removed one counts where it was answered.
func (t *Task) takesAnswer(key forms.Key) bool {
	q := t.Questions().Find(key)
	return q != nil && (!q.Removed || t.Answers[key] != "")
}

// strayAnswers refuses what was typed for questions that the task does not have, so that it is not lost unseen.
func (t *Task) strayAnswers(dir *org.Directory, fields Fields) (problems []error) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		key, isAnswer := forms.KeyOf(name)
		if isAnswer && !t.takesAnswer(key) && strings.TrimSpace(fields[name]) != "" {
			problems = append(problems, t.refuseStray(dir, key, fields[name]))
		}
	}
	return problems
}

// refuseStray quotes the whole answer, since the page that is shown again has no field for it.
func (t *Task) refuseStray(dir *org.Directory, key forms.Key, typed string) error {
	var removed *forms.Question
	if t.Form != nil {
		removed = cmp.Or(t.Form.Questions.Find(key), t.Form.Former.Find(key))
	}
	typed = db.Clip(typed, db.MaxTextAnswer)
	if removed == nil || t.takesAnswer(key) {
		return db.AtField(key.Field(), "", db.Invalid("error.stray_answer", db.Clip(string(key), db.MaxName), typed))
	}
	if removed.Kind == db.KindPerson {
		typed = cmp.Or(removed.Shape().Plain(dir, typed), typed)
	}
	return removed.Refuse(db.Invalid("error.removed_question", typed))
}

// followAnswers does all that follows from an edit for a task that has a form.
func (w Work) followAnswers(before, t *Task) error {
	if t.Form == nil {
		return nil
	}
	if err := t.dropUnasked(before.Answers); err != nil {
		return err
	}
	if err := t.keepsRequired(before); err != nil {
		return err
	}
	if err := w.followApproval(before, t); err != nil {
		return err
	}
	t.retitle(w.Directory, before)
	return w.removeReplacedFiles(before, t)
}

// dropUnasked takes away the answers that a changed choice no longer asks for. One that was typed just now is refused.
func (t *Task) dropUnasked(earlier forms.Answers) error {
	var problems []error
	for _, q := range t.Questions() {
		answer := t.Answers[q.Key]
		fromEarlierForm := earlier[q.Key] != "" && !q.When.Holds(earlier)
		switch {
		case answer == "", q.Removed, q.When.Holds(t.Answers), fromEarlierForm:
		case answer == earlier[q.Key]:
			t.Answers = t.Answers.With(q.Key, "")
		default:
			choice := t.Questions().Find(q.When.Question)
			problems = append(problems, q.Refuse(db.Invalid("error.not_asked", choice.Label, q.When.Is)))
		}
	}
	return errors.Join(problems...)
}

const unanswered db.MessageKey = "error.unanswered"

var errUnanswered = db.Invalid(unanswered)

// IsUnanswered reports whether a refusal is for want of answers.
func IsUnanswered(err error) bool {
	return slices.ContainsFunc(db.Refusals(err), func(refusal *db.Error) bool { return refusal.Key == unanswered })
}

// Unanswered lists the required questions, the receiver's or else the requester's, that have no answer.
func (t *Task) Unanswered(receivers bool) forms.Questions {
	return slices.DeleteFunc(slices.Clone(t.Questions()), func(q forms.Question) bool {
		return q.Receiver != receivers || !q.Missing(t.Answers)
	})
}

func refuseEach(questions forms.Questions, err error) error {
	problems := make([]error, len(questions))
	for i, q := range questions {
		problems[i] = q.Refuse(err)
	}
	return errors.Join(problems...)
}

// keepsRequired refuses an edit that leaves a gap in a request that has been sent, or in work that is finished.
func (t *Task) keepsRequired(before *Task) error {
	var gaps forms.Questions
	if !t.IsDraft() && t.Status != returned {
		gaps = t.Unanswered(false)
	}
	if t.Status == done {
		gaps = append(gaps, t.Unanswered(true)...)
	}
	isOld := func(q forms.Question) bool { return q.Missing(before.Answers) }
	return refuseEach(slices.DeleteFunc(gaps, isOld), errUnanswered)
}

// retitle makes the title follow the answers, unless somebody has worded it or approved it.
func (t *Task) retitle(dir *org.Directory, before *Task) {
	if t.Title == before.Title && !before.HasOwnTitle(dir) && !t.Approved() {
		t.Title = t.Form.TitleFor(dir, t.Answers)
	}
}

// spellAnswers is the answers as plain text, a line each.
func (t *Task) spellAnswers(dir *org.Directory) string {
	var text strings.Builder
	for _, q := range t.Questions() {
		answer := t.Answers[q.Key]
		if answer == "" {
			continue
		}
		text.WriteString("\n")
		if q.Kind == db.KindNumber && q.Unit == "" {
			text.WriteString(q.Label + " ") // it would say nothing by itself
		}
		text.WriteString(q.Shape().Plain(dir, answer) + q.Unit)
	}
	return text.String()
}

// bareNumbers lets search find a number without its commas too.
func (t *Task) bareNumbers() (text string) {
	for _, q := range t.Questions() {
		if answer := t.Answers[q.Key]; q.Kind == db.KindNumber && answer != figure.Grouped(answer) {
			text += "\n" + answer + q.Unit
		}
	}
	return text
}
