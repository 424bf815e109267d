package routines_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/routines"
	"tasuki/db/tasks"
)

// everyFriday is due five business days after each.
func everyFriday(source routines.Source) routines.Recurrence {
	return routines.Recurrence{
		Pattern: forms.Pattern{Department: GA, Title: "毎週の確認", LeadDays: 5}, Source: source,
		Cadence: db.CadenceWeekly, Day: int(time.Friday),
	}
}

// nextWeek lets a week pass, runs the job twice, and gives the first task that it made and how many.
func nextWeek(t *testing.T, o *Office) (*tasks.Task, int) {
	t.Helper()
	before := count(t, o, "tasks")
	o.Pass(7 * 24 * time.Hour)
	OK(t, o.Routines.Recur(o.Ctx, o.Now()))
	OK(t, o.Routines.Recur(o.Ctx, o.Now()))
	return o.Task(t, GALead, db.TaskID(before+1)), count(t, o, "tasks") - before
}

func TestARecurringTaskStartsAProcedure(t *testing.T) {
	o := New(t)
	form := o.SaveForm(t, NewHire())
	save := func() error {
		return o.Routines.SaveRecurrence(o.Ctx, o.As(GALead), everyFriday(routines.Source{Form: form.ID}))
	}
	Refused(t, save(), "error.recurs_unanswered")
	form.Questions[0].Required = false
	form = o.SaveForm(t, form)
	OK(t, save())
	o.SaveForm(t, Purchase())
	Equal(t, Get(o.Routines.Sources(o.Ctx, o.As(GALead), GA)).Must(t)[0].Form, form.ID)

	parent, made := nextWeek(t, o)
	Equal(t, []any{parent.Status, parent.Children.Total, made}, []any{db.StatusTodo, 2, 3})
	cards := o.Task(t, Seller, parent.ID+2)
	Equal(t, []any{cards.WantedBy.String(), cards.Creator}, []any{"2027-01-22", GALead})

	// A step that is confidential by its department's default has readers whom nobody has been shown.
	sales := *o.Dir().Department(Sales)
	sales.Confidential = true
	OK(t, o.Org.ConfigureDepartment(o.Ctx, o.As(SalesLead), sales))
	parent, made = nextWeek(t, o)
	Equal(t, []any{parent.Status, made}, []any{db.StatusInbox, 1})

	form.Confidential = true
	form = o.SaveForm(t, form)
	parent, made = nextWeek(t, o)
	Equal(t, []any{parent.Status, made}, []any{db.StatusInbox, 1})

	form.Approval = &forms.Approval{}
	o.SaveForm(t, form)
	parent, made = nextWeek(t, o)
	Equal(t, []any{parent.FormID, made}, []any{db.FormID(0), 1})
}

func TestARecurringTaskRepeatsACollection(t *testing.T) {
	o := New(t)
	c := Stocktake(routines.Recipients{Departments: []db.DepartmentID{IT}, People: []db.PersonID{Seller, Seller2, Dual}})
	c.Confidential = true
	first := o.Collect(t, c)
	o.Do(t, Clerk, o.CopyFor(t, first, access.Person(Dual)), tasks.Withdraw)
	OK(t, o.Respond(Seller, o.CopyFor(t, first, access.Person(Seller)), "count", "3"))
	OK(t, o.Routines.Close(o.Ctx, o.As(Clerk), first, true))

	r := everyFriday(routines.Source{Collection: first})
	r.Assignee = Clerk
	Refused(t, o.Routines.SaveRecurrence(o.Ctx, o.As(GALead), r), "error.confirm_recipients")
	r.Consent = tasks.Confirmed
	OK(t, o.Routines.SaveRecurrence(o.Ctx, o.As(GALead), r))
	r.Department, r.Assignee = Sales, 0
	Refused(t, o.Routines.SaveRecurrence(o.Ctx, o.As(SalesLead), r), "error.not_found")
	OK(t, o.Deactivate(Seller2, 0))

	second, made := nextWeek(t, o)
	Equal(t, []any{second.Confidential, second.WantedBy.String(), made}, []any{true, "2027-01-22", 3})
	OK(t, o.Respond(Engineer, o.CopyFor(t, second.ID, access.Members(IT)), "count", "5"))
	Equal(t, standingOf(t, o, Clerk, second.ID), standing{2, 1, "5", db.StatusDoing})
	Equal(t, standingOf(t, o, Clerk, first).total, "3")
	Equal(t, slices.Contains(o.MyTurn(t, Seller), o.CopyFor(t, second.ID, access.Person(Seller))), true)
	Equal(t, len(Get(o.Routines.Sources(o.Ctx, o.As(GALead), GA)).Must(t)), 2)
}

func TestEachRoundOfACollectionHasItsOwnCopyOfTheHandouts(t *testing.T) {
	o := New(t)
	c := Stocktake(ToPeople(Seller))
	for _, name := range []string{"用紙.txt", "旧版.txt", "紛失.txt"} {
		c.Handouts = append(c.Handouts, Get(o.Tasks.Receive(tasks.Attachment{Name: name}, strings.NewReader(name))).Must(t))
	}
	first := o.Collect(t, c)
	OK(t, o.Tasks.Attach(o.Ctx, o.As(Clerk), first, tasks.Attachment{Name: "結果.txt"}, strings.NewReader("結果")))
	OK(t, o.Tasks.SetRemoved(o.Ctx, o.As(Clerk), first, 2, true))
	OK(t, os.Remove(filepath.Join(o.DB.Dir, tasks.AttachmentFolder, c.Handouts[2].File)))
	OK(t, o.Routines.SaveRecurrence(o.Ctx, o.As(GALead), everyFriday(routines.Source{Collection: first})))

	second, _ := nextWeek(t, o)
	OK(t, o.Tasks.SetRemoved(o.Ctx, o.As(Clerk), first, 1, true))
	OK(t, o.Tasks.SweepFiles(o.Ctx, time.Now().AddDate(10, 0, 0)))
	handouts := o.Tally(t, Clerk, second.ID).Handouts
	Equal(t, len(handouts), 2)
	_, file, err := o.Tasks.Open(o.Ctx, o.As(Seller), handouts[0].ID)
	OK(t, err)
	defer file.Close()
	Equal(t, string(Get(io.ReadAll(file)).Must(t)), "用紙.txt")
	_, _, err = o.Tasks.Open(o.Ctx, o.As(Seller), handouts[1].ID)
	Refused(t, err, "error.attachment_lost")
}

func TestARecurrenceThatFailsHoldsUpNoOtherAndCatchesUp(t *testing.T) {
	o := New(t)
	c := Stocktake(ToPeople(Seller))
	c.Handouts = append(c.Handouts, Get(o.Tasks.Receive(tasks.Attachment{Name: "用紙.txt"}, strings.NewReader("表"))).Must(t))
	for _, source := range []routines.Source{{Collection: o.Collect(t, c)}, {}} {
		OK(t, o.Routines.SaveRecurrence(o.Ctx, o.As(GALead), everyFriday(source)))
	}
	folder := filepath.Join(o.DB.Dir, tasks.AttachmentFolder)
	OK(t, os.Rename(folder, folder+"-away"))
	OK(t, os.WriteFile(folder, nil, db.PrivateFile))
	before, weekOn := count(t, o, "tasks"), o.Now().AddDate(0, 0, 7)

	Equal(t, o.Routines.Recur(o.Ctx, weekOn) != nil, true)
	Equal(t, count(t, o, "tasks"), before+1)

	OK(t, os.Remove(folder))
	OK(t, os.Rename(folder+"-away", folder))
	OK(t, o.Routines.Recur(o.Ctx, weekOn))
	Equal(t, count(t, o, "tasks"), before+3)
}
