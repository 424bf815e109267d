package e2e

import (
	"testing"

	"tasuki/db/dbtest"
)

func TestAShareReachesAnOpenHomeAndCanBeUndone(t *testing.T) {
	o := newOffice(t, "--allow-net", "127.0.0.0/8")
	o.Deliver(t, o.Source(t, o.feed(), false), dbtest.Items(1, 2)...)
	colleague, p := o.browse(dbtest.Clerk2, "/home"), o.browse(dbtest.Clerk, "/feed")
	p.see("#recent-clippings h2|総務部")
	p.click("[data-article='1'] [href$='/share']")
	p.seeFocus("#panel [name=line]")
	p.write("参考に")
	p.click("#panel button.primary")
	p.seeNo("#panel form")
	p.see("#recent-clippings li|参考に")
	colleague.see("#recent-clippings li|鈴木 一郎さん「参考に」")
	p.click("#toasts form button")
	colleague.seeNo("#recent-clippings li")
}
