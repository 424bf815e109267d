package handlers_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	"tasuki/db/activity"
	. "tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/views/link"
)

func TestTheRelayRemembersWhatALongConversationHasPushedOffThePage(t *testing.T) {
	s := apptest.New(t)
	clerk, task := s.Browser(t, Clerk), link.Task(s.Ask(t, Seller, GA, "名刺"))
	post := func(action string, fields ...string) {
		t.Helper()
		s.Pass(24 * time.Hour)
		OK(t, clerk.Post(task+action, fields...).Expect(http.StatusSeeOther))
	}
	post("/accept", "version", "2")
	post("/hold", "version", "3", "text", "紙の入荷待ちです")
	post("", "version", "4", "assignee", db.Decimal(Clerk2))
	post("", "version", "5", "priority", "high")
	for range activity.HistoryPage {
		OK(t, clerk.Post(task+"/comments", "text", "確認中").Expect(http.StatusSeeOther))
	}
	top, _, _ := strings.Cut(clerk.Get(task).Body, `class="task-rail"`)
	holds(t, top, "<span>1/12(火)</span>", "<span>1/13(水)</span>", "1/15(金)から", "保留にしました", "紙の入荷待ちです")
}

func TestARequestWhoseApproverHasLeftSaysWhatToDo(t *testing.T) {
	s := apptest.New(t)
	id := s.Fill(t, Seller, s.SaveForm(t, Purchase()).ID, "item", "机")
	OK(t, s.Refer(Seller, id, tasks.Submit, SalesLead))
	OK(t, s.Deactivate(SalesLead, Seller2))
	top, _, _ := strings.Cut(s.Browser(t, Seller).Get(link.Task(id)).Body, `class="task-rail"`)
	holds(t, top, "依頼者に戻りました。ほかの承認者を選んで")
	Equal(t, strings.Contains(top, "<span>管理</span>"), false)
}
