package figure_test

import (
	"math/rand/v2"
	"testing"

	"github.com/shopspring/decimal"

	"tasuki/db/figure"
)

func TestASumIsExactPastWhatAnIntegerHolds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, sign := range []int64{1, -1} {
		var sum figure.Sum
		var want figure.Number
		for range 12_000 {
			small := decimal.New(random.Int64N(4_000_000)-2_000_000, -random.Int32N(figure.MaxDecimals+1))
			for _, number := range []figure.Number{small, decimal.NewFromInt(sign * 999_999_999_999_999)} {
				sum.Add(number.String())
				want = want.Add(number)
			}
		}
		if got := sum.Total(); got.String() != want.String() {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
