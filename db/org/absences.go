package org

import (
	"cmp"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/workday"
)

// Absence is the days on which a person is away. Each has one at a time, with version zero until it is first set.
type Absence struct {
	Person  db.PersonID `db:"person_id"`
	Version int
	From    workday.Date `db:"first_day"`
	Through workday.Date `db:"last_day"`
	Deputy  db.PersonID  `db:"deputy_id"`
	// UnderWay is stored, and not worked out from the date, so that it changes together with the tasks' covers.
	UnderWay bool `db:"under_way"`
}

// Includes reports whether a day is one of the absence's.
func (a Absence) Includes(day workday.Date) bool { return a.From <= day && day <= a.Through }

// Pending reports whether the absence is under way on a day, or has yet to begin.
func (a Absence) Pending(day workday.Date) bool { return day <= a.Through }

// Overlaps reports whether two absences have a day in common.
func (a Absence) Overlaps(other Absence) bool {
	return a.Through != 0 && max(a.From, other.From) <= min(a.Through, other.Through)
}

// Away reports whether the person works here, and is absent now.
func (p *Person) Away() bool { return p.Active && p.Absence.UnderWay }

// MayArrangeFor reports whether the actor may set a person's absence: their own, or as one of their leads.
func MayArrangeFor(by access.Actor, p *Person) bool {
	return p.Active && (by.ID == p.ID || slices.ContainsFunc(p.Actor.Departments, by.Leads))
}

// Colleagues lists the others who work in any of a person's departments.
func (d *Directory) Colleagues(p *Person) []*Person {
	return slices.DeleteFunc(slices.Clone(d.ActivePeople()), func(other *Person) bool { return !p.worksWith(other) })
}

func (p *Person) worksWith(other *Person) bool {
	return other.ID != p.ID && slices.ContainsFunc(p.Actor.Departments, other.Actor.WorksIn)
}

// Deputising lists the colleagues who are away, and have named a person as their deputy.
func (d *Directory) Deputising(deputy *Person) (absent []*Person) {
	for _, p := range d.People {
		if p.Absence.Deputy == deputy.ID && p.Away() && p.worksWith(deputy) {
			absent = append(absent, p)
		}
	}
	return absent
}

// Attendance says who is at work.
func (d *Directory) Attendance() access.Attendance {
	return access.Attendance{
		Absent: func(id db.PersonID) (access.Actor, bool) {
			person := d.Person(id)
			return d.Person(person.Absence.Deputy).Actor, person.Away()
		},
		Present: func(badge access.Badge, audience access.Audience) bool {
			atWork := func(id db.PersonID) bool { return !d.Person(id).Away() }
			return slices.ContainsFunc(d.HoldersWithin(badge, audience), atWork)
		},
	}
}

// AbsencesLag reports whether some absence should have begun or ended by a day, and has not.
func (d *Directory) AbsencesLag(today workday.Date) bool {
	return slices.ContainsFunc(d.People, func(p *Person) bool { return p.Absence.UnderWay != p.Absence.Includes(today) })
}

// SaveAbsence sets a person's absence or, without dates, calls it off. With one date, it is for that day.
// Like UpdateAbsences, it is for db/handover, which sees to the work.
func (tx *Transaction) SaveAbsence(by access.Actor, a Absence) error {
	person, today := tx.Person(a.Person), tx.Today(tx.Now)
	a.From, a.Through = cmp.Or(a.From, a.Through), cmp.Or(a.Through, a.From)
	switch {
	case !MayArrangeFor(by, person):
		return db.ErrForbidden
	case a.Version != person.Absence.Version:
		return db.ErrStale
	case a.Through < a.From:
		return db.Invalid("error.absence_backward")
	case a.Through != 0 && !a.Pending(today):
		return db.Invalid("error.absence_past")
	case a.Deputy != 0 && !person.worksWith(tx.Person(a.Deputy)):
		return db.Invalid("error.deputy_outside", person.Name)
	}
	err := tx.Exec(`REPLACE INTO absences (person_id, version, first_day, last_day, deputy_id) VALUES (?, ?, ?, ?, ?)`,
		a.Person, a.Version+1, a.From, a.Through, a.Deputy)
	if err != nil {
		return err
	}
	return tx.UpdateAbsences()
}

// UpdateAbsences begins and ends absences by the date.
func (tx *Transaction) UpdateAbsences() error {
	err := tx.Exec(`UPDATE absences SET under_way = coalesce(? BETWEEN first_day AND last_day, 0)`, tx.Today(tx.Now))
	if err != nil {
		return err
	}
	tx.StaleForAll(db.KeyToday) // any page may say who is away
	return tx.changed()
}

func (d *Directory) loadAbsences(c db.Conn) error {
	absences, err := db.All[Absence](c, `SELECT * FROM absences`)
	for _, absence := range absences {
		// Somebody who was added while the directory was being read is in its next copy.
		if person, known := d.people[absence.Person]; known {
			person.Absence = absence
		}
	}
	return err
}
