package lists

import (
	"cmp"
	"context"
	"math"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// LongPage is the number of rows on a page of the ledger that is to be printed.
const LongPage = 1_000

// Ledger is a page of the table with one form chosen.
type Ledger struct {
	Form    *forms.Form
	Columns forms.Questions
	Rows    []LedgerRow
	Page    db.Page
	// Tallies are of its numbers, over the rows of all its pages but for those Uncounted.
	Tallies   []Tally
	Uncounted int
	// Dropped are the choices that its rows have made, and that their questions no longer offer.
	Dropped map[forms.Key][]string
}

// LedgerRow is a task with its answers.
type LedgerRow struct {
	tasks.Row
	Answers forms.Answers
}

// Tally gives a question's tally. It is empty where there is none.
func (l *Ledger) Tally(q *forms.Question) Tally {
	for _, tally := range l.Tallies {
		if tally.Question.Key == q.Key {
			return tally
		}
	}
	return Tally{Question: q}
}

// Sort is by the answers to a Question, where the form has it, and otherwise by an Order.
type Sort struct {
	Order      db.Order
	Question   forms.Key
	Descending bool
}

// Ledger gives one page of the tasks that pass a filter with a form. If an AnswerFilter cannot be read,
// the refusal comes with a ledger that has no rows.
func (s *Store) Ledger(
	ctx context.Context, dir *org.Directory, by access.Actor, f Filter, sort Sort, page db.Page,
) (Ledger, error) {
	l, err := s.listing(s.db.Read(ctx), dir, by, f)
	if err != nil || l.form == nil {
		return Ledger{Form: l.form}, cmp.Or(err, db.ErrNotFound)
	}
	ledger, ids, err := l.summed(sort.Order)
	if q := l.form.Questions.Find(sort.Question); q != nil && err == nil {
		ids, err = SortOn(l.Conn, f.Form, q, sort.Descending, ids)
	}
	if err != nil {
		return Ledger{}, err
	}
	if ledger.Dropped, err = droppedAmong(l.Conn, l.form, ids); err != nil {
		return Ledger{}, err
	}
	ledger.Page = page.Counted(len(ids))
	ledger.Rows, err = ledgerRows(l.Conn, by, db.Slice(ledger.Page, ids))
	return ledger, err
}

// LedgerAfter is Ledger for the tasks that come after one, the oldest first. Page.More says that others follow.
func (s *Store) LedgerAfter(
	ctx context.Context, dir *org.Directory, by access.Actor, f Filter, after db.TaskID, limit int,
) (Ledger, error) {
	l, err := s.listing(s.db.Read(ctx), dir, by, f)
	if err != nil || l.form == nil {
		return Ledger{}, cmp.Or(err, db.ErrNotFound)
	}
	ledger, ids, err := l.summed(db.OrderTasksOldest)
	if err != nil {
		return Ledger{}, err
	}
	ledger.Page.Total = len(ids)
	ids, ledger.Page.More = db.Trim(slices.DeleteFunc(ids, func(id db.TaskID) bool { return id <= after }), limit)
	ledger.Rows, err = ledgerRows(l.Conn, by, ids)
	return ledger, err
}

// summed gives a ledger without its rows, and all its tasks in an order. Its totals need them all.
func (l listing) summed(order db.Order) (ledger Ledger, ids []db.TaskID, err error) {
	type found struct{ Listed, Counted db.Numbers[db.TaskID] }
	query := db.Where(`SELECT t.id, `+db.LacksStatus(Uncounted...)+` AS counts`).
		ThenClause(l.from(byStatus, l.Statuses...)).Then(order.SQL()+db.Limit, math.MaxInt32)
	const lists = `group_concat(id) AS listed, group_concat(id) FILTER (WHERE counts) AS counted`
	all, err := db.One[found](l.Conn, db.InOrder(lists, query.SQL), query.Args...)
	if err != nil {
		return ledger, nil, err
	}
	ledger = Ledger{Form: l.form, Uncounted: len(all.Listed) - len(all.Counted)}
	if ledger.Columns, err = ColumnsOn(l.Conn, l.form, all.Listed); err != nil {
		return ledger, nil, err
	}
	ledger.Tallies, err = TallyOn(l.Conn, l.form, all.Counted, db.KindNumber)
	return ledger, all.Listed, err
}

func droppedAmong(c db.Conn, form *forms.Form, ids []db.TaskID) (map[forms.Key][]string, error) {
	byQuestion := map[forms.Key][]string{}
	for _, q := range form.Questions {
		anywhere, err := forms.Dropped(c, form.ID, &q)
		if err != nil {
			return nil, err
		}
		if len(anywhere) == 0 {
			continue
		}
		tally, err := tallyOf(c, form.ID, &q, setOf(ids))
		if err != nil {
			return nil, err
		}
		for _, count := range tally.Counts[len(q.Choices):] {
			byQuestion[q.Key] = append(byQuestion[q.Key], count.Choice)
		}
	}
	return byQuestion, nil
}

func ledgerRows(c db.Conn, by access.Actor, ids []db.TaskID) ([]LedgerRow, error) {
	read, err := tasks.RowsOn(c, by, ids)
	if err != nil {
		return nil, err
	}
	answers, err := AnswersOn(c, ids)
	rows := make([]LedgerRow, len(read))
	for i := range read {
		rows[i] = LedgerRow{read[i], answers[read[i].ID]}
	}
	return rows, err
}

// FormName is a form as a list of ledgers names it.
type FormName struct {
	ID         db.FormID
	Title      string
	Department db.DepartmentID `db:"department_id"`
	Removed    bool
}

// Ledgers lists the forms that a scope has a ledger of: its department's own, or those by which it has asked.
// A retired one is listed if it has been used.
func (s *Store) Ledgers(ctx context.Context, by access.Actor, scope Scope) ([]FormName, error) {
	used := func(rows db.Clause) db.Clause {
		return db.Where(`EXISTS (SELECT 1 FROM tasks t WHERE t.form_id = m.id`).
			AndClause(rows).And(access.Numbered).AndClause(by.Listed()).Then(`)`)
	}
	where := db.Where(`m.department_id = ?`, scope.Department).
		AndClause(db.Or(db.Where(`NOT m.removed`), used(db.Where(`1`))))
	if scope.Asked {
		where = used(access.AskedBy(scope.Department))
	}
	return db.All[FormName](s.db.Read(ctx), `SELECT m.id, m.title, m.department_id, m.removed FROM forms m
		WHERE NOT m.unlisted AND `+where.SQL+db.OrderForms.SQL(), where.Args...)
}
