package handlers_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"tasuki/db"
	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
	"tasuki/views/link"
)

func offeredForms(page drive.Answer) []string {
	return page.Find(`<a data-form [^>]*>(?:<span[^>]*>)?([^<]*)`)
}

func askedQuestions(page drive.Answer) []string {
	return slices.Compact(page.Find(`name="answer\.([^"]*)"`))
}

func plainForm(department db.DepartmentID, title string) forms.Form {
	return forms.Form{Pattern: forms.Pattern{Department: department, Title: title}}
}

func TestThePageOfFormsFindsAnySpellingAndLeadsWithMyRecentOnes(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	server, loan := s.SaveForm(t, plainForm(IT, "サーバ増設")), s.SaveForm(t, plainForm(IT, "ＰＣの貸出"))
	s.SaveForm(t, plainForm(Sales, "見本の手配"))
	retired := s.SaveForm(t, plainForm(GA, "旧様式"))
	for _, id := range []db.FormID{loan.ID, server.ID, retired.ID, loan.ID} {
		s.Fill(t, Seller, id)
	}
	OK(t, s.Forms.SetRetired(s.Ctx, s.As(GALead), GA, retired.ID, true))
	seller, colleague := s.Browser(t, Seller), s.Browser(t, Seller2)
	Equal(t, offeredForms(seller.Get("/requests/new")), []string{"ＰＣの貸出", "サーバ増設", "サーバ増設", "ＰＣの貸出", "見本の手配"})
	for query, want := range map[string][]string{
		"さーばー": {"サーバ増設"}, "pc": {"ＰＣの貸出"}, "情報+-貸出": {"サーバ増設"}, "旧様式": nil,
	} {
		page := colleague.Get("/requests/new?q=" + query)
		Equal(t, offeredForms(page), want)
		Equal(t, len(page.Find(`href="/requests/new\?to=(\w+)"`)), 4)
	}

	for i := range 10 {
		s.SaveForm(t, plainForm(GA, "申請"+db.Decimal(i)))
	}
	contains(t, colleague.Get("/requests/new"), http.StatusOK, `href="/requests/new?in=GA">ほか 4 件`)
	Equal(t, len(offeredForms(colleague.Get("/requests/new?in=GA"))), 10)
}

func TestADraftIsAskedOnlyForWhatItLacks(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	form, seller := s.SaveForm(t, Purchase()), s.Browser(t, Seller)
	contains(t, seller.Get("/requests/new?form=1"), http.StatusOK, "「金額」が 50,000 円以上")
	saved := seller.Post("/requests", "form", "1", "title", "", "answer.amount", "1,000", "answer.to", "自宅")
	unfinished := seller.Post("/tasks/1/submit", "version", "1")
	Equal(t, unfinished.Status, http.StatusUnprocessableEntity)
	for _, page := range []drive.Answer{seller.Get(saved.Location()), unfinished} {
		Equal(t, askedQuestions(page), []string{"item", "address"})
		Equal(t, page.Find(`data-refusal="answer\.([^"]*)">回答が必要です`), []string{"item", "address"})
	}

	seller.Post("/requests/1", "version", "1", "to", "GA", "answer.item", "机", "answer.address", "港区")
	contains(t, seller.Get("/requests/1"), http.StatusOK, "備品購入：机", "1,000 円", "総務部に依頼する")

	// The form changes while the last step is open.
	form.Questions = append(form.Questions, forms.Question{Key: "use", Label: "用途", Kind: db.KindLine, Required: true})
	form.Approval = &forms.Approval{}
	s.SaveForm(t, form)
	late := seller.HTMX().Post("/tasks/1/submit", "version", "2", "receipt", "1")
	Equal(t, askedQuestions(late), []string{"use"})
	contains(t, late, http.StatusUnprocessableEntity, `data-refusal="answer.use">回答が必要です`)
	seller.Post("/requests/1", "version", "2", "to", "GA", "answer.use", "会議室")
	contains(t, seller.HTMX().Post("/tasks/1/submit", "version", "3", "receipt", "1"),
		http.StatusUnprocessableEntity, `<select name="approver"`)
}

func TestABlankTitleIsMadeFromTheAnswersAgain(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	id, seller := s.Fill(t, Seller, s.SaveForm(t, Purchase()).ID, "item", "机"), s.Browser(t, Seller)
	shownTitle := func() []string {
		return seller.Get("/requests/1/edit").Find(`name="title" type="text" value="([^"]*)"`)
	}
	Equal(t, shownTitle(), []string{""})
	seller.Post("/requests/1", "version", "1", "to", "GA", "title", "急ぎの机")
	Equal(t, shownTitle(), []string{"急ぎの机"})
	seller.Post("/requests/1", "version", "2", "to", "GA", "title", "", "answer.item", "椅子")
	Equal(t, s.Task(t, Seller, id).Title, "備品購入：椅子")
}

func TestTheLastStepOffersOnlyThoseWhoCanApprove(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	form := s.SaveForm(t, Purchase())
	lastStep := func(by db.PersonID) drive.Answer {
		return s.Browser(t, by).Get(link.Draft(s.Fill(t, by, form.ID, "item", "机", "amount", "50000")))
	}
	approvers := func(page drive.Answer) []string { return page.Find(`<option[^>]*>([^<]*)`) }
	page := lastStep(Seller)
	Equal(t, approvers(page), []string{"伊藤 三郎"})
	tiles := page.Find(`(?s)class="tile audience">(.*?)</section>`)
	Equal(t, [2]bool{strings.Contains(tiles[0], "伊藤 三郎"), strings.Contains(tiles[0], "総務部")}, [2]bool{true, false})
	Equal(t, [2]bool{strings.Contains(tiles[1], "伊藤 三郎"), strings.Contains(tiles[1], "総務部")}, [2]bool{true, true})
	Equal(t, approvers(lastStep(Engineer)), []string{"未選択", "佐藤 花子", "伊藤 三郎"})

	OK(t, s.CloseDepartment(Sales, GA))
	OK(t, s.Deactivate(SalesLead, 0))
	contains(t, lastStep(GALead), http.StatusOK, "承認できる責任者がほかにいません")
}

func TestAskingAgainTakesTheRequestersWordsAndNothingElse(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	form, seller := s.SaveForm(t, Purchase()), s.Browser(t, Seller)
	fields := Answering("item", "机", "amount", "79600", "to", "自宅", "address", "港区")
	fields[db.FieldBody], fields[db.FieldConfidential] = "展示会用", "true"
	quotation := []tasks.Attachment{s.Received(t, "見積.pdf", "quotation")}
	id := Get(s.Tasks.Draft(s.Ctx, s.As(Seller), tasks.New{Form: form.ID, Fields: fields, Files: quotation})).Must(t)
	OK(t, s.Refer(Seller, id, tasks.Submit, SalesLead))
	s.Do(t, SalesLead, id, tasks.Approve)
	OK(t, s.Try(GALead, id, tasks.Step{Verb: tasks.Finish, Fields: Answering("supplier", "丸の内商事")}))

	again := link.AskAgain(id)
	contains(t, seller.Get(link.Task(id)), http.StatusOK, again)
	served := func() []string { return seller.Get(again).Find(`name="was_([^"]*" value="[^"]+)"`) }
	Equal(t, served(), []string{
		`answer.item" value="机`, `answer.amount" value="79,600`, `answer.to" value="自宅`, `answer.address" value="港区`,
		`body" value="展示会用`, `priority" value="normal`, `confidential" value="true`,
	})
	Equal(t, s.Browser(t, GALead).Get(again).Status, http.StatusForbidden)
	Equal(t, s.Browser(t, Engineer).Get(again).Status, http.StatusNotFound)

	form.Questions[2].Choices, form.Questions[3].When.Is = []string{"会社", "倉庫"}, "倉庫"
	s.SaveForm(t, form)
	contains(t, seller.Get(again), http.StatusOK, "展示会用\n\n届け先: 自宅\n住所: 港区<")
	OK(t, s.Forms.SetRetired(s.Ctx, s.As(GALead), GA, form.ID, true))
	contains(t, seller.Get(again), http.StatusOK, `value="備品購入：机"`, "品名: 机\n金額: 79,600円\n")
}

func TestATypistWhoLosesSightOfAFilingIsToldWhatBecameOfIt(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.SaveForm(t, Purchase())
	clerk, colleague := s.Browser(t, Clerk), db.Decimal(Seller)
	file := func(fields ...string) drive.Answer {
		return clerk.Post("/requests", append([]string{"filing", "1", "to", "GA"}, fields...)...)
	}
	contains(t, file("title", "相談"), http.StatusUnprocessableEntity, `data-refusal="for">`, `value="相談"`)
	Equal(t, clerk.Get("/requests/new?filing=1&to=IT").Status, http.StatusForbidden)
	purchase := []string{"for", colleague, "form", "1", "answer.item", "机", "answer.amount", "90000"}
	unnamed := file(purchase...)
	contains(t, unnamed, http.StatusUnprocessableEntity, `data-refusal="approver">`)
	Equal(t, unnamed.Find(`(?s)<select name="approver">(.*?)</select>`), []string{`<option value="5">伊藤 三郎</option>`})

	for i, fields := range [][]string{
		append(purchase, "approver", db.Decimal(SalesLead)), {"for", colleague, "title", "相談", "confidential", "true"},
	} {
		contains(t, clerk.Get(file(fields...).Location()), http.StatusOK, "髙橋 美咲 さんの依頼として登録", "あなたには表示されません")
		Equal(t, s.Task(t, Seller, db.TaskID(i+1)).Status, []db.Status{db.StatusApproval, db.StatusInbox}[i])
	}
}

func TestARequestToMyOwnDepartmentStartsInItsInbox(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	clerk := s.Browser(t, Clerk)
	contains(t, clerk.Get("/requests/new?to=GA"), http.StatusOK, `name="at_once" value="1"`, `name="for" value="3"`)
	sent := clerk.Post("/requests", "to", "GA", "at_once", "1", "for", "3", "title", "棚の修理")
	contains(t, clerk.Get(sent.Location()), http.StatusOK, "総務部に依頼しました", `data-status="inbox"`)
	contains(t, clerk.Get(link.AskAgain(1)), http.StatusOK, `name="at_once" value="1"`, `value="棚の修理"`)
}

func TestASubtaskByHandTakesAFormDetailsADateAndFiles(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.SaveForm(t, Purchase())
	parent, dual := s.Add(t, Dual, "展示会", "confidential", "true"), s.Browser(t, Dual)
	contains(t, dual.Get(link.Task(parent)), http.StatusOK, link.NewSubtask(parent))
	contains(t, dual.Get(link.NewSubtask(parent)), http.StatusOK, "form=1&amp;parent=1", "parent=1&amp;to=SALES")
	Equal(t, s.Browser(t, Clerk).Get(link.NewSubtask(parent)).Status, http.StatusNotFound)

	// Whatever its switch would say, it is as confidential as its parent, and its readers are named.
	readers := dual.Get("/requests/new?form=1&parent=1").Find(`(?s)class="if-open">(.*?)</section>`)[0]
	Equal(t, [2]bool{strings.Contains(readers, "佐藤 花子"), strings.Contains(readers, "全員")}, [2]bool{true, false})
	withFile(t, dual, "/requests", "1", "parent", "1", "form", "1", "answer.item", "机", "answer.amount", "100",
		"body", "二台", "wanted_by", "2027/2/1")
	OK(t, dual.Post("/tasks/2/submit", "version", db.Decimal(s.Task(t, Dual, 2).Version)).Expect(http.StatusSeeOther))
	contains(t, s.Browser(t, GALead).Get("/tasks/2"), http.StatusOK, "備品購入：机", "二台", "2/1", "見積.txt")

	contains(t, dual.Get("/requests/new?to=SALES&parent=1"), http.StatusOK, `name="at_once"`, `name="due"`)
	own := withFile(t, dual, "/requests", "2", "parent", "1", "to", "SALES", "at_once", "1", "title", "案内状")
	Equal(t, own.Location(), link.Task(parent))
	contains(t, dual.Get("/tasks/3"), http.StatusOK, `data-status="todo"`, "見積.txt")
	Equal(t, s.Task(t, Dual, parent).Children.Total, 2)
}

func TestACollectionsCopyIsNotAskedAgain(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	copied := s.CopyFor(t, s.Collect(t, Stocktake(ToDepartments(Sales))), access.Members(Sales))
	Equal(t, s.Browser(t, Clerk).Get(link.AskAgain(copied)).Status, http.StatusForbidden)
}
