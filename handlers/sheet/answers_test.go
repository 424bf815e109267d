package sheet_test

import (
	"context"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/ledger"
	"tasuki/db/lists"
	"tasuki/db/org"
	"tasuki/handlers/sheet"
)

func answered(t failer, s *sheet.Sheet) []sheet.TaskRow {
	t.Helper()
	rows, err := s.Tasks(context.Background(), s.Proposed, office{}, generalAffairs, today)
	must(t, err)
	return rows
}

func asNewForm(t failer, dir *org.Directory, content string) []sheet.TaskRow {
	t.Helper()
	s := read(t, content, sheet.Tasks)
	s.ProposeForm(dir, dbtest.GA, "購入")
	return answered(t, s)
}

func answerTo(key forms.Key) func(sheet.TaskRow) string {
	return func(row sheet.TaskRow) string { return row.Answers[key] }
}

func TestAColumnsKindAndUnitAreProposed(t *testing.T) {
	dir := dbtest.New(t).Dir()
	for column, want := range map[string]string{
		"社員番号 1001 1002 1003":          "社員番号 line",
		"内線 201 202 201":               "内線 line",
		"連絡 09012345678 0312345678 -":  "連絡 line",
		"棚 007 12 130":                 "棚 line",
		"数量 1 1 1":                     "数量 number",
		"量 3箱 2箱 5":                    "量 number 箱",
		"量 3個 2箱 1箱 5":                 "量 line",
		"量 3個 2箱 2箱 4箱":                "量 number 箱",
		"金額 1200 未定 ▲300":              "金額 number 円",
		"支払 ¥1,200 5万円 300":            "支払 number 円",
		"予算（千円） 12 5 7":                "予算 number 千円",
		"金額(税込・万円) 1 2 3":              "金額(税込・万円) number 万円",
		"割引 5% 10% 5%":                 "割引 number %",
		"日数 1 2 3":                     "日数 number",
		"購入日 R8.4.1 2026/5/1 20260601": "購入日 date",
		"検査 2026-04-01 2026-04-02 なし":  "検査 date",
		"区分 備品 消耗品 図書":                 "区分 choice",
		"保証 あり なし あり なし":               "保証 choice",
		"置き場 倉庫 受付 会議室":                "置き場 line",
		"仕入先 青葉 青葉 青葉":                 "仕入先 line",
		"使う人 佐藤花子 鈴木一郎 佐藤花子":           "使う人 person",
		"備考 急ぎ 急ぎ 急ぎ":                  "備考 text",
	} {
		cells := strings.Fields(column)
		table := "品名\t数\t" + cells[0] + "\n"
		for _, value := range cells[1:] {
			table += "机\t1\t" + value + "\n"
		}
		q := asNewForm(t, dir, table)[0].Form.Questions[2]
		equal(t, strings.TrimSpace(q.Label+" "+string(q.Kind)+" "+q.Unit), want)
	}
	for _, table := range []string{"（単位：千円）\n品名,金額,区分\n机,12,備品\n", "品名,金額,区分\n,(千円),\n机,12,備品\n"} {
		equal(t, asNewForm(t, dir, table)[0].Form.Questions[1].Unit, "千円")
	}
	equal(t, asNewForm(t, dir, "品名,区分,機密\n薬,治療,○\n")[0].Form.Questions[1].Kind, db.KindLine)
}

func TestNoneIsAChoiceAndADoubtfulAmountIsKeptAsText(t *testing.T) {
	const table = "品名,金額,保証\n机,12.000,なし\n棚,12 000,あり\n箱,12.5,なし\n台,なし,あり\n鍵,1,-\n"
	rows := asNewForm(t, dbtest.New(t).Dir(), table)
	equal(t, pluck(rows, answerTo("q3")), []string{"なし", "あり", "なし", "あり", ""})
	equal(t, pluck(rows, answerTo("q2")), []string{"", "", "12.5", "", "1"})
	equal(t, []any{rows[0].Body, rows[1].Body, len(rows[0].Warnings)}, []any{"金額: 12.000", "金額: 12 000", 1})
}

func TestALedgersTotalsAndFootnotesAreNoRows(t *testing.T) {
	dir := dbtest.New(t).Dir()
	for _, foot := range []string{
		"合計\t3\t700", "合　計（税込）\t3個\t700円\t\t以上", "\t\t¥700", "\t小計\t700", "※税込です", "（注）税込です", "\t\t0",
	} {
		rows := asNewForm(t, dir, "品名\t数量\t金額\t区分\t発注先\n机\t1\t500\t備品\t青葉\n時計\t2\t200\t備品\t\n"+foot)
		equal(t, pluck(rows, title), []string{"机", "時計"})
	}
	equal(t, pluck(asNewForm(t, dir, "社員,金額\n1001,500\n1002,200\n合計,700\n"), answerTo("q2")), []string{"500", "200"})
	equal(t, pluck(tasksOf(t, "No,件名,状況\n1,鍵,完了\n2,※至急,\n,※完了は月末に消します,\n"), title), []string{"鍵", "※至急"})
}

func TestANumberIsWhatItsCellStoresAndNotWhatItsFormatRoundsItTo(t *testing.T) {
	dir := dbtest.New(t).Dir()
	for _, c := range []struct {
		format string
		stored float64
		want   string
	}{
		{`#,##0`, 1234.5, "1234.5"}, {`"¥"#,##0;[Red]"¥"#,##0`, -500, "-500"}, {`#,##0_);\(#,##0\)`, -1500, "-1500"},
		{`#,##0"円"`, 79600, "79600"}, {`General`, 0.30000000000000004, "0.3"}, {`0%`, 0.15, ""},
	} {
		book := excelize.NewFile()
		put(t, book, "Sheet1", [][]string{{"品名", "金額", "区分"}, {"机", "", "備品"}, {"棚", "1"}, {"箱", "2"}})
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
		must(t, err)
		must(t, book.SetCellValue("Sheet1", "B2", c.stored))
		must(t, book.SetCellStyle("Sheet1", "B2", "B2", style))
		s := read(t, saved(t, book), sheet.Tasks)
		s.ProposeForm(dir, dbtest.GA, "購入")
		s.Form.Questions[1].Unit = "円"
		equal(t, answered(t, s)[0].Answers["q2"], c.want)
	}
}

func TestAnAmountMergedOverSeveralRowsCountsOnce(t *testing.T) {
	book := excelize.NewFile()
	put(t, book, "Sheet1", [][]string{{"品名", "金額", "区分"}, {"机", "900", "備品"}, {"椅子", "", "備品"}})
	must(t, book.MergeCell("Sheet1", "B2", "B3"))
	equal(t, pluck(asNewForm(t, dbtest.New(t).Dir(), saved(t, book)), answerTo("q2")), []string{"900", ""})
}

func TestExportedAnswersImportUnchanged(t *testing.T) {
	seedProperties(t)
	dir := dbtest.New(t).Dir()
	choices := []string{"なし", "-", "A、B", "=1", "007"}
	form := &forms.Form{ID: 1, Design: forms.Design{Questions: forms.Questions{
		{Key: "line", Label: "件名", Kind: db.KindLine}, {Key: "text", Label: "=内容", Kind: db.KindText},
		{Key: "number", Label: "番号", Kind: db.KindNumber, Unit: "千円"}, {Key: "date", Label: "承認日", Kind: db.KindDate},
		{Key: "choice", Label: "区分", Kind: db.KindChoice, Choices: choices},
		{Key: "choices", Label: strings.Repeat("長", 99), Kind: db.KindChoices, Choices: choices},
		{Key: "person", Label: "承認者", Kind: db.KindPerson},
	}}}
	answers := map[forms.Key]*rapid.Generator[string]{
		"line": rapid.Map(text(","), func(s string) string { return strings.TrimSpace(strings.ReplaceAll(s, "\t", " ")) }),
		"text": rapid.Map(text(",", "\n"), strings.TrimSpace), "date": rapid.Just("2028-02-29"), "person": rapid.Just("4"),
		"number":  rapid.SampledFrom([]string{"0", "-500", "0.000001", "999999999999999", "-123456789.123456", "46000"}),
		"choice":  rapid.SampledFrom(choices),
		"choices": rapid.SampledFrom(append([]string{"なし\nA、B", "-\n007"}, choices...)),
	}
	inEveryForm(t, func(t *testing.T, format sheet.Format, translate translator) {
		rapid.Check(t, func(t *rapid.T) {
			entry := anyEntry(t)
			for _, q := range form.Questions {
				entry.Answers = entry.Answers.With(q.Key, answers[q.Key].Draw(t, string(q.Key)))
			}
			approved := entry
			approved.Approver, approved.ApprovedOn = 1, today
			var file strings.Builder
			export := lists.Export{Form: form, Columns: form.Questions, Entries: yielding([]ledger.Entry{approved})}
			must(t, sheet.WriteTasks(&file, format, translate, office{}, export))
			s := read(t, file.String(), sheet.Tasks)
			s.UseForm(dir, form)
			row := answered(t, s)[0]
			row.Origin = ledger.Origin{}
			equal(t, row, sheet.TaskRow{Line: 2, Entry: entry})
		})
	})
}

func TestADateWithoutAYearFollowsTheDateAboveIt(t *testing.T) {
	rows := asNewForm(t, dbtest.New(t).Dir(), "品名,購入日,金額\n机,2024/12/20,1\n棚,12/5,2\n箱,,3\n台,1/9,4\n")
	equal(t, pluck(rows, answerTo("q2")), []string{"2024-12-20", "2024-12-05", "", "2025-01-09"})
}

func TestTheAnswerNoneIsExportedAsItWasGiven(t *testing.T) {
	questions := forms.Questions{
		{Key: "gap", Label: "差異", Kind: db.KindChoice, Choices: []string{"なし", "あり"}},
		{Key: "remarks", Label: "備考", Kind: db.KindLine},
	}
	export := func(format sheet.Format) string {
		var file strings.Builder
		rows := func(yield func(sheet.AnswerRow, error) bool) {
			yield(sheet.AnswerRow{Answers: forms.Answers{"gap": "なし", "remarks": "-"}}, nil)
		}
		must(t, sheet.WriteAnswers(&file, format, office{}, nil, questions, rows))
		return file.String()
	}
	equal(t, export(sheet.CSV), "\uFEFF差異,備考\r\nなし,'-\r\n")
	book, err := excelize.OpenReader(strings.NewReader(export(sheet.XLSX)))
	must(t, err)
	cells, err := book.GetRows(book.GetSheetName(0))
	must(t, err)
	equal(t, cells[1], []string{"なし", "-"})
}

func TestANumberInAUnitThatItsQuestionLacksIsFlaggedAndKept(t *testing.T) {
	rows := asNewForm(t, dbtest.New(t).Dir(), "品名,数量\n机,1\n棚,2\n台,3\n鍵,4\na,1\nb,2\nc,3\nd,4\n箱,5個\nペン,24本\n")
	pens := rows[len(rows)-1]
	equal(t, []any{pens.Form.Questions[1].Kind, pens.Form.Questions[1].Unit}, []any{db.KindNumber, ""})
	equal(t, []any{pens.Answers["q2"], pens.Body, pens.Warnings[0].Key},
		[]any{"", "数量: 24本", db.MessageKey("sheet.warn.number")})
}

func TestFencesAndFootnotesAroundAPastedTableAreNoTasks(t *testing.T) {
	for _, pasted := range []string{
		"```\n件名\t状況\n鍵\t完了\n```\n", "```csv\n件名,状況\n鍵,完了\n```", "~~~\n件名\n鍵\n~~~\n",
		"| 件名 | 状況 |\n|---|:--:|\n| 鍵 | 完了 |\n", "件名|状況\n鍵|完了\n",
		"件名,状況\n鍵,完了\n※月末に消します,\n", "件名,状況\n鍵,完了\n\n※1 月末に消します,※2 総務が記入\n",
	} {
		equal(t, pluck(tasksOf(t, pasted), title), []string{"鍵"})
	}
	equal(t, pluck(tasksOf(t, "件名\nA|B の比較\n鍵\n"), title), []string{"A|B の比較", "鍵"})
	equal(t, tasksOf(t, "件名,詳細\n鍵,\"a\n```\nb\"\n")[0].Body, "a\n```\nb")
}
