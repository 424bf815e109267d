package imports

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/ledger"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

// stated is a task once a row has had its say. What the sheet has no column for stays as it was,
// and so does confidentiality, which only a task's own keepers may lift.
func stated(dir *org.Directory, was tasks.Statement, e *ledger.Entry) (tasks.Statement, error) {
	labels, err := tasks.ReadLabels(strings.Join(e.Labels, "\n"))
	s := was
	s.Title = e.Title
	s.Confidential = was.Confidential || e.Confidential
	state(e, ledger.Body, &s.Body, e.Body)
	state(e, ledger.Status, &s.Status, e.Status)
	state(e, ledger.Priority, &s.Priority, e.Priority)
	state(e, ledger.Labels, &s.Labels, labels)
	state(e, ledger.From, &s.Asker, e.From)
	state(e, ledger.Requester, &s.Creator, e.Requester)
	state(e, ledger.Assignee, &s.Assignee, e.Assignee)
	state(e, ledger.AskedOn, &s.ReceivedAt, during(dir, e.AskedOn, was.ReceivedAt))
	state(e, ledger.WantedBy, &s.WantedBy, e.WantedBy)
	state(e, ledger.Due, &s.Due, e.Due)
	state(e, ledger.CompletedOn, &s.CompletedAt, during(dir, e.CompletedOn, was.CompletedAt))
	if e.Unstated.Has(ledger.From) && s.Creator != was.Creator {
		s.Asker = dir.Person(s.Creator).Home
	}
	if s.Status != db.StatusDone {
		s.CompletedAt = 0
	}
	if e.Form != nil {
		stateAnswers(&s, e)
	}
	return s, err
}

// stateAnswers gives a task its form, which can make it confidential where the sheet does not say, and its answers.
func stateAnswers(s *tasks.Statement, e *ledger.Entry) {
	if s.Form == 0 && e.Form.Confidential && e.Unstated.Has(ledger.Confidential) {
		s.Confidential = true
	}
	s.Form = e.Form.ID
	answers := forms.Answers{}
	maps.Copy(answers, s.Answers)
	for _, key := range e.Asked {
		was, now := answers[key], e.Answers[key]
		switch {
		case now == "":
			delete(answers, key)
		case e.Form.Questions.Find(key).Kind != db.KindChoices || !sameChoices(was, now):
			answers[key] = now
		}
	}
	s.Answers = answers
}

// sameChoices ignores their order, which follows the form's at the time.
func sameChoices(a, b string) bool {
	sorted := func(answer string) []string { return slices.Sorted(slices.Values(forms.SplitChoices(answer))) }
	return slices.Equal(sorted(a), sorted(b))
}

// changedAnswers names the questions of a row that two statements answer differently.
func changedAnswers(e *ledger.Entry, a, b tasks.Statement) (labels []string) {
	for _, key := range e.Asked {
		if a.Answers[key] != b.Answers[key] {
			labels = append(labels, e.Form.Questions.Find(key).Label)
		}
	}
	return labels
}

func state[T any](e *ledger.Entry, part ledger.Parts, field *T, value T) {
	if !e.Unstated.Has(part) {
		*field = value
	}
}

// during is the start of a day, unless a moment of that day is known already.
func during(dir *org.Directory, day workday.Date, known db.Instant) db.Instant {
	if dir.DateOf(known) == day {
		return known
	}
	return dir.StartOf(day)
}

// newTask is the task that a row makes in a department. Nobody is its requester unless the row says so.
func newTask(dir *org.Directory, e *ledger.Entry, department db.DepartmentID) (t tasks.Task, err error) {
	blank := tasks.Statement{
		Status: cmp.Or(e.Status, db.StatusTodo), Priority: db.PriorityNormal,
		Confidential: dir.Department(department).Confidential,
	}
	s, err := stated(dir, blank, e)
	t.Version, t.Department = 1, department
	t.Restate(s, e.Form)
	return t, err
}

func differences(a, b tasks.Statement) (parts ledger.Parts) {
	for part, differs := range map[ledger.Parts]bool{
		ledger.Title: a.Title != b.Title, ledger.Body: a.Body != b.Body, ledger.Status: a.Status != b.Status,
		ledger.Priority: a.Priority != b.Priority, ledger.Labels: a.Labels != b.Labels,
		ledger.Confidential: a.Confidential != b.Confidential, ledger.From: a.Asker != b.Asker,
		ledger.Requester: a.Creator != b.Creator, ledger.Assignee: a.Assignee != b.Assignee,
		ledger.AskedOn: a.ReceivedAt != b.ReceivedAt, ledger.WantedBy: a.WantedBy != b.WantedBy,
		ledger.Due: a.Due != b.Due, ledger.CompletedOn: a.CompletedAt != b.CompletedAt,
	} {
		if differs {
			parts |= part
		}
	}
	return parts
}
