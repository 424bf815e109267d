package api

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/tasks"
)

// Answer is a string or, for a question of several choices, a list of them.
type Answer struct {
	text   string // as it is stored, but a person by their login
	isList bool
}

// Schema implements huma.SchemaProvider.
func (Answer) Schema(huma.Registry) *huma.Schema {
	text := &huma.Schema{Type: huma.TypeString}
	return &huma.Schema{OneOf: []*huma.Schema{text, {Type: huma.TypeArray, Items: text}}}
}

// MarshalJSON implements json.Marshaler.
func (a Answer) MarshalJSON() ([]byte, error) {
	if a.isList {
		return json.Marshal(forms.SplitChoices(a.text))
	}
	return json.Marshal(a.text)
}

// UnmarshalJSON implements json.Unmarshaler.
func (a *Answer) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &a.text) == nil {
		return nil
	}
	var choices []string
	err := json.Unmarshal(data, &choices)
	a.text, a.isList = forms.JoinChoices(choices), true
	return err
}

// Answers are by their questions' keys.
type Answers map[forms.Key]Answer

// answers spells stored answers for a program.
func (c call) answers(questions forms.Questions, stored forms.Answers) Answers {
	all := Answers{}
	for _, q := range questions {
		text := stored[q.Key]
		if q.Kind == db.KindPerson {
			text = c.login(db.ReadID[db.PersonID](text))
		}
		if text != "" {
			all[q.Key] = Answer{text, q.Kind == db.KindChoices}
		}
	}
	return all
}

// addAnswers puts a program's answers among the fields to set. The store refuses one to an unknown question.
func (c call) addAnswers(fields tasks.Fields, questions forms.Questions, sent Answers) error {
	var problems []error
	for _, key := range slices.Sorted(maps.Keys(sent)) {
		answer, q := sent[key], questions.Find(key)
		fields[key.Field()] = answer.text
		switch {
		case q == nil:
		case answer.isList && q.Kind != db.KindChoices:
			problems = append(problems, q.Refuse(db.Invalid("error.list_answer")))
		case q.Kind == db.KindPerson:
			problems = append(problems, q.Refuse(c.nameByID(fields, key.Field())))
		}
	}
	return errors.Join(problems...)
}

// nameByID replaces a field's login, which can be all digits and must not be taken for somebody else's ID.
func (c call) nameByID(fields tasks.Fields, name db.Field) error {
	id, err := c.person(fields[name])
	if id != 0 {
		fields[name] = db.Decimal(id)
	}
	return err
}

func (c call) person(login string) (db.PersonID, error) {
	if login == "" {
		return 0, nil
	}
	person, err := c.PersonByLogin(login)
	if err != nil {
		return 0, err
	}
	return person.ID, nil
}
