package figure

import (
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// lift is above every number, which has at most MaxDigits.
const lift = 1_000_000_000_000_000

// Sortable spells a stored number so that the order of the texts is that of the numbers.
// It is lifted above zero, and has the same number of digits before its point as any other.
func Sortable(stored string) string {
	lifted := Of(stored).Add(decimal.NewFromInt(lift)).String()
	whole, _, _ := strings.Cut(lifted, ".")
	return strings.Repeat("0", MaxDigits+1-len(whole)) + lifted
}

// Sum adds numbers exactly. It counts in integers, since a Number for each would cost a ledger most of its time.
type Sum struct {
	whole, fraction int64 // the fraction is in units of the last decimal place
	carried         Number
}

// carryAt leaves room in an int64 for one more number.
const carryAt = 1 << 62

// Add adds a number that is spelt as Sortable has it.
func (s *Sum) Add(sortable string) {
	before, after, hasFraction := strings.Cut(sortable, ".")
	whole, _ := strconv.ParseInt(before, 10, 64) // it was checked when it was typed
	s.whole += whole - lift
	if hasFraction {
		fraction, _ := strconv.ParseInt(after, 10, 64)
		for range MaxDecimals - len(after) {
			fraction *= 10
		}
		s.fraction += fraction
	}
	if s.whole > carryAt || s.whole < -carryAt {
		*s = Sum{carried: s.Total()}
	}
}

// Total is the sum so far.
func (s *Sum) Total() Number {
	return s.carried.Add(decimal.NewFromInt(s.whole)).Add(decimal.New(s.fraction, -MaxDecimals))
}
