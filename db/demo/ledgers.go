package demo

import (
	"context"
	"math/rand/v2"
	"strings"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/ledger"
)

var (
	goods     = strings.Fields(`コピー用紙 トナー ノートPC 液晶モニター 事務用椅子 ホワイトボード 封筒 名刺入れ ウェブカメラ 書庫 台車 延長コード`)
	makes     = strings.Fields(`標準タイプ 大容量 省スペース型 再生品 後継モデル 予備分`)
	suppliers = strings.Fields(`青葉事務機 北斗商会 みなと電機 さくら文具 東西オフィス販売`)
	purposes  = strings.Fields(`故障したものの交換 新しく入る人のため 展示会で使うため 在庫の補充 席替えに伴う追加 会議室の整備`)
	accounts  = strings.Fields(`消耗品 備品 図書 修繕 その他`)
	sites     = strings.Fields(`本社 大阪支店 倉庫`)
)

// OrderForm is a department's form with ten questions.
func OrderForm(department db.DepartmentID) forms.Form {
	return forms.Form{
		Pattern: forms.Pattern{Department: department, Title: "物品の手配"},
		Design: forms.Design{Questions: forms.Questions{
			{Key: "item", Label: "品名", Kind: db.KindLine, Required: true},
			{Key: "count", Label: "数量", Kind: db.KindNumber},
			{Key: "amount", Label: "金額", Kind: db.KindNumber, Unit: "円"},
			{Key: "account", Label: "区分", Kind: db.KindChoice, Choices: accounts},
			{Key: "site", Label: "届け先", Kind: db.KindChoice, Choices: sites},
			{Key: "user", Label: "使う人", Kind: db.KindPerson},
			{Key: "day", Label: "使用開始日", Kind: db.KindDate},
			{Key: "purpose", Label: "用途", Kind: db.KindText},
			{Key: "supplier", Label: "発注先", Kind: db.KindLine, Receiver: true},
			{Key: "cost", Label: "実費", Kind: db.KindNumber, Unit: "円", Receiver: true},
		}},
	}
}

// Order has a task answer all of an OrderForm.
func Order(e *ledger.Entry, form *forms.Form, random *rand.Rand) {
	oneOf := func(words []string) string { return words[random.IntN(len(words))] }
	count := 1 + random.IntN(12)
	amount := count * (200 + 10*random.IntN(3_000))
	e.Answers = forms.Answers{
		"item": oneOf(goods) + " " + oneOf(makes), "count": db.Decimal(count), "amount": db.Decimal(amount),
		"account": oneOf(accounts), "site": oneOf(sites), "user": db.Decimal(e.Requester), "day": e.WantedBy.String(),
		"purpose": oneOf(purposes), "supplier": oneOf(suppliers), "cost": db.Decimal(amount - random.IntN(amount/10)),
	}
	e.Form, e.Asked = form, nil
	for _, q := range form.Questions {
		e.Asked = append(e.Asked, q.Key)
	}
}

func (f *filler) ledgers(ctx context.Context) error {
	if !f.Ledgers {
		return nil
	}
	f.orderForms = map[db.DepartmentID]*forms.Form{}
	for _, department := range f.dir.Departments {
		id, err := f.Forms.Save(ctx, department.Leads[0].Actor, OrderForm(department.ID))
		if err != nil {
			return err
		}
		form, err := f.Forms.Form(ctx, id)
		if err != nil {
			return err
		}
		f.orderForms[department.ID] = &form
	}
	return nil
}
