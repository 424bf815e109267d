package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/forms"
)

const (
	formsTab    = board + "/forms"
	addQuestion = `[value="add questions "]`
	publish     = "#design button.primary"
)

// question is a field of the nth row of the builder's questions.
func question(nth int, part string) string {
	return `[name=questions] + ul > :nth-child(` + db.Decimal(nth) + `) [name$=".` + part + `"]:not([type=hidden])`
}

func (o *office) storedForm() forms.Form { return dbtest.Get(o.Forms.Form(o.Ctx, 1)).Must(o.t) }

func TestALeadBuildsAFormBesideItsPreview(t *testing.T) {
	o := newOffice(t)
	p := o.browse(dbtest.GALead, formsTab)
	p.expectFailure(formsTab)
	p.click(".empty a.primary")
	for i, label := range []string{"届け先", "住所"} {
		p.click(addQuestion)
		p.seeFocus(question(i+1, "label"))
		p.write(label)
		p.see("#preview .question|" + label)
	}
	p.press(kb.Enter) // publishes nothing
	p.choose(question(1, "kind"), "1 つ選ぶ")
	p.fill(question(1, "choices"), "会社\n自宅")
	p.choose(question(2, "when"), "届け先")
	p.choose(question(2, "is"), "自宅")
	p.seeNo("#preview .question|住所")
	p.click("#preview [value=自宅]")
	p.see("#preview .question|住所")
	p.choose(`[name="insert.naming"]`, "届け先")
	p.seeValue("[name=naming]", "{届け先}")

	p.fill(question(1, "choices"), "会社\nご自宅")
	p.fill(question(1, "label"), "送り先")
	p.reload()
	p.see(".restored", "summary|「送り先」が「ご自宅」の場合")
	p.seeValue("[name=naming]", "{送り先}")

	p.click(publish)
	p.see(`[data-refusal="field.title"]|入力してください`)
	p.fill("[name=title]", "郵送")
	p.click(publish)
	p.see(".toast|公開しました", "h3|郵送")
	form := o.storedForm()
	dbtest.Equal(t, form.Questions[1].When, forms.Condition{Question: form.Questions[0].Key, Is: "ご自宅"})
	p.await("", `() => Object.keys(localStorage).join()`, "what is kept")

	p.click("button|受付を停止")
	p.click(".toast button|元に戻す")
	p.see(".toast|再開しました", "a|記入する")
}

func TestAReadyFormIsPublishedOnAPhoneOnceItsStepsHaveDepartments(t *testing.T) {
	o := newOffice(t)
	p := o.browse(dbtest.GALead, formsTab, phone)
	p.click(".choices a|入社手続き")
	p.see("[data-refusal]|担当する部署を選んでください") // the office has no accounting
	p.choose(`[name="steps.payroll.department"]`, "人事部")
	p.see(".warning|人事部の全員に", ".warning|給与")
	p.click(publish)
	p.see(".toast|公開しました")
	steps := o.storedForm().Steps
	dbtest.Equal(t, []db.DepartmentID{steps[0].Department, steps[1].Department}, []db.DepartmentID{dbtest.IT, dbtest.HR})
}

func TestTwoEditsOfAFormAreBothKept(t *testing.T) {
	for name, devices := range map[string][]device{"with scripts": nil, "without": {withoutScripts}} {
		t.Run(name, func(t *testing.T) {
			o := newOffice(t)
			form := o.SaveForm(t, dbtest.Purchase())
			o.Fill(t, dbtest.Seller, form.ID, "amount", "100")
			p := o.browse(dbtest.GALead, "/forms/1/edit", devices...)
			p.expectFailure("/forms/1")
			p.click("summary|金額")
			p.see(".field|種類と単位は変えられません")
			p.seeNo(question(2, "unit"))
			p.click(addQuestion)
			p.fill(question(7, "label"), "用途")
			p.click(`[aria-label="「見積書」を上へ"]`)
			p.see("[name=questions] + ul > :nth-child(4)|見積書")

			form.Questions[0].Hint = theirs
			form.Questions = append(form.Questions, forms.Question{Label: "納期", Kind: db.KindDate})
			o.SaveForm(t, form)
			p.click(publish)
			p.see(".conflict|"+theirs, ".conflict|納期", "#preview|"+theirs)
			p.click(publish)
			p.see(".toast|保存しました")

			var asked []string
			for _, q := range o.storedForm().Questions {
				asked = append(asked, q.Label+q.Hint+q.Unit)
			}
			dbtest.Equal(t, asked, []string{"品名" + theirs, "金額円", "届け先", "見積書", "住所", "発注先", "納期", "用途"})
		})
	}
}
