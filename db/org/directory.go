package org

import (
	"slices"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/workday"
)

// Directory is the office at one moment. It is shared, and must not be changed.
type Directory struct {
	Office      Office
	Zone        *time.Location
	Calendar    *workday.Calendar
	Holidays    []Holiday
	People      []*Person     // the active first
	Departments []*Department // the open first

	stamp       int64
	people      map[db.PersonID]*Person
	departments map[db.DepartmentID]*Department
	holders     map[access.Badge][]db.PersonID
	codes       map[string]db.DepartmentID // former ones too
	names       func() names
}

var (
	nobody       = &Person{}
	noDepartment = &Department{}
)

// Person looks a person up. An unknown ID gives the zero Person, who is not active.
func (d *Directory) Person(id db.PersonID) *Person {
	if person, ok := d.people[id]; ok {
		return person
	}
	return nobody
}

// Department looks a department up. An unknown ID gives the zero Department, which is not open.
func (d *Directory) Department(id db.DepartmentID) *Department {
	if department, ok := d.departments[id]; ok {
		return department
	}
	return noDepartment
}

// Holders lists, once each, the active people who hold any of the badges.
func (d *Directory) Holders(badges ...access.Badge) []db.PersonID {
	var people []db.PersonID
	for _, badge := range badges {
		people = append(people, d.holders[badge]...)
	}
	slices.Sort(people)
	return slices.Compact(people)
}

// HoldersWithin lists the holders of a badge who are in an audience.
func (d *Directory) HoldersWithin(badge access.Badge, audience access.Audience) []db.PersonID {
	return slices.DeleteFunc(d.Holders(badge), func(id db.PersonID) bool { return !d.Person(id).Actor.Sees(audience) })
}

// Readers lists those of some people who are in a readership.
func (d *Directory) Readers(readership access.Readership, among []db.PersonID) []db.PersonID {
	return slices.DeleteFunc(slices.Clone(among), func(id db.PersonID) bool {
		return !d.Person(id).Actor.Reads(readership)
	})
}

// Held reports whether any active person holds a badge.
func (d *Directory) Held(badge access.Badge) bool { return len(d.holders[badge]) > 0 }

// NamesOf lists people's names.
func (d *Directory) NamesOf(people []db.PersonID) []string {
	names := make([]string, len(people))
	for i, id := range people {
		names[i] = d.Person(id).Name
	}
	return names
}

// ActivePeople lists those who can sign in.
func (d *Directory) ActivePeople() []*Person {
	return leading(d.People, func(p *Person) bool { return p.Active })
}

// OpenDepartments lists the departments that take work.
func (d *Directory) OpenDepartments() []*Department {
	return leading(d.Departments, (*Department).Open)
}

func leading[T any](list []T, keep func(T) bool) []T {
	end := len(list)
	for end > 0 && !keep(list[end-1]) {
		end--
	}
	return list[:end]
}

// CanMail reports whether mail would reach a person.
func (d *Directory) CanMail(person *Person) bool { return person.Email != "" && d.Office.Host != "" }

// HasAdmin reports whether anyone can administer the office.
func (d *Directory) HasAdmin() bool {
	return slices.ContainsFunc(d.People, func(p *Person) bool { return p.Actor.Admin })
}

// Today is the office's date at an instant.
func (d *Directory) Today(now time.Time) workday.Date { return workday.Of(now.In(d.Zone)) }

// DateOf is the office's date at a stored instant, or no date for none.
func (d *Directory) DateOf(at db.Instant) workday.Date {
	if at == 0 {
		return 0
	}
	return d.Today(at.Time())
}

// StartOf is the instant at which a date begins in the office, or none for no date.
func (d *Directory) StartOf(date workday.Date) db.Instant {
	if date == 0 {
		return 0
	}
	return db.At(date.Start(d.Zone))
}
