package simulation_test

// These are the checks of procedures.

import (
	"maps"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/workday"
)

func (t *task) formStep() forms.Step { return decoded[forms.Step](t.Step) }

func calledFor(s forms.Step, parent *task) bool {
	return s.When != needsPC || parent.answers()["pc"] == "要"
}

// needs reports whether a subtask's parent, if that is its procedure, still calls for it.
func (w *world) needs(t *task) bool { return calledFor(t.formStep(), w.task(t.Parent)) }

// callsFor reports whether a step's procedure has come to need it, now or while it was not accepted.
func (c *change) callsFor(t *task) bool {
	return t.formStep().When == needsPC && c.after.needs(t) && c.touched(c.after.task(t.Parent))
}

func eachStepIsMadeOnce(s *simulation, c *change) {
	for _, t := range where(c.after.tasks, func(t *task) bool { return t.Step != "" && c.before.task(t.ID).ID == 0 }) {
		made, parent := madeStep{t.Parent, t.formStep().Key}, c.after.task(t.Parent)
		s.require(!s.stepsMade[made], "%v has been made twice", t)
		s.require(parent.accepted() && c.after.needs(t), "%v has been made without need", t)
		s.stepsMade[made] = true
	}
	for _, t := range where(c.after.tasks, func(t *task) bool { return t.accepted() && c.before.task(t.ID).is("inbox") }) {
		for _, step := range c.after.design(t).Steps {
			s.require(s.stepsMade[madeStep{t.ID, step.Key}] || !calledFor(step, t), "%v lacks the step %s", t, step.Title)
		}
	}
}

type madeStep struct {
	parent db.TaskID
	key    forms.Key
}

func stepsFollowTheirProcedures(s *simulation, c *change) {
	for _, t := range where(c.after.tasks, func(t *task) bool { return t.Step != "" && t.Parent != 0 }) {
		step, parent, parentWas := t.formStep(), c.after.task(t.Parent), c.before.task(t.Parent)
		shown := parent.answers()
		maps.DeleteFunc(shown, func(key forms.Key, _ string) bool { return key != step.Shows[0] })
		s.require(maps.Equal(t.answers(), shown), "%v shows %v, not %v", t, t.answers(), shown)

		isNew := c.before.task(t.ID).ID == 0
		moved := step.From != "" && parent.answers()["start"] != parentWas.answers()["start"] && t.open()
		if !isNew && !moved {
			continue
		}
		day := c.after.today
		if step.From != "" {
			day, _ = workday.Parse(parent.answers()["start"], 0)
		}
		want := c.after.businessDaysFrom(day, step.Days)
		s.require(t.WantedBy == want, "%v is wanted by %v, not %v", t, t.WantedBy, want)
		for _, id := range c.after.holders(t) {
			heard := id == c.by || c.told(id, t.ID) || isNew || t.WantedBy == c.before.task(t.ID).WantedBy
			s.require(heard, "%v has moved, and %v has not been told", t, c.after.person(id))
		}
	}
}

func (w *world) businessDaysFrom(day workday.Date, days int) workday.Date {
	for direction := max(-1, min(days, 1)); days != 0; days -= direction {
		day = w.businessDay(day.AddDays(direction), direction)
	}
	return day
}
