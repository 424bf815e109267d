package simulation_test

import (
	"slices"
	"time"

	"tasuki/db/workday"
)

// A schedule is what the oracle remembers of a recurrence.
type schedule struct {
	since  workday.Date // only later occurrences count
	owed   workday.Date // from this day on, a week or a month counts wherever in it the occurrence falls
	served workday.Date // a day of the latest week or month that has had its occurrence
}

// occurrence is the day of a recurrence in the week or the month of a date, with that period's first and last days.
func (w *world) occurrence(p *pattern, date workday.Date) (day, first, last workday.Date) {
	first, last = date.MonthStart(0), date.MonthStart(1).AddDays(-1)
	switch p.Cadence {
	case "weekly":
		for first = date; first.Weekday() != time.Monday; {
			first = first.AddDays(-1)
		}
		last = first.AddDays(6)
		for day = first; int(day.Weekday()) != p.Day; {
			day = day.AddDays(1)
		}
	case "monthly":
		day = workday.New(date.Year(), date.Month(), min(p.Day, last.Day()))
	case "first_business_day":
		day = first
	case "last_business_day":
		day = last
	}
	if earlier := w.businessDay(day, -1); earlier >= first {
		return earlier, first, last
	}
	return w.businessDay(day, 1), first, last
}

// chosen reports whether a week or a month counts. A week goes by the month of its weekday.
func (p *pattern) chosen(first workday.Date) bool {
	for p.Cadence == "weekly" && int(first.Weekday()) != p.Day {
		first = first.AddDays(1)
	}
	return p.Months == 0 || p.Months>>(first.Month()-1)&1 == 1
}

// awaits reports whether the week or the month of a date is yet to get its task.
func (r *schedule) awaits(w *world, p *pattern, date workday.Date) bool {
	day, first, _ := w.occurrence(p, date)
	return first > r.served && p.chosen(first) && (day > r.since || first >= r.owed)
}

// restart counts from after a day. What is then still to come in that day's week or month is promised.
func (r *schedule) restart(w *world, p *pattern, since workday.Date, promised bool) {
	day, first, last := w.occurrence(p, since)
	r.since, r.owed = since, last.AddDays(1)
	if promised || day > since {
		r.owed = first
	}
}

// advance gives the occurrences that have come by today, and have not been counted before.
func (r *schedule) advance(w *world, p *pattern) (days []workday.Date) {
	for date := max(r.since, r.served); date <= w.today; {
		day, _, last := w.occurrence(p, date)
		if r.awaits(w, p, date) && day <= w.today {
			days, r.served = append(days, day), min(day, last)
		}
		date = last.AddDays(1)
	}
	return days
}

func eachOccurrenceHasOneTask(s *simulation, c *change) {
	w := c.after
	for _, p := range where(w.patterns, func(p *pattern) bool { return p.Cadence != "" }) {
		was := c.before.pattern(p.Title)
		if was.ID == 0 {
			s.schedules[p.ID] = &schedule{}
		}
		r := s.schedules[p.ID]
		var want, made []workday.Date
		switch {
		case c.saves == p.Title:
			alike := was.ID != 0 && (was.Cadence == "weekly") == (p.Cadence == "weekly")
			r.restart(w, p, w.today, alike && r.awaits(w, was, w.today))
		case was.Removed && !p.Removed:
			r.restart(w, p, max(min(r.since, r.owed.AddDays(-1)), w.today.AddDays(-1)), false)
		case w.today != c.before.today && !p.Removed:
			want = r.advance(w, p)
		}
		if len(w.members(p.Department)) == 0 {
			want = nil
		}
		for _, t := range w.tasks {
			if t.Title == p.Title && t.Parent == 0 && c.before.task(t.ID).ID == 0 {
				made = append(made, t.Deadline)
				s.requireSetGoing(w, p, t)
			}
		}
		s.require(slices.Equal(made, want), "%v has made tasks for %v, not for %v", p, made, want)
	}
}
