package main

import (
	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/tasks"
)

// approvedForm is a form of the home department that always needs approval.
func (o *office) approvedForm() db.FormID {
	if o.values["approvedForm"] == "" {
		form := forms.Form{Pattern: forms.Pattern{Department: o.home.ID, Title: o.values["title"]}}
		form.Approval = &forms.Approval{}
		o.values["approvedForm"] = db.Decimal(must(o.Forms.Save(ctx, o.me.Actor, form)))
	}
	return db.ReadID[db.FormID](o.values["approvedForm"])
}

// newReferral makes a colleague's request $id, which waits for the admin's approval.
func newReferral(o *office, v values) {
	request := tasks.New{
		Form: o.approvedForm(), From: o.home.ID, Fields: tasks.Fields{db.FieldApprover: db.Decimal(o.me.ID)},
	}
	must(o.Tasks.Create(ctx, o.colleague.Actor, request))
	v.name(o.newestTask())
}

// newForm makes the form $form, and retires those that earlier rounds made, so that there is room for it.
func newForm(o *office, v values) {
	for _, form := range must(o.Forms.Published(ctx, o.home.ID)) {
		if len(form.Questions) == 0 && form.Approval == nil {
			check(o.Forms.SetRetired(ctx, o.me.Actor, o.home.ID, form.ID, true))
		}
	}
	form := forms.Form{Pattern: forms.Pattern{Department: o.home.ID, Title: o.values["title"]}}
	v["form"] = db.Decimal(must(o.Forms.Save(ctx, o.me.Actor, form)))
}

// builderOperations are the department's list of forms, and all that its leads do to one.
func builderOperations() []operation {
	const list = "/boards/$home/forms"
	const fields = "title=$unique&questions=a&questions.a.label=item&questions.a.kind=line"
	add, retire := post(list, fields, list).singly(), post("/forms/$id/retire", "", list).singly()
	added := []preparation{sent(add), newest("forms")}
	return []operation{
		get(list, "$homeName"), get(list+"/new?ready=hire", "$homeName"),
		get("/forms/$id/edit", "$homeName").after(added...).singly(),
		add, post("/forms/$id", "version=1&"+fields, list).after(added...).singly(),
		retire.after(added...),
		post("/forms/$id/restore", "", list).after(append(added, sent(retire))...).singly(),
	}
}
