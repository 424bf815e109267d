package handover_test

import (
	"testing"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/handover"
	"tasuki/db/imports"
	"tasuki/db/org"
	"tasuki/db/routines"
	"tasuki/db/tasks"
)

func TestARosterThatLeavesAVacancySaysWhatCanBeDone(t *testing.T) {
	o := New(t)
	OK(t, o.Transfer(Dual, org.Post{Department: Sales}))
	o.Ask(t, Seller, IT, "配線")
	for leaver, refusal := range map[db.PersonID]db.MessageKey{
		GALead: "error.roster_last_lead", Engineer: "error.roster_last_member",
	} {
		_, _, err := o.Handover.ImportPeople(o.Ctx, o.As(Admin), org.Roster{}, []db.PersonID{leaver}, handover.Given)
		Refused(t, err, refusal)
	}
}

func TestALastMemberWithOpenWorkNeedsASuccessor(t *testing.T) {
	o := New(t)
	OK(t, o.Transfer(Dual, org.Post{Department: Sales}))
	id := o.Ask(t, Seller, IT, "配線")
	Refused(t, o.Deactivate(Engineer, 0), "error.last_member")
	Refused(t, o.Transfer(Engineer, org.Post{Department: GA}), "error.last_member")

	moved := *o.Dir().Person(Engineer)
	moved.Posts = []org.Post{{Department: GA}}
	posting := handover.Posting{Person: moved, Successor: Clerk}
	_, c, err := o.Handover.SavePerson(o.Ctx, o.As(Admin), posting, handover.Given)
	OK(t, err)
	Equal(t, c.Appointed, []org.Post{{Person: Clerk, Department: IT}})
	Equal(t, o.Task(t, Clerk, id).Holders(o.Dir()), []db.PersonID{Clerk})
	Equal(t, len(o.Notices(t, Clerk)), 1)
}

func TestAnEmptyDepartmentTakesNothing(t *testing.T) {
	o := New(t)
	finished, unsent, elsewhere := o.Ask(t, Seller, IT, "済み"), o.Draft(t, Seller, IT, "下書き"), o.Ask(t, Seller, GA, "別")
	asked := o.Ask(t, Engineer, GA, "工具")
	o.Do(t, Engineer, finished, tasks.Finish)
	weekly := routines.Recurrence{Pattern: forms.Pattern{Department: IT, Title: "点検"}, Cadence: db.CadenceWeekly}
	OK(t, o.Routines.SaveRecurrence(o.Ctx, o.As(Engineer), weekly))
	OK(t, o.Transfer(Dual, org.Post{Department: Sales}))
	OK(t, o.Deactivate(Engineer, 0))

	_, err := o.Tasks.Draft(o.Ctx, o.As(Seller), tasks.New{Department: IT, Fields: FieldsOf("新規")})
	Refused(t, err, "error.no_members")
	Refused(t, o.Try(Seller, unsent, tasks.Step{Verb: tasks.Submit}), "error.no_members")
	Refused(t, o.Try(Seller, finished, tasks.Step{Verb: tasks.Reopen}), "error.no_members")
	Refused(t, o.Try(Clerk, elsewhere, tasks.Step{Verb: tasks.Forward, To: IT}), "error.no_members")
	o.Pass(30 * 24 * time.Hour)
	OK(t, o.Routines.Recur(o.Ctx, o.Now()))

	// What is sent back to it falls to the receiver's leads, who can take it up themselves.
	o.Do(t, Clerk, asked, tasks.SendBack)
	Equal(t, o.MyTurn(t, GALead), []db.TaskID{asked})
	o.Do(t, GALead, asked, tasks.Resubmit)
}

func TestAParentThatReopensDoesNotWaitOnALeaver(t *testing.T) {
	o := New(t)
	parent := o.Add(t, GALead, "親", "assignee", "clerk2")
	child := o.Under(t, parent, 0)
	o.Do(t, Clerk, child, tasks.Finish)
	OK(t, o.Deactivate(Clerk2, 0))
	o.Do(t, Clerk, child, tasks.Reopen)
	task := o.Task(t, GALead, parent)
	Equal(t, [2]int64{int64(task.Assignee), int64(task.Turn)}, [2]int64{0, int64(access.Members(GA))})
}

func TestAnAdminIsToldOfTheWorkThatComesBackToThem(t *testing.T) {
	o := New(t)
	OK(t, o.Transfer(Admin, org.Post{Department: GA, Lead: true}))
	o.Add(t, Clerk, "機密", "assignee", "clerk", "confidential", "true")
	OK(t, o.Deactivate(Clerk, Clerk2))
	Equal(t, o.Notices(t, Admin), []db.EventKind{db.EventHandedOver})
}

func TestADepartmentHearsOfWhatALeaverHadLeftWithIt(t *testing.T) {
	o := New(t)
	o.Add(t, Clerk, "誰も知らない仕事")
	Equal(t, len(o.Notices(t, Clerk2)), 0)
	OK(t, o.Transfer(Clerk, org.Post{Department: HR}))
	Equal(t, len(o.Notices(t, Clerk2)), 1)
}

func TestAPreviewNamesTheNewReadersAndConsentCoversNoOthers(t *testing.T) {
	o := New(t)
	secret := o.Ask(t, Clerk, Sales, "相談", "confidential", "true")
	o.Do(t, SalesLead, secret, tasks.Finish)
	closeSales := func(consent handover.Consent) handover.Consequences {
		return Get(o.Handover.CloseDepartment(o.Ctx, o.As(Admin), Sales, GA, consent)).Must(t)
	}
	o.Signals()
	preview := closeSales(handover.Withheld)
	Equal(t, preview.Readers, []handover.Share{{Person: GALead, Tasks: 1}})
	Equal(t, [2]bool{preview.Kept, len(o.Signals()) > 0}, [2]bool{})

	OK(t, o.Transfer(Clerk2, org.Post{Department: GA, Lead: true}))
	Equal(t, closeSales(handover.GivenFor([]db.PersonID{GALead})).Kept, false)
	Equal(t, o.Viewers(secret), []db.PersonID{Clerk, SalesLead})
	Equal(t, closeSales(handover.GivenFor([]db.PersonID{GALead, Clerk2})).Kept, true)
	Equal(t, o.Viewers(secret), []db.PersonID{GALead, Clerk, Clerk2, SalesLead})
}

func TestPatternsStayAsConfidentialAsTheyWere(t *testing.T) {
	o := New(t)
	settings := *o.Dir().Department(Sales)
	settings.Confidential = true
	OK(t, o.Org.ConfigureDepartment(o.Ctx, o.As(SalesLead), settings))
	pattern := forms.Pattern{Department: Sales, Title: "与信の確認", Assignee: Seller}
	Get(o.Forms.Save(o.Ctx, o.As(SalesLead), forms.Form{Pattern: pattern})).Must(t)
	OK(t, o.Routines.SaveRecurrence(o.Ctx, o.As(SalesLead),
		routines.Recurrence{Pattern: pattern, Cadence: db.CadenceWeekly}))

	OK(t, o.Deactivate(Seller, Seller2))
	OK(t, o.CloseDepartment(Sales, GA))
	for _, p := range []forms.Pattern{
		Get(o.Forms.Published(o.Ctx, GA)).Must(t)[0].Pattern,
		Get(o.Routines.Recurrences(o.Ctx, o.As(GALead), GA)).Must(t)[0].Pattern,
	} {
		Equal(t, [2]bool{p.Confidential, p.Assignee == 0}, [2]bool{true, true})
	}
}

// crowded gives IT more open requests than one transaction moves.
func crowded(t *testing.T, o *Office) (count int, last db.TaskID) {
	rows := Entries(900)
	for i := range rows {
		rows[i].Assignee, rows[i].Requester, rows[i].Confidential = 0, Seller, i%2 == 1
	}
	Get(o.Imports.Import(o.Ctx, o.As(Engineer), imports.Import{Department: IT}, rows, func(int) {})).Must(t)
	return len(rows), db.TaskID(len(rows))
}

func TestALargeDepartmentClosesInStepsAndTellsEachPersonOnce(t *testing.T) {
	o := New(t)
	count, last := crowded(t, o)
	steps := 0
	o.Publish = func([]db.Signal) {
		// From the first step on, even the last task is where it will end, as far as rights and turns go.
		steps++
		Equal(t, o.Viewers(last), []db.PersonID{GALead, Seller})
		Equal(t, o.Task(t, Seller, last).Holders(o.Dir()), []db.PersonID{GALead})
	}
	c := Get(o.Handover.CloseDepartment(o.Ctx, o.As(Admin), IT, GA, handover.Given)).Must(t)
	o.Publish = nil
	Equal(t, [3]int{steps, c.Moved, c.Reads(GALead)}, [3]int{3, count, count / 2})
	Equal(t, o.Task(t, GALead, last).Number, "GA-900")
	for _, person := range []db.PersonID{GALead, Clerk, Engineer, Seller} {
		Equal(t, len(o.Notices(t, person)), 1)
	}
	Equal(t, o.As(Engineer).WorksIn(IT), false)
}

func TestAClosingThatWasCutShortIsFinished(t *testing.T) {
	o := New(t)
	_, last := crowded(t, o)
	o.Publish = func([]db.Signal) { panic("power cut") }
	func() {
		defer func() { Equal(t, recover(), any("power cut")) }()
		_ = o.CloseDepartment(IT, GA)
	}()
	again := Open(t, o.DB.Dir)
	Equal(t, again.Task(t, GALead, last).Number, "IT-900")
	OK(t, again.Handover.Resume(o.Ctx, o.Now()))
	Equal(t, again.Task(t, GALead, last).Number, "GA-900")
}

func TestADepartmentHearsOfWhatBecomesItsTurnByCeasingToBeConfidential(t *testing.T) {
	o := New(t)
	id := o.Ask(t, Seller, GA, "相談", "confidential", "true")
	Equal(t, o.Notices(t, Clerk), nil)
	OK(t, o.Edit(t, Seller, id, db.FieldConfidential, "false"))
	Equal(t, o.Notices(t, Clerk), []db.EventKind{db.EventEdited})
}
