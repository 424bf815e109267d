package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"tasuki/db/dbtest"
	"tasuki/views/link"
)

// A browser opens six connections to a host, so a stream in each tab would hang the seventh.
func TestEightTabsStayResponsive(t *testing.T) {
	for name, devices := range map[string][]device{
		"sharing a worker":     nil,
		"without SharedWorker": {preloading("delete window.SharedWorker")},
	} {
		t.Run(name, func(t *testing.T) {
			o := newOffice(t)
			first := o.browse(dbtest.Clerk, "/settings")
			tabs := make([]*page, 8)
			for i := range tabs {
				tabs[i] = first.newTab(devices...)
				tabs[i].open(board)
			}
			last := tabs[len(tabs)-1]
			last.fill(quickAdd, "棚卸し")
			last.click("#quick-add button")
			for _, tab := range tabs {
				call(tab, cdppage.BringToFront, cdp.Empty{})
				tab.see(card("棚卸し"))
				tab.seeNo("#polling")
			}
		})
	}
}

func TestPagesPollWhileTheStreamIsCut(t *testing.T) {
	o := newOffice(t)
	wire, colleague := o.behindProxy(), o.colleague(dbtest.Clerk2)
	wire.sever("/events")
	p := o.browse(dbtest.Clerk, board)
	p.see("#polling")
	colleague.add("棚卸し")
	p.see(card("棚卸し"))

	// The next poll is further off than the next try, so only reconnecting can bring this card.
	colleague.add("防災訓練")
	wire.mend()
	p.seeNo("#polling")
	p.see(card("防災訓練"))

	p.expectFailure(board, "/places")
	wire.sever("/events")
	p.see("#polling")
}

func TestATaskThatGoesOutOfSightLeavesWhatWasTypedAndTheWayOut(t *testing.T) {
	o := newOffice(t)
	id := o.Ask(t, dbtest.Seller, dbtest.GA, "給与の相談")
	p := o.browse(dbtest.Clerk, board, phone)
	p.expectFailure(link.Task(id))
	p.click(card("給与の相談"))
	p.fill(".reply textarea", "書きかけの返事")
	o.colleague(dbtest.GALead).send(id, "", "confidential", "true")
	p.seeValue("#panel .empty textarea", "書きかけの返事")
	p.click("#panel [data-close]")
	p.seeAddress(board)
}
