package reports

import (
	"cmp"
	"slices"

	"tasuki/db"
	"tasuki/db/figure"
	"tasuki/db/forms"
)

// FormSummary is the figures of the requests that were made from one form.
type FormSummary struct {
	Form forms.Form
	Summary
	// Amounts are the totals of its number questions, over the requests that came in during the period and
	// were neither declined nor withdrawn.
	Amounts []Amount

	totalled db.Numbers[db.TaskID]
}

// Amount is the total of the answers to a question.
type Amount struct {
	Question forms.Question
	Total    figure.Number
}

func (t *tally) addToForm(f *fact, r reading) {
	if f.Form == 0 {
		return
	}
	i := slices.IndexFunc(t.Forms, func(s *FormSummary) bool { return s.Form.ID == f.Form })
	if i < 0 {
		i, t.Forms = len(t.Forms), append(t.Forms, &FormSummary{Form: forms.Form{ID: f.Form}})
	}
	summary := t.Forms[i]
	summary.add(r)
	if r.received != 0 && f.Status != db.StatusDeclined && f.Status != db.StatusWithdrawn {
		summary.totalled = append(summary.totalled, f.ID)
	}
}

// finishForms reads the forms that were counted, and their amounts. The most used comes first.
func (t *tally) finishForms(c db.Conn) (err error) {
	for _, summary := range t.Forms {
		if summary.Form, err = forms.On(c, summary.Form.ID); err != nil {
			return err
		}
		if err := summary.totalAmounts(c); err != nil {
			return err
		}
	}
	slices.SortFunc(t.Forms, func(a, b *FormSummary) int {
		return cmp.Or(b.Received-a.Received, cmp.Compare(a.Form.ID, b.Form.ID))
	})
	return nil
}

// totalAmounts adds in Go, since SQLite would round a decimal.
func (s *FormSummary) totalAmounts(c db.Conn) error {
	for _, question := range s.Form.Questions {
		if question.Kind != db.KindNumber {
			continue
		}
		values, err := db.All[string](c, `SELECT value FROM answers WHERE question = ? AND task_id`+db.Among,
			question.Key, s.totalled)
		if err != nil {
			return err
		}
		amount := Amount{Question: question}
		for _, value := range values {
			amount.Total = amount.Total.Add(figure.Of(value))
		}
		if !question.Removed || len(values) > 0 {
			s.Amounts = append(s.Amounts, amount)
		}
	}
	return nil
}
