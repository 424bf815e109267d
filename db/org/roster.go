package org

import (
	"cmp"
	"errors"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/fold"
)

// MaxRoster is the most people or departments that one import may hold.
const MaxRoster = 5_000

var errRosterTooLong = db.TooLarge("error.roster_too_long", db.Decimal(MaxRoster))

// Roster is a list of the office's people, new ones and those who are here already.
type Roster struct {
	// People leave out what the roster does not say. A home post of department zero says nothing of that.
	People []Person
	// Departments are new, and are added first. Until then each has a negative ID, by which posts name it.
	Departments []Department
	// These say which columns it has. Only there does an empty cell mean no.
	HasLogins, HasLeads, HasFurtherPosts, HasFurtherLeads, HasAdmins bool
}

// Outcome is what an import did, or would do, with one row.
type Outcome struct {
	// Exists is set for a row that is here already, and Changed if the import alters it.
	Exists, Changed bool
	// Person is whom a row of people stands for.
	Person db.PersonID
	// Refusal says why the row cannot be imported.
	Refusal *db.Error
}

// ImportPeople adds those who are new, and changes the others where the roster differs.
// The caller rolls back if any row is refused.
func (tx *Transaction) ImportPeople(by access.Actor, roster Roster) ([]Outcome, error) {
	added, err := tx.addDepartments(by, roster.Departments)
	if err != nil {
		return nil, err
	}
	listed := map[db.PersonID]bool{}
	return importRows(tx, roster.People, func(row Person) (o Outcome, err error) {
		row.Posts = slices.Clone(row.Posts)
		for i, post := range row.Posts {
			row.Posts[i].Department = cmp.Or(added[post.Department], post.Department)
		}
		known, err := tx.recognise(row)
		if err != nil {
			return o, err
		}
		if known == nil {
			o.Person, err = tx.writePerson(by, row)
			return o, err
		}
		o = Outcome{Exists: true, Person: known.ID}
		if listed[known.ID] {
			return o, db.Invalid("error.listed_twice", known.Name)
		}
		listed[known.ID] = true
		updated := roster.update(*known, row)
		if err := tx.tidy(&updated); err != nil || !known.Active || updated.sameAs(known) {
			return o, err
		}
		o.Changed = true
		_, err = tx.writePerson(by, updated)
		return o, err
	})
}

// addDepartments adds a roster's new departments, and gives their IDs by those that they had until now.
func (tx *Transaction) addDepartments(
	by access.Actor, departments []Department,
) (map[db.DepartmentID]db.DepartmentID, error) {
	if len(departments) > MaxRoster {
		return nil, errRosterTooLong
	}
	added := map[db.DepartmentID]db.DepartmentID{}
	for _, d := range departments {
		id, err := tx.SaveDepartment(by, Department{Code: d.Code, Name: d.Name})
		if err != nil {
			return nil, err
		}
		added[d.ID] = id
	}
	return added, nil
}

// recognise finds whom a row stands for, or nil for somebody new. Two of login, mail address and name must
// agree: with only one, it could as well be a newcomer who would take over a colleague's account.
func (tx *Transaction) recognise(row Person) (*Person, error) {
	byLogin, _ := tx.PersonByLogin(row.Login) // nil for nobody's
	byMail, _ := tx.PersonByLogin(row.Email)
	known := cmp.Or(byMail, byLogin)
	if known == nil || byLogin == byMail || fold.Name(known.Name) == fold.Name(row.Name) {
		return known, nil
	}
	taken := row.Login
	if byMail != nil {
		taken = row.Email
	}
	return nil, db.Invalid("error.login_clash", taken, known.Name, row.Name)
}

// update is a person with what a row says of them.
func (r Roster) update(p, row Person) Person {
	if r.HasLogins {
		p.Login = row.Login
	}
	if fold.Name(p.Name) != fold.Name(row.Name) { // spacing and variant kanji are the roster's habit, not a change
		p.Name = row.Name
	}
	p.Reading, p.Email = cmp.Or(row.Reading, p.Reading), cmp.Or(row.Email, p.Email)
	if r.HasAdmins {
		p.Admin = row.Admin
	}
	p.Posts = r.posts(&p, row.Posts)
	return p
}

// posts keeps a lead's mark only in the department for which it was made.
func (r Roster) posts(p *Person, listed []Post) []Post {
	home, further := listed[0], slices.Clone(listed[1:])
	home.Department = cmp.Or(home.Department, p.Home)
	if !r.HasLeads {
		held, _ := p.Post(home.Department)
		home.Lead = home.Lead || held.Lead
	}
	if !r.HasFurtherPosts {
		for _, held := range p.Posts[1:] {
			further = append(further, Post{Department: held.Department})
		}
	}
	posts := []Post{home}
	for _, post := range further {
		held, _ := p.Post(post.Department)
		post.Lead = post.Lead || held.Lead && !r.HasFurtherLeads && post.Department != p.Home
		if !slices.ContainsFunc(posts, func(other Post) bool { return other.Department == post.Department }) {
			posts = append(posts, post)
		}
	}
	return posts
}

func (p *Person) sameAs(other *Person) bool {
	differs := func(post Post) bool {
		held, holds := other.Post(post.Department)
		return !holds || held.Lead != post.Lead
	}
	return p.Login == other.Login && p.Name == other.Name && p.Reading == other.Reading && p.Email == other.Email &&
		p.Admin == other.Admin && p.Posts[0].Department == other.Home &&
		len(p.Posts) == len(other.Posts) && !slices.ContainsFunc(p.Posts, differs)
}

// ImportDepartments adds the departments that are new. One that shares only its code or only its name
// with another is refused, since that could be a renaming or a slip.
func (tx *Transaction) ImportDepartments(by access.Actor, departments []Department) ([]Outcome, error) {
	return importRows(tx, departments, func(row Department) (Outcome, error) {
		for _, known := range tx.Departments {
			sameCode := known.Code == normalCode(row.Code)
			sameName := known.Open() && fold.Name(known.Name) == fold.Name(row.Name)
			switch {
			case sameName && (sameCode || row.Code == ""):
				return Outcome{Exists: true}, nil
			case sameName, sameCode:
				return Outcome{}, db.Invalid("error.department_clash", row.Code, row.Name, known.Code, known.Name)
			}
		}
		_, err := tx.SaveDepartment(by, row)
		return Outcome{}, err
	})
}

func importRows[T Person | Department](tx *Transaction, rows []T, apply func(T) (Outcome, error)) ([]Outcome, error) {
	if len(rows) > MaxRoster {
		return nil, errRosterTooLong
	}
	outcomes := make([]Outcome, len(rows))
	for i, row := range rows {
		var err error
		outcomes[i], err = apply(row)
		refused := errors.Is(err, db.ErrInvalid) && errors.As(err, &outcomes[i].Refusal)
		if err != nil && !refused {
			return nil, err
		}
	}
	return outcomes, tx.changed(tx.everybody()...)
}
