package score

import (
	"fmt"
	"slices"
	"testing"
)

// crowdedNews has one new article for each title, and after them a page and a half of passed-over ones on the yen.
func crowdedNews(m *Model, titles ...string) []Candidate {
	for i := range FirstPage + 5 {
		titles = append(titles, fmt.Sprintf("other%c", 'a'+i))
	}
	candidates := candidatesOf(m, titled(titles...)...)
	for range 30 {
		candidates = append(candidates, Candidate{Vector: m.Analyse(Text{Title: "円相場の見通し"}), PassedOver: 1})
	}
	return candidates
}

func yenOpens(m *Model, others ...string) []*Vector {
	return vectorsOf(m, titled(append(others, slices.Repeat([]string{"円相場の行方"}, 15)...)...)...)
}

func TestAMuchOpenedSubjectLeavesRoomForAnotherAndForNewOnes(t *testing.T) {
	m := Fit(nil)
	candidates := crowdedNews(m, "円相場が急落", "地図の歴史")
	typhoon := len(candidates)
	candidates = append(candidates, Candidate{Vector: m.Analyse(Text{Title: "台風が上陸"}), PassedOver: 3})
	order := orderOf(m.Profile(Taste{Opened: yenOpens(m, "台風の進路")}).Rank(candidates))
	if page := order[:FirstPage]; page[0] != 0 || !slices.Contains(page, 1) || !slices.Contains(page, typhoon) {
		t.Errorf("the first page is %v", page)
	}
	slices.Sort(order)
	if len(slices.Compact(order)) != len(candidates) {
		t.Errorf("not each once: %v", order)
	}
}

func TestTheWiderPageBringsBackNothingKnownDismissedOrStruckOut(t *testing.T) {
	m := Fit(nil)
	opened := yenOpens(m, "台風の進路")
	for name, c := range map[string]struct {
		taste Taste
		known bool
	}{
		"known":      {Taste{Opened: opened}, true},
		"dismissed":  {Taste{Opened: opened, Dismissed: vectorsOf(m, Text{Title: "台風の進路"})}, false},
		"struck out": {Taste{Opened: opened, Ignored: []string{"台風"}}, false},
	} {
		candidates := crowdedNews(m)
		typhoon := Candidate{Vector: m.Analyse(Text{Title: "台風が上陸"}), PassedOver: 3, Known: c.known}
		page := orderOf(m.Profile(c.taste).Rank(append(candidates, typhoon)))[:FirstPage]
		if slices.Contains(page, len(candidates)) {
			t.Errorf("%s: the first page is %v", name, page)
		}
	}
}

func TestAReaderWhoRatesGetsTheBestMatchesAlone(t *testing.T) {
	m := Fit(nil)
	p := m.Profile(Taste{Liked: yenOpens(m), Opened: yenOpens(m)})
	if page := orderOf(p.Rank(crowdedNews(m)))[:FirstPage]; slices.Min(page) < FirstPage {
		t.Errorf("the first page is %v", page)
	}
}
