package handover_test

import (
	"errors"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

func TestADeputySharesTheTurnFromTheFirstDayThroughTheLast(t *testing.T) {
	o := New(t)
	id := o.Add(t, Clerk, "棚卸し", "assignee", "clerk")
	version := o.Task(t, Clerk, id).Version
	tomorrow := workday.New(2027, 1, 13)
	absence := org.Absence{Person: Clerk, From: tomorrow, Through: tomorrow.AddDays(1), Deputy: Clerk2}
	OK(t, o.Handover.SaveAbsence(o.Ctx, o.As(GALead), absence))
	for _, want := range [][]db.TaskID{nil, {id}, {id}, nil} {
		OK(t, o.Handover.FollowAbsences(o.Ctx, o.Now()))
		Equal(t, o.MyTurn(t, Clerk2), want)
		Equal(t, Get(o.Lists.Counts(o.Ctx, o.As(Clerk2))).Must(t).MyTurn(), len(want))
		Equal(t, o.MyTurn(t, Clerk), []db.TaskID{id})
		o.Pass(24 * time.Hour)
	}
	Equal(t, len(o.Notices(t, Clerk2)), 1)
	Equal(t, o.Task(t, Clerk, id).Version, version)
}

func TestADeputyHearsWhatTheAbsentPersonWould(t *testing.T) {
	o := New(t)
	o.Away(t, Clerk, Clerk2, 3)
	id := o.Add(t, GALead, "棚卸し", "assignee", "clerk")
	Get(o.Tasks.Comment(o.Ctx, o.As(GALead), id, "急ぎです")).Must(t)
	o.Do(t, GALead, id, tasks.Withdraw)
	Equal(t, o.Notices(t, Clerk2), []db.EventKind{db.EventCreated, db.EventCommented, db.EventWithdrawn})
}

func TestAnAbsenceLendsNoRight(t *testing.T) {
	o := New(t)
	secret := o.Add(t, Clerk, "懲戒", "assignee", "clerk", "confidential", "true")
	draft := o.Draft(t, Clerk, IT, "下書き")
	returned := o.Ask(t, Seller, GA, "相談", "confidential", "true")
	o.Do(t, GALead, returned, tasks.SendBack)
	o.Away(t, Clerk, Clerk2, 3)
	o.Away(t, Seller, Seller2, 3)

	Equal(t, o.Viewers(secret), []db.PersonID{GALead, Clerk})
	Equal(t, o.Viewers(draft), []db.PersonID{Clerk})
	Equal(t, len(o.MyTurn(t, Clerk2))+len(o.Notices(t, Clerk2))+len(o.MyTurn(t, Seller2)), 0)
	Equal(t, o.MyTurn(t, GALead), []db.TaskID{secret, returned})
	Refused(t, o.Try(GALead, returned, tasks.Step{Verb: tasks.Resubmit}), "error.forbidden")
}

func TestWorkGoesToTheLeadsWhenTheDeputyCannotSeeToIt(t *testing.T) {
	for name, lose := range map[string]func(*Office){
		"away too":    func(o *Office) { o.Away(t, Clerk2, Clerk, 1) },
		"transferred": func(o *Office) { OK(t, o.Transfer(Clerk2, org.Post{Department: Sales})) },
		"left":        func(o *Office) { OK(t, o.Deactivate(Clerk2, 0)) },
	} {
		t.Run(name, func(t *testing.T) {
			o := New(t)
			id := o.Add(t, Clerk, "棚卸し", "assignee", "clerk")
			o.Away(t, Clerk, Clerk2, 3)
			Equal(t, o.MyTurn(t, GALead), nil)
			lose(o)
			Equal(t, o.MyTurn(t, GALead), []db.TaskID{id})
			Equal(t, len(o.Notices(t, GALead)), 1)
		})
	}
}

func TestAnAbsenceIsChecked(t *testing.T) {
	o := New(t)
	today := o.Dir().Today(o.Now())
	save := func(by db.PersonID, a org.Absence) error {
		a.Person = Clerk
		return o.Handover.SaveAbsence(o.Ctx, o.As(by), a)
	}
	Refused(t, save(Clerk, org.Absence{From: today.AddDays(2), Through: today}), "error.absence_backward")
	Refused(t, save(Clerk, org.Absence{From: today.AddDays(-1)}), "error.absence_past")
	Refused(t, save(Clerk, org.Absence{From: today, Deputy: Seller}), "error.deputy_outside")
	Refused(t, save(Clerk, org.Absence{From: today, Deputy: Clerk}), "error.deputy_outside")
	Refused(t, save(SalesLead, org.Absence{From: today}), "error.forbidden")
	OK(t, save(Clerk, org.Absence{From: today}))
	Refused(t, save(GALead, org.Absence{From: today, Through: today.AddDays(3)}), "error.absence_overlaps")
	OK(t, save(Clerk, org.Absence{ID: 1, Version: 1, From: today, Through: today.AddDays(3)}))
	Equal(t, errors.Is(save(GALead, org.Absence{ID: 1, Version: 1, From: today}), db.ErrStale), true)
	others := org.Absence{ID: 1, Version: 2, Person: Seller, From: today}
	Equal(t, errors.Is(o.Handover.SaveAbsence(o.Ctx, o.As(Seller), others), db.ErrStale), true)
}

func TestEachOfSeveralAbsencesHasItsOwnDaysAndDeputy(t *testing.T) {
	o := New(t)
	id := o.Add(t, Clerk, "棚卸し", "assignee", "clerk")
	today := o.Dir().Today(o.Now())
	for day, deputy := range []db.PersonID{Clerk2, GALead, Clerk2, Clerk2} {
		absence := org.Absence{Person: Clerk, From: today.AddDays(day), Deputy: deputy}
		OK(t, o.Handover.SaveAbsence(o.Ctx, o.As(Clerk), absence))
	}
	OK(t, o.Handover.SaveAbsence(o.Ctx, o.As(Clerk), org.Absence{ID: 3, Version: 1, Person: Clerk}))
	for _, want := range [][]db.PersonID{{Clerk2}, {GALead}, nil, {Clerk2}, nil} {
		OK(t, o.Handover.FollowAbsences(o.Ctx, o.Now()))
		Equal(t, o.Task(t, Clerk, id).Covering(o.Dir()), want)
		o.Pass(24 * time.Hour)
	}
}

func TestARequesterPicksAnotherApproverForOneWhoGoesAway(t *testing.T) {
	o := New(t)
	form := o.SaveForm(t, Purchase()).ID
	id := o.Fill(t, Seller, form, "item", "机", "amount", "80000")
	OK(t, o.Refer(Seller, id, tasks.Submit, SalesLead))
	o.Away(t, SalesLead, Seller2, 3)
	o.Away(t, SalesLead, Seller, 5)
	Equal(t, o.Notices(t, Seller), []db.EventKind{db.EventStalled})
	Equal(t, o.MyTurn(t, Seller), []db.TaskID{id})
	Equal(t, o.Viewers(id), []db.PersonID{SalesLead, Seller})
	Refused(t, o.Try(Seller, id, tasks.Step{Verb: tasks.Approve}), "error.forbidden")

	OK(t, o.Edit(t, Seller, id, db.FieldApprover, db.Decimal(GALead)))
	Equal(t, o.MyTurn(t, Seller), nil)
	Equal(t, o.MyTurn(t, GALead), []db.TaskID{id})
}

func TestAnApproverWhoIsAwayIsOfferedOnlyIfAllAre(t *testing.T) {
	o := New(t)
	o.Away(t, SalesLead, 0, 3)
	Equal(t, o.Dir().Approvers(Sales, Seller), []org.Post{{Person: GALead, Department: GA, Lead: true}})
	o.Away(t, GALead, 0, 3)
	Equal(t, o.Dir().Approvers(Sales, Seller), []org.Post{{Person: SalesLead, Department: Sales, Lead: true}})
}
