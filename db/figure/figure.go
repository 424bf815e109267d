// Package figure reads and writes exact decimal numbers as people in a Japanese office type them.
package figure

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"
	"golang.org/x/text/width"
)

// The limits on a number. A spreadsheet keeps fifteen digits, so an export is as exact as the ledger.
const (
	MaxDigits   = 15
	MaxDecimals = 6

	maxBytes = 200
)

// The reasons why text is no number.
var (
	ErrUnreadable = errors.New("not a number")
	ErrTooLong    = errors.New("too many digits")
)

// Number is an exact decimal. Its String has no separators and no trailing zeros, and is how it is stored.
type Number = decimal.Decimal

// Of reads a number as it is stored. Nothing is zero.
func Of(stored string) Number {
	number, _ := decimal.NewFromString(stored) // it was checked when it was typed
	return number
}

var (
	minusSigns = []string{"-", "−", "‐", "ー", "▲", "△"}
	yenUnits   = []string{"円", "yen", "jpy", "¥"}
	// A Japanese keyboard's yen key types a backslash.
	yenSigns = []string{"¥", `\`}
	// Commas count only between thousands: 1,5 could mean one and a half.
	digits = regexp.MustCompile(`^(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)$`)
	// 12.000 yen is more likely a slip for twelve thousand than twelve. No stored number ends so.
	pointForComma = regexp.MustCompile(`^[1-9]\d{0,2}\.\d\d0$`)
	multipliers   = []struct {
		word  string
		power int32
	}{{"億", 8}, {"万", 4}, {"千", 3}}
)

// Parse reads 12000, １２，０００円, ¥12,000-, ▲500 or 1万2千. It takes no unit but the one given, so that
// 12,000円 is never read as 12,000 thousands of yen. Without a unit, it takes yen.
func Parse(typed, unit string) (Number, error) {
	if len(typed) > maxBytes {
		return Number{}, ErrTooLong
	}
	text, negative := withoutMarks(plain(typed), plain(unit))
	if strings.ContainsAny(unit, "億万千") && strings.ContainsAny(text, "億万千") {
		return Number{}, ErrUnreadable // 5万 in 万円 is more likely five than fifty thousand
	}
	if slices.Contains(yenUnits, plain(unit)) && pointForComma.MatchString(text) {
		return Number{}, ErrUnreadable
	}
	number, err := magnitude(text)
	if err != nil {
		return number, err
	}
	whole, fraction, _ := strings.Cut(number.String(), ".")
	if len(fraction) > MaxDecimals || len(whole)+len(fraction) > MaxDigits {
		return Number{}, ErrTooLong
	}
	if negative {
		number = number.Neg()
	}
	return number, nil
}

// SplitUnit parts 24本 into its number and the word after it. It finds none unless the rest is a number.
func SplitUnit(typed string) (number, unit string, found bool) {
	typed = strings.TrimSpace(typed)
	number = strings.TrimRightFunc(typed, func(r rune) bool {
		return !unicode.IsDigit(r) && !strings.ContainsRune("億万千", r)
	})
	unit = strings.TrimSpace(typed[len(number):])
	_, err := Parse(number, "")
	return number, unit, err == nil && unit != ""
}

func plain(text string) string { return strings.ToLower(strings.TrimSpace(width.Fold.String(text))) }

// withoutMarks takes off the sign and the unit.
func withoutMarks(text, unit string) (bare string, negative bool) {
	units := []string{unit}
	text, negative = cutAny(strings.CutPrefix, strings.TrimPrefix(text, "+"), minusSigns)
	if unit == "" || slices.Contains(yenUnits, unit) {
		units = yenUnits
		var signed bool
		text, signed = cutAny(strings.CutPrefix, text, yenSigns)
		if signed {
			text, _ = cutAny(strings.CutSuffix, text, []string{".-", "-"}) // a receipt's closing stroke
		}
		if signed && !negative {
			text, negative = cutAny(strings.CutPrefix, text, minusSigns)
		}
	}
	text, _ = cutAny(strings.CutSuffix, text, units)
	return text, negative
}

func cutAny(cut func(text, mark string) (string, bool), text string, marks []string) (rest string, found bool) {
	for _, mark := range marks {
		if rest, found := cut(text, mark); found {
			return strings.TrimSpace(rest), true
		}
	}
	return text, false
}

// magnitude adds up the parts of 1億2,000万, each of which must be less than a unit of the one before.
func magnitude(text string) (sum Number, err error) {
	var bound Number
	add := func(part string, power int32) {
		if !digits.MatchString(part) {
			err = ErrUnreadable
			return
		}
		number := Of(strings.ReplaceAll(part, ",", "")).Shift(power)
		if !bound.IsZero() && number.GreaterThanOrEqual(bound) {
			err = ErrUnreadable
		}
		sum, bound = sum.Add(number), decimal.New(1, power)
	}
	for _, multiplier := range multipliers {
		if part, rest, found := strings.Cut(text, multiplier.word); found && err == nil {
			add(part, multiplier.power)
			text = rest
		}
	}
	if text != "" || bound.IsZero() {
		add(text, 0)
	}
	return sum, err
}

// Grouped writes a stored number with a comma between its thousands.
func Grouped(stored string) string {
	whole, _, _ := strings.Cut(stored, ".")
	first := len(whole) - len(strings.TrimPrefix(whole, "-"))
	for at := len(whole) - 3; at > first; at -= 3 {
		stored = stored[:at] + "," + stored[at:]
	}
	return stored
}
