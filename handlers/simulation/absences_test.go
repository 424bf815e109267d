package simulation_test

// These are the actions, the rules and the check of days away.

import (
	"fmt"
	"slices"

	"tasuki/db"
	"tasuki/db/org"
	"tasuki/db/workday"
)

type absence struct {
	ID             db.AbsenceID
	Version        int
	Person, Deputy db.PersonID
	First, Last    workday.Date
}

// absencesOn are those of a person that have a day among some.
func (w *world) absencesOn(id db.PersonID, first, last workday.Date) []absence {
	return where(w.absences, func(a absence) bool { return a.Person == id && a.First <= last && first <= a.Last })
}

// absence is the one that a person has today, if any.
func (w *world) absence(id db.PersonID) absence {
	for _, a := range w.absences {
		if a.Person == id && a.First <= w.today && w.today <= a.Last {
			return a
		}
	}
	return absence{}
}

func (w *world) away(id db.PersonID) bool { return w.person(id).Active && w.absence(id).ID != 0 }

func (w *world) atWork(id db.PersonID) bool { return !w.away(id) }

func (w *world) colleagues(id db.PersonID) (found people) {
	for _, p := range where(w.posts, func(p post) bool { return p.Person == id }) {
		found = append(found, w.members(p.Department)...)
	}
	return w.active(found.without(people{id})...)
}

// standIns share the turn of somebody who is away: their deputy, or else the leads, or else all of the side that
// must act. A confidential task goes to its owning leads first, and never beyond its readers.
func (w *world) standIns(t *task) people {
	if t.is("approval") && !t.Deleted && w.away(t.Approver) {
		return where(w.active(t.Creator), w.atWork) // who can pick another
	}
	holder, side := t.Assignee, t.Department
	if t.is("returned", "declined") {
		holder, side = t.Creator, t.Asker
	}
	if !t.needsSomebody() || !w.away(holder) || t.is("approval") || t.Addressee != 0 || t.For != 0 {
		return nil
	}
	deputy := where(w.members(side), func(id db.PersonID) bool { return id == w.absence(holder).Deputy })
	groups := []people{deputy, w.keepers(side), w.members(side)}
	if t.Confidential {
		groups = []people{w.keepers(t.Department), where(deputy, w.readers(t).has)}
	}
	for _, group := range groups {
		if slices.ContainsFunc(group, w.atWork) {
			return group
		}
	}
	return nil
}

func standInsAreTold(s *simulation, c *change) {
	for _, t := range c.after.tasks {
		for _, id := range c.after.standIns(t).without(c.before.holders(c.before.task(t.ID))) {
			knows := id == c.by || c.imports || c.told(id, t.ID)
			s.require(knows, "%v stands in on %v, and has not been told", c.after.person(id), t)
		}
	}
}

// goAway most often takes somebody who holds work, or is the deputy of somebody who is away already.
func goAway(s *simulation) *step {
	w := s.now
	absent := weighted(s.dice, w.everybody(), func(id db.PersonID) int {
		holds := slices.ContainsFunc(w.tasks, func(t *task) bool { return t.open() && t.Assignee == id })
		deputy := slices.ContainsFunc(w.people, func(p *person) bool { return w.absence(p.ID).Deputy == id })
		return favoured(holds, deputy)
	})
	from := w.today.AddDays(pick(s.dice, 0, s.between(0, 4), s.between(0, 60)))
	planned := org.Absence{Person: absent, From: from, Through: from.AddDays(s.between(0, 60))}
	if s.chance(85) {
		planned.Deputy = pick(s.dice, w.colleagues(absent)...)
	}
	inTheWay := w.absencesOn(absent, planned.From, planned.Through)
	if len(inTheWay) > 0 && s.chance(80) {
		planned.ID, planned.Version, inTheWay = inTheWay[0].ID, inTheWay[0].Version, inTheWay[1:]
	}
	return s.saveAbsence(planned, len(inTheWay) > 0)
}

func endAbsence(s *simulation) *step {
	ended := s.now.absence(pick(s.dice, where(s.now.everybody(), s.now.away)...))
	if ended.ID == 0 {
		return nil
	}
	return s.saveAbsence(org.Absence{ID: ended.ID, Version: ended.Version, Person: ended.Person}, false)
}

func (s *simulation) saveAbsence(a org.Absence, overlaps bool) *step {
	w, absent := s.now, s.Dir().Person(a.Person)
	next := &step{
		by: pick(s.dice, w.active(append(w.keepers(absent.Home), a.Person)...)...), reorganises: true,
		says: fmt.Sprint("has ", absent.Login, " away ", a.From, "..", a.Through, ", covered by ", w.nameOf(a.Deputy)),
	}
	next.mayRefuse = func(*db.Error) bool { return overlaps }
	next.do = func(bool) error {
		err := s.Handover.SaveAbsence(s.Ctx, s.As(next.by), a)
		s.require(err != nil || !overlaps, "two absences share a day")
		return err
	}
	return next
}
