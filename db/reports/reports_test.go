package reports_test

import (
	"fmt"
	"testing"
	"time"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/reports"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

func TestLeadTimeAndAgeAreInBusinessDays(t *testing.T) {
	o := New(t)
	on := func(day int) { o.SetTime(time.Date(2027, 1, day, 8, 0, 0, 0, Tokyo)) }
	on(8) // the Friday before 成人の日
	finished := o.Ask(t, Seller, GA, "済み")
	o.Ask(t, Seller, GA, "古い", "wanted_by", "1/12")
	o.Ask(t, Seller, GA, "機密", "confidential", "true")
	o.Draft(t, Clerk, IT, "下書き")
	on(12)
	o.Do(t, Clerk, finished, tasks.Finish)
	o.Ask(t, Clerk, IT, "配線")
	on(13)
	for person, want := range map[db.PersonID]string{Clerk: "2 1 1 1 1", GALead: "3 1 1 2 1"} {
		r := Get(o.Reports.Department(o.Ctx, o.Dir(), o.As(person), GA, reports.Month(workday.New(2027, 1, 1)))).Must(t)
		Equal(t, fmt.Sprint(r.Received.Count, r.Completed.Count, r.LeadTime, r.Open.Count, r.Overdue.Count), want)
		Equal(t, fmt.Sprint(r.Weeks[1].Period, r.Weeks[2].Completed.Count, r.Ages[0].Count),
			fmt.Sprint("{2027-01-04 2027-01-10} 1 ", r.Open.Count))
	}
	on(14)
	r := Get(o.Reports.Department(o.Ctx, o.Dir(), o.As(Clerk), GA, reports.Month(workday.New(2027, 1, 1)))).Must(t)
	Equal(t, fmt.Sprint(r.Ages[0].Count, r.Ages[1].Count, r.Exchanges[0].From.Count, r.Exchanges[1].To.Count), "0 1 2 1")
	Equal(t, fmt.Sprint(reports.FiscalYear(workday.New(2027, 3, 31), time.April)), "{2026-04-01 2027-03-31}")
}

func TestTheUsualLeadTimeGoesByWhatTheAskerMaySee(t *testing.T) {
	o := New(t)
	finish := func(days int, more ...string) {
		o.SetTime(time.Date(2027, 1, 18, 8, 0, 0, 0, Tokyo))
		id := o.Ask(t, Seller, GA, "名刺", more...)
		o.SetTime(time.Date(2027, 1, 18+days, 9, 0, 0, 0, Tokyo))
		o.Do(t, GALead, id, tasks.Finish)
	}
	usual := func(by db.PersonID, asked db.DepartmentID) reports.Usual {
		return Get(o.Reports.Usual(o.Ctx, o.Dir(), o.As(by), Sales, asked)).Must(t)
	}
	finish(1)
	finish(2)
	finish(7, "confidential", "true")
	Equal(t, usual(Seller, GA), reports.Usual{Days: 2, Samples: 3})
	Equal(t, usual(Seller2, GA).Known(), false)
	Equal(t, usual(Seller, IT).Known(), false)
	finish(7)
	Equal(t, usual(Seller, GA), reports.Usual{Days: 4, Samples: 4})
	o.Pass(200 * 24 * time.Hour)
	Equal(t, usual(Seller, GA).Known(), false)
}

func TestAnAmountThatNobodyGaveHasNoTotal(t *testing.T) {
	o := New(t)
	design := Purchase()
	design.Approval = nil
	form := o.SaveForm(t, design)
	totalsAfter := func(answers ...string) int {
		o.Do(t, Seller, o.Fill(t, Seller, form.ID, answers...), tasks.Submit)
		r := Get(o.Reports.Department(o.Ctx, o.Dir(), o.As(Clerk), GA, reports.Month(workday.Of(Start)))).Must(t)
		return len(r.Forms[0].Amounts)
	}
	Equal(t, totalsAfter("item", "椅子"), 0)
	Equal(t, totalsAfter("item", "見本", "amount", "0"), 1)
}
