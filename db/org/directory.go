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

func loadDirectory(c db.Conn, stamp int64) (dir *Directory, err error) {
	dir = &Directory{stamp: stamp}
	if dir.Office, err = db.One[Office](c, `SELECT `+officeColumns+` FROM office`); err != nil {
		return nil, err
	}
	if dir.Zone, err = time.LoadLocation(dir.Office.TimeZone); err != nil {
		return nil, err
	}
	if dir.Holidays, err = db.All[Holiday](c, `SELECT day, name FROM holidays h`+db.OrderHolidays.SQL()); err != nil {
		return nil, err
	}
	// Posts are read first and departments last, so that whatever a row refers to is there.
	posts, err := db.All[Post](c, `SELECT person_id, department_id, lead FROM posts o`+db.OrderPosts.SQL())
	if err != nil {
		return nil, err
	}
	if dir.People, err = db.All[*Person](c, `SELECT * FROM people p`+db.OrderPeople.SQL()); err != nil {
		return nil, err
	}
	if dir.Departments, err = db.All[*Department](c, `SELECT * FROM departments d`+db.OrderDepartments.SQL()); err != nil {
		return nil, err
	}
	formerCodes, err := db.All[Department](c, `SELECT code, department_id AS id FROM former_codes`)
	if err != nil {
		return nil, err
	}
	dir.codes = map[string]db.DepartmentID{}
	for _, former := range formerCodes {
		dir.codes[former.Code] = former.ID
	}
	dir.link(posts)
	return dir, dir.loadAbsences(c)
}

func (d *Directory) link(posts []Post) {
	days := make([]workday.Date, len(d.Holidays))
	for i, holiday := range d.Holidays {
		days[i] = holiday.Day
	}
	d.Calendar = workday.NewCalendar(days)
	d.names = lazyNames(d)
	d.departments = make(map[db.DepartmentID]*Department, len(d.Departments))
	for _, department := range d.Departments {
		d.departments[department.ID] = department
		d.codes[department.Code] = department.ID
	}
	for _, department := range d.Departments {
		if department.HandingOver {
			heir := d.current(department)
			heir.inheriting = append(heir.inheriting, department.ID)
		}
	}
	d.people = make(map[db.PersonID]*Person, len(d.People))
	for _, person := range d.People {
		d.people[person.ID] = person
	}
	for _, post := range posts {
		person, at := d.people[post.Person], 0
		if post.Department != person.Home {
			at = len(person.Posts)
		}
		person.Posts = slices.Insert(person.Posts, at, post)
		if post.Lead && person.Active {
			department := d.departments[post.Department]
			department.Leads = append(department.Leads, person)
		}
	}
	d.holders = map[access.Badge][]db.PersonID{}
	for _, person := range d.People {
		if person.Active {
			d.giveBadges(person)
		}
	}
}

func (d *Directory) giveBadges(person *Person) {
	actor := access.Actor{ID: person.ID, Admin: person.Admin, Director: person.Director}
	for _, post := range person.Posts {
		department := d.departments[post.Department]
		department.Members = append(department.Members, person)
		actor.Departments = append(actor.Departments, department.ID)
		// Tasks that have yet to come over from a closed department are seen as they will be once they have.
		for _, id := range append([]db.DepartmentID{department.ID}, department.inheriting...) {
			actor.Badges = append(actor.Badges, access.Members(id))
			if post.Lead || len(department.Leads) == 0 {
				actor.Badges = append(actor.Badges, access.Leads(id))
			}
		}
	}
	person.Actor = actor
	for _, badge := range append([]access.Badge{access.Person(person.ID)}, actor.Badges...) {
		d.holders[badge] = append(d.holders[badge], person.ID)
	}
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
