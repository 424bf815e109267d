package sheet

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/org"
)

// This file makes a form from a sheet's own columns.

var ledgerWord = regexp.MustCompile(`(?i)[\s_-]*(?:管理)?(?:台帳|一覧表?|管理表|管理簿|リスト|ledger)`)

// fiscalYear dates a ledger, but not the form that outlasts it.
var fiscalYear = regexp.MustCompile(`[(（]?(?:令和|R)?\p{Nd}+\s*年度[)）]?`)

// FormTitle proposes a form's title from the title above the header, or else from the file's name.
func (s *Sheet) FormTitle(fileName string) string {
	name := cmp.Or(s.title, strings.TrimSuffix(fileName, filepath.Ext(fileName)))
	subject := ledgerWord.ReplaceAllString(fiscalYear.ReplaceAllString(name, ""), "")
	return clip(cmp.Or(strings.Trim(subject, " 　_-"), name), db.MaxTitle)
}

// titleAmong finds a table's title in the rows above its header: the first that calls it a ledger,
// or else the first that stands alone in the first column. Notes and dates are no titles.
func titleAmong(above []row) (title string) {
	for _, r := range above {
		text := oneLine(r.first())
		switch {
		case strings.ContainsAny(text, "※*。、:：") || looksLikeDate(text):
		case ledgerWord.MatchString(text):
			return text
		case r.countFilled() == 1 && r.at(0) != "":
			title = cmp.Or(title, text)
		}
	}
	return title
}

// NeedsForm reports whether the sheet has no title or details, and headings that a form could be made from.
func (s *Sheet) NeedsForm() bool {
	return s.HeaderLine != 0 && !s.Proposed.hasAny(FieldTitle, FieldBody)
}

// ProposeForm gives the sheet a new Form that has a question for each column, in their order, and proposes those
// for the columns that are no field of a task. The questions can be changed. Only the mapped ones will be made.
func (s *Sheet) ProposeForm(dir *org.Directory, department db.DepartmentID, title string) {
	form := &forms.Form{Pattern: forms.Pattern{Department: department, Title: title}}
	s.Form, s.dir = form, dir
	// Anybody can read a form's choices.
	secret := s.Proposed.hasAny(FieldConfidential) || dir.Department(department).Confidential
	form.Confidential = dir.Department(department).Confidential
	proposed, isExport := 0, s.isExport()
	for column, field := range s.Proposed {
		q := s.questionFor(column, department)
		q.Key = forms.Key("q" + db.Decimal(column+1))
		q.Label = distinctLabel(q.Label, form.Questions)
		if secret && q.Kind == db.KindChoice {
			q.Kind = db.KindLine
		}
		form.Questions = append(form.Questions, q)
		own := isExport && column < len(exported)
		loose := !own && (field == FieldNone || field == FieldLabels || field == FieldRemarks)
		used := s.Sample(column) != "" || column < len(s.spellings) && s.spellings[column] != nil
		if loose && used && proposed < db.MaxQuestions {
			s.Proposed[column] = AnswerField(q.Key)
			proposed++
		}
	}
}

func distinctLabel(label string, earlier forms.Questions) string {
	distinct := label
	taken := func(q forms.Question) bool { return foldCell(q.Label) == foldCell(distinct) }
	for n := 2; slices.ContainsFunc(earlier, taken); n++ {
		distinct = label + " " + db.Decimal(n)
	}
	return distinct
}

// values lists what a column holds, but for marks that mean nothing.
func (s *Sheet) values(column int) (values []string) {
	for _, r := range s.rows {
		if text := strings.TrimSpace(r.at(column)); text != "" && !isDash(text) {
			values = append(values, unmark(text))
		}
	}
	return values
}

// ChoicesIn lists the choices that a column has made, in the order that it first did. It stops past a form's limit.
func (s *Sheet) ChoicesIn(column int, kind db.Kind) (choices []string) {
	for _, value := range s.values(column) {
		made := []string{oneLine(value)}
		if kind == db.KindChoices {
			made = db.SplitList(value)
		}
		for _, choice := range made {
			if len(choices) <= db.MaxChoices && utf8.RuneCountInString(choice) <= db.MaxChoice &&
				!slices.Contains(choices, choice) {
				choices = append(choices, choice)
			}
		}
	}
	return choices
}

// newForm is the proposed form with the questions that a mapping uses. Its first line names its requests. That,
// and what the receiver has filled in on every row, are required.
func (s *Sheet) newForm(m Mapping) (*forms.Form, error) {
	title, err := db.Line("sheet.form_title", s.Form.Title, db.MaxTitle)
	if err != nil {
		return nil, err
	}
	form := &forms.Form{Pattern: s.Form.Pattern}
	form.Title = title
	naming := -1
	for column, field := range m {
		if s.Question(field) == nil {
			continue
		}
		q := *s.Question(field)
		if q.HasChoices() {
			q.Choices = s.ChoicesIn(column, q.Kind)
		}
		q.Required = q.Receiver && len(s.values(column)) == len(s.rows)
		if namesBetter(&q, form.Questions, naming) {
			naming = len(form.Questions)
		}
		form.Questions = append(form.Questions, q)
	}
	if naming >= 0 {
		form.Questions[naming].Required = true
		form.Naming = "{" + form.Questions[naming].Label + "}"
	}
	return form, form.Tidy(s.dir)
}

// namesBetter prefers the first line that is headed as a name, and else the first that is no code.
func namesBetter(q *forms.Question, earlier forms.Questions, best int) bool {
	named := folded(q.Label, nameHeading)
	worded := q.Kind == db.KindLine || q.Kind == db.KindText && named
	if !worded || q.Receiver || strings.ContainsAny(q.Label, "{}") || folded(q.Label, codeHeading) {
		return false
	}
	return best < 0 || named && !folded(earlier[best].Label, nameHeading)
}
