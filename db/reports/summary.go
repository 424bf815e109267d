package reports

import (
	"tasuki/db/lists"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

// Summary is the bare figures of some tasks: those of a period, and then those of today.
type Summary struct {
	Received, Completed int
	// Dated counts the completed ones that had a deadline, and OnTime those of them that were done by it.
	Dated, OnTime int
	Open, Overdue int

	leadTimes []int
}

// LeadTime is the median of the business days from receipt to completion, where any of those is known.
func (s *Summary) LeadTime() (days float64, known bool) {
	return median(s.leadTimes), len(s.leadTimes) > 0
}

// OnTimeShare is the percentage finished on time. It is rounded down, so that 100 means all of them.
func (s *Summary) OnTimeShare() (percent int, known bool) {
	if s.Dated == 0 {
		return 0, false
	}
	return 100 * s.OnTime / s.Dated, true
}

// A reading is what one task adds to the figures of a period.
type reading struct {
	received, completed workday.Date // zero outside the period
	leadTime            []int        // none where the day asked is unknown
	dated, onTime       bool
	open, overdue       bool
}

func (f *fact) readFor(dir *org.Directory, period lists.Period, today workday.Date) (r reading) {
	received, completed := dir.DateOf(f.Received), dir.DateOf(f.Completed)
	r.open, r.overdue = f.Status.Open(), tasks.OverdueOn(today).Includes(f.Status, f.Deadline)
	if period.From <= received && received <= period.Through {
		r.received = received
	}
	if completed < period.From || completed > period.Through {
		return r
	}
	r.completed, r.dated, r.onTime = completed, f.Deadline != 0, completed <= f.Deadline
	if received != 0 {
		r.leadTime = []int{max(0, dir.Calendar.BusinessDaysBetween(received, completed))}
	}
	return r
}

func (s *Summary) add(r reading) {
	countIf(&s.Received, r.received != 0)
	countIf(&s.Completed, r.completed != 0)
	countIf(&s.Dated, r.dated)
	countIf(&s.OnTime, r.onTime)
	countIf(&s.Open, r.open)
	countIf(&s.Overdue, r.overdue)
	s.leadTimes = append(s.leadTimes, r.leadTime...)
}

func countIf(count *int, counts bool) {
	if counts {
		*count++
	}
}
