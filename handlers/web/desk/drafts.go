package desk

import (
	"errors"
	"net/http"
	"strings"

	"tasuki/db"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/link"
	"tasuki/views/ui"
)

// SaveDraft saves a new request, with its files, as a draft. One that can have none is sent at once.
func (h *Wizard) SaveDraft(x *respond.Exchange) error {
	return h.withRequest(x, func(n tasks.New) error {
		if x.Field(deskpage.AtOnceField) != "" || isFiling(x) {
			return h.sendAtOnce(x, n)
		}
		// What one department's form proposed does not bind another, whose own confidentiality applies.
		if served := x.Read().Department(ui.Original("to")); served != 0 && served != n.Department {
			n.Form = 0
			if x.Department(n.Department).Confidential {
				n.Fields[db.FieldConfidential] = "true"
			}
		}
		id, err := h.Tasks.Draft(x.Context(), x.By, n)
		if err != nil {
			return err
		}
		if err := leadBackTo(x, id); err != nil {
			return err
		}
		return x.Redirect(link.Draft(id))
	})
}

// EditDraft saves a draft again, and adds files to it.
func (h *Wizard) EditDraft(x *respond.Exchange) error {
	return h.withRequest(x, func(n tasks.New) error {
		ref, err := taskRef(x)
		if err != nil {
			return err
		}
		err = h.Tasks.Readdress(x.Context(), x.By, ref, n.Department, n.Fields, n.Files...)
		if err := db.UnlessRepeated(err); err != nil {
			return err
		}
		return x.Redirect(link.Draft(ref.ID))
	})
}

// withRequest reads the wizard's form for what stores it.
func (h *Wizard) withRequest(x *respond.Exchange, store func(tasks.New) error) error {
	return withFiles(x, h.Tasks, func(files []tasks.Attachment) error {
		n, err := newTask(x, "to")
		if err != nil {
			return err
		}
		n.Files = files
		return store(n)
	})
}

// Submit sends a draft. Its form may have changed since the last step was shown, so a refusal shows that step afresh,
// with a place for whatever is wanted now.
func (h *Tasks) Submit(x *respond.Exchange) error {
	err := h.perform(x, tasks.Submit, nil)
	if !errors.Is(err, db.ErrInvalid) || !x.Fragment || x.Field(deskpage.ReceiptField) == "" {
		return err
	}
	x.Toast = x.Problem(err)
	return h.show(x.WithStatus(http.StatusUnprocessableEntity), taskID(x))
}

// savedCookie names the draft that a browser without scripts has just saved, until it starts another request.
const savedCookie = "tasuki_draft"

// leadBackTo makes Back lead to a new draft's own form, not to a form for another.
func leadBackTo(x *respond.Exchange, id db.TaskID) error {
	x.MoveTo(link.Draft(id) + "/edit")
	if x.Fragment || x.Field(ui.SubmissionField) == "" {
		return nil
	}
	return x.SetCookie(respond.Cookie{Name: savedCookie, Value: startOf(x) + db.Decimal(id)})
}

// startOf tells a new request's form from those that start from something else.
func startOf(x *respond.Exchange) string {
	number := func(name string) string { return db.DecimalOrEmpty(link.Read[int](x.Field(name))) + "/" }
	return number("form") + number("again") + number("parent") + number(deskpage.FilingField)
}

// justSaved is the unsent draft whose form the browser has come back to, if there is one.
func (h *Wizard) justSaved(x *respond.Exchange) db.TaskID {
	id := link.Read[db.TaskID](strings.TrimPrefix(x.Cookie(savedCookie), startOf(x)))
	if id == 0 || x.R.Method != http.MethodGet {
		return 0
	}
	t, err := h.Tasks.Task(x.Context(), x.By, id)
	if err != nil || !t.IsDraft() || t.Deleted() {
		return 0
	}
	return id
}

func forgetSaved(x *respond.Exchange) error {
	if x.Cookie(savedCookie) == "" {
		return nil
	}
	return x.SetCookie(respond.Cookie{Name: savedCookie})
}
