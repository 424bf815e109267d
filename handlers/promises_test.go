package handlers_test

import (
	"math"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	"tasuki/db/activity"
	. "tasuki/db/dbtest"
	"tasuki/db/imports"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/views/link"
)

func TestAForwardedRequestSaysWhereItWent(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Ask(t, Seller, GA, "VPN の設定")
	clerk := s.Browser(t, Clerk)
	sent := clerk.Post("/tasks/1/forward", "version", "2", "to", "IT", "reason", "ネットワークの件です")
	contains(t, clerk.Get(sent.Location()), http.StatusOK, "情報システム部へ転送")

	colleague := s.Browser(t, Clerk2)
	gone := colleague.Get(colleague.Get("/t/GA-1").Location())
	contains(t, gone, http.StatusNotFound, "情報システム部へ転送")
	Equal(t, strings.Contains(gone.Body, "VPN"), false)
	Equal(t, strings.Contains(s.Browser(t, Admin).Get("/tasks/1").Body, "転送"), false)

	engineer := s.Browser(t, Engineer)
	contains(t, engineer.Get("/tasks/1"), http.StatusOK, "旧 GA-1")
	for _, query := range []string{"GA-1 VPN", "ネットワークの件"} {
		contains(t, engineer.Get("/search?q="+url.QueryEscape(query)), http.StatusOK, `data-task="1"`)
	}
}

func TestATaskPageSaysWhatHoldsItUpAndWhatFollows(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Do(t, Clerk, s.Ask(t, Seller, GA, "名刺"), tasks.SendBack)
	for range activity.HistoryPage {
		Get(s.Tasks.Comment(s.Ctx, s.As(Clerk), 1, "その後いかがですか")).Must(t)
	}
	contains(t, s.Browser(t, Seller).Get("/tasks/1"), http.StatusOK, "情報が足りません")

	parent := s.Add(t, GALead, "親", "body", "@山本 さんにも共有")
	part := s.Under(t, parent, IT)
	lead := s.Browser(t, GALead)
	contains(t, lead.Get(link.Task(parent)), http.StatusOK, "残りは 1 件です", "山本 由美")
	contains(t, lead.Get(link.Task(part)), http.StatusOK, "GA-2 も完了になります")
	s.Do(t, Engineer, part, tasks.Decline)
	contains(t, lead.Get(link.Task(parent)), http.StatusOK, "お断りされたサブタスク", "鈴木 一郎")
}

func TestThePagesNameWhoWouldReadAConfidentialTask(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	unsent := s.Draft(t, Seller, IT, "相談", "confidential", "true")
	contains(t, s.Browser(t, Seller).Get(link.Draft(unsent)), http.StatusOK, "山本 由美", "中村 誠")

	id := s.Add(t, GALead, "検討", "confidential", "true")
	lead := s.Browser(t, GALead)
	contains(t, lead.Get(link.Task(id)), http.StatusOK, "営業部（閲覧：伊藤 三郎）")
	contains(t, lead.Get(link.Task(id)+"/edit"), http.StatusOK, "外すと", "田中 次郎")
	asked := lead.Post(link.Task(id)+"/forward", "version", "1", "to", "IT", "reason", "お願いします")
	contains(t, asked, http.StatusUnprocessableEntity, "山本 由美", `value="お願いします"`, `name="confirmed"`)

	program := s.Program(t, GALead)
	for body, status := range map[string]int{
		`{"title": "調査", "department": "IT", "parent": 2}`:                    http.StatusUnprocessableEntity,
		`{"title": "調査", "department": "IT", "parent": 2, "confirmed": true}`: http.StatusCreated,
		`{"title": "調査", "department": "SALES", "parent": 2}`:                 http.StatusCreated,
	} {
		OK(t, program.Do(http.MethodPost, "/api/v1/tasks", "application/json", strings.NewReader(body)).Expect(status))
	}
}

func TestAnAdminSeesWhatFollowsBeforeItDoes(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	secret := s.Ask(t, Seller, GA, "極秘の相談", "confidential", "true")
	admin := s.Browser(t, Admin)
	for address, successor := range map[string]string{
		"/admin/people/2/deactivate": db.Decimal(SalesLead), "/admin/departments/1/close": "SALES",
	} {
		preview := admin.Post(address, "successor", successor)
		contains(t, preview, http.StatusOK, "伊藤 三郎 さんが、機密のタスク 1 件", `name="shown" value="5"`)
		Equal(t, strings.Contains(preview.Body, "極秘"), false)
		contains(t, admin.Post(address, "successor", successor, "confirmed", "true", "shown", ""), http.StatusOK, "伊藤 三郎")
	}

	promote := []string{"version", "1", "login", "clerk", "name", "鈴木 一郎", "department", "GA", "lead", "true"}
	contains(t, admin.Post("/admin/people/3", promote...), http.StatusUnprocessableEntity, "鈴木 一郎 さんが、機密のタスク 1 件")
	Equal(t, s.Viewers(secret), []db.PersonID{GALead, Seller})
	OK(t, admin.Post("/admin/people/3", append(promote, "confirmed", "true", "shown", "3")...).Expect(http.StatusSeeOther))

	// A lead's form comes with the tick, which does not follow them to another department.
	contains(t, admin.Get("/admin/people/2"), http.StatusOK, `name="lead_of" value="GA"`)
	OK(t, admin.Post("/admin/people/2", "version", "1", "login", "galead", "name", "佐藤 花子",
		"department", "SALES", "lead", "true", "lead_of", "GA").Expect(http.StatusSeeOther))
	Equal(t, [2]bool{s.As(GALead).WorksIn(Sales), s.As(GALead).Leads(Sales)}, [2]bool{true, false})
}

func TestWhatCannotBeUndoneIsAskedAboutFirst(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Source(t, "https://news.example/feed", false)
	s.Program(t, Admin)
	OK(t, s.Org.AddHolidays(s.Ctx, s.As(Admin), 20270813, 0, "夏休み"))
	Get(s.Tasks.Comment(s.Ctx, s.As(Admin), s.Add(t, Admin, "仕事"), "誤記")).Must(t)
	job := imports.Import{Department: HR, Name: "台帳.xlsx"}
	Get(s.Imports.Import(s.Ctx, s.As(Admin), job, Entries(3), func(int) {})).Must(t)
	admin := s.Browser(t, Admin)
	for address, names := range map[string]string{
		"/admin/sources/1/remove": "news.example", "/settings/tokens/1/revoke": "test", "/admin/holidays/remove": "8/13",
		"/tasks/1/comments/2/remove": "誤記", "/boards/HR/imports/1/undo": "台帳.xlsx",
	} {
		form := []string{"version", "1", "day", "2027-08-13"}
		contains(t, admin.Post(address, form...), http.StatusUnprocessableEntity, names, `name="confirmed"`)
		OK(t, admin.Post(address, append(form, "confirmed", "true")...).Expect(http.StatusSeeOther))
	}

	OK(t, admin.Post("/boards/HR/forms", "title", "証明書").Expect(http.StatusSeeOther))
	removed := admin.Post("/forms/1/retire")
	contains(t, admin.Get(removed.Location()), http.StatusOK, "/forms/1/restore")
	contains(t, admin.Get(admin.Post("/forms/1/restore").Location()), http.StatusOK, "証明書")
}

func TestHomeGoesOnWithTheSameListAndTheNextDay(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	for range 9 {
		s.Ask(t, Seller, IT, "配線", "wanted_by", "2027/1/13")
		s.Ask(t, Clerk, Sales, "見積もり")
	}
	dual := s.Browser(t, Dual)
	contains(t, dual.Get("/home"), http.StatusOK, `href="/home/unclaimed"`)
	Equal(t, strings.Count(dual.Get("/home/unclaimed").Body, "data-task="), 18)
	Equal(t, strings.Count(s.Program(t, Dual).Get("/api/v1/turn").Body, `"number"`), 18)

	OK(t, s.Activity.MarkRead(s.Ctx, s.As(Dual), math.MaxInt64))
	s.RunJob(t, "digest")
	Equal(t, len(s.Notices(t, Dual)), 1)
	OK(t, dual.Get("/digest").Expect(http.StatusOK))
	Equal(t, len(s.Notices(t, Dual)), 0)

	stream := Get(dual.Listen("watch=today/")).Must(t)
	defer stream.Close()
	s.RunJob(t, "midnight")
	s.Pass(14 * time.Hour)
	s.RunJob(t, "midnight")
	Equal(t, stream.Hears(string(db.KeyToday)), true)
}
