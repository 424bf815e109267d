package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"tasuki/db"
	"tasuki/db/dbtest"
)

func TestShiftTicksARunOfRowsAndARefusalLeavesTheirButtonsClear(t *testing.T) {
	o := newOffice(t)
	o.fillBoard("椅子", "机", "棚", "傘立て")
	p := o.browse(dbtest.GALead, board+"/table")
	p.expectFailure(board + "/bulk")
	p.click(`[aria-label="GA-1"]`)
	at := p.locate(`[aria-label="GA-3"]`)
	p.do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ButtonModifiers(chromedp.ModifierShift)))
	p.click("#bulk .primary")
	p.see(problem)
	p.await("clear", `(bar) => {
		return find(".toast").getBoundingClientRect().bottom <= find(bar).getBoundingClientRect().top ? "clear" : "covered";
	}`, "#bulk")
	p.click("#bulk [value=delete]")
	p.see(".toast|3 件を削除しました")
	o.seeStored(db.StatusTodo, "椅子")
}

func TestBackShowsTheFiltersThatTheRowsWereChosenBy(t *testing.T) {
	o := newOffice(t)
	o.fillBoard("椅子")
	p := o.browse(dbtest.Clerk, board+"/table")
	p.choose(".filters [name=status]", "完了")
	p.see(".empty")
	p.travel(-1)
	p.see("td|椅子")
	p.seeValue(".filters [name=status]", "")
}
