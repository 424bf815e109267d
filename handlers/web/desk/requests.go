package desk

import (
	"cmp"
	"net/http"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/reports"
	"tasuki/db/search"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/link"
	"tasuki/views/ui"
)

// Wizard takes a request from its first choice to its draft.
type Wizard struct {
	Tasks   *tasks.Store
	Forms   *forms.Store
	Search  *search.Store
	Reports *reports.Store
}

// NewRequest is the wizard's first step or, once a form or a department is chosen, its second.
func (h *Wizard) NewRequest(x *respond.Exchange) error {
	a, err := h.errand(x)
	if err != nil {
		return err
	}
	to, err := h.begin(x, a)
	if err != nil {
		return err
	}
	if to == 0 {
		return h.firstStep(x, a)
	}
	if draft := h.justSaved(x); draft != 0 {
		return x.Redirect(link.Draft(draft) + "/edit")
	}
	if x.R.Method == http.MethodGet {
		if err := x.Department(to).CheckTakesWork(); err != nil {
			return err
		}
		if a.Filing && !x.By.WorksIn(to) {
			return tasks.ErrFilingElsewhere
		}
	}
	chooseRequester(x, a)
	return h.secondStep(x, a, to)
}

// errand reads what a new request is for: an article, a parent, or a colleague.
func (h *Wizard) errand(x *respond.Exchange) (*deskpage.Asking, error) {
	d, err := blankTask(x, h.Tasks)
	if err != nil {
		return nil, err
	}
	d.Status, d.Parent = db.StatusDraft, link.Read[db.TaskID](x.Field("parent"))
	if d.Parent == 0 {
		return &deskpage.Asking{Detail: d, Filing: isFiling(x)}, nil
	}
	parent, err := h.Tasks.Task(x.Context(), x.By, d.Parent)
	if err != nil {
		return nil, err
	}
	d.ParentRow, d.Confidential = &parent.Row, parent.Confidential
	begun := db.Clip(x.Field(deskpage.BegunField), db.MaxTitle)
	d.Title = cmp.Or(begun, d.Title)
	return &deskpage.Asking{Detail: d, Begun: begun}, parent.CheckBranch(x.By)
}

func isFiling(x *respond.Exchange) bool { return x.Field(deskpage.FilingField) != "" }

// begin fills a new request in from the form, the department or the earlier request that was chosen.
// It gives the department, or zero while there is none.
func (h *Wizard) begin(x *respond.Exchange, a *deskpage.Asking) (db.DepartmentID, error) {
	read := x.Read()
	// A refused form is shown as it was served, with another department that was chosen in it as typed.
	to := cmp.Or(read.Department(ui.Original("to")), read.Department("to"))
	formID := link.Read[db.FormID](x.Field("form"))
	earlier, err := h.earlier(x)
	if err != nil {
		return 0, err
	}
	if earlier.ID != 0 {
		to = cmp.Or(to, x.Current(earlier.AsSent().Department).ID)
	}
	if earlier.FormID != 0 && !earlier.Form.Removed {
		formID = earlier.FormID
	}
	var form forms.Form
	if formID != 0 {
		if form, err = h.Forms.Form(x.Context(), formID); err != nil {
			return 0, err
		}
		to = form.Department
	}
	if to == 0 {
		return 0, nil
	}
	a.TurnTo(x.Department(to))
	if formID != 0 {
		a.Use(&form, x.Directory, x.Today)
	}
	if earlier.ID != 0 {
		a.Again, a.Asker = earlier.ID, earlier.Asker
		a.Repeat(&earlier, x.Directory)
	}
	return to, nil
}

// earlier is the request that is being made again, if any.
func (h *Wizard) earlier(x *respond.Exchange) (tasks.Task, error) {
	id := link.Read[db.TaskID](x.Field("again"))
	if id == 0 {
		return tasks.Task{}, nil
	}
	t, err := h.Tasks.Task(x.Context(), x.By, id)
	if err == nil && !t.MayAskAgain(x.By) {
		err = db.ErrForbidden
	}
	return t, err
}

// chooseRequester settles who asks, and from which department. In a filing, that waits for a colleague to be chosen.
func chooseRequester(x *respond.Exchange, a *deskpage.Asking) {
	from := cmp.Or(x.Read().Department("from"), a.Asker)
	a.Creator = x.By.ID
	switch {
	case a.Filing:
		colleague := x.Directory.Person(link.Read[db.PersonID](x.Field(deskpage.ColleagueField)))
		a.Creator, a.Asker = colleague.ID, colleague.Home
	case a.ParentRow != nil:
		a.Asker = a.ParentRow.Department
	case x.By.WorksIn(from) && (from != a.Addressee || a.Requested):
		a.Asker = from
	default:
		a.Asker = a.AskerFor(x.By)
	}
}

func (h *Wizard) firstStep(x *respond.Exchange, a *deskpage.Asking) error {
	found, err := h.Search.Forms(x.Context(), x.Directory, x.By, x.Field("q"))
	if err != nil {
		return err
	}
	if err := forgetSaved(x); err != nil {
		return err
	}
	return x.Page(deskpage.WizardWhom(x.View, a, found))
}

// secondStep shows a request's form, and beside it what to expect if it goes to a department.
func (h *Wizard) secondStep(x *respond.Exchange, a *deskpage.Asking, to db.DepartmentID) (err error) {
	open := a.Row
	open.Confidential = a.InheritsSecrecy()
	open.TurnTo(x.Department(to))
	a.Sent = *open.AsSent()
	if open.FormID != 0 {
		a.Usual.Days = a.Form.LeadDays
	}
	if !a.Usual.Known() && !a.AtOnce() {
		if a.Usual, err = h.Reports.Usual(x.Context(), x.Directory, x.By, a.Asker, to); err != nil {
			return err
		}
	}
	return x.Page(deskpage.WizardWhat(x.View, a))
}

// SimilarRequests lists open requests like the one being written.
func (h *Wizard) SimilarRequests(x *respond.Exchange) error {
	cards, err := h.Search.Similar(x.Context(), x.By, x.Read().Department("to"), x.Field("title"))
	if err != nil {
		return err
	}
	return x.Render(deskpage.Similar(x.View, cards))
}

// DraftForm is the wizard's second step for a draft that has been saved.
func (h *Wizard) DraftForm(x *respond.Exchange) error {
	d, err := detail(x, h.Tasks, taskID(x))
	if err != nil {
		return err
	}
	if !d.IsDraft() {
		return x.Redirect(link.Task(d.ID))
	}
	return h.secondStep(x, &deskpage.Asking{Detail: d}, cmp.Or(x.Read().Department("to"), d.Addressee))
}
