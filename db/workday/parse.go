package workday

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tasuki/db/fold"
)

// The reasons for which Parse refuses text.
var (
	// ErrUnreadable means that the text names no day that exists.
	ErrUnreadable = errors.New("not a date")
	// ErrAmbiguous means that the text could name two days, as 01/02/2027 does.
	ErrAmbiguous = errors.New("the order of year, month and day is unclear")
)

// Numbers outside these bounds are more likely to be slips or quantities than dates.
const (
	firstYear, lastYear     = 1868, 2199
	firstSerial, lastSerial = 20_000, 80_000 // 1954 to 2119
)

var (
	dashes  = strings.NewReplacer("‐", "-", "–", "-", "—", "-", "―", "-", "−", "-", "ー", "-")
	weekday = regexp.MustCompile(`\([月火水木金土日祝・曜]+\)|[月火水木金土日]曜日?` +
		`|\(?\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[.,]?\)?`)
	clock = regexp.MustCompile(`(?:[ ,t]+|日 *)` + // what parts it from the date
		`(?:at |午前|午後|am|pm)? *\d\d?(?::\d\d|時)[\d:.時分秒 ]*(?:午前|午後|am|pm)?` + // the time
		` *(?:z|utc|gmt|jst)? *(?:[+-][\d:]+)?$`) // its zone

	serial    = regexp.MustCompile(`^(\d{5})(?:\.\d+)?$`)
	compact   = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)$`)
	yearFirst = regexp.MustCompile(`^(明治|大正|昭和|平成|令和|[明大昭平令mtshr])?\.? *` +
		`(\d{1,4}|元) *([-/.年]) *(\d\d?) *[-/.月] *(\d\d?) *[日.]?$`)
	yearLast  = regexp.MustCompile(`^(\d\d?) *[-/.] *(\d\d?) *[-/.] *(\d{4})$`)
	noYear    = regexp.MustCompile(`^(\d\d?) *[-/.月] *(\d\d?) *日?$`)
	nameFirst = regexp.MustCompile(`^([a-z]{3,9})[-/. ]*(\d\d?)(?:st|nd|rd|th)?(?:[-/, ]+(\d{4}|\d\d))?$`)
	dayFirst  = regexp.MustCompile(`^(\d\d?)(?:st|nd|rd|th)?[-/. ]*([a-z]{3,9})\.?(?:[-/, ]*(\d{4}|\d\d))?$`)
)

// eraStarts gives the first year of each era, under each of its names.
var eraStarts = map[string]int{
	"明治": 1868, "明": 1868, "m": 1868,
	"大正": 1912, "大": 1912, "t": 1912,
	"昭和": 1926, "昭": 1926, "s": 1926,
	"平成": 1989, "平": 1989, "h": 1989,
	"令和": 2019, "令": 2019, "r": 2019,
}

// Parse reads a date as people and spreadsheets write it: 2027/1/15, 27.1.15, 1/15(金), 令和9年1月15日, R9.1.15,
// 20270115, 15 Jan 2027 or Excel's serial 46402, in any width. A time of day and its zone are ignored.
// A date without a year is the first such day on or after from. Empty text is no date and no error.
func Parse(text string, from Date) (Date, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return 0, nil
	}
	text = dashes.Replace(strings.ToLower(fold.Normal(text)))
	// Most dates come bare, and looking for what surrounds the others costs more than reading one.
	if date, err := parseBare(text, from); !errors.Is(err, ErrUnreadable) {
		return date, err
	}
	text = strings.TrimSpace(weekday.ReplaceAllString(text, " "))
	return parseBare(strings.TrimSpace(clock.ReplaceAllString(text, "")), from)
}

func parseBare(text string, from Date) (Date, error) {
	if m := yearFirst.FindStringSubmatch(text); m != nil {
		return parseYearFirst(m[1], m[2], m[3], number(m[4]), m[5])
	}
	if m := compact.FindStringSubmatch(text); m != nil {
		return exact(number(m[1]), number(m[2]), number(m[3]))
	}
	if m := serial.FindStringSubmatch(text); m != nil && firstSerial <= number(m[1]) && number(m[1]) <= lastSerial {
		return New(1899, time.December, 30).AddDays(number(m[1])), nil
	}
	if m := yearLast.FindStringSubmatch(text); m != nil {
		return eitherOrder(fullYear(m[3]), number(m[1]), number(m[2]))
	}
	if m := noYear.FindStringSubmatch(text); m != nil {
		return inYearOrNext("", number(m[1]), number(m[2]), from)
	}
	if m := nameFirst.FindStringSubmatch(text); m != nil {
		return inYearOrNext(m[3], monthNamed(m[1]), number(m[2]), from)
	}
	if m := dayFirst.FindStringSubmatch(text); m != nil {
		return inYearOrNext(m[3], monthNamed(m[2]), number(m[1]), from)
	}
	return 0, ErrUnreadable
}

func parseYearFirst(era, year, separator string, month int, day string) (Date, error) {
	if era != "" {
		count := number(strings.Replace(year, "元", "1", 1))
		if count < 1 || count > 99 {
			return 0, ErrUnreadable
		}
		return exact(eraStarts[era]+count-1, month, number(day))
	}
	if year == "元" {
		return 0, ErrUnreadable
	}
	if len(year) > 2 || number(year) > 12 {
		return exact(fullYear(year), month, number(day))
	}
	// 1/15/27 can only be American, but 9/1/15 may start with a year of Reiwa, a month or a day.
	if month > 12 && separator != "年" && len(day) == 2 {
		return exact(fullYear(day), number(year), month)
	}
	return 0, ErrAmbiguous
}

// eitherOrder reads two numbers of which one is the month and the other the day.
func eitherOrder(year, first, second int) (Date, error) {
	date, err := exact(year, min(first, second), max(first, second))
	if err == nil && first != second && max(first, second) <= 12 {
		return 0, ErrAmbiguous
	}
	return date, err
}

// inYearOrNext places a month and day in the year given or, without one, on or after from.
func inYearOrNext(year string, month, day int, from Date) (Date, error) {
	if year != "" {
		return exact(fullYear(year), month, day)
	}
	const longestWaitForLeapDay = 8
	for later := range longestWaitForLeapDay + 1 {
		if date, err := exact(from.Year()+later, month, day); err == nil && date >= from {
			return date, nil
		}
	}
	return 0, ErrUnreadable
}

// exact refuses the days that New would carry into the next month.
func exact(year, month, day int) (Date, error) {
	date := New(year, time.Month(month), day)
	if year < firstYear || year > lastYear || int(date.Month()) != month || date.Day() != day {
		return 0, ErrUnreadable
	}
	return date, nil
}

// fullYear puts a year of two digits between 1969 and 2068, as package time does.
func fullYear(digits string) int {
	year := number(digits)
	switch {
	case len(digits) > 2:
		return year
	case year >= 69:
		return 1900 + year
	default:
		return 2000 + year
	}
}

var monthNames = strings.Fields("january february march april may june july august september october november december")

// monthNamed is the number of the month whose name starts so, or zero.
func monthNamed(start string) int {
	return 1 + slices.IndexFunc(monthNames, func(name string) bool { return strings.HasPrefix(name, start) })
}

// number reads digits that a pattern has already matched.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// Stored reads back a date that was checked when it was typed, and so has its year. Nothing is no date.
func Stored(text string) Date {
	date, _ := Parse(text, 0)
	return date
}
