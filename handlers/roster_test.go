package handlers_test

import (
	"net/http"
	"testing"

	"tasuki/db"
	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
	"tasuki/views/link"
)

func rosterPreview(admin *drive.Client, kind, csv string) string {
	return admin.Upload("/admin/"+kind+"/import", "名簿.csv", []byte(csv)).Location()
}

func TestAprilsRosterShowsAndAppliesItsDifferences(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	secret := s.Ask(t, Seller, GA, "相談", "confidential", "true")
	held := s.Add(t, SalesLead, "見積もり", "assignee", "seller2")
	admin := s.Browser(t, Admin)
	address := rosterPreview(admin, "people", `ログインID,氏名,部署,責任者
admin,管理太郎,人事部,○
galead,佐藤 花子,営業部,
clerk,鈴木 一郎,総務部,○
clerk2,田中 次郎,総務部,
saleslead,伊藤 三郎,営業部,課長代理
seller,高橋 美咲,営業部,
dual,中村 誠,営業部,
kato,加藤 新,情報システム部,
`)
	contains(t, admin.Get(address), http.StatusOK, "人事部の責任者になります", "異動：総務部 → 営業部", "総務部の責任者ではなくなります",
		"鈴木 一郎 さんが、機密のタスク 1 件", "4 件を取り込む", `name="leaver" value="7"`, `name="leaver" value="8"`)
	Equal(t, s.Viewers(secret), []db.PersonID{GALead, Seller})

	ticked := []string{"shown", db.Decimal(Clerk), "leaver", db.Decimal(Seller2)}
	contains(t, admin.Post(address, ticked...), http.StatusOK, "渡辺 翔 さんはすぐにログインできなくなり")
	OK(t, admin.Post(address, append(ticked, "confirmed", "true")...).Expect(http.StatusSeeOther))

	dir := s.Dir()
	Equal(t, s.Viewers(secret), []db.PersonID{Clerk, Seller})
	Equal(t, dir.Holders(access.Leads(Sales), access.Leads(HR)), []db.PersonID{Admin, SalesLead})
	Equal(t, [2]bool{dir.IsActive(Seller2), dir.IsActive(Engineer)}, [2]bool{false, true})
	Equal(t, s.Task(t, SalesLead, held).Assignee, 0)
	// What the roster has no column for stays as it was.
	Equal(t, [2]bool{s.As(Admin).Admin, s.As(Dual).WorksIn(IT)}, [2]bool{true, true})
	Equal(t, dir.Person(Seller).Name+dir.Person(Clerk).Email, "髙橋 美咲clerk@office.example")
}

func TestARostersClashesAreNamedAndNothingIsImported(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	admin := s.Browser(t, Admin)
	const people, departments = "ログインID,氏名,部署\nkato,加藤 新,総務部\n", "部署コード,部署名\nPR,広報室\n"
	for _, c := range []struct{ kind, csv, named string }{
		{"people", people + "clerk,鈴木 二郎,営業部\n", "「clerk」は 鈴木 一郎 さんが使っています"},
		{"people", people + "kato,加藤 旧,営業部\n", "kato"},
		{"people", people + "clerk,鈴木 一郎,総務部\nclerk,鈴木 一郎,営業部\n", "2 回載っています"},
		{"people", people + "galead,佐藤 花子,営業部\n", "総務部の責任者がいなくなります"},
		{"departments", departments + "GA,法務部\n", "「GA 総務部」"},
		{"departments", departments + "SOUMU,総務部\n", "「GA 総務部」"},
	} {
		address := rosterPreview(admin, c.kind, c.csv)
		contains(t, admin.Get(address), http.StatusOK, c.named)
		OK(t, admin.Post(address).Expect(http.StatusUnprocessableEntity))
	}
	Equal(t, [2]int{len(s.Dir().People), len(s.Dir().Departments)}, [2]int{int(Dual), int(HR)})
}

func TestAnExportedRosterChangesNothing(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	OK(t, s.Transfer(Dual, org.Post{Department: Sales}, org.Post{Department: IT, Lead: true}, org.Post{Department: HR}))
	admin := s.Browser(t, Admin)
	for _, kind := range []string{"people", "departments"} {
		exported := admin.Get("/admin/" + kind + "/export.csv").Body
		contains(t, admin.Get(rosterPreview(admin, kind, exported)), http.StatusOK, ">0 件を取り込む")
	}
}

func TestARosterAddsItsDepartmentsAndProposesTheirHeadsAsLeads(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	admin := s.Browser(t, Admin)
	address := rosterPreview(admin, "people", `ログインID,氏名,部署,兼務,役職
kato,加藤 新,法務部,,法務部長
kondo,近藤 守,法務,広報室,課長代理
mori,森 直樹,広報室,,副室長
clerk,鈴木 一郎,総務部,,課　長
galead,佐藤 花子,総務部,,主任
`)
	contains(t, admin.Get(address), http.StatusOK, "法務部のコード", `value="D2"`, "役職が「法務部長」なので", "責任者がいません：")
	contains(t, admin.Post(address, "code.法務部", "GA", "code.広報室", "PR"), http.StatusUnprocessableEntity, `value="PR"`)
	Equal(t, len(s.Dir().Departments), int(HR))

	OK(t, admin.Post(address, "code.法務部", "legal").Expect(http.StatusSeeOther))
	dir := s.Dir()
	legal, publicity := Get(dir.DepartmentByCode("LEGAL")).Must(t), Get(dir.DepartmentByCode("D2")).Must(t)
	Equal(t, []int{len(dir.Departments), len(legal.Members), len(publicity.Members)}, []int{int(HR) + 2, 2, 2})
	Equal(t, dir.NamesOf(dir.Holders(access.Leads(legal.ID))), []string{"加藤 新"})
	Equal(t, len(publicity.Leads), 0)
	Equal(t, dir.Holders(access.Leads(GA)), []db.PersonID{GALead, Clerk})

	// A column that says who leads has the last word.
	address = rosterPreview(admin, "people", "ログインID,氏名,部署,役職,責任者\nclerk2,田中 次郎,総務部,部長,\n")
	contains(t, admin.Get(address), http.StatusOK, ">0 件を取り込む")
}

func TestATransfersPreviewSaysThatOpenTasksStayWithTheirAssignee(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	held := s.Add(t, GALead, "棚卸し", "assignee", "clerk")
	s.Do(t, Clerk, s.Add(t, GALead, "済んだ仕事", "assignee", "clerk"), tasks.Finish)
	admin := s.Browser(t, Admin)
	const stays = "鈴木 一郎 さんは、離れる部署の未完了のタスク 1 件を、異動後も担当します"
	contains(t, admin.Get(rosterPreview(admin, "people", "ログインID,氏名,部署\nclerk,鈴木 一郎,営業部\n")), http.StatusOK, stays)
	moved := []string{
		"version", db.Decimal(s.Dir().Person(Clerk).Version), "login", "clerk", "name", "鈴木 一郎", "department", "SALES",
	}
	contains(t, admin.Post(link.Person(Clerk), moved...), http.StatusUnprocessableEntity, stays)
	OK(t, admin.Post(link.Person(Clerk), append(moved, "confirmed", "true")...).Expect(http.StatusSeeOther))
	Equal(t, s.MyTurn(t, Clerk), []db.TaskID{held})
}
