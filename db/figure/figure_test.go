package figure_test

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"tasuki/db/dbtest"
	"tasuki/db/figure"
)

func TestNumbersAreReadAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ typed, unit, want string }{
		{"12000", "円", "12000"}, {"１２，０００円", "円", "12000"}, {"¥12,000", "円", "12000"},
		{"￥12,000-", "", "12000"}, {`\12,000.-`, "円", "12000"}, {" 12,000 円 ", "", "12000"},
		{"-¥500", "円", "-500"}, {"¥-500", "円", "-500"}, {"▲1,500", "円", "-1500"}, {"−0.50", "", "-0.5"},
		{"-0", "", "0"}, {"+3", "", "3"}, {".5", "", "0.5"}, {"007", "", "7"}, {"2台", "台", "2"},
		{"1.5KG", "kg", "1.5"}, {"5万円", "円", "50000"}, {"1万2千", "円", "12000"}, {"7.96万", "円", "79600"},
		{"1億2,000万", "円", "120000000"}, {"5万円", "万円", "5"}, {"12千円", "千円", "12"},
		{"999,999,999,999,999", "", "999999999999999"}, {"0.000001", "", "0.000001"},
	} {
		number, err := figure.Parse(c.typed, c.unit)
		if err != nil || number.String() != c.want {
			t.Errorf("%q in %q is %v (%v), want %s", c.typed, c.unit, number, err, c.want)
		}
	}
}

func TestWhatCouldBeMisreadIsRefused(t *testing.T) {
	for _, c := range []struct{ typed, unit string }{
		{"", ""}, {"円", "円"}, {"1,5", ""}, {"0,500", ""}, {"1,2345", ""}, {"1.2.3", ""}, {"1e9", ""}, {"12 000", ""},
		{"3-5", ""}, {"500-", ""}, {"--5", ""}, {"約500", ""}, {"$5", "円"}, {"12,000円", "千円"}, {"¥5", "台"},
		{"2個", "台"}, {"1万20000", ""}, {"万", ""}, {"NaN", ""}, {"5万", "万円"}, {"10²", ""}, {"1½", ""},
	} {
		if number, err := figure.Parse(c.typed, c.unit); !errors.Is(err, figure.ErrUnreadable) {
			t.Errorf("%q in %q was read as %v (%v)", c.typed, c.unit, number, err)
		}
	}
	for _, typed := range []string{"1000000000000000", "0.0000001", "12345678901234.56"} {
		_, err := figure.Parse(typed, "")
		dbtest.Equal(t, errors.Is(err, figure.ErrTooLong), true)
	}
}

func TestAGroupedNumberReadsBackAsItself(t *testing.T) {
	dbtest.Equal(t, figure.Grouped("-123456.7891"), "-123,456.7891")
	dbtest.Property(t, 500, func(t *rapid.T) {
		stored := rapid.StringMatching(`-?[1-9]\d{0,8}(\.\d{0,5}[1-9])?`).Draw(t, "number")
		number, err := figure.Parse(figure.Grouped(stored)+"円", "円")
		if err != nil || number.String() != stored {
			t.Fatalf("%s came back as %v (%v)", stored, number, err)
		}
	})
}
