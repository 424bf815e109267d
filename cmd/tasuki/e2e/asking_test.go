package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"tasuki/db"
	"tasuki/db/dbtest"
)

const titleField, formFiles = ".sheet [name=title]", ".sheet [name=file]"

func TestFilesAddUpInTheRequestsForm(t *testing.T) {
	o := newOffice(t, "--max-upload-mb", "1")
	p := o.browse(dbtest.Seller, "/requests/new?to=GA")
	p.fill(titleField, "名刺の発注")
	p.pick(formFiles, file(t, "原稿.txt", []byte("1")), file(t, "旧版.txt", []byte("2")))
	p.pick(formFiles, file(t, "動画.mp4", make([]byte, 2<<20)), file(t, "見積.txt", []byte("3")))
	p.click(`[data-chosen] [aria-label^="旧版"]`)
	p.click(mainButton)
	p.see(taskIs(db.StatusDraft), "a|原稿.txt", "a|見積.txt", problem+"|「動画.mp4」は大きすぎます")
	p.seeNo("a|旧版.txt")
}

func TestTheReadersBesideTheFormFollowItsSwitchAndDepartment(t *testing.T) {
	o := newOffice(t)
	lead := ".audience li|" + o.Dir().Person(dbtest.GALead).Name
	for _, devices := range [][]device{nil, {withoutScripts}} {
		p := o.browse(dbtest.Seller, "/requests/new?to=GA", devices...)
		p.see(".audience li|営業部")
		p.seeNo(lead)
		p.click("[type=checkbox][name=confidential]")
		p.see(lead)
		p.seeNo(".audience li|営業部")
	}

	p := o.browse(dbtest.Seller, "/requests/"+db.Decimal(o.Draft(t, dbtest.Seller, dbtest.GA, "名刺"))+"/edit")
	p.choose(".sheet [name=to]", "情報システム部")
	p.see(".audience li|情報システム部")
	p.seeNo(".audience li|総務部")
}

func TestWithoutScriptsTheDepartmentChangesInTheFormAndBackMakesOneDraft(t *testing.T) {
	o := newOffice(t)
	p := o.browse(dbtest.Seller, "/requests/new?to=IT", withoutScripts)
	p.fill(titleField, "名刺の発注")
	p.pick(formFiles, file(t, "原稿.txt", []byte("1")))
	p.choose(".sheet select[name=to]", "総務部")
	p.click(mainButton)
	p.see(taskIs(db.StatusDraft)+"|総務部に依頼する", "a|原稿.txt")

	p.travel(-1)
	p.see(".chosen-files li|原稿.txt")
	p.fill(".sheet [name=body]", "200枚")
	p.click(mainButton)
	p.see(taskIs(db.StatusDraft) + "|200枚")
	p.open("/boards/SALES")
	p.seeColumn(db.StatusDraft, "名刺の発注")

	p.open("/requests/new")
	p.click(".choices a|総務部")
	p.seeValue(titleField, "")
}

func TestWithoutScriptsARequestOutlastsAnExpiredSignIn(t *testing.T) {
	o := newOffice(t)
	p := o.browse(dbtest.Seller, "/requests/new?to=GA", withoutScripts)
	p.expectFailure("/requests")
	p.fill(titleField, "名刺の発注")
	p.pick(formFiles, file(t, "原稿.txt", make([]byte, 3<<20)))
	call(p, network.ClearBrowserCookies, cdp.Empty{})
	p.click(mainButton)
	p.seeValue("textarea", "名刺の発注")
	p.signIn(o.colleague(dbtest.Seller).Client)
	p.reload()
	p.see(taskIs(db.StatusDraft)+"|名刺の発注", "a|原稿.txt")
}
