package handlers_test

import (
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
	"tasuki/views/link"
)

const plantedWord = "鼈甲飴"

func postJSON(program *drive.Client, address, body string) drive.Answer {
	return program.Do(http.MethodPost, "/api/v1"+address, "application/json", strings.NewReader(body))
}

// An onlooker is somebody from whom a note is kept.
type onlooker struct {
	browser, program *drive.Client
	before           map[string]string
}

// addressesOf fills in every route that can be read, for one task and each of its events.
func addressesOf(s *apptest.Site, t *tasks.Task) (addresses []string) {
	// The stream is checked by its signals. The others answer at random or with the state of the machine.
	skipped := []string{"/events", "/static/{file}", "/api/v1/feed", "/admin", "/auth/oidc/callback"}
	word := url.QueryEscape(plantedWord)
	queries := []string{"", "?q=" + word, "?q=" + url.QueryEscape(t.Title) + "+-" + word, "?status=all&asked=1&read=1"}
	for _, route := range s.App.Routes {
		pattern, isRead := strings.CutPrefix(route, "GET ")
		if !isRead || slices.Contains(skipped, pattern) {
			continue
		}
		for i, code := range []string{"GA", "SALES", "IT"} {
			address := strings.NewReplacer("{id}", db.Decimal(t.ID), "{number}", t.Number, "{code}", code, "{$}", "",
				"{pile}", []string{"mine", "unclaimed", "waiting"}[i], "{comment}", db.Decimal(3+i)).Replace(pattern)
			for _, query := range queries {
				addresses = append(addresses, address+query)
			}
		}
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

// firstView is the time and the random ID that the feed's links carry.
var firstView = regexp.MustCompile(`(at|ranking)=[\w-]+`)

func (o *onlooker) look(addresses []string) map[string]string {
	seen := map[string]string{}
	for _, address := range addresses {
		client := o.browser
		if strings.HasPrefix(address, "/api/") {
			client = o.program
		}
		answer := client.Get(address)
		page := submissionKey.ReplaceAllString(answer.Body, "")
		seen[address] = db.Decimal(answer.Status) + firstView.ReplaceAllString(page, "")
	}
	return seen
}

// noteSite has a request to GA from Seller, who has a post there too. Mail and every department's chat are on.
type noteSite struct {
	*apptest.Site
	t    *testing.T
	task db.TaskID
	sent func() (mails, posts []string)
}

func newNoteSite(t *testing.T) noteSite {
	s := apptest.New(t)
	OK(t, s.Transfer(Seller, org.Post{Department: Sales}, org.Post{Department: GA}))
	mail := withMail(t, s)
	rooms := []*chatRoom{withChat(t, s, GALead), withChat(t, s, SalesLead), withChat(t, s, Engineer)}
	id := s.Ask(t, Seller, GA, "名刺", "wanted_by", "2027/1/8")
	s.Do(t, Clerk, id, tasks.Accept)
	OK(t, s.Tasks.Watch(s.Ctx, s.As(Seller2), id, true))
	return noteSite{s, t, id, func() (mails, posts []string) {
		s.RunJob(t, "digest")
		s.RunJob(t, "mail")
		for Get(s.Activity.Outbox(s.Ctx, s.As(Admin))).Must(t).Waiting > 0 {
			runChats(t, s, time.Second)
		}
		for _, message := range mail.Messages() {
			mails = append(mails, message.To+" "+message.Subject+message.Text)
		}
		return mails, slices.Concat(rooms[0].heard(), rooms[1].heard(), rooms[2].heard())
	}}
}

// unnoticed checks that some work changes no byte that the onlookers can read, and sends them nothing.
func (s noteSite) unnoticed(people []db.PersonID, work func()) {
	t := s.t
	t.Helper()
	addresses, onlookers := addressesOf(s.Site, s.Task(t, Seller, s.task)), map[db.PersonID]*onlooker{}
	for _, id := range people {
		onlookers[id] = &onlooker{browser: s.Browser(t, id), program: s.Program(t, id)}
	}
	onlookers[0] = &onlooker{browser: s.Visitor(), program: s.Visitor()}
	mails, posts := s.sent()
	for _, o := range onlookers {
		o.browser.Get(link.Task(s.task)) // marks its notices as read
		o.before = o.look(addresses)
	}
	s.Signals()
	work()
	for _, signal := range s.Signals() {
		if signal.Everyone || slices.ContainsFunc(signal.People, func(id db.PersonID) bool { return onlookers[id] != nil }) {
			t.Errorf("%s was signalled to %v", signal.Key, signal.People)
		}
	}
	laterMails, laterPosts := s.sent()
	Equal(t, laterPosts, posts)
	for id, o := range onlookers {
		for _, message := range laterMails[len(mails):] {
			Equal(t, id != 0 && strings.HasPrefix(message, s.Dir().Person(id).Email), false)
		}
		for address, page := range o.look(addresses) {
			// A page repeats the query that it was asked with.
			if page != o.before[address] || strings.Contains(page, plantedWord) && !strings.Contains(address, "q=") {
				t.Errorf("%s shows a note to person %d", address, id)
			}
		}
	}
}

func TestAnInternalNoteLeavesNoTraceForAnybodyElse(t *testing.T) {
	t.Parallel()
	s := newNoteSite(t)
	page, writer, colleague := link.Task(s.task), s.Browser(t, Clerk2), s.Program(t, GALead)
	const text = "@seller @seller2 @admin @engineer @galead " + plantedWord
	s.unnoticed([]db.PersonID{Seller, Seller2, SalesLead, Admin, Engineer, Dual}, func() {
		told := writer.HTMX().Post(page+"/comments", "text", text, "internal", "true")
		Equal(t, strings.Contains(told.Body, "この部内メモを読めない"), true)
		second := postJSON(colleague, page+"/comments", `{"text": "`+text+`", "internal": true}`)
		Equal(t, second.Find(`"unreached":(\[.*\])`), []string{`["admin","seller","seller2","engineer"]`})
		OK(t, writer.Post(page+"/comments", "text", "消すメモ", "internal", "true").Expect(http.StatusSeeOther))
		OK(t, writer.Post(page+"/comments/5/remove", "version", "1", "confirmed", "1").Expect(http.StatusSeeOther))
		OK(t, writer.Post(page+"/comments/3", "version", "1", "text", text+" @dual").Expect(http.StatusSeeOther))
	})
	mails, _ := s.sent()
	Equal(t, strings.Contains(mails[len(mails)-1], "総務部内のメモ") && strings.Contains(mails[len(mails)-1], plantedWord), true)
	for _, address := range []string{page, page + "/history", "/notices?read=1", "/search?q=" + url.QueryEscape("鼈甲")} {
		Equal(t, strings.Contains(s.Browser(t, Clerk).Get(address).Body, "飴"), true)
	}
	Equal(t, len(colleague.Get("/api/v1"+page+"/history").Find(`("internal":true)`)), 2)

	// Clerk2 keeps sight of it through a post in the next department, and so can still change the note.
	OK(t, s.Transfer(Clerk2, org.Post{Department: GA}, org.Post{Department: IT}))
	OK(t, s.Try(Clerk, s.task, tasks.Step{Verb: tasks.Forward, To: IT}))
	s.unnoticed([]db.PersonID{Engineer, Dual, Seller, GALead}, func() {
		OK(t, writer.Post(page+"/comments/3", "version", "2", "text", text+" @clerk").Expect(http.StatusSeeOther))
	})
	Equal(t, len(s.FindTasks(t, Engineer, plantedWord)), 0)
	mails, posts := s.sent()
	for _, message := range slices.Concat(mails, posts) {
		forGA := regexp.MustCompile(`^(galead|clerk2?)@`).MatchString(message)
		Equal(t, strings.Contains(message, plantedWord) && !forGA, false)
	}
}

func TestAnApproverWithAPostInTheDepartmentReadsNoNote(t *testing.T) {
	t.Parallel()
	s := newNoteSite(t)
	OK(t, s.Transfer(SalesLead, org.Post{Department: Sales, Lead: true}, org.Post{Department: GA}))
	s.task = s.Fill(t, Seller, s.SaveForm(t, Purchase()).ID, "item", "モニター", "amount", "79,600")
	OK(t, s.Refer(Seller, s.task, tasks.Submit, SalesLead))
	s.Do(t, SalesLead, s.task, tasks.Approve)
	s.unnoticed([]db.PersonID{SalesLead, Seller}, func() {
		Get(s.Tasks.Note(s.Ctx, s.As(Clerk), s.task, "@saleslead "+plantedWord)).Must(t)
	})
	_, err := s.Tasks.Note(s.Ctx, s.As(SalesLead), s.task, plantedWord)
	Refused(t, err, "error.note_not_yours")
	Equal(t, len(s.FindTasks(t, Clerk2, plantedWord)), 1)
}

func TestNoRouteAnswersWithANoteOutsideItsDepartment(t *testing.T) {
	t.Parallel()
	s := &stage{Site: apptest.New(t), t: t, browsers: map[db.PersonID]*drive.Client{}}
	OK(t, s.Transfer(Seller, org.Post{Department: Sales}, org.Post{Department: GA}))
	rows := matrix()
	for _, person := range []db.PersonID{Seller, Seller2} {
		browser, program := s.Browser(t, person).HTMX(), s.Program(t, person)
		for _, pattern := range slices.Sorted(maps.Keys(rows)) {
			if !strings.Contains(pattern, "/tasks/{id}") || rows[pattern].state == unsent || rows[pattern].state == referred {
				continue
			}
			values, client := s.prepare(pattern, rows[pattern]), browser
			if strings.Contains(pattern, "/api/") {
				client = program
			}
			// It is refused where the task has been deleted or forwarded.
			_, _ = s.Tasks.Note(s.Ctx, s.As(Clerk), link.Read[db.TaskID](values["task"]), plantedWord)
			if strings.Contains(s.send(client, pattern, rows[pattern].form, values).Body, plantedWord) {
				t.Errorf("%s shows a note to person %d", pattern, person)
			}
		}
	}
	Equal(t, len(s.FindTasks(t, GALead, plantedWord)) > 0, true)
}

func TestWhatWasMeantAsANoteIsNeverSentAsAnythingElse(t *testing.T) {
	t.Parallel()
	s := newNoteSite(t)
	page, version := link.Task(s.task), db.Decimal(s.Task(t, Clerk, s.task).Version)
	for person, address := range map[db.PersonID]string{Seller: "/comments", Seller2: "/comments", Clerk: "/send_back"} {
		refused := s.Browser(t, person).Post(page+address, "version", version, "text", plantedWord, "internal", "true")
		Equal(t, refused.Status == http.StatusForbidden || refused.Status == http.StatusUnprocessableEntity, true)
		Equal(t, refused.Find(`name="internal" value="(\w+)" checked`), []string{"true"})
		Equal(t, strings.Contains(refused.Body, plantedWord), true)
	}
	OK(t, s.Browser(t, Clerk).Post(page+"/comments", "text", plantedWord, "internal", "maybe").Expect(422))
	Equal(t, len(s.FindTasks(t, Clerk, plantedWord)), 0)
}

func TestANotesNoticeAndMailEndWithTheirReadersPost(t *testing.T) {
	t.Parallel()
	s := newNoteSite(t)
	s.sent()
	Get(s.Tasks.Note(s.Ctx, s.As(Clerk2), s.task, plantedWord)).Must(t)
	Equal(t, slices.Contains(s.Notices(t, Clerk), db.EventCommented), true)
	OK(t, s.Transfer(Clerk, org.Post{Department: HR})) // and is still the assignee
	Equal(t, slices.Contains(s.Notices(t, Clerk), db.EventCommented), false)
	mails, _ := s.sent()
	Equal(t, strings.Contains(strings.Join(mails, ""), plantedWord), false)
}

func TestAClosingNamesTheNewReadersOfNotes(t *testing.T) {
	t.Parallel()
	s := newNoteSite(t)
	Get(s.Tasks.Note(s.Ctx, s.As(Clerk), s.task, plantedWord)).Must(t)
	admin, closing := s.Browser(t, Admin), "/admin/departments/"+db.Decimal(GA)+"/close"
	preview := admin.Post(closing, "successor", "SALES", "confirmed", "true", "shown", "")
	Equal(t, preview.Find(`<b>([^<]*) さんが、もう一方の部署の部内メモ`), []string{"伊藤 三郎、渡辺 翔、中村 誠"})
	Equal(t, len(s.FindTasks(t, Seller2, plantedWord)), 0)
	shown := preview.Find(`name="shown" value="([^"]+)"`)[0]
	OK(t, admin.Post(closing, "successor", "SALES", "confirmed", "true", "shown", shown).Expect(http.StatusSeeOther))
	for person, found := range map[db.PersonID]int{Clerk: 1, Seller2: 1, Seller: 0} {
		Equal(t, len(s.FindTasks(t, person, plantedWord)), found)
	}
}
