package handlers_test

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
)

var submissionKey = regexp.MustCompile(`name="submission" value="(\w+)"`)

func TestEveryCreateIsSafeToRepeat(t *testing.T) {
	t.Parallel()
	const settings = "/boards/GA/settings"
	for _, c := range []struct {
		by           db.PersonID
		action, list string
		fields       string // in which # stands for the entry
	}{
		{Clerk, "/tasks", "/boards/GA", "department GA title 項目#"},
		{Clerk, "/tasks", "/tasks/1", "parent 1 stay 1 title 項目#"},
		{Clerk, "/requests", "/boards/GA", "to IT title 項目#"},
		{Clerk, "/tasks/1/comments", "/tasks/1", "text 項目#"},
		{Clerk, "/settings/tokens", "/settings", "name 項目#"},
		{GALead, "/boards/GA/forms", "/boards/GA/forms", "title 項目#"},
		{GALead, "/boards/GA/recurrences", settings, "cadence monthly day 20 title 項目#"},
		{Admin, "/admin/people", "/admin/people", "department GA login new# name 項目#"},
		{Admin, "/admin/departments", "/admin/departments", "code N# name 項目#"},
		{Admin, "/admin/holidays", "/admin/holidays", "from 2040/2/# name 項目#"},
		{Admin, "/admin/sources", "/admin/sources", "url https://feeds.invalid/# title 項目#"},
	} {
		s := apptest.New(t)
		s.Add(t, Clerk, "棚卸し")
		browser := s.Browser(t, c.by)
		key := browser.Get("/settings").Find(submissionKey.String())[0]
		var sending sync.WaitGroup
		for _, entry := range []string{"1", "1", "1", "2"} {
			fields := append(strings.Fields(strings.ReplaceAll(c.fields, "#", entry)), "submission", key)
			sending.Go(func() {
				if err := browser.Post(c.action, fields...).Expect(http.StatusSeeOther); err != nil {
					t.Error(c.action, err)
				}
			})
		}
		sending.Wait()
		list := s.Browser(t, c.by).Get(c.list)
		for _, entry := range []string{"項目1", "項目2"} {
			if count := len(list.Find(`>(` + entry + `)<`)); count != 1 {
				t.Errorf("%s: %s is there %d times", c.action, entry, count)
			}
		}
	}
}

func TestARepeatLeadsToTheFirstTaskUntilItIsForgotten(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	add := func(by db.PersonID, key string) string {
		return s.Browser(t, by).Post("/tasks", "department", "GA", "title", "棚卸し", "submission", key).Location()
	}
	Equal(t, []string{add(Clerk, "k"), add(Clerk, "k"), add(Clerk2, "k")}, []string{"/tasks/1", "/tasks/1", "/tasks/2"})
	Equal(t, []string{add(Clerk, ""), add(Clerk, "")}, []string{"/tasks/3", "/tasks/4"})
	s.RunJob(t, "sweep submissions")
	Equal(t, add(Clerk, "k"), "/tasks/1")
	s.Pass(db.SubmissionLifetime)
	s.RunJob(t, "sweep submissions")
	Equal(t, add(Clerk, "k"), "/tasks/5")
}

func TestARefusedFormIsNotTakenForDone(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Ask(t, Seller, GA, "名刺の発注", "priority", "high")
	clerk := s.Browser(t, Clerk) // who has a notice of it, which showing the page again marks as read
	for range 2 {
		OK(t, clerk.Post("/tasks/1/send_back", "version", "2", "submission", "k").Expect(http.StatusUnprocessableEntity))
	}
}

func uploadUnder(key string, browser *drive.Client, contents ...string) drive.Answer {
	var body bytes.Buffer // writing to it cannot fail
	form := multipart.NewWriter(&body)
	_ = form.WriteField("submission", key)
	for _, content := range contents {
		file, _ := form.CreateFormFile("file", "見積.txt")
		_, _ = file.Write([]byte(content))
	}
	_ = form.Close()
	return browser.Do(http.MethodPost, "/tasks/1/attachments", form.FormDataContentType(), &body)
}

func TestAnUploadSentAgainAddsOnlyTheFilesThatWereMissing(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Add(t, Clerk, "棚卸し")
	clerk := s.Browser(t, Clerk)
	OK(t, uploadUnder("k", clerk, "first").Expect(http.StatusSeeOther))
	OK(t, uploadUnder("k", clerk, "first", "second").Expect(http.StatusSeeOther))
	Equal(t, len(clerk.Get("/tasks/1").Find(`href="/attachments/(\d+)"`)), 2)
	Equal(t, len(Get(os.ReadDir(filepath.Join(s.Folder(), tasks.AttachmentFolder))).Must(t)), 2)
}

func TestTheAPIAnswersARepeatAsItDidTheFirstCall(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	program := s.Program(t, Clerk).With("Idempotency-Key", "order 17")
	call := func(path, body string, status int) drive.Answer {
		answer := program.Do(http.MethodPost, "/api/v1"+path, "application/json", strings.NewReader(body))
		OK(t, answer.Expect(status))
		return answer
	}
	for range 2 {
		Equal(t, call("/tasks", `{"title": "棚卸し"}`, http.StatusCreated).Find(`"id":(\d+)`), []string{"1"})
		Equal(t, call("/tasks", `{"title": "防災訓練"}`, http.StatusCreated).Find(`"id":(\d+)`), []string{"2"})
		Equal(t, call("/tasks/1/start", `{"version": 1}`, http.StatusOK).Find(`"version":(\d+)`), []string{"2"})
		for _, path := range []string{"/tasks/1/comments", "/tasks/2/comments"} {
			Equal(t, call(path, `{"text": "@seller"}`, http.StatusCreated).Find(`\["(\w+)"\]`), []string{"seller"})
		}
	}
	Equal(t, len(program.Get("/api/v1/tasks/2/history").Find(`"(commented)"`)), 1)
	Equal(t, strings.Contains(program.Get("/api/v1/openapi.json").Body, "Idempotency-Key"), true)
}

func TestASheetThatCameTooLateShowsBothChangesWithoutScripts(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	const recurrence = "/boards/GA/recurrences/1"
	lead := s.Browser(t, GALead)
	save := func(action string, fields ...string) drive.Answer {
		return lead.Post(action, append(fields, "cadence", "monthly", "day", "5")...)
	}
	OK(t, save("/boards/GA/recurrences", "title", "名刺").Expect(http.StatusSeeOther))
	OK(t, save(recurrence, "version", "1", "title", "名刺の発注").Expect(http.StatusSeeOther))
	late := save(recurrence, "version", "1", "title", "名刺", "was_title", "名刺", "body", "枚数", "was_body", "")
	OK(t, late.Expect(http.StatusConflict))
	Equal(t, late.Find(`<dd>(.*?)</dd>`), []string{"名刺 → <b>名刺の発注</b>"})
	Equal(t, late.Find(`name="title" type="text" value="([^"]+)"`), []string{"名刺の発注"})
	Equal(t, late.Find(`\n(.+?)</textarea>`)[0], "枚数")
}
