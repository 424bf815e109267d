package reports_test

// The expected figures here come from the test's own record of what it did, by none of the product's rules.

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/lists"
	"tasuki/db/reports"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

// A record is what happened to one request. Days count from 1 September 2026, and none is never.
type record struct {
	from, to                     db.DepartmentID
	assignee                     db.PersonID
	form                         db.FormID
	received, deadline, finished int
	dropped, deleted, secret     bool
	amount                       string
}

const none = -1000

// The quarter is October to December, and the report is read on 20 January.
const firstDay, lastDay, readingDay = 30, 121, 141

func noonOf(day int) time.Time { return time.Date(2026, time.September, 1+day, 12, 0, 0, 0, Tokyo) }

// daysOff are the public holidays among those days.
var daysOff = strings.Fields("0921 0922 0923 1012 1103 1123 0101 0111")

func businessDays(after, through int) (count int) {
	for day := after + 1; day <= through; day++ {
		at := noonOf(day)
		if at.Weekday() != time.Saturday && at.Weekday() != time.Sunday && !slices.Contains(daysOff, at.Format("0102")) {
			count++
		}
	}
	return count
}

type records []record

func (all records) where(keep func(record) bool) records {
	return slices.DeleteFunc(slices.Clone(all), func(r record) bool { return !keep(r) })
}

func (all records) receivedIn(first, last int) records {
	return all.where(func(r record) bool { return first <= r.received && r.received <= last })
}

func (all records) finishedIn(first, last int) records {
	return all.where(func(r record) bool { return first <= r.finished && r.finished <= last })
}

func (all records) open() records {
	return all.where(func(r record) bool { return r.finished == none && !r.dropped })
}

func (all records) overdue() records {
	return all.open().where(func(r record) bool { return r.deadline != none && r.deadline < readingDay })
}

func (all records) medianDays() float64 {
	var days []int
	for _, r := range all {
		days = append(days, businessDays(r.received, r.finished))
	}
	slices.Sort(days)
	if len(days)%2 == 1 {
		return float64(days[len(days)/2])
	}
	if len(days) == 0 {
		return 0
	}
	return float64(days[len(days)/2-1]+days[len(days)/2]) / 2
}

func (all records) summary() string {
	finished := all.finishedIn(firstDay, lastDay)
	dated := finished.where(func(r record) bool { return r.deadline != none })
	onTime := dated.where(func(r record) bool { return r.finished <= r.deadline })
	return fmt.Sprint(len(all.receivedIn(firstDay, lastDay)), len(finished), len(dated), len(onTime),
		100*len(onTime)/max(1, len(dated)), finished.medianDays(), len(all.open()), len(all.overdue()))
}

func spell(s reports.Summary) string {
	share, _ := s.OnTimeShare()
	days, _ := s.LeadTime()
	return fmt.Sprint(s.Received, s.Completed, s.Dated, s.OnTime, share, days, s.Open, s.Overdue)
}

func (all records) total() string {
	sum := new(big.Rat)
	for _, r := range all.receivedIn(firstDay, lastDay).where(func(r record) bool { return !r.dropped }) {
		if amount, given := new(big.Rat).SetString(r.amount); given {
			sum.Add(sum, amount)
		}
	}
	return sum.FloatString(2)
}

// A desk makes up requests.
type desk struct {
	*Office
	t      *testing.T
	random *rand.Rand
	forms  []db.FormID
}

func (d desk) chance(percent int) bool { return d.random.IntN(100) < percent }

// goTo sets the clock to a day's first or last minutes, where a wrong zone would show.
func (d desk) goTo(day int, late bool) {
	offset := 11*time.Hour + 50*time.Minute
	if !late {
		offset = -offset
	}
	d.SetTime(noonOf(day).Add(offset))
}

func (d desk) request() record {
	r := record{from: Sales, to: GA, deadline: none, finished: none, received: d.random.IntN(readingDay - 10)}
	r.secret = d.chance(15)
	if d.chance(10) {
		r.received = []int{firstDay - 1, firstDay, lastDay, lastDay + 1}[d.random.IntN(4)]
	}
	asker, receiver := Seller, GALead
	n := tasks.New{Fields: FieldsOf("依頼", "confidential", fmt.Sprint(r.secret))}
	switch {
	case d.chance(20):
		r.from, r.to, asker, receiver = GA, IT, GALead, Engineer
	case d.chance(70):
		r.form = d.forms[d.random.IntN(len(d.forms))]
		if d.chance(85) {
			r.amount = fmt.Sprintf("%d.%02d", d.random.Int64N(1e13)-1e12, d.random.IntN(100))
		}
		n.Fields["answer.amount"] = r.amount
	}
	n.Department, n.Form = r.to, r.form
	if d.chance(70) {
		r.deadline = r.received + d.random.IntN(8)
		n.Fields[db.FieldWantedBy] = noonOf(r.deadline).Format(time.DateOnly)
	}
	d.goTo(r.received, d.chance(50))
	id := Get(d.Tasks.Draft(d.Ctx, d.As(asker), n)).Must(d.t)
	d.Do(d.t, asker, id, tasks.Submit)
	d.work(&r, id, asker, receiver)
	return r
}

func (d desk) work(r *record, id db.TaskID, asker, receiver db.PersonID) {
	t := d.t
	if d.chance(30) {
		r.deadline = r.received + d.random.IntN(12)
		OK(t, d.Edit(t, receiver, id, db.FieldDue, noonOf(r.deadline).Format(time.DateOnly)))
	}
	r.assignee = receiver
	if r.to == GA && !r.secret && d.chance(60) {
		r.assignee = Clerk
	}
	OK(t, d.Edit(t, receiver, id, db.FieldAssignee, db.Decimal(r.assignee)))
	switch {
	case d.chance(60):
		r.finished = r.received + d.random.IntN(10)
		d.goTo(r.finished, r.finished == r.received || d.chance(50))
		d.Do(t, receiver, id, tasks.Finish)
	case d.chance(20):
		r.dropped = true
		d.Do(t, receiver, id, tasks.Decline)
	case d.chance(25):
		r.dropped = true
		d.Do(t, asker, id, tasks.Withdraw)
	}
	r.deleted = d.chance(5)
	if r.deleted {
		d.Do(t, receiver, id, tasks.Delete)
	}
}

func TestAQuartersReportAgreesWithTheTasksInEveryFigure(t *testing.T) {
	d := desk{Office: New(t), t: t, random: rand.New(rand.NewPCG(17, 0))}
	for _, title := range []string{"備品購入", "出張"} {
		form := forms.Form{Pattern: forms.Pattern{Department: GA, Title: title}}
		form.Questions = forms.Questions{{Key: "amount", Label: "金額", Kind: db.KindNumber, Unit: "円"}}
		d.forms = append(d.forms, d.SaveForm(t, form).ID)
	}
	var all records
	for range 300 {
		all = append(all, d.request())
	}
	all = all.where(func(r record) bool { return !r.deleted })
	public := all.where(func(r record) bool { return !r.secret })
	d.Fill(t, Clerk, d.forms[0], "amount", "999")
	d.goTo(readingDay, false)
	quarter := reports.ByQuarter.Around(workday.New(2026, 11, 15), time.April)
	Equal(t, fmt.Sprint(quarter, reports.QuarterOf(quarter.From, time.April)), "{2026-10-01 2026-12-31} 3")

	for reader, seen := range map[db.PersonID]records{GALead: all, Clerk2: public} {
		checkDepartment(t, Get(d.Reports.Department(d.Ctx, d.Dir(), d.As(reader), GA, quarter)).Must(t), seen)
	}

	_, err := d.Reports.Office(d.Ctx, d.Dir(), d.As(Admin), quarter)
	Refused(t, err, "error.forbidden")
	d.MakeDirector(t, GALead) // who can see confidential tasks, and still has none counted
	office := Get(d.Reports.Office(d.Ctx, d.Dir(), d.As(GALead), quarter)).Must(t)
	Equal(t, len(office.Departments), 4)
	Equal(t, spell(office.Total), public.summary())
	for _, line := range office.Departments {
		Equal(t, spell(line.Summary), public.where(func(r record) bool { return r.to == line.Department }).summary())
	}
}

func checkDepartment(t *testing.T, report *reports.Report, seen records) {
	owned := seen.where(func(r record) bool { return r.to == GA })
	Equal(t, spell(report.Summary), owned.summary())
	Equal(t, report.Open.Count, len(owned.open()))
	Equal(t, report.Overdue.Count, len(owned.overdue()))
	checkFlow := func(flow reports.Flow, first, last int) {
		Equal(t, flow.Period, lists.Period{From: workday.Of(noonOf(first)), Through: workday.Of(noonOf(last))})
		Equal(t, flow.Received.Count, len(owned.receivedIn(first, last)))
		Equal(t, flow.Completed.Count, len(owned.finishedIn(first, last)))
		Equal(t, flow.LeadTime, owned.finishedIn(first, last).medianDays())
	}
	checkFlow(report.Flow, firstDay, lastDay)
	Equal(t, []int{len(report.Weeks), len(report.Forms), len(report.Ages)}, []int{14, 2, 5})
	for i, week := range report.Weeks {
		monday := firstDay - 3 + 7*i // the quarter begins on a Thursday
		checkFlow(week, max(monday, firstDay), min(monday+6, lastDay))
	}
	for _, form := range report.Forms {
		filled := owned.where(func(r record) bool { return r.form == form.Form.ID })
		Equal(t, spell(form.Summary), filled.summary())
		Equal(t, form.Amounts[0].Total.StringFixed(2), filled.total())
	}
	for _, load := range report.Loads {
		theirs := owned.where(func(r record) bool { return r.assignee == load.Person })
		Equal(t, []int{load.Open.Count, load.Overdue.Count, load.Completed.Count},
			[]int{len(theirs.open()), len(theirs.overdue()), len(theirs.finishedIn(firstDay, lastDay))})
	}
	for _, age := range report.Ages {
		Equal(t, age.Count, len(owned.open().where(func(r record) bool {
			waited := businessDays(r.received, readingDay)
			return age.From <= waited && (age.Through == 0 || waited <= age.Through)
		})))
	}
	Equal(t, len(report.Exchanges), 2)
	for _, exchange := range report.Exchanges {
		asked := seen.receivedIn(firstDay, lastDay)
		Equal(t, exchange.From.Count, len(asked.where(func(r record) bool { return r.from == exchange.Department })))
		Equal(t, exchange.To.Count, len(asked.where(func(r record) bool { return r.to == exchange.Department })))
	}
}

func TestALongRangeIsCutIntoMonths(t *testing.T) {
	o := New(t)
	o.Ask(t, Seller, GA, "名刺")
	period := Get(reports.Range(workday.New(2025, 2, 10), workday.New(2027, 1, 12))).Must(t)
	r := Get(o.Reports.Department(o.Ctx, o.Dir(), o.As(Clerk), GA, period)).Must(t)
	Equal(t, fmt.Sprint(r.Monthly, len(r.Weeks), r.Weeks[0].Period, r.Weeks[23].Received.Count),
		"true 24 {2025-02-10 2025-02-28} 1")
	_, err := reports.Range(period.Through, period.From)
	Refused(t, err, "error.report_range")
}
