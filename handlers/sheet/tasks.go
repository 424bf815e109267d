package sheet

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"tasuki/db"
	"tasuki/db/ledger"
	"tasuki/db/workday"
)

// Office knows the people and departments that cells name.
type Office interface {
	// Identify looks a name up. A surname alone matches only within the department, and nobody if that is zero.
	Identify(name string, within db.DepartmentID) (db.PersonID, bool)
	IsActive(db.PersonID) bool
	FindDepartment(nameOrCode string) (db.DepartmentID, bool)
	// PersonLabel is a name that Identify maps back to the same person.
	PersonLabel(db.PersonID) string
	DepartmentName(db.DepartmentID) string
}

// ErrNoTitle refuses a mapping from which no title can be made.
var ErrNoTitle = db.Invalid("sheet.no_title_column")

// TaskRow is a task read from a line of a sheet, with what could not be read.
type TaskRow struct {
	Line int
	ledger.Entry
	Warnings []db.Message
}

// Tasks reads every row as a task of a department, those left out too. A value that has no place in the task
// is flagged and kept in its body. Today tells a day to come, and a missing year where the day asked does not.
func (s *Sheet) Tasks(
	ctx context.Context, m Mapping, office Office, department db.DepartmentID, today workday.Date,
) ([]TaskRow, error) {
	if err := s.check(m, Tasks); err != nil {
		return nil, err
	}
	answers, err := s.answering(ctx, m)
	if err != nil {
		return nil, err
	}
	if !m.hasAny(FieldTitle, FieldBody) && len(answers.asked) == 0 {
		return nil, ErrNoTitle
	}
	rows := slices.Concat(s.rows, s.leftOut)
	byLine := func(a, b row) int { return a.line - b.line }
	slices.SortFunc(rows, byLine)
	tasks := make([]TaskRow, len(rows))
	seen, unstated := fingerprints{}, m.unstated()
	order := slices.Concat(Tasks.Fields(), s.answerFields(), []Field{FieldNone})
	for i, r := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		cells := s.record(r, m).sortedBy(order)
		t := taskReader{office: office, department: department, today: today, answering: answers, row: r}
		t.Line = r.line
		t.Origin = ledger.Origin{Fingerprint: seen.next(r), Unstated: unstated, Form: answers.form, Asked: answers.asked}
		_, t.LeftOut = slices.BinarySearchFunc(s.leftOut, r, byLine)
		t.read(cells)
		t.Reading = cells.reading(t.Answers)
		if r.through != 0 {
			t.Warnings = append(t.Warnings, db.Say("sheet.warn.joined", db.Decimal(r.line), db.Decimal(r.through)))
		}
		if utf8.RuneCountInString(t.Body) > db.MaxBody && !t.LeftOut {
			return nil, db.Invalid("sheet.body_too_long", db.Decimal(r.line), db.Decimal(db.MaxBody))
		}
		tasks[i] = t.TaskRow
	}
	return tasks, nil
}

// taskReader builds one task from the cells of its row.
type taskReader struct {
	TaskRow
	office     Office
	department db.DepartmentID
	today      workday.Date
	answering  *answering
	row        row
	kept       []string // lines for the end of the body
}

func (t *taskReader) read(cells record) {
	// The day asked gives the other dates their year, wherever its column stands.
	t.AskedOn, _ = workday.Parse(cells.text(FieldAskedOn), t.earliest(FieldAskedOn))
	for _, c := range cells {
		t.place(c)
	}
	if t.Status == "" && t.CompletedOn != 0 {
		t.Status = db.StatusDone
		t.Unstated &^= ledger.Status
	}
	t.Status = cmp.Or(t.Status, t.answering.status)
	t.Priority = cmp.Or(t.Priority, db.PriorityNormal)
	for _, c := range cells {
		if c.field == FieldAssignee && t.Assignee != 0 && t.Status.Open() && !t.office.IsActive(t.Assignee) {
			t.Assignee = 0
			t.flag(c, "sheet.warn.leaver")
		}
	}
	t.Warnings = append(t.Warnings, cells.unmapped("sheet.warn.unmapped_kept")...)
	if t.Title == "" && t.Form != nil {
		t.Title = t.answering.title(t.Answers, t.Body)
	}
	if t.Title == "" {
		t.improviseTitle(cells)
	}
	if len(t.kept) > 0 {
		t.Body = strings.TrimLeft(t.Body+"\n\n"+strings.Join(t.kept, "\n"), "\n")
		t.Unstated &^= ledger.Body
	}
}

func (t *taskReader) place(c cell) {
	switch c.field {
	case FieldNumber:
		t.Number = c.text
	case FieldTitle:
		t.Title = clip(oneLine(c.text), db.MaxTitle)
		t.flagUnless(t.Title == oneLine(c.text), c, "sheet.warn.long_title")
	case FieldBody:
		t.Body = c.text
	case FieldStatus:
		t.Status = lookUp(t, c, statusWords.find, "sheet.warn.status")
		if t.Status == "" {
			t.Unstated |= ledger.Status
		}
	case FieldPriority:
		t.Priority = lookUp(t, c, priorityWords.find, "sheet.warn.priority")
	case FieldLabels:
		t.flagUnless(t.addLabels(c.text), c, "sheet.warn.labels")
	case FieldConfidential:
		confidential, known := confidentialWords.find(c.text)
		t.Confidential = confidential || !known
		t.flagUnless(known, c, "sheet.warn.confidential")
	case FieldFrom:
		t.From = lookUp(t, c, t.office.FindDepartment, "sheet.warn.department")
	case FieldTo:
		t.To, _ = t.office.FindDepartment(c.text)
		t.flagUnless(t.To == t.department, c, "sheet.warn.other_department")
	case FieldRequester:
		t.Requester = t.person(c, t.From)
	case FieldAssignee:
		t.Assignee = t.person(c, t.department)
	case FieldAskedOn:
		t.AskedOn = t.date(c)
	case FieldWantedBy:
		t.WantedBy = t.date(c)
	case FieldDue:
		t.Due = t.date(c)
	case FieldCompletedOn:
		t.complete(c)
	case FieldNone, FieldRemarks:
		t.keep(c)
	default:
		t.answer(c)
	}
}

// complete reads the day completed, which only a finished task has. The status has been placed already.
func (t *taskReader) complete(c cell) {
	if t.Status != "" && t.Status != db.StatusDone {
		t.flag(c, "sheet.warn.not_done")
		return
	}
	switch day := t.date(c); {
	case day > t.today:
		t.flag(c, "sheet.warn.to_come")
	case day != 0 && t.Status == "" && endHeadings.has(headingKey(c.heading)):
		t.CompletedOn = day
		t.Warnings = append(t.Warnings, c.warning("sheet.warn.ended"))
	default:
		t.CompletedOn = day
	}
}

func (t *taskReader) person(c cell, within db.DepartmentID) db.PersonID {
	find := func(name string) (db.PersonID, bool) { return t.office.Identify(name, within) }
	return lookUp(t, c, find, "sheet.warn.person")
}

func lookUp[T any](t *taskReader, c cell, find func(string) (T, bool), unknown db.MessageKey) T {
	value, known := find(c.text)
	t.flagUnless(known, c, unknown)
	return value
}

// flag warns of a cell, and keeps its value in the body.
func (t *taskReader) flag(c cell, key db.MessageKey) {
	t.Warnings = append(t.Warnings, c.warning(key))
	t.keep(c)
}

func (t *taskReader) flagUnless(placed bool, c cell, key db.MessageKey) {
	if !placed {
		t.flag(c, key)
	}
}

func (t *taskReader) keep(c cell) { t.kept = append(t.kept, c.heading+": "+c.text) }

func (t *taskReader) date(c cell) workday.Date { return t.dateFrom(c, t.earliest(c.field)) }

func (t *taskReader) dateFrom(c cell, earliest workday.Date) workday.Date {
	date, err := workday.Parse(c.text, earliest)
	t.flagUnless(!errors.Is(err, workday.ErrUnreadable), c, "sheet.warn.date")
	t.flagUnless(!errors.Is(err, workday.ErrAmbiguous), c, "sheet.warn.ambiguous_date")
	return date
}

const halfYear = 182 // days

// earliest is the first day that a date without a year can mean. With no day asked to go by, what has
// happened lies in the past year, and a deadline within half a year of today.
func (t *taskReader) earliest(field Field) workday.Date {
	switch {
	case field == FieldCompletedOn && t.AskedOn != 0:
		return t.AskedOn
	case field != FieldAskedOn && t.AskedOn != 0:
		// A deadline can have passed before it was written down.
		return min(t.AskedOn.MonthStart(-2).AddDays(t.AskedOn.Day()-1), t.AskedOn.MonthStart(-1).AddDays(-1))
	case field == FieldAskedOn || field == FieldCompletedOn:
		return workday.New(t.today.Year()-1, t.today.Month(), t.today.Day()+1)
	default:
		return t.today.AddDays(-halfYear)
	}
}

// addLabels reports whether every label in the text was within the limits.
func (t *taskReader) addLabels(text string) bool {
	all := true
	for _, label := range db.SplitList(text) {
		switch {
		case slices.Contains(t.Labels, label):
		case len(t.Labels) == db.MaxLabels || utf8.RuneCountInString(label) > db.MaxLabel:
			all = false
		default:
			t.Labels = append(t.Labels, label)
		}
	}
	return all
}

// improviseTitle takes the first line of the body or, failing that, whatever the row holds.
func (t *taskReader) improviseTitle(cells record) {
	text := strings.TrimSpace(t.Body)
	if text == "" {
		t.Warnings = append(t.Warnings, db.Say("sheet.warn.no_title"))
		for _, c := range cells {
			text += " " + oneLine(c.text)
		}
	}
	firstLine, _, _ := strings.Cut(text, "\n")
	t.Title = clip(cmp.Or(strings.TrimSpace(firstLine), "-"), db.MaxTitle)
	if t.Title == text {
		t.Body = ""
	}
}

// Entries are the rows' tasks.
func Entries(rows []TaskRow) []ledger.Entry {
	entries := make([]ledger.Entry, len(rows))
	for i := range rows {
		entries[i] = rows[i].Entry
	}
	return entries
}
