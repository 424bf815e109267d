package dbtest

import (
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/handover"
	"tasuki/db/lists"
	"tasuki/db/org"
	"tasuki/db/routines"
	"tasuki/db/tasks"
)

// Stocktake is a collection with three questions, of which only the count is required.
func Stocktake(to routines.Recipients) routines.Collection {
	return routines.Collection{
		Title: "備品棚卸し", WantedBy: "2027/1/22", Recipients: to,
		Questions: forms.Questions{
			{Key: "count", Label: "保有台数", Kind: db.KindNumber, Unit: "台", Required: true},
			{Key: "gap", Label: "台帳との差異", Kind: db.KindChoice, Choices: []string{"なし", "あり"}},
			{Key: "remarks", Label: "備考", Kind: db.KindText},
		},
	}
}

// ToDepartments are recipients.
func ToDepartments(ids ...db.DepartmentID) routines.Recipients {
	return routines.Recipients{Departments: ids}
}

// ToPeople are recipients.
func ToPeople(ids ...db.PersonID) routines.Recipients { return routines.Recipients{People: ids} }

// Collect has Clerk send a collection.
func (o *Office) Collect(t T, c routines.Collection) db.TaskID {
	t.Helper()
	return Get(o.Routines.Collect(o.Ctx, o.As(Clerk), c, tasks.Confirmed)).Must(t)
}

// Tally reads a collection as a person sees it.
func (o *Office) Tally(t T, by db.PersonID, id db.TaskID) *lists.Collection {
	t.Helper()
	return Get(o.Lists.Collection(o.Ctx, o.Dir(), o.As(by), id)).Must(t)
}

// CopyFor finds a recipient's copy of a collection that Clerk has sent.
func (o *Office) CopyFor(t T, collection db.TaskID, recipient access.Badge) db.TaskID {
	t.Helper()
	all := Get(o.Lists.AllResponses(o.Ctx, o.Tally(t, Clerk, collection))).Must(t)
	return all[slices.IndexFunc(all, func(r lists.Response) bool { return r.Recipient == recipient })].ID
}

// Respond finishes a copy with keys and answers.
func (o *Office) Respond(by db.PersonID, id db.TaskID, pairs ...string) error {
	return o.Try(by, id, tasks.Step{Verb: tasks.Finish, Fields: Answering(pairs...)})
}

// GrowTo hires people into Sales and IT until the office has so many.
func (o *Office) GrowTo(t T, people int) {
	t.Helper()
	var hired []org.Person
	for i := len(o.Dir().People); i < people; i++ {
		posts := []org.Post{{Department: []db.DepartmentID{Sales, IT}[i%2]}}
		hired = append(hired, org.Person{Login: "p" + db.Decimal(i), Name: "社員 " + db.Decimal(i), Posts: posts})
	}
	_, _, err := o.Handover.ImportPeople(o.Ctx, access.Operator, org.Roster{People: hired}, nil, handover.Given)
	OK(t, err)
}
