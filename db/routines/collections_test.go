package routines_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/lists"
	"tasuki/db/org"
	"tasuki/db/routines"
	"tasuki/db/tasks"
)

// standing is a tally in brief.
type standing struct {
	asked, answered int
	total           string
	status          db.Status
}

func standingOf(t *testing.T, o *Office, by db.PersonID, id db.TaskID) standing {
	t.Helper()
	c := o.Tally(t, by, id)
	return standing{c.Children.Total, c.Children.Done, c.Tallies[0].Total.String(), c.Status}
}

func count(t *testing.T, o *Office, table string) int {
	t.Helper()
	return Get(db.One[int](o.DB.Read(o.Ctx), `SELECT count(*) FROM `+table)).Must(t)
}

func TestAnAnswerCanBeCorrectedOrReopenedUntilTheCollectionCloses(t *testing.T) {
	o := New(t)
	id := o.Collect(t, Stocktake(ToDepartments(Sales, IT, HR, Sales)))
	sales, it := o.CopyFor(t, id, access.Members(Sales)), o.CopyFor(t, id, access.Members(IT))
	hr := o.CopyFor(t, id, access.Members(HR))
	Equal(t, standingOf(t, o, Clerk, id), standing{3, 0, "0", db.StatusTodo})
	Equal(t, o.Task(t, Seller, sales).Number, "SALES-1")

	Refused(t, o.Respond(Seller, sales, "gap", "なし"), "error.unanswered")
	Refused(t, o.Respond(Clerk, sales, "count", "1"), "error.forbidden")
	OK(t, o.Respond(Seller, sales, "count", "１４台", "gap", "あり"))
	OK(t, o.Respond(Engineer, it, "count", "0.5", "gap", "あり"))
	OK(t, o.Answer(t, Admin, hr, "count", "1000")) // typed, but not yet given
	OK(t, o.Answer(t, Seller2, sales, "count", "15"))
	Equal(t, standingOf(t, o, Clerk, id), standing{3, 2, "15.5", db.StatusDoing})
	Equal(t, o.Tally(t, Clerk, id).Tallies[1].Counts, []lists.ChoiceCount{{Choice: "なし"}, {Choice: "あり", Count: 2}})

	Refused(t, o.Try(Clerk, it, tasks.Step{Verb: tasks.Reopen}), "error.required")
	OK(t, o.Try(Clerk, it, tasks.Step{Verb: tasks.Reopen, Reason: "数え直してください"}))
	Equal(t, o.Notices(t, Engineer), []db.EventKind{db.EventSubmitted, db.EventReopened})
	Equal(t, standingOf(t, o, Clerk, id), standing{3, 1, "15", db.StatusDoing})
	OK(t, o.Respond(Engineer, it, "count", "31"))

	Refused(t, o.Routines.Close(o.Ctx, o.As(Clerk), id, false), "error.confirm_closing")
	OK(t, o.Routines.Close(o.Ctx, o.As(Clerk), id, true))
	Equal(t, standingOf(t, o, Clerk, id), standing{2, 2, "46", db.StatusDone})
	Equal(t, o.Task(t, Admin, hr).Status, db.StatusWithdrawn)
	for _, err := range []error{
		o.Answer(t, Seller, sales, "count", "1"), o.Try(Seller, sales, tasks.Step{Verb: tasks.Reopen}),
		o.Try(Clerk, hr, tasks.Step{Verb: tasks.Reopen}), o.Routines.Close(o.Ctx, o.As(Clerk), id, true),
		o.Routines.AddRecipients(o.Ctx, o.As(Clerk), id, ToPeople(Seller), tasks.Confirmed),
	} {
		Refused(t, err, "error.collection_closed")
	}

	o.Do(t, Clerk, id, tasks.Reopen)
	OK(t, o.Respond(Admin, hr))
	Equal(t, standingOf(t, o, Clerk, id), standing{3, 3, "1046", db.StatusDone})
	OK(t, o.Answer(t, Admin, hr, "count", "4")) // all have answered, but it has not been closed
	Equal(t, standingOf(t, o, Clerk, id).total, "50")
}

func TestAPersonsCopyIsTheirsAlone(t *testing.T) {
	o := New(t)
	id := o.Collect(t, Stocktake(ToPeople(Seller, Clerk2)))
	own := o.CopyFor(t, id, access.Person(Seller))
	Equal(t, o.Task(t, Seller, own).Number, "")
	Equal(t, o.Viewers(own), []db.PersonID{GALead, Clerk, Clerk2, Seller})
	Equal(t, o.MyTurn(t, Seller), []db.TaskID{own})
	Equal(t, o.Column(t, GALead, db.StatusTodo), []db.TaskID{id})
	Equal(t, len(Get(o.Lists.Agenda(o.Ctx, o.As(Clerk))).Must(t).Waiting.Rows), 0)
	asked, _, err := o.Lists.Asked(o.Ctx, o.Dir(), o.As(Clerk), lists.StageAny, 1)
	OK(t, err)
	Equal(t, len(asked), 1)

	for _, person := range []db.PersonID{GALead, Clerk, Clerk2, Seller} {
		for _, verb := range []tasks.Verb{tasks.Forward, tasks.SendBack, tasks.Decline, tasks.Delete} {
			Refused(t, o.Try(person, own, tasks.Step{Verb: verb, To: IT, Reason: "理由"}), "error.forbidden")
		}
		Refused(t, o.Edit(t, person, own, db.FieldAssignee, "dual"), "error.forbidden")
		Refused(t, o.Edit(t, person, own, db.FieldParent, ""), "error.forbidden")
		if person != Seller {
			Refused(t, o.Respond(person, own, "count", "1"), "error.forbidden")
			Refused(t, o.Answer(t, person, own, "count", "1"), "error.forbidden")
		}
	}
	_, err = o.Lists.Collection(o.Ctx, o.Dir(), o.As(Seller), id)
	Refused(t, err, "error.not_found")

	o.Away(t, Clerk2, Clerk, 1)
	Equal(t, o.Task(t, Clerk, o.CopyFor(t, id, access.Person(Clerk2))).Cover, 0)
	OK(t, o.Transfer(Seller, org.Post{Department: IT}))
	OK(t, o.Respond(Seller, own, "count", "2"))
	Equal(t, o.Column(t, GALead, db.StatusDone), nil)
}

func TestTheAskerHearsOfEachDaysAnswersOnce(t *testing.T) {
	o := New(t)
	everybody := []db.PersonID{Seller, Seller2, SalesLead, Engineer, Dual}
	id := o.Collect(t, Stocktake(ToPeople(everybody...)))
	for i, person := range everybody {
		if i == 2 {
			o.Pass(24 * time.Hour)
		}
		own := o.CopyFor(t, id, access.Person(person))
		o.Do(t, person, own, tasks.Start)
		OK(t, o.Respond(person, own, "count", "1"))
		OK(t, o.Answer(t, person, own, "count", "2"))
	}
	Equal(t, o.Notices(t, Clerk), []db.EventKind{db.EventAnswered, db.EventAnswered, db.EventDerived})
}

func TestRemindingAndMovingTheDateReachOnlyThoseOutstanding(t *testing.T) {
	o := New(t)
	id := o.Collect(t, Stocktake(ToPeople(Seller, Seller2, Engineer)))
	OK(t, o.Respond(Seller, o.CopyFor(t, id, access.Person(Seller)), "count", "1"))
	o.Do(t, Clerk, o.CopyFor(t, id, access.Person(Engineer)), tasks.Withdraw)

	Equal(t, Get(o.Routines.Remind(o.Ctx, o.As(Clerk2), id)).Must(t), 1)
	_, err := o.Routines.Remind(o.Ctx, o.As(Clerk), id)
	Refused(t, err, "error.nobody_to_remind")
	OK(t, o.Edit(t, Clerk, id, db.FieldWantedBy, "2027/1/29"))
	Equal(t, o.Notices(t, Seller), []db.EventKind{db.EventSubmitted})
	Equal(t, o.Notices(t, Seller2), []db.EventKind{db.EventSubmitted, db.EventNudged, db.EventEdited})

	OK(t, o.Routines.AddRecipients(o.Ctx, o.As(Clerk), id, ToPeople(Seller, Engineer, Dual), tasks.Unasked))
	Equal(t, standingOf(t, o, Clerk, id), standing{4, 1, "1", db.StatusDoing})
	for _, each := range o.Tally(t, Clerk, id).Copies() {
		Equal(t, o.Task(t, Clerk, each).WantedBy.String(), "2027-01-29")
	}
}

func TestEveryCopyIsMadeExactlyOnce(t *testing.T) {
	o := New(t)
	c := Stocktake(routines.Recipients{Departments: []db.DepartmentID{Sales, IT}, People: []db.PersonID{Seller, Dual}})
	send := func() (db.TaskID, error) {
		ctx := db.WithSubmission(o.Ctx, db.NewSubmission(Clerk, "click"))
		return o.Routines.Collect(ctx, o.As(Clerk), c, tasks.Confirmed)
	}

	// The last copy cannot be written, as if the machine had stopped there.
	crash := `CREATE TRIGGER crash BEFORE INSERT ON tasks WHEN new.assignee_id = ` + db.Decimal(Dual) +
		` BEGIN SELECT RAISE(ABORT, 'crash'); END`
	OK(t, o.DB.Write(o.Ctx, func(tx *db.Tx) error { return tx.Exec(crash) }))
	_, err := send()
	Equal(t, err != nil && strings.Contains(err.Error(), "crash"), true)
	for _, table := range []string{"tasks", "forms", "notices", "counters"} {
		Equal(t, count(t, o, table), 0)
	}
	OK(t, o.DB.Write(o.Ctx, func(tx *db.Tx) error { return tx.Exec(`DROP TRIGGER crash`) }))

	id := Get(send()).Must(t)
	Equal(t, Get(send()).Must(t), id)
	OK(t, o.Respond(Seller, o.CopyFor(t, id, access.Person(Seller)), "count", "3"))
	o.Do(t, Clerk, o.CopyFor(t, id, access.Person(Dual)), tasks.Withdraw)
	for range 2 {
		o.Do(t, Clerk, id, tasks.Withdraw)
		Equal(t, standingOf(t, o, Clerk, id), standing{1, 1, "3", db.StatusWithdrawn})
		o.Do(t, Clerk, id, tasks.Reopen)
		Equal(t, standingOf(t, o, Clerk, id), standing{3, 1, "3", db.StatusDoing})
	}
	OK(t, o.Routines.AddRecipients(o.Ctx, o.As(Clerk), id, c.Recipients, tasks.Confirmed))
	Equal(t, standingOf(t, o, Clerk, id).asked, 4)
	Equal(t, count(t, o, "tasks"), 5)
}

func TestAClosedDepartmentsCopyGoesToItsSuccessorAndAnEmptyOneIsRefused(t *testing.T) {
	o := New(t)
	earlier := o.Collect(t, Stocktake(ToDepartments(IT)))
	OK(t, o.CloseDepartment(IT, Sales))
	OK(t, o.Respond(Seller, o.CopyFor(t, earlier, access.Members(IT)), "count", "1"))
	later := o.Collect(t, Stocktake(ToDepartments(IT, Sales)))
	Equal(t, o.Tally(t, Clerk, later).Copies(), []db.TaskID{o.CopyFor(t, later, access.Members(Sales))})

	empty := Get(o.Org.SaveDepartment(o.Ctx, access.Operator, org.Department{Code: "PR", Name: "広報室"})).Must(t)
	before := count(t, o, "tasks")
	_, err := o.Routines.Collect(o.Ctx, o.As(Clerk), Stocktake(ToDepartments(Sales, empty)), tasks.Confirmed)
	Equal(t, db.Refusals(err)[0].Args, []string{"広報室"})
	Equal(t, count(t, o, "tasks"), before)
}

func TestALeaversCopyIsExcusedAndTheAskersLeavingKeepsTheTally(t *testing.T) {
	o := New(t)
	c := Stocktake(routines.Recipients{Departments: []db.DepartmentID{Sales}, People: []db.PersonID{Seller, Seller2}})
	c.Confidential = true
	id := o.Collect(t, c)
	left := o.CopyFor(t, id, access.Person(Seller))
	OK(t, o.Respond(SalesLead, o.CopyFor(t, id, access.Members(Sales)), "count", "7"))

	OK(t, o.Deactivate(Seller, Seller2))
	excused := o.Task(t, Clerk, left)
	Equal(t, []any{excused.Status, excused.Assignee}, []any{db.StatusWithdrawn, Seller})
	Refused(t, o.Try(Clerk, left, tasks.Step{Verb: tasks.Reopen}), "error.unknown_person")

	Equal(t, o.Tally(t, GALead, id).Hidden(), 1)
	OK(t, o.Deactivate(Clerk, Clerk2))
	Equal(t, o.Tally(t, GALead, id).Hidden(), 0)
	Equal(t, standingOf(t, o, GALead, id), standing{2, 1, "7", db.StatusDoing})
	Equal(t, Get(o.Routines.Remind(o.Ctx, o.As(GALead), id)).Must(t), 1)
}

func TestWhoeverTakesOverACollectionKeepsAllOfItWhereverTheyMove(t *testing.T) {
	o := New(t)
	c := Stocktake(routines.Recipients{Departments: []db.DepartmentID{Sales}, People: []db.PersonID{Seller}})
	c.Confidential = true
	id := o.Collect(t, c)
	OK(t, o.Respond(SalesLead, o.CopyFor(t, id, access.Members(Sales)), "count", "7"))
	OK(t, o.Respond(Seller, o.CopyFor(t, id, access.Person(Seller)), "count", "1"))
	OK(t, o.Deactivate(Clerk, Clerk2))
	Equal(t, o.Notices(t, GALead), []db.EventKind{db.EventHandedOver})

	OK(t, o.Transfer(Clerk2, org.Post{Department: GA, Lead: true}))
	OK(t, o.Transfer(GALead, org.Post{Department: HR}))
	OK(t, o.Routines.AddRecipients(o.Ctx, o.As(Clerk2), id, ToDepartments(IT), tasks.Confirmed))
	Equal(t, standingOf(t, o, GALead, id), standing{3, 2, "8", db.StatusDoing})
	Equal(t, o.Tally(t, Clerk2, id).Hidden(), 2)

	OK(t, o.Deactivate(GALead, 0))
	OK(t, o.Routines.Close(o.Ctx, o.As(Clerk2), id, true))
	Equal(t, standingOf(t, o, Clerk2, id), standing{2, 2, "8", db.StatusDone})
}

func TestAConfidentialCollectionNamesItsReadersFirst(t *testing.T) {
	o := New(t)
	try := func(to routines.Recipients, consent tasks.Consent) error {
		c := Stocktake(to)
		c.Confidential = true
		_, err := o.Routines.Collect(o.Ctx, o.As(Clerk), c, consent)
		return err
	}
	Equal(t, db.Refusals(try(ToPeople(Seller), tasks.Unasked))[0].Args, []string{"佐藤 花子, 鈴木 一郎"})
	Equal(t, db.Refusals(try(ToDepartments(Sales, IT), tasks.Unasked))[0].Args[1:],
		[]string{"鈴木 一郎", "営業部 (伊藤 三郎), 情報システム部 (山本 由美, 中村 誠)"})
	Equal(t, errors.Is(try(ToDepartments(IT), tasks.Named), db.ErrUnconfirmed), true)
	Equal(t, count(t, o, "tasks"), 0)
	OK(t, try(ToDepartments(Sales), tasks.Named))
}

func TestACollectionsQuestionsAreNoForm(t *testing.T) {
	o := New(t)
	form := o.Task(t, Seller, o.CopyFor(t, o.Collect(t, Stocktake(ToDepartments(Sales))), access.Members(Sales))).FormID
	Equal(t, len(Get(o.Forms.All(o.Ctx, GA)).Must(t)), 0)
	_, readErr := o.Forms.Form(o.Ctx, form)
	_, draftErr := o.Tasks.Draft(o.Ctx, o.As(Seller), tasks.New{Form: form})
	for _, err := range []error{readErr, draftErr, o.Forms.SetRetired(o.Ctx, o.As(GALead), GA, form, false)} {
		Refused(t, err, "error.not_found")
	}
	today := lists.Period{From: o.Dir().Today(Start), Through: o.Dir().Today(Start)}
	report := Get(o.Reports.Department(o.Ctx, o.Dir(), o.As(Seller), Sales, today)).Must(t)
	Equal(t, []int{report.Received.Count, len(report.Forms)}, []int{1, 0})
}

func TestAllThatIsWrongWithACollectionIsNamedAtItsField(t *testing.T) {
	o := New(t)
	c := Stocktake(routines.Recipients{})
	c.Title, c.WantedBy, c.Body = "", "至急", strings.Repeat("あ", db.MaxBody+1)
	c.Questions[1].Choices = nil
	_, err := o.Routines.Collect(o.Ctx, o.As(Clerk), c, tasks.Confirmed)
	var fields []db.Field
	for _, refusal := range db.Refusals(err) {
		fields = append(fields, refusal.Field)
	}
	slices.Sort(fields)
	Equal(t, fields, []db.Field{"body", "question.1", "recipients", "title", "wanted_by"})
}

func TestDetailsAreAsLongAsTheNumberOfCopiesAllows(t *testing.T) {
	o := New(t)
	o.GrowTo(t, 200)
	c, everyone := Stocktake(ToPeople(Seller)), routines.Recipients{Everyone: true}
	c.Body = strings.Repeat("あ", db.MaxBody)
	id := o.Collect(t, c)
	Equal(t, o.Task(t, Seller, o.CopyFor(t, id, access.Person(Seller))).Body, c.Body)

	Refused(t, o.Routines.AddRecipients(o.Ctx, o.As(Clerk), id, everyone, tasks.Confirmed), "error.copied_text")
	OK(t, o.Edit(t, Clerk, id, db.FieldBody, "短い説明"))
	OK(t, o.Routines.AddRecipients(o.Ctx, o.As(Clerk), id, everyone, tasks.Confirmed))
	Refused(t, o.Edit(t, Clerk, id, db.FieldBody, c.Body), "error.copied_text")
}

func TestFinishingAgainCorrectsAnAnswer(t *testing.T) {
	o := New(t)
	id := o.Collect(t, Stocktake(ToPeople(Seller, Seller2)))
	own := o.CopyFor(t, id, access.Person(Seller))
	OK(t, o.Respond(Seller, own, "count", "1"))
	OK(t, o.Respond(Seller, own, "count", "2"))
	Refused(t, o.Respond(Clerk, own, "count", "3"), "error.forbidden")
	Refused(t, o.Try(Clerk, id, tasks.Step{Verb: tasks.Finish}), "error.has_copies")
	OK(t, o.Routines.Close(o.Ctx, o.As(Clerk), id, true))
	Refused(t, o.Respond(Seller, own, "count", "4"), "error.collection_closed")
	Equal(t, standingOf(t, o, Clerk, id).total, "2")
}

func TestInASearchACollectionStandsForOtherPeoplesCopies(t *testing.T) {
	o := New(t)
	id := o.Collect(t, Stocktake(ToPeople(Seller, Seller2, Clerk2)))
	sellers, clerks := o.CopyFor(t, id, access.Person(Seller)), o.CopyFor(t, id, access.Person(Clerk2))
	OK(t, o.Respond(Seller, sellers, "count", "1", "remarks", "故障あり"))
	found := func(by db.PersonID, typed string) (ids []db.TaskID) {
		for _, hit := range o.FindTasks(t, by, typed) {
			ids = append(ids, hit.ID)
		}
		return ids
	}
	Equal(t, found(Clerk, "棚卸"), []db.TaskID{id})
	Equal(t, found(Clerk2, "棚卸"), []db.TaskID{clerks, id})
	Equal(t, found(Seller, "棚卸"), []db.TaskID{sellers})
	Equal(t, found(Clerk, "棚卸 故障"), []db.TaskID{sellers})
	Equal(t, found(Clerk, "棚卸 "+o.Dir().Person(Seller).Name), []db.TaskID{sellers})
}
