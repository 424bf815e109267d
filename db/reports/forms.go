package reports

import (
	"cmp"
	"errors"
	"slices"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/lists"
)

// FormSummary is the figures of the requests that were made from one form.
type FormSummary struct {
	Form forms.Form
	Summary
	// Amounts are the totals of its number questions, over the requests that came in during the period and
	// were neither declined nor withdrawn. A question that none of them answered has no total, rather than zero.
	Amounts []lists.Tally

	totalled []db.TaskID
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
	if r.received != 0 && !slices.Contains(lists.Uncounted, f.Status) {
		summary.totalled = append(summary.totalled, f.ID)
	}
}

// finishForms reads the forms that were counted, and their amounts. The most used comes first.
func (t *tally) finishForms(c db.Conn) (err error) {
	for _, summary := range t.Forms {
		summary.Form, err = forms.On(c, summary.Form.ID)
		if err != nil && !errors.Is(err, db.ErrNotFound) {
			return err
		}
		if summary.Amounts, err = lists.TallyOn(c, &summary.Form, summary.totalled, db.KindNumber); err != nil {
			return err
		}
		summary.Amounts = slices.DeleteFunc(summary.Amounts, func(a lists.Tally) bool { return a.Answered == 0 })
	}
	isCollection := func(s *FormSummary) bool { return s.Form.ID == 0 }
	t.Forms = slices.DeleteFunc(t.Forms, isCollection)
	slices.SortFunc(t.Forms, func(a, b *FormSummary) int {
		return cmp.Or(b.Received-a.Received, cmp.Compare(a.Form.ID, b.Form.ID))
	})
	return nil
}
