package forms

import (
	"cmp"
	"crypto/rand"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"tasuki/db"
	"tasuki/db/fold"
	"tasuki/db/org"
)

// The parts of a form that a refusal can be about, besides its questions and steps.
const (
	FieldNaming   db.Field = "naming"
	FieldApproval db.Field = "approval"
)

// QuestionField is where a refusal of a form's question is placed, counted from zero.
func QuestionField(i int) db.Field { return db.Field("question." + db.Decimal(i)) }

// StepField is where a refusal of a form's step is placed, counted from zero.
func StepField(i int) db.Field { return db.Field("step." + db.Decimal(i)) }

var (
	keyLetters   = regexp.MustCompile(`^[\p{L}\p{N}_-]+$`)
	placeholders = regexp.MustCompile(`\{[^{}]*\}`)
)

// valid counts the letters itself, since a pattern that counted them would take over a megabyte.
func (k Key) valid() bool {
	const longest = 60
	return keyLetters.MatchString(string(k)) && utf8.RuneCountInString(string(k)) <= longest
}

// NewKey makes a key that no question or step has had.
func NewKey() Key { return Key("k" + strings.ToLower(rand.Text()[:8])) }

// Tidy checks all that a form has beyond its Pattern, and names each thing that is wrong at its field.
func (f *Form) Tidy(dir *org.Directory) error {
	f.Questions, f.Steps = f.Questions.Current(), slices.Clone(f.Steps)
	if len(f.Questions) > db.MaxQuestions {
		return db.Invalid("error.too_many_questions", db.Decimal(db.MaxQuestions))
	}
	if len(f.Steps) > db.MaxSteps {
		return db.Invalid("error.too_many_steps", db.Decimal(db.MaxSteps))
	}
	var guidanceErr error
	f.Guidance, guidanceErr = db.Text("forms.guidance", f.Guidance, db.MaxComment)
	problems := []error{guidanceErr}
	for i := range f.Questions {
		q := &f.Questions[i]
		err := q.tidy(f.Questions[:i])
		problems = append(problems, db.AtField(QuestionField(i), db.Clip(q.Label, db.MaxName), err))
	}
	for i := range f.Steps {
		step := &f.Steps[i]
		err := step.tidy(dir, f.Questions, f.Steps[:i])
		problems = append(problems, db.AtField(StepField(i), db.Clip(step.Title, db.MaxName), err))
	}
	problems = append(problems, db.AtField(FieldNaming, "", f.tidyNaming()))
	problems = append(problems, db.AtField(FieldApproval, "", f.tidyApproval()))
	return errors.Join(problems...)
}

func (q *Question) tidy(earlier Questions) error {
	label, labelErr := db.Line("question.label", q.Label, db.MaxTitle)
	hint, hintErr := db.OptionalLine("question.hint", q.Hint, db.MaxHint)
	unit, unitErr := db.OptionalLine("question.unit", q.Unit, db.MaxUnit)
	_, kindErr := db.OneOf(db.QuestionKinds, string(q.Kind))
	if err := cmp.Or(labelErr, hintErr, unitErr, kindErr); err != nil {
		return err
	}
	q.Key, q.Label, q.Hint, q.Unit = cmp.Or(q.Key, NewKey()), label, hint, unit
	if q.Kind != db.KindNumber {
		q.Unit = ""
	}
	// Labels head the ledger's columns, by which an export finds its way back.
	sameLabel := func(other Question) bool { return fold.Name(other.Label) == fold.Name(q.Label) }
	switch {
	case !q.Key.valid(), earlier.Find(q.Key) != nil:
		return db.Invalid("error.question_key", db.Clip(string(q.Key), db.MaxName))
	case slices.ContainsFunc(earlier, sameLabel):
		return db.Invalid("error.same_label")
	}
	return cmp.Or(q.tidyChoices(), q.When.check(earlier, q.Receiver))
}

func (q *Question) tidyChoices() error {
	typed := q.Choices
	q.Choices = nil
	if !q.HasChoices() {
		return nil
	}
	for _, text := range typed {
		choice, err := db.OptionalLine("question.choices", text, db.MaxChoice)
		if err != nil {
			return err
		}
		if choice != "" && !slices.Contains(q.Choices, choice) {
			q.Choices = append(q.Choices, choice)
		}
		if len(q.Choices) > db.MaxChoices {
			return db.Invalid("error.too_many_choices", db.Decimal(db.MaxChoices))
		}
	}
	if len(q.Choices) == 0 {
		return db.Required("question.choices")
	}
	return nil
}

// check wants a choice of one of some questions. What is settled before the receiver has the request
// cannot wait for the receiver's own.
func (c Condition) check(among Questions, mayBeReceivers bool) error {
	if c == (Condition{}) {
		return nil
	}
	q := among.Find(c.Question)
	switch {
	case c.Is == "":
		return db.Invalid("error.condition_choice")
	case q == nil || !slices.Contains(q.Choices, c.Is):
		return db.Invalid("error.condition", db.Clip(c.Is, db.MaxName))
	case q.Receiver && !mayBeReceivers:
		return db.Invalid("error.receivers_question", q.Label)
	}
	return nil
}

func (s *Step) tidy(dir *org.Directory, questions Questions, earlier []Step) error {
	title, err := db.Line("field.title", s.Title, db.MaxTitle)
	if err != nil {
		return err
	}
	s.Key, s.Title, s.Department = cmp.Or(s.Key, NewKey()), title, dir.Current(s.Department).ID
	from := questions.Find(s.From)
	unknown := slices.IndexFunc(s.Shows, func(key Key) bool { return questions.Find(key) == nil })
	switch {
	case slices.ContainsFunc(earlier, func(other Step) bool { return other.Key == s.Key }):
		return db.Invalid("error.question_key", db.Clip(string(s.Key), db.MaxName))
	case s.Department == 0:
		return db.Invalid("error.step_department")
	case s.Assignee != 0 && !dir.Person(s.Assignee).Actor.WorksIn(s.Department):
		return db.Invalid("error.assignee_outside")
	case s.From != "" && (from == nil || from.Kind != db.KindDate):
		return db.Invalid("error.step_from")
	case unknown >= 0:
		return db.Invalid("error.unknown_question", db.Clip(string(s.Shows[unknown]), db.MaxName))
	}
	shown := (&Form{Design: Design{Questions: questions}}).ShownTo(s)
	return cmp.Or(db.Between("step.days", s.Days, -maxLeadDays, maxLeadDays), s.When.check(questions, true),
		checkPlaceholders(s.Title, shown.Questions))
}

func (f *Form) tidyNaming() (err error) {
	if f.Naming, err = db.OptionalLine("forms.naming", f.Naming, db.MaxTitle); err != nil {
		return err
	}
	return checkPlaceholders(f.Naming, f.Questions)
}

func checkPlaceholders(title string, among Questions) error {
	for _, name := range placeholders.FindAllString(title, -1) {
		if !slices.ContainsFunc(among, func(q Question) bool { return !q.Receiver && Placeholder(q.Label) == name }) {
			return db.Invalid("error.naming", name)
		}
	}
	return nil
}

func (f *Form) tidyApproval() error {
	if f.Approval == nil || *f.Approval == (Approval{}) {
		return nil
	}
	q := f.Questions.Find(f.Approval.Question)
	switch {
	case q == nil || q.Kind != db.KindNumber:
		return db.Invalid("error.approval_question")
	case q.Receiver:
		return db.Invalid("error.receivers_question", q.Label)
	}
	from, err := ReadNumber(f.Approval.From, q.Unit)
	if err != nil {
		return err
	}
	if from == "" {
		return db.Required("forms.approval_from")
	}
	f.Approval = &Approval{Question: q.Key, From: from}
	return nil
}
