package org

import (
	"cmp"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/workday"
)

// Absence is a run of days on which a person is away.
type Absence struct {
	ID      db.AbsenceID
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

func (p *Person) findAbsence(wanted func(Absence) bool) Absence {
	if i := slices.IndexFunc(p.Absences, wanted); i >= 0 {
		return p.Absences[i]
	}
	return Absence{}
}

// Absence is the one that is under way. Like the next two, it gives the zero Absence where there is none.
func (p *Person) Absence() Absence { return p.findAbsence(func(a Absence) bool { return a.UnderWay }) }

// AbsenceByID finds one of the person's absences.
func (p *Person) AbsenceByID(id db.AbsenceID) Absence {
	return p.findAbsence(func(a Absence) bool { return a.ID == id })
}

// AbsenceDuring is the first of the person's that shares a day with another absence.
func (p *Person) AbsenceDuring(other Absence) Absence {
	return p.findAbsence(func(a Absence) bool { return a.ID != other.ID && a.Overlaps(other) })
}

// PendingAbsences lists those that are under way on a day, or have yet to begin.
func (p *Person) PendingAbsences(day workday.Date) []Absence {
	return slices.DeleteFunc(slices.Clone(p.Absences), func(a Absence) bool { return !a.Pending(day) })
}

// Away reports whether the person works here, and is absent now.
func (p *Person) Away() bool { return p.Active && p.Absence().UnderWay }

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
		if p.Absence().Deputy == deputy.ID && p.Away() && p.worksWith(deputy) {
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
			return d.Person(person.Absence().Deputy).Actor, person.Away()
		},
		Present: func(badge access.Badge, audience access.Audience) bool {
			atWork := func(id db.PersonID) bool { return !d.Person(id).Away() }
			return slices.ContainsFunc(d.HoldersWithin(badge, audience), atWork)
		},
	}
}

// AbsencesLag reports whether some absence should have begun or ended by a day, and has not.
func (d *Directory) AbsencesLag(today workday.Date) bool {
	lags := func(a Absence) bool { return a.UnderWay != a.Includes(today) }
	return slices.ContainsFunc(d.People, func(p *Person) bool { return slices.ContainsFunc(p.Absences, lags) })
}

// SaveAbsence adds an absence, or changes the one with that ID and version. With one date it is for that day, and
// with none it is called off. Like UpdateAbsences, it is for db/handover, which sees to the work.
func (tx *Transaction) SaveAbsence(by access.Actor, a Absence) error {
	a.From, a.Through = cmp.Or(a.From, a.Through), cmp.Or(a.Through, a.From)
	if err := tx.checkAbsence(by, a); err != nil {
		return err
	}
	// Those that are over go too, or the directory would grow with every year.
	const remove = `DELETE FROM absences WHERE person_id = ? AND (id = ? OR last_day < ?)`
	if err := tx.Exec(remove, a.Person, a.ID, tx.Today(tx.Now)); err != nil {
		return err
	}
	if a.From != 0 {
		const add = `INSERT INTO absences (id, person_id, version, first_day, last_day, deputy_id) VALUES (?, ?, ?, ?, ?, ?)`
		if err := tx.Exec(add, db.NullIfZero(a.ID), a.Person, a.Version+1, a.From, a.Through, a.Deputy); err != nil {
			return err
		}
	}
	return tx.UpdateAbsences()
}

func (tx *Transaction) checkAbsence(by access.Actor, a Absence) error {
	person, today := tx.Person(a.Person), tx.Today(tx.Now)
	ahead := a
	ahead.From = max(a.From, today) // days that have passed are in nobody's way
	old, other := person.AbsenceByID(a.ID), person.AbsenceDuring(ahead)
	switch {
	case !MayArrangeFor(by, person):
		return db.ErrForbidden
	case a.ID != old.ID || a.Version != old.Version:
		return db.ErrStale
	case a.Through < a.From:
		return db.Invalid("error.absence_backward")
	case a.Through != 0 && !a.Pending(today):
		return db.Invalid("error.absence_past")
	case other.ID != 0:
		return db.Invalid("error.absence_overlaps", other.From.String(), other.Through.String())
	case a.ID == 0 && len(person.PendingAbsences(today)) >= db.MaxAbsences:
		return db.Invalid("error.too_many_absences", db.Decimal(db.MaxAbsences))
	case a.Deputy != 0 && !person.worksWith(tx.Person(a.Deputy)):
		return db.Invalid("error.deputy_outside", person.Name)
	}
	return nil
}

// UpdateAbsences begins and ends absences by the date.
func (tx *Transaction) UpdateAbsences() error {
	err := tx.Exec(`UPDATE absences SET under_way = ? BETWEEN first_day AND last_day`, tx.Today(tx.Now))
	if err != nil {
		return err
	}
	tx.StaleForAll(db.KeyToday) // any page may say who is away
	return tx.changed()
}

func (d *Directory) loadAbsences(c db.Conn) error {
	absences, err := db.All[Absence](c, `SELECT * FROM absences a`+db.OrderAbsences.SQL())
	for _, absence := range absences {
		// Somebody who was added while the directory was being read is in its next copy.
		if person, known := d.people[absence.Person]; known {
			person.Absences = append(person.Absences, absence)
		}
	}
	return err
}
