package sheet

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"tasuki/db"
	"tasuki/db/figure"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/workday"
)

// answering is what all the rows of a sheet need in order to answer its form. Without one, it has only the status.
type answering struct {
	status db.Status // of a row that gives none
	form   *forms.Form
	asked  []forms.Key
	dir    *org.Directory
	// stored are a worksheet's numbers without their formats.
	stored map[place]string
	// above are the dates that answered each question last.
	above map[forms.Key]workday.Date
}

type place struct{ line, column int }

func (s *Sheet) answering(ctx context.Context, m Mapping) (a *answering, err error) {
	a = &answering{status: db.StatusTodo, form: s.Form, dir: s.dir, above: map[forms.Key]workday.Date{}}
	if s.Form == nil {
		return a, nil
	}
	if s.Finished && s.MayBeFinished(m) {
		a.status = db.StatusDone
	}
	if s.Form.ID == 0 {
		if a.form, err = s.newForm(m); err != nil {
			return nil, err
		}
	}
	var numbers []int
	for _, q := range a.form.Questions {
		column := slices.Index(m, AnswerField(q.Key))
		if column >= 0 {
			a.asked = append(a.asked, q.Key)
		}
		if column >= 0 && q.Kind == db.KindNumber {
			numbers = append(numbers, column)
		}
	}
	a.stored, err = s.storedIn(ctx, numbers)
	return a, err
}

func (s *Sheet) storedIn(ctx context.Context, columns []int) (map[place]string, error) {
	if s.unformatted == nil || len(columns) == 0 {
		return nil, nil
	}
	stored, line := map[place]string{}, 0
	for cells, err := range s.unformatted {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		line++
		for _, column := range columns {
			if text := (row{cells: cells}).at(column); text != "" {
				stored[place{line, column}] = text
			}
		}
	}
	return stored, nil
}

// title is for a row that has none. It names an answer even where the form's titles do not, since a row is known by
// its title. It is empty where the row's details have a better one.
func (a *answering) title(answers forms.Answers, body string) string {
	form := *a.form
	if !strings.Contains(form.Naming, "{") {
		if strings.TrimSpace(body) != "" {
			return ""
		}
		form.Naming = cmp.Or(form.Naming, form.Title)
		if i := slices.IndexFunc(form.Questions, func(q forms.Question) bool {
			return answers[q.Key] != "" && !q.Receiver
		}); i >= 0 {
			form.Naming += "：{" + form.Questions[i].Label + "}"
		}
	}
	return form.TitleFor(a.dir, answers)
}

// takesAsTyped reports whether a mark that elsewhere means "nothing", such as なし, answers a question.
func takesAsTyped(q *forms.Question, text string) bool {
	if q != nil && q.HasChoices() {
		return !isDash(text) || slices.Contains(q.Choices, text)
	}
	return q != nil && (q.Kind == db.KindLine || q.Kind == db.KindText)
}

// answer reads a cell as the answer to its column's question.
func (t *taskReader) answer(c cell) {
	key, _ := forms.KeyOf(db.Field(c.field))
	q := t.Form.Questions.Find(key)
	var value string
	switch q.Kind {
	case db.KindDate:
		value = t.dateAnswer(c, key).String()
	case db.KindPerson:
		value = db.DecimalOrEmpty(t.person(c, t.department))
	case db.KindNumber:
		value = t.number(c, q)
	case db.KindChoice, db.KindChoices:
		value = t.typed(c, q, choicesIn(q, c.text), "sheet.warn.choice")
	default:
		value = t.typed(c, q, c.text, "sheet.warn.long_answer")
	}
	if value == "" {
		return
	}
	if t.Answers == nil {
		t.Answers = forms.Answers{}
	}
	t.Answers[key] = value
}

// dateAnswer takes a missing year from the day asked or, without one, from the date above it.
func (t *taskReader) dateAnswer(c cell, key forms.Key) workday.Date {
	earliest := t.earliest(c.field)
	if above := t.answering.above[key]; above != 0 && t.AskedOn == 0 {
		earliest = above.AddDays(-halfYear)
	}
	date := t.dateFrom(c, earliest)
	if date != 0 && fullDate(c.text) == 0 && t.AskedOn == 0 {
		t.Warnings = append(t.Warnings, db.Say("sheet.warn.year", c.heading, excerpt(c.text), date.String()))
	}
	t.answering.above[key] = cmp.Or(date, t.answering.above[key])
	return date
}

func (t *taskReader) typed(c cell, q *forms.Question, text string, unread db.MessageKey) string {
	value, err := q.Shape().Read(t.answering.dir, t.today, "", text)
	t.flagUnless(err == nil, c, unread)
	return value
}

// choicesIn gives a cell's choices a line each, as an export has them. People put commas between them.
func choicesIn(q *forms.Question, text string) string {
	if q.Kind == db.KindChoice || strings.Contains(text, "\n") || slices.Contains(q.Choices, text) {
		return text
	}
	return forms.JoinChoices(db.SplitList(text))
}

func (t *taskReader) number(c cell, q *forms.Question) string {
	if t.row.inherits(c.column) {
		t.flag(c, "sheet.warn.merged_number")
		return ""
	}
	text := unrounded(c.text, t.answering.stored[place{t.Line, c.column}], q.Unit)
	return t.typed(c, q, text, "sheet.warn.number")
}

// unrounded is the number that a cell stores, where its format only rounds it or shows its sign by colour or brackets.
// The sheet's own sums are of that. Where a format does more, as for a percentage, what it shows is meant.
func unrounded(shown, stored, unit string) string {
	value, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return shown
	}
	// A formula's result has noise past the digits that a spreadsheet shows.
	exact := figure.Of(strconv.FormatFloat(value, 'g', figure.MaxDigits, 64)).Round(figure.MaxDecimals)
	if shown == stored {
		return exact.String()
	}
	seen, err := figure.Parse(strings.Trim(shown, "() "), unit)
	if err != nil || strings.Contains(shown, "%") || seen.Abs().Sub(exact.Abs()).Abs().GreaterThan(figure.Of("0.5")) {
		return shown
	}
	return exact.String()
}
