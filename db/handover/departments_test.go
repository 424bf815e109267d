package handover_test

import (
	"slices"
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/handover"
	"tasuki/db/tasks"
)

func TestClosingAnEmptyDepartmentNamesWhoTakesOverItsCollectionsHoweverLateTheyMove(t *testing.T) {
	o := New(t)
	hr := *o.Dir().Department(HR)
	hr.Confidential = true
	OK(t, o.Org.ConfigureDepartment(o.Ctx, o.As(Admin), hr))
	for range 400 { // a whole batch, which moves before the collection does
		o.Do(t, Engineer, o.Add(t, Engineer, "済んだ仕事"), tasks.Finish)
	}
	id := Get(o.Routines.Collect(o.Ctx, o.As(Engineer), Stocktake(ToDepartments(HR)), tasks.Confirmed)).Must(t)
	secret := o.Tally(t, Engineer, id).Copies()[0]
	OK(t, o.Respond(Admin, secret, "count", "7"))
	for _, leaver := range []db.PersonID{Dual, Engineer} {
		OK(t, o.Deactivate(leaver, 0))
	}
	Equal(t, slices.Contains(o.Viewers(secret), SalesLead), false)

	c := Get(o.Handover.CloseDepartment(o.Ctx, o.As(Admin), IT, Sales, handover.Given)).Must(t)
	Equal(t, slices.Contains(o.Viewers(secret), SalesLead), true)
	Equal(t, c.Readers, []handover.Share{{Person: SalesLead, Tasks: 1}})
}
