package db_test

import (
	"strings"
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
)

func TestTidyingATextChangesNoFigureSignOrCell(t *testing.T) {
	for sent, want := range map[string]string{
		"\n  - ５，０００円\r\n\r\nC:\\_旧\\*.xlsx 　\r\n": "\n  - ５，０００円\n\nC:\\_旧\\*.xlsx",
		"1\v2\f3\u00854\r5":     "1\n2\n3\n4\n5",
		"\t4月\t5月\r\n紙\t\t\r\n": "\t4月\t5月\n紙\t\t",
		"\t\t\r\n":              "",
	} {
		Equal(t, Get(db.Text("field.body", sent, db.MaxBody)).Must(t), want)
	}
	Equal(t, Get(db.Line("field.title", " A4*2\v3箱\t", db.MaxTitle)).Must(t), "A4*2 3箱")
}

func TestClippingLeavesAFigureWholeOrOut(t *testing.T) {
	for limit, want := range map[int]string{2: "差…", 4: "差額…", 9: "差額…", 10: "差額-15,000…", 12: "差額-15,000円です"} {
		Equal(t, db.Clip("差額-15,000円です", limit), want)
	}
	Equal(t, db.Clip("20270115", 5), "2027…")
	Equal(t, db.Clip(strings.Repeat("1", 200), 100), strings.Repeat("1", 99)+"…")
}

func TestAListIsPartedAtEveryCommaButAFiguresOwn(t *testing.T) {
	for typed, want := range map[string][]string{
		"月次, 急ぎ，備品、契約､設備\n経費,,": {"月次", "急ぎ", "備品", "契約", "設備", "経費"},
		"1,000円以上,５，０００，０００円":   {"1,000円以上", "５，０００，０００円"},
		"2026,100周年,1,2、300":    {"2026", "100周年", "1", "2", "300"},
		"Q1,2026,第2，２０２６年度":     {"Q1", "2026", "第2", "２０２６年度"},
		"1,000,2026,a,100":      {"1,000", "2026", "a", "100"},
	} {
		Equal(t, db.SplitList(typed), want)
	}
}
