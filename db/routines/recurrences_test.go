package routines_test

import (
	"strings"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/routines"
	"tasuki/db/workday"
)

func TestEachOccurrenceMakesOneTaskAcrossRestartsAndDowntime(t *testing.T) {
	o := New(t)
	OK(t, o.Org.AddHolidays(o.Ctx, o.As(Admin), workday.New(2027, 2, 1), 0, "創立記念日"))
	for _, r := range []routines.Recurrence{
		{Cadence: db.CadenceWeekly, Day: int(time.Tuesday)}, {Cadence: db.CadenceMonthly, Day: 31},
		{Cadence: db.CadenceFirstBusinessDay}, {Cadence: db.CadenceLastBusinessDay},
	} {
		r.Pattern = forms.Pattern{Department: GA, Title: string(r.Cadence)}
		OK(t, o.Routines.SaveRecurrence(o.Ctx, o.As(GALead), r))
	}
	for _, day := range []int{12, 19, 19, 23, 40, 40, 61} { // days of January 2027, running on to 2 March
		restarted := Open(t, o.DB.Dir)
		restarted.SetTime(time.Date(2027, 1, day, 0, 5, 0, 0, Tokyo))
		OK(t, restarted.Routines.Recur(o.Ctx, restarted.Now()))
	}
	made := Get(db.All[string](o.DB.Read(o.Ctx), `SELECT title || ' ' || group_concat(due % 10000, ' ' ORDER BY id)
		FROM tasks GROUP BY title ORDER BY title`)).Must(t)
	Equal(t, strings.Join(made, "\n"), `first_business_day 202 301
last_business_day 129 226
monthly 129 226
weekly 119 126 202 209 216 222 302`)
	Equal(t, len(o.Notices(t, Clerk)), 13)
}

// dues runs the recurrences on each day up to one, and lists the days on which their tasks are due.
func dues(t *testing.T, o *Office, through workday.Date) []workday.Date {
	for day := o.Dir().Today(o.Now()); day <= through; day = day.AddDays(1) {
		o.SetTime(day.Start(Tokyo).Add(time.Hour))
		OK(t, o.Routines.Recur(o.Ctx, o.Now()))
	}
	return Get(db.All[workday.Date](o.DB.Read(o.Ctx), `SELECT due FROM tasks ORDER BY id`)).Must(t)
}

func schedule(t *testing.T, o *Office, cadence db.Cadence, day int) error {
	r := routines.Recurrence{Pattern: forms.Pattern{Department: GA, Title: "点検"}}
	if saved := Get(o.Routines.Recurrences(o.Ctx, o.As(GALead), GA)).Must(t); len(saved) > 0 {
		r = saved[0]
	}
	r.Cadence, r.Day = cadence, day
	return o.Routines.SaveRecurrence(o.Ctx, o.As(GALead), r)
}

func TestANewScheduleGivesAMonthNoSecondTask(t *testing.T) {
	o := New(t)
	OK(t, schedule(t, o, db.CadenceMonthly, 13))
	dues(t, o, 20270114)
	OK(t, schedule(t, o, db.CadenceLastBusinessDay, 0))
	dues(t, o, 20270226)
	OK(t, schedule(t, o, db.CadenceWeekly, int(time.Wednesday)))
	Equal(t, dues(t, o, 20270309), []workday.Date{20270113, 20270226, 20270303})
}

func TestADayOffMovesAnOccurrenceWithinItsMonthOrWeek(t *testing.T) {
	for _, c := range []struct {
		cadence db.Cadence
		day     int
		from    workday.Date
		want    workday.Date
	}{
		{db.CadenceMonthly, 31, 20270112, 20270129},              // a Sunday
		{db.CadenceMonthly, 30, 20270201, 20270226},              // February has no such day
		{db.CadenceMonthly, 1, 20270420, 20270506},               // a Saturday, and then Golden Week
		{db.CadenceWeekly, int(time.Monday), 20270316, 20270323}, // a holiday
		{db.CadenceWeekly, int(time.Sunday), 20270112, 20270115},
	} {
		r := routines.Recurrence{Cadence: c.cadence, Day: c.day, MadeThrough: c.from}
		Equal(t, r.Next(workday.NewCalendar(nil)), c.want)
	}
	Refused(t, schedule(t, New(t), db.CadenceMonthly, 0), "error.required")
}

func TestARemovedRecurrenceComesBackWithoutItsMissedTasks(t *testing.T) {
	o := New(t)
	OK(t, schedule(t, o, db.CadenceWeekly, int(time.Wednesday)))
	OK(t, o.Routines.SetRecurrenceRemoved(o.Ctx, o.As(GALead), GA, 1, true))
	dues(t, o, 20270125)
	OK(t, o.Routines.SetRecurrenceRemoved(o.Ctx, o.As(GALead), GA, 1, false))
	Equal(t, dues(t, o, 20270128), []workday.Date{20270127})
}

func TestAYearlyAndAQuarterlyTaskEachComeOnceAcrossDowntimeAndAnEdit(t *testing.T) {
	o := New(t)
	quarters := routines.EveryMonth.With(time.January).With(time.April).With(time.July).With(time.October)
	for title, months := range map[string]routines.Months{"quarterly": quarters, "yearly": routines.EveryMonth.With(3)} {
		pattern := forms.Pattern{Department: GA, Title: title}
		r := routines.Recurrence{Pattern: pattern, Cadence: db.CadenceMonthly, Day: 20, Months: months}
		OK(t, o.Routines.SaveRecurrence(o.Ctx, o.As(GALead), r))
	}
	startOn := func(day workday.Date) {
		o = Open(t, o.DB.Dir)
		o.SetTime(day.Start(Tokyo).Add(time.Hour))
		OK(t, o.Routines.Recur(o.Ctx, o.Now()))
	}
	moveTo := func(day int) {
		for _, r := range Get(o.Routines.Recurrences(o.Ctx, o.As(GALead), GA)).Must(t) {
			r.Day = day
			OK(t, o.Routines.SaveRecurrence(o.Ctx, o.As(GALead), r))
		}
	}
	startOn(20270323) // it was down on both their days
	moveTo(25)        // which is yet to come, in a March that has had its task
	startOn(20270415)
	moveTo(5) // which has passed, in an April that has not
	startOn(20270415)
	startOn(20270415)
	startOn(20280310)
	made := Get(db.All[string](o.DB.Read(o.Ctx), `SELECT title || ' ' || group_concat(due, ' ' ORDER BY id)
		FROM tasks GROUP BY title ORDER BY title`)).Must(t)
	Equal(t, made, []string{"quarterly 20270120 20270405 20270705 20271005 20280105", "yearly 20270319 20280303"})
}

func TestAMonthKeepsItsTaskWhenItsDayMovesIntoThePast(t *testing.T) {
	for name, move := range map[string]func(*Office) error{
		"an edit":   func(o *Office) error { return schedule(t, o, db.CadenceMonthly, 12) },
		"a holiday": func(o *Office) error { return o.Org.AddHolidays(o.Ctx, o.As(Admin), 20270113, 0, "臨時休業") },
	} {
		t.Run(name, func(t *testing.T) {
			o := New(t)
			OK(t, schedule(t, o, db.CadenceMonthly, 13))
			OK(t, move(o))
			Equal(t, dues(t, o, 20270215), []workday.Date{20270112, 20270212})
		})
	}
}

func TestAnEditOwesNothingForAMonthThatWasNeverOwed(t *testing.T) {
	o := New(t)
	OK(t, schedule(t, o, db.CadenceMonthly, 5))
	OK(t, schedule(t, o, db.CadenceMonthly, 8))
	Equal(t, dues(t, o, 20270215), []workday.Date{20270208})
}
