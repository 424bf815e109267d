package org

import (
	"cmp"
	"slices"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/workday"
)

// loadDirectory reads the office, but for the people who are known to be unchanged.
func loadDirectory(c db.Conn, stamp int64, unchanged map[db.PersonID]*Person) (dir *Directory, err error) {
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
	// Departments are read after people, so that whatever a post refers to is there.
	if dir.People, err = loadPeople(c, unchanged); err != nil {
		return nil, err
	}
	dir.Departments, err = db.All[*Department](c, `SELECT * FROM departments d`+db.OrderDepartments.SQL())
	if err != nil {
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
	dir.link()
	return dir, dir.loadAbsences(c)
}

func loadPeople(c db.Conn, unchanged map[db.PersonID]*Person) ([]*Person, error) {
	ids, err := db.One[db.Numbers[db.PersonID]](c,
		db.InOrder(`group_concat(id)`, `SELECT p.id FROM people p`+db.OrderPeople.SQL()+` LIMIT -1`))
	if err != nil {
		return nil, err
	}
	read, err := readPeople(c, slices.DeleteFunc(slices.Clone(ids), func(id db.PersonID) bool {
		return unchanged[id] != nil
	}))
	if err != nil {
		return nil, err
	}
	people := make([]*Person, len(ids))
	for i, id := range ids {
		person := *cmp.Or(read[id], unchanged[id])
		person.Actor, person.Absences = access.Actor{}, nil
		people[i] = &person
	}
	return people, nil
}

// readPeople reads people with their posts.
func readPeople(c db.Conn, ids db.Numbers[db.PersonID]) (map[db.PersonID]*Person, error) {
	rows, err := db.All[*Person](c, `SELECT * FROM people WHERE id`+db.Among, ids)
	if err != nil {
		return nil, err
	}
	people := make(map[db.PersonID]*Person, len(rows))
	for _, person := range rows {
		people[person.ID] = person
	}
	posts, err := db.All[Post](c,
		`SELECT person_id, department_id, lead FROM posts o WHERE person_id`+db.Among+db.OrderPosts.SQL(), ids)
	for _, post := range posts {
		person, at := people[post.Person], 0
		if post.Department != person.Home {
			at = len(person.Posts)
		}
		person.Posts = slices.Insert(person.Posts, at, post)
	}
	return people, err
}

func (d *Directory) link() {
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
		for _, post := range person.Posts {
			if post.Lead && person.Active {
				department := d.departments[post.Department]
				department.Leads = append(department.Leads, person)
			}
		}
	}
	for _, department := range d.Departments {
		slices.SortFunc(department.Leads, func(a, b *Person) int { return cmp.Compare(a.ID, b.ID) })
	}
	d.holders = make(map[access.Badge][]db.PersonID, len(d.People))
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
