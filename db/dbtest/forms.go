package dbtest

import (
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/tasks"
)

// Purchase is general affairs' form for buying something. It needs approval from 50,000 円.
func Purchase() forms.Form {
	return forms.Form{
		Pattern: forms.Pattern{Department: GA, Title: "備品購入"},
		Naming:  "備品購入：{品名}",
		Design: forms.Design{
			Questions: forms.Questions{
				{Key: "item", Label: "品名", Kind: db.KindLine, Required: true},
				{Key: "amount", Label: "金額", Kind: db.KindNumber, Unit: "円"},
				{Key: "to", Label: "届け先", Kind: db.KindChoice, Choices: []string{"会社", "自宅"}},
				{
					Key: "address", Label: "住所", Kind: db.KindLine, Required: true,
					When: forms.Condition{Question: "to", Is: "自宅"},
				},
				{Key: "quotation", Label: "見積書", Kind: db.KindFile},
				{Key: "supplier", Label: "発注先", Kind: db.KindLine, Required: true, Receiver: true},
			},
			Approval: &forms.Approval{Question: "amount", From: "50000"},
		},
	}
}

// NewHire is general affairs' procedure, with a step there, one in sales and, if a PC is needed, one in IT.
func NewHire() forms.Form {
	return forms.Form{
		Pattern: forms.Pattern{Department: GA, Title: "入社"},
		Design: forms.Design{
			Questions: forms.Questions{
				{Key: "name", Label: "氏名", Kind: db.KindLine, Required: true},
				{Key: "start", Label: "入社日", Kind: db.KindDate},
				{Key: "salary", Label: "給与", Kind: db.KindNumber, Unit: "円"},
				{Key: "pc", Label: "PC", Kind: db.KindChoice, Choices: []string{"要", "不要"}},
				{Key: "photo", Label: "写真", Kind: db.KindFile},
			},
			Steps: []forms.Step{
				{Key: "desk", Title: "席の準備", Department: GA, Days: 2},
				{Key: "cards", Title: "名刺：{氏名}", Department: Sales, From: "start", Shows: []forms.Key{"name", "photo"}},
				{
					Key: "laptop", Title: "PC の準備", Department: IT, Days: -3, From: "start",
					Shows: []forms.Key{"name", "start"}, When: forms.Condition{Question: "pc", Is: "要"},
				},
			},
		},
	}
}

// SaveForm has a lead of its department save a form, and gives it as it is stored.
func (o *Office) SaveForm(t T, form forms.Form) forms.Form {
	t.Helper()
	lead := o.Dir().Holders(access.Leads(form.Department))[0]
	id := Get(o.Forms.Save(o.Ctx, o.As(lead), form)).Must(t)
	return Get(o.Forms.Form(o.Ctx, id)).Must(t)
}

// Answering makes fields from keys and answers.
func Answering(pairs ...string) tasks.Fields {
	fields := tasks.Fields{}
	for i := 0; i < len(pairs); i += 2 {
		fields[forms.Key(pairs[i]).Field()] = pairs[i+1]
	}
	return fields
}

// Fill saves a draft from a form, with keys and answers.
func (o *Office) Fill(t T, by db.PersonID, form db.FormID, pairs ...string) db.TaskID {
	t.Helper()
	return Get(o.Tasks.Draft(o.Ctx, o.As(by), tasks.New{Form: form, Fields: Answering(pairs...)})).Must(t)
}

// Answer changes answers of a task at its present version.
func (o *Office) Answer(t T, by db.PersonID, id db.TaskID, pairs ...string) error {
	t.Helper()
	return o.Tasks.Edit(o.Ctx, o.As(by), o.Task(t, by, id).Ref(), Answering(pairs...))
}

// Refer sends a draft, or a returned request, naming an approver.
func (o *Office) Refer(by db.PersonID, id db.TaskID, verb tasks.Verb, approver db.PersonID) error {
	return o.Try(by, id, tasks.Step{Verb: verb, Fields: tasks.Fields{db.FieldApprover: db.Decimal(approver)}})
}

// Received is a small file that has been received as the answer to a question.
func (o *Office) Received(t T, name string, answers forms.Key) tasks.Attachment {
	t.Helper()
	return Get(o.Tasks.Receive(tasks.Attachment{Name: name, Answers: answers}, strings.NewReader(name))).Must(t)
}
