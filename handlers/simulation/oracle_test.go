package simulation_test

// This file states the rules a second time, from their description, and calls none of the product's.

import (
	"slices"
	"time"

	"tasuki/db"
	"tasuki/db/workday"
)

type people []db.PersonID

func (p people) has(id db.PersonID) bool { return slices.Contains(p, id) }

func (p people) without(others people) people {
	return where(p, func(id db.PersonID) bool { return !others.has(id) })
}

func (t *task) is(statuses ...db.Status) bool { return slices.Contains(statuses, t.Status) }

func (t *task) open() bool {
	return !t.Deleted && t.is("inbox", "todo", "doing", "waiting", "returned")
}

// onBoard leaves out what an approver has sent back before any receiver had it.
func (t *task) onBoard() bool { return t.open() && t.Number != "" }

func (t *task) accepted() bool { return !t.Deleted && t.is("todo", "doing", "waiting", "done") }

// needsSomebody is open work, and a declined subtask, which holds its parent up.
func (t *task) needsSomebody() bool {
	return t.open() || !t.Deleted && (t.is("approval") || t.is("declined") && t.Parent != 0)
}

func (t *task) column() db.Status {
	if t.is("returned") {
		return "waiting"
	}
	return t.Status
}

// active keeps, once each, those who have not left.
func (w *world) active(candidates ...db.PersonID) people {
	present := where(candidates, func(id db.PersonID) bool { return id != 0 && w.person(id).Active })
	slices.Sort(present)
	return slices.Compact(present)
}

func (w *world) everybody() (all people) {
	for _, p := range w.people {
		all = append(all, p.ID)
	}
	return w.active(all...)
}

func (w *world) posted(id db.DepartmentID, asLead bool) (found people) {
	for _, p := range w.posts {
		if p.Department == id && (p.Lead || !asLead) && w.person(p.Person).Active {
			found = append(found, p.Person)
		}
	}
	return found
}

func (w *world) members(id db.DepartmentID) people { return w.posted(id, false) }
func (w *world) leads(id db.DepartmentID) people   { return w.posted(id, true) }

// keepers are a department's leads, or all its members where it has none.
func (w *world) keepers(id db.DepartmentID) people {
	if leads := w.leads(id); len(leads) > 0 {
		return leads
	}
	return w.members(id)
}

func (w *world) readers(t *task) people {
	switch {
	case t.is("draft"):
		return w.active(t.Creator)
	case t.Addressee != 0:
		return w.active(t.Creator, t.Approver)
	case t.Confidential:
		return w.active(append(w.keepers(t.Department), t.Creator, t.Assignee, t.Approver)...)
	}
	named := people{t.Creator, t.Assignee, t.Approver}
	return w.active(slices.Concat(w.members(t.Department), w.members(t.Asker), named)...)
}

// holders are those whose turn it is, their own or in the place of somebody who is away.
func (w *world) holders(t *task) people { return w.active(append(w.owners(t), w.standIns(t)...)...) }

// owners are those whose own turn it is.
func (w *world) owners(t *task) people {
	switch {
	case t.is("draft") && !t.Deleted:
		return w.active(t.Creator)
	case !t.needsSomebody():
		return nil
	case t.is("approval"):
		return w.active(t.Approver)
	case t.is("returned", "declined"):
		return w.requesters(t)
	case t.Assignee != 0:
		return w.active(t.Assignee)
	}
	return where(w.members(t.Department), w.readers(t).has)
}

func (w *world) requesters(t *task) people {
	switch asking := w.members(t.Asker); {
	case w.person(t.Creator).Active:
		return people{t.Creator}
	case len(asking) > 0 && !t.Confidential:
		return asking
	}
	return w.keepers(t.Department)
}

// children are the subtasks that count.
func (w *world) children(parent *task) (children []*task) {
	for _, t := range w.tasks {
		if t.Parent == parent.ID && !t.Deleted && !t.is("draft", "withdrawn") {
			children = append(children, t)
		}
	}
	return children
}

func statusFrom(children []*task) db.Status {
	all := func(statuses ...db.Status) bool {
		return !slices.ContainsFunc(children, func(child *task) bool { return !child.is(statuses...) })
	}
	switch {
	case all("done"):
		return "done"
	case all("inbox", "todo"):
		return "todo"
	case all("done", "waiting", "returned", "declined", "approval"):
		return "waiting"
	}
	return "doing"
}

// secret reports whether a pattern's tasks start confidential.
func (w *world) secret(p *pattern) bool {
	return p.Confidential || w.department(p.Department).Confidential
}

// publicHolidays is used only as a list of dates.
var publicHolidays = workday.NewCalendar(nil)

func (w *world) worksOn(day workday.Date) bool {
	_, public := publicHolidays.Holiday(day)
	weekend := day.Weekday() == time.Saturday || day.Weekday() == time.Sunday
	return !public && !weekend && !slices.Contains(w.Holidays, int64(day))
}

// businessDay is the first one from a day on, going forward (1) or back (-1).
func (w *world) businessDay(day workday.Date, direction int) workday.Date {
	for !w.worksOn(day) {
		day = day.AddDays(direction)
	}
	return day
}
