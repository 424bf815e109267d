package e2e

import (
	"regexp"
	"testing"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/views/link"
)

// setUp starts on an empty folder, and makes the first account from the link that is printed.
func setUp(t *testing.T, name, login, department, code string) *page {
	t.Helper()
	journey(t)
	server := serve(t, t.TempDir())
	printed := dbtest.Get(server.Output.ReadString('\n')).Must(t)
	admin := newPage(t, named(server.URL))
	admin.open(regexp.MustCompile(`/setup\?token=\w+`).FindString(printed))
	admin.fill("[name=name]", name)
	admin.fill("[name=department]", department)
	admin.fill("[name=code]", code)
	admin.fill("[name=login]", login)
	admin.fill("[name=password]", dbtest.Password)
	admin.click(mainButton)
	return admin
}

func TestAnEmptyFolderReceivesARequestThroughAReadyFormInEighteenInteractions(t *testing.T) {
	p := setUp(t, "森 直樹", "mori", "総務部", "GA")
	p.click(".note a|フォームを公開する")
	p.click(".choices a|名刺の発注")
	p.click(publish)
	p.see(".toast|公開しました")
	p.click(`a[href="/requests/new"]`)
	p.click("[data-form]|名刺の発注")
	p.fill(answerTo("name"), "森 直樹")
	p.fill(answerTo("position"), "総務部")
	p.click(answerTo("reason") + `[value="新規"]`)
	p.fill(answerTo("quantity"), "100")
	p.click(mainButton)
	p.click("button|総務部に依頼する")
	p.see("#receipt")
	p.click(`.side a[href="/boards/GA"]`)
	p.seeColumn(db.StatusInbox, "名刺：森 直樹（100 枚）")
	dbtest.Equal(t, p.interactions, 18)
}

func TestAFirstRosterAddsItsDepartmentsAndNamesTheAdminsNamesake(t *testing.T) {
	p := setUp(t, "森 直樹", "mori", "総務部", "GA")
	p.click(`.note a[href="/admin/people"]`)
	p.click("summary|表から取り込む")
	p.pick("[name=file]", file(t, "名簿.csv", []byte("社員番号,氏名,所属\n1,森　直樹,総務部\n2,林 恵,営業部\n3,原 健,営業部\n")))
	p.click("button|内容を確認する")
	p.see("legend|一緒に追加する部署", "#line-3|部署「営業部」を追加します", "#line-2|ログイン ID：mori")
	p.click("#line-2 a|除く")
	p.see(".note|責任者がいません：営業部。")
	p.fill(`[name="code.営業部"]`, "SALES")
	p.click("button|2 件を取り込む")
	p.see(".toast|名簿を反映しました")
	p.open("/admin/departments")
	p.see(".rows small|責任者が未設定", ".rows li|SALES")
}

func TestTheFormsTabMakesAFormFromASheetUnderItsTitle(t *testing.T) {
	o := newOffice(t)
	p := o.browse(dbtest.GALead, formsTab)
	p.click("a|台帳からフォームを作る")
	p.see("h2|台帳からフォームを作る")
	p.pick("[name=file]", file(t, "Book1.csv", []byte("修理台帳\n件名,依頼日,場所\n棚,2026/4/1,倉庫\n")))
	p.click(mainButton)
	p.seeValue("#mapping [name=form]", "new")
	p.seeValue("[name=form_title]", "修理")
}

func TestATitleInTheQuickLineMovesToTheFullForm(t *testing.T) {
	o := newOffice(t)
	parent := link.Task(o.Add(t, dbtest.Seller, "増員"))
	p := o.browse(dbtest.Seller, parent)
	p.fill(".subtasks [name=title]", "机 & 椅子")
	p.click(".subtasks a|詳しく書く")
	p.click(".choices a|総務部")
	p.seeValue(titleField, "机 & 椅子")
	p.open(parent)
	p.seeValue(".subtasks [name=title]", "")
}
