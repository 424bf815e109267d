package tasks

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/workday"
)

// FormStep is the step of a procedure that a task is. It is kept as it was when the task was made,
// so that a later edit to the form shows its receiver nothing more.
type FormStep struct {
	Form db.FormID `json:"form"`
	forms.Step
}

// IsStep reports whether the task was made by a procedure.
func (t *Task) IsStep() bool { return t.Step.Data != nil }

// Consent is how far somebody has agreed to who will read the steps of a confidential procedure.
type Consent int

const (
	// Unasked is told their names first.
	Unasked Consent = iota
	// Named is a program's: the form names the departments, so it is asked only where one of them has no lead.
	Named
	// Confirmed has been told.
	Confirmed
)

func stepsOf(parent db.TaskID) db.Clause {
	return db.Where(`t.parent_id = ?
		AND EXISTS (SELECT 1 FROM task_texts s WHERE s.id = t.id AND s.step <> 'null')`, parent)
}

// TakeOn accepts a request without anybody's click, as a recurring task does. Saving it then makes its steps.
func (r *Row) TakeOn() { r.enter(todo) }

// StepsDue lists the steps that the task's answers call for, and that have not been made.
func (t *Task) StepsDue() []forms.Step {
	if t.Form == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.Form.Steps), func(step forms.Step) bool {
		return !step.Needed(t.Answers) || slices.Contains(t.StepsMade.Data, step.Key)
	})
}

// followSteps keeps a procedure's steps in line with it, and makes each once: when it is accepted, or
// when a corrected answer calls for it. They come first, so that its status follows from all of them.
func (w Work) followSteps(before, t *Task, kind db.EventKind) error {
	accepted := before.Status == inbox && t.derivable()
	if t.Form == nil || kind == db.EventImported || !accepted && maps.Equal(before.Answers, t.Answers) {
		return nil
	}
	due := slices.DeleteFunc(t.StepsDue(), func(step forms.Step) bool {
		return !t.derivable() || !accepted && step.Needed(before.Answers)
	})
	if len(due)+len(t.StepsMade.Data) == 0 {
		return nil
	}
	if accepted && t.Status == done && len(due) > 0 {
		return db.Invalid("error.accept_first")
	}
	w.deriving = t.ID
	if err := w.changeChildren(stepsOf(t.ID), follow(before, t)); err != nil {
		return err
	}
	if err := w.makeSteps(t, due); err != nil {
		return err
	}
	return w.countChildren(t)
}

// follow gives a step its procedure's answers as they now stand, with the date and the need that follow from them.
func follow(before, parent *Task) Rule {
	return func(w Work, t *Task) (activity.Event, error) {
		was, step := *t, t.Step.Data
		t.Answers = parent.Answers.Only(t.Questions())
		t.retitle(w.Directory, &was)
		kind := db.EventEdited
		needed := parent.Form.StillNeeds(&step.Step, parent.Answers)
		wasNeeded := parent.Form.StillNeeds(&step.Step, before.Answers)
		switch {
		case t.Deleted():
		case wasNeeded && !needed && (slices.Contains(unsettled, t.Status) || t.EndedFrom != ""):
			t.enter(withdrawn)
			kind = db.EventWithdrawn
		case needed && !wasNeeded && t.Status == withdrawn && parent.derivable():
			t.enter(firstStatus(&t.Row))
			kind = db.EventRevived
		case needed && !wasNeeded && t.Status == withdrawn:
			t.EndedFrom = firstStatus(&t.Row) // it comes back with its parent
		}
		if before.Answers[step.From] != parent.Answers[step.From] && t.Status != done {
			t.WantedBy = step.WantedBy(w.Calendar, parent.Answers, 0)
		}
		return activity.Event{Kind: kind}, nil
	}
}

// firstStatus is where a subtask starts: another department has yet to accept it.
func firstStatus(t *Row) db.Status {
	if t.IsRequest() && !t.IsPersonal() {
		return inbox
	}
	return todo
}

// StepOf is the task that a step of a procedure would be, were it made now.
func (t *Task) StepOf(dir *org.Directory, step forms.Step, by db.PersonID, today workday.Date) Task {
	department := dir.Current(step.Department)
	child := Task{Form: t.Form.ShownTo(&step)}
	child.Step.Data = &FormStep{Form: t.FormID, Step: step}
	child.Answers = t.Answers.Only(child.Form.Questions)
	child.Version, child.Priority, child.Parent, child.Creator = 1, t.Priority, t.ID, by
	child.Asker, child.Department = t.Department, department.ID
	child.Status, child.Title = firstStatus(&child.Row), child.Form.TitleFor(dir, child.Answers)
	child.Confidential = t.Confidential || dir.MakesConfidential(step.Department)
	child.WantedBy = step.WantedBy(dir.Calendar, t.Answers, today)
	child.Assignee = step.AssigneeIn(dir)
	return child
}

func (w Work) makeSteps(t *Task, due []forms.Step) error {
	depth, err := w.depthOf(t.ID)
	if err != nil {
		return err
	}
	if depth >= db.MaxDepth && len(due) > 0 {
		return errTooDeep
	}
	children := make([]Task, len(due))
	for i, step := range due {
		children[i] = t.StepOf(w.Directory, step, cmp.Or(w.By.ID, t.Creator), w.Today(w.Now))
		if err := w.Department(children[i].Department).CheckTakesWork(); err != nil {
			return err
		}
	}
	if err := w.checkReaders(t, children); err != nil {
		return err
	}
	for i := range children {
		if _, err := w.Add(&children[i], children[i].Department); err != nil {
			return err
		}
		t.StepsMade.Data = append(slices.Clip(t.StepsMade.Data), due[i].Key)
	}
	return nil
}

// checkReaders asks before confidential steps reach anybody else.
func (w Work) checkReaders(t *Task, steps []Task) error {
	var readers []db.PersonID
	var leadless bool
	for _, step := range steps {
		if step.Confidential {
			readers = append(readers, step.Viewers(w.Directory)...)
		}
		leadless = leadless || step.IsRequest() && len(w.Department(step.Department).Leads) == 0
	}
	slices.Sort(readers)
	readers = slices.DeleteFunc(slices.Compact(readers), func(id db.PersonID) bool { return id == w.By.ID })
	spreads := t.Confidential && leadless
	if len(readers) == 0 || w.consent == Confirmed || w.consent == Named && !spreads {
		return nil
	}
	return db.Unconfirmed("error.confirm_steps", strings.Join(w.NamesOf(readers), ", "))
}
