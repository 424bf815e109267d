package sheet_test

import (
	"testing"

	"tasuki/db"
	"tasuki/handlers/sheet"
)

func TestAStaffListGivesPeople(t *testing.T) {
	s := read(t, "社員名簿\n姓,名,セイ,メイ,E-mail,所属,兼務,リーダー,権限,内線\n"+
		"佐藤,花子,サトウ,ハナコ,ｓａｔｏ@example.com,営業部,総務部、経理部,○,管理者,\n"+
		"鈴木,一郎,,,suzuki@example.com,〃,-,代理,一般,201\n", sheet.People)
	got, err := s.People(s.Proposed)
	must(t, err)
	equal(t, got, []sheet.PersonRow{
		{
			Line: 3, Login: "sato", Name: "佐藤 花子", Reading: "サトウ ハナコ", Email: "sato@example.com", Department: "営業部",
			OtherDepartments: []string{"総務部", "経理部"}, Lead: true, Admin: true,
		},
		{
			Line: 4, Login: "suzuki", Name: "鈴木 一郎", Email: "suzuki@example.com", Department: "営業部",
			Unclear:  []sheet.Field{sheet.FieldLead},
			Warnings: []db.Message{db.Say("sheet.warn.unmapped_ignored", "内線"), db.Say("sheet.warn.role", "リーダー", "代理")},
		},
	})
}

func TestIncompletePeopleAndDepartmentsAreRefused(t *testing.T) {
	for content, want := range map[string]db.Message{
		"氏名,部署\n佐藤,営業部":             db.Say("sheet.no_person_columns"),
		"氏名,ログインID\n佐藤,sato\n鈴木,\n": db.Say("sheet.incomplete_person", "3"),
		"氏名,社員番号\n佐藤,1001\n,1002\n": db.Say("sheet.incomplete_person", "3"),
	} {
		s := read(t, content, sheet.People)
		_, err := s.People(s.Proposed)
		refused(t, err, want.Key, want.Args...)
	}
	for content, want := range map[string]db.Message{
		"コード\nGA": db.Say("sheet.no_department_column"),
		"コード,部署名\nGA,総務部\nHR,\n": db.Say("sheet.incomplete_department", "3"),
	} {
		s := read(t, content, sheet.Departments)
		_, err := s.Departments(s.Proposed)
		refused(t, err, want.Key, want.Args...)
	}
}

func TestAColumnThatIsNotImportedIsWarnedOfOnce(t *testing.T) {
	s := read(t, "氏名,ログインID,内線\n佐藤,sato,\n鈴木,suzuki,201\n加藤,kato,202\n", sheet.People)
	people, err := s.People(s.Proposed)
	must(t, err)
	equal(t, []int{len(people[0].Warnings), len(people[1].Warnings), len(people[2].Warnings)}, []int{0, 1, 0})
}
