package sheet

import (
	"slices"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/org"
)

// This file finds the columns that answer a form's questions.

// AnswerField is the meaning of a column that answers a question.
func AnswerField(key forms.Key) Field { return Field(key.Field()) }

// Question is what a column with some meaning answers, or nil.
func (s *Sheet) Question(field Field) *forms.Question {
	key, isAnswer := forms.KeyOf(db.Field(field))
	if !isAnswer || s.Form == nil {
		return nil
	}
	return s.Form.Questions.Find(key)
}

// answerFields are the questions that a cell can answer. It cannot hold a file.
func (s *Sheet) answerFields() (fields []Field) {
	if s.Form == nil {
		return nil
	}
	for _, q := range s.Form.Questions {
		if q.Kind != db.KindFile {
			fields = append(fields, AnswerField(q.Key))
		}
	}
	return fields
}

// UseForm lets the sheet's columns answer a form, and proposes those that are headed like its questions.
func (s *Sheet) UseForm(dir *org.Directory, form *forms.Form) {
	s.Form, s.dir = form, dir
	s.proposeAround(s.columnsFor(form))
}

// exported are the columns that an export of tasks opens with.
var exported = slices.DeleteFunc(Tasks.Fields(), func(field Field) bool { return field == FieldRemarks })

// approvalHeadings end the export of a ledger.
var approvalHeadings = []wordList{words(`承認者 approvedby`), words(`承認日 approvedon`)}

func (s *Sheet) isExport() bool {
	if len(s.spellings) < len(exported) {
		return false
	}
	opening, _ := Tasks.propose(s.spellings[:len(exported)])
	return slices.Equal(opening, exported)
}

// ownColumns gives an export's own columns their meanings, whatever its questions are called. An approval is left out.
func (s *Sheet) ownColumns() Mapping {
	mapping := make(Mapping, len(s.Headings))
	if !s.isExport() {
		return mapping
	}
	copy(mapping, exported)
	for _, headings := range approvalHeadings {
		for column := len(mapping) - 1; column >= len(exported); column-- {
			if headings.has(s.Headings[column]) {
				mapping[column] = FieldLeftOut
				break
			}
		}
	}
	return mapping
}

// columnsFor is ownColumns with each question at the first free column that has its heading.
func (s *Sheet) columnsFor(form *forms.Form) Mapping {
	mapping := s.ownColumns()
	folded := make([]string, len(s.Headings))
	for column, heading := range s.Headings {
		folded[column] = foldCell(heading)
	}
	for _, q := range form.Questions {
		headings := []string{foldCell(excerpt(headingOf(&q))), foldCell(excerpt(q.Label))}
		for column := range mapping {
			if mapping[column] != FieldNone || !slices.Contains(headings, folded[column]) {
				continue
			}
			if q.Kind != db.KindFile {
				mapping[column] = AnswerField(q.Key)
			} else if s.isExport() {
				mapping[column] = FieldLeftOut // it names a file that the task has
			}
			break
		}
	}
	return mapping
}

// proposeAround proposes a task's fields for the columns that have no meaning yet.
func (s *Sheet) proposeAround(taken Mapping) {
	s.Proposed = taken
	spellings := make([][]string, len(taken))
	for column := range s.spellings {
		if taken[column] == FieldNone {
			spellings[column] = s.spellings[column]
		}
	}
	fields, _ := Tasks.propose(spellings)
	for column, field := range fields {
		if field != FieldNone && (field.repeats() || !s.Proposed.hasAny(field)) {
			s.Proposed[column] = field
		}
	}
	proposeForQuestions(s.Headings, s.Proposed)
}

// Answers picks the form that the sheet seems to be the ledger of, or zero. Most of its questions must have a column,
// and, but in an export, one of those must mean nothing else: any sheet may have 氏名 and 部署.
func (s *Sheet) Answers(among []forms.Form) (best db.FormID) {
	most := 0
	for i := range among {
		form := &among[i]
		found, telling := 0, false
		for column, field := range s.columnsFor(form) {
			_, isAnswer := forms.KeyOf(db.Field(field))
			isFile := field == FieldLeftOut && s.Proposed[column] != FieldLeftOut
			if isAnswer || isFile {
				found++
				telling = telling || s.Proposed[column] == FieldNone
			}
		}
		suits := found*2 > len(form.Questions.Current()) && (telling && found > 1 || s.isExport())
		if suits && found > most && !form.Removed {
			best, most = form.ID, found
		}
	}
	return best
}

// MayBeFinished reports whether it is for a person to say that the rows are done, since no column does.
func (s *Sheet) MayBeFinished(m Mapping) bool {
	return s.Form != nil && !m.hasAny(FieldStatus, FieldCompletedOn)
}

// SeemsFinished reports whether the sheet is a record of what was done: it has answers, and no date to meet.
func (s *Sheet) SeemsFinished(m Mapping) bool {
	return s.MayBeFinished(m) && !m.hasAny(FieldWantedBy, FieldDue)
}
