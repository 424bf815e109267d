package handlers_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/views/link"
)

// heldRequest is overdue, and held by Clerk until the first of February.
func heldRequest(t *testing.T) (*apptest.Site, db.TaskID) {
	s := apptest.New(t)
	id := s.Ask(t, Seller, GA, "名刺", "wanted_by", "2027/1/8")
	s.Do(t, Clerk, id, tasks.Accept)
	held := postJSON(s.Program(t, Clerk), link.Task(id)+"/hold", `{"version": 3, "until": "2027-02-01", "reason": "入荷待ち"}`)
	Equal(t, held.Find(`"held_until":"([^"]+)"`), []string{"2027-02-01"})
	return s, id
}

// listings counts the places that show Clerk's one task: Home, the menu, the digest and the API.
func listings(t *testing.T, s *apptest.Site) int {
	digest := Get(s.Lists.Digest(s.Ctx, s.Dir(), s.As(Clerk), s.Dir().Today(s.Now()))).Must(t)
	return len(s.MyTurn(t, Clerk)) + Get(s.Lists.Counts(s.Ctx, s.As(Clerk))).Must(t).MyTurn() + len(digest.Overdue) +
		len(s.Program(t, Clerk).Get("/api/v1/turn").Find(`("number")`))
}

func TestAHeldTaskIsOffEveryListUntilItsDay(t *testing.T) {
	t.Parallel()
	s, id := heldRequest(t)
	page := s.Browser(t, Seller).Get(link.Task(id)).Body
	Equal(t, strings.Contains(page, "入荷待ち") && strings.Contains(page, "2/1(月)になるか"), true)
	version := s.Task(t, Clerk, id).Version

	s.SetTime(time.Date(2027, 1, 31, 23, 59, 0, 0, Tokyo))
	s.RunJob(t, "resume")
	Equal(t, listings(t, s), 0)
	told := len(s.Notices(t, Clerk))
	s.Pass(time.Minute)
	s.RunJob(t, "resume")
	s.RunJob(t, "resume")
	Equal(t, listings(t, s), 4)
	Equal(t, s.Notices(t, Clerk)[told:], []db.EventKind{db.EventResumed})
	Equal(t, s.Task(t, Clerk, id).Version, version)
}

func TestOnlyTheRequestersWordsEndAHoldEarly(t *testing.T) {
	t.Parallel()
	s, id := heldRequest(t)
	Get(s.Tasks.Comment(s.Ctx, s.As(Clerk2), id, "まだ届きません")).Must(t)
	Get(s.Tasks.Note(s.Ctx, s.As(GALead), id, "別の店も当たります")).Must(t)
	OK(t, s.Tasks.Watch(s.Ctx, s.As(Seller), id, true))
	OK(t, s.Tasks.Watch(s.Ctx, s.As(Clerk), id, false))
	Equal(t, listings(t, s), 0)
	Get(s.Tasks.Comment(s.Ctx, s.As(Seller), id, "別の品でも構いません")).Must(t)
	Equal(t, listings(t, s), 4)
	Equal(t, slices.Contains(s.Notices(t, Clerk), db.EventResumed), true)
}

func TestAHoldTakesANewDateButNoneThatHasCome(t *testing.T) {
	t.Parallel()
	s, id := heldRequest(t)
	hold := func(until string) int {
		answer := s.Browser(t, Clerk).Post(link.Task(id)+"/hold", "version", "4", "until", until, "reason", "再入荷待ち")
		Equal(t, answer.Status == http.StatusSeeOther || strings.Contains(answer.Body, `value="再入荷待ち"`), true)
		return answer.Status
	}
	for _, until := range []string{"2027/1/12", "2026/12/1", "来月", ""} {
		Equal(t, hold(until), http.StatusUnprocessableEntity)
	}
	Equal(t, hold("１/５"), http.StatusSeeOther)
	Equal(t, s.Task(t, Seller, id).HeldUntil, 20280105)
	Equal(t, len(s.Browser(t, Seller).Get(link.Task(id)).Find(`(?s)class="standing[^/]*/b>.{0,80}(再入荷待ち)`)), 1)
	s.Do(t, Clerk, id, tasks.Start)
	Equal(t, listings(t, s), 4)
}

func TestARecurrencesMonthsAreChosenInItsForm(t *testing.T) {
	t.Parallel()
	lead := apptest.New(t).Browser(t, GALead)
	OK(t, lead.Post("/boards/GA/recurrences", "title", "棚卸し", "cadence", "last_business_day",
		"month3", "false", "month3", "true", "month6", "false", "month9", "true").Expect(http.StatusSeeOther))
	page := lead.Get("/boards/GA/settings")
	Equal(t, page.Find(`name="(month\d+)" value="true" checked`), []string{"month3", "month9"})
	Equal(t, len(page.Find(`(3月、9月 · [^<]*3/31)`)), 1)
}
