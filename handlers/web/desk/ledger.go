package desk

import (
	"cmp"
	"net/http"
	"slices"

	"tasuki/db"
	"tasuki/db/lists"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/link"
)

// tableFilter is what the table, or its export, is asked for: below a department's address, or a form's.
func tableFilter(x *respond.Exchange) (lists.Filter, error) {
	if x.R.PathValue("code") == "" {
		return link.TableFilter(0, respond.ID[db.FormID](x, "id"), x.URL.Query(), x.Today)
	}
	department, err := ownDepartment(x)
	if err != nil {
		return lists.Filter{}, err
	}
	return link.TableFilter(department.ID, link.Read[db.FormID](x.Field("form")), x.URL.Query(), x.Today)
}

// FormLedger leads a form's own department to its table. Anybody else is shown the requests that they may see.
func (h *Boards) FormLedger(x *respond.Exchange) error {
	form, err := h.Forms.Form(x.Context(), respond.ID[db.FormID](x, "id"))
	if err != nil {
		return err
	}
	if x.By.WorksIn(form.Department) {
		query := x.URL.Query()
		query.Set("form", db.Decimal(form.ID))
		return x.Redirect(link.To(link.Board(x.Department(form.Department))+"/table", query))
	}
	return h.ledger(x)
}

// ledger shows a filter that cannot be read with what is wrong at its field, and no rows.
func (h *Boards) ledger(x *respond.Exchange) error {
	f, filterErr := tableFilter(x)
	if f.Form == 0 {
		return cmp.Or(filterErr, db.ErrNotFound)
	}
	page := db.PageOf(x.PageNumber(), lists.TablePage)
	if x.Field("long") != "" {
		page.Size = lists.LongPage
	}
	ledger, err := h.Lists.Ledger(x.Context(), x.Directory, x.By, f, link.LedgerSort(x.Field("sort")), page)
	if err := cmp.Or(err, filterErr); err != nil {
		if ledger.Form == nil || respond.Status(err) != http.StatusUnprocessableEntity {
			return err
		}
		x.Toast, ledger.Rows = x.Problem(err), nil
	}
	others, err := h.Lists.Ledgers(x.Context(), x.By, f.Scope)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(others, func(other lists.FormName) bool { return other.ID == f.Form }) {
		others = append(others, lists.FormName{ID: f.Form, Title: ledger.Form.Title, Department: ledger.Form.Department})
	}
	return x.Page(deskpage.Ledger(x.View, f, others, &ledger))
}
