package tasks_test

import (
	"strings"
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// referred is a purchase that waits for SalesLead.
func referred(t *testing.T, o *Office) db.TaskID {
	id := o.Fill(t, Seller, o.SaveForm(t, Purchase()).ID, "item", "モニター", "amount", "79,600")
	OK(t, o.Refer(Seller, id, tasks.Submit, SalesLead))
	return id
}

func attach(o *Office, by db.PersonID, id db.TaskID) error {
	return o.Tasks.Attach(o.Ctx, o.As(by), id, tasks.Attachment{Name: "見積.pdf"}, strings.NewReader("x"))
}

func TestTheRuleGoesByTheAmountAndABlankNeedsApproval(t *testing.T) {
	o := New(t)
	form := o.SaveForm(t, Purchase())
	for amount, want := range map[string]db.Status{
		"49999.999999": db.StatusInbox, "5万": db.StatusApproval, "": db.StatusApproval,
	} {
		id := o.Fill(t, Seller, form.ID, "item", "机", "amount", amount)
		OK(t, o.Refer(Seller, id, tasks.Submit, SalesLead))
		task := o.Task(t, Seller, id)
		Equal(t, []any{task.Status, task.Approver != 0}, []any{want, want == db.StatusApproval})
	}
}

func TestUntilItIsApprovedOnlyItsAuthorAndApproverSeeIt(t *testing.T) {
	o := New(t)
	id := referred(t, o)
	both := []db.PersonID{SalesLead, Seller}
	Equal(t, o.Viewers(id), both)
	Equal(t, o.MyTurn(t, SalesLead), []db.TaskID{id})
	Equal(t, o.Notices(t, SalesLead), []db.EventKind{db.EventReferred})
	Equal(t, o.Column(t, Seller, db.StatusDraft), []db.TaskID{id})
	Refused(t, o.Try(Seller, id, tasks.Step{Verb: tasks.Approve}), "error.forbidden")
	Refused(t, o.Answer(t, SalesLead, id, "amount", "1"), "error.forbidden")
	o.Do(t, SalesLead, id, tasks.SendBack)
	Equal(t, o.Viewers(id), both)
	o.Do(t, Seller, id, tasks.Resubmit)
	o.Do(t, SalesLead, id, tasks.Decline)
	Equal(t, o.Viewers(id), both)
	o.Do(t, Seller, id, tasks.Reopen, tasks.Resubmit)
	Equal(t, o.Task(t, Seller, id).Number, "")
	o.Do(t, SalesLead, id, tasks.Approve)
	Equal(t, o.Task(t, Clerk, id).Number, "GA-1")
	Equal(t, o.Notices(t, Clerk), []db.EventKind{db.EventApproved})
}

func TestWhoMayApprove(t *testing.T) {
	o := New(t)
	form := o.SaveForm(t, Purchase())
	try := func(by, approver db.PersonID) error {
		return o.Refer(by, o.Fill(t, by, form.ID, "item", "机"), tasks.Submit, approver)
	}
	unpicked := o.Fill(t, Seller, form.ID, "item", "机")
	Refused(t, o.Try(Seller, unpicked, tasks.Step{Verb: tasks.Submit}), "error.pick_approver")
	Refused(t, try(Seller, GALead), "error.not_an_approver")
	Refused(t, try(Seller, Seller2), "error.not_an_approver")
	Refused(t, try(SalesLead, SalesLead), "error.not_an_approver")
	Refused(t, try(Engineer, Dual), "error.not_an_approver")
	OK(t, try(SalesLead, GALead))
	OK(t, try(Engineer, SalesLead))

	filed := tasks.New{Form: form.ID, For: Clerk, Fields: Answering("item", "机")}
	filed.Fields[db.FieldApprover] = db.Decimal(GALead)
	_, err := o.Tasks.Create(o.Ctx, o.As(GALead), filed)
	Refused(t, err, "error.not_an_approver")
}

func TestAnApproverCannotApproveWhatTheyHaveNotSeen(t *testing.T) {
	o := New(t)
	id := referred(t, o)
	for _, change := range []func() error{
		func() error { return o.Answer(t, Seller, id, "amount", "796000") },
		func() error { return attach(o, Seller, id) },
	} {
		seen := o.Task(t, SalesLead, id).Ref()
		OK(t, change())
		Refused(t, o.Tasks.Perform(o.Ctx, o.As(SalesLead), seen, tasks.Step{Verb: tasks.Approve}), "error.stale")
	}
}

func TestWhatWasApprovedIsFixedUntilItGoesBack(t *testing.T) {
	o := New(t)
	id := referred(t, o)
	OK(t, attach(o, Seller, id))
	o.Do(t, SalesLead, id, tasks.Approve)
	for _, by := range []db.PersonID{Seller, SalesLead, GALead} {
		Refused(t, o.Answer(t, by, id, "amount", "1"), "error.approved_fixed")
		Refused(t, o.Edit(t, by, id, db.FieldBody, "追加で"), "error.approved_fixed")
	}
	Refused(t, attach(o, Seller, id), "error.approved_fixed")
	Refused(t, o.Tasks.SetRemoved(o.Ctx, o.As(GALead), id, 1, true), "error.approved_fixed")
	OK(t, attach(o, Clerk, id))
	OK(t, o.Answer(t, Clerk, id, "supplier", "A社"))

	o.Do(t, Clerk, id, tasks.SendBack)
	o.Do(t, Seller, id, tasks.Resubmit)
	Equal(t, o.Task(t, Clerk, id).Status, db.StatusInbox)
	o.Do(t, Clerk, id, tasks.SendBack)
	OK(t, o.Answer(t, Seller, id, "amount", "90000"))
	o.Do(t, Clerk, id, tasks.Decline, tasks.Reopen)
	Equal(t, o.Task(t, Clerk, id).Status, db.StatusReturned)
	o.Do(t, Seller, id, tasks.Resubmit)
	Refused(t, o.Try(Clerk, id, tasks.Step{Verb: tasks.Accept}), "error.forbidden")
	o.Do(t, SalesLead, id, tasks.Approve)
	task := o.Task(t, Clerk, id)
	Equal(t, []any{task.Number, task.ApprovedAnswers.Data["amount"]}, []any{"GA-1", "90000"})
}

func TestAnEditThatWouldNeedApprovalIsRefusedWhileTheReceiverHasIt(t *testing.T) {
	o := New(t)
	id := o.Fill(t, Seller, o.SaveForm(t, Purchase()).ID, "item", "机", "amount", "100")
	o.Do(t, Seller, id, tasks.Submit)
	Refused(t, o.Answer(t, Seller, id, "amount", "50000"), "error.would_need_approval")
	Refused(t, o.Answer(t, Clerk, id, "amount", ""), "error.would_need_approval")
	OK(t, o.Answer(t, Clerk, id, "amount", "200"))
}

func TestAnApprovalIsNeverHandedOn(t *testing.T) {
	lead := org.Post{Department: HR, Lead: true}
	for name, change := range map[string]func(*Office) error{
		"leaves": func(o *Office) error { return o.Deactivate(SalesLead, Seller2) },
		"leads another department": func(o *Office) error {
			OK(t, o.Transfer(Seller2, org.Post{Department: Sales, Lead: true}))
			return o.Transfer(SalesLead, lead)
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := New(t)
			id := referred(t, o)
			OK(t, change(o))
			Equal(t, o.Viewers(id), []db.PersonID{Seller})
			Equal(t, o.MyTurn(t, Seller), []db.TaskID{id})
			Equal(t, len(o.Notices(t, Seller)), 1)
			OK(t, o.Refer(Seller, id, tasks.Resubmit, Seller2))
		})
	}
	o := New(t)
	id := referred(t, o)
	OK(t, o.Deactivate(Seller, Seller2))
	Equal(t, o.Task(t, SalesLead, id).Status, db.StatusWithdrawn)
}

func TestAWithdrawnRequestReopensThoughItsFormAsksMore(t *testing.T) {
	o := New(t)
	id := referred(t, o)
	o.Do(t, Seller, id, tasks.Withdraw)
	form := *o.Task(t, Seller, id).Form
	form.Questions = append(form.Questions, forms.Question{Key: "use", Label: "用途", Kind: db.KindLine, Required: true})
	o.SaveForm(t, form)
	o.Do(t, Seller, id, tasks.Reopen)
	Refused(t, o.Try(Seller, id, tasks.Step{Verb: tasks.Resubmit}), "error.unanswered")
	OK(t, o.Answer(t, Seller, id, "use", "商談"))
	o.Do(t, Seller, id, tasks.Resubmit)
	Equal(t, o.MyTurn(t, SalesLead), []db.TaskID{id})
}

func TestAnApproverKeepsSightUntilAnotherIsAskedAboutAChangedRequest(t *testing.T) {
	o := New(t)
	OK(t, o.Transfer(Seller2, org.Post{Department: Sales, Lead: true}))
	id := referred(t, o)
	OK(t, o.Edit(t, Seller, id, db.FieldConfidential, "true"))
	o.Do(t, SalesLead, id, tasks.Approve)
	o.Do(t, GALead, id, tasks.SendBack)
	OK(t, o.Refer(Seller, id, tasks.Resubmit, Seller2))
	Equal(t, o.Task(t, SalesLead, id).Approver, SalesLead)

	o.Do(t, GALead, id, tasks.SendBack)
	OK(t, o.Answer(t, Seller, id, "amount", "90000"))
	Equal(t, o.Task(t, SalesLead, id).Approved(), false)
	OK(t, o.Refer(Seller, id, tasks.Resubmit, Seller2))
	_, err := o.Tasks.Task(o.Ctx, o.As(SalesLead), id)
	Refused(t, err, "error.not_found")
}
