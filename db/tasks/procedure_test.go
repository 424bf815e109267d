package tasks_test

import (
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/tasks"
)

// hired is a new hire that HR has asked for.
func hired(t *testing.T, o *Office, form forms.Form) db.TaskID {
	id := o.Fill(t, Admin, o.SaveForm(t, form).ID, "name", "山田", "start", "2027/2/15", "salary", "314159", "pc", "要")
	OK(t, o.Tasks.Edit(o.Ctx, o.As(Admin), o.Task(t, Admin, id).Ref(), nil, o.Received(t, "顔.png", "photo")))
	OK(t, o.Refer(Admin, id, tasks.Submit, SalesLead))
	return id
}

func stepsOf(t *testing.T, o *Office, parent db.TaskID) (lines []string) {
	for _, step := range Get(o.Tasks.Detail(o.Ctx, o.As(GALead), parent, 0)).Must(t).Subtasks {
		lines = append(lines, step.Number+" "+step.Title+" "+step.WantedBy.String()+" "+string(step.Status))
	}
	return lines
}

func TestAcceptingAProcedureMakesItsStepsWhichFollowItsAnswers(t *testing.T) {
	o := New(t)
	id := hired(t, o, NewHire())
	Refused(t, o.Try(GALead, id, tasks.Step{Verb: tasks.Finish}), "error.accept_first")
	o.Do(t, GALead, id, tasks.Accept)
	Equal(t, stepsOf(t, o, id), []string{ // 2/11 is a holiday
		"GA-2 席の準備 2027-01-14 todo", "SALES-1 名刺：山田 2027-02-15 inbox", "IT-1 PC の準備 2027-02-09 inbox",
	})
	desk, cards, laptop := id+1, id+2, id+3
	Equal(t, o.Task(t, Engineer, laptop).Answers, forms.Answers{"name": "山田", "start": "2027-02-15"})
	Equal(t, len(o.FindTasks(t, Engineer, "314159")), 0)
	Refused(t, o.Answer(t, Engineer, laptop, "name", "田山"), "error.forbidden")
	_, _, err := o.Tasks.Open(o.Ctx, o.As(Engineer), 1)
	Refused(t, err, "error.not_found")
	_, photo, err := o.Tasks.Open(o.Ctx, o.As(Seller), 1)
	OK(t, err)
	OK(t, photo.Close())

	OK(t, o.Answer(t, Admin, id, "start", "2027/3/1"))
	OK(t, o.Answer(t, GALead, id, "name", "山下"))
	Equal(t, stepsOf(t, o, id)[1:], []string{"SALES-1 名刺：山下 2027-03-01 inbox", "IT-1 PC の準備 2027-02-24 inbox"})
	Equal(t, o.Notices(t, Engineer), []db.EventKind{db.EventSubmitted, db.EventEdited})

	o.Do(t, GALead, desk, tasks.Finish)
	o.Do(t, Seller, cards, tasks.Finish)
	o.Do(t, Engineer, laptop, tasks.Finish)
	Equal(t, o.Task(t, Admin, id).Status, db.StatusDone)
}

func TestEachStepIsMadeOnceWhateverHappensToItsProcedure(t *testing.T) {
	o := New(t)
	id := hired(t, o, NewHire())
	o.Do(t, GALead, id, tasks.Accept)
	made := stepsOf(t, o, id)
	o.Do(t, Admin, id, tasks.Withdraw, tasks.Reopen)
	o.Do(t, GALead, id, tasks.Accept)
	Equal(t, stepsOf(t, o, id), made)

	OK(t, o.Answer(t, GALead, id, "pc", "不要"))
	Equal(t, o.Task(t, Engineer, id+3).Status, db.StatusWithdrawn)
	OK(t, o.Answer(t, GALead, id, "pc", "要"))
	Equal(t, stepsOf(t, o, id), made)

	o.Do(t, Admin, id, tasks.Withdraw, tasks.Reopen)
	OK(t, o.Answer(t, Admin, id, "pc", "不要"))
	o.Do(t, GALead, id, tasks.Accept)
	Equal(t, stepsOf(t, o, id), []string{made[0], made[1], "IT-1 PC の準備 2027-02-09 withdrawn"})
}

func TestAStepFollowsAClosedDepartmentAndAnEmptyOneRefusesAll(t *testing.T) {
	o := New(t)
	id := hired(t, o, NewHire())
	OK(t, o.Deactivate(Engineer, 0))
	OK(t, o.Deactivate(Dual, 0))
	err := o.Try(GALead, id, tasks.Step{Verb: tasks.Accept})
	Equal(t, db.Refusals(err)[0].Args, []string{"情報システム部"})
	Equal(t, stepsOf(t, o, id), nil)
	OK(t, o.CloseDepartment(IT, Sales))
	o.Do(t, GALead, id, tasks.Accept)
	Equal(t, stepsOf(t, o, id)[2], "SALES-2 PC の準備 2027-02-09 inbox")
}

func TestTheReadersOfConfidentialStepsAreNamedFirst(t *testing.T) {
	o := New(t)
	form := NewHire()
	form.Confidential = true
	id := hired(t, o, form)
	_, err := o.Tasks.Move(o.Ctx, o.As(GALead), o.Task(t, GALead, id).Ref(), db.StatusTodo, 0)
	Refused(t, err, "error.confirm_steps")
	Equal(t, db.Refusals(err)[0].Args, []string{"伊藤 三郎, 山本 由美, 中村 誠"})
	o.Do(t, GALead, id, tasks.Accept)
	Equal(t, o.Viewers(id+2), []db.PersonID{GALead, SalesLead})
}

func TestTheDateOfAnApprovedProcedureCanMoveAndBothAreKept(t *testing.T) {
	o := New(t)
	form := NewHire()
	form.Approval = &forms.Approval{}
	id := hired(t, o, form)
	o.Do(t, SalesLead, id, tasks.Approve)
	o.Do(t, GALead, id, tasks.Accept)
	OK(t, o.Answer(t, Admin, id, "start", "2027/3/1"))
	task := o.Task(t, GALead, id)
	Equal(t, []string{task.ApprovedAnswers.Data["start"], task.Answers["start"]}, []string{"2027-02-15", "2027-03-01"})
	Refused(t, o.Answer(t, GALead, id, "salary", "1"), "error.approved_fixed")
}

func TestAStepOutlastsARewordingOfTheChoiceThatItDependsOn(t *testing.T) {
	o := New(t)
	id := hired(t, o, NewHire())
	reword := func(choice string) {
		form := Get(o.Forms.Form(o.Ctx, 1)).Must(t)
		form.Questions.Find("pc").Choices[0], form.Steps[2].When.Is = choice, choice
		o.SaveForm(t, form)
	}
	reword("必要")
	o.Do(t, GALead, id, tasks.Accept)
	reword("用意する")
	OK(t, o.Answer(t, GALead, id, "pc", "用意する"))
	Equal(t, stepsOf(t, o, id)[2:], []string{"IT-1 PC の準備 2027-02-09 inbox"})
}
