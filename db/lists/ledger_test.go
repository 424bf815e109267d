package lists_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/lists"
	"tasuki/db/tasks"
)

var readers = []db.PersonID{Admin, GALead, Clerk, SalesLead, Seller, Seller2}

func anyOf[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

func anyAmount(random *rand.Rand) string {
	return anyOf(random, "", "0.1", "0.2", "-0.000001", "999999999999999", "-123456789.123456", "50000",
		db.Decimal(random.IntN(90_000)), fmt.Sprintf("%d.%04d", random.IntN(99)-49, random.IntN(1000)))
}

// fillLedger has requests made, and then tries any step by anybody. Most are refused, which changes nothing.
func fillLedger(t *testing.T, o *Office, form db.FormID, random *rand.Rand) (ids []db.TaskID) {
	for range 40 {
		by := anyOf(random, Seller, Seller2, Clerk)
		fields := Answering("item", anyOf(random, "ﾍﾟﾝ", "ぺん先", "机"),
			"amount", anyAmount(random), "to", anyOf(random, "", "会社"))
		fields[db.FieldConfidential] = anyOf(random, "true", "false", "false")
		id := Get(o.Tasks.Draft(o.Ctx, o.As(by), tasks.New{Form: form, Fields: fields})).Must(t)
		ids = append(ids, id)
		approver := map[db.PersonID]db.PersonID{Seller: SalesLead, Seller2: SalesLead, Clerk: GALead}[by]
		if random.IntN(8) > 0 {
			OK(t, o.Refer(by, id, tasks.Submit, approver))
		}
		attempt := func(by db.PersonID, change func(tasks.Ref) error) {
			if task, err := o.Tasks.Task(o.Ctx, o.As(by), id); err == nil {
				_ = change(task.Ref())
			}
		}
		perform := func(by db.PersonID, verb tasks.Verb) {
			attempt(by, func(ref tasks.Ref) error {
				return o.Tasks.Perform(o.Ctx, o.As(by), ref, tasks.Step{Verb: verb, Reason: "理由", To: IT, Confirmed: true})
			})
		}
		perform(anyOf(random, approver, approver, by), tasks.Approve)
		attempt(GALead, func(ref tasks.Ref) error {
			return o.Tasks.Edit(o.Ctx, o.As(GALead), ref, Answering("amount", anyAmount(random)))
		})
		for range 2 {
			perform(anyOf(random, by, GALead), anyOf(random, tasks.Verbs...))
		}
	}
	return ids
}

func exact(amount string) *big.Rat {
	number, _ := new(big.Rat).SetString("0" + amount)
	if number == nil {
		number, _ = new(big.Rat).SetString(amount)
	}
	return number
}

func TestTotalsAreAnExactSumOverTheRowsThatTheReaderMaySee(t *testing.T) {
	filters := []struct {
		answers map[forms.Key]lists.AnswerFilter
		passes  func(forms.Answers) bool
	}{
		{nil, func(forms.Answers) bool { return true }},
		{map[forms.Key]lists.AnswerFilter{"item": {Is: "ペン"}}, func(a forms.Answers) bool { return a["item"] != "机" }},
		{
			map[forms.Key]lists.AnswerFilter{"to": {Is: "会社"}, "amount": {From: "0.2", Through: "５万円"}},
			func(a forms.Answers) bool {
				return a["to"] == "会社" && exact(a["amount"]).Cmp(exact("0.2")) >= 0 && exact(a["amount"]).Cmp(exact("50000")) <= 0
			},
		},
	}
	totals, uncounted := map[string]bool{}, 0
	for seed := range uint64(3) {
		o := New(t)
		form := o.SaveForm(t, Purchase()).ID
		ids := fillLedger(t, o, form, rand.New(rand.NewPCG(seed, 0)))
		for _, reader := range readers {
			home := o.HomeOf(reader).Department
			seen := slices.DeleteFunc(slices.Clone(ids), func(id db.TaskID) bool {
				return !slices.Contains(o.Viewers(id), reader)
			})
			for _, scope := range []lists.Scope{{}, {Department: home}, {Department: home, Asked: true}} {
				for _, filter := range filters {
					var want []tasks.Task
					for _, id := range seen {
						task := o.Task(t, reader, id)
						inScope := scope.Department == 0 || !scope.Asked && task.Department == home ||
							scope.Asked && task.Asker == home && task.Department != home
						if inScope && task.Number != "" && !task.Deleted() && filter.passes(task.Answers) {
							want = append(want, *task)
						}
					}
					ledger := checkLedger(t, o, reader, lists.Filter{Scope: scope, Form: form, Answers: filter.answers}, want)
					totals[ledger.Tallies[0].Total.String()] = true
					uncounted += ledger.Uncounted
				}
			}
		}
	}
	if len(totals) < 30 || uncounted == 0 {
		t.Errorf("%d different totals and %d rows outside them show too little", len(totals), uncounted)
	}
}

// checkLedger pages through a ledger by amount. Every page must have the total of all the rows that are wanted.
func checkLedger(t *testing.T, o *Office, reader db.PersonID, f lists.Filter, want []tasks.Task) (ledger lists.Ledger) {
	t.Helper()
	sum := new(big.Rat)
	var answered, blank []tasks.Task
	for _, task := range want {
		if task.Status != db.StatusDeclined && task.Status != db.StatusWithdrawn {
			sum.Add(sum, exact(task.Answers["amount"]))
		}
		if task.Answers["amount"] == "" {
			blank = append(blank, task)
		} else {
			answered = append(answered, task)
		}
	}
	slices.SortStableFunc(answered, func(a, b tasks.Task) int {
		return exact(a.Answers["amount"]).Cmp(exact(b.Answers["amount"]))
	})
	want = append(answered, blank...)
	const size = 9
	for page := db.PageOf(1, size); page.Number == 1 || page.Offset() < len(want); page.Number++ {
		sort := lists.Sort{Order: db.OrderTasksOldest, Question: "amount"}
		ledger = Get(o.Lists.Ledger(o.Ctx, o.Dir(), o.As(reader), f, sort, page)).Must(t)
		Equal(t, exact(ledger.Tallies[0].Total.String()).String(), sum.String())
		Equal(t, []int{ledger.Page.Total, len(ledger.Rows)}, []int{len(want), min(size, len(want)-page.Offset())})
		for i, row := range ledger.Rows {
			Equal(t, row, lists.LedgerRow{Row: want[page.Offset()+i].Row, Answers: want[page.Offset()+i].Answers})
		}
	}
	return ledger
}

func TestADepartmentIsOfferedItsOwnLedgersAndThoseThatItHasAskedBy(t *testing.T) {
	o := New(t)
	purchase, unused := o.SaveForm(t, Purchase()).ID, o.SaveForm(t, NewHire()).ID
	o.Collect(t, Stocktake(ToDepartments(GA, Sales)))
	offered := func(by db.PersonID, scope lists.Scope) (ids []db.FormID) {
		for _, form := range Get(o.Lists.Ledgers(o.Ctx, o.As(by), scope)).Must(t) {
			ids = append(ids, form.ID)
		}
		return ids
	}
	request := o.Fill(t, Seller, purchase, "item", "机", "amount", "1")
	Equal(t, offered(Seller, lists.Scope{Department: Sales, Asked: true}), nil)
	o.Do(t, Seller, request, tasks.Submit)
	for _, form := range []db.FormID{purchase, unused} {
		OK(t, o.Forms.SetRetired(o.Ctx, o.As(GALead), GA, form, true))
	}
	Equal(t, offered(Seller, lists.Scope{Department: Sales, Asked: true}), []db.FormID{purchase})
	Equal(t, offered(Clerk, lists.Scope{Department: GA}), []db.FormID{purchase})
	Equal(t, offered(Clerk, lists.Scope{Department: GA, Asked: true}), nil)
}
