package e2e

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/views/link"
)

const fileField = "[data-attach] [name=file]"

func TestTheWizardWaitsForAFileAndWarnsBeforeLeaving(t *testing.T) {
	o := newOffice(t)
	id := o.Draft(t, dbtest.Seller, dbtest.GA, "名刺の発注")
	wire := o.behindProxy()
	p := o.browse(dbtest.Seller, link.Draft(id))
	p.expectFailure(anyPath)

	t.Log("a file that fails holds the request back")
	wire.refuseRequests()
	p.pick(fileField, file(t, "原稿.pdf", bytes.Repeat([]byte("x"), 5<<20)))
	p.see("[data-outbox] li|接続できませんでした")
	p.click(mainButton)
	p.see("[data-outbox] li|接続できませんでした")
	wire.mend()

	wire.delaying(func() {
		p.click(mainButton)
		p.see("[data-outbox] progress", ".toast|終わりしだい")
		p.declineToLeave(`location.assign("/home")`)
	})
	p.see(taskIs(db.StatusInbox), ".files a|原稿.pdf")
}

func TestAFileThatIsTooLargeIsNamedAndTheOthersAttach(t *testing.T) {
	o := newOffice(t, "--max-upload-mb", "1")
	files := []string{
		file(t, "動画.mp4", make([]byte, 3<<20)), file(t, "見積.txt", []byte("1")), file(t, "図面.txt", []byte("2")),
	}
	for _, devices := range [][]device{nil, {withoutScripts}} {
		task := link.Task(o.Add(t, dbtest.Clerk, "棚卸し"))
		p := o.browse(dbtest.Clerk, task, devices...)
		p.expectFailure(task + "/attachments")
		p.pick(fileField, files...)
		if devices != nil {
			p.click("[data-attach] button")
		}
		p.see(".files a|見積.txt", ".files a|図面.txt", "[data-outbox] small, .toast|「動画.mp4」は大きすぎます")
		p.seeNo(".files a|動画.mp4")
	}
}

func TestGoingBackInTheWizardKeepsTheTextAndMakesOneDraft(t *testing.T) {
	o := newOffice(t)
	p := o.browse(dbtest.Seller, "/requests/new")
	const title, body = ".sheet [name=title]", ".sheet [name=body]"
	p.click(".choices a|人事部")
	p.fill(title, "名刺の発注")
	p.click(".sheet a|変更")
	p.click(".choices a|情報システム部")
	p.seeValue(title, "名刺の発注")
	p.fill(body, "100枚")
	p.travel(-1)
	p.click(".choices a|総務部")
	p.seeValue(body, "100枚")
	p.click(mainButton)
	p.see(taskIs(db.StatusDraft) + "|総務部に依頼する")

	p.travel(-1)
	p.seeValue(title, "名刺の発注")
	p.fill(body, "200枚")
	p.click(mainButton)
	p.see(taskIs(db.StatusDraft) + "|200枚")
	p.open("/boards/SALES")
	p.seeColumn(db.StatusDraft, "名刺の発注")
	p.open("/requests/new?to=GA")
	p.seeValue(title, "")
}

func TestAnEditThatAcceptanceOvertookCanBePostedAsAComment(t *testing.T) {
	o := newOffice(t)
	id := o.Ask(t, dbtest.Seller, dbtest.GA, "名刺の発注")
	p := o.browse(dbtest.Seller, link.Task(id)+"/edit")
	p.expectFailure(link.Task(id))
	p.fill("[name=body]", "200枚に変更します")
	o.colleague(dbtest.Clerk).send(id, "/accept")
	p.click(mainButton)
	p.see(".conflict|この変更は保存できません")

	p.reload()
	p.seeValue(".restored textarea", "200枚に変更します")
	p.click(mainButton)
	p.click(mainButton + "|コメントとして送る")
	p.see(".said|200枚に変更します")
	p.seeAddress(link.Task(id))
	p.await("", `() => Object.keys(localStorage).join()`, "what is kept")
}

func TestAConflictOutlastsAReload(t *testing.T) {
	o := newOffice(t)
	id := o.Add(t, dbtest.Clerk, "棚卸し")
	p := o.browse(dbtest.Clerk, link.Task(id)+"/edit")
	p.expectFailure(link.Task(id))
	p.fill("[name=body]", "倉庫から")
	o.colleague(dbtest.Clerk2).send(id, "", "title", "期末の棚卸し", "body", "事務所から")
	p.click(mainButton)
	p.see(".conflict|事務所から")
	p.fill("[name=body]", "倉庫から始める")

	p.reload()
	p.seeValue("[name=body]", "倉庫から始める")
	p.click(mainButton)
	p.see(".conflict|事務所から")
	dbtest.Equal(t, o.Task(t, dbtest.Clerk, id).Body, "事務所から")
	p.click(mainButton)
	p.see("h1|期末の棚卸し", ".prose|倉庫から始める")
}

func TestRestoredSettingsConflictWithNewerOnes(t *testing.T) {
	o := newOffice(t)
	const recurrence = board + "/recurrences/1"
	o.post(dbtest.GALead, board+"/recurrences", monthly("title", "名刺")...)
	p, form := o.browse(dbtest.GALead, settings), sheetAt(recurrence)
	p.expectFailure(recurrence)
	p.click("summary|名刺")
	p.fill(form+" [name=body]", "枚数：")
	p.open("/home")
	o.post(dbtest.GALead, recurrence, monthly("version", "1", "title", "名刺の発注", "confidential", "true")...)

	p.open(settings)
	p.click(form + " " + primary)
	p.see(".conflict|名刺 → 名刺の発注", ".conflict|なし → あり")
	p.click(form + " " + primary)
	p.see(".toast|保存しました")
	stored := dbtest.Get(o.Routines.Recurrences(o.Ctx, o.As(dbtest.GALead), dbtest.GA)).Must(t)[0]
	dbtest.Equal(t, []any{stored.Title, stored.Body, stored.Confidential}, []any{"名刺の発注", "枚数：", true})
}

func TestSecretsAreNeverKeptInTheBrowser(t *testing.T) {
	o := newOffice(t)
	const kept = `() => Object.values(localStorage).join()`
	isKeptWithoutSecrets := func(text string) bool { return text != "" && !strings.Contains(text, "s3cret") }
	o.post(dbtest.GALead, settings, "version", "1", "service", "slack", "url", o.feed()+"/old-s3cret")
	lead := o.browse(dbtest.GALead, settings)
	lead.fill("[name=url]", o.feed()+"/s3cret")
	lead.fill("[name=token]", "s3cret")
	lead.click(sheetAt(settings) + " [type=checkbox]")
	until(lead, isKeptWithoutSecrets, "the switch alone", kept, "what is kept")

	admin := o.browse(dbtest.Admin, "/admin/settings")
	admin.fill("[name=mail_password]", "s3cret")
	admin.fill("[name=mail_user]", "tasuki")
	until(admin, isKeptWithoutSecrets, "the user alone", kept, "what is kept")
}

func TestACommentWhoseAnswerWasLostIsPostedOnce(t *testing.T) {
	o := newOffice(t)
	task, wire := link.Task(o.Add(t, dbtest.Clerk, "棚卸し")), o.behindProxy()
	p := o.browse(dbtest.Clerk, task)
	p.expectFailure(anyPath)
	const comments = `(css) => [...document.querySelectorAll(css)].map((said) => said.textContent.trim()).join()`
	wire.loseAnswers(func(r *http.Request) bool { return r.Method == http.MethodPost })
	p.fill(commentBox, "了解です")
	p.click(commentButton)
	p.see(unreachable, ".said|了解です")
	wire.mend()
	p.reload()
	p.seeValue(commentBox, "了解です")
	p.click(commentBox)
	p.press(kb.Enter, chromedp.ModifierCtrl)

	t.Log("the same words, typed again, are a new comment")
	for _, text := range []string{"了解です", "以上"} {
		p.write(text)
		p.press(kb.Enter, chromedp.ModifierCtrl)
	}
	p.await("了解です,了解です,以上", comments, ".said")
}

func TestSubtasksTypedQuicklyAreOneEach(t *testing.T) {
	o := newOffice(t)
	task, wire := link.Task(o.Add(t, dbtest.Clerk, "入社の準備")), o.behindProxy()
	p := o.browse(dbtest.Clerk, task)
	p.expectFailure(anyPath)
	const titles = `(css) => [...document.querySelectorAll(css)].map((a) => a.textContent).sort().join()`
	typeAll := func(titles ...string) {
		p.click(sheetAt("/tasks") + " [name=title]")
		for _, title := range titles {
			p.write(title)
			p.press(kb.Enter)
		}
	}
	wire.delaying(func() { typeAll("1 机", "2 椅子", "3 名札") })
	p.await("1 机,2 椅子,3 名札", titles, ".task .lines a")

	t.Log("those that do not arrive are listed, even after a reload")
	wire.loseAnswers(everything)
	wire.delaying(func() { typeAll("4 鍵", "5 PC") })
	p.see("[data-outbox] li:nth-child(2) small")
	wire.mend()
	p.reload()
	p.see("[data-outbox] li|5 PC")
	p.click("[data-outbox] li:last-child button|再送")
	p.seeNo("[data-outbox] li|5 PC")
	p.click("[data-outbox] button|再送")
	p.seeNo("[data-outbox] li")
	p.await("1 机,2 椅子,3 名札,4 鍵,5 PC", titles, ".task .lines a")
}

// slowClock lets a test hold the page's timers of half a second or more, so that a moment lasts as long as it needs.
const slowClock = `{
	const start = setTimeout, held = [];
	window.setTimeout = (run, delay, ...more) =>
		start(() => (window.stopped && delay >= 500 ? held.push(() => run(...more)) : run(...more)), delay);
	window.stopClock = (stopped) => {
		window.stopped = stopped === "true";
		if (!window.stopped) held.splice(0).forEach((run) => run());
		return true;
	};
}`

// clickAsItChanges aims at a target, and clicks there in the moment after a change has brought another.
func (p *page) clickAsItChanges(target string, change func(), arrived string) {
	p.t.Helper()
	at := p.locate(target)
	dbtest.Get(ask[bool](p, "stopClock", "true")).Must(p.t)
	change()
	p.see(arrived)
	h := hand{p, at}
	h.act(input.DispatchMouseEventTypeMousePressed, input.DispatchTouchEventTypeTouchStart)
	h.drop()
	p.see(".toast|押す直前に表示が変わった")
	dbtest.Get(ask[bool](p, "stopClock", "false")).Must(p.t)
}

func TestAClickNeverDoesWhatHasJustArrived(t *testing.T) {
	o := newOffice(t)
	id := o.Ask(t, dbtest.Seller, dbtest.GA, "名刺の発注")
	p, colleague := o.browse(dbtest.Clerk, link.Task(id), preloading(slowClock)), o.colleague(dbtest.Clerk2)
	p.clickAsItChanges(verb("accept"), func() { colleague.send(id, "/accept") }, taskIs(db.StatusTodo))
	p.click(otherSteps)
	p.click(verb("start"))
	p.see(taskIs(db.StatusDoing))

	t.Log("a card")
	colleague.add("棚卸し")
	p.open(board)
	p.clickAsItChanges(card("棚卸し"), func() { colleague.add("防災訓練") }, card("防災訓練"))
	p.seeAddress(board)

	t.Log("a row's tick")
	p.open(board + "/table")
	top := link.Read[db.TaskID](colleague.Get(board + "/table").Find(`name="task"[^>]* value="(\d+)`)[0])
	gone := `tbody:not(:has([href="` + link.Task(top) + `"]))`
	p.clickAsItChanges("[name=task]", func() { colleague.send(top, "/finish") }, gone)
	p.seeNo("[name=task]:checked")
}

func TestTheDialogDoesNotReopenACardThatWasJustFinished(t *testing.T) {
	o := newOffice(t)
	id := o.Add(t, dbtest.Clerk, "棚卸し")
	p := o.browse(dbtest.Clerk, board)
	p.expectFailure(link.Task(id) + "/move")
	p.click(".grip")
	p.choose("#move [name=status]", "対応中")
	o.colleague(dbtest.Clerk2).send(id, "/finish")
	p.seeColumn(db.StatusDone, "棚卸し")
	p.click("#move .primary")
	p.see(problem + "|「棚卸し」は、ほかの人が先に変更しました。いまは「完了」です")
	p.seeColumn(db.StatusDone, "棚卸し")
	o.seeStored(db.StatusDone, "棚卸し")
}

func TestADropThatCannotBeSentGoesBack(t *testing.T) {
	o := newOffice(t)
	o.fillBoard("椅子", "机", "棚")
	wire := o.behindProxy()
	p := o.browse(dbtest.Clerk, board)
	p.expectFailure(anyPath)
	wire.refuseRequests()
	p.lift("机").into(db.StatusDoing).drop()
	p.see(problem + "|カードを元の場所に戻しました")
	p.seeColumn(db.StatusTodo, "椅子", "机", "棚")

	t.Log("what was missed meanwhile is fetched")
	o.colleague(dbtest.Clerk2).add("傘立て")
	wire.mend()
	p.seeColumn(db.StatusTodo, "傘立て", "椅子", "机", "棚")
}

func TestAnsweringAQuestionEmptiesTheFormThatItWasAbout(t *testing.T) {
	o := newOffice(t)
	task := link.Task(o.Add(t, dbtest.GALead, "退職の手続き", "confidential", "true"))
	p, form := o.browse(dbtest.GALead, task), sheetAt("/tasks")
	p.expectFailure("/tasks")
	p.fill(form+" [name=title]", "アカウントの停止")
	leadless := dbtest.Get(ask[string](p, `(css) => document.querySelector(css).text`, form+" [value=IT]")).Must(t)
	p.choose(form+" select", leadless)
	p.click(form + " button")
	p.see("[data-confirms]")
	p.seeValue(form+" [name=title]", "アカウントの停止")
	p.click("[data-confirms] " + primary)
	p.see(".task .lines a|アカウントの停止")
	p.seeValue(form+" [name=title]", "")
	p.await("", `() => Object.keys(localStorage).join()`, "what is kept")
}
