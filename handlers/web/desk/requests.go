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

// NewRequest is the wizard's first step or, once a department is chosen, its second.
func (h *Wizard) NewRequest(x *respond.Exchange) error {
	read := x.Read()
	// A refused form is shown as it was served, with another department that was chosen in it as typed.
	to := cmp.Or(read.Department(ui.Original("to")), read.Department("to"))
	if to == 0 {
		return h.firstStep(x)
	}
	if draft := h.justSaved(x); draft != 0 {
		return x.Redirect(link.Draft(draft) + "/edit")
	}
	if err := x.Department(to).CheckTakesWork(); err != nil && x.R.Method == http.MethodGet {
		return err
	}
	d, err := blankTask(x, h.Tasks)
	if err != nil {
		return err
	}
	var template forms.Form
	if id := link.Read[db.FormID](x.Field("template")); id != 0 {
		if template, err = h.Forms.Form(x.Context(), id); err != nil {
			return err
		}
	}
	d.Creator, d.Asker = x.By.ID, tasks.AskerFor(x.By, to)
	if from := read.Department("from"); x.By.WorksIn(from) && from != to {
		d.Asker = from
	}
	d.TurnTo(x.Department(to))
	proposed := d.Title
	d.Follow(&template.Pattern, x.Directory, x.Today)
	d.Title = cmp.Or(d.Title, proposed)
	return h.secondStep(x, d, template, to)
}

func (h *Wizard) firstStep(x *respond.Exchange) error {
	templates, err := h.Forms.Published(x.Context(), 0)
	if err != nil {
		return err
	}
	if err := forgetSaved(x); err != nil {
		return err
	}
	return x.Page(deskpage.WizardWhom(x.View, templates))
}

// secondStep shows a request's form, and beside it what to expect if it goes to a department.
func (h *Wizard) secondStep(
	x *respond.Exchange, d *tasks.Detail, template forms.Form, to db.DepartmentID,
) (err error) {
	open := d.Row
	open.Confidential = false
	open.TurnTo(x.Department(to))
	outlook := deskpage.Outlook{Sent: *open.AsSent(), Usual: reports.Usual{Days: template.LeadDays}}
	if !outlook.Usual.Known() {
		if outlook.Usual, err = h.Reports.Usual(x.Context(), x.Directory, x.By, d.Asker, to); err != nil {
			return err
		}
	}
	return x.Page(deskpage.WizardWhat(x.View, d, template, outlook))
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
	return h.secondStep(x, d, forms.Form{}, cmp.Or(x.Read().Department("to"), d.Addressee))
}
