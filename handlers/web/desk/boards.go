package desk

import (
	"cmp"
	"errors"
	"strings"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/lists"
	"tasuki/db/org"
	"tasuki/db/reports"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/link"
)

// Boards answers with a department's board, table and calendar.
type Boards struct {
	Tasks *tasks.Store
	Forms *forms.Store
	Lists *lists.Store
}

// ownDepartment is the department that the path names. Anybody outside it gets ErrNotFound.
func ownDepartment(x *respond.Exchange) (*org.Department, error) {
	department, err := x.DepartmentByCode(x.R.PathValue("code"))
	if err != nil || !x.By.WorksIn(department.ID) {
		return nil, db.ErrNotFound
	}
	return department, nil
}

func filterOf(x *respond.Exchange) (lists.Filter, error) {
	department, err := ownDepartment(x)
	if err != nil {
		return lists.Filter{}, err
	}
	return link.Filter(department.ID, x.URL.Query(), x.Today)
}

// Board shows a department's columns.
func (h *Boards) Board(x *respond.Exchange) error {
	f, err := filterOf(x)
	if err != nil {
		return err
	}
	f.Deleted = false
	through := lists.DoneMark{At: link.Read[db.Instant](x.Field("done_at")), ID: link.Read[db.TaskID](x.Field("done_id"))}
	columns, err := h.Lists.Board(x.Context(), x.Directory, x.By, f, through)
	if err != nil {
		return err
	}
	return x.Page(deskpage.Board(x.View, f, columns))
}

// Table shows a page of a department's tasks, or of one form's ledger.
func (h *Boards) Table(x *respond.Exchange) error {
	if x.Field("form") != "" {
		return h.ledger(x)
	}
	f, err := filterOf(x)
	if err != nil {
		return err
	}
	ledgers, err := h.Lists.Ledgers(x.Context(), x.By, f.Scope)
	if err != nil {
		return err
	}
	rows, page, err := h.Lists.Table(x.Context(), x.Directory, x.By, f, link.Order(x.Field("sort")), x.PageNumber())
	if err != nil {
		return err
	}
	return x.Page(deskpage.Table(x.View, f, ledgers, rows, page))
}

// Bulk changes the tasks that are ticked in the table.
func (h *Boards) Bulk(x *respond.Exchange) error {
	department, err := ownDepartment(x)
	if err != nil {
		return err
	}
	var refs []tasks.Ref
	for _, ticked := range x.R.PostForm["task"] {
		id, version, _ := strings.Cut(ticked, ":")
		refs = append(refs, tasks.Ref{ID: link.Read[db.TaskID](id), Version: link.Read[int](version)})
	}
	bulk, err := typedBulk(x)
	if err != nil {
		return err
	}
	refuser, err := h.Tasks.ChangeAll(x.Context(), x.By, refs, bulk)
	if refusal, ok := errors.AsType[*db.Error](err); ok && refuser != "" {
		reasons, _ := x.Explain(err)
		return db.Refuse(refusal.Fault, "error.bulk", refuser, reasons)
	}
	if err != nil {
		return err
	}
	x.Toast.Text = x.N("table.changed", len(refs))
	if bulk.Step.Verb == tasks.Delete {
		x.Toast.Text = x.N("table.deleted", len(refs))
	}
	if x.Fragment {
		return x.Update()
	}
	return x.Redirect(link.To(link.Board(department)+"/table", x.URL.Query()))
}

// typedBulk is the button that was pressed, together with whatever was filled in beside it.
func typedBulk(x *respond.Exchange) (bulk tasks.Bulk, err error) {
	form := x.R.PostForm // the query has the table's filters, under some of the same names
	bulk.Fields = tasks.Fields{}
	bulk.Label = form.Get("label")
	for _, field := range []db.Field{db.FieldAssignee, db.FieldPriority, db.FieldDue} {
		if value := form.Get(string(field)); value != "" {
			bulk.Fields[field] = value
		}
	}
	if do := form.Get("do"); do != "edit" {
		bulk.Step.Confirmed = x.Confirmed()
		bulk.Step.Verb, err = db.OneOf(tasks.Verbs, do)
	} else if len(bulk.Fields) == 0 && bulk.Label == "" {
		err = db.Invalid("error.nothing_to_change")
	}
	return bulk, err
}

// Calendar shows a month of a department's deadlines.
func (h *Boards) Calendar(x *respond.Exchange) error {
	f, err := filterOf(x)
	day, dateErr := forms.ReadDate(x.Field("month"), x.Today)
	if err := cmp.Or(err, dateErr); err != nil {
		return err
	}
	f.Deadline = reports.Month(cmp.Or(day, x.Today))
	f.Statuses = append([]db.Status{db.StatusDone}, db.OpenStatuses...)
	days, err := h.Lists.Calendar(x.Context(), x.Directory, x.By, f)
	if err != nil {
		return err
	}
	return x.Page(deskpage.Calendar(x.View, f, days))
}
