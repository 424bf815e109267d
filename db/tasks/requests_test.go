package tasks_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	"tasuki/db/activity"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/tasks"
)

func TestWhoSeesWhat(t *testing.T) {
	o := New(t)
	assigned := o.Ask(t, Seller, GA, "相談", "confidential", "true")
	OK(t, o.Edit(t, GALead, assigned, db.FieldAssignee, "clerk"))
	for name, c := range map[string]struct {
		id   db.TaskID
		want []db.PersonID
	}{
		"draft": {o.Draft(t, Seller, GA, "下書き"), []db.PersonID{Seller}},
		"plain": {o.Add(t, Clerk, "棚卸し"), []db.PersonID{GALead, Clerk, Clerk2}},
		"assigned outside": {o.Add(t, Clerk, "配線", "assignee", "engineer"),
			[]db.PersonID{GALead, Clerk, Clerk2, Engineer}},
		"request": {o.Ask(t, Seller, GA, "名刺"),
			[]db.PersonID{GALead, Clerk, Clerk2, SalesLead, Seller, Seller2, Dual}},
		"confidential":              {o.Ask(t, Seller, GA, "相談", "confidential", "on"), []db.PersonID{GALead, Seller}},
		"confidential and assigned": {assigned, []db.PersonID{GALead, Clerk, Seller}},
		"confidential with no lead": {o.Ask(t, Clerk, IT, "調査", "confidential", "1"), []db.PersonID{Clerk, Engineer, Dual}},
	} {
		t.Run(name, func(t *testing.T) {
			Equal(t, o.Viewers(c.id), c.want)
			Equal(t, o.Task(t, c.want[0], c.id).Viewers(o.Dir()), c.want)
		})
	}
}

func TestEachVerbIsOneSidesInCertainStatuses(t *testing.T) {
	o := New(t)
	for _, c := range []struct {
		steps               []tasks.Verb // by the receiver, but for a withdrawal
		receiver, requester string
	}{
		{nil, "accept finish send_back forward decline", "nudge withdraw delete"},
		{[]tasks.Verb{tasks.Accept}, "finish start hold send_back forward decline", "nudge withdraw"},
		{[]tasks.Verb{tasks.SendBack}, "decline", "resubmit withdraw delete"},
		{[]tasks.Verb{tasks.Finish}, "reopen", "reopen"},
		{[]tasks.Verb{tasks.Decline}, "reopen", "reopen withdraw delete"},
		{[]tasks.Verb{tasks.Withdraw}, "", "reopen delete"},
	} {
		id, by := o.Ask(t, Seller, GA, "名刺"), Clerk
		if slices.Contains(c.steps, tasks.Withdraw) {
			by = Seller
		}
		o.Do(t, by, id, c.steps...)
		for person, want := range map[db.PersonID]string{Clerk: c.receiver, Seller: c.requester} {
			var allowed []string
			for _, verb := range tasks.Verbs {
				if o.Task(t, person, id).May(o.As(person), verb) {
					allowed = append(allowed, string(verb))
				} else if o.Try(person, id, tasks.Step{Verb: verb, Reason: "理由", To: IT}) == nil {
					t.Errorf("after %v, %s went through", c.steps, verb)
				}
			}
			Equal(t, strings.Join(allowed, " "), want)
		}
	}
}

func TestEachTurnTellsTheOtherSideAndNeverTheActor(t *testing.T) {
	o := New(t)
	id := o.Ask(t, Seller, GA, "名刺")
	Refused(t, o.Try(Clerk, id, tasks.Step{Verb: tasks.SendBack, Reason: " "}), "error.required")
	o.Do(t, Clerk, id, tasks.SendBack)
	OK(t, o.Edit(t, Seller, id, db.FieldBody, "100 枚"))
	o.Do(t, Seller, id, tasks.Resubmit)
	o.Do(t, Clerk, id, tasks.Accept)
	Refused(t, o.Edit(t, Seller, id, db.FieldBody, "200 枚"), "error.forbidden")
	o.Do(t, Clerk, id, tasks.Finish)

	Equal(t, o.Notices(t, Seller), []db.EventKind{db.EventSentBack, db.EventAccepted, db.EventFinished})
	Equal(t, o.Notices(t, Clerk2), []db.EventKind{db.EventSubmitted, db.EventResubmitted})
	Equal(t, len(o.Notices(t, Seller2)), 0)
	Equal(t, o.Task(t, Seller, id).Assignee, Clerk)
}

func TestADraftLeavesNoTraceWithItsReceiver(t *testing.T) {
	o := New(t)
	id := o.Draft(t, Seller, GA, "名刺", "body", "言いすぎた文面")
	OK(t, o.Edit(t, Seller, id, db.FieldBody, "穏やかな文面"))
	for _, signal := range o.Signals() {
		Equal(t, signal.People, []db.PersonID{Seller})
	}
	ref := o.Task(t, Seller, id).Ref()
	for range 2 { // a double click
		OK(t, o.Tasks.Perform(o.Ctx, o.As(Seller), ref, tasks.Step{Verb: tasks.Submit}))
	}
	d := Get(o.Tasks.Detail(o.Ctx, o.As(Clerk), id, 0)).Must(t)
	Equal(t, len(d.History.Events), 1)
	Equal(t, d.Number+" "+o.Task(t, Clerk, o.Ask(t, Seller, GA, "次")).Number, "GA-1 GA-2")
}

func TestTheAskingDepartmentIsFixedAtCreation(t *testing.T) {
	o := New(t)
	id := Get(o.Tasks.Draft(o.Ctx, o.As(Dual), tasks.New{Department: GA, From: IT, Fields: FieldsOf("工具")})).Must(t)
	o.Do(t, Dual, id, tasks.Submit)
	moved := *o.Dir().Person(Dual)
	moved.Posts = o.Dir().Person(Admin).Posts
	Get(o.SavePerson(moved)).Must(t)
	Equal(t, o.Viewers(id), []db.PersonID{GALead, Clerk, Clerk2, Engineer, Dual})

	_, err := o.Tasks.Draft(o.Ctx, o.As(Seller), tasks.New{Department: GA, From: IT, Fields: FieldsOf("なりすまし")})
	Refused(t, err, "error.forbidden")
	_, err = o.Tasks.Draft(o.Ctx, o.As(Seller), tasks.New{Department: Sales, Fields: FieldsOf("自部署")})
	Refused(t, err, "error.own_department")
}

func TestAForwardedTaskKeepsItsOldNumberAndGetsAPlace(t *testing.T) {
	o := New(t)
	id, there := o.Ask(t, Seller, GA, "PC の手配"), o.Ask(t, Seller, IT, "配線")
	Equal(t, o.Task(t, Seller, id).SortKey, o.Task(t, Seller, there).SortKey)
	Refused(t, o.Try(Clerk, id, tasks.Step{Verb: tasks.Forward, To: Sales}), "error.forward_to_asker")
	OK(t, o.Try(Clerk, id, tasks.Step{Verb: tasks.Forward, To: IT}))

	Equal(t, o.Column(t, Engineer, db.StatusInbox), []db.TaskID{id, there})
	for _, number := range []string{"GA-1", "ｉｔ－２"} {
		Equal(t, Get(o.Tasks.Find(o.Ctx, o.As(Seller), number)).Must(t), id)
	}
	_, err := o.Tasks.Find(o.Ctx, o.As(Clerk), "GA-1")
	Refused(t, err, "error.not_found")
}

func TestANudgeIsOnceABusinessDay(t *testing.T) {
	o := New(t)
	id := o.Ask(t, Seller, GA, "名刺")
	for _, c := range []struct {
		day     int
		allowed bool
	}{{15, true}, {15, false}, {16, false}, {17, false}, {18, true}} { // Friday to Monday
		o.SetTime(time.Date(2027, 1, c.day, 8, 0, 0, 0, Tokyo))
		Equal(t, o.Try(Seller, id, tasks.Step{Verb: tasks.Nudge}) == nil, c.allowed)
	}
	Equal(t, o.Notices(t, Clerk), []db.EventKind{db.EventSubmitted, db.EventNudged, db.EventNudged})
}

func TestOnlyAPersonsChangeRaisesTheVersion(t *testing.T) {
	o := New(t)
	parent, other := o.Add(t, Clerk, "親"), o.Add(t, Clerk, "ほか")
	Get(o.Tasks.Move(o.Ctx, o.As(Clerk), tasks.Ref{ID: parent, Version: 1}, db.StatusTodo, 0)).Must(t)
	Get(o.Tasks.Comment(o.Ctx, o.As(Clerk2), parent, "確認します")).Must(t)
	o.Do(t, Clerk, o.Add(t, Clerk, "子", "parent", db.Decimal(parent)), tasks.Start)
	OK(t, o.Edit(t, Clerk, parent, db.FieldTitle, "親"))
	Equal(t, o.Task(t, Clerk, parent).Status, db.StatusDoing)
	Equal(t, o.Task(t, Clerk, parent).Version, 1)

	OK(t, o.Edit(t, Clerk, other, db.FieldTitle, "改題"))
	Equal(t, o.Task(t, Clerk, other).Version, 2)
	_, err := o.Tasks.Move(o.Ctx, o.As(Clerk), tasks.Ref{ID: other, Version: 1}, db.StatusTodo, 0)
	Equal(t, errors.Is(err, db.ErrStale), true)
}

func TestDeletingIsForTheCreatorOrALeadAndCanBeUndone(t *testing.T) {
	o := New(t)
	id := o.Add(t, Clerk, "間違い")
	Refused(t, o.Try(Clerk2, id, tasks.Step{Verb: tasks.Delete}), "error.forbidden")
	o.Do(t, GALead, id, tasks.Delete)
	Equal(t, len(o.Column(t, Clerk, db.StatusTodo)), 0)
	Refused(t, o.Try(Clerk, id, tasks.Step{Verb: tasks.Start}), "error.deleted")
	o.Do(t, Clerk, id, tasks.Restore)
	Equal(t, o.Column(t, Clerk, db.StatusTodo), []db.TaskID{id})
}

func TestAMentionTellsOnlyThoseWhoMaySee(t *testing.T) {
	o := New(t)
	id := o.Add(t, Clerk, "棚卸し")
	unreached := Get(o.Tasks.Comment(o.Ctx, o.As(Clerk), id,
		"＠佐藤花子さん、@高橋 さん、seller2@office.example と @clerk2x を見てください")).Must(t)
	Equal(t, unreached, []db.PersonID{Seller})
	Equal(t, o.Notices(t, GALead), []db.EventKind{db.EventCommented})
	Equal(t, len(o.Notices(t, Seller))+len(o.Notices(t, Clerk2)), 0)
}

func TestWatchersHearUntilTheyStopOrLoseSight(t *testing.T) {
	o := New(t)
	id := o.Add(t, Clerk, "棚卸し")
	OK(t, o.Tasks.Watch(o.Ctx, o.As(Clerk2), id, true))
	OK(t, o.Tasks.Watch(o.Ctx, o.As(Clerk), id, false))
	o.Do(t, GALead, id, tasks.Start)
	Equal(t, len(o.Notices(t, Clerk)), 0)
	Equal(t, o.Notices(t, Clerk2), []db.EventKind{db.EventMoved})
	OK(t, o.Edit(t, GALead, id, db.FieldConfidential, "true"))
	Equal(t, len(o.Notices(t, Clerk2))+Get(o.Activity.Unread(o.Ctx, o.As(Clerk2))).Must(t), 0)
}

func TestOnceAcceptedOnlyALeadLiftsConfidentiality(t *testing.T) {
	o := New(t)
	id := o.Ask(t, Seller, GA, "相談", "confidential", "true")
	o.Do(t, GALead, id, tasks.Accept)
	task, lift := o.Task(t, Seller, id), tasks.Fields{db.FieldConfidential: "false"}
	Refused(t, o.Tasks.Edit(o.Ctx, o.As(Seller), task.Ref(), lift), "error.forbidden")
	OK(t, o.Tasks.Edit(o.Ctx, o.As(GALead), task.Ref(), lift))
}

func TestATemplateGivesItsDefaults(t *testing.T) {
	o := New(t)
	template := forms.Form{Pattern: forms.Pattern{Department: GA, Title: "相談", Assignee: Clerk, LeadDays: 5,
		Confidential: true}}
	_, err := o.Forms.Save(o.Ctx, o.As(Clerk), template)
	Refused(t, err, "error.forbidden")
	Get(o.Forms.Save(o.Ctx, o.As(GALead), template)).Must(t)
	id := Get(o.Tasks.Draft(o.Ctx, o.As(Seller), tasks.New{Department: GA, Form: 1})).Must(t)
	Equal(t, o.Viewers(id), []db.PersonID{Seller})
	o.Do(t, Seller, id, tasks.Submit)
	Equal(t, o.Viewers(id), []db.PersonID{GALead, Clerk, Seller})
	Equal(t, o.Task(t, Seller, id).WantedBy.String(), "2027-01-19")

	template.ID = 1 // at a version that it has left
	_, err = o.Forms.Save(o.Ctx, o.As(GALead), template)
	Refused(t, err, "error.stale")
}

func TestOnceTakenOnOnlyTheReceiversLeadsDeleteARequestOrItsFiles(t *testing.T) {
	o := New(t)
	id := o.Ask(t, Seller, GA, "名刺")
	o.Do(t, Clerk, id, tasks.Accept)
	OK(t, o.Tasks.Attach(o.Ctx, o.As(Clerk), id, tasks.Attachment{Name: "見積書.pdf"}, strings.NewReader("x")))
	o.Do(t, Seller, id, tasks.Withdraw)
	Refused(t, o.Try(Seller, id, tasks.Step{Verb: tasks.Delete}), "error.forbidden")
	Refused(t, o.Tasks.SetRemoved(o.Ctx, o.As(Seller), id, 1, true), "error.forbidden")
	o.Do(t, GALead, id, tasks.Delete)
}

func TestARemovedTemplateCanStillBeSent(t *testing.T) {
	o := New(t)
	template := forms.Form{Pattern: forms.Pattern{Department: GA, Title: "相談", Confidential: true}}
	Get(o.Forms.Save(o.Ctx, o.As(GALead), template)).Must(t)
	OK(t, o.Forms.SetRetired(o.Ctx, o.As(GALead), GA, 1, true))
	Equal(t, len(Get(o.Forms.Published(o.Ctx, GA)).Must(t)), 0)
	id := Get(o.Tasks.Draft(o.Ctx, o.As(Seller), tasks.New{Department: GA, Form: 1})).Must(t)
	o.Do(t, Seller, id, tasks.Submit)
	Equal(t, o.Viewers(id), []db.PersonID{GALead, Seller})
}

func TestAMentionTellsOnceWhereverItIsWritten(t *testing.T) {
	o := New(t)
	told := func() int { return len(o.Notices(t, Seller2)) }
	id := o.Draft(t, Seller, GA, "名刺", "body", "@渡辺 の分です")
	Equal(t, told(), 0)
	o.Do(t, Seller, id, tasks.Submit)
	OK(t, o.Edit(t, Seller, id, db.FieldBody, "@渡辺 と @伊藤 の分です"))
	Equal(t, [2]int{told(), len(o.Notices(t, SalesLead))}, [2]int{1, 1})
	OK(t, o.Try(Clerk, id, tasks.Step{Verb: tasks.SendBack, Reason: "@渡辺 さんの肩書は？"}))
	Equal(t, told(), 2)

	Get(o.Tasks.Comment(o.Ctx, o.As(Clerk), id, "確認します")).Must(t)
	history := Get(activity.HistoryOf(o.DB.Read(o.Ctx), o.As(Seller), id, 0)).Must(t).Events
	comment := history[len(history)-1]
	comment.Text = "@渡辺 さんに確認します"
	OK(t, o.Tasks.EditComment(o.Ctx, o.As(Clerk), comment))
	Equal(t, told(), 3)
}
