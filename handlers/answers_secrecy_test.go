package handlers_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
)

// secretAmount is an answer that is looked for in each of its spellings.
const secretAmount = "7319731"

func hasSecretAmount(text string) bool {
	return strings.Contains(strings.ReplaceAll(text, ",", ""), secretAmount)
}

// answersSeenBy is everythingSeenBy, and all else that could show or add up the answers to the first form.
func answersSeenBy(t *testing.T, s *apptest.Site, person db.PersonID, ids ...db.TaskID) string {
	browser, program := s.Browser(t, person), s.Program(t, person)
	seen := everythingSeenBy(browser, program, ids...)
	for _, address := range []string{"/forms/1/ledger", "/requests/new", "/search?q=3197", "/asked", "/attachments/1"} {
		answer := browser.Get(address)
		seen += answer.Body + browser.Get(answer.Location()).Body
	}
	for _, code := range []string{"GA", "SALES", "IT"} {
		for _, view := range []string{"/table?form=1&status=all", "/export.csv?form=1&status=all", "/report?by=year"} {
			seen += browser.Get("/boards/"+code+view).Body + browser.Get("/boards/"+code+view+"&asked=1").Body
		}
	}
	seen += program.Get("/api/v1/forms/1/ledger").Body + program.Get("/api/v1/search?q=3197").Body
	for _, id := range ids {
		task := "/tasks/" + db.Decimal(id)
		seen += browser.Get(task + "/edit").Body
		seen += program.Get("/api/v1"+task).Body + program.Get("/api/v1"+task+"/history").Body
	}
	return submissionKey.ReplaceAllString(seen, "")
}

// requireSecretAmountReaches holds pages, the API and mail to the same list of people.
func requireSecretAmountReaches(t *testing.T, s *apptest.Site, mailed func() map[string]bool, readers ...db.PersonID) {
	t.Helper()
	for _, person := range s.Dir().ActivePeople() {
		reads := slices.Contains(readers, person.ID)
		if hasSecretAmount(answersSeenBy(t, s, person.ID, 1, 2, 3, 4)) != reads || mailed()[person.Email] && !reads {
			t.Errorf("%s should find the amount: %v", person.Login, reads)
		}
	}
}

func withSecretAmountInMail(t *testing.T, s *apptest.Site) func() map[string]bool {
	server := withMail(t, s)
	return func() map[string]bool {
		s.RunJob(t, "mail")
		mailed := map[string]bool{}
		for _, message := range server.Messages() {
			mailed[message.To] = mailed[message.To] || hasSecretAmount(message.Text)
		}
		return mailed
	}
}

func TestAnAnswerReachesOnlyItsAuthorAndApproverUntilItIsApproved(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	mailed, rooms := withSecretAmountInMail(t, s), []*chatRoom{withChat(t, s, GALead), withChat(t, s, SalesLead)}
	form := s.SaveForm(t, Purchase())
	before := answersSeenBy(t, s, GALead, 1) + answersSeenBy(t, s, Seller2, 1)
	s.Signals()
	id := s.Fill(t, Seller, form.ID, "item", "相談", "amount", secretAmount)
	OK(t, s.Refer(Seller, id, tasks.Submit, SalesLead))
	s.Do(t, SalesLead, id, tasks.SendBack)
	s.Do(t, Seller, id, tasks.Resubmit)
	for _, signal := range s.Signals() {
		for _, person := range signal.People {
			Equal(t, person == Seller || person == SalesLead, true)
		}
	}
	runChats(t, s, time.Second)
	Equal(t, len(rooms[0].heard())+len(rooms[1].heard()), 0)
	Equal(t, answersSeenBy(t, s, GALead, 1)+answersSeenBy(t, s, Seller2, 1) == before, true)
	requireSecretAmountReaches(t, s, mailed, Seller, SalesLead)
	Equal(t, mailed()["saleslead@office.example"], true)

	OK(t, s.Edit(t, Seller, id, db.FieldConfidential, "true"))
	s.Do(t, SalesLead, id, tasks.Approve)
	requireSecretAmountReaches(t, s, mailed, Seller, SalesLead, GALead)
}

func TestAStepsReceiverFindsNoTraceOfWhatItDoesNotShow(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	mailed, room := withSecretAmountInMail(t, s), withChat(t, s, Engineer)
	id := s.Fill(t, Admin, s.SaveForm(t, NewHire()).ID, "name", "山田", "start", "2027/2/15", "salary", "1", "pc", "要")
	s.Do(t, Admin, id, tasks.Submit)
	s.Do(t, Clerk, id, tasks.Accept)
	OK(t, s.Answer(t, Clerk, id, "salary", secretAmount, "start", "2027/3/1"))
	runChats(t, s, time.Second)
	Equal(t, []bool{len(room.heard()) > 0, hasSecretAmount(strings.Join(room.heard(), ""))}, []bool{true, false})
	requireSecretAmountReaches(t, s, mailed, Admin, GALead, Clerk, Clerk2)
}
