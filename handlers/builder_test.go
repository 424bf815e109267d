package handlers_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/handlers/apptest"
	"tasuki/views/sketch"
)

func TestTheBuildersPreviewDoesNotTakeTheFocus(t *testing.T) {
	s := apptest.New(t)
	form := s.SaveForm(t, Purchase())
	page := s.Browser(t, GALead).Get("/forms/" + db.Decimal(form.ID) + "/edit")
	inputs := page.Find(`(<input[^>]*name="answer\.supplier"[^>]*>)`)
	Equal(t, len(inputs), 1)
	Equal(t, strings.Contains(inputs[0], "autofocus"), false)
}

// widest is a text of characters that take the most bytes, which ends in a number.
func widest(length, number int) string {
	return strings.Repeat("𠮷", length-3) + fmt.Sprintf("%03d", number)
}

func TestAFormAtEveryLimitCanBeSavedFromTheBuilderAndTheAPI(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	form := forms.Form{Pattern: forms.Pattern{Department: GA, Title: "最大"}, Guidance: widest(db.MaxComment, 0)}
	var choices []string
	for i := range db.MaxChoices {
		choices = append(choices, widest(db.MaxChoice, i))
	}
	for i := range db.MaxQuestions {
		form.Questions = append(form.Questions, forms.Question{
			Key: forms.Key(fmt.Sprint("q", i)), Label: widest(db.MaxTitle, i), Hint: widest(db.MaxHint, i),
			Kind: db.KindChoices, Choices: choices,
		})
	}
	var fields []string
	for name, value := range sketch.Of(s.Dir(), &form) {
		fields = append(fields, name, value, sketch.Drawn(name), value)
	}
	OK(t, s.Browser(t, GALead).Post("/boards/GA/forms", fields...).Expect(http.StatusSeeOther))
	Equal(t, Get(s.Forms.Form(s.Ctx, 1)).Must(t).Questions, form.Questions)

	lead := s.Program(t, GALead)
	callAPI(t, lead, "PUT /forms/1", lead.Get("/api/v1/forms/1").Body, http.StatusOK)
}

func TestAnswersAtEveryLimitCanBeSent(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	form := forms.Form{Pattern: forms.Pattern{Department: GA, Title: "最大"}}
	answers, fields := forms.Answers{}, []string{"to", "GA", "title", "最大"}
	for i := range db.MaxQuestions {
		key := forms.Key(fmt.Sprint("q", i))
		form.Questions = append(form.Questions, forms.Question{Key: key, Label: string(key), Kind: db.KindText})
		answers[key] = widest(db.MaxTextAnswer, i)
		fields = append(fields, string(key.Field()), answers[key])
	}
	s.SaveForm(t, form)
	OK(t, withFile(t, s.Browser(t, Seller), "/requests?form=1", "1", fields...).Expect(http.StatusSeeOther))
	request := Get(json.Marshal(document{"form": 1, "answers": answers})).Must(t)
	callAPI(t, s.Program(t, Seller), "POST /requests", string(request), http.StatusCreated)
	Equal(t, s.Task(t, Seller, 1).Answers, answers)
	Equal(t, s.Task(t, Seller, 2).Answers, answers)
}
