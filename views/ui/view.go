// Package ui holds the parts that pages are built from, and what every page knows of its reader.
package ui

import (
	"net/url"
	"strconv"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/lists"
	"tasuki/db/org"
	"tasuki/db/workday"
	"tasuki/views/i18n"
)

// View is one reader's circumstances while one answer is rendered.
type View struct {
	*i18n.Printer
	org.Visit
	By    access.Actor
	Today workday.Date
	URL   *url.URL
	// LastingAddress shows this page again as it is now, where URL would not. It takes URL's place in the history.
	LastingAddress string
	// Fragment leaves out the frame around a page.
	Fragment bool
	Unread   int
	Counts   lists.Counts
	Toast    Toast
	Refused  Refused

	form       filling
	submission string // the key of this answer's forms, once one has asked for it
	dates      map[workday.Date]string
}

// NewView makes the view of a visit at an instant.
func NewView(visit org.Visit, acceptLanguage string, now time.Time) *View {
	return &View{
		Printer: i18n.Choose(visit.Person.Language, acceptLanguage),
		Visit:   visit, By: visit.Person.Actor, Today: visit.Today(now), dates: map[workday.Date]string{},
	}
}

// Toast is a short message over the page.
type Toast struct {
	Text    string
	Problem bool
	// At has what is wrong with each field, by the field's Refusal.
	At map[string]string
	// Undo is the action of a form that takes back what was done.
	Undo string
	// Task is one to open, where what was done to it has no undo.
	Task db.TaskID
	// Secret is a link or a token, which is shown this once.
	Secret string
	// SignIn offers the way back in, in a new tab, so that this page keeps what was typed.
	SignIn bool
}

// Refused is a form that was turned down, and is shown again as it was filled in.
type Refused struct {
	Action string
	Input  url.Values
}

// Name is a person's name, or empty for nobody.
func (v *View) Name(id db.PersonID) string { return v.Directory.Person(id).Name }

// Status is a status's label.
func (v *View) Status(status db.Status) string { return i18n.Name(v.Printer, "status", status) }

var weekdays = map[db.Language][7]string{
	db.Japanese: {"日", "月", "火", "水", "木", "金", "土"},
	db.English:  {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"},
}

// Weekday is a day's short name.
func (v *View) Weekday(day time.Weekday) string { return weekdays[v.Language][day] }

// nearDays is how far from today a date is clear without its year.
const nearDays = 120

// Date reads 1/8(金), with the year in front where it could be in doubt.
func (v *View) Date(date workday.Date) string {
	if date == 0 {
		return ""
	}
	// A page has many dates, and few different ones.
	if text, spelt := v.dates[date]; spelt {
		return text
	}
	text := v.dayOfYear(date)
	if date.Year() != v.Today.Year() && max(date, v.Today).DaysSince(min(date, v.Today)) > nearDays {
		text = v.FullDate(date)
	}
	v.dates[date] = text
	return text
}

// FullDate spells a date with its year, however near it is.
func (v *View) FullDate(date workday.Date) string {
	return strconv.Itoa(date.Year()) + "/" + v.dayOfYear(date)
}

func (v *View) dayOfYear(date workday.Date) string {
	return strconv.Itoa(int(date.Month())) + "/" + strconv.Itoa(date.Day()) + "(" + v.Weekday(date.Weekday()) + ")"
}

// Span joins the two ends of a range, of which either can be empty.
func (v *View) Span(from, through string) string { return from + v.T("format.to") + through }

// Day is the date of an instant in the office.
func (v *View) Day(at db.Instant) string { return v.Date(v.DateOf(at)) }

// Time is the date and time of an instant in the office.
func (v *View) Time(at db.Instant) string {
	if at == 0 {
		return ""
	}
	local := at.Time().In(v.Zone)
	hour, minute, _ := local.Clock()
	return v.Date(workday.Of(local)) + " " + strconv.Itoa(hour) + ":" + strconv.Itoa(minute/10) + strconv.Itoa(minute%10)
}

// Month names a date's month.
func (v *View) Month(date workday.Date) string {
	return date.Start(time.UTC).Format(v.T("format.month"))
}

// DateInput spells a date for a form field.
func DateInput(date workday.Date) string {
	if date == 0 {
		return ""
	}
	return date.Start(time.UTC).Format("2006/1/2")
}

// Size spells a number of bytes.
func Size(bytes int64) string {
	if bytes < 1000 {
		return db.Decimal(bytes) + " B"
	}
	size, unit := float64(bytes)/1024, " KB"
	for _, larger := range []string{" MB", " GB"} {
		if size >= 1000 {
			size, unit = size/1024, larger
		}
	}
	return strconv.FormatFloat(size, 'f', 1, 64) + unit
}

// Capped spells a count that stopped at a limit.
func Capped(count, limit int) string {
	if count >= limit {
		return strconv.Itoa(limit-1) + "+"
	}
	return strconv.Itoa(count)
}

// Choose gives one of two values.
func Choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
