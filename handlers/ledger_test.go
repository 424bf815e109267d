package handlers_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
)

// purchases has sales ask for a pen, for a desk that is approved, and for a chair that is withdrawn.
func purchases(t *testing.T, s *apptest.Site) forms.Form {
	form := s.SaveForm(t, Purchase())
	pen := s.Fill(t, Seller, form.ID, "item", "=ペン", "amount", "-120.5", "to", "自宅", "address", "007")
	desk := s.Fill(t, Seller, form.ID, "item", "机", "amount", "79,600円", "to", "会社")
	chair := s.Fill(t, Seller2, form.ID, "item", "なし", "amount", "9000")
	s.Do(t, Seller, pen, tasks.Submit)
	OK(t, s.Refer(Seller, desk, tasks.Submit, SalesLead))
	s.Do(t, SalesLead, desk, tasks.Approve)
	s.Do(t, Seller2, chair, tasks.Submit, tasks.Withdraw)
	return form
}

func TestTheLedgerSortsFiltersAndTotalsForBothSides(t *testing.T) {
	s := apptest.New(t)
	form := purchases(t, s)
	clerk, seller := s.Browser(t, Clerk), s.Browser(t, Seller)
	const table = "/boards/GA/table?form=1"
	Equal(t, clerk.Get("/forms/1/ledger").Location(), table)
	for browser, address := range map[*drive.Client]string{
		clerk: table, seller: "/forms/1/ledger?", s.Browser(t, Seller2): "/boards/SALES/table?asked=1&form=1",
	} {
		page := browser.Get(address + "&sort=-answer.amount")
		Equal(t, page.Values("data-task"), []string{"2", "3", "1"})
		holds(t, page.Body, "79,479.5 円", s.Dir().Person(SalesLead).Name, "取り下げの 1 件")
	}
	holds(t, seller.Get("/boards/SALES/table?asked=1").Body, "備品購入 · 総務部")
	Equal(t, s.Browser(t, Admin).Get("/forms/1/ledger").Values("data-task"), nil)

	unreadable := clerk.Get(table + "&from.amount=たくさん&is.item=机")
	Equal(t, unreadable.Values("data-task"), nil)
	holds(t, unreadable.Body, `value="たくさん"`, `value="机"`, `data-refusal="answer.amount">「たくさん」`)
	OK(t, clerk.Get("/boards/GA/export.csv?form=1&from.amount=たくさん").Expect(http.StatusUnprocessableEntity))
	holds(t, clerk.Get(table+"&received=&received=いつか").Body, `value="いつか"`, `data-refusal="received">「いつか」`)
	Equal(t, clerk.Get(table+"&received=2020/1/1&received=2020/1/31").Values("data-task"), nil)
	Equal(t, len(clerk.Get(table+"&received=2020/1/1&received=").Values("data-task")), 3)
	holds(t, clerk.Get("/boards/GA/report").Body, "/boards/GA/table?form=1&amp;received=")

	form.Questions[2].Choices, form.Questions = []string{"会社"}, form.Questions[:3]
	s.SaveForm(t, form)
	holds(t, clerk.Get(table).Body, "住所（削除済み）", `<option value="自宅"`)
	Equal(t, clerk.Get(table+"&is.to=自宅&is.address=007").Values("data-task"), []string{"1"})
	Equal(t, strings.Contains(clerk.Get(table+"&is.to=会社").Body, "住所"), false)
}

func TestTheAPIsLedgerHasTheSameTotalsOnEveryPage(t *testing.T) {
	s := apptest.New(t)
	purchases(t, s)
	var items []string
	for cursor := "0"; cursor != ""; {
		var page struct {
			Items  []struct{ Answers map[string]string }
			Totals map[string]string
			Next   string
		}
		OK(t, json.Unmarshal([]byte(s.Program(t, Seller).Get("/api/v1/forms/1/ledger?limit=2&cursor="+cursor).Body), &page))
		Equal(t, page.Totals, map[string]string{"amount": "79479.5"})
		for _, item := range page.Items {
			items = append(items, item.Answers["item"])
		}
		cursor = page.Next
	}
	Equal(t, items, []string{"=ペン", "机", "なし"})
	holds(t, s.Program(t, Admin).Get("/api/v1/forms/1/ledger").Body, `"items":[]`, `"amount":"0"`)
	OK(t, s.Program(t, Admin).Get("/api/v1/forms/0/ledger").Expect(http.StatusNotFound))
}

func TestALedgersExportImportsBackAsTheSameAfterItsFormWasEdited(t *testing.T) {
	s := apptest.New(t)
	form := purchases(t, s)
	form.Questions[2].Choices, form.Questions[3] = []string{"会社"}, forms.Question{Label: "住所", Kind: db.KindText}
	form.Questions[0].Label, form.Naming = "件名", ""
	s.SaveForm(t, form)
	clerk := s.Browser(t, Clerk)
	holds(t, clerk.Get("/boards/GA/export.csv?form=1").Body,
		"完了日,件名,金額 (円),届け先,住所,見積書,発注先,住所,承認者,承認日\r\n", ",'=ペン,-120.5,自宅,,,,007,,\r\n")
	for _, format := range []string{"csv", "xlsx"} {
		export := clerk.Get("/boards/GA/export." + format + "?form=1").Body
		preview := clerk.Get(clerk.Upload("/boards/GA/import", "a", []byte(export)).Location())
		Equal(t, preview.Values("data-verdict"), []string{"same", "same", "same"})
		holds(t, preview.Body, `<option value="1" selected>備品購入`)
		Equal(t, strings.Contains(preview.Body, `class="warning"`), false)
	}
}

const oldLedger = "品名,数量,金額,区分,発注先\nトナー,2,\"¥12,000\",消耗品,青葉\n椅子,1,\"60,000\",備品,北斗\n" +
	"封筒,5,未定,消耗品,青葉\n合計,8,\"¥72,000\",,\n※金額は税込です,,,,\n"

func TestAnOldLedgerBecomesAFormInOneStepAndCanBeUndone(t *testing.T) {
	s := apptest.New(t)
	lead := s.Browser(t, GALead)
	send := func() string {
		return lead.Upload("/boards/GA/import", "備品購入台帳.csv", []byte(oldLedger)).Location()
	}
	Equal(t, lead.Post(send()).Location(), "/forms/1/edit")
	form := Get(s.Forms.Form(s.Ctx, 1)).Must(t)
	Equal(t, []any{form.Title, form.Naming, form.Removed}, []any{"備品購入", "{品名}", false})
	Equal(t, form.Questions, forms.Questions{
		{Key: "q1", Label: "品名", Kind: db.KindLine, Required: true},
		{Key: "q2", Label: "数量", Kind: db.KindNumber},
		{Key: "q3", Label: "金額", Kind: db.KindNumber, Unit: "円"},
		{Key: "q4", Label: "区分", Kind: db.KindChoice, Choices: []string{"消耗品", "備品"}},
		{Key: "q5", Label: "発注先", Kind: db.KindLine, Receiver: true, Required: true},
	})
	envelopes := s.Task(t, Clerk, 3)
	Equal(t, []any{envelopes.Title, envelopes.Body, envelopes.Status, envelopes.Creator, envelopes.ReceivedAt},
		[]any{"封筒", "金額: 未定", db.StatusDone, db.PersonID(0), db.Instant(0)})
	holds(t, s.Program(t, Clerk).Get("/api/v1/forms/1/ledger").Body, `"totals":{"q2":"8","q3":"72000"}`)
	holds(t, lead.Get("/search?q=北斗").Body, `data-task="2"`)
	Equal(t, lead.Get(send()).Values("data-verdict"), []string{"same", "same", "same"})

	for range 2 {
		OK(t, lead.Post("/boards/GA/imports/1/undo", "confirmed", "1").Expect(http.StatusSeeOther))
	}
	Equal(t, len(Get(s.Forms.All(s.Ctx, GA)).Must(t)), 0)
	OK(t, lead.Post("/boards/GA/imports/2/undo", "confirmed", "1").Expect(http.StatusNotFound))

	changed := send() + "?form=new&form_title=購買&finished=false&kind1=line&c3=labels&kind2=number&unit2=&receiver2=true"
	OK(t, lead.Post(changed).Expect(http.StatusSeeOther))
	form = Get(s.Forms.All(s.Ctx, GA)).Must(t)[0]
	count, amount := form.Questions[1], form.Questions[2]
	Equal(t, []any{form.Title, len(form.Questions), count.Kind, amount.Unit, amount.Receiver},
		[]any{"購買", 4, db.KindLine, "", true})
	Equal(t, len(s.Column(t, Clerk, db.StatusTodo)), 3)
	s.Fill(t, Seller, form.ID, "q1", "机")
	OK(t, lead.Post("/boards/GA/imports/2/undo", "confirmed", "1").Expect(http.StatusSeeOther))
	Equal(t, len(Get(s.Forms.Published(s.Ctx, GA)).Must(t)), 1)
}

func TestOnlyALeadMakesAFormAndOnlyTheDepartmentsOwnIsAnswered(t *testing.T) {
	s := apptest.New(t)
	s.SaveForm(t, Purchase())
	seller := s.Browser(t, Seller)
	preview := seller.Upload("/boards/SALES/import", "a.csv", []byte(oldLedger)).Location()
	OK(t, seller.Post(preview+"?form=new").Expect(http.StatusForbidden))
	OK(t, seller.Post(preview+"?form=1").Expect(http.StatusNotFound))
}

func TestALaterCopyUpdatesAnswersButSparesWhatWasChangedAndApprovesNothing(t *testing.T) {
	s := apptest.New(t)
	hire := NewHire()
	hire.Approval = &forms.Approval{}
	s.SaveForm(t, hire)
	lead := s.Browser(t, GALead)
	load := func(rows string) {
		preview := lead.Upload("/boards/GA/import", "a.csv", []byte("No,氏名,給与,PC,状況,承認者\n"+rows)).Location()
		Equal(t, lead.Post(preview).Location(), "/boards/GA/table?form=1")
	}
	salaries := func() []string {
		return []string{s.Task(t, Clerk, 1).Answers["salary"], s.Task(t, Clerk, 2).Answers["salary"]}
	}
	load("1,山田,300,不要,受付待ち,佐藤 花子\n2,川口,310,要,対応中,\n")
	OK(t, s.Answer(t, GALead, 1, "start", "2027-04-01"))
	load("1,山田,400,不要,受付待ち,佐藤 花子\n2,川口,410,不要,完了,\n")
	Equal(t, salaries(), []string{"300", "410"})
	load("1,山田,400,不要,受付待ち,佐藤 花子\n2,川口,,要,対応中,\n")
	Equal(t, salaries(), []string{"300", ""})
	for _, id := range []db.TaskID{1, 2} {
		task := s.Task(t, Clerk, id)
		Equal(t, []any{task.ApprovedAt, task.Approver, task.Children.Total}, []any{db.Instant(0), db.PersonID(0), 0})
	}
	Equal(t, s.Task(t, Clerk, 1).Title, "入社：山田")
	OK(t, lead.Post("/boards/GA/imports/3/undo", "confirmed", "1").Expect(http.StatusSeeOther))
	Equal(t, salaries(), []string{"300", "410"})
}

func TestRowsThatCameInWithoutAFormGainOneAndLoseItOnUndo(t *testing.T) {
	s := apptest.New(t)
	lead := s.Browser(t, GALead)
	for _, choice := range []string{"", "?form=new"} {
		preview := lead.Upload("/boards/GA/import", "a.csv", []byte("No,件名,金額\n1,机,500\n")).Location()
		OK(t, lead.Post(preview+choice).Expect(http.StatusSeeOther))
	}
	Equal(t, s.Task(t, Clerk, 1).Answers, forms.Answers{"q3": "500"})
	OK(t, lead.Post("/boards/GA/imports/2/undo", "confirmed", "1").Expect(http.StatusSeeOther))
	task := s.Task(t, Clerk, 1)
	Equal(t, []any{task.FormID, len(task.Answers), task.Body}, []any{db.FormID(0), 0, "金額: 500"})
	Equal(t, len(Get(s.Forms.All(s.Ctx, GA)).Must(t)), 0)
}

func TestTheNumbersOfAnExportedWorkbookAddUpToTheLedgersTotal(t *testing.T) {
	s := apptest.New(t)
	purchases(t, s)
	export := s.Browser(t, Clerk).Get("/forms/1/ledger/export.xlsx").Body
	book := Get(excelize.OpenReader(strings.NewReader(export))).Must(t)
	sheet := book.GetSheetName(0)
	OK(t, book.SetCellFormula(sheet, "A9", "SUM(Q2:Q4)"))
	Equal(t, Get(book.CalcCellValue(sheet, "A9", excelize.Options{RawCellValue: true})).Must(t), "79479.5")
	Equal(t, slices.Contains(Get(book.GetCols(sheet)).Must(t)[16], "9000"), true)
}
