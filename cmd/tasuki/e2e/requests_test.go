package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/views/link"
)

// draft takes the wizard as far as its last step.
func (p *page) draft(title string) {
	p.t.Helper()
	p.click(`a[href="/requests/new"]`)
	p.click(".choices a|総務部")
	p.fill(".sheet [name=title]", title)
	p.click(mainButton)
	p.see(taskIs(db.StatusDraft))
}

func (p *page) request(title string) {
	p.t.Helper()
	p.draft(title)
	p.click(mainButton)
	p.see(taskIs(db.StatusInbox), "#receipt|総務部に依頼しました")
}

func TestANewcomerSetsUpInvitesAColleagueAndSendsARequest(t *testing.T) {
	admin := setUp(t, "髙橋 美咲", "takahashi", "営業部", "SALES")
	admin.click(`.note a[href="/admin/departments"]`)
	admin.fill("[name=name]", "総務部")
	admin.fill("[name=code]", "GA")
	admin.click(mainButton)
	admin.see(".rows a|総務部")
	admin.click(`a[href="/requests/new"]`)
	admin.click(`.choices a[href="/admin/people/new"]`) // it has nobody to ask yet
	admin.fill("[name=name]", "鈴木 一郎")
	admin.fill("[name=login]", "suzuki")
	admin.choose("[name=department]", "総務部")
	admin.click(mainButton)
	isLink := func(address string) bool { return strings.HasPrefix(address, admin.base) }
	invitation := until(admin, isLink, "a link", `(target) => find(target).value`, ".toast input")
	admin.request("名刺の発注")
	admin.see(".task .number|GA-1")

	invited := newPage(t, admin.base)
	invited.open(strings.TrimPrefix(invitation, admin.base))
	invited.fill("[name=password]", dbtest.Password)
	invited.click(mainButton)
	invited.see("#unclaimed a|名刺の発注")
}

func TestARequestCrossesDepartmentsOnALiveBoard(t *testing.T) {
	o := newOffice(t)
	seller, clerk := o.browse(dbtest.Seller, "/home"), o.browse(dbtest.Clerk, board)
	seller.draft("名刺の発注")
	o.colleague(dbtest.Clerk2).add("目印")
	clerk.see(card("目印")) // so the board is newer than the draft
	clerk.seeNo(card("名刺の発注"))

	seller.click(mainButton)
	clerk.see(column(db.StatusInbox) + " > li|GA-2")
	clerk.click(card("名刺の発注"))
	clerk.click(verb("accept"))
	seller.see(taskIs(db.StatusTodo))
	clerk.click("[data-close]")
	clerk.see(column(db.StatusTodo) + "|名刺の発注")
	clerk.lift("名刺の発注").into(db.StatusDone).drop()
	seller.see(taskIs(db.StatusDone))
	clerk.seeColumn(db.StatusDone, "名刺の発注")
}

func TestARequestSentBackAndSplitTakesAtMostNineteenInteractions(t *testing.T) {
	o := newOffice(t)
	asker, clerk := o.browse(dbtest.Dual, "/home"), o.browse(dbtest.Clerk, "/home")
	asker.request("新入社員の席の用意")

	clerk.click("#unclaimed a|新入社員")
	clerk.fill(commentBox, "入社日を教えてください")
	clerk.click(verb("send_back"))
	asker.see(".standing blockquote|入社日")
	asker.fill(commentBox, "4月1日です")
	asker.click(verb("resubmit"))
	clerk.click(verb("accept"))

	const part = `[id^="branch-"] `
	clerk.fill(part+"[name=title]", "机の手配")
	clerk.click(part + "button")
	clerk.see(".task .lines a|机の手配")
	clerk.fill(part+"[name=title]", "PCの設定")
	clerk.choose(part+"select", "情報システム部")
	clerk.click(part + "button")

	asker.click(".task .lines a|PCの設定")
	asker.see("h1|PCの設定")
	asker.click(verb("finish"))
	asker.see(taskIs(db.StatusDone))
	asker.seeNo("#unread|1")
	clerk.see(".task .lines .status.done")
	clerk.click(".task .lines button")
	clerk.see(taskIs(db.StatusDone))
	asker.see("#unread|1")

	count := asker.interactions + clerk.interactions
	if t.Log(count, "interactions"); count > 19 {
		t.Error("that is more than 19")
	}
	asker.open("/notices")
	asker.see(".notices .unread a|新入社員の席の用意", ".notices .unread p|完了")
}

func TestARequestGoesThroughByKeyboardAlone(t *testing.T) {
	o := newOffice(t)
	seller, clerk := o.browse(dbtest.Seller, "/home"), o.browse(dbtest.Clerk, board)
	seller.press("r")
	seller.tabTo(".choices a|総務部")
	seller.press(kb.Enter)
	seller.seeFocus(".sheet [name=title]")
	seller.write("名刺の発注")
	seller.press(kb.Enter)
	seller.see(taskIs(db.StatusDraft))
	seller.tabTo(mainButton)
	seller.press(kb.Enter)

	clerk.see(column(db.StatusInbox) + " > li|GA-1")
	clerk.press("j" + kb.Enter)
	clerk.tabTo(verb("accept"))
	clerk.press(kb.Enter)
	clerk.see(taskIs(db.StatusTodo))
	clerk.tabTo(verb("finish") + ":not([aria-disabled])")
	clerk.press(kb.Enter)
	seller.see(taskIs(db.StatusDone))
	clerk.seeColumn(db.StatusDone, "名刺の発注")
	clerk.press(kb.Escape)
	clerk.seeFocus(".cards a|名刺の発注")
}

func TestARequestGoesThroughByTouchOnAPhone(t *testing.T) {
	o := newOffice(t)
	o.Add(t, dbtest.Clerk, "棚卸し")
	seller, clerk := o.browse(dbtest.Seller, "/home", phone), o.browse(dbtest.Clerk, board, phone)
	seller.request("名刺の発注")
	clerk.click(card("名刺の発注"))
	clerk.click(verb("accept"))
	clerk.see(taskIs(db.StatusTodo))
	clerk.click("[data-close]")
	clerk.seeColumn(db.StatusTodo, "名刺の発注", "棚卸し")

	clerk.lift("名刺の発注").below("棚卸し").drop()
	o.seeStored(db.StatusTodo, "棚卸し", "名刺の発注")
	clerk.click(card("名刺の発注"))
	clerk.click(verb("finish"))
	seller.see(taskIs(db.StatusDone))
}

func TestFormsAndPageLinksWorkWithoutScripts(t *testing.T) {
	o := newOffice(t)
	for range 60 {
		o.Add(t, dbtest.Seller, "見積もり")
	}
	p := newPage(t, named(o.front), withoutScripts)
	p.open("/home")
	p.fill("[name=login]", "seller")
	p.fill("[name=password]", dbtest.Password)
	p.click(mainButton)
	p.request("名刺の発注")
	p.fill(commentBox, "100枚お願いします")
	p.click(commentButton)
	p.see(".said|100枚")
	p.fill(".properties [name=wanted_by]", "2040年1月15日")
	p.click(".properties button.no-js")
	p.seeValue(".properties [name=wanted_by]", "2040/1/15")
	p.click(otherSteps)
	p.click(verb("withdraw"))
	p.see(taskIs(db.StatusWithdrawn))

	p.open(link.Board(o.Dir().Department(dbtest.Sales)) + "/table")
	p.click(".pager [rel=next]")
	p.see(".pager [aria-current]|2", "td.title|見積もり")
}
