package search

import (
	"cmp"
	"context"
	"slices"
	"unicode"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/fold"
	"tasuki/db/lists"
	"tasuki/db/tasks"
)

const (
	similarCount = 5
	// similarEnough is the share of two titles' character pairs that they must have in common.
	similarEnough = 0.4
)

// Similar lists a department's open tasks, among those the actor may see, whose titles are close to one being typed.
func (s *Store) Similar(
	ctx context.Context, by access.Actor, department db.DepartmentID, title string,
) ([]tasks.Card, error) {
	c := s.db.Read(ctx)
	typed := pairsOf(fold.Text(db.Clip(title, db.MaxTitle)))
	if len(typed) == 0 {
		return nil, nil
	}
	type candidate struct {
		ID       db.TaskID
		Title    string `db:"folded_title"`
		likeness float64
	}
	from := lists.Scope{Department: department}.From().And(db.HasStatus(db.OpenStatuses...)).
		And(access.Numbered).AndClause(by.Listed())
	candidates, err := db.All[candidate](c, `SELECT t.id, t.folded_title`+from.SQL, from.Args...)
	if err != nil {
		return nil, err
	}
	for i := range candidates {
		candidates[i].likeness = likeness(typed, pairsOf(candidates[i].Title))
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), cmp.Compare(b.ID, a.ID))
	})
	var ids db.Numbers[db.TaskID]
	for _, candidate := range candidates[:min(len(candidates), similarCount)] {
		if candidate.likeness >= similarEnough {
			ids = append(ids, candidate.ID)
		}
	}
	return tasks.CardsOn(c, by, ids)
}

// pairsOf lists the distinct pairs of neighbouring characters, passing over spaces.
func pairsOf(folded string) (pairs [][2]rune) {
	var previous rune
	for _, r := range folded {
		if unicode.IsSpace(r) {
			continue
		}
		pair := [2]rune{previous, r}
		if previous != 0 && !slices.Contains(pairs, pair) {
			pairs = append(pairs, pair)
		}
		previous = r
	}
	return pairs
}

// likeness is the share of pairs in common. It goes by the shorter title, since the one being typed may be unfinished.
func likeness(a, b [][2]rune) float64 {
	shared := 0
	for _, pair := range a {
		if slices.Contains(b, pair) {
			shared++
		}
	}
	return float64(shared) / float64(max(min(len(a), len(b)), 2))
}
