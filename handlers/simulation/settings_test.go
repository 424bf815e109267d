package simulation_test

// These actions are a department's leads'.

import (
	"fmt"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/routines"
)

// mostPatterns of each kind keeps an office from filling with routine tasks.
const mostPatterns = 3

// someKeeper picks a post with a lead's rights.
func (s *simulation) someKeeper() post {
	w := s.now
	return weighted(s.dice, w.posts, func(p post) int {
		return onlyIf(w.keepers(p.Department).has(p.Person), favoured(w.department(p.Department).Confidential))
	})
}

// configure gives a department a chat on the test's own server. Nothing is ever posted to it.
func (s *simulation) configure(by db.PersonID, id db.DepartmentID, confidential bool) error {
	settings := *s.Dir().Department(id)
	settings.Confidential, settings.URL = confidential, s.URL+"/chat"
	return s.Org.ConfigureDepartment(s.Ctx, s.As(by), settings)
}

func configureDepartment(s *simulation) *step {
	at, confidential := pick(s.dice, s.someKeeper(), s.somePost()), s.chance(60)
	says := fmt.Sprint("makes ", s.now.department(at.Department), " confidential: ", confidential)
	return &step{by: at.Person, says: says, lifts: !confidential, do: func(bool) error {
		return s.configure(at.Person, at.Department, confidential)
	}}
}

// writePattern plans a new pattern, or new contents for one. The titles of each kind begin with a letter of their own.
func (s *simulation) writePattern(letter string) (next *step, id int64, written forms.Pattern) {
	w, at := s.now, s.someKeeper()
	old := &pattern{Department: at.Department, Title: s.word(letter)}
	existing := where(w.patterns, func(p *pattern) bool { return p.Title[:1] == letter })
	if len(existing) >= s.between(1, mostPatterns) {
		old = pick(s.dice, existing...)
	}
	by := pick(s.dice, w.keepers(old.Department)...)
	if by == 0 || old.Removed {
		return nil, 0, written
	}
	written = forms.Pattern{Version: old.Version, Department: old.Department, Title: old.Title, Confidential: s.chance(20)}
	if s.chance(80) {
		written.Assignee = pick(s.dice, w.members(old.Department)...)
	}
	says := fmt.Sprint("saves ", old, " of ", w.department(old.Department), " for ", w.nameOf(written.Assignee),
		", confidential: ", written.Confidential)
	return &step{by: by, says: says, named: people{written.Assignee}, lifts: !written.Confidential}, old.ID, written
}

func saveRecurrence(s *simulation) *step {
	next, id, written := s.writePattern("R")
	if next == nil {
		return nil
	}
	r := routines.Recurrence{ID: db.RecurrenceID(id), Pattern: written, Day: pick(s.dice, 1, 2, 5, 15, 29, 31)}
	r.Cadence = weighted(s.dice, db.Cadences, func(c db.Cadence) int { return favoured(c == db.CadenceMonthly) })
	if r.Cadence == db.CadenceWeekly {
		r.Day = s.between(0, 6)
	}
	if s.chance(50) {
		r.Months = pick[routines.Months](s.dice, 0b001001001001, 0b000000000100, 0b101010101010, 0b011111111111)
	}
	next.says += fmt.Sprintf(", %s %d in %012b", r.Cadence, r.Day, r.Months)
	next.saves = written.Title
	next.do = func(bool) error { return s.Routines.SaveRecurrence(s.Ctx, s.As(next.by), r) }
	return next
}

func togglePattern(s *simulation) *step {
	p := weighted(s.dice, s.now.patterns, func(p *pattern) int { return favoured(p.Removed) })
	if p == nil {
		return nil
	}
	by := pick(s.dice, s.now.keepers(p.Department)...)
	return &step{by: by, says: fmt.Sprint("removes ", p, ": ", !p.Removed), do: func(bool) error {
		if p.Cadence == "" {
			return s.Forms.SetRetired(s.Ctx, s.As(by), p.Department, db.FormID(p.ID), !p.Removed)
		}
		return s.Routines.SetRecurrenceRemoved(s.Ctx, s.As(by), p.Department, db.RecurrenceID(p.ID), !p.Removed)
	}}
}
