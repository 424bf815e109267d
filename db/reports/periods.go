package reports

import (
	"time"

	"tasuki/db"
	"tasuki/db/lists"
	"tasuki/db/workday"
)

// Unit is the kind of period that a report is for.
type Unit string

// The units. A month is the default.
const (
	ByMonth   Unit = ""
	ByQuarter Unit = "quarter"
	ByYear    Unit = "year"
	ByRange   Unit = "range"
)

// Units lists the units as the page offers them.
var Units = []Unit{ByMonth, ByQuarter, ByYear, ByRange}

// Around is the unit's period that a day is in, where the fiscal year starts with the given month.
// A range has no period of its own, and starts out as the month.
func (u Unit) Around(day workday.Date, first time.Month) lists.Period {
	switch u {
	case ByQuarter:
		return months(day, first, 3)
	case ByYear:
		return FiscalYear(day, first)
	}
	return Month(day)
}

// Month is the calendar month that a day is in.
func Month(day workday.Date) lists.Period { return months(day, time.January, 1) }

// FiscalYear is the year, starting with the given month, that a day is in.
func FiscalYear(day workday.Date, first time.Month) lists.Period { return months(day, first, 12) }

// QuarterOf is the number, from 1 to 4, of the fiscal year's quarter that a day is in.
func QuarterOf(day workday.Date, first time.Month) int { return monthsInto(day, first)/3 + 1 }

func monthsInto(day workday.Date, first time.Month) int { return (int(day.Month()-first) + 12) % 12 }

// months divides the year, from its first month, into runs of a length, and gives the one that a day is in.
func months(day workday.Date, first time.Month, length int) lists.Period {
	start := day.MonthStart(-(monthsInto(day, first) % length))
	return lists.Period{From: start, Through: start.MonthStart(length).AddDays(-1)}
}

// Range is the days from one through another.
func Range(from, through workday.Date) (lists.Period, error) {
	if from == 0 || through < from {
		return lists.Period{}, db.Invalid("error.report_range")
	}
	return lists.Period{From: from, Through: through}, nil
}

// mostWeeklyDays is the longest period whose weeks still fit a chart.
const mostWeeklyDays = 380

// parts cuts a period into weeks or, if it is longer than about a year, into months.
func parts(period lists.Period) (cut []lists.Period, monthly bool) {
	monthly = period.Through.DaysSince(period.From) > mostWeeklyDays
	for from := period.From; from <= period.Through; {
		last := from.AddDays(int(time.Saturday-from.Weekday()+1) % 7) // a Sunday
		if monthly {
			last = Month(from).Through
		}
		cut = append(cut, lists.Period{From: from, Through: min(last, period.Through)})
		from = last.AddDays(1)
	}
	return cut, monthly
}
