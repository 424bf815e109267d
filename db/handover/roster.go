package handover

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// ImportPeople applies a roster, and shuts out the leavers, whose work goes back to their departments.
// It does all of that, or nothing if any row is refused.
func (s *Store) ImportPeople(
	ctx context.Context, by access.Actor, roster org.Roster, leavers []db.PersonID, consent Consent,
) ([]org.Outcome, Consequences, error) {
	var outcomes []org.Outcome
	r := reorganisation{office: func(w tasks.Work) (err error) {
		if outcomes, err = w.ImportPeople(by, roster); err != nil {
			return err
		}
		return each(leavers, func(leaver db.PersonID) error { return w.Deactivate(by, leaver, 0) })
	}}
	if len(leavers) > 0 {
		r.work = func(w tasks.Work) error {
			return each(leavers, func(leaver db.PersonID) error { return relieve(w, leaver, 0) })
		}
	}
	c, err := s.importRoster(ctx, by, consent, r, &outcomes)
	return outcomes, c, inRosterTerms(err)
}

// rosterVacancies reword the refusals that ask for a successor, whom a roster has no place to name.
var rosterVacancies = map[db.MessageKey]db.MessageKey{
	"error.last_lead": "error.roster_last_lead", "error.last_member": "error.roster_last_member",
}

func inRosterTerms(err error) error {
	refusal, ok := errors.AsType[*db.Error](err)
	if !ok || rosterVacancies[refusal.Key] == "" {
		return err
	}
	return db.Invalid(rosterVacancies[refusal.Key], refusal.Args...)
}

func each(people []db.PersonID, do func(db.PersonID) error) error {
	for _, person := range people {
		if err := do(person); err != nil {
			return err
		}
	}
	return nil
}

// ImportDepartments adds the departments that are new: all of them, or none if any row is refused.
func (s *Store) ImportDepartments(
	ctx context.Context, by access.Actor, departments []org.Department, consent Consent,
) ([]org.Outcome, Consequences, error) {
	var outcomes []org.Outcome
	r := reorganisation{office: func(w tasks.Work) (err error) {
		outcomes, err = w.ImportDepartments(by, departments)
		return err
	}}
	c, err := s.importRoster(ctx, by, consent, r, &outcomes)
	return outcomes, c, err
}

// importRoster runs a change that fills in outcomes. A refused row is an error only if the rest was to be kept.
func (s *Store) importRoster(
	ctx context.Context, by access.Actor, consent Consent, r reorganisation, outcomes *[]org.Outcome,
) (Consequences, error) {
	var refusal error
	c, err := s.reorganise(ctx, by, func(c Consequences) bool {
		refused := slices.DeleteFunc(slices.Clone(*outcomes), func(o org.Outcome) bool { return o.Refusal == nil })
		if consent(c) && len(refused) > 0 {
			refusal = db.Invalid("error.roster_refused", db.Decimal(len(refused)))
		}
		return consent(c) && refusal == nil
	}, r)
	return c, cmp.Or(err, refusal)
}
