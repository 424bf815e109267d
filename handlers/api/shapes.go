package api

import (
	"time"

	"tasuki/db"
	"tasuki/db/tasks"
)

// These shapes are a promise to programs, and so are kept apart from the values that pages use.

// Card is a task in brief.
type Card struct {
	ID         db.TaskID `json:"id"`
	Version    int       `json:"version" doc:"Every change must name it."`
	Number     string    `json:"number" doc:"Empty on a draft." example:"GA-12"`
	Title      string    `json:"title"`
	Status     db.Status `json:"status"`
	Department string    `json:"department" doc:"The code of the department that owns it."`

	Asker string `json:"asker" doc:"The code of the department that asked, or empty if a sheet did not say."`

	Assignee     string      `json:"assignee,omitempty" doc:"A login."`
	Priority     db.Priority `json:"priority"`
	Labels       []string    `json:"labels,omitempty"`
	Confidential bool        `json:"confidential"`
	WantedBy     string      `json:"wanted_by,omitempty" format:"date"`
	Due          string      `json:"due,omitempty" format:"date"`
	HeldUntil    string      `json:"held_until,omitempty" format:"date" doc:"The day on which its hold ends."`
}

// Row is a task without its text.
type Row struct {
	Card
	Creator     string    `json:"creator" doc:"A login, or empty if a sheet did not say."`
	ReceivedAt  time.Time `json:"received_at,omitzero" required:"false" doc:"Absent if a sheet did not say."`
	CompletedAt time.Time `json:"completed_at,omitzero" required:"false"`
	Deleted     bool      `json:"deleted,omitempty"`
	Form        db.FormID `json:"form,omitempty" doc:"The form that it was made from."`
	Approver    string    `json:"approver,omitempty" doc:"A login."`
	ApprovedAt  time.Time `json:"approved_at,omitzero" required:"false"`
}

// Task is the whole of a task.
type Task struct {
	Row
	Body      string       `json:"body" doc:"Plain text, shown as typed."`
	Questions []Question   `json:"questions,omitempty" doc:"What a collection's copy asks."`
	Answers   Answers      `json:"answers,omitzero" required:"false" doc:"By their questions' keys."`
	Parent    db.TaskID    `json:"parent,omitempty"`
	Subtasks  []db.TaskID  `json:"subtasks,omitempty"`
	Verbs     []tasks.Verb `json:"verbs,omitempty" doc:"The steps that the caller may take now."`
}

func instant(at db.Instant) time.Time {
	if at == 0 {
		return time.Time{}
	}
	return at.Time().UTC()
}

func (c call) login(id db.PersonID) string { return c.Directory.Person(id).Login }

func (c call) card(t *tasks.Card) Card {
	return Card{
		ID: t.ID, Version: t.Version, Number: t.Number, Title: t.Title, Status: t.Status,
		Department: c.Department(t.Department).Code, Asker: c.Department(t.Asker).Code, Assignee: c.login(t.Assignee),
		Priority: t.Priority, Labels: t.Labels.List(), Confidential: t.Confidential,
		WantedBy: t.WantedBy.String(), Due: t.Due.String(), HeldUntil: t.HeldUntil.String(),
	}
}

func (c call) row(t *tasks.Row) Row {
	return Row{
		Card: c.card(&t.Card), Creator: c.login(t.Creator), Deleted: t.Deleted(),
		ReceivedAt: instant(t.ReceivedAt), CompletedAt: instant(t.CompletedAt),
		Form: t.FormID, Approver: c.login(t.Approver), ApprovedAt: instant(t.ApprovedAt),
	}
}

func (c call) task(d *tasks.Detail) *Task {
	t := &Task{Row: c.row(&d.Row), Body: d.Body}
	if d.Form != nil {
		t.Answers = c.answers(d.Questions(), d.Answers)
	}
	if d.IsCopy() {
		t.Questions = pageOf(d.Questions(), question).Items
	}
	if d.ParentRow != nil {
		t.Parent = d.Parent
	}
	for _, child := range d.Subtasks {
		t.Subtasks = append(t.Subtasks, child.ID)
	}
	for _, verb := range tasks.Verbs {
		if d.May(c.By, verb) {
			t.Verbs = append(t.Verbs, verb)
		}
	}
	return t
}

// Fields are the values to set on a task. One that is absent is left alone, and an empty one is cleared.
type Fields struct {
	Title        *string    `json:"title,omitempty"`
	Body         *string    `json:"body,omitempty"`
	Assignee     *string    `json:"assignee,omitempty" doc:"A login."`
	Priority     *string    `json:"priority,omitempty"`
	Labels       *[]string  `json:"labels,omitempty"`
	WantedBy     *string    `json:"wanted_by,omitempty" example:"2027-01-15"`
	Due          *string    `json:"due,omitempty" example:"2027-01-15"`
	Confidential *bool      `json:"confidential,omitempty"`
	Parent       *db.TaskID `json:"parent,omitempty" doc:"Zero for none."`
	Approver     *string    `json:"approver,omitempty" doc:"A login. It is ignored where no approval is needed."`
	Answers      Answers    `json:"answers,omitempty" doc:"Only the keys that are sent change."`
}
