package routines

import (
	"time"

	"tasuki/db"
	"tasuki/db/workday"
)

// A period is a week from Monday, or a month. Each has one occurrence.
type period struct{ first, last workday.Date }

func (r *Recurrence) periodOf(day workday.Date) period {
	if r.Cadence != db.CadenceWeekly {
		return period{day.MonthStart(0), day.MonthStart(1).AddDays(-1)}
	}
	monday := day.AddDays(-sinceMonday(day.Weekday()))
	return period{monday, monday.AddDays(6)}
}

func sinceMonday(day time.Weekday) int { return (int(day) + 6) % 7 }

// plannedIn is the day of a period's occurrence if nobody were ever off. A day that the month lacks is its last.
func (r *Recurrence) plannedIn(p period) workday.Date {
	switch r.Cadence {
	case db.CadenceWeekly:
		return p.first.AddDays(sinceMonday(time.Weekday(r.Day)))
	case db.CadenceMonthly:
		return min(p.first.AddDays(r.Day-1), p.last)
	case db.CadenceLastBusinessDay:
		return p.last
	default:
		return p.first
	}
}

// dayIn is the day of a period's occurrence. A day off moves to the business day before, or after where that
// would leave the period.
func (r *Recurrence) dayIn(p period, calendar *workday.Calendar) workday.Date {
	day := r.plannedIn(p)
	if before := calendar.OnOrBefore(day); before >= p.first {
		return before
	}
	return calendar.OnOrAfter(day)
}

// next is the first occurrence that has no task yet, and its period. A period that has its task gets
// no second one, whatever has happened to the schedule or the holidays since.
func (r *Recurrence) next(calendar *workday.Calendar) (workday.Date, period) {
	for p := r.periodOf(max(r.MadeThrough.AddDays(1), r.LastMade)); ; p = r.periodOf(p.last.AddDays(1)) {
		if p.first <= r.LastMade || !r.Months.Has(r.plannedIn(p).Month()) {
			continue
		}
		if day := r.dayIn(p, calendar); day > r.MadeThrough {
			return day, p
		}
	}
}

// startAfter has it begin with its first occurrence after a day. If that is in the day's own period, the whole
// period is owed, so that it keeps its task wherever a new holiday moves the occurrence.
func (r *Recurrence) startAfter(day workday.Date, calendar *workday.Calendar) {
	r.MadeThrough = day
	if p := r.periodOf(day); r.dayIn(p, calendar) > day {
		r.MadeThrough = p.first.AddDays(-1)
	}
}

// takeOver has it begin where its earlier schedule, if any, left off: a period that has begun and was still to get
// its task gets it, at once if its new day has passed. Weeks and months take over nothing from each other.
func (r *Recurrence) takeOver(old *Recurrence, today workday.Date, calendar *workday.Calendar) {
	r.startAfter(today, calendar)
	if old.ID == 0 || old.periodOf(today) != r.periodOf(today) {
		return
	}
	if _, owed := old.next(calendar); owed.first <= today {
		r.MadeThrough = owed.first.AddDays(-1)
	}
}

// Next is the day of the first occurrence that has no task yet.
func (r *Recurrence) Next(calendar *workday.Calendar) workday.Date {
	day, _ := r.next(calendar)
	return day
}

// ranAhead reports whether it was set or run under a date far in the future. It then starts again from today.
// After a smaller error its next tasks have only come early, and are not made twice.
func (r *Recurrence) ranAhead(today workday.Date) bool {
	return max(r.MadeThrough, r.LastMade) > workday.Of(today.Start(time.UTC).Add(db.ClockLeap))
}
