package lists

import (
	"cmp"
	"errors"
	"strings"

	"tasuki/db"
	"tasuki/db/fold"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/workday"
)

// AnswerFilter narrows a ledger by one question, with what was typed. A blank does not narrow.
type AnswerFilter struct {
	// Is is a choice, a person's ID, or words that the answer contains.
	Is string
	// From and Through bound a number or a date.
	From, Through string
}

// answered is the condition that "tasks t" passes some filters on a form's questions.
func answered(
	dir *org.Directory, today workday.Date, form *forms.Form, filters map[forms.Key]AnswerFilter,
) (db.Clause, error) {
	where := db.Where(`1`)
	var problems []error
	for _, q := range form.Questions {
		filter := filters[q.Key]
		if filter == (AnswerFilter{}) {
			continue
		}
		condition, err := filter.condition(dir, today, &q)
		problems = append(problems, q.Refuse(err))
		// The plus keeps the tasks' own index, and its order, in charge.
		where = where.And(`+t.id IN (SELECT a.task_id`+ofQuestion, form.ID, q.Key).AndClause(condition).Then(`)`)
	}
	return where, errors.Join(problems...)
}

func (f AnswerFilter) condition(dir *org.Directory, today workday.Date, q *forms.Question) (db.Clause, error) {
	switch q.Kind {
	case db.KindNumber, db.KindDate:
		from, fromErr := q.Shape().Read(dir, today, "", cmp.Or(f.From, f.Is))
		through, throughErr := q.Shape().Read(dir, today, "", cmp.Or(f.Through, f.Is))
		return db.Where(`1`).AndIf(from != "", `a.compared >= ?`, q.Compared(from)).
			AndIf(through != "", `a.compared <= ?`, q.Compared(through)), cmp.Or(fromErr, throughErr)
	case db.KindChoice, db.KindPerson:
		return db.Where(`a.compared = ?`, f.Is), nil
	case db.KindChoices:
		return db.Where(`instr(char(10) || a.compared || char(10), ?)`, "\n"+f.Is+"\n"), nil
	default:
		where := db.Where(`1`)
		for word := range strings.FieldsSeq(fold.Text(db.Clip(f.Is, db.MaxQuery))) {
			where = where.And(`instr(a.compared, ?)`, word)
		}
		return where, nil
	}
}
