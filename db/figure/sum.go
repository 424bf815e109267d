package figure

import (
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// Sum adds stored numbers exactly. It counts in integers, since a Number for each would cost a ledger most of its time.
type Sum struct {
	whole, fraction int64 // the fraction is in units of the last decimal place
	carried         Number
}

// carryAt leaves room in an int64 for one more number.
const carryAt = 1 << 62

// Add adds a number as it is stored.
func (s *Sum) Add(stored string) {
	before, after, hasFraction := strings.Cut(stored, ".")
	whole, _ := strconv.ParseInt(before, 10, 64) // it was checked when it was typed
	s.whole += whole
	if hasFraction {
		fraction, _ := strconv.ParseInt(after, 10, 64)
		for range MaxDecimals - len(after) {
			fraction *= 10
		}
		if strings.HasPrefix(before, "-") {
			fraction = -fraction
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
