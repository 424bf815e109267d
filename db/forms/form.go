package forms

import (
	"cmp"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/figure"
	"tasuki/db/org"
	"tasuki/db/workday"
)

// Form is what a department publishes for one kind of request. It is Removed once it has been retired.
type Form struct {
	ID db.FormID
	Pattern
	// Guidance is shown to whoever fills it in, and is never copied into the request.
	Guidance string
	// Naming makes a request's title from its answers: 名刺：{氏名}.
	Naming string
	Design
}

// Design is what a form asks, and what follows from the answers. It is stored as JSON.
type Design struct {
	Questions Questions `json:"questions,omitempty"`
	Approval  *Approval `json:"approval,omitempty"` // nil for never
	Steps     []Step    `json:"steps,omitempty"`
	// Former names the questions that were removed last before any task answered them. A page that was
	// opened earlier can still send an answer to one.
	Former Questions `json:"former,omitempty"`
}

// Approval says which requests need it: all, or those whose answer to a Question is From some amount up.
type Approval struct {
	Question Key    `json:"question,omitempty"`
	From     string `json:"from,omitempty"`
}

// NeedsApproval applies the form's rule to some answers. An amount left blank needs it too.
func (d *Design) NeedsApproval(answers Answers) bool {
	if d.Approval == nil {
		return false
	}
	amount := answers[d.Approval.Question]
	return amount == "" || figure.Of(amount).GreaterThanOrEqual(figure.Of(d.Approval.From))
}

// Step is a subtask that accepting a request makes.
type Step struct {
	Key        Key             `json:"key"`
	Title      string          `json:"title"`
	Department db.DepartmentID `json:"department"`
	Assignee   db.PersonID     `json:"assignee,omitempty"`
	// It is wanted a number of business Days after the date that answers From, or else after acceptance.
	Days int `json:"days,omitempty"`
	From Key `json:"from,omitempty"`
	// Shows are the only answers that its receiver sees.
	Shows []Key     `json:"shows,omitempty"`
	When  Condition `json:"when,omitzero"`
	// Formerly are earlier wordings of the choice that it depends on, which requests may still have.
	Formerly []string `json:"formerly,omitempty"`
}

// Needed reports whether some answers call for the step.
func (s *Step) Needed(answers Answers) bool {
	wasChosen := func(choice string) bool { return Condition{s.When.Question, choice}.Holds(answers) }
	return s.When.Holds(answers) || slices.ContainsFunc(s.Formerly, wasChosen)
}

// StillNeeds is Needed for a step as it was made earlier, whose choice the form may have reworded since.
func (d *Design) StillNeeds(made *Step, answers Answers) bool {
	return made.Needed(answers) || slices.ContainsFunc(d.Steps, func(now Step) bool {
		return now.Key == made.Key && slices.Contains(now.Formerly, made.When.Is) && now.Needed(answers)
	})
}

// Schedules reports whether steps are counted from the answer to a question.
func (d *Design) Schedules(key Key) bool {
	return slices.ContainsFunc(d.Steps, func(s Step) bool { return s.From == key })
}

// ShownTo is as much of the form as a step's receiver sees: the questions that it shows, with nothing to fill in.
func (f *Form) ShownTo(step *Step) *Form {
	shown := &Form{ID: f.ID, Pattern: Pattern{Title: step.Title}}
	for _, q := range f.Questions {
		if slices.Contains(step.Shows, q.Key) {
			q.Required, q.Receiver, q.When = false, false, Condition{}
			shown.Questions = append(shown.Questions, q)
		}
	}
	return shown
}

// AssigneeIn is the step's assignee, as long as they work in its department.
func (s *Step) AssigneeIn(dir *org.Directory) db.PersonID {
	if !dir.Person(s.Assignee).Actor.WorksIn(dir.Current(s.Department).ID) {
		return 0
	}
	return s.Assignee
}

// WantedBy is the step's date in a request with some answers that was accepted on a day.
// It has none while the date that it is counted from is blank.
func (s *Step) WantedBy(calendar *workday.Calendar, answers Answers, accepted workday.Date) workday.Date {
	from := accepted
	if s.From != "" {
		from = workday.Stored(answers[s.From])
	}
	if from == 0 {
		return 0
	}
	return calendar.AddBusinessDays(from, s.Days)
}

// Placeholder stands in a title for the answer to the question with a label.
func Placeholder(label string) string { return "{" + label + "}" }

// TitleFor is the title of a request with some answers.
func (f *Form) TitleFor(dir *org.Directory, answers Answers) string {
	var pairs []string
	for i := range f.Questions {
		if q := &f.Questions[i]; !q.Receiver {
			pairs = append(pairs, Placeholder(q.Label), q.Shape().Plain(dir, answers[q.Key]))
		}
	}
	title := strings.NewReplacer(pairs...).Replace(cmp.Or(f.Naming, f.Title))
	title = strings.TrimSpace(strings.NewReplacer("\n", " ", "\t", " ").Replace(title))
	return db.Clip(cmp.Or(title, f.Title), db.MaxTitle)
}
