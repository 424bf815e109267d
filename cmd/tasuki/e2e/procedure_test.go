package e2e

import (
	"testing"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/views/link"
)

func TestANewHireReachesThreeDepartmentsInAtMostTwelveInteractions(t *testing.T) {
	o := newOffice(t)
	accounts := *o.Dir().Department(dbtest.Sales)
	accounts.Name = "経理部"
	dbtest.Get(o.Org.SaveDepartment(o.Ctx, access.Operator, accounts)).Must(t)
	o.SaveForm(t, forms.ReadyNewHire.Form(o.Dir(), dbtest.GA, db.Japanese))
	hr, clerk := o.browse(dbtest.Admin, "/home"), o.browse(dbtest.Clerk, "/home")
	engineer, accountant := o.browse(dbtest.Engineer, "/home"), o.browse(dbtest.Seller, "/home")

	hr.click(`a[href="/requests/new"]`)
	hr.click("[data-form]|入社手続き")
	hr.fill(answerTo("name"), "山田 太郎")
	hr.fill(answerTo("start"), "2040/6/4") // a Monday
	hr.fill(answerTo("salary"), "314,159")
	hr.click(answerTo("pc") + `[value="要"]`)
	hr.click(mainButton)
	hr.click("button|総務部に依頼する")
	clerk.click("#unclaimed a|入社手続き：山田 太郎")
	clerk.see(".rows li|PC とアカウントの準備：山田 太郎")
	clerk.click(verb("accept"))
	clerk.see(".subtasks li|5/30", ".subtasks li|6/7", ".subtasks li|6/1")
	dbtest.Equal(t, hr.interactions+clerk.interactions, 10)

	accountant.click("#unclaimed a|給与の登録")
	accountant.see(".answers|314,159 円")
	engineer.click("#unclaimed a|PC とアカウントの準備")
	engineer.see(".answers|山田 太郎", ".task|5/30")
	engineer.seeNo("body|314")

	hr.open(link.Task(1) + "/edit")
	hr.fill(answerTo("start"), "2040/6/18")
	hr.click(mainButton)
	engineer.see(".answers|6/18", ".relay|6/13")
	clerk.see(".subtasks li|6/13", ".subtasks li|6/21", ".subtasks li|6/15")

	engineer.click(verb("finish"))
	accountant.click(verb("finish"))
	hr.see(".subtasks|3件中2")
	clerk.click(`.subtasks [aria-label^="完了にする"]`)
	hr.see(taskIs(db.StatusDone))
}
