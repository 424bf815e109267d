package fold

import (
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestSkippingPlainCharactersChangesNoFolding(t *testing.T) {
	for r := range rune(0x10000) {
		properties := norm.NFKC.PropertiesString(string(r))
		if isPlain(r) && (!properties.BoundaryBefore() || !norm.NFKC.IsNormalString(string(r))) {
			t.Fatalf("%q is not plain", r)
		}
	}
	pieces := strings.Split("か|カ|ｶ|ﾞ|\u3099|e|\u0301|\u0323|髙|﨑|（|㈱|Ａ| |\n|、|ー|\ufe00|\u1100|\u1161|\xff|=|\u0338", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text string
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		if got, want := Text(text), strings.Map(foldRune, norm.NFKC.String(text)); got != want {
			t.Fatalf("%+q folds to %+q, not %+q", text, got, want)
		}
	}
}
