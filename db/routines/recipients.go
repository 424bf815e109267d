package routines

import (
	"errors"
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// FieldRecipients is where a refusal of a collection's recipients is placed.
const FieldRecipients db.Field = "recipients"

var errTooManyRecipients = db.AtField(FieldRecipients, "",
	db.Invalid("error.too_many_recipients", db.Decimal(db.MaxRecipients)))

// Recipients are whom a collection asks. A department answers once, and a person for themselves.
type Recipients struct {
	Departments []db.DepartmentID
	People      []db.PersonID
	Everyone    bool // of the people who work here
}

// badges lists the recipients once each. A department that has closed stands for its successor.
func (r *Recipients) badges(dir *org.Directory) (badges []access.Badge, err error) {
	var problems []error
	seen := map[access.Badge]bool{}
	add := func(badge access.Badge, problem error) {
		if !seen[badge] {
			badges = append(badges, badge)
			problems = append(problems, db.AtField(FieldRecipients, "", problem))
		}
		seen[badge] = true
	}
	for _, id := range r.Departments {
		add(access.Members(dir.Current(id).ID), dir.Current(id).CheckTakesWork())
	}
	for _, id := range r.People {
		var problem error
		if !dir.IsActive(id) {
			problem = db.Invalid("error.unknown_person", dir.Person(id).Name)
		}
		add(access.Person(id), problem)
	}
	if r.Everyone {
		for _, person := range dir.ActivePeople() {
			add(access.Person(person.ID), nil)
		}
	}
	switch {
	case len(badges) == 0:
		return nil, db.AtField(FieldRecipients, "", db.Invalid("error.no_recipients"))
	case len(badges) > db.MaxRecipients:
		return nil, errTooManyRecipients
	}
	return badges, errors.Join(problems...)
}

// checkReaders names, before a confidential collection is sent, all who will read it besides the people who are asked.
func checkReaders(w tasks.Work, t *tasks.Task, copies []tasks.Task, consent tasks.Consent) error {
	if !t.Confidential || len(copies) == 0 {
		return nil
	}
	var departments []string
	var leadless bool
	for _, each := range copies {
		if each.IsPersonal() {
			continue
		}
		readers := w.NamesOf(w.Holders(access.Leads(each.Department)))
		departments = append(departments, w.DepartmentName(each.Department)+" ("+strings.Join(readers, ", ")+")")
		leadless = leadless || len(w.Department(each.Department).Leads) == 0
	}
	askers := strings.Join(w.NamesOf(t.Viewers(w.Directory)), ", ")
	switch {
	case consent == tasks.Confirmed, consent == tasks.Named && !leadless:
		return nil
	case len(departments) == 0:
		return db.Unconfirmed("error.confirm_collectors", askers)
	}
	reader := w.Person(t.AskerIn(w.Directory)).Name
	return db.Unconfirmed("error.confirm_recipients", askers, reader, strings.Join(departments, ", "))
}
