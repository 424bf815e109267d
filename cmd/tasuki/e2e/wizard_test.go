package e2e

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/views/link"
)

func answerTo(key string) string { return `.sheet [name="answer.` + key + `"]` }

func TestAPurchaseWithAQuotationIsAskedForInNineInteractions(t *testing.T) {
	o := newOffice(t)
	form := dbtest.Purchase()
	form.Questions = slices.Insert(form.Questions, 1, forms.Question{Key: "count", Label: "数量", Kind: db.KindNumber})
	o.SaveForm(t, form)
	for _, devices := range [][]device{nil, {withoutScripts}} {
		p := o.browse(dbtest.Seller, "/home", devices...)
		p.click(`a[href="/requests/new"]`)
		p.click("[data-form]|備品購入")
		p.see(".note|50,000 円以上")
		p.seeNo(titleField)
		p.fill(answerTo("item"), "モニター")
		p.fill(answerTo("count"), "2")
		p.fill(answerTo("amount"), "７９，６００円")
		p.click(answerTo("to") + `[value="会社"]`)
		p.pick(`[name="file.quotation"]`, file(t, "見積書.pdf", []byte("%PDF-1.7")))
		p.click(mainButton)
		p.see("h2|備品購入：モニター", ".answers|79,600 円", ".answers a|見積書.pdf", ".audience li|伊藤 三郎")
		p.click(mainButton)
		p.see(taskIs(db.StatusApproval), "#receipt|伊藤 三郎 さんに承認を依頼しました")
		dbtest.Equal(t, p.interactions, 9)
	}
}

func TestAFormIsFoundFilledInOnAPhoneAndAskedAgain(t *testing.T) {
	o := newOffice(t)
	o.SaveForm(t, dbtest.NewHire())
	o.SaveForm(t, dbtest.Purchase())
	p := o.browse(dbtest.Seller, "/requests/new", phone)
	p.fill("#search [name=q]", "購入")
	p.seeNo("[data-form]|入社")
	p.click("[data-form]|備品購入")
	p.fill(answerTo("amount"), "三千")
	p.expectFailure("/requests")
	p.click(mainButton)
	p.seeFocus(answerTo("amount"))
	p.fill(answerTo("amount"), "3000")
	p.click(mainButton)
	p.see(".note|あと 1 件")
	p.seeNo(answerTo("amount"))
	p.fill(answerTo("item"), "付箋")
	p.click(mainButton)
	p.click("button|総務部に依頼する")
	p.click("a|もう一度依頼する")
	p.seeValue(answerTo("item"), "付箋")
	p.click(mainButton)
	p.see(taskIs(db.StatusDraft) + "|3,000 円")
	p.click("button|下書きを削除")
	p.see("button|元に戻す")
}

func TestAPhoneCallIsFiledForAColleagueInFourInteractions(t *testing.T) {
	o := newOffice(t)
	p := o.browse(dbtest.Clerk, board)
	p.click("a|代理で登録")
	p.choose("[name=for]", "髙橋 美咲 · 営業部")
	p.see(".audience li|髙橋 美咲", ".audience li|営業部")
	p.fill(titleField, "蛍光灯の交換")
	p.click(mainButton)
	p.see(taskIs(db.StatusInbox), ".toast|髙橋 美咲 さんの依頼として登録")
	dbtest.Equal(t, p.interactions, 4)

	colleague := o.browse(dbtest.Seller, "/notices")
	colleague.see("main|鈴木 一郎 さんが代理で登録しました")
	colleague.open("/asked")
	colleague.click(".lines a|蛍光灯の交換")
	colleague.see(verb("nudge"), "a|もう一度依頼する")
}

func TestAFilingsApproverFollowsTheColleagueAndOutlastsAReload(t *testing.T) {
	o := newOffice(t)
	o.SaveForm(t, dbtest.Purchase())
	p := o.browse(dbtest.Clerk, "/requests/new")
	p.click(".switch a|代理で登録")
	p.click("[data-form]|備品購入")
	p.choose("[name=for]", "山本 由美 · 情報システム部")
	p.see(".audience li|山本 由美")
	p.choose("[name=approver]", "伊藤 三郎")
	p.fill(answerTo("item"), "机")
	p.reload()
	p.see(".audience li|山本 由美")
	p.seeValue("[name=approver]", db.Decimal(dbtest.SalesLead))
	p.click(mainButton)
	p.see("#board", ".toast|あなたには表示されません")
	dbtest.Equal(t, o.Task(t, dbtest.SalesLead, 1).Creator, dbtest.Engineer)
}

func TestASubtaskIsWrittenInFullOnAPhone(t *testing.T) {
	o := newOffice(t)
	o.SaveForm(t, dbtest.NewHire())
	p := o.browse(dbtest.Seller, link.Task(o.Add(t, dbtest.Seller, "増員")), phone)
	p.click(".subtasks a|詳しく書く")
	p.click("[data-form]|入社")
	p.fill(answerTo("name"), "坂本")
	p.click(mainButton)
	p.click("button|総務部に依頼する")
	p.see("#receipt")
	p.click(".parent a|増員")
	p.see(".subtasks .lines a|入社")
}

func TestFilesAreDroppedAndPastedOnTheRequestsForm(t *testing.T) {
	o := newOffice(t)
	form := o.SaveForm(t, dbtest.Purchase())
	var picture bytes.Buffer
	dbtest.OK(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 40, 30))))
	p := o.browse(dbtest.Seller, "/requests/new?to=GA")
	p.fill(titleField, "棚の修理")
	p.dropFile(".request h2", file(t, "棚.png", picture.Bytes()))
	p.click(mainButton)
	p.see(".files a|棚.png")

	p.open(link.Attachment(1))
	p.command("copy")
	p.open("/requests/new?form=" + db.Decimal(form.ID))
	p.fill(answerTo("item"), "棚")
	p.dropFile(`[name="file.quotation"]`, file(t, "見積.txt", []byte("1")))
	p.click(".request .note") // in a field, the address that was copied with the picture would be pasted
	p.command("paste")
	p.see("[data-chosen] li|image.png")
	p.click(mainButton)
	p.see(".answers a|見積.txt", ".files a|image.png")

	form.Questions = append(form.Questions, forms.Question{Key: "plan", Label: "図面", Kind: db.KindFile, Required: true})
	o.SaveForm(t, form)
	p.reload()
	p.dropFile(`[name="file.plan"]`, file(t, "図面.txt", []byte("2")))
	p.click(mainButton)
	p.see(".answers a|図面.txt")
}
