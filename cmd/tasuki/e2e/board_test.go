package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/views/link"
)

func TestDraggedCardsStayWhereTheyWereDropped(t *testing.T) {
	o := newOffice(t)
	ids := o.fillBoard("椅子A", "机B", "椅子C", "机D")
	p, witness, colleague := o.browse(dbtest.Clerk, board), o.browse(dbtest.GALead, board), o.colleague(dbtest.Clerk2)

	t.Log("a drag, and then a new card")
	p.lift("椅子A").below("机B").drop()
	p.fill(quickAdd, "棚E")
	p.press(kb.Enter)
	p.seeColumn(db.StatusTodo, "棚E", "机B", "椅子A", "椅子C", "机D")
	p.seeValue(quickAdd, "")

	t.Log("a colleague's change waits for my drop")
	hand := p.lift("棚E").below("椅子C")
	colleague.send(ids["机B"], "/start")
	witness.seeColumn(db.StatusDoing, "机B")
	p.seeNo(column(db.StatusDoing) + " > li")
	hand.drop()
	p.seeColumn(db.StatusDoing, "机B")
	p.seeColumn(db.StatusTodo, "椅子A", "椅子C", "棚E", "机D")

	t.Log("a refused card goes back, with the reason")
	p.expectFailure(link.Task(ids["机D"]) + "/move")
	hand = p.lift("机D").into(db.StatusWaiting)
	colleague.send(ids["机D"], "", "priority", "high")
	hand.drop()
	p.see(problem+"|ほかの人が先に変更しました", card("高"))
	p.seeColumn(db.StatusTodo, "椅子A", "椅子C", "棚E", "机D")

	t.Log("Esc calls a drag off")
	hand = p.lift("机D").into(db.StatusWaiting)
	p.press(kb.Escape)
	hand.drop()
	p.seeColumn(db.StatusTodo, "椅子A", "椅子C", "棚E", "机D")

	t.Log("a filtered board")
	p.open(board + "?q=椅子")
	p.lift("椅子A").below("椅子C").drop()
	o.seeStored(db.StatusTodo, "椅子C", "椅子A", "棚E", "机D")
}

func TestTheMenuAndTheKeysMoveCards(t *testing.T) {
	o := newOffice(t)
	o.fillBoard("椅子", "机", "棚")
	p := o.browse(dbtest.Clerk, board)
	p.press("j")
	p.press(kb.ArrowDown+kb.ArrowDown+kb.ArrowUp, chromedp.ModifierShift)
	o.seeStored(db.StatusTodo, "机", "椅子", "棚")
	p.press(kb.ArrowRight+kb.ArrowRight+kb.ArrowLeft, chromedp.ModifierShift)
	o.seeStored(db.StatusDoing, "椅子")
	p.see(column(db.StatusDoing) + ` > [data-version="4"]`)
	p.seeFocus(".cards a|椅子")

	p.click(column(db.StatusTodo) + " .grip")
	p.choose("#move [name=status]", "対応中")
	o.colleague(dbtest.Clerk2).add("傘立て")
	p.see(card("傘立て"))
	p.choose("#move [name=after]", "椅子")
	p.click("#move .primary")
	o.seeStored(db.StatusDoing, "椅子", "机")
	p.seeNo(problem)
}

func TestThePanelFollowsTheHistory(t *testing.T) {
	o := newOffice(t)
	task := link.Task(o.Add(t, dbtest.Clerk, "会議室の予約"))
	p := o.browse(dbtest.Clerk, board)
	const inPanel, alone = "#panel h1|会議室の予約", "main h1|会議室の予約"
	travelFrom := func(address, page string) {
		t.Helper()
		p.see(inPanel)
		p.seeAddress(task)
		p.travel(-1)
		p.seeNo("#panel")
		p.seeAddress(address)
		p.travel(1)
		p.see(inPanel)
		p.reload()
		p.see(alone)
		p.travel(-1)
		p.see(page)
		p.seeAddress(address)
	}
	p.click(card("会議室の予約"))
	travelFrom(board, card("会議室の予約"))

	p.press("/")
	p.seeFocus("#search input")
	p.write("予約")
	p.click(".hits a")
	travelFrom("/search?q=予約", ".hits mark|予約")

	t.Log("going back to the search field closes the panel")
	p.click(".hits a")
	p.see(inPanel)
	p.press("/")
	p.seeFocus("#search input")
	p.command("selectAll")
	p.write("会議")
	p.see(".hits mark|会議")
	p.travel(-1)
	p.see(alone)
	p.travel(1)
	p.see(".hits mark|会議")
}

func TestADoubleClickActsOnce(t *testing.T) {
	o := newOffice(t)
	o.Ask(t, dbtest.Seller, dbtest.GA, "名刺の発注")
	wire := o.behindProxy()
	p := o.browse(dbtest.Clerk, board)
	at := p.locate(card("名刺の発注"))
	wire.delaying(func() {
		p.click(card("名刺の発注"))
		p.clickAgain(at)
	})

	at = p.locate(verb("accept"))
	p.click(verb("accept"))
	p.see(taskIs(db.StatusTodo))
	p.clickAgain(at)
	p.click(otherSteps)
	p.click(verb("start"))
	p.see(taskIs(db.StatusDoing))
	p.seeNo(problem)
	p.travel(-1)
	p.seeNo("#panel")
	p.seeAddress(board)
}

func TestACardDraggedToDoneAsksForTheReceiversAnswers(t *testing.T) {
	o := newOffice(t)
	id := o.Fill(t, dbtest.Seller, o.SaveForm(t, dbtest.Purchase()).ID, "item", "机", "amount", "100")
	o.Do(t, dbtest.Seller, id, tasks.Submit)
	p := o.browse(dbtest.Clerk, "/boards/GA")
	p.lift("備品購入：机").into(db.StatusDone).drop()
	p.fill(`[name="answer.supplier"]`, "A社")
	p.click("button|完了にする")
	p.see(`[data-task][data-status="done"]`)
	dbtest.Equal(t, o.Task(t, dbtest.Seller, id).Answers["supplier"], "A社")
}
