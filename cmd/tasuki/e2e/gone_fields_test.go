package e2e

import (
	"testing"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/views/link"
)

func (p *page) seeOfferedBack(want string) {
	p.t.Helper()
	p.await(want, `(css) => [...document.querySelectorAll(css)].filter((field) => field.checkVisibility())
		.map((field) => field.firstChild.textContent + "=" + field.lastChild.value).join(" ")`,
		".restored:first-child .field")
}

func TestWhatWasTypedForARemovedQuestionOrChoiceIsOfferedBack(t *testing.T) {
	o := newOffice(t)
	form := o.SaveForm(t, forms.Form{
		Pattern: forms.Pattern{Department: dbtest.GA, Title: "名刺"},
		Design: forms.Design{Questions: forms.Questions{
			{Key: "why", Label: "理由", Kind: db.KindText, Required: true},
			{Key: "to", Label: "届け先", Kind: db.KindChoice, Choices: []string{"会社", "自宅"}},
			{Key: "floor", Label: "階", Kind: db.KindChoice, Choices: []string{"1", "2", "3", "4", "5", "6", "7", "屋上"}},
		}},
	})
	p := o.browse(dbtest.Seller, "/requests/new?form="+db.Decimal(form.ID))
	p.expectFailure("/requests")
	p.fill(`[name="answer.why"]`, "異動\nのため")
	p.click(".check|自宅")
	p.choose(`[name="answer.floor"]`, "屋上")
	form.Questions = form.Questions[1:]
	form.Questions[0].Choices, form.Questions[1].Choices = []string{"会社"}, form.Questions[1].Choices[:7]
	form = o.SaveForm(t, form)
	p.click(mainButton)
	p.see(problem + "|理由")

	const all = "理由=異動\nのため 届け先=自宅 階=屋上"
	p.reload()
	p.seeOfferedBack(all)

	t.Log("more typing, and the removal of the last question")
	p.fill(titleField, "名刺 100 枚")
	form.Questions = nil
	o.SaveForm(t, form)
	p.reload()
	p.seeOfferedBack(all)
	p.click(mainButton)
	p.see(taskIs(db.StatusDraft) + "|名刺 100 枚")
	p.await("", `() => Object.keys(localStorage).join()`, "what is kept")
}

func TestTheLastStepOffersBackAnAnswerThatIsNoLongerMissing(t *testing.T) {
	o := newOffice(t)
	form := o.SaveForm(t, dbtest.Purchase())
	id := o.Fill(t, dbtest.Seller, form.ID, "amount", "1")
	p := o.browse(dbtest.Seller, link.Draft(id))
	p.fill(`[name="answer.item"]`, "椅子")
	form.Questions, form.Naming = form.Questions[1:], ""
	o.SaveForm(t, form)
	dbtest.OK(t, o.Answer(t, dbtest.Seller, id, "amount", "2"))
	p.reload()
	p.seeOfferedBack("品名=椅子")
	p.click(mainButton)
	p.see("main|GA-1")
}
