package handlers_test

import (
	"bytes"
	"encoding/json"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/handlers/api"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
)

func contains(t *testing.T, answer drive.Answer, status int, parts ...string) {
	t.Helper()
	OK(t, answer.Expect(status))
	for _, part := range parts {
		if !strings.Contains(answer.Body, part) {
			t.Fatalf("the answer lacks %q:\n%s", part, answer.Body)
		}
	}
}

func TestPlainFormsRedirectAndHtmxGetsFragments(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	sales, affairs := s.Browser(t, Seller), s.Browser(t, Clerk)
	Equal(t, sales.Post("/requests", "to", "ga", "title", "名刺", "body", "100 枚").Location(), "/requests/1")
	contains(t, sales.Get("/requests/1"), http.StatusOK, "髙橋 美咲</span>", "総務部</span>", "営業部</span>")
	Equal(t, sales.Post("/tasks/1/submit", "version", "1").Location(), "/tasks/1")
	Equal(t, affairs.Get("/t/GA-1").Location(), "/tasks/1")
	contains(t, affairs.Get("/tasks/1"), http.StatusOK, `data-task="1" data-version="2" data-status="inbox"`)
	Equal(t, affairs.Get("/boards/GA").Values("data-status"), []string{"inbox", "todo", "doing", "waiting", "done"})

	moved := affairs.HTMX().Post("/tasks/1/move", "version", "2", "status", "doing", "after", "99")
	contains(t, moved, http.StatusOK, `data-version="3"`, "いちばん上に置きました")
	Equal(t, strings.Contains(moved.Body+affairs.HTMX().Get("/tasks/1").Body, "<html"), false)
	Equal(t, affairs.Post("/tasks", "department", "GA", "title", "校正", "parent", "1").Location(), "/tasks/2")
	inEnglish := affairs.With("Accept-Language", "en-US").Get("/tasks/2")
	contains(t, inEnglish, http.StatusOK, `lang="en"`, `data-status="todo"`, "Parent task")
}

func TestAConflictKeepsMyTextAndThenAppliesOnlyWhatIChanged(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	id, mine := s.Add(t, Clerk, "元の件名", "body", "一行目\n二行目"), s.Browser(t, Clerk)
	OK(t, s.Edit(t, Clerk2, id, db.FieldTitle, "相手の件名"))
	form := func(version, title string) []string {
		return []string{"version", version, "title", title, "was_title", title, "body", "私の本文", "was_body", "一行目\r\n二行目"}
	}
	contains(t, mine.Post("/tasks/1", form("1", "元の件名")...), http.StatusConflict,
		"田中 次郎", "元の件名 → ", "私の本文</textarea>", `name="version" value="2"`, `name="was_title" value="相手の件名"`)
	OK(t, mine.Post("/tasks/1", form("2", "元の件名")...).Expect(http.StatusSeeOther))
	Equal(t, s.Task(t, Clerk, id).Title+s.Task(t, Clerk, id).Body, "相手の件名私の本文")
}

func TestARefusedFormSaysWhyAndKeepsItsInput(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	browser := s.Browser(t, Clerk)
	s.Add(t, Clerk, "仕事")
	for address, form := range map[string][]string{
		"/requests": {"to", "IT", "title", "件名", "body", "残したい本文", "wanted_by", "来週"},
		"/tasks":    {"department", "GA", "title", "件名", "body", "残したい本文", "due", "来週"},
		"/tasks/1":  {"version", "1", "body", "残したい本文", "due", "来週"},
	} {
		contains(t, browser.Post(address, form...), http.StatusUnprocessableEntity,
			"「来週」を日付として読み取れません", "残したい本文", `value="来週"`)
		contains(t, browser.HTMX().Post(address, form...), http.StatusUnprocessableEntity, `hx-target="#toasts"`, "「来週」")
	}
	contains(t, browser.Post("/tasks/1", "title", "版なし"), http.StatusUnprocessableEntity, "version")
	tooLong := strings.Repeat("あ", 200_000)
	contains(t, browser.Post("/tasks/1/comments", "text", tooLong), http.StatusRequestEntityTooLarge, "1 MB")
}

func TestWhatPeopleTypeStaysText(t *testing.T) {
	t.Parallel()
	const hostile = `"><script>x</script><hx-partial hx-target="body">'`
	s := apptest.New(t)
	id := s.Add(t, Clerk2, hostile, "body", hostile, "labels", `<script>`, "due", "2027/1/15", "assignee", "clerk")
	browser := s.Browser(t, Clerk)
	Get(s.Tasks.Comment(s.Ctx, s.As(Clerk2), id, hostile)).Must(t)
	for _, address := range []string{
		"/notices", "/home", "/boards/GA", "/boards/GA/table", "/boards/GA/calendar",
		"/tasks/1", "/tasks/1/edit", "/search?q=" + url.QueryEscape("<script>"),
	} {
		answer := browser.HTMX().Get(address)
		contains(t, answer, http.StatusOK, "&lt;script&gt;")
		Equal(t, strings.Contains(answer.Body, "<script") || strings.Contains(answer.Body, "<hx-"), false)
	}
	contains(t, browser.Get("/boards/GA"), http.StatusOK, "1/15(金)")
}

func storedFiles(s *apptest.Site) int {
	entries, _ := os.ReadDir(filepath.Join(s.DB.Dir, tasks.AttachmentFolder))
	return len(entries)
}

func TestAttachmentsComeBackTheSameAndNeverRunOnOurOrigin(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Add(t, Clerk, "発注")
	browser := s.Browser(t, Clerk)
	for i, c := range []struct{ name, content, disposition, mediaType string }{
		{"見積書 (最終).pdf", "%PDF-1.7\x00\xff", "attachment", "application/octet-stream"},
		{"page.html", "<!DOCTYPE html><script>x</script>", "attachment", "application/octet-stream"},
		{"図.svg", `<svg xmlns="http://www.w3.org/2000/svg" onload="x"/>`, "attachment", "application/octet-stream"},
		{"偽物.png", "<html><script>x</script>", "attachment", "application/octet-stream"},
		{"写真.png", "\x89PNG\r\n\x1a\n....", "inline", "image/png"},
	} {
		OK(t, browser.Upload("/tasks/1/attachments", `C:\Users\me\`+c.name, []byte(c.content)).Expect(http.StatusSeeOther))
		got := browser.Get("/attachments/" + db.Decimal(i+1))
		disposition, parameters, err := mime.ParseMediaType(got.Header.Get("Content-Disposition"))
		OK(t, err)
		Equal(t, []string{parameters["filename"], got.Body, disposition, got.Header.Get("Content-Type")},
			[]string{c.name, c.content, c.disposition, c.mediaType})
	}
	Equal(t, browser.Get("/tasks/1").Find(`<img src="([^"]+)`), []string{"/attachments/5"})

	contains(t, browser.HTMX().Post("/tasks/1/attachments/1/remove"), http.StatusOK, "/tasks/1/attachments/1/restore")
	OK(t, browser.Get("/attachments/1").Expect(http.StatusNotFound))
	s.SetTime(time.Now().Add(tasks.RemovedFileLifetime + 400*24*time.Hour))
	s.RunJob(t, "sweep files")
	Equal(t, storedFiles(s), 4)
}

func TestAFailedUploadLeavesNoFile(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Tasks.MaxAttachmentBytes = 1 << 20
	s.Add(t, Clerk, "発注")
	browser := s.Browser(t, Clerk)
	oversized := browser.Upload("/tasks/1/attachments", "大.zip", make([]byte, 1<<20+1))
	contains(t, oversized, http.StatusRequestEntityTooLarge, "1 MB")
	cut := "--b\r\nContent-Disposition: form-data; name=file; filename=a.txt\r\n\r\n途中まで"
	const mediaType = "multipart/form-data; boundary=b"
	broken := browser.Do(http.MethodPost, "/tasks/1/attachments", mediaType, strings.NewReader(cut))
	contains(t, broken, http.StatusUnprocessableEntity, "最後まで")
	s.Do(t, Clerk, 1, tasks.Delete)
	OK(t, browser.Upload("/tasks/1/attachments", "a.txt", []byte("a")).Expect(http.StatusUnprocessableEntity))
	Equal(t, storedFiles(s), 0)
}

func TestASheetOfPeopleIsImportedWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	admin := s.Browser(t, Admin)
	const good = "氏名,ふりがな,メールアドレス,部署,兼務\n小林 彩,こばやし あや,Kobayashi@office.example,総務,営業部\n鈴木 一郎,,clerk@office.example,総務部,\n"
	bad := "加藤 直樹,,kato@office.example,,\n"
	preview := admin.Upload("/admin/people/import", "名簿.csv", []byte(good+bad)).Location()
	contains(t, admin.Get(preview), http.StatusOK, "部署を選んでください", `data-verdict="same"`)
	contains(t, admin.Post(preview), http.StatusUnprocessableEntity, "何も取り込んでいません")
	Equal(t, len(s.Dir().People), 9)
	OK(t, admin.Post(admin.Upload("/admin/people/import", "名簿.csv", []byte(good)).Location()).Expect(http.StatusSeeOther))
	Equal(t, s.Dir().Suggest("コバヤシ", 9)[0].Actor.Departments, []db.DepartmentID{GA, Sales})
	Equal(t, len(admin.Post("/admin/people/invitations").Find(`(/password/\w+)`)), 1)
}

func call[Out any](
	t *testing.T, program *drive.Client, method, address string, body map[string]any, status int,
) (out Out) {
	t.Helper()
	answer := program.Do(method, "/api/v1"+address, "application/json", bytes.NewReader(Get(json.Marshal(body)).Must(t)))
	contains(t, answer, status)
	OK(t, json.Unmarshal([]byte(answer.Body), &out))
	return out
}

func TestTheAPICarriesARequestThroughTheSameVerbs(t *testing.T) {
	t.Parallel()
	type body = map[string]any
	s := apptest.New(t)
	sales, affairs := s.Program(t, Seller), s.Program(t, Clerk)
	request := body{"to": "GA", "title": "名刺", "wanted_by": "2027-01-15"}
	task := call[api.Task](t, sales, "POST", "/requests", request, http.StatusCreated)
	task = call[api.Task](t, sales, "POST", "/tasks/1/submit", body{"version": task.Version}, http.StatusOK)
	Equal(t, task.Number+" "+task.Asker+" "+task.WantedBy, "GA-1 SALES 2027-01-15")
	call[body](t, affairs, "POST", "/tasks/1/accept", body{"version": 1}, http.StatusConflict)
	inEnglish := affairs.With("Accept-Language", "en")
	problem := call[body](t, inEnglish, "POST", "/tasks/1/send_back", body{"version": 2}, http.StatusUnprocessableEntity)
	Equal(t, problem["detail"], "A reason is required.")
	edit := body{"version": 2, "assignee": "clerk2", "labels": []string{"印刷"}}
	task = call[api.Task](t, affairs, "PATCH", "/tasks/1", edit, http.StatusOK)
	Equal(t, task.Title+task.Assignee+task.Labels[0], "名刺clerk2印刷")
	mention := body{"text": "@engineer"}
	commented := call[api.Commented](t, affairs, "POST", "/tasks/1/comments", mention, http.StatusCreated)
	Equal(t, commented.Unreached, []string{"engineer"})
	Equal(t, call[*api.Task](t, affairs, "POST", "/tasks/1/forward", body{"version": 3, "to": "IT"}, http.StatusOK), nil)
	contains(t, s.Visitor().Get("/api/v1/openapi.json"), http.StatusOK, `"/api/v1/tasks/{id}/send_back"`, `"bearer"`)
}

func TestTheAPIsPagesShowEachItemOnceWhileOthersWrite(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	program, source := s.Program(t, Clerk), s.Source(t, "https://news.example/feed", false)
	s.Deliver(t, source, Items(1, 45)...)
	for range 45 {
		s.Add(t, Clerk, "会議")
		Get(s.Tasks.Comment(s.Ctx, s.As(Clerk), 1, "続き")).Must(t)
	}
	for i, address := range []string{
		"/tasks/1/history?", "/search?q=" + url.QueryEscape("会議"), "/feed?", "/tasks?limit=20&status=todo",
	} {
		seen := map[int]int{}
		for cursor, page := "", 0; page == 0 || cursor != ""; page++ {
			got := call[api.Page[struct{ ID int }]](t, program, "GET", address+"&cursor="+cursor, nil, http.StatusOK)
			for _, item := range got.Items {
				seen[item.ID]++
				Equal(t, seen[item.ID], 1)
			}
			cursor = got.Next
			s.Do(t, Clerk, s.Add(t, Clerk, "別件"), tasks.Start)
			if i == 2 {
				s.Deliver(t, source, Items(100+page, 1)...)
			}
		}
		Equal(t, len(seen), 45+max(0, 1-i)) // the history has the task's creation too
	}
	call[map[string]any](t, program, "GET", "/tasks?cursor=x", nil, http.StatusUnprocessableEntity)
}

func TestHelpExplainsEveryStatus(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	Equal(t, len(s.Browser(t, Clerk).Get("/help").Find(`<dt><span class="(status)`)), len(db.Statuses))
}

func TestAWeekInWhichNothingWasFinishedHasNoLeadTime(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	id := s.Ask(t, Seller, GA, "名刺")
	s.Pass(24 * time.Hour)
	s.Do(t, Clerk, id, tasks.Finish)
	page := s.Browser(t, Clerk).With("Accept-Language", "en").Get("/boards/GA/report")
	contains(t, page, http.StatusOK, "<b>1</b> business day<")
	Equal(t, len(page.Find(`<span>(—)</span>`)), 4) // of January's five weeks
}

func TestAFormSentTooLateShowsItsTextButNoSecretAndNoWayToSendIt(t *testing.T) {
	s := apptest.New(t)
	visitor := s.Visitor()
	for _, late := range []drive.Answer{
		visitor.Post("/tasks/1/comments", "text", "明日<確認>", "password", "合言葉", "url", "合言葉"),
		withFile(t, visitor, "/requests", "1", "answer.why", "明日<確認>", "body", "合言葉", "was_body", "合言葉"),
	} {
		contains(t, late, http.StatusUnauthorized, "明日&lt;確認&gt;</textarea>")
		Equal(t, late.Find(`(合言葉|<form)`), nil)
	}
	foreign := visitor.With("Origin", "http://elsewhere.example").Post("/tasks/1/comments", "text", "明日")
	Equal(t, []any{foreign.Status, strings.Contains(foreign.Body, "明日")}, []any{http.StatusForbidden, false})
}
