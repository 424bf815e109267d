package dbtest

import (
	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/handover"
	"tasuki/db/org"
)

// SavePerson adds or changes a person, whatever follows from that.
func (o *Office) SavePerson(p org.Person) (db.PersonID, error) {
	id, _, err := o.Handover.SavePerson(o.Ctx, access.Operator, handover.Posting{Person: p}, handover.Given)
	return id, err
}

// Transfer gives a person other posts.
func (o *Office) Transfer(id db.PersonID, posts ...org.Post) error {
	person := *o.Dir().Person(id)
	person.Posts = posts
	_, err := o.SavePerson(person)
	return err
}

// Deactivate has the admin shut a person out.
func (o *Office) Deactivate(leaver, successor db.PersonID) error {
	_, err := o.Handover.Deactivate(o.Ctx, o.As(Admin), leaver, successor, handover.Given)
	return err
}

// Reactivate has the admin let a person in again.
func (o *Office) Reactivate(person db.PersonID) error {
	_, err := o.Handover.Reactivate(o.Ctx, o.As(Admin), person, handover.Given)
	return err
}

// CloseDepartment has the admin hand a department to another.
func (o *Office) CloseDepartment(closing, successor db.DepartmentID) error {
	_, err := o.Handover.CloseDepartment(o.Ctx, o.As(Admin), closing, successor, handover.Given)
	return err
}

// Away has a person go away from today for some days, or with none come back.
func (o *Office) Away(t T, person, deputy db.PersonID, days int) {
	t.Helper()
	present := o.Dir().Person(person).Absence()
	absence := org.Absence{ID: present.ID, Person: person, Version: present.Version, Deputy: deputy}
	if days > 0 {
		absence.From = o.Dir().Today(o.Now())
		absence.Through = absence.From.AddDays(days - 1)
	}
	OK(t, o.Handover.SaveAbsence(o.Ctx, o.As(person), absence))
}

// MakeDirector lets a person read the office report.
func (o *Office) MakeDirector(t T, id db.PersonID) {
	t.Helper()
	person := *o.Dir().Person(id)
	person.Director = true
	Get(o.SavePerson(person)).Must(t)
}
