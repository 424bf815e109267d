package score

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAnyFewCandidatesAreEachRankedOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	vectors := slices.Concat(read(2, yen), read(2, typhoon), vectorsOf(latentModel(), Text{}, Text{Title: "未知"}))
	some := func(most int) (picked []*Vector) {
		for range random.IntN(most + 1) {
			picked = append(picked, vectors[random.IntN(len(vectors))])
		}
		return picked
	}
	for range 500 {
		var candidates []Candidate
		for _, v := range some(2 * FirstPage) {
			candidates = append(candidates, Candidate{Vector: v, Known: random.IntN(9) == 0, PassedOver: random.IntN(2)})
		}
		taste := Taste{Opened: some(30), Liked: some(1), Dismissed: some(3)}
		order := slices.Sorted(slices.Values(orderOf(latentModel().Profile(taste).Rank(candidates))))
		if len(order) != len(candidates) || len(slices.Compact(order)) != len(candidates) {
			t.Fatalf("%d candidates were ranked as %v", len(candidates), order)
		}
	}
}
