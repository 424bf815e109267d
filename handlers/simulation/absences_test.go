package simulation_test

// These are the actions, the rules and the check of days away.

import (
	"fmt"
	"slices"

	"tasuki/db"
	"tasuki/db/org"
)

func (w *world) away(id db.PersonID) bool {
	p := w.person(id)
	return p.Active && p.First <= w.today && w.today <= p.Last
}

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
	deputy := where(w.members(side), func(id db.PersonID) bool { return id == w.person(holder).Deputy })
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
		deputy := slices.ContainsFunc(w.people, func(p *person) bool { return p.Deputy == id && w.away(p.ID) })
		return favoured(holds, deputy)
	})
	from := w.today.AddDays(pick(s.dice, 0, 0, s.between(1, 4)))
	absence := org.Absence{Person: absent, From: from, Through: from.AddDays(s.between(0, 60))}
	if s.chance(85) {
		absence.Deputy = pick(s.dice, w.colleagues(absent)...)
	}
	return s.saveAbsence(absence)
}

func endAbsence(s *simulation) *step {
	absent := pick(s.dice, where(s.now.everybody(), s.now.away)...)
	if absent == 0 {
		return nil
	}
	return s.saveAbsence(org.Absence{Person: absent})
}

func (s *simulation) saveAbsence(a org.Absence) *step {
	w, absent := s.now, s.Dir().Person(a.Person)
	a.Version = absent.Absence.Version
	by := pick(s.dice, w.active(append(w.keepers(absent.Home), a.Person)...)...)
	return &step{
		by: by, reorganises: true,
		says: fmt.Sprint("has ", absent.Login, " away ", a.From, "..", a.Through, ", covered by ", w.nameOf(a.Deputy)),
		do:   func(bool) error { return s.Handover.SaveAbsence(s.Ctx, s.As(by), a) },

		mayRefuse: func(*db.Error) bool { return false },
	}
}
