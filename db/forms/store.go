package forms

import (
	"context"
	"errors"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
)

// Store reads and changes forms.
type Store struct {
	db  *db.DB
	org *org.Store
}

// NewStore makes a Store.
func NewStore(d *db.DB, office *org.Store) *Store { return &Store{d, office} }

// FormTable holds the forms.
const FormTable Table = "forms"

// Save adds a form, or changes the one with that ID and version, and gives its ID.
func (s *Store) Save(ctx context.Context, by access.Actor, f Form) (id db.FormID, err error) {
	err = s.org.Write(db.WithOutcome(ctx, &id), func(tx *org.Transaction) error {
		id, err = SaveIn(tx, by, f)
		return err
	})
	return id, err
}

// SaveIn is Save in a transaction of the caller's.
func SaveIn(tx *org.Transaction, by access.Actor, f Form) (db.FormID, error) {
	if err := CheckKeeper(by, f.Department); err != nil {
		return 0, err
	}
	stored, err := f.stored(tx.Conn)
	if err != nil {
		return 0, err
	}
	f.recogniseSteps(stored.Steps)
	if err := errors.Join(f.tidy(tx.Directory), f.Tidy(tx.Directory)); err != nil {
		return 0, err
	}
	f.rememberChoices(stored.Steps)
	if err := f.keepAnswered(tx.Conn, &stored); err != nil {
		return 0, err
	}
	f.rememberFormer(&stored)
	id, err := FormTable.Save(tx, by, int64(f.ID), f.Pattern,
		db.Set("guidance", f.Guidance), db.Set("naming", f.Naming), db.Set("design", db.JSON[Design]{Data: f.Design}))
	return db.FormID(id), err
}

// stored is the form as it was before an edit, and empty for a new one.
func (f *Form) stored(c db.Conn) (Form, error) {
	if f.ID == 0 {
		return Form{}, nil
	}
	stored, err := On(c, f.ID)
	switch {
	case err != nil:
	case stored.Version != f.Version:
		err = db.ErrStale
	case stored.Removed:
		err = db.Invalid("error.form_retired")
	}
	return stored, err
}

// recogniseSteps gives a step that came without its key that of an earlier one with its title.
// A request that is accepted again would otherwise take it for a new step.
func (f *Form) recogniseSteps(earlier []Step) {
	f.Steps = slices.Clone(f.Steps)
	for _, old := range earlier {
		taken := slices.ContainsFunc(f.Steps, func(s Step) bool { return s.Key == old.Key })
		i := slices.IndexFunc(f.Steps, func(s Step) bool { return s.Key == "" && s.Title == old.Title })
		if i >= 0 && !taken {
			f.Steps[i].Key = old.Key
		}
	}
}

// rememberChoices lets a step go on depending on a choice that an edit has reworded, and so dropped.
func (f *Form) rememberChoices(earlier []Step) {
	for i := range f.Steps {
		step := &f.Steps[i]
		step.Formerly = nil
		same := slices.IndexFunc(earlier, func(old Step) bool {
			return old.Key == step.Key && old.When.Question == step.When.Question
		})
		if same < 0 || step.When.Question == "" {
			continue
		}
		wordings := append(slices.Clone(earlier[same].Formerly), earlier[same].When.Is)
		choices := f.Questions.Find(step.When.Question).Choices
		if earlier[same].When.Is == step.When.Is || !slices.Contains(choices, earlier[same].When.Is) {
			step.Formerly = slices.DeleteFunc(wordings, func(old string) bool { return slices.Contains(choices, old) })
		}
	}
}

// keepAnswered sees to it that an edit changes nothing that was answered. Such a question stays, if only
// as a removed one, and keeps its kind and any unit that it has.
func (f *Form) keepAnswered(c db.Conn, stored *Form) error {
	answered, err := stored.answered(c)
	if err != nil {
		return err
	}
	var problems []error
	for _, old := range answered {
		i := slices.IndexFunc(f.Questions, func(q Question) bool { return q.Key == old.Key })
		switch {
		case i < 0:
			old.Removed = true
			f.Questions = append(f.Questions, old)
		case f.Questions[i].Kind != old.Kind, old.Unit != "" && f.Questions[i].Unit != old.Unit:
			problems = append(problems, db.AtField(QuestionField(i), old.Label, db.Invalid("error.answered_kind")))
		}
	}
	return errors.Join(problems...)
}

func (f *Form) rememberFormer(stored *Form) {
	f.Former = nil
	for _, old := range slices.Concat(stored.Questions, stored.Former) {
		if f.Questions.Find(old.Key) == nil && len(f.Former) < db.MaxQuestions {
			f.Former = append(f.Former, Question{Key: old.Key, Label: old.Label, Kind: old.Kind})
		}
	}
}

// AnsweredQuestions lists those of a stored form's questions that some task has answered.
func (s *Store) AnsweredQuestions(ctx context.Context, f *Form) (Questions, error) {
	return f.answered(s.db.Read(ctx))
}

func (f *Form) answered(c db.Conn) (questions Questions, err error) {
	for _, q := range f.Questions {
		answered, err := db.One[bool](c, `SELECT EXISTS (SELECT 1 FROM answers WHERE form_id = ? AND question = ?)`,
			f.ID, q.Key)
		if err != nil {
			return nil, err
		}
		if answered {
			questions = append(questions, q)
		}
	}
	return questions, nil
}

// SetRetired stops offering a form, or offers it again.
func (s *Store) SetRetired(
	ctx context.Context, by access.Actor, department db.DepartmentID, id db.FormID, retired bool,
) error {
	return s.db.Write(ctx, func(tx *db.Tx) error {
		if err := CheckKeeper(by, department); err != nil {
			return err
		}
		if _, err := On(tx.Conn, id); err != nil {
			return err
		}
		return FormTable.SetRemoved(tx, by, department, int64(id), retired)
	})
}

// Dropped lists the choices that somebody has made, and that a question no longer offers.
func Dropped(c db.Conn, form db.FormID, q *Question) (dropped []string, err error) {
	if !q.HasChoices() {
		return nil, nil
	}
	// It steps through the index from one answer to the next, and reads none twice.
	made, err := db.All[string](c, `WITH RECURSIVE made(answer) AS (SELECT '' UNION ALL
		SELECT (SELECT min(compared) FROM answers WHERE form_id = ? AND question = ? AND compared > answer)
		FROM made WHERE answer IS NOT NULL) SELECT answer FROM made WHERE answer <> ''`, form, q.Key)
	for _, choice := range SplitChoices(JoinChoices(made)) {
		if !slices.Contains(q.Choices, choice) && !slices.Contains(dropped, choice) {
			dropped = append(dropped, choice)
		}
	}
	return dropped, err
}

// Discard takes back a form that an import made, unless a task has been made from it.
// One that has been worked on since is only retired.
func Discard(tx *db.Tx, id db.FormID) error {
	const unused = ` WHERE id = ? AND NOT EXISTS (SELECT 1 FROM tasks WHERE form_id = forms.id)`
	if err := tx.Exec(`DELETE FROM forms`+unused+` AND version = 1`, id); err != nil {
		return err
	}
	return tx.Exec(`UPDATE forms SET removed = 1`+unused, id)
}

// row is a form as it is stored.
type row struct {
	Form
	JSON     string `db:"design"`
	Unlisted bool
}

func read(c db.Conn, where db.Clause) ([]Form, error) {
	where = where.And(`NOT m.unlisted`)
	rows, err := db.All[row](c, `SELECT * FROM forms m WHERE `+where.SQL+db.OrderForms.SQL(), where.Args...)
	if err != nil {
		return nil, err
	}
	forms := make([]Form, len(rows))
	for i, r := range rows {
		forms[i] = r.Form
		if forms[i].Design, err = designOf(r.JSON); err != nil {
			return nil, err
		}
	}
	return forms, nil
}

func designOf(text string) (Design, error) {
	var design db.JSON[Design]
	err := design.Scan(text)
	return design.Data, err
}

// Published lists the forms that a department offers, or for zero everybody's. Anyone may see them.
func (s *Store) Published(ctx context.Context, department db.DepartmentID) ([]Form, error) {
	return read(s.db.Read(ctx), db.Where(`NOT m.removed`).AndIf(department != 0, `m.department_id = ?`, department))
}

// All lists a department's forms, the retired ones too.
func (s *Store) All(ctx context.Context, department db.DepartmentID) ([]Form, error) {
	return read(s.db.Read(ctx), db.Where(`m.department_id = ?`, department))
}

// Form gives a form, a retired one too.
func (s *Store) Form(ctx context.Context, id db.FormID) (Form, error) { return On(s.db.Read(ctx), id) }

// On is Form on a connection of the caller's.
func On(c db.Conn, id db.FormID) (Form, error) { return first(read(c, db.Where(`m.id = ?`, id))) }

func first(found []Form, err error) (Form, error) {
	switch {
	case err != nil:
		return Form{}, err
	case len(found) == 0:
		return Form{}, db.ErrNotFound
	}
	return found[0], nil
}
