package reports

import (
	"slices"

	"tasuki/db"
	"tasuki/db/lists"
	"tasuki/db/org"
	"tasuki/db/workday"
)

// ageBands are the first business day of each band of waiting.
var ageBands = []int{0, 3, 6, 11, 21}

// A tally counts tasks into a report.
type tally struct {
	Report
	dir   *org.Directory
	scope lists.Scope
	today workday.Date
}

func newTally(dir *org.Directory, id db.DepartmentID, period lists.Period, today workday.Date) *tally {
	t := &tally{dir: dir, scope: lists.Scope{Department: id}, today: today}
	t.Flow = t.flow(period)
	t.Open.Filter, t.Overdue.Filter = t.open(), t.open()
	t.Overdue.Filter.Overdue = true
	var weeks []lists.Period
	weeks, t.Monthly = parts(period)
	for _, week := range weeks {
		t.Weeks = append(t.Weeks, t.flow(week))
	}
	// The last day of receipt from which that many business days have passed.
	lastDayAged := func(days int) workday.Date {
		return dir.Calendar.AddBusinessDays(today.AddDays(1), -days).AddDays(-1)
	}
	for i, from := range ageBands {
		age := Age{From: from, Figure: Figure{Filter: t.open()}}
		if from > 0 {
			age.Filter.Received.Through = lastDayAged(from)
		}
		if i+1 < len(ageBands) {
			next := ageBands[i+1]
			age.Through = next - 1
			age.Filter.Received.From = lastDayAged(next).AddDays(1)
		}
		t.Ages = append(t.Ages, age)
	}
	return t
}

func (t *tally) open() lists.Filter { return lists.Filter{Scope: t.scope, Statuses: db.OpenStatuses} }

func (t *tally) flow(period lists.Period) Flow {
	return Flow{
		Period:    period,
		Received:  Figure{Filter: lists.Filter{Scope: t.scope, Received: period}},
		Completed: Figure{Filter: lists.Filter{Scope: t.scope, Completed: period}},
	}
}

// weekOf gives the week that one of the period's days is in.
func (t *tally) weekOf(day workday.Date) *Flow {
	week, _ := slices.BinarySearchFunc(t.Weeks, day, func(week Flow, day workday.Date) int {
		return int(week.Period.Through - day)
	})
	return &t.Weeks[week]
}

func (t *tally) add(f *fact) {
	r := f.readFor(t.dir, t.Period, t.today)
	t.Summary.add(r)
	t.addToForm(f, r)
	if r.received != 0 {
		t.weekOf(r.received).Received.Count++
		if f.Asker != t.scope.Department && f.Asker != 0 {
			t.exchange(f.Asker).From.Count++
		}
	}
	if r.completed != 0 {
		t.load(f.Assignee).Completed.Count++
		week := t.weekOf(r.completed)
		week.Completed.Count++
		week.leadTimes = append(week.leadTimes, r.leadTime...)
	}
	if !r.open {
		return
	}
	load := t.load(f.Assignee)
	load.Open.Count++
	countIf(&load.Overdue.Count, r.overdue)
	if received := t.dir.DateOf(f.Received); received != 0 {
		band := slices.IndexFunc(t.Ages, func(age Age) bool { return received >= age.Filter.Received.From })
		t.Ages[band].Count++
	}
}

func (t *tally) load(person db.PersonID) *Load {
	if i := slices.IndexFunc(t.Loads, func(l *Load) bool { return l.Person == person }); i >= 0 {
		return t.Loads[i]
	}
	theirs := func(whole Figure) Figure {
		whole.Filter.Assignee = person
		whole.Filter.Unassigned = person == 0
		return Figure{Filter: whole.Filter}
	}
	t.Loads = append(t.Loads, &Load{person, theirs(t.Open), theirs(t.Overdue), theirs(t.Completed)})
	return t.Loads[len(t.Loads)-1]
}

func (t *tally) exchange(other db.DepartmentID) *Exchange {
	if i := slices.IndexFunc(t.Exchanges, func(e *Exchange) bool { return e.Department == other }); i >= 0 {
		return t.Exchanges[i]
	}
	from := lists.Filter{Scope: t.scope, Received: t.Period, Partner: other}
	to := from
	to.Asked = true
	t.Exchanges = append(t.Exchanges, &Exchange{other, Figure{Filter: from}, Figure{Filter: to}})
	return t.Exchanges[len(t.Exchanges)-1]
}
