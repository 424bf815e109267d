package e2e

import (
	"testing"

	"tasuki/db"
	"tasuki/db/dbtest"
)

func TestWorkIsAcceptedFinishedAndPutBackOnHome(t *testing.T) {
	o := newOffice(t)
	id := o.Ask(t, dbtest.Seller, dbtest.GA, "名刺の発注")
	seller, clerk := o.browse(dbtest.Seller, "/home"), o.browse(dbtest.Clerk, "/home")
	seller.see("#waiting .person|総務部")
	clerk.click("#unclaimed button|受け付ける")
	clerk.seeNo("#unclaimed li")
	seller.see("#waiting .person|" + o.Dir().Person(dbtest.Clerk).Name)
	seller.click("#waiting .next button")
	seller.seeNo("#waiting .next button")

	clerk.click("#my-turn button|完了にする")
	clerk.seeNo("#my-turn li")
	seller.seeNo("#waiting li")
	clerk.click(".toast button|元に戻す")
	clerk.see("#my-turn a|名刺の発注")
	clerk.seeAddress("/home")
	dbtest.Equal(t, o.Task(t, dbtest.Clerk, id).Status, db.StatusTodo)
}

func TestTheFocusGoesToTheNextLineWhenOneIsFinished(t *testing.T) {
	o := newOffice(t)
	o.Add(t, dbtest.Clerk, "棚卸し", "assignee", "clerk")
	o.Add(t, dbtest.Clerk, "鍵の交換", "assignee", "clerk")
	p := o.browse(dbtest.Clerk, "/home")
	p.click(`#my-turn [aria-label$="棚卸し"]`)
	p.seeNo("#my-turn a|棚卸し")
	p.seeFocus("#my-turn a|鍵の交換")
}

func TestHomeTakesAStepAndItsUndoWithoutScripts(t *testing.T) {
	o := newOffice(t)
	o.Add(t, dbtest.Clerk, "棚卸し", "assignee", "clerk")
	p := o.browse(dbtest.Clerk, "/home/mine", withoutScripts)
	p.click("#pile button|完了にする")
	p.see(".all-clear")
	p.click(".toast button|元に戻す")
	p.see("#pile a|棚卸し")
	p.seeAddress("/home/mine")
}
