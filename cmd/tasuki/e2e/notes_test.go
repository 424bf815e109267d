package e2e

import (
	"testing"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/views/link"
)

const (
	noteMode = ".reply .switch label|部内メモ"
	aside    = "予備が倉庫にあります"
)

// countingReloads has a page count the times that it fetches anything.
var countingReloads = preloading(`{
	window.reloads = 0;
	document.addEventListener("htmx:before:request", () => window.reloads++);
}`)

func TestAnInternalNoteDoesNotStirTheRequestersPage(t *testing.T) {
	o := newOffice(t)
	dbtest.OK(t, o.Transfer(dbtest.Seller, org.Post{Department: dbtest.Sales}, org.Post{Department: dbtest.GA}))
	id := o.Ask(t, dbtest.Seller, dbtest.GA, "モニターの購入")
	requester := o.browse(dbtest.Seller, link.Task(id), countingReloads)
	lead, clerk := o.browse(dbtest.GALead, link.Task(id)), o.browse(dbtest.Clerk, link.Task(id))
	requester.seeNo(noteMode)
	// Two comments show that the stream is open, and what one change costs the page.
	reloadsAfter := func(comment string) int {
		o.colleague(dbtest.Seller).send(id, "/comments", "text", comment)
		requester.see(".said|" + comment)
		return dbtest.Get(ask[int](requester, `() => window.reloads`, "")).Must(t)
	}
	reloadsAfter("一")
	before := reloadsAfter("二")

	clerk.see(".said|二")
	clerk.click(noteMode)
	clerk.see(".reply|依頼者には見えません")
	clerk.seeNo(verb("accept"))
	clerk.fill(commentBox, aside)
	clerk.dropFile(commentBox, file(t, "見積.txt", []byte(aside)))
	clerk.see(problem + "|ファイルは付けられません")
	clerk.click(commentButton + "|メモを残す")
	clerk.see(".aside|"+aside, verb("accept"))
	lead.see(".aside|総務部内のメモ")

	dbtest.Equal(t, reloadsAfter("三"), before+1)
	requester.seeNo("body|" + aside)
	requester.seeNo("body|見積.txt")
}

func TestAnUnsentNoteNeverComesBackAsAComment(t *testing.T) {
	o := newOffice(t)
	dbtest.OK(t, o.Transfer(dbtest.Clerk, org.Post{Department: dbtest.GA}, org.Post{Department: dbtest.Sales}))
	id, wire := o.Ask(t, dbtest.Seller, dbtest.GA, "モニターの購入"), o.behindProxy()
	p := o.browse(dbtest.Clerk, link.Task(id))
	p.expectFailure(anyPath)
	seeUnsentNote := func() {
		p.seeValue(commentBox, aside)
		p.await("true", `(css) => document.querySelector(css).value`, ".reply [name=internal]:checked")
	}
	p.click(noteMode)
	p.fill(commentBox, aside)
	p.reload()
	seeUnsentNote()
	wire.refuseRequests()
	p.click(commentButton)
	p.see(unreachable)
	seeUnsentNote()
	wire.mend()

	// The clerk still sees it from the asking side, where no note can be written.
	o.colleague(dbtest.Clerk2).send(id, "/forward", "to", "IT")
	p.reload()
	p.reload()
	seeUnsentNote()
	p.click(commentButton)
	p.see(problem + "|部内メモを書けるのは")
	seeUnsentNote()
	dbtest.Equal(t, len(o.FindTasks(t, dbtest.Clerk, aside)), 0)
	dbtest.Equal(t, o.Task(t, dbtest.Seller, id).Status, db.StatusInbox)
}

func TestAnUnsentNoteIsNotSentAsTheCommentOnFinishing(t *testing.T) {
	o := newOffice(t)
	id := o.Fill(t, dbtest.Seller, o.SaveForm(t, dbtest.Purchase()).ID, "item", "机", "amount", "100")
	o.Do(t, dbtest.Seller, id, tasks.Submit)
	p := o.browse(dbtest.Clerk, link.Task(id))
	p.expectFailure(anyPath)
	p.click(noteMode)
	p.fill(commentBox, aside)
	p.open(link.Task(id) + "/finish")
	p.see(".of-note|書きかけの部内メモ")
	p.fill(`[name="answer.supplier"]`, "A社")
	p.click("button|完了にする")
	p.see(problem + "|依頼者に見える理由としては送れません")

	p.open(link.Task(id))
	p.click(commentButton + "|メモを残す")
	p.see(".aside|" + aside)
	dbtest.Equal(t, len(o.FindTasks(t, dbtest.Seller, aside)), 0)
}

func TestWithoutScriptsANoteIsWrittenOnAPhone(t *testing.T) {
	o := newOffice(t)
	id := o.Ask(t, dbtest.Seller, dbtest.GA, "モニターの購入")
	p := o.browse(dbtest.Clerk, link.Task(id), phone, withoutScripts)
	p.click(noteMode)
	p.fill(commentBox, aside)
	p.click(commentButton)
	p.see(".aside|" + aside)
}
