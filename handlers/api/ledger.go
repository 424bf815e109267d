package api

import (
	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/lists"
)

// LedgerRow is a request with its answers.
type LedgerRow struct {
	Row
	Answers Answers `json:"answers" doc:"By their questions' keys."`
}

// Ledger is a stretch of the requests made from a form.
type Ledger struct {
	Page[LedgerRow]
	Totals map[forms.Key]string `json:"totals" doc:"Of each number, on all pages, less declined and withdrawn requests."`
}

type ledgerInput struct {
	FormPath
	Status []string `query:"status" doc:"Separated by commas. All unless set."`
	Cursor string   `query:"cursor"`
	Limit  int      `query:"limit" default:"50" minimum:"1" maximum:"200"`
}

func (s *server) ledger(c call, in *ledgerInput) (out Ledger, err error) {
	f := lists.Filter{Form: in.ID}
	if f.Statuses, err = statuses(in.Status); err != nil {
		return out, err
	}
	after, err := readCursor(in.Cursor, 1)
	if err != nil {
		return out, err
	}
	ledger, err := s.Lists.LedgerAfter(c, c.Directory, c.By, f, db.TaskID(after[0]), in.Limit)
	out.Page = pageOf(ledger.Rows, func(t *lists.LedgerRow) LedgerRow {
		return LedgerRow{c.row(&t.Row), c.answers(ledger.Columns, t.Answers)}
	})
	if ledger.Page.More && len(out.Items) > 0 {
		out.Next = cursor(int64(out.Items[len(out.Items)-1].ID))
	}
	out.Totals = map[forms.Key]string{}
	for _, q := range ledger.Columns {
		if q.Kind == db.KindNumber {
			out.Totals[q.Key] = ledger.Tally(&q).Total.String()
		}
	}
	return out, err
}
