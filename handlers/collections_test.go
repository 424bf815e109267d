package handlers_test

import (
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/routines"
	"tasuki/db/tasks"
	"tasuki/handlers/api"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
	"tasuki/views/link"
)

func TestAProgramSendsAnswersTalliesAndClosesACollection(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	asker, seller := s.Program(t, Clerk), s.Program(t, Seller)
	exchange := func(client *drive.Client, method, path, body string, status int, into any) {
		t.Helper()
		answer := client.Do(method, "/api/v1"+path, "application/json", strings.NewReader(body))
		OK(t, answer.Expect(status))
		OK(t, json.Unmarshal([]byte(answer.Body), into))
	}
	var parent, own api.Task
	exchange(asker, "POST", "/collections", `{"title":"駐車場","wanted_by":"2027-01-22","departments":["IT"],
		"people":["seller"],"questions":[{"key":"cars","label":"台数","kind":"number","required":true},
		{"key":"days","label":"曜日","kind":"choices","choices":["月","火"]}]}`, http.StatusCreated, &parent)
	address := "/collections/" + db.Decimal(parent.ID)

	var turn api.Page[api.Row]
	exchange(seller, "GET", "/turn", "", http.StatusOK, &turn)
	task := "/tasks/" + db.Decimal(turn.Items[0].ID)
	exchange(seller, "POST", task+"/finish", `{"version":1,"answers":{"cars":"2.50","days":["火"]}}`, http.StatusOK, &own)
	Equal(t, []any{own.Number, own.Parent, own.WantedBy, len(own.Questions)}, []any{"", db.TaskID(0), "2027-01-22", 2})
	exchange(seller, "GET", address, "", http.StatusNotFound, new(any))
	exchange(asker, "GET", "/forms/"+db.Decimal(own.Form), "", http.StatusNotFound, new(any))

	var first, second api.Tally
	exchange(asker, "GET", address+"?limit=1", "", http.StatusOK, &first)
	exchange(asker, "GET", address+"?limit=1&cursor="+first.Next, "", http.StatusOK, &second)
	Equal(t, []any{first.Asked, first.Answered, first.Totals["cars"], first.Counts["days"]["火"]}, []any{2, 1, "2.5", 1})
	Equal(t, []any{first.Items[0].Number, second.Items[0].Answers, second.Next}, []any{"IT-1", own.Answers, ""})

	exchange(asker, "POST", address+"/close", `{"version":1}`, http.StatusOK, &parent)
	Equal(t, parent.Status, db.StatusDone)
	exchange(seller, "PATCH", task, `{"version":2,"answers":{"cars":"3"}}`, http.StatusUnprocessableEntity, new(any))
}

func TestNoLeadOutsideTheAskingDepartmentFindsAnAnswerOfTwoHundredPeople(t *testing.T) {
	t.Parallel()
	for _, confidential := range []bool{true, false} {
		t.Run(fmt.Sprint("confidential ", confidential), func(t *testing.T) { healthCheck(t, confidential) })
	}
}

func healthCheck(t *testing.T, confidential bool) {
	const secret = "再検査の相談"
	s := apptest.New(t)
	s.GrowTo(t, 200)
	mail, rooms := withMail(t, s), []*chatRoom{withChat(t, s, GALead), withChat(t, s, SalesLead)}

	c := Stocktake(routines.Recipients{Everyone: true})
	c.Title, c.Confidential = "健康診断", confidential
	id := s.Collect(t, c)
	copies := Get(s.Lists.AllResponses(s.Ctx, s.Tally(t, Clerk, id))).Must(t)
	Equal(t, len(copies), 200)
	for person, code := range map[db.PersonID]string{SalesLead: "SALES", Engineer: "IT", Admin: "HR", GALead: "GA"} {
		browser := s.Browser(t, person)
		for _, view := range []string{"", "?asked=1", "/table?status=all", "/table?status=all&asked=1", "/calendar"} {
			for _, card := range browser.Get("/boards/" + code + view).Values("data-task") {
				Equal(t, []any{person, card}, []any{GALead, db.Decimal(id)})
			}
		}
	}

	// They are recipients too. IT has no lead, which gives its engineer a lead's rights.
	outsiders := []db.PersonID{SalesLead, Engineer, Admin}
	if confidential {
		outsiders = append(outsiders, Clerk2)
	}
	sellers := s.CopyFor(t, id, access.Person(Seller))
	form := db.Decimal(s.Task(t, Clerk, sellers).FormID)
	look := func(person db.PersonID) func() string {
		browser, program := s.Browser(t, person), s.Program(t, person)
		return func() string {
			seen := everythingSeenBy(browser, program, id, sellers, s.CopyFor(t, id, access.Person(person)))
			for _, address := range []string{
				link.Collection(id), link.Collection(id) + "/export.csv", "/forms/" + form + "/ledger", "/asked", "/report",
				"/boards/IT/report", "/requests/new?form=" + form, "/search?q=" + url.QueryEscape("健康診断"),
			} {
				seen += browser.Get(address).Body
			}
			for _, address := range []string{
				link.Collection(id), link.Task(sellers), link.Task(sellers) + "/history", "/forms", "/forms/" + form + "/ledger",
			} {
				seen += program.Get("/api/v1" + address).Body
			}
			return submissionKey.ReplaceAllString(seen, "")
		}
	}
	s.MakeDirector(t, SalesLead)
	s.RunJob(t, "mail")
	mails := len(mail.Messages())
	looks, before := map[db.PersonID]func() string{}, map[db.PersonID]string{}
	for _, person := range outsiders {
		looks[person] = look(person)
	}
	for _, person := range outsiders {
		looks[person]() // which marks their own notice as read
		before[person] = looks[person]()
	}
	s.Signals()

	for _, each := range copies {
		if _, outside := looks[each.Recipient.Person()]; !outside {
			OK(t, s.Respond(each.Recipient.Person(), each.ID, "count", "1", "remarks", secret))
		}
	}
	Get(s.Tasks.Comment(s.Ctx, s.As(Seller), sellers, "@saleslead "+secret)).Must(t)
	for _, signal := range s.Signals() {
		for _, person := range signal.People {
			Equal(t, looks[person] == nil && !signal.Everyone, true)
		}
	}
	s.RunJob(t, "mail")
	runChats(t, s, time.Second)
	for _, person := range outsiders {
		Equal(t, looks[person]() == before[person], true)
	}
	Equal(t, strings.Contains(look(GALead)(), secret), true)
	Equal(t, len(rooms[0].heard())+len(rooms[1].heard()), 0)
	Equal(t, len(mail.Messages()), mails+2) // of the day's answers, and of the comment
	for _, message := range mail.Messages()[mails:] {
		Equal(t, message.To, "clerk@office.example")
	}
}

func TestRecipientsGetACollectionsHandoutsAndNoOtherFileOfIts(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	id := s.Collect(t, Stocktake(routines.Recipients{Departments: []db.DepartmentID{IT}, People: []db.PersonID{Seller}}))
	own := s.CopyFor(t, id, access.Person(Seller))
	asker, seller := s.Browser(t, Clerk), s.Browser(t, Seller)
	OK(t, asker.Upload(link.Collection(id)+"/attachments", "記入用紙.txt", []byte("用紙")).Expect(http.StatusSeeOther))
	OK(t, asker.Upload(link.Task(id)+"/attachments", "集計結果.txt", []byte("結果")).Expect(http.StatusSeeOther))
	OK(t, seller.Upload(link.Collection(own)+"/attachments", "a.txt", []byte("a")).Expect(http.StatusNotFound))
	const handout, results = "/attachments/1", "/attachments/2"

	Equal(t, s.Notices(t, Seller), []db.EventKind{db.EventSubmitted, db.EventAttached})
	Equal(t, s.Task(t, Seller, own).Version, 1)
	page := seller.Get(link.Task(own)).Body
	Equal(t, []bool{strings.Contains(page, handout), strings.Contains(page, results)}, []bool{true, false})
	Equal(t, []string{seller.Get(handout).Body, s.Browser(t, Engineer).Get(handout).Body}, []string{"用紙", "用紙"})
	OK(t, seller.Get(results).Expect(http.StatusNotFound))
	OK(t, s.Browser(t, SalesLead).Get(handout).Expect(http.StatusNotFound))

	OK(t, asker.Post(link.Task(id)+handout+"/remove").Expect(http.StatusSeeOther))
	OK(t, seller.Get(handout).Expect(http.StatusNotFound))
}

func TestFinishingInBulkNamesTheQuestionThatWantsAnAnswer(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	own := s.CopyFor(t, s.Collect(t, Stocktake(ToDepartments(Sales))), access.Members(Sales))
	answer := s.Browser(t, Seller).Post("/boards/SALES/bulk", "task", db.Decimal(own)+":1", "do", "finish")
	OK(t, answer.Expect(http.StatusUnprocessableEntity))
	Equal(t, strings.Contains(answer.Body, "SALES-1：保有台数"), true)
}

func TestWhoeverCannotSeeEveryCopyGetsNoTotalsAndIsToldWhoHasThem(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	c := Stocktake(routines.Recipients{Departments: []db.DepartmentID{Sales}, People: []db.PersonID{Seller}})
	c.Confidential = true
	id := s.Collect(t, c)
	sales := s.CopyFor(t, id, access.Members(Sales))
	OK(t, s.Respond(SalesLead, sales, "count", "700"))
	OK(t, s.Respond(Seller, s.CopyFor(t, id, access.Person(Seller)), "count", "11"))
	expect := func(by db.PersonID, hidden int, total string) {
		t.Helper()
		const whoHasThem = "すべての回答と合計は 鈴木 一郎 さんが見られます"
		page, sheet := s.Browser(t, by).Get(link.Collection(id)), s.Browser(t, by).Get(link.Collection(id)+"/export.csv")
		Equal(t, strings.Contains(page.Body, "保有台数の合計"), hidden == 0)
		Equal(t, strings.Contains(page.Body, whoHasThem), hidden > 0)
		Equal(t, strings.Contains(strings.Split(sheet.Body, "\n")[1], whoHasThem), hidden > 0)
		var tally api.Tally
		OK(t, json.Unmarshal([]byte(s.Program(t, by).Get("/api/v1"+link.Collection(id)).Body), &tally))
		Equal(t, []any{tally.Hidden, tally.Totals["count"], len(tally.Counts) > 0}, []any{hidden, total, hidden == 0})
	}
	expect(Clerk, 0, "711")
	expect(GALead, 1, "")

	// Lifting it opens the collection, and none of what was answered in confidence.
	Equal(t, strings.Contains(s.Browser(t, GALead).Get(link.Task(id)+"/edit").Body, "回答は、機密のままです"), true)
	OK(t, s.Edit(t, GALead, id, db.FieldConfidential, "false"))
	Equal(t, s.Viewers(sales), []db.PersonID{Clerk, SalesLead})
	expect(Clerk2, 2, "")
	Equal(t, strings.Contains(s.Browser(t, Clerk).Get(link.Collection(id)).Body, "2 件の分は機密です"), true)
}

func TestOnlyTheAskerIsToldThatAMentionReachedNobody(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	collection := Stocktake(ToPeople(Engineer))
	collection.Body = "ご質問は @seller まで"
	id := s.Collect(t, collection)
	const hint = `(閲覧できる人は増えません)`
	Equal(t, len(s.Browser(t, GALead).Get(link.Task(id)).Find(hint)), 1)
	personal := s.CopyFor(t, id, access.Person(Engineer))
	Equal(t, len(s.Browser(t, Engineer).Get(link.Task(personal)).Find(hint)), 0)
}

// postCollection sends the form for a collection to Sales, with a handout and any further fields.
func postCollection(t *testing.T, asker *drive.Client, content string, fields ...string) drive.Answer {
	t.Helper()
	var body strings.Builder
	form := multipart.NewWriter(&body)
	fields = append(fields, "title", "棚卸し", "wanted_by", "2027/1/22", "whom", "departments",
		"departments", db.Decimal(Sales))
	for pair := range slices.Chunk(fields, 2) {
		OK(t, form.WriteField(pair[0], pair[1]))
	}
	Get(io.WriteString(Get(form.CreateFormFile("file", "用紙.txt")).Must(t), content)).Must(t)
	OK(t, form.Close())
	return asker.Do("POST", "/collections", form.FormDataContentType(), strings.NewReader(body.String()))
}

func TestACollectionGoesOutWithItsFilesOrNotAtAll(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.Tasks.MaxAttachmentBytes = 10
	asker := s.Browser(t, Clerk)
	contains(t, postCollection(t, asker, "more than ten bytes"), http.StatusRequestEntityTooLarge, "用紙.txt")
	contains(t, postCollection(t, asker, "用紙", "submission", "once", "confidential", "true"),
		http.StatusUnprocessableEntity, `<input type="file" name="file" required>`, `name="submission" value="once"`)
	Equal(t, len(s.Notices(t, SalesLead)), 0)

	OK(t, postCollection(t, asker, "用紙", "confidential", "true", "confirmed", "true").Expect(http.StatusSeeOther))
	Equal(t, s.Notices(t, SalesLead), []db.EventKind{db.EventSubmitted})
	Equal(t, s.Browser(t, SalesLead).Get("/attachments/1").Body, "用紙")
	OK(t, s.Browser(t, Seller).Get("/attachments/1").Expect(http.StatusNotFound))
}

func TestAnExcusedRecipientIsToldThatNoAnswerIsNeeded(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	mail := withMail(t, s)
	to := routines.Recipients{Departments: []db.DepartmentID{Sales}, People: []db.PersonID{Seller}}
	id := s.Collect(t, Stocktake(to))
	own := s.CopyFor(t, id, access.Person(Seller))
	s.Do(t, Clerk, own, tasks.Withdraw)
	OK(t, s.Routines.Close(s.Ctx, s.As(Clerk), id, true))
	seller := s.Browser(t, Seller)
	contains(t, seller.Get("/notices"), http.StatusOK, "回答は不要です")
	contains(t, seller.Get("/boards/SALES/table?status=all"), http.StatusOK, "回答不要")
	page := seller.Get(link.Task(own))
	contains(t, page, http.StatusOK, "回答不要", "回答は不要です")
	Equal(t, strings.Contains(page.Body, "取り下げ"), false)
	s.RunJob(t, "mail")
	told := false
	for _, message := range mail.Messages() {
		told = told || strings.Contains(message.Text, "回答は不要です")
	}
	Equal(t, told, true)
}

func TestAClosedDepartmentsCopySaysWhoseItWas(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	id := s.Collect(t, Stocktake(ToDepartments(Sales, IT)))
	OK(t, s.CloseDepartment(IT, Sales))
	seller := s.Browser(t, Seller)
	contains(t, seller.Get("/notices"), http.StatusOK, "情報システム部あての分")
	inherited := link.Task(s.CopyFor(t, id, access.Members(IT)))
	for _, address := range []string{"/home", "/boards/SALES", "/boards/SALES/table", inherited} {
		page := seller.Get(address).Body
		Equal(t, []any{address, strings.Count(page, "情報システム部の分"), strings.Count(page, "営業部の分")}, []any{address, 1, 0})
	}
}
