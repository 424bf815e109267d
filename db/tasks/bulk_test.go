package tasks_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

func TestBulkChangesAllOrNone(t *testing.T) {
	o := New(t)
	request, plain := o.Ask(t, Seller, GA, "名刺"), o.Add(t, Clerk, "棚卸し", "labels", "月次")
	o.Do(t, Clerk, plain, tasks.Start)
	refs := []tasks.Ref{o.Task(t, Clerk, request).Ref(), o.Task(t, Clerk, plain).Ref()}
	refuser, err := o.Tasks.ChangeAll(o.Ctx, o.As(Clerk), refs, tasks.Bulk{Step: tasks.Step{Verb: tasks.Accept}})
	Refused(t, err, "error.wrong_status")
	Equal(t, refuser+" "+string(o.Task(t, Clerk, request).Status), "GA-2 inbox")
	Get(o.Tasks.ChangeAll(o.Ctx, o.As(Clerk), refs,
		tasks.Bulk{Label: "急ぎ", Fields: tasks.Fields{db.FieldAssignee: "clerk2"}})).Must(t)
	Equal(t, o.Task(t, Clerk, plain).Labels.List(), []string{"月次", "急ぎ"})
	Equal(t, o.Task(t, Clerk, request).Assignee, Clerk2)
}

func changeAll(t *testing.T, o *Office, by db.PersonID, bulk tasks.Bulk, ids ...db.TaskID) error {
	var refs []tasks.Ref
	for _, id := range ids {
		refs = append(refs, o.Task(t, by, id).Ref())
	}
	_, err := o.Tasks.ChangeAll(o.Ctx, o.As(by), refs, bulk)
	return err
}

func TestABulkStepTakesItsFieldsAlong(t *testing.T) {
	o := New(t)
	id := o.Ask(t, Seller, GA, "名刺")
	fields := tasks.Fields{db.FieldAssignee: "clerk2", db.FieldDue: "2027/1/20"}
	OK(t, changeAll(t, o, Clerk, tasks.Bulk{Fields: fields, Step: tasks.Step{Verb: tasks.Accept}}, id))
	task := o.Task(t, Clerk, id)
	Equal(t, fmt.Sprint(task.Status, task.Assignee, task.Due), fmt.Sprint(db.StatusTodo, Clerk2, workday.Date(20270120)))
}

func TestABulkStepPassesOverWhatIsThereAlready(t *testing.T) {
	o := New(t)
	started, fresh := o.Add(t, Clerk, "棚卸し"), o.Add(t, Clerk, "発注")
	o.Do(t, Clerk, started, tasks.Start)
	version := o.Task(t, Clerk, started).Version
	OK(t, changeAll(t, o, Clerk, tasks.Bulk{Step: tasks.Step{Verb: tasks.Start}}, started, fresh))
	Equal(t, o.Task(t, Clerk, fresh).Status, db.StatusDoing)
	Equal(t, o.Task(t, Clerk, started).Version, version)
}

func TestAParentGoesWithItsChildrenInEitherOrder(t *testing.T) {
	for verb, want := range map[tasks.Verb]db.Status{
		tasks.Finish: db.StatusDone, tasks.Hold: db.StatusWaiting, tasks.Withdraw: db.StatusWithdrawn,
	} {
		o := New(t)
		for _, parentFirst := range []bool{true, false} {
			parent := o.Add(t, Clerk, "親")
			child := o.Under(t, parent, 0)
			ids := []db.TaskID{o.Under(t, child, 0), child, o.Under(t, parent, 0), parent}
			if parentFirst {
				slices.Reverse(ids)
			}
			OK(t, changeAll(t, o, Clerk, tasks.Bulk{Step: tasks.Step{Verb: verb, Confirmed: true}}, ids...))
			for _, id := range ids {
				Equal(t, o.Task(t, Clerk, id).Status, want)
			}
		}
	}
}

func TestReassigningManyTellsEachPersonOnceWhatChanged(t *testing.T) {
	o := New(t)
	var ids []db.TaskID
	for range 20 {
		ids = append(ids, o.Add(t, GALead, "棚卸し", "assignee", "clerk"))
	}
	OK(t, o.Activity.MarkRead(o.Ctx, o.As(Clerk), math.MaxInt64))
	OK(t, changeAll(t, o, GALead, tasks.Bulk{Fields: tasks.Fields{db.FieldAssignee: "clerk2"}}, ids...))
	for _, person := range []db.PersonID{Clerk, Clerk2} {
		notices, _, err := o.Activity.Notices(o.Ctx, o.As(person), true, 0)
		OK(t, err)
		Equal(t, [2]int{len(notices), notices[0].Others}, [2]int{1, 19})
		Equal(t, notices[0].ChangeOf(db.FieldAssignee).To, db.Decimal(Clerk2))
	}
	Equal(t, len(o.Notices(t, GALead)), 0)

	// A bundle shows only what its reader can still see, and goes with the last of that.
	OK(t, o.Tasks.Watch(o.Ctx, o.As(Clerk2), ids[0], false))
	hide := tasks.Bulk{Fields: tasks.Fields{db.FieldConfidential: "true"}}
	OK(t, changeAll(t, o, GALead, hide, ids[:19]...))
	notices, _, err := o.Activity.Notices(o.Ctx, o.As(Clerk), true, 0)
	OK(t, err)
	Equal(t, [2]int{int(notices[0].Task), notices[0].Others}, [2]int{int(ids[19]), 0})
	OK(t, changeAll(t, o, GALead, hide, ids[19]))
	Equal(t, len(o.Notices(t, Clerk))+Get(o.Activity.Unread(o.Ctx, o.As(Clerk))).Must(t), 0)
}
