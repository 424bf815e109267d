package sheet

import (
	"io"
	"iter"

	"tasuki/db"
	"tasuki/db/forms"
)

// AnswerRow is a line of a table of answers: some cells of text, and then a cell for each question.
type AnswerRow struct {
	Cells   []string
	Answers forms.Answers
}

// WriteAnswers exports a table of answers. The headings are those of each row's Cells.
func WriteAnswers(
	w io.Writer, f Format, office Office, headings []string, questions forms.Questions, rows iter.Seq2[AnswerRow, error],
) error {
	var columns []column[AnswerRow]
	for i, heading := range headings {
		columns = append(columns, column[AnswerRow]{
			layout{heading: heading, width: 20}, func(r AnswerRow) string { return r.Cells[i] },
		})
	}
	answers := answerColumns(office, questions, func(r AnswerRow) forms.Answers { return r.Answers })
	return write(w, f, rows, append(columns, answers...))
}

func answerColumns[T any](office Office, questions forms.Questions, answers func(T) forms.Answers) []column[T] {
	columns := make([]column[T], len(questions))
	for i, q := range questions {
		columns[i].layout = layout{heading: headingOf(&q), width: 20, numbers: q.Kind == db.KindNumber, question: &q}
		columns[i].text = func(row T) string { return spellAnswer(office, q.Kind, answers(row)[q.Key]) }
	}
	return columns
}

// headingOf has the unit that a column of bare numbers lacks.
func headingOf(q *forms.Question) string {
	if q.Unit == "" {
		return q.Label
	}
	return q.Label + " (" + q.Unit + ")"
}

func spellAnswer(office Office, kind db.Kind, answer string) string {
	switch kind {
	case db.KindPerson:
		return nameOf(db.ReadID[db.PersonID](answer), office.PersonLabel)
	case db.KindFile:
		return forms.FileOf(answer).Name
	default:
		return answer
	}
}
