package simulation_test

// These are the rules and the checks of approval and answers.

import (
	"fmt"
	"slices"
	"strconv"

	"tasuki/db"
	"tasuki/db/forms"
)

// An approval is what the oracle remembers of one.
type approval struct {
	own      bool // its approver was picked as a lead of the asking department
	by       db.PersonID
	approved *task
}

// approvers are the asking department's marked leads or, where none but the authors is present, the office's others.
func (w *world) approvers(asker db.DepartmentID, authors ...db.PersonID) people {
	var all people
	for _, d := range w.openDepartments() {
		all = append(all, w.leads(d.ID)...)
	}
	own, all := w.leads(asker).without(authors), w.active(all...).without(authors)
	for _, group := range []people{where(own, w.atWork), where(all, w.atWork), own} {
		if len(group) > 0 {
			return group
		}
	}
	return all
}

func (w *world) needsApproval(t *task) bool { return ruleApplies(w.design(t), t) }

func ruleApplies(design forms.Design, t *task) bool {
	amount, err := strconv.Atoi(t.answers()["amount"])
	return design.Approval != nil && (design.Approval.Question == "" || err != nil || amount >= threshold)
}

// fixedPart is what an approval covers. A date that steps have been counted from may have moved.
func fixedPart(t *task) string {
	answers := t.answers()
	return fmt.Sprint([]string{t.Title, t.Body, answers["amount"], answers["pc"], answers["note"]})
}

func (t *task) withReceiver() bool { return t.is("inbox", "todo", "doing", "waiting", "done") }

func receiversGetWhatWasApproved(s *simulation, c *change) {
	for _, t := range where(c.after.tasks, func(t *task) bool { return t.Form != 0 && c.touched(t) }) {
		was := c.before.task(t.ID)
		if c.approves && c.task == t.ID {
			s.require(was.is("approval") && c.by == was.Approver && c.by != t.Creator, "%v was not theirs to approve", t)
			s.approvals[t.ID].by, s.approvals[t.ID].approved = c.by, was
		}
		if t.Approved {
			a := s.approvals[t.ID]
			s.require(a != nil && a.approved != nil && a.by == t.Approver, "%v shows an approval that nobody gave", t)
			s.require(fixedPart(t) == fixedPart(a.approved), "%v is not as it was approved", t)
			files, approvedFiles := decoded[[]int](t.Files), decoded[[]int](a.approved.Files)
			gone := slices.ContainsFunc(approvedFiles, func(file int) bool { return !slices.Contains(files, file) })
			added := t.Files != was.Files && t.is("returned") && c.by == t.Creator
			s.require(!gone && !added, "%v has other files than were approved", t)
			continue
		}
		s.require(!was.Approved || was.is("returned"), "%v has lost its approval without going back", t)
		if !t.withReceiver() || !c.after.needsApproval(t) {
			continue
		}
		// What was with its receiver before the rule came stays, and comes back with its parent.
		revived := was.is("withdrawn") && t.ID != c.task
		s.require(was.withReceiver() || revived, "%v has reached its receiver unapproved", t)
		s.require(ruleApplies(c.after.design(t), was), "%v has come to need approval in its receiver's hands", t)
	}
}

func approvalsWaitOnlyForAllowedApprovers(s *simulation, c *change) {
	for _, t := range c.after.tasks {
		was := c.before.task(t.ID)
		if was.is("approval") && t.Approver != was.Approver && t.Approver != 0 {
			s.require(c.by == t.Creator && !c.reorganises, "the approval of %v has been handed on", t)
		}
		if !t.is("approval") || t.Deleted {
			continue
		}
		if t.ID == c.task && (!was.is("approval") || t.Approver != was.Approver) {
			allowed := c.before.approvers(t.Asker, t.Creator, c.by)
			s.require(allowed.has(t.Approver), "%v waits for %v, who may not approve it", t, c.after.person(t.Approver))
			s.approvals[t.ID] = &approval{own: c.before.leads(t.Asker).has(t.Approver)}
		}
		leads := slices.ContainsFunc(c.after.posts, func(p post) bool { return p.Person == t.Approver && p.Lead })
		s.require(leads && len(c.after.active(t.Approver, t.Creator)) == 2, "%v waits for somebody, or of somebody, gone", t)
		if s.approvals[t.ID].own {
			s.require(c.after.leads(t.Asker).has(t.Approver), "%v waits for a former lead of its department", t)
		}
	}
}

func answersChangeOnlyWhenEdited(s *simulation, c *change) {
	for _, was := range where(c.before.tasks, func(t *task) bool { return t.Form != 0 }) {
		edited := c.answers && c.task == was.ID
		s.require(edited || c.after.task(was.ID).Answers == was.Answers, "the answers of %v have changed", was)
	}
}
