package e2e

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/views/link"
)

func TestEachVerbTakesAtMostThreeInteractionsFromTheCard(t *testing.T) {
	o := newOffice(t)
	p := o.browse(dbtest.Clerk, board)
	const reason = "在庫がありません"
	for _, c := range []struct {
		verb, button, reason string
		accepted, inMenu     bool
		shows                string
	}{
		{verb: "accept", reason: reason, shows: taskIs(db.StatusTodo)},
		{verb: "send_back", reason: reason, shows: taskIs(db.StatusReturned)},
		{verb: "decline", reason: reason, shows: taskIs(db.StatusDeclined)},
		{verb: "finish", accepted: true, reason: reason, shows: taskIs(db.StatusDone)},
		{verb: "start", accepted: true, inMenu: true, shows: taskIs(db.StatusDoing)},
		{verb: "hold", accepted: true, reason: reason, shows: taskIs(db.StatusWaiting)},
		{verb: "forward", button: "[value=IT]", inMenu: true, shows: "h1|情報システム部へ転送済み"},
	} {
		id := o.Ask(t, dbtest.Seller, dbtest.GA, c.verb)
		if c.accepted {
			o.colleague(dbtest.Clerk).send(id, "/accept")
		}
		p.expectFailure(link.Task(id)) // a forward takes it out of sight
		p.open(board)
		p.interactions = 0
		p.click(card(c.verb))
		if c.reason != "" {
			p.fill(commentBox, c.reason)
		}
		if c.inMenu {
			p.click(otherSteps)
		}
		p.click(verb(c.verb) + c.button)
		p.see(c.shows)
		p.seeNo(".other-steps[open]")
		if c.reason != "" {
			p.see(".said|" + c.reason)
			p.seeValue(commentBox, "")
		}
		if p.interactions > 3 {
			t.Error(c.verb, "took", p.interactions)
		}
	}
}

func TestAnEmptyReasonIsAskedForInWords(t *testing.T) {
	o := newOffice(t)
	p := o.browse(dbtest.Clerk, link.Task(o.Ask(t, dbtest.Seller, dbtest.GA, "名刺の発注")), phone)
	p.click(otherSteps)
	p.click(verb("send_back"))
	p.see(".toast|理由を書いてから、「差し戻す」", taskIs(db.StatusInbox))
	p.seeFocus(commentBox)
	p.write("枚数は？")
	p.click(verb("send_back"))
	p.see(taskIs(db.StatusReturned))
}

func TestAForwardThatWaitsForAFieldGoesWhereItWasMeantTo(t *testing.T) {
	o := newOffice(t)
	id, wire := o.Ask(t, dbtest.Seller, dbtest.GA, "名刺の発注"), o.behindProxy()
	p := o.browse(dbtest.Clerk, link.Task(id))
	p.expectFailure(link.Task(id)) // it leaves the clerk's sight
	const last = ".other-steps fieldset > :last-child"
	p.click(otherSteps)
	code := dbtest.Get(ask[string](p, `(target) => find(target).value`, last)).Must(t)
	p.press(kb.Escape)
	p.seeNo(last)

	p.fill(dueField, "2040/1/15")
	wire.delaying(func() {
		p.click(otherSteps)
		p.click(last)
	})
	p.see("h1|転送済み")
	dbtest.Equal(t, o.Dir().Department(o.Task(t, dbtest.Seller, id).Department).Code, code)
}

func TestACommentSentAgainAfterAColleaguesStepIsPostedOnce(t *testing.T) {
	o := newOffice(t)
	id, wire := o.Ask(t, dbtest.Seller, dbtest.GA, "名刺の発注"), o.behindProxy()
	p := o.browse(dbtest.Clerk, link.Task(id))
	p.expectFailure(anyPath)
	wire.loseAnswers(func(r *http.Request) bool { return r.Method == http.MethodPost })
	p.fill(commentBox, "了解です")
	p.click(commentButton)
	p.see(unreachable, ".said|了解です")
	wire.mend()
	o.colleague(dbtest.Clerk2).send(id, "/accept")
	p.see(taskIs(db.StatusTodo))
	p.click(commentButton)
	p.await("", `() => Object.keys(localStorage).join()`, "what is kept")
	p.reload()
	p.await("1", `(css) => String(document.querySelectorAll(css).length)`, ".said")
}

func TestWithoutScriptsARefusedVerbKeepsItsText(t *testing.T) {
	o := newOffice(t)
	id := o.Ask(t, dbtest.Seller, dbtest.GA, "名刺の発注")
	p := o.browse(dbtest.Clerk, link.Task(id), withoutScripts)
	p.expectFailure(link.Task(id) + "/send_back")
	p.fill(commentBox, "枚数を教えてください")
	o.colleague(dbtest.Clerk2).send(id, "/accept")
	p.click(verb("send_back"))
	p.see(problem, taskIs(db.StatusTodo))
	p.seeValue(commentBox, "枚数を教えてください")
	p.click(verb("send_back"))
	p.see(".standing|枚数を教えてください")
}

func TestASecondEnterDoesNotFinishWhatTheFirstAccepted(t *testing.T) {
	o := newOffice(t)
	id := o.Ask(t, dbtest.Seller, dbtest.GA, "名刺の発注")
	// With no timer to end it, the moment after a change lasts however slow the test is.
	stopTimers := preloading(`{
		const later = setTimeout;
		window.setTimeout = (what, delay) => delay >= 500 ? 0 : later(what, delay);
	}`)
	p := o.browse(dbtest.Clerk, link.Task(id), stopTimers)
	p.tabTo(verb("accept"))
	p.press(kb.Enter)
	p.seeFocus(verb("finish") + "[aria-disabled]")
	p.press(kb.Enter)
	p.see(".toast|実行しませんでした")
	dbtest.Equal(t, o.Task(t, dbtest.Clerk, id).Status, db.StatusTodo)
}
