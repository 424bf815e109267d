package lists_test

import (
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/lists"
	"tasuki/db/tasks"
)

func askedBy(t *testing.T, o *Office, person db.PersonID, stage lists.Stage) (ids []db.TaskID) {
	rows, _, err := o.Lists.Asked(o.Ctx, o.Dir(), o.As(person), stage, 1)
	OK(t, err)
	for _, row := range rows {
		ids = append(ids, row.ID)
	}
	return ids
}

func TestOneListHasAllThatIAskedFor(t *testing.T) {
	o := New(t)
	finished := o.Ask(t, Seller, GA, "名刺")
	o.Do(t, Clerk, finished, tasks.Finish)
	secret := o.Ask(t, Seller, IT, "相談", "confidential", "true")
	ofColleague := o.Add(t, Seller, "見積", "assignee", "seller2")
	draft := o.Draft(t, Seller, HR, "下書き")
	o.Add(t, Seller, "自分の仕事", "assignee", "seller")
	o.Ask(t, Seller2, GA, "同僚の依頼")

	Equal(t, askedBy(t, o, Seller, lists.StageAny), []db.TaskID{draft, ofColleague, secret, finished})
	Equal(t, askedBy(t, o, Seller, lists.StageOpen), []db.TaskID{draft, ofColleague, secret})
	Equal(t, askedBy(t, o, Seller, lists.StageFinished), []db.TaskID{finished})
}

func TestALeaversRequestsPassToTheSuccessorButForConfidentialOnes(t *testing.T) {
	o := New(t)
	open := o.Ask(t, Seller, GA, "名刺")
	o.Ask(t, Seller, IT, "相談", "confidential", "true") // which Dual can read, as one of IT
	o.Draft(t, Seller, GA, "下書き")
	OK(t, o.Deactivate(Seller, Seller2))
	Equal(t, askedBy(t, o, Seller2, lists.StageAny), []db.TaskID{open})
	Equal(t, askedBy(t, o, Dual, lists.StageAny), nil)

	OK(t, o.Deactivate(Seller2, Dual))
	Equal(t, askedBy(t, o, Dual, lists.StageAny), []db.TaskID{open})

	OK(t, o.Reactivate(Seller))
	Equal(t, askedBy(t, o, Dual, lists.StageAny), nil)
}
