package tasks

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
)

// MaxBulk is the most tasks that one bulk action changes.
const MaxBulk = 200

// Bulk is one change for many tasks: fields to set, a label to add and a step to take, each if given.
type Bulk struct {
	Fields Fields
	Label  string
	Step   Step
}

// ChangeAll applies a change to every task, or to none. It names the first task that refuses.
func (s *Store) ChangeAll(ctx context.Context, by access.Actor, refs []Ref, bulk Bulk) (refuser string, err error) {
	if len(refs) == 0 || len(refs) > MaxBulk {
		return "", db.Invalid("error.bulk_size", db.Decimal(MaxBulk))
	}
	change := func(w Work) error {
		// Versions are checked first, since the change to one task can reach its relatives.
		var chosen []Task
		if bulk.Step.Confirmed {
			w.consent = Confirmed
		}
		for _, ref := range refs {
			t, err := w.loadAt(ref)
			if err != nil {
				refuser = t.Number
				return err
			}
			chosen = append(chosen, t)
		}
		if err := w.sortRelatives(chosen, bulk.Step.Verb); err != nil {
			return err
		}
		for _, t := range chosen {
			if err := w.ChangeOne(t.ID, bulk.rule); err != nil {
				refuser = t.Number
				return err
			}
		}
		return nil
	}
	err = s.write(ctx, by, func(w Work) error { return w.Bundled(activity.NewBundle(), change) })
	return refuser, err
}

// sortRelatives puts children before their parents, whose status follows theirs. Where the verb ends
// a parent or brings it back, its children depend on it, and so it goes first.
func (w Work) sortRelatives(chosen []Task, verb Verb) error {
	depths := map[db.TaskID]int{}
	for _, t := range chosen {
		depth, err := w.depthOf(t.ID)
		if err != nil {
			return err
		}
		depths[t.ID] = depth
	}
	parentsFirst := slices.Contains([]Verb{Withdraw, Decline, Reopen, Restore}, verb)
	slices.SortStableFunc(chosen, func(a, b Task) int {
		if parentsFirst {
			return cmp.Compare(depths[a.ID], depths[b.ID])
		}
		return cmp.Compare(depths[b.ID], depths[a.ID])
	})
	return nil
}

// rule is the change for one task. One that is already where the step leads, perhaps by following its relatives,
// takes only the fields.
func (b Bulk) rule(w Work, t *Task) (activity.Event, error) {
	fields := Fields{db.FieldLabels: string(t.Labels) + "\n" + b.Label}
	maps.Copy(fields, b.Fields)
	edited, err := edit(fields)(w, t)
	if err != nil || b.Step.Verb == "" || t.Status == transitions[b.Step.Verb].to {
		return edited, err
	}
	return b.Step.rule(w, t)
}
