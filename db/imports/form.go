package imports

import (
	"context"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/tasks"
)

// Form gives a form for a sheet to answer. Its choices include those that it has dropped since they were made,
// or its own export could not be read.
func (s *Store) Form(ctx context.Context, id db.FormID) (forms.Form, error) {
	c := s.db.Read(ctx)
	form, err := forms.On(c, id)
	for i := range form.Questions {
		q := &form.Questions[i]
		dropped, err := forms.Dropped(c, id, q)
		if err != nil {
			return form, err
		}
		q.Choices = append(q.Choices, dropped...)
	}
	return form, err
}

// checkForm wants one of the department's own forms, or a new one from somebody who may make it.
func checkForm(by access.Actor, department db.DepartmentID, form *forms.Form) error {
	switch {
	case form == nil:
		return nil
	case form.Department != department:
		return db.ErrNotFound
	case form.ID == 0:
		return forms.CheckKeeper(by, department)
	}
	return nil
}

// makeForm stores a new form, in the place of the one that the rows share. It is retired until they are shown.
func (run *progressing) makeForm(w tasks.Work) (err error) {
	if run.form == nil || run.form.ID != 0 {
		return nil
	}
	if run.MadeForm, err = forms.SaveIn(w.Transaction, w.By, *run.form); err != nil {
		return err
	}
	if *run.form, err = forms.On(w.Conn, run.MadeForm); err != nil {
		return err
	}
	return forms.FormTable.SetRemoved(w.Tx, w.By, run.Department, int64(run.MadeForm), true)
}

// checkFormUnchanged stops an import whose cells were read for questions that may since have become others.
func (run *progressing) checkFormUnchanged(w tasks.Work) error {
	if run.form == nil {
		return nil
	}
	version, err := db.Optional[int](w.Conn, `SELECT version FROM forms WHERE id = ?`, run.form.ID)
	if err == nil && version != run.form.Version {
		return db.Invalid("error.import_form_changed")
	}
	return err
}
