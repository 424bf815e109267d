package tasks

import (
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/org"
)

var errFixed = db.Refuse(db.FaultForbidden, "error.approved_fixed")

// Approved reports whether the task is as its approver approved it.
func (c *Card) Approved() bool { return c.ApprovedAt != 0 }

// NeedsApproval reports whether the form's rule wants an approval that the task does not have.
func (t *Task) NeedsApproval() bool {
	return t.Form != nil && t.Form.NeedsApproval(t.Answers) && !t.Approved()
}

func (t *Task) wantsApprover() bool { return t.Status == approval || t.NeedsApproval() }

// Approvers lists the posts of those whom the actor can ask to approve the task.
// Whoever typed it for a colleague is as much its author as they are.
func (r *Row) Approvers(dir *org.Directory, by access.Actor) []org.Post {
	return dir.Approvers(r.Asker, r.Creator, by.ID)
}

// dispatch sends a task that is on its way to an inbox there, or first to its approver.
// Every way into an inbox from outside the receiver's hands leads through here.
func (w Work) dispatch(t *Task, kind db.EventKind) (db.EventKind, error) {
	if t.NeedsApproval() {
		return w.refer(t, kind)
	}
	if t.ApproverLeads == 0 {
		t.Approver = 0 // they were named, but never asked
	}
	if t.Undelivered() {
		return kind, w.Arrive(t, Arrival{To: t.Addressee, Way: Sent})
	}
	return kind, w.Department(t.Department).CheckTakesWork()
}

func (w Work) refer(t *Task, kind db.EventKind) (db.EventKind, error) {
	if kind == db.EventReopened {
		t.enter(returned) // whom to ask is for its requester to say
		return kind, nil
	}
	if t.Undelivered() {
		if err := w.Department(t.Addressee).CheckTakesWork(); err != nil {
			return kind, err
		}
	}
	if !w.IsActive(t.Creator) {
		t.Creator = w.By.ID // they stand in for a requester who has left
	}
	t.enter(approval)
	if kind != db.EventFiled {
		kind = db.EventReferred
	}
	return kind, w.askApprover(t)
}

// askApprover checks the requester's pick, and notes as whose lead they are asked.
func (w Work) askApprover(t *Task) error {
	posts := t.Approvers(w.Directory, w.By)
	i := slices.IndexFunc(posts, func(post org.Post) bool { return post.Person == t.Approver })
	var err error
	switch {
	case len(posts) == 0:
		err = db.Invalid("error.no_approvers")
	case t.Approver == 0:
		err = db.Invalid("error.pick_approver")
	case i < 0:
		err = db.Invalid("error.not_an_approver", w.Person(t.Approver).Name)
	default:
		t.ApproverLeads = posts[i].Department
	}
	return db.AtField(db.FieldApprover, "", err)
}

// approve fixes the task as it now is.
func (w Work) approve(t *Task) error {
	requesters := slices.DeleteFunc(slices.Clone(t.Questions()), func(q forms.Question) bool { return q.Receiver })
	t.ApprovedAt, t.ApprovedAnswers.Data = w.At(), t.Answers.Only(requesters)
	return w.Exec(`UPDATE attachments SET approved = removed_at IS NULL WHERE task_id = ?`, t.ID)
}

func (t *Task) clearApproval() { t.ApprovedAt, t.ApprovedAnswers.Data = 0, nil }

// Fixes reports whether a field is part of what was approved. A date that steps are counted from can still move.
func (t *Task) Fixes(field *Field) bool {
	q := field.Question
	switch {
	case !t.Approved():
		return false
	case q == nil:
		return field.Name == db.FieldTitle || field.Name == db.FieldBody
	}
	return (!q.Receiver || t.ApprovedAnswers.Data[q.Key] != "") && !t.Form.Schedules(q.Key)
}

// mayUndoApproval reports whether the actor may change what was approved, at the price of the approval.
func (r *Row) mayUndoApproval(by access.Actor) bool {
	return r.Status == returned && r.rolesOf(by)&requester != 0
}

// followApproval holds an edit to the rule.
func (w Work) followApproval(before, t *Task) error {
	changesFixed := func(field *Field) bool { return before.Fixes(field) && field.kept.get(before) != field.kept.get(t) }
	if before.Approved() && slices.ContainsFunc(t.fieldsWith(before), changesFixed) {
		if !before.mayUndoApproval(w.By) {
			return errFixed
		}
		t.clearApproval()
	}
	withRequester := t.Undelivered() || t.Status == approval || t.Status == returned
	switch {
	case !withRequester && t.NeedsApproval() && w.evadesRule(before, t):
		return db.Invalid("error.would_need_approval")
	case t.IsDraft(), t.Approver == before.Approver:
		return nil
	case !t.wantsApprover():
		t.Approver = before.Approver // none is needed, and who approved stays on record
		return nil
	}
	return w.askApprover(t)
}

// evadesRule reports whether an edit gets round the rule, given that the receiver holds the request and it now needs
// approval. One that was imported, or is older than the rule, needed it already: only the receiver changes its amount.
func (w Work) evadesRule(before, t *Task) bool {
	amount := t.Form.Approval.Question
	return !before.NeedsApproval() || before.Answers[amount] != t.Answers[amount] && !t.receivesFromOthers(w.By)
}

// receivesFromOthers reports whether the actor acts as the receiver, and not as a requester in the same department.
func (r *Row) receivesFromOthers(by access.Actor) bool {
	return r.rolesOf(by)&receiver != 0 && (by.ID != r.Creator || by.ID == r.Assignee)
}

// checkFile says why approval keeps the actor from adding or removing a file, if it does.
func (t *Task) checkFile(by access.Actor, a *Attachment) error {
	switch {
	case t.Status == approval && by.ID != t.Creator:
		return db.ErrForbidden
	case t.Approved() && !t.mayUndoApproval(by) && (a.Approved || !t.receivesFromOthers(by)):
		return errFixed
	}
	return nil
}

// filesChanged treats files as an edit where they are part of what is approved: it clears an approval, and
// its new version keeps an approver from approving what they have not seen. It gives what is left to record.
func (w Work) filesChanged(t *Task, event activity.Event) (activity.Event, error) {
	undoes := t.Approved() && t.mayUndoApproval(w.By)
	if t.Status != approval && !undoes {
		return event, nil
	}
	before := *t
	t.clearApproval()
	return activity.Event{}, w.save(&before, t, event)
}

// AwaitsApproval is the condition that "tasks t" could have Lapsed.
var AwaitsApproval = Either(
	db.Where(`t.turn IS NOT NULL`).And(db.HasStatus(approval)),
	db.Where(`t.addressee_id IS NOT NULL AND +t.turn IS NOT NULL`).And(db.LacksStatus(draft)),
)

// Lapsed reports whether a request on its way to approval has lost its author or its approver.
func (r *Row) Lapsed(dir *org.Directory) bool { return r.lapsesTo(dir) != "" }

// lapsesTo is the status that follows from such a loss. An approval is never handed to a successor.
func (r *Row) lapsesTo(dir *org.Directory) db.Status {
	onItsWay := r.Status == approval || r.Undelivered() && !r.IsDraft()
	switch {
	case !onItsWay || r.TurnIn(dir) == 0:
		return ""
	case !dir.IsActive(r.Creator):
		return withdrawn
	case r.Status == approval && !dir.IsMarkedLead(r.Approver, r.ApproverLeads):
		return returned
	}
	return ""
}

func (w Work) settleApproval(t *Task) {
	status := t.lapsesTo(w.Directory)
	if status == returned {
		t.Approver, t.ApproverLeads = 0, 0
	}
	if status != "" {
		t.enter(status)
	}
}
