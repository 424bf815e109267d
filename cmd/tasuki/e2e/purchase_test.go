package e2e

import (
	"bytes"
	"testing"

	"github.com/xuri/excelize/v2"

	"tasuki/db"
	"tasuki/db/dbtest"
)

const oldLedger = `備品購入台帳
品名,数量,金額,区分,発注先
コピー用紙,10,"4,980円",消耗品,文具堂
トナー,2,"23,800円",消耗品,文具堂
事務椅子,1,"32,000円",備品,家具の森
ボールペン,50,"3,300円",消耗品,事務の友
書庫,1,"48,400円",備品,オフィス商会
付箋,20,"2,200円",消耗品,紙の店
合計,84,"114,680円",,
`

func TestAnOldLedgerBecomesAFormAndTakesAnApprovedPurchaseInAtMostSixteenInteractions(t *testing.T) {
	o := newOffice(t)
	lead := o.browse(dbtest.GALead, formsTab)
	lead.click(`main a[href*="/import"]:not(nav *)`)
	lead.pick("[name=file]", file(t, "備品購入.csv", []byte(oldLedger)))
	lead.click(mainButton)
	lead.see(".preview td|コピー用紙")
	lead.click("button.primary")
	lead.see("summary|必須 · 受ける側が記入")
	lead.choose("[name=approval]", "「金額」が一定以上のとき")
	lead.fill("[name=approval_from]", "50,000")
	lead.click(publish)
	lead.see(".toast|保存しました")
	keys := map[string]string{}
	for _, q := range o.storedForm().Questions {
		keys[q.Label] = answerTo(string(q.Key))
	}

	seller, approver := o.browse(dbtest.Seller, "/home"), o.browse(dbtest.SalesLead, "/home", phone)
	clerk := o.browse(dbtest.Clerk, "/home")
	seller.click(`a[href="/requests/new"]`)
	seller.click("[data-form]|備品購入")
	seller.fill(keys["品名"], "モニター")
	seller.fill(keys["数量"], "2")
	seller.fill(keys["金額"], "79,600円")
	seller.click(keys["区分"] + `[value="備品"]`)
	seller.click("summary|ファイル")
	seller.pick("[name=file]", file(t, "見積書.pdf", []byte("%PDF-1.7")))
	seller.click(mainButton)
	seller.click("button|承認を依頼")
	approver.see(".gist|79,600円")
	approver.click(".next button|承認する")
	clerk.click("#unclaimed button|受け付ける")
	clerk.click(".next button|完了にする")
	clerk.fill(keys["発注先"], "映像機器販売")
	clerk.click(mainButton)
	seller.see(taskIs(db.StatusDone), ".task|映像機器販売", ".files a|見積書.pdf", ".relay|承認")
	dbtest.Equal(t, seller.interactions+approver.interactions+clerk.interactions, 15)

	lead.open("/forms/1/ledger")
	lead.see("tfoot|194,280", "td|伊藤")
	export := o.colleague(dbtest.GALead).Get(board + "/export.xlsx?form=1&status=all")
	book := dbtest.Get(excelize.OpenReader(bytes.NewReader([]byte(export.Body)))).Must(t)
	name := book.GetSheetName(0)
	dbtest.OK(t, book.SetCellFormula(name, "BA20", `SUM(INDEX(A2:AZ10,0,MATCH("金額*",A1:AZ1,0)))`))
	dbtest.Equal(t, dbtest.Get(book.CalcCellValue(name, "BA20")).Must(t), "194280")
}
