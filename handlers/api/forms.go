package api

import (
	"cmp"
	"errors"
	"net/http"

	"tasuki/db"
	"tasuki/db/forms"
)

func (s *server) registerForms() {
	operation(s, get("list-forms", "/forms", "List every department's published forms"), s.listForms)
	operation(s, questionnaire("create-form", "/forms", "Publish a form", http.StatusCreated), s.createForm)
	operation(s, get("get-form", "/forms/{id}", "Read a form"), func(c call, in *FormPath) (Form, error) {
		return s.readForm(c, in.ID, nil)
	})
	replace := questionnaire("replace-form", "/forms/{id}", "Replace a form's questions, rule and steps", http.StatusOK)
	replace.Method = http.MethodPut
	operation(s, get("get-ledger", "/forms/{id}/ledger", "List a form's requests, with answers and totals"), s.ledger)
	operation(s, replace, s.replaceForm)
}

// FormPath names a form.
type FormPath struct {
	ID db.FormID `path:"id"`
}

// Form is what a department publishes for one kind of request.
type Form struct {
	ID         db.FormID  `json:"id,omitempty"`
	Version    int        `json:"version,omitempty" doc:"A replacement must name it."`
	Department string     `json:"department,omitempty" doc:"A code. A new form needs it, and it does not change."`
	Title      string     `json:"title"`
	Guidance   string     `json:"guidance" required:"false"`
	Questions  []Question `json:"questions" required:"false"`
	Approval   *Approval  `json:"approval,omitempty" doc:"Absent for never, and empty for always."`
	Steps      []FormStep `json:"steps" required:"false"`
	Retired    bool       `json:"retired,omitempty" doc:"It is no longer offered. Only the pages change this."`

	// A replacement that leaves one of these out keeps it.
	Confidential *bool   `json:"confidential,omitempty"`
	Body         *string `json:"body,omitempty" doc:"The details that a request starts with."`
	Naming       *string `json:"naming,omitempty" doc:"A request's title, from its answers." example:"名刺：{氏名}"`
	Assignee     *string `json:"assignee,omitempty" doc:"A login."`
	LeadDays     *int    `json:"lead_days,omitempty" doc:"The usual lead time, in business days."`
}

// Question is one thing that a form asks.
type Question struct {
	Key      forms.Key  `json:"key,omitempty" doc:"Names its answer. One is made up if it is absent."`
	Label    string     `json:"label"`
	Kind     db.Kind    `json:"kind" doc:"line, text, number, date, choice, choices, person or file."`
	Required bool       `json:"required" required:"false"`
	Receiver bool       `json:"receiver" required:"false" doc:"Only the receiving department answers it."`
	Hint     *string    `json:"hint,omitempty" doc:"A replacement that leaves it out keeps it."`
	Unit     string     `json:"unit,omitempty"`
	Choices  []string   `json:"choices,omitempty"`
	When     *Condition `json:"when,omitempty"`
}

// Condition is that a choice has been made.
type Condition struct {
	Question forms.Key `json:"question"`
	Is       string    `json:"is"`
}

// Approval names the amount from which a request needs it.
type Approval struct {
	Question forms.Key `json:"question,omitempty"`
	From     string    `json:"from,omitempty" example:"50000"`
}

// FormStep is a subtask that accepting a request makes.
type FormStep struct {
	Key        forms.Key   `json:"key,omitempty"`
	Title      string      `json:"title"`
	Department string      `json:"department" doc:"A code."`
	Assignee   string      `json:"assignee,omitempty" doc:"A login."`
	Days       int         `json:"days" required:"false" doc:"Business days; negative for before."`
	From       forms.Key   `json:"from,omitempty" doc:"A date question's key. Without it, days count from acceptance."`
	Shows      []forms.Key `json:"shows,omitempty" doc:"The only answers that its receiver sees."`
	When       *Condition  `json:"when,omitempty"`
}

// or is what a pointer points to, or else a value that stands for its absence.
func or[T any](sent *T, otherwise T) T {
	if sent == nil {
		return otherwise
	}
	return *sent
}

func unlessZero[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

func question(q *forms.Question) Question {
	return Question{
		Key: q.Key, Label: q.Label, Kind: q.Kind, Required: q.Required, Receiver: q.Receiver, Hint: unlessZero(q.Hint),
		Unit: q.Unit, Choices: q.Choices, When: unlessZero(Condition(q.When)),
	}
}

// questionsFrom reads a program's questions, which replace some earlier ones.
func questionsFrom(sent []Question, earlier forms.Questions) (questions forms.Questions) {
	for _, q := range sent {
		questions = append(questions, forms.Question{
			Key: q.Key, Label: q.Label, Kind: q.Kind, Required: q.Required, Receiver: q.Receiver,
			Hint: or(q.Hint, or(earlier.Find(q.Key), forms.Question{}).Hint),
			Unit: q.Unit, Choices: q.Choices, When: forms.Condition(or(q.When, Condition{})),
		})
	}
	return questions
}

func (c call) form(f *forms.Form) Form {
	step := func(s *forms.Step) FormStep {
		return FormStep{
			Key: s.Key, Title: s.Title, Department: c.Current(s.Department).Code,
			Assignee: c.login(s.AssigneeIn(c.Directory)),
			Days:     s.Days, From: s.From, Shows: s.Shows, When: unlessZero(Condition(s.When)),
		}
	}
	return Form{
		ID: f.ID, Version: f.Version, Department: c.Department(f.Department).Code, Title: f.Title, Guidance: f.Guidance,
		Questions: pageOf(f.Questions.Current(), question).Items, Approval: (*Approval)(f.Approval),
		Steps: pageOf(f.Steps, step).Items, Retired: f.Removed,
		Confidential: &f.Confidential, Body: &f.Body, Naming: &f.Naming, Assignee: new(c.login(f.Assignee)),
		LeadDays: &f.LeadDays,
	}
}

func (s *server) listForms(c call, _ *struct{}) (Page[Form], error) {
	published, err := s.Forms.Published(c, 0)
	return pageOf(published, c.form), err
}

// readForm answers with a form, unless what came before has failed.
func (s *server) readForm(c call, id db.FormID, err error) (Form, error) {
	if err != nil {
		return Form{}, err
	}
	f, err := s.Forms.Form(c, id)
	return c.form(&f), err
}

func (s *server) createForm(c call, in *struct{ Body Form }) (Form, error) {
	department, err := c.department(in.Body.Department)
	switch {
	case err != nil:
		return Form{}, err
	case department == 0:
		return Form{}, db.Required("field.department")
	}
	return s.saveForm(c, forms.Form{Pattern: forms.Pattern{Department: department}}, &in.Body)
}

func (s *server) replaceForm(c call, in *struct {
	FormPath
	Body Form
}) (Form, error) {
	f, err := s.Forms.Form(c, in.ID)
	department, departmentErr := c.department(in.Body.Department)
	if err := cmp.Or(err, forms.CheckKeeper(c.By, f.Department), departmentErr); err != nil {
		return Form{}, err
	}
	switch {
	case in.Body.Version == 0:
		return Form{}, db.Required("form.version")
	case department != 0 && department != f.Department:
		return Form{}, db.Invalid("error.form_stays")
	}
	f.Version = in.Body.Version
	return s.saveForm(c, f, &in.Body)
}

func (s *server) saveForm(c call, f forms.Form, sent *Form) (Form, error) {
	f.Title, f.Guidance, f.Approval = sent.Title, sent.Guidance, (*forms.Approval)(sent.Approval)
	f.Confidential, f.LeadDays = or(sent.Confidential, f.Confidential), or(sent.LeadDays, f.LeadDays)
	f.Body, f.Naming = or(sent.Body, f.Body), or(sent.Naming, f.Naming)
	f.Questions, f.Steps = questionsFrom(sent.Questions, f.Questions), nil
	assignee, err := c.person(or(sent.Assignee, c.login(f.Assignee)))
	f.Assignee = assignee
	for _, step := range sent.Steps {
		department, departmentErr := c.department(step.Department)
		assignee, assigneeErr := c.person(step.Assignee)
		err = errors.Join(err, departmentErr, assigneeErr)
		f.Steps = append(f.Steps, forms.Step{
			Key: step.Key, Title: step.Title, Department: department, Assignee: assignee,
			Days: step.Days, From: step.From, Shows: step.Shows, When: forms.Condition(or(step.When, Condition{})),
		})
	}
	if err != nil {
		return Form{}, err
	}
	id, err := s.Forms.Save(c, c.By, f)
	return s.readForm(c, id, err)
}
