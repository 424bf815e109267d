package forms

import (
	"errors"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/figure"
	"tasuki/db/fold"
	"tasuki/db/org"
	"tasuki/db/workday"
)

// Shape is what a value must be like. An answer has one, and so has any other field of a task.
type Shape struct {
	Kind    db.Kind
	Limit   int      // on the characters of a line or a text
	Choices []string // of a choice
	Unit    string   // of a number
}

// Read checks what was typed, and spells it as it is stored: a number without separators, a date as 2027-04-01,
// a person by ID, and several choices a line each. The label names the field in a refusal.
func (s Shape) Read(dir *org.Directory, today workday.Date, label db.MessageKey, typed string) (string, error) {
	switch s.Kind {
	case db.KindLine:
		return db.OptionalLine(label, typed, s.Limit)
	case db.KindText:
		return db.Text(label, typed, s.Limit)
	case db.KindNumber:
		return ReadNumber(typed, s.Unit)
	case db.KindChoice:
		return s.readChoice(typed)
	case db.KindChoices:
		return s.readChoices(typed)
	case db.KindDate:
		date, err := ReadDate(typed, today)
		return date.String(), err
	case db.KindPerson:
		person, err := readPerson(dir, typed)
		return db.DecimalOrEmpty(person), err
	default:
		return "", db.ErrForbidden
	}
}

// ReadNumber reads an exact decimal, which may be followed by its unit. A blank stays blank.
func ReadNumber(typed, unit string) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", nil
	}
	number, err := figure.Parse(typed, unit)
	if err == nil {
		return number.String(), nil
	}
	bare, word, hasWord := figure.SplitUnit(typed)
	switch {
	case errors.Is(err, figure.ErrTooLong):
		return "", db.Invalid("error.too_many_digits", db.Decimal(figure.MaxDigits), db.Decimal(figure.MaxDecimals))
	case unit != "":
		return "", db.Invalid("error.figure_in_unit", db.Clip(typed, db.MaxName), unit)
	case hasWord: // it is not passed over, since 2ダース is not 2
		return "", db.Invalid("error.figure_with_unit", db.Clip(word, db.MaxName), bare)
	}
	return "", db.Invalid("error.figure", db.Clip(typed, db.MaxName))
}

// readChoice takes a choice as it is written or, where that leaves no doubt, in another width or case.
func (s Shape) readChoice(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" || slices.Contains(s.Choices, typed) {
		return typed, nil
	}
	folded := fold.Name(db.Clip(typed, 2*db.MaxChoice))
	alike := slices.DeleteFunc(slices.Clone(s.Choices), func(choice string) bool { return fold.Name(choice) != folded })
	if len(alike) != 1 {
		return "", db.Invalid("error.unknown_choice", db.Clip(typed, db.MaxName))
	}
	return alike[0], nil
}

func (s Shape) readChoices(typed string) (string, error) {
	chosen := map[string]bool{}
	for line := range strings.Lines(typed) {
		choice, err := s.readChoice(line)
		if err != nil {
			return "", err
		}
		chosen[choice] = true
	}
	inOrder := slices.DeleteFunc(slices.Clone(s.Choices), func(choice string) bool { return !chosen[choice] })
	return JoinChoices(inOrder), nil
}

// JoinChoices spells several choices as one answer.
func JoinChoices(choices []string) string { return strings.Join(choices, "\n") }

// SplitChoices lists the choices in an answer.
func SplitChoices(answer string) []string {
	return strings.FieldsFunc(answer, func(r rune) bool { return r == '\n' })
}

// File is an answer that is one of its task's attachments.
type File struct {
	ID   db.AttachmentID
	Name string
}

// String spells the answer as it is stored. No attachment's name has a slash.
func (f File) String() string { return db.Decimal(f.ID) + "/" + f.Name }

// FileOf reads File.String back.
func FileOf(answer string) File {
	id, name, _ := strings.Cut(answer, "/")
	return File{db.ReadID[db.AttachmentID](id), name}
}

// Plain spells a stored value for a title, or for search, in no particular language.
func (s Shape) Plain(dir *org.Directory, value string) string {
	switch s.Kind {
	case db.KindNumber:
		return figure.Grouped(value)
	case db.KindDate:
		return strings.ReplaceAll(strings.ReplaceAll(value, "-0", "-"), "-", "/")
	case db.KindChoices:
		return strings.Join(SplitChoices(value), "、")
	case db.KindPerson:
		return dir.Person(db.ReadID[db.PersonID](value)).Name
	case db.KindFile:
		return FileOf(value).Name
	default:
		return value
	}
}

// LoginMark goes before a login that must not be taken for an ID or a name.
const LoginMark = "@"

// readPerson takes an ID, as pickers send, or else a login or a name.
func readPerson(dir *org.Directory, text string) (db.PersonID, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return 0, nil
	}
	id := db.ReadID[db.PersonID](text)
	text, isLogin := strings.CutPrefix(text, LoginMark)
	if isLogin {
		person, err := dir.PersonByLogin(text)
		if err != nil {
			return 0, err
		}
		id = person.ID
	} else if dir.Person(id).ID == 0 {
		id, _ = dir.FindPerson(text, 0)
	}
	if !dir.Person(id).Active {
		return 0, db.Invalid("error.unknown_person", text)
	}
	return id, nil
}

// recentPast lets 12/28, typed on New Year's Day, mean last week and not next December.
const recentPast = 60

// ReadDate reads a date typed into a form, in any spelling that a sheet may have.
func ReadDate(text string, today workday.Date) (workday.Date, error) {
	return ReadDateFrom(text, today.AddDays(-recentPast))
}

// ReadDateFrom is ReadDate where a date without a year is the first such day on or after another.
func ReadDateFrom(text string, earliest workday.Date) (workday.Date, error) {
	date, err := workday.Parse(text, earliest)
	switch {
	case errors.Is(err, workday.ErrAmbiguous):
		return 0, db.Invalid("error.ambiguous_date", db.Clip(text, db.MaxName))
	case err != nil:
		return 0, db.Invalid("error.date", db.Clip(text, db.MaxName))
	}
	return date, nil
}
