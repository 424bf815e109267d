package sheet_test

import (
	"strings"
	"testing"

	"tasuki/db/dbtest"
	"tasuki/handlers/sheet"
)

func TestAFormIsNamedAfterTheSheetsTitleOrElseItsFile(t *testing.T) {
	const table = "受付日,申請者,金額\n2026/4/1,佐藤,3000\n"
	for above, want := range map[string]string{
		"": "備品",
		"2026年度 慶弔見舞金 管理台帳\n,,総務部\n": "慶弔見舞金",
		"山田商事\n郵便物管理簿（令和8年度）\n":      "郵便物",
		"社用車の予約\n": "社用車の予約",
		"※台帳は毎週更新します\n2026/4/1\n,,総務部\n": "備品",
	} {
		read := dbtest.Get(sheet.Read(t.Context(), strings.NewReader(above+table), sheet.Tasks, sheet.Choices{})).Must(t)
		dbtest.Equal(t, read.FormTitle("備品台帳.csv"), want)
	}
}
