package handlers_test

import (
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
	"tasuki/handlers/jobs"
	"tasuki/handlers/outbound/outboundtest"
)

// runChats runs the job as often as the server does, while some time passes.
func runChats(t *testing.T, s *apptest.Site, duration time.Duration) {
	for range duration / (time.Second / 2) {
		s.RunJob(t, "chat")
		s.Pass(time.Second / 2)
	}
}

func setChat(t *testing.T, s *apptest.Site, lead db.PersonID, address string) {
	department := *s.Dir().Department(s.Dir().Person(lead).Home)
	department.Chat = org.Chat{Service: db.ChatGoogleChat, URL: address}
	OK(t, s.Org.ConfigureDepartment(s.Ctx, s.As(lead), department))
}

// A space is one in Google Chat. It takes one message a second by the test's clock, from all its webhooks together.
type space struct {
	URL string

	mu      sync.Mutex
	last    time.Time
	heard   []string // the tasks' numbers
	refused int
}

// startSpace runs a space that first gives some answers, of which 429 comes with a Retry-After of 20 seconds.
func startSpace(t *testing.T, s *apptest.Site, answers ...int) *space {
	room := &space{}
	room.URL = outboundtest.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		room.mu.Lock()
		defer room.mu.Unlock()
		body, _ := io.ReadAll(r.Body)
		switch {
		case len(answers) > 0:
			if answers[0] == http.StatusTooManyRequests {
				w.Header().Set("Retry-After", "20")
			}
			w.WriteHeader(answers[0])
			answers = answers[1:]
			room.refused++
		case s.Now().Sub(room.last).Abs() < time.Second:
			w.WriteHeader(http.StatusTooManyRequests)
			room.refused++
		default:
			room.last = s.Now()
			room.heard = append(room.heard, regexp.MustCompile(`[A-Z]+-\d+`).FindString(string(body)))
		}
	}) + "/v1/spaces/A/messages"
	return room
}

func (room *space) want(t *testing.T, refused int, heard ...string) {
	t.Helper()
	room.mu.Lock()
	defer room.mu.Unlock()
	Equal(t, room.heard, heard)
	Equal(t, room.refused, refused)
}

func TestASharedSpaceGetsTenMessagesInOrderInTenSeconds(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	room := startSpace(t, s)
	setChat(t, s, GALead, room.URL+"?token=affairs")
	setChat(t, s, SalesLead, room.URL+"?token=sales")
	var want []string
	for i := 1; i <= 5; i++ {
		s.Ask(t, Seller, GA, "名刺")
		s.Ask(t, Clerk, Sales, "見積")
		want = append(want, "GA-"+db.Decimal(i), "SALES-"+db.Decimal(i))
	}
	runChats(t, s, 10*time.Second)
	room.want(t, 0, want...)
}

func TestLaterMessagesWaitOutARetryAfterButNotAMessageThatIsRefusedForGood(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	room := startSpace(t, s, http.StatusBadRequest, http.StatusTooManyRequests)
	setChat(t, s, GALead, room.URL)
	s.Ask(t, Seller, GA, "一")
	s.Ask(t, Seller, GA, "二")
	runChats(t, s, 2*time.Second)
	s.Ask(t, Seller, GA, "三")
	runChats(t, s, 19*time.Second)
	room.want(t, 2)
	runChats(t, s, 2*time.Second)
	room.want(t, 2, "GA-2", "GA-3")
	Equal(t, len(outboxOf(t, s).Failing), 1)
}

func TestAChatCarriesOnOnceItsAddressOrTheClockIsCorrected(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	room, today := startSpace(t, s, http.StatusNotFound, http.StatusNotFound), s.Now()
	setChat(t, s, GALead, room.URL)
	s.SetTime(today.AddDate(1, 0, 0))
	s.Ask(t, Seller, GA, "名刺")
	runChats(t, s, time.Second)
	s.RunJob(t, "clock")
	s.SetTime(today)
	s.RunJob(t, "clock")
	runChats(t, s, 2*time.Second)
	room.want(t, 2)
	s.Browser(t, GALead).Post("/boards/GA/settings", "version", "2", "service", "google_chat", "url", room.URL+"?new")
	runChats(t, s, time.Second)
	room.want(t, 2, "GA-1")
}

func TestAChatThatHangsDelaysNoOther(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	release, affairs := make(chan struct{}), withChat(t, s, GALead)
	setChat(t, s, SalesLead, outboundtest.Serve(t, func(http.ResponseWriter, *http.Request) { <-release }))
	s.Ask(t, Clerk, Sales, "見積")
	for range 3 {
		s.Ask(t, Seller, GA, "名刺")
	}
	all := s.App.Jobs()
	job := all[slices.IndexFunc(all, func(job jobs.Job) bool { return job.Name == "chat" })]
	arrived := drive.Eventually(patience, func() bool {
		s.Pass(time.Second)
		return job.RunOnce(s.Ctx, s.Now()) == nil && len(affairs.heard()) >= 3
	})
	close(release)
	OK(t, job.Finish())
	Equal(t, arrived && len(affairs.heard()) == 3, true)
	Equal(t, outboxOf(t, s).Waiting, 0)
}

func TestABulkActionIsOneMessageInAChat(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	sales := withChat(t, s, SalesLead)
	var refs []tasks.Ref
	for _, title := range []string{"うっかり", "名刺", "用紙", "封筒"} {
		refs = append(refs, s.Task(t, Seller, s.Ask(t, Seller, GA, title)).Ref())
	}
	Get(s.Tasks.ChangeAll(s.Ctx, s.As(GALead), refs, tasks.Bulk{Step: tasks.Step{Verb: tasks.Accept}})).Must(t)
	OK(t, s.Edit(t, GALead, refs[0].ID, db.FieldConfidential, "true"))
	runChats(t, s, 5*time.Second)
	Equal(t, len(sales.heard()), 1)
	for part, want := range map[string]bool{"[GA-2] 名刺 ほか 2 件": true, "[GA-4] 封筒": true, "GA-1": false} {
		Equal(t, strings.Contains(sales.heard()[0], part), want)
	}
}

func TestSubtasksThatFollowTheirParentAreOneNoticeAndOneMessage(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	parent := s.Ask(t, Seller, GA, "入社準備")
	s.Do(t, Clerk, parent, tasks.Accept)
	branch := s.Under(t, parent, 0)
	for range 5 {
		s.Do(t, Engineer, s.Under(t, parent, IT), tasks.Accept)
		s.Do(t, Engineer, s.Under(t, branch, IT), tasks.Accept)
	}
	room := withChat(t, s, Engineer)
	earlier := len(s.Notices(t, Engineer))

	s.Do(t, Seller, parent, tasks.Withdraw)
	runChats(t, s, 15*time.Second)
	Equal(t, len(room.heard()), 1)
	Equal(t, strings.Contains(room.heard()[0], "ほか 9 件"), true)

	s.Do(t, Seller, parent, tasks.Reopen)
	s.Do(t, Clerk, parent, tasks.Accept)
	Equal(t, s.Notices(t, Engineer)[earlier:], []db.EventKind{db.EventWithdrawn, db.EventRevived})
}

func TestATokenOutlivesAChangeOfRoomAndIsAskedForAgainForAnotherHost(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	lead := s.Browser(t, GALead)
	save := func(address, token string) drive.Answer {
		version := db.Decimal(s.Dir().Department(GA).Version)
		return lead.Post("/boards/GA/settings", "version", version, "service", "chatwork", "url", address, "token", token)
	}
	Equal(t, save("https://chat.example/#!rid1", "").Status, http.StatusUnprocessableEntity)
	save("https://chat.example/#!rid1", "secret")
	save("https://chat.example/#!rid2", "")
	for _, elsewhere := range []string{"https://other.example/#!rid2", "http://chat.example/#!rid2"} {
		Equal(t, askedAgain(save(elsewhere, "")), []string{"chat.token"})
	}
	want := org.Chat{Service: db.ChatChatwork, URL: "https://chat.example/#!rid2", Token: "secret"}
	Equal(t, s.Dir().Department(GA).Chat, want)
}

func TestChangingOnlyTheConfidentialityKeepsTheChat(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	lead := s.Browser(t, GALead)
	save := func(fields ...string) {
		version := db.Decimal(s.Dir().Department(GA).Version)
		OK(t, lead.Post("/boards/GA/settings", append(fields, "version", version)...).Expect(http.StatusSeeOther))
	}
	want := org.Chat{Service: db.ChatChatwork, URL: "https://chat.example/#!rid1", Token: "secret"}
	save("service", "chatwork", "url", want.URL, "token", want.Token)
	for _, service := range [][]string{nil, {"service", ""}, {"service", "chatwork"}} {
		save(append(service, "confidential", "true")...)
		Equal(t, s.Dir().Department(GA).Chat, want)
	}
	Equal(t, s.Dir().Department(GA).Confidential, true)
	save("url", "")
	Equal(t, s.Dir().Department(GA).URL, "")
}
