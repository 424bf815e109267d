package figure_test

import (
	"math/rand/v2"
	"strings"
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
				sum.Add(figure.Sortable(number.String()))
				want = want.Add(number)
			}
		}
		if got := sum.Total(); got.String() != want.String() {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSortableNumbersSortAsTheirValuesDo(t *testing.T) {
	rising := strings.Fields(`-999999999999999 -999999999.999999 -10 -9.5 -9.25 -9 -0.000001 0 0.000001 0.1 0.11 2 10
		999999999.999999 999999999999999`)
	for i, number := range rising[1:] {
		if figure.Sortable(rising[i]) >= figure.Sortable(number) {
			t.Errorf("%s does not sort before %s", rising[i], number)
		}
	}
}
