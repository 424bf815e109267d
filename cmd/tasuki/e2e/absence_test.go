package e2e

import (
	"testing"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/views/link"
	"tasuki/views/ui"
)

func TestARequesterOnAPhoneIsLedToPickAnotherApprover(t *testing.T) {
	o := newOffice(t)
	form := o.SaveForm(t, dbtest.Purchase())
	p := o.browse(dbtest.Seller, "/requests/new?form="+db.Decimal(form.ID), phone)
	p.fill(answerTo("item"), "モニター")
	p.fill(answerTo("amount"), "80000")
	p.click(mainButton)
	p.click("button|承認を依頼する")
	p.see(taskIs(db.StatusApproval))
	p.open(link.Task(1))
	p.seeNo("label.button|承認者を選ぶ")

	approver := o.browse(dbtest.SalesLead, link.Absence(dbtest.SalesLead))
	approver.fill("[name=from]", ui.DateInput(o.Dir().Today(o.Now())))
	approver.click(mainButton)
	p.click("label.button|承認者を選ぶ")
	p.seeFocus("select[name=approver]")
	p.choose("select[name=approver]", o.Dir().Person(dbtest.GALead).Name)
	p.seeNo("label.button|承認者を選ぶ")

	o.colleague(dbtest.GALead).send(1, "/approve")
	p.see(taskIs(db.StatusInbox))
}

func TestTheAssigneeGoesAwayAndTheDeputyFinishesTheTask(t *testing.T) {
	o := newOffice(t)
	id := o.Ask(t, dbtest.Seller, dbtest.GA, "名刺の発注")
	o.Do(t, dbtest.Clerk, id, tasks.Accept)
	seller, deputy := o.browse(dbtest.Seller, link.Task(id)), o.browse(dbtest.Clerk2, "/home")
	deputy.see("#my-turn .all-clear")

	clerk, today := o.browse(dbtest.Clerk, "/home"), o.Dir().Today(o.Now())
	clerk.click(".head a|不在と代理")
	clerk.fill("[name=from]", ui.DateInput(today))
	clerk.fill("[name=through]", ui.DateInput(today.AddDays(3)))
	clerk.choose("[name=deputy]", "田中 次郎")
	clerk.click(mainButton)
	clerk.see("button|不在を終える")
	clerk.fill("[name=from]", ui.DateInput(today.AddDays(30)))
	clerk.click(mainButton)
	clerk.see("button|予定を取り消す", "button|不在を終える")

	seller.see(".standing|不在 〜", ".standing|代理：田中 次郎")
	deputy.see(".note|あなたが代理です", "#my-turn a|鈴木 不在 〜", "#turns|1", "#unread|2")
	deputy.click("#my-turn button|完了にする")
	seller.see(taskIs(db.StatusDone))
	dbtest.Equal(t, o.Task(t, dbtest.Seller, id).Assignee, dbtest.Clerk)
}
