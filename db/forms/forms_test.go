package forms_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
)

func TestEachFaultOfAFormIsNamedAtItsField(t *testing.T) {
	o := New(t)
	many := func(count int) (texts []string) {
		for i := range count {
			texts = append(texts, db.Decimal(i))
		}
		return texts
	}
	for _, c := range []struct {
		spoil func(*forms.Form)
		field db.Field
		key   db.MessageKey
	}{
		{func(f *forms.Form) { f.Questions[1].Label = " " }, "question.1", "error.required"},
		{func(f *forms.Form) { f.Questions[4].Label = "品　名" }, "question.4", "error.same_label"},
		{func(f *forms.Form) { f.Questions[4].Key = "item" }, "question.4", "error.question_key"},
		{func(f *forms.Form) { f.Questions[4].Key = "a b" }, "question.4", "error.question_key"},
		{func(f *forms.Form) { f.Questions[4].Kind = db.KindTask }, "question.4", "error.unknown_choice"},
		{func(f *forms.Form) { f.Questions[2].Choices = many(201) }, "question.2", "error.too_many_choices"},
		{func(f *forms.Form) { f.Questions[3].When.Is = "別荘" }, "question.3", "error.condition"},
		{func(f *forms.Form) { f.Questions[2].Receiver = true }, "question.3", "error.receivers_question"},
		{func(f *forms.Form) { f.Questions = make(forms.Questions, 51) }, "", "error.too_many_questions"},
		{func(f *forms.Form) { f.Naming = "{発注先}" }, "naming", "error.naming"},
		{func(f *forms.Form) { f.Approval.Question = "item" }, "approval", "error.approval_question"},
		{func(f *forms.Form) { f.Approval.From = "たくさん" }, "approval", "error.figure_in_unit"},
		{func(f *forms.Form) { f.Steps = []forms.Step{{Title: "検収"}} }, "step.0", "error.step_department"},
		{func(f *forms.Form) { f.Steps = []forms.Step{{Title: "{金額}", Department: IT}} }, "step.0", "error.naming"},
	} {
		form := Purchase()
		c.spoil(&form)
		_, err := o.Forms.Save(o.Ctx, o.As(GALead), form)
		Refused(t, err, c.key)
		Equal(t, db.Refusals(err)[0].Field, c.field)
	}
	Equal(t, len(Get(o.Forms.All(o.Ctx, GA)).Must(t)), 0)
}

// shown is what a task's page is made from.
func shown(t T, o *Office, id db.TaskID) map[forms.Key]string {
	task, all := o.Task(t, Seller, id), map[forms.Key]string{}
	for _, field := range task.AnswerFields() {
		if value := task.Value(field.Name); value != "" {
			all[field.Question.Key] = strings.Join([]string{value, string(field.Kind), field.Question.Unit}, "|")
		}
	}
	return all
}

func TestNoEditToAFormChangesOrHidesAnAnswer(t *testing.T) {
	o := New(t)
	kinds := []db.Kind{db.KindLine, db.KindNumber, db.KindChoice, db.KindChoices, db.KindDate}
	question := func(t *rapid.T, key forms.Key, earlier forms.Questions) forms.Question {
		q := forms.Question{
			Key: key, Label: string(key) + rapid.SampledFrom([]string{"", "（新）"}).Draw(t, "label"),
			Kind: rapid.SampledFrom(kinds).Draw(t, "kind"), Unit: rapid.SampledFrom([]string{"円", "千円"}).Draw(t, "unit"),
			Choices: rapid.SliceOfN(rapid.SampledFrom([]string{"1", "2", "3"}), 1, 3).Draw(t, "choices"),
		}
		if len(earlier) > 0 && earlier[0].HasChoices() && rapid.Bool().Draw(t, "conditional") {
			q.When = forms.Condition{Question: earlier[0].Key, Is: earlier[0].Choices[0]}
		}
		return q
	}
	var saved, refused int
	Property(t, 30, func(t *rapid.T) {
		form := o.SaveForm(t, forms.Form{Pattern: forms.Pattern{Department: GA, Title: "申請"}})
		defer func() { OK(t, o.Forms.SetRetired(o.Ctx, o.As(GALead), GA, form.ID, true)) }()
		answered := map[db.TaskID]map[forms.Key]string{}
		for range 8 {
			edited := form
			edited.Questions = nil
			keys := rapid.Permutation([]forms.Key{"a", "b", "c", "d"}).Draw(t, "order")
			for _, key := range keys[:rapid.IntRange(0, 4).Draw(t, "count")] {
				q := question(t, key, edited.Questions)
				if old := form.Questions.Find(key); old != nil && rapid.IntRange(0, 3).Draw(t, "keeps its kind") > 0 {
					q.Kind, q.Unit = old.Kind, old.Unit
				}
				edited.Questions = append(edited.Questions, q)
			}
			if _, err := o.Forms.Save(o.Ctx, o.As(GALead), edited); err != nil {
				Refused(t, err, "error.answered_kind")
				refused++
			} else {
				saved++
			}
			form = Get(o.Forms.Form(o.Ctx, form.ID)).Must(t)
			id := o.Fill(t, Seller, form.ID, answersTo(form.Questions.Current())...)
			answered[id] = shown(t, o, id)
			for _, id := range slices.Sorted(maps.Keys(answered)) {
				OK(t, o.Edit(t, Seller, id, db.FieldBody, "第"+db.Decimal(form.Version)+"版"))
				Equal(t, shown(t, o, id), answered[id])
			}
		}
	})
	if saved < 50 || refused < 10 {
		t.Errorf("%d edits were saved and %d refused, which shows little", saved, refused)
	}
}

func answersTo(questions forms.Questions) (pairs []string) {
	for _, q := range questions {
		answer := "20270115"
		if q.HasChoices() {
			answer = q.Choices[0]
		}
		pairs = append(pairs, string(q.Key), answer)
	}
	return pairs
}

func TestANumberWithAWordAfterItIsRefusedByThatWord(t *testing.T) {
	for typed, want := range map[string]db.Message{
		"24本":      db.Say("error.figure_with_unit", "本", "24"),
		"１,２００ kg": db.Say("error.figure_with_unit", "kg", "１,２００"),
		"2万個":      db.Say("error.figure_with_unit", "個", "2万"),
		"2〜3本":     db.Say("error.figure", "2〜3本"),
		"未定":       db.Say("error.figure", "未定"),
	} {
		_, err := forms.ReadNumber(typed, "")
		Equal(t, db.Refusals(err)[0].Message, want)
	}
}
