package score

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"tasuki/db"
)

// officeTexts splices the real feeds into articles of 25 and 200 letters from 50 sources.
func officeTexts(b *testing.B, count int) []Text {
	var prose []rune
	for _, t := range readFeeds(b) {
		prose = append(prose, []rune(t.Title+firstLetters(t.Summary))...)
	}
	random := rand.New(rand.NewPCG(1, 2))
	piece := func(size int) string { return string(prose[random.IntN(len(prose)-size):][:size]) }
	texts := make([]Text, count)
	for i := range texts {
		texts[i] = Text{Title: piece(25), Summary: piece(100) + piece(100), Source: db.SourceID(i % 50)}
	}
	return texts
}

func BenchmarkFit(b *testing.B) {
	texts := officeTexts(b, FitSample)
	for b.Loop() {
		Fit(texts)
	}
}

func BenchmarkAnalyse(b *testing.B) {
	texts := officeTexts(b, FitSample)
	m := Fit(texts)
	for i := 0; b.Loop(); i++ {
		m.Analyse(texts[i%len(texts)])
	}
}

func BenchmarkProfileAndRank(b *testing.B) {
	texts := officeTexts(b, FitSample)
	m := Fit(texts)
	candidates, rated := candidatesOf(m, texts[:1000]...), vectorsOf(m, texts[1000:1000+2*MaxRatings]...)
	for _, each := range []int{15, MaxRatings} {
		b.Run(fmt.Sprint(2*each, " ratings"), func(b *testing.B) {
			taste := Taste{Liked: rated[:each], Dismissed: rated[each : 2*each], Words: []string{"生成AI", "セキュリティ", "Claude"}}
			for b.Loop() {
				m.Profile(taste).Rank(candidates)
			}
		})
	}
	b.Run("200 opens", func(b *testing.B) {
		for b.Loop() {
			m.Profile(Taste{Opened: rated[:MaxOpens]}).Rank(candidates)
		}
	})
}

func BenchmarkFold5000(b *testing.B) {
	texts := officeTexts(b, 5000)
	for b.Loop() {
		var s Stories
		for _, t := range texts {
			h := Headline{Source: t.Source, Title: t.Title, At: noon}
			s.Match(h)
			s.Add(h)
		}
	}
}
