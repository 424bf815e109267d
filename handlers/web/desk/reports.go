package desk

import (
	"cmp"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/lists"
	"tasuki/db/reports"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
)

// Reports answers with a department's figures, and with the office's.
type Reports struct {
	Reports *reports.Store
}

// periodOf is the period that the address asks for.
func periodOf(x *respond.Exchange) (reports.Unit, lists.Period, error) {
	unit, unitErr := db.OneOf(reports.Units, x.Field("by"))
	day, dayErr := forms.ReadDate(x.Field("on"), x.Today)
	period := unit.Around(cmp.Or(day, x.Today), x.Office.FiscalMonth)
	if err := cmp.Or(unitErr, dayErr); err != nil || unit != reports.ByRange {
		return unit, period, err
	}
	// A report looks back, so a first day without a year is the latest such day.
	from, fromErr := forms.ReadDateFrom(x.Field("from"), x.Today.AddDays(-364))
	from = cmp.Or(from, period.From)
	through, throughErr := forms.ReadDateFrom(x.Field("through"), from)
	period, err := reports.Range(from, cmp.Or(through, max(from, x.Today)))
	return unit, period, cmp.Or(fromErr, throughErr, err)
}

// Department shows a department's figures.
func (h *Reports) Department(x *respond.Exchange) error {
	department, err := ownDepartment(x)
	unit, period, periodErr := periodOf(x)
	if err := cmp.Or(err, periodErr); err != nil {
		return err
	}
	report, err := h.Reports.Department(x.Context(), x.Directory, x.By, department.ID, period)
	if err != nil {
		return err
	}
	return x.Page(deskpage.Report(x.View, department.ID, unit, report))
}

// Office shows every department's figures side by side.
func (h *Reports) Office(x *respond.Exchange) error {
	unit, period, err := periodOf(x)
	if err != nil {
		return err
	}
	report, err := h.Reports.Office(x.Context(), x.Directory, x.By, period)
	if err != nil {
		return err
	}
	return x.Page(deskpage.OfficeReport(x.View, unit, report))
}
