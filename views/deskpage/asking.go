package deskpage

import (
	"net/url"
	"slices"

	"tasuki/db"
	"tasuki/db/reports"
	"tasuki/db/tasks"
	"tasuki/views/link"
)

// The wizard's own fields.
const (
	// FilingField marks a request that is typed for a colleague.
	FilingField = "filing"
	// ColleagueField names that colleague.
	ColleagueField = "for"
	// BegunField carries a title that was typed before the wizard was opened.
	BegunField = "begun"
	// AtOnceField marks a form that makes no draft.
	AtOnceField = "at_once"
	// ReceiptField marks the last step's form, which is answered with a receipt.
	ReceiptField = "receipt"
)

// Asking is a request that is being written: a new one, or a draft that has an ID.
type Asking struct {
	*tasks.Detail
	// Filing is for a colleague, who is its Creator once they have been chosen.
	Filing bool
	// Begun is the title with which it starts, unless a form gives it one.
	Begun string
	// Again is the earlier request from which it starts.
	Again db.TaskID
	// Sent is the request as it would arrive with its confidential switch off.
	Sent  tasks.Row
	Usual reports.Usual
}

// AtOnce reports whether it can have no draft: it is not the writer's own, or has neither a form nor a second side.
func (a *Asking) AtOnce() bool {
	return a.ID == 0 && (a.Filing || a.Form == nil && a.Asker == a.Addressee)
}

// InheritsSecrecy reports whether it is confidential because its parent is.
func (a *Asking) InheritsSecrecy() bool { return a.ParentRow != nil && a.ParentRow.Confidential }

// isOwnSubtask reports whether it stays in its parent's department, and so is no request.
func (a *Asking) isOwnSubtask() bool { return a.AtOnce() && a.Parent != 0 }

// hasFixedReceiver reports whether it would make no sense to any other department.
func (a *Asking) hasFixedReceiver() bool {
	return a.AtOnce() || len(a.Questions()) > 0 || a.Asker == a.Addressee
}

// namesItself reports whether its form makes the title.
func (a *Asking) namesItself() bool { return a.Form != nil && a.Form.Naming != "" }

func (a *Asking) mayNeedApproval() bool { return a.Sent.FormID != 0 && a.Form.Approval != nil }

// errand is what a new request is for, which outlasts the choice of a form or a department.
func (a *Asking) errand() url.Values {
	return link.Query("article", db.DecimalOrEmpty(a.Article), "parent", db.DecimalOrEmpty(a.Parent),
		FilingField, link.Flag(a.Filing), BegunField, a.Begun)
}

// start is all from which a new request's form is made, but for its department.
func (a *Asking) start() url.Values {
	return link.Changed(a.errand(), "form", db.DecimalOrEmpty(a.FormID), "again", db.DecimalOrEmpty(a.Again))
}

// address leads to a step of the wizard on the same errand.
func (a *Asking) address(pairs ...string) string {
	return link.To(link.NewRequest, link.Changed(a.errand(), pairs...))
}

// action is where it is sent. The form's ID is in the address, because htmx takes a field named "form" for the form.
func (a *Asking) action() string {
	if a.ID != 0 {
		return link.Draft(a.ID)
	}
	return link.To("/requests", link.Query("form", db.DecimalOrEmpty(a.FormID)))
}

// key names its unsent input. Text outlasts a change of department, but answers belong to their form.
func (a *Asking) key() string {
	key := "request-" + db.Decimal(a.ID) + "-" + db.Decimal(a.Article)
	query := a.start()
	query.Del("article")
	if a.Form == nil || len(a.Form.Questions)+len(a.Form.Former) == 0 {
		query.Del("form")
	}
	return key + query.Encode()
}

// unansweredFields are the answers that a draft still needs, and the blank ones that depend on those.
func unansweredFields(t *tasks.Task) []*tasks.Field {
	missing := t.Unanswered(false)
	return slices.DeleteFunc(t.AnswerFields(), func(field *tasks.Field) bool {
		q := field.Question
		follows := missing.Find(q.When.Question) != nil && !q.Receiver && t.Answers[q.Key] == ""
		return missing.Find(q.Key) == nil && !follows
	})
}
