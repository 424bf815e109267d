package routines

import (
	"iter"
	"time"
)

// Months is a choice of the year's months, a bit for each.
type Months int

// EveryMonth is what choosing none means.
const EveryMonth Months = 0

func bitOf(month time.Month) Months { return 1 << (month - time.January) }

// With is the choice with one more month.
func (m Months) With(month time.Month) Months { return m | bitOf(month) }

// Has reports whether a month counts.
func (m Months) Has(month time.Month) bool { return m == EveryMonth || m&bitOf(month) != 0 }

// All gives the months that count, from January.
func (m Months) All() iter.Seq[time.Month] {
	return func(yield func(time.Month) bool) {
		for month := time.January; month <= time.December; month++ {
			if m.Has(month) && !yield(month) {
				return
			}
		}
	}
}
