package forms

import (
	"slices"

	"tasuki/db"
	"tasuki/db/org"
)

// AddUnlisted stores a collection's questions, which are all the receiver's. They may be confidential, so only
// Answered reads them. They count as retired, and so against no limit.
func AddUnlisted(tx *org.Transaction, department db.DepartmentID, questions Questions) (db.FormID, error) {
	f, err := Unlisted(tx.Directory, questions)
	if err != nil {
		return 0, err
	}
	return db.InsertRow[db.FormID](tx.Tx, string(FormTable), []db.Column{
		db.Set("department_id", department), db.Set("title", ""), db.Set("body", ""), db.Set("lead_days", 0),
		db.Set("confidential", false), db.Set("removed", true), db.Set("unlisted", true),
		db.Set("design", db.JSON[Design]{Data: f.Design}),
	})
}

// Unlisted checks a collection's questions, and gives the form that they make.
func Unlisted(dir *org.Directory, questions Questions) (Form, error) {
	f := Form{Design: Design{Questions: slices.Clone(questions)}}
	for i := range f.Questions {
		f.Questions[i].Receiver = true
	}
	err := f.Tidy(dir)
	return f, err
}

// Answered is On for whoever has been allowed to see a task that answers the form, and finds an unlisted one too.
func Answered(c db.Conn, id db.FormID) (Form, error) {
	return first(readAny(c, db.Where(`m.id = ?`, id)))
}
