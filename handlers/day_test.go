package handlers_test

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
	"tasuki/handlers/respond"
)

func TestHomeGroupsMyTurnAndSendsNoDraftUnseen(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	today := s.Dir().Today(s.Now())
	s.Add(t, Clerk, "いつか", "assignee", "clerk")
	Equal(t, s.Browser(t, Clerk).Get("/home").Find(`(?:id="group-|action="/tasks/)([^"]*)`), []string{"1/finish"})
	s.Add(t, Clerk, "きょう", "assignee", "clerk", "due", today.String())
	s.Add(t, Clerk, "きのう", "assignee", "clerk", "due", today.AddDays(-1).String())
	s.Draft(t, Clerk, IT, "書きかけ")
	for _, address := range []string{"/home", "/home/mine"} {
		page := s.Browser(t, Clerk).Get(address)
		Equal(t, page.Find(`(?:id="group-|action="/tasks/)([^"]*)`),
			[]string{"overdue", "3/finish", "due-today", "2/finish", "due-later", "1/finish"})
		contains(t, page, http.StatusOK, `class="button" href="/requests/4"`)
	}
}

// withFile posts a form in which a file comes between the key and the other fields.
func withFile(t *testing.T, browser *drive.Client, path, content string, fields ...string) drive.Answer {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	OK(t, form.WriteField("submission", "key"))
	Get(Get(form.CreateFormFile("file", "見積.txt")).Must(t).Write([]byte(content))).Must(t)
	for i := 0; i < len(fields); i += 2 {
		OK(t, form.WriteField(fields[i], fields[i+1]))
	}
	OK(t, form.Close())
	return browser.Do(http.MethodPost, path, form.FormDataContentType(), &body)
}

func TestADraftAndItsFilesAreSavedTogetherAndOnce(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	browser := s.Browser(t, Seller)
	stored := func() int { return len(Get(os.ReadDir(filepath.Join(s.DB.Dir, tasks.AttachmentFolder))).Must(t)) }

	refused := withFile(t, browser, "/requests", "1", "to", "GA", "title", "名刺", "wanted_by", "来週")
	contains(t, refused, http.StatusUnprocessableEntity, `value="名刺"`, "もう一度選んでください：見積.txt")
	endless := strings.Repeat("x", respond.MaxQuestionnaireBytes)
	tooLong := withFile(t, browser, "/requests", "1", "to", "GA", "title", "名刺", "body", endless)
	Equal(t, tooLong.Status, http.StatusRequestEntityTooLarge)
	Equal(t, stored(), 0)

	for range 2 {
		Equal(t, withFile(t, browser, "/requests", "1", "to", "GA", "title", "名刺").Location(), "/requests/1")
	}
	for range 2 {
		edited := withFile(t, browser, "/requests/1", "2", "version", "1", "to", "GA", "body", "100 枚")
		Equal(t, edited.Location(), "/requests/1")
	}
	Equal(t, stored(), 2)
	Equal(t, browser.Get("/attachments/1").Body+browser.Get("/attachments/2").Body, "12")
}

func TestAnotherDepartmentChosenInTheFormBringsItsOwnDefaults(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	lead := s.Browser(t, GALead)
	OK(t, lead.Post("/boards/GA/forms", "title", "名刺", "assignee", "2").Expect(http.StatusSeeOther))
	secretive := lead.Post("/boards/GA/settings", "version", "1", "confidential", "true", "service", "slack")
	OK(t, secretive.Expect(http.StatusSeeOther))
	seller := s.Browser(t, Seller)
	sent := seller.Post("/requests", "was_to", "IT", "to", "GA", "form", "1", "title", "相談", "confidential", "false")
	Equal(t, sent.Location(), "/requests/1")
	draft := s.Task(t, Seller, 1)
	Equal(t, []any{draft.Confidential, draft.Assignee == 0}, []any{true, true})
}
