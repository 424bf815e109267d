package handover_test

import (
	"errors"
	"slices"
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/handover"
	"tasuki/db/imports"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

func TestALeaversWorkIsHandedOver(t *testing.T) {
	o := New(t)
	open, finished := o.Add(t, GALead, "未完", "assignee", "clerk"), o.Add(t, GALead, "済み", "assignee", "clerk")
	secret := o.Add(t, GALead, "機密", "assignee", "clerk", "confidential", "true")
	o.Do(t, Clerk, finished, tasks.Finish)
	o.Draft(t, Clerk, IT, "下書き")
	Equal(t, Get(o.Handover.OpenCount(o.Ctx, o.As(Admin), Clerk)).Must(t), 2)
	_, err := o.Handover.Deactivate(o.Ctx, o.As(GALead), Clerk, Clerk2, handover.Given)
	Refused(t, err, "error.forbidden")

	OK(t, o.Deactivate(Clerk, Clerk2))
	for id, want := range map[db.TaskID]db.PersonID{open: Clerk2, finished: Clerk, secret: 0} {
		Equal(t, o.Task(t, GALead, id).Assignee, want)
	}
	Equal(t, o.Viewers(secret), []db.PersonID{GALead})
	Equal(t, o.Notices(t, Clerk2), []db.EventKind{db.EventHandedOver})
	o.Do(t, GALead, finished, tasks.Reopen)
	Equal(t, o.Task(t, GALead, finished).Assignee, 0)
}

func TestTheLastAdminAndTheLastLeadStay(t *testing.T) {
	o := New(t)
	Refused(t, o.Deactivate(Admin, Clerk), "error.last_admin")
	Refused(t, o.Deactivate(GALead, 0), "error.last_lead")
	demoted := *o.Dir().Person(GALead)
	demoted.Posts = []org.Post{{Department: GA}}
	_, err := o.SavePerson(demoted)
	Refused(t, err, "error.last_lead")
	Equal(t, o.As(Clerk).Leads(GA), false)

	OK(t, o.Deactivate(GALead, Clerk))
	Equal(t, [2]bool{o.As(Clerk).Leads(GA), o.As(Clerk2).Leads(GA)}, [2]bool{true, false})
}

func TestAClosedDepartmentsPeopleAndTasksMoveAndOldNumbersLeadOn(t *testing.T) {
	o := New(t)
	open, finished, asked := o.Ask(t, Seller, IT, "配線"), o.Add(t, Engineer, "済み"), o.Ask(t, Engineer, Sales, "見積もり")
	unsent, there := o.Draft(t, Seller, IT, "下書き"), o.Ask(t, Seller, GA, "名刺")
	o.Do(t, Engineer, finished, tasks.Finish)
	OK(t, o.CloseDepartment(IT, GA))

	Equal(t, o.As(Dual).Departments, []db.DepartmentID{Sales, GA})
	Equal(t, o.As(Engineer).Leads(GA), false)
	Equal(t, o.Column(t, Engineer, db.StatusInbox), []db.TaskID{open, there})
	Equal(t, o.Task(t, Clerk, open).Number+" "+o.Task(t, Clerk, finished).Number, "GA-2 IT-2")
	Equal(t, Get(o.Tasks.Find(o.Ctx, o.As(Seller), "IT-1")).Must(t), open)
	Equal(t, o.Task(t, Clerk, asked).Asker, GA)
	o.Do(t, Seller, unsent, tasks.Submit)
	Equal(t, o.Task(t, Clerk, unsent).Number, "GA-3")
}

func TestALeaversRequestsAreNotOrphaned(t *testing.T) {
	o := New(t)
	sentBack, awaited := o.Ask(t, Clerk, IT, "差し戻し"), o.Ask(t, Clerk, IT, "対応待ち")
	secret := o.Ask(t, Clerk, IT, "相談", "confidential", "true")
	parent := o.Add(t, Clerk, "機密の親", "confidential", "true")
	part := o.Under(t, parent, IT)
	o.Do(t, Engineer, sentBack, tasks.SendBack)
	o.Do(t, Engineer, secret, tasks.SendBack)
	o.Do(t, Engineer, part, tasks.Decline)
	Equal(t, Get(o.Handover.OpenCount(o.Ctx, o.As(Admin), Clerk)).Must(t), 3)

	OK(t, o.Deactivate(Clerk, Clerk2))
	Equal(t, o.MyTurn(t, Clerk2), []db.TaskID{sentBack})
	Equal(t, o.MyTurn(t, GALead), []db.TaskID{sentBack, part})
	Equal(t, o.MyTurn(t, Engineer), []db.TaskID{secret})
	o.Do(t, Engineer, awaited, tasks.Finish)
	Equal(t, slices.Sorted(slices.Values(o.Notices(t, Clerk2))), []db.EventKind{db.EventFinished, db.EventHandedOver})
	o.Do(t, GALead, part, tasks.Withdraw)
	o.Do(t, GALead, parent, tasks.Finish)
}

func TestADepartmentWithALeadDoesNotCloseIntoOneWithout(t *testing.T) {
	o := New(t)
	Refused(t, o.CloseDepartment(GA, IT), "error.successor_without_lead")
}

func TestASheetIsKnownToTheDepartmentThatTookOver(t *testing.T) {
	o := New(t)
	Get(o.Imports.Import(o.Ctx, o.As(Engineer), imports.Import{Department: IT}, Entries(3), func(int) {})).Must(t)
	OK(t, o.CloseDepartment(IT, GA))
	Equal(t, Get(o.Imports.Import(o.Ctx, o.As(Clerk), imports.Import{Department: GA}, Entries(4),
		func(int) {})).Must(t).Added, 1)
}

func TestWhatWasSentBackIsAReturnersTurnAgain(t *testing.T) {
	o := New(t)
	id := o.Ask(t, Seller, GA, "名刺")
	o.Do(t, Clerk, id, tasks.SendBack)
	OK(t, o.Deactivate(Seller, 0))
	Equal(t, o.MyTurn(t, Seller2), []db.TaskID{id})
	Get(o.Handover.Reactivate(o.Ctx, o.As(Admin), Seller, handover.Given)).Must(t)
	Equal(t, [2][]db.TaskID{o.MyTurn(t, Seller), o.MyTurn(t, Seller2)}, [2][]db.TaskID{{id}, nil})
}

func TestAnEmptiedDepartmentsNewcomerReadsTheConfidentialAnswersThatItAskedFor(t *testing.T) {
	o := New(t)
	stocktake := Stocktake(ToDepartments(GA))
	stocktake.Confidential = true
	collection := Get(o.Routines.Collect(o.Ctx, o.As(Engineer), stocktake, tasks.Confirmed)).Must(t)
	answer := o.Tally(t, Engineer, collection).Outstanding[0]
	OK(t, o.Respond(GALead, answer, "count", "3"))
	OK(t, errors.Join(o.Deactivate(Dual, 0), o.Deactivate(Engineer, 0)))
	Equal(t, o.Viewers(answer), []db.PersonID{GALead})

	newcomer := handover.Posting{Person: *o.Dir().Person(Seller)}
	newcomer.Posts = []org.Post{{Department: IT}}
	_, c, err := o.Handover.SavePerson(o.Ctx, o.As(Admin), newcomer, handover.Given)
	OK(t, err)
	Equal(t, c.Readers, []handover.Share{{Person: Seller, Tasks: 2}})
	Equal(t, o.Viewers(answer), []db.PersonID{GALead, Seller})
}
