package forms

import (
	"github.com/jellydator/ttlcache/v3"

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
// Its design is shared, and must not be changed.
func Answered(c db.Conn, id db.FormID) (Form, error) {
	r, err := db.One[row](c, `SELECT * FROM forms WHERE id = ?`, id)
	if err != nil {
		return Form{}, err
	}
	r.Design, err = decode(r.JSON)
	return r.Form, err
}

// mostDecoded is more designs than an office uses in a day.
const mostDecoded = 256

var decoded = ttlcache.New(ttlcache.WithCapacity[string, Design](mostDecoded))

// decode reads a design once for all its tasks. It is kept under its own text, and so cannot go stale.
func decode(text string) (Design, error) {
	if item := decoded.Get(text); item != nil {
		return item.Value(), nil
	}
	design, err := designOf(text)
	if err == nil {
		decoded.Set(text, design, ttlcache.NoTTL)
	}
	return design, err
}
