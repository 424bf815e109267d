package link

import (
	"net/url"
	"strings"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/lists"
	"tasuki/db/workday"
)

// Ledger leads to the requests made from a form, as far as the reader may see them.
func Ledger(id db.FormID) string { return Form(id) + "/ledger" }

// The starts of the parameters that filter by an answer. The question's key follows.
const (
	AnswerIs      = "is."
	AnswerFrom    = "from."
	AnswerThrough = "through."
)

// TableFilter is Filter for the table, which a form makes a ledger. That lists finished requests too, unless told.
func TableFilter(
	department db.DepartmentID, form db.FormID, query url.Values, today workday.Date,
) (lists.Filter, error) {
	f, err := Filter(department, query, today)
	if form == 0 {
		return f, err
	}
	f.Form, f.Answers = form, map[forms.Key]lists.AnswerFilter{}
	if query.Get("status") == "" {
		f.Statuses = nil
	}
	for name := range query {
		_, key, _ := strings.Cut(name, ".")
		typed := func(start string) string { return strings.TrimSpace(query.Get(start + key)) }
		filter := lists.AnswerFilter{Is: typed(AnswerIs), From: typed(AnswerFrom), Through: typed(AnswerThrough)}
		if filter != (lists.AnswerFilter{}) {
			f.Answers[forms.Key(key)] = filter
		}
	}
	return f, err
}

func putAnswers(query url.Values, f lists.Filter) {
	put(query, "form", db.DecimalOrEmpty(f.Form))
	for key, filter := range f.Answers {
		put(query, AnswerIs+string(key), filter.Is)
		put(query, AnswerFrom+string(key), filter.From)
		put(query, AnswerThrough+string(key), filter.Through)
	}
}

// LedgerSort reads the sort parameter, which can also be an answer's field.
func LedgerSort(sort string) lists.Sort {
	name, reversed := strings.CutPrefix(sort, "-")
	key, isAnswer := forms.KeyOf(db.Field(name))
	if !isAnswer {
		return lists.Sort{Order: Order(sort), Descending: Order(sort).Descending()}
	}
	return lists.Sort{Order: Order(""), Question: key, Descending: reversed}
}
