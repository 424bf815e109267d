package tasks

import (
	"context"
	"errors"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/workday"
)

// Step is a verb with what it needs.
type Step struct {
	Verb Verb
	// Reason is required to send back or to decline, and welcome with any other verb.
	Reason string
	// To is the department to forward to.
	To db.DepartmentID
	// Until is the day on which a hold ends, if it has one.
	Until workday.Date
	// Confirmed agrees that the open subtasks are withdrawn along with their parent, or that
	// a confidential task is read by all of a department that has no lead.
	Confirmed bool
	// Fields are set first: the receiver's answers when finishing, or the approver when sending.
	Fields Fields
	// Files have been received, and answer questions too.
	Files []Attachment
}

// NeedsReason reports whether the verb hands a request back, which nobody should get unexplained.
func (v Verb) NeedsReason() bool { return v == SendBack || v == Decline }

// EndsChildren reports whether the verb would withdraw open subtasks of the task.
func (c *Card) EndsChildren(verb Verb) bool {
	return (verb == Withdraw || verb == Decline) && c.Children.Done < c.Children.Total
}

// Nudged reports whether the task has had this business day's nudge.
func (r *Row) Nudged(calendar *workday.Calendar, today workday.Date) bool {
	return calendar.OnOrBefore(today) <= r.NudgedOn && r.NudgedOn <= today
}

// Perform takes a step with a task.
func (s *Store) Perform(ctx context.Context, by access.Actor, ref Ref, step Step) error {
	if step.Confirmed {
		ref.Consent = Confirmed
	}
	err := s.change(ctx, by, ref, step.rule)
	if step.Verb == Submit && errors.Is(err, db.ErrStale) {
		// The second half of a double click: the draft has gone, as its author wished.
		t, err := s.Task(ctx, by, ref.ID)
		sent := t.Status == inbox || t.Status == approval
		if err == nil && sent && t.Creator == by.ID && t.Version == ref.Version+1 {
			return nil
		}
	}
	return err
}

// corrects reports whether the step is a recipient's finishing a copy once more, with other answers.
func (step Step) corrects(t *Task, by access.Actor) bool {
	return step.Verb == Finish && step.Reason == "" && t.IsCopy() && t.Status == done && t.IsAnsweredBy(by)
}

func (step Step) rule(w Work, t *Task) (event activity.Event, err error) {
	if step.corrects(t, w.By) {
		return edit(step.Fields, step.Files...)(w, t)
	}
	if err := t.Check(w.By, step.Verb); err != nil {
		return event, err
	}
	if event.Text, err = db.Text("task.reason", step.Reason, db.MaxComment); err != nil {
		return event, err
	}
	if event.Text == "" && step.Verb.NeedsReason() {
		return event, db.Required("task.reason")
	}
	if t.EndsChildren(step.Verb) && !step.Confirmed {
		return event, db.Unconfirmed("error.confirm_children", db.Decimal(t.Children.Total-t.Children.Done))
	}
	if len(step.Fields)+len(step.Files) > 0 {
		if _, err := edit(step.Fields, step.Files...)(w, t); err != nil {
			return event, err
		}
	}
	event.Kind, err = step.take(w, t, transitions[step.Verb].event)
	return event, err
}

// take is a step that has been allowed. It gives the kind of event that this turned out to be.
func (step Step) take(w Work, t *Task, kind db.EventKind) (db.EventKind, error) {
	from := t.Status
	if err := step.prepare(w, t); err != nil {
		return kind, err
	}
	if to := transitions[step.Verb].to; to != "" {
		if err := w.advance(t, to); err != nil {
			return kind, err
		}
	}
	if t.Status == inbox && !slices.Contains(inHand, from) {
		return w.dispatch(t, kind)
	}
	return kind, nil
}

// prepare does what is particular to a verb, before the status changes.
func (step Step) prepare(w Work, t *Task) error {
	switch step.Verb {
	case Submit:
		return w.prepareSending(t, step.Confirmed)
	case Resubmit:
		return t.CheckAnswered()
	case Approve:
		return w.approve(t)
	case Forward:
		return w.forward(t, step.To, step.Confirmed)
	case Hold:
		return w.hold(t, step.Until)
	case Nudge:
		return w.Nudge(t)
	case Reopen:
		if t.IsCopy() {
			return w.reopenCopy(t, strings.TrimSpace(step.Reason))
		}
		t.Closed = false
		t.enter(t.reopensAs())
	case Delete:
		t.DeletedAt = w.At()
	case Restore:
		t.DeletedAt = 0
	}
	return nil
}

// reopensAs is the status to which a closed task comes back. A request that never reached its receiver goes to its
// author, who can then answer whatever its form has come to ask.
func (r *Row) reopensAs() db.Status {
	switch {
	case r.Undelivered():
		return returned
	case r.IsRequest() && r.Status != done:
		return inbox
	}
	return todo
}

// Nudge notes that a task has had this business day's nudge.
func (w Work) Nudge(t *Task) error {
	if t.Nudged(w.Calendar, w.Today(w.Now)) {
		return db.Invalid("error.nudged_today")
	}
	t.NudgedOn, t.HeldUntil = w.Today(w.Now), 0
	return nil
}

// advance changes the status. Whoever takes on an unclaimed request becomes its assignee.
func (w Work) advance(t *Task, to db.Status) error {
	if to == done {
		if err := refuseEach(t.Unanswered(true), errUnanswered); err != nil {
			return err
		}
	}
	claims := t.Status == inbox && t.Assignee == 0
	t.enter(to)
	if claims && t.derivable() {
		t.Assignee = w.By.ID
	}
	return nil
}

// CheckAnswered names what the requester has yet to answer. What has been approved is complete, whatever its
// form has come to ask since.
func (t *Task) CheckAnswered() error {
	if t.Approved() {
		return nil
	}
	return refuseEach(t.Unanswered(false), errUnanswered)
}

func (w Work) prepareSending(t *Task, confirmed bool) error {
	if t.Addressee == t.Asker {
		t.Requested = true // the two may have been merged since it was written
	}
	if t.Parent != 0 {
		parent, err := w.parentFor(t.ID, t.Parent)
		if err != nil {
			return err
		}
		if err := w.checkSpread(&parent.Row, t.Addressee, confirmed); err != nil {
			return err
		}
	}
	return t.CheckAnswered()
}

func (w Work) forward(t *Task, to db.DepartmentID, confirmed bool) error {
	if to == t.Department {
		return errNoDepartment
	}
	if to == t.Asker {
		return db.Invalid("error.forward_to_asker")
	}
	if err := w.checkSpread(&t.Row, to, confirmed); err != nil {
		return err
	}
	return w.Arrive(t, Arrival{To: to, Way: Forwarded})
}
