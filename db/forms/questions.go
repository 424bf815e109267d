package forms

import (
	"maps"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/figure"
	"tasuki/db/fold"
)

// Key names a question, or a step, within its form, whatever its label becomes.
type Key string

const answerPrefix = "answer."

// Field is the name of the question's answer among the fields of a task.
func (k Key) Field() db.Field { return db.Field(answerPrefix + k) }

// KeyOf gives the question that a field answers, if it is an answer.
func KeyOf(field db.Field) (key Key, isAnswer bool) {
	text, isAnswer := strings.CutPrefix(string(field), answerPrefix)
	return Key(text), isAnswer
}

// Answers are stored values by their questions. A blank one is left out.
type Answers map[Key]string

// Scan implements sql.Scanner for a JSON object.
func (a *Answers) Scan(value any) error {
	var stored db.JSON[Answers]
	err := stored.Scan(value)
	*a = stored.Data
	return err
}

// With is a copy with one answer changed.
func (a Answers) With(key Key, value string) Answers {
	changed := Answers{}
	maps.Copy(changed, a)
	changed[key] = value
	if value == "" {
		delete(changed, key)
	}
	return changed
}

// Only is a copy with the answers to some questions.
func (a Answers) Only(questions Questions) Answers {
	some := Answers{}
	for _, q := range questions {
		if value := a[q.Key]; value != "" {
			some[q.Key] = value
		}
	}
	return some
}

// Question is one thing that a form asks. It is stored as JSON.
type Question struct {
	Key      Key     `json:"key"`
	Label    string  `json:"label"`
	Kind     db.Kind `json:"kind"`
	Required bool    `json:"required,omitempty"`
	// Receiver leaves it to the receiving department, which must answer a required one to finish.
	Receiver bool      `json:"receiver,omitempty"`
	Hint     string    `json:"hint,omitempty"`
	Unit     string    `json:"unit,omitempty"`
	Choices  []string  `json:"choices,omitempty"`
	When     Condition `json:"when,omitzero"`
	// Removed is no longer asked, and is kept because it has been answered.
	Removed bool `json:"removed,omitempty"`
}

// Condition is that a choice has been made. The zero Condition always holds.
type Condition struct {
	Question Key    `json:"question"`
	Is       string `json:"is"`
}

// Holds reports whether some answers meet the condition.
func (c Condition) Holds(answers Answers) bool {
	return c.Question == "" || slices.Contains(SplitChoices(answers[c.Question]), c.Is)
}

// Shape is what the question's answer must be like.
func (q *Question) Shape() Shape {
	shape := Shape{Kind: q.Kind, Limit: db.MaxLineAnswer, Choices: q.Choices, Unit: q.Unit}
	if q.Kind == db.KindText {
		shape.Limit = db.MaxTextAnswer
	}
	return shape
}

// Compared is an answer as the ledger sorts and filters it. Words are folded, and a number sorts as text.
func (q *Question) Compared(answer string) string {
	switch q.Kind {
	case db.KindLine, db.KindText:
		return fold.Text(answer)
	case db.KindNumber:
		return figure.Sortable(answer)
	case db.KindFile:
		return fold.Text(FileOf(answer).Name)
	default:
		return answer
	}
}

// HasChoices reports whether the question is answered by choosing.
func (q *Question) HasChoices() bool { return q.Kind == db.KindChoice || q.Kind == db.KindChoices }

// Asked reports whether the question is put to somebody who has given some answers.
func (q *Question) Asked(answers Answers) bool { return !q.Removed && q.When.Holds(answers) }

// Missing reports whether the question needs an answer, and has none.
func (q *Question) Missing(answers Answers) bool {
	return q.Required && answers[q.Key] == "" && q.Asked(answers)
}

// Refuse places a refusal at the question's answer.
func (q *Question) Refuse(err error) error { return db.AtField(q.Key.Field(), q.Label, err) }

// Questions are a form's questions in their order, the removed ones last.
type Questions []Question

// Find gives the question with a key, or nil.
func (qs Questions) Find(key Key) *Question {
	for i := range qs {
		if qs[i].Key == key {
			return &qs[i]
		}
	}
	return nil
}

// Current lists the questions that have not been removed.
func (qs Questions) Current() Questions {
	return slices.DeleteFunc(slices.Clone(qs), func(q Question) bool { return q.Removed })
}
