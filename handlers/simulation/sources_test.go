package simulation_test

// These are the actions and the checks of recurring tasks that start a procedure or repeat a collection.

import (
	"fmt"
	"slices"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/routines"
)

// procedure is the form that a recurrence would start today, or nil if it has none that can run unattended.
func (w *world) procedure(p *pattern) *pattern {
	for _, form := range w.patterns {
		if form.Cadence == "" && form.ID == int64(p.Form) && form.Department == p.Department && form.runsUnattended() {
			return form
		}
	}
	return nil
}

func (p *pattern) runsUnattended() bool {
	return !p.Removed && len(p.Design.Data.Steps) > 0 && p.Design.Data.Approval == nil
}

// current is a department or, once it has closed, its successor.
func (w *world) current(id db.DepartmentID) db.DepartmentID {
	for !w.department(id).Open {
		id = w.department(id).Successor
	}
	return id
}

// recipientsLeft names, once each, those of a collection's who are still there and were not excused by name.
func (w *world) recipientsLeft(collection *task) (names []string) {
	for _, each := range where(w.copies(collection), func(each *task) bool { return !each.Excused }) {
		if each.For == 0 {
			if d := w.current(db.DepartmentID(each.Recipient / 4)); len(w.members(d)) > 0 {
				names = append(names, w.department(d).Code)
			}
		} else if w.person(each.For).Active {
			names = append(names, w.nameOf(each.For))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func scheduleProcedure(s *simulation) *step {
	form := pick(s.dice, where(s.now.patterns, (*pattern).runsUnattended)...)
	if form == nil {
		return nil
	}
	return s.recurFrom(form.Department, routines.Source{Form: db.FormID(form.ID)}, form)
}

func scheduleCollection(s *simulation) *step {
	t := s.someTask(func(t *task) int {
		return onlyIf(t.Collection && len(s.now.recipientsLeft(t)) > 0, favoured(len(t.handouts()) > 0))
	})
	if t == nil {
		return nil
	}
	return s.recurFrom(t.Department, routines.Source{Collection: t.ID}, t)
}

// recurFrom gives a source to a department's recurrence, or to a new one if it has none. It comes round every
// other month at most, since each occurrence is several tasks.
func (s *simulation) recurFrom(department db.DepartmentID, source routines.Source, named fmt.Stringer) *step {
	w := s.now
	by := pick(s.dice, w.keepers(department)...)
	own := where(w.patterns, func(p *pattern) bool { return p.Cadence != "" && p.Department == department })
	old := pick(s.dice, own...)
	if old == nil {
		old = &pattern{Title: s.word("R")}
	}
	if by == 0 || old.Removed {
		return nil
	}
	r := routines.Recurrence{
		ID: db.RecurrenceID(old.ID), Source: source, Cadence: db.CadenceMonthly, Day: s.between(1, 31),
		Months: pick[routines.Months](s.dice, 0b001001001001, 0b010101010101),
		Pattern: forms.Pattern{
			Version: old.Version, Department: department, Title: old.Title, Confidential: old.Confidential,
			Assignee: pick(s.dice, w.members(department)...),
		},
	}
	return &step{
		by: by, saves: r.Title, named: people{r.Assignee},
		says: fmt.Sprintf("has %v set %v going, on day %d in %012b", old, named, r.Day, r.Months),
		do: func(confirmed bool) error {
			r.Consent = consent(confirmed)
			return s.Routines.SaveRecurrence(s.Ctx, s.As(by), r)
		},
		mayRefuse: func(*db.Error) bool { return false },
	}
}

// requireSetGoing checks that an occurrence is what its recurrence sets going or, where that cannot be, a plain task.
func (s *simulation) requireSetGoing(w *world, p *pattern, t *task) {
	earlier, form := w.task(p.Collection), w.procedure(p)
	switch {
	case earlier.ID != 0 && len(w.recipientsLeft(earlier)) > 0:
		s.t.succeeded = append(s.t.succeeded, roundOfCollection)
		asked, want := w.recipientsLeft(t), w.recipientsLeft(earlier)
		s.require(slices.Equal(asked, want) && len(w.copies(t)) == len(want), "%v asks %v, not %v", t, asked, want)
		s.require(slices.Equal(t.handoutNames(), earlier.handoutNames()), "%v lacks the handouts of %v", t, earlier)
		s.require(t.Confidential || !earlier.Confidential, "%v is less confidential than %v", t, earlier)
	case form != nil:
		s.t.succeeded = append(s.t.succeeded, roundOfProcedure)
		due := where(form.Design.Data.Steps, func(step forms.Step) bool { return calledFor(step, t) })
		waits := t.Confidential || slices.ContainsFunc(due, func(step forms.Step) bool {
			to := w.current(step.Department)
			return len(w.members(to)) == 0 || w.department(to).Confidential
		})
		if waits {
			due = nil
		}
		s.require(t.Form == p.Form && t.is("inbox") == waits, "%v has not begun as %v", t, form)
		s.require(len(w.children(t)) == len(due), "%v has the steps %v, not %+v", t, w.children(t), due)
	default:
		s.require(t.Form == 0 && !t.Collection, "%v is no plain task", t)
	}
}

// These follow from the clock, and are counted like actions so that a run cannot pass without them.
const roundOfCollection, roundOfProcedure = "a round of a collection", "a round of a procedure"
