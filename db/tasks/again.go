package tasks

import (
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/org"
)

// MayAskAgain reports whether the task is a request that the actor has made.
func (t *Task) MayAskAgain(by access.Actor) bool {
	return t.Creator == by.ID && t.IsRequest() && !t.IsDraft() && !t.IsStep() && !t.IsCopy()
}

// HasOwnTitle reports whether somebody has worded the title, which otherwise follows from the form and its answers.
func (t *Task) HasOwnTitle(dir *org.Directory) bool {
	return t.Form == nil || t.Title != t.Form.TitleFor(dir, t.Answers)
}

// Repeat gives a new request the title, the details and the requester's answers of an earlier one, but no file.
// An answer that the new one's form does not take goes below the details.
func (t *Task) Repeat(earlier *Task, dir *org.Directory) {
	var unplaced []string
	for _, q := range earlier.Questions() {
		answer := earlier.Answers[q.Key]
		switch {
		case answer == "", q.Receiver, q.Kind == db.KindFile:
		case t.takes(q.Key, answer):
			t.Answers = t.Answers.With(q.Key, answer)
		default:
			unplaced = append(unplaced, q.Label+": "+q.Shape().Plain(dir, answer)+q.Unit)
		}
	}
	t.Title, t.Body = earlier.Title, earlier.Body
	if len(unplaced) > 0 {
		t.Body = strings.TrimLeft(t.Body+"\n\n"+strings.Join(unplaced, "\n"), "\n")
	}
	if t.Form != nil && !earlier.HasOwnTitle(dir) {
		t.Title = t.Form.TitleFor(dir, t.Answers)
	}
	t.Confidential = t.Confidential || earlier.Confidential
}

// takes reports whether the task's form still asks a question, and offers whatever the answer has chosen.
func (t *Task) takes(key forms.Key, answer string) bool {
	q := t.Questions().Find(key)
	if q == nil || !q.Asked(t.Answers) {
		return false
	}
	isDropped := func(choice string) bool { return !slices.Contains(q.Choices, choice) }
	return !q.HasChoices() || !slices.ContainsFunc(forms.SplitChoices(answer), isDropped)
}
