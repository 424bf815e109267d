package tasks_test

import (
	"strings"
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/tasks"
)

func refusedFields(err error) (fields []db.Field) {
	for _, refusal := range db.Refusals(err) {
		fields = append(fields, refusal.Field)
	}
	return fields
}

func TestADraftMayLackAnswersAndSubmittingNamesEach(t *testing.T) {
	o := New(t)
	id := o.Fill(t, Seller, o.SaveForm(t, Purchase()).ID, "amount", "１２，０００円", "to", "自宅")
	Equal(t, refusedFields(o.Try(Seller, id, tasks.Step{Verb: tasks.Submit})), []db.Field{"answer.item", "answer.address"})
	Equal(t, refusedFields(o.Answer(t, Seller, id, "amount", "1,5", "to", "月")), []db.Field{"answer.amount", "answer.to"})
	OK(t, o.Answer(t, Seller, id, "item", "椅子", "address", "港区"))
	o.Do(t, Seller, id, tasks.Submit)
	sent := o.Task(t, Clerk, id)
	Equal(t, sent.Answers, forms.Answers{"item": "椅子", "amount": "12000", "to": "自宅", "address": "港区"})
	Equal(t, []string{sent.Number, sent.Title}, []string{"GA-1", "備品購入：椅子"})
	Refused(t, o.Answer(t, Seller, id, "item", ""), "error.unanswered")
	for _, word := range []string{"港区", "12000", "12,000円"} {
		Equal(t, len(o.FindTasks(t, Clerk, word)), 1)
	}
}

func TestAnAnswerGoesWithTheChoiceThatAskedForIt(t *testing.T) {
	o := New(t)
	id := o.Fill(t, Seller, o.SaveForm(t, Purchase()).ID, "to", "自宅", "address", "港区")
	OK(t, o.Answer(t, Seller, id, "to", "会社"))
	Equal(t, o.Task(t, Seller, id).Answers, forms.Answers{"to": "会社"})
	Refused(t, o.Answer(t, Seller, id, "address", "北区"), "error.not_asked")
	Refused(t, o.Answer(t, Seller, id, "colour", "赤"), "error.stray_answer")
}

func TestOnlyTheReceiverAnswersItsQuestionsAndMustToFinish(t *testing.T) {
	o := New(t)
	form := o.SaveForm(t, Purchase())
	_, err := o.Tasks.Draft(o.Ctx, o.As(Seller), tasks.New{Form: form.ID, Fields: Answering("supplier", "A社")})
	Refused(t, err, "error.receivers_answer")
	id := o.Fill(t, Seller, form.ID, "item", "椅子", "amount", "1")
	o.Do(t, Seller, id, tasks.Submit)
	Refused(t, o.Answer(t, Seller, id, "supplier", "A社"), "error.forbidden")
	Refused(t, o.Try(Clerk, id, tasks.Step{Verb: tasks.Finish}), "error.unanswered")
	_, err = o.Tasks.Move(o.Ctx, o.As(Clerk), o.Task(t, Clerk, id).Ref(), db.StatusDone, 0)
	Refused(t, err, "error.unanswered")
	OK(t, o.Try(Clerk, id, tasks.Step{Verb: tasks.Finish, Fields: Answering("supplier", "B社")}))
	Equal(t, o.Task(t, Seller, id).Answers["supplier"], "B社")
}

func TestAFormMakesARequestEvenWithinItsDepartment(t *testing.T) {
	o := New(t)
	id := o.Fill(t, Clerk, o.SaveForm(t, Purchase()).ID, "item", "椅子", "amount", "1")
	o.Do(t, Clerk, id, tasks.Submit)
	Equal(t, o.Column(t, Clerk2, db.StatusInbox), []db.TaskID{id})
	o.Do(t, Clerk2, id, tasks.SendBack)
	Equal(t, o.MyTurn(t, Clerk), []db.TaskID{id})
}

func TestAFileAnswersAQuestionUntilAnotherReplacesIt(t *testing.T) {
	o := New(t)
	request := tasks.New{Form: o.SaveForm(t, Purchase()).ID}
	request.Files = []tasks.Attachment{o.Received(t, "旧.pdf", "quotation")}
	id := Get(o.Tasks.Draft(o.Ctx, o.As(Seller), request)).Must(t)
	Refused(t, o.Tasks.SetRemoved(o.Ctx, o.As(Seller), id, 1, true), "error.file_is_answer")
	OK(t, o.Tasks.Edit(o.Ctx, o.As(Seller), o.Task(t, Seller, id).Ref(), nil, o.Received(t, "新.pdf", "quotation")))
	d := Get(o.Tasks.Detail(o.Ctx, o.As(Seller), id, 0)).Must(t)
	Equal(t, forms.FileOf(d.Answers["quotation"]), forms.File{ID: 2, Name: "新.pdf"})
	Equal(t, len(d.Attachments), 1)
	other := o.Fill(t, Seller2, request.Form)
	Refused(t, o.Answer(t, Seller2, other, "quotation", "2"), "error.unknown_file")
}

func TestARequestFiledForAColleagueIsTheirs(t *testing.T) {
	o := New(t)
	request := tasks.New{Department: GA, For: Seller, Fields: FieldsOf("鍵の再発行")}
	_, err := o.Tasks.Create(o.Ctx, o.As(Engineer), request)
	Refused(t, err, "error.file_for_own")
	id := Get(o.Tasks.Create(o.Ctx, o.As(Clerk), request)).Must(t)
	d := Get(o.Tasks.Detail(o.Ctx, o.As(Seller), id, 0)).Must(t)
	Equal(t, []any{d.Creator, d.Asker, d.Status, d.History.Events[0].Actor}, []any{Seller, Sales, db.StatusInbox, Clerk})
	Equal(t, o.Notices(t, Seller), []db.EventKind{db.EventFiled})
}

func TestWhoeverFilesARequestCanAssignAndPromiseIt(t *testing.T) {
	o := New(t)
	fields := FieldsOf("電話の件", "assignee", db.Decimal(Clerk), "due", "2027/2/1", "confidential", "true")
	id := Get(o.Tasks.Create(o.Ctx, o.As(Clerk), tasks.New{Department: GA, For: Seller, Fields: fields})).Must(t)
	task := o.Task(t, Clerk, id)
	Equal(t, []any{task.Status, task.Assignee, task.Due.String()}, []any{db.StatusInbox, Clerk, "2027-02-01"})
}

func TestAnAnswerToARemovedQuestionIsRefusedWholeAndByItsLabel(t *testing.T) {
	o := New(t)
	form := Purchase()
	form.Questions = append(form.Questions, forms.Question{Key: "why", Label: "理由", Kind: db.KindText},
		forms.Question{Key: "user", Label: "使う人", Kind: db.KindPerson},
		forms.Question{Key: "plan", Label: "図面", Kind: db.KindFile})
	form = o.SaveForm(t, form)
	o.Fill(t, Seller2, form.ID, "user", db.Decimal(Clerk))
	form.Questions = Purchase().Questions
	o.SaveForm(t, o.SaveForm(t, form))

	long := strings.Repeat("古くなった。\n", 100)
	for want, n := range map[[2]string]tasks.New{
		{"理由", long}: {Fields: Answering("why", long)},
		{"使う人", o.Dir().Person(Clerk).Name}: {Fields: Answering("user", db.Decimal(Clerk))},
		{"図面", "1F.pdf"}:                    {Files: []tasks.Attachment{o.Received(t, "1F.pdf", "plan")}},
	} {
		n.Form = form.ID
		_, err := o.Tasks.Draft(o.Ctx, o.As(Seller), n)
		Refused(t, err, "error.removed_question")
		Equal(t, [2]string{db.Refusals(err)[0].Label, db.Refusals(err)[0].Args[0]}, want)
	}
}
