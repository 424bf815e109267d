package org

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"tasuki/db"
	"tasuki/db/fold"
)

// names finds people by what others call them, folded.
type names struct {
	exact    map[string]db.PersonID // logins, mail addresses, and the full names that lead to one person
	surnames map[string][]*Person
	sorted   []string // the keys of those two
	full     []string // the names alone, in the order of People
	folded   []string // login, name and reading, in the order of People
}

func lazyNames(d *Directory) func() names {
	return sync.OnceValue(func() names {
		n, namesakes := names{exact: map[string]db.PersonID{}, surnames: map[string][]*Person{}}, map[string][]*Person{}
		for _, person := range d.People {
			name := fold.Name(person.Name)
			namesakes[name] = append(namesakes[name], person)
			for _, surname := range surnamesOf(person.Name) {
				n.surnames[surname] = append(n.surnames[surname], person)
			}
			n.full = append(n.full, name)
			n.folded = append(n.folded, person.Login+"/"+name+"/"+fold.Name(person.Reading))
		}
		for name, people := range namesakes {
			n.exact[name] = only(people, 0)
		}
		for _, person := range d.People {
			n.exact[person.Login], n.exact[fold.Text(person.Email)] = person.ID, person.ID
		}
		delete(n.exact, "")
		n.sorted = slices.AppendSeq(slices.Collect(maps.Keys(n.exact)), maps.Keys(n.surnames))
		slices.Sort(n.sorted)
		return n
	})
}

// surnamesOf is a name's first word or, where it was entered without a space, its first two or three kanji.
func surnamesOf(name string) (surnames []string) {
	words := strings.Fields(fold.Text(name))
	if len(words) > 1 || isBareSurname(strings.Join(words, "")) {
		return words[:1]
	}
	letters := []rune(strings.Join(words, ""))
	for length := 2; length <= 3 && length < len(letters) && unicode.Is(unicode.Han, letters[0]); length++ {
		surnames = append(surnames, string(letters[:length]))
	}
	return surnames
}

// only is the one person of these, in a department unless that is zero, or nobody where there are
// several. Those who have left count only if nobody else does.
func only(people []*Person, within db.DepartmentID) (id db.PersonID) {
	var first *Person
	for _, person := range people { // the active come first
		if _, there := person.Post(within); within != 0 && !there {
			continue
		}
		if first == nil {
			first, id = person, person.ID
		} else if first.Active == person.Active {
			return 0
		}
	}
	return id
}

// PersonByLogin finds a person by their login, or by their mail address, in any case or width.
func (d *Directory) PersonByLogin(login string) (*Person, error) {
	folded := fold.Name(login)
	person := d.Person(d.names().exact[folded])
	if folded == "" || person.Login != folded && fold.Text(person.Email) != folded {
		return nil, db.Invalid("error.unknown_person", login)
	}
	return person, nil
}

// FindPerson finds a person by login, mail address or full name, or by a surname that only they
// have within a department or, for zero, in the office.
func (d *Directory) FindPerson(name string, within db.DepartmentID) (db.PersonID, bool) {
	n := d.names()
	for _, written := range withAndWithoutTitle(name) {
		if id := cmp.Or(n.exact[written], only(n.surnames[written], within)); id != 0 {
			return id, true
		}
	}
	return 0, false
}

func withAndWithoutTitle(name string) []string {
	folded := fold.Name(name)
	return []string{folded, strings.TrimSuffix(strings.TrimSuffix(folded, "サン"), "様")}
}

// Identify is FindPerson for a name that nobody is there to confirm. A surname alone could be anybody's,
// so it matches only within a department, even where it is all that somebody's name was entered as.
func (d *Directory) Identify(name string, within db.DepartmentID) (db.PersonID, bool) {
	n := d.names()
	for _, written := range withAndWithoutTitle(name) {
		id := n.exact[written]
		if isBareSurname(written) && fold.Text(d.Person(id).Name) == written {
			id = 0
		}
		if id == 0 && within != 0 {
			id = only(n.surnames[written], within)
		}
		if id != 0 {
			return id, true
		}
	}
	return 0, false
}

func isBareSurname(word string) bool {
	letters := []rune(word)
	return 0 < len(letters) && len(letters) <= 2 && unicode.Is(unicode.Han, letters[0])
}

// PersonLabel is the name that leads back to a person and to nobody else.
func (d *Directory) PersonLabel(id db.PersonID) string {
	person := d.Person(id)
	if d.names().exact[fold.Name(person.Name)] == id {
		return person.Name
	}
	return person.Login
}

// Handle is what follows @ to mention a person.
func (d *Directory) Handle(id db.PersonID) string {
	return strings.Join(strings.Fields(d.PersonLabel(id)), "")
}

// IsActive reports whether a person can sign in.
func (d *Directory) IsActive(id db.PersonID) bool { return d.Person(id).Active }

// Called lists the people, leavers too, whose names contain some text.
func (d *Directory) Called(text string) (people []db.PersonID) {
	folded := fold.Name(text)
	for i, name := range d.names().full {
		if folded != "" && strings.Contains(name, folded) {
			people = append(people, d.People[i].ID)
		}
	}
	return people
}

// Suggest lists the active people whose login, name or reading contains the text, an exact match first.
func (d *Directory) Suggest(text string, limit int) (found []*Person) {
	n, folded := d.names(), fold.Name(text)
	exact := d.Person(n.exact[folded])
	if exact.Active {
		found = append(found, exact)
	}
	for i, person := range d.ActivePeople() {
		if len(found) < limit && person != exact && strings.Contains(n.folded[i], folded) {
			found = append(found, person)
		}
	}
	return found
}

// KnowsCode reports whether a code is a department's, or once was.
func (d *Directory) KnowsCode(code string) bool {
	_, known := d.codes[code]
	return known
}

// DepartmentByCode finds a department by its code or a former one, in any case or width.
// A closed department leads to the one that took over its work.
func (d *Directory) DepartmentByCode(code string) (*Department, error) {
	department := d.Current(d.codes[normalCode(code)])
	if department.ID == 0 {
		return nil, db.Invalid("error.unknown_department", code)
	}
	return department, nil
}

// MakesConfidential reports whether work for a department starts as confidential. What is still addressed to a closed
// one does so if it did there, as well as if its successor wants that.
func (d *Directory) MakesConfidential(id db.DepartmentID) bool {
	department := d.Department(id)
	return department.Confidential || department.Successor != 0 && d.MakesConfidential(department.Successor)
}

// CodeMakesConfidential is MakesConfidential for the department that has, or last had, a code.
func (d *Directory) CodeMakesConfidential(code string) bool {
	return d.MakesConfidential(d.codes[normalCode(code)])
}

func (d *Directory) current(department *Department) *Department {
	for department.Successor != 0 {
		department = d.Department(department.Successor)
	}
	return department
}

// FindDepartment finds a department by its name, with or without 部 or 課, or by its code.
func (d *Directory) FindDepartment(name string) (db.DepartmentID, bool) {
	for _, same := range []func(*Department) bool{
		func(department *Department) bool { return department.Name == name },
		func(department *Department) bool { return department.ID == d.codes[normalCode(name)] },
		func(department *Department) bool { return DepartmentKey(department.Name) == DepartmentKey(name) },
	} {
		if i := slices.IndexFunc(d.Departments, same); i >= 0 {
			return d.current(d.Departments[i]).ID, true
		}
	}
	return 0, false
}

// DepartmentName is a department's name.
func (d *Directory) DepartmentName(id db.DepartmentID) string { return d.Department(id).Name }
