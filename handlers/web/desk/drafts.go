package desk

import (
	"net/http"

	"tasuki/db"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/link"
	"tasuki/views/ui"
)

// SaveDraft saves a new request, with its files, as a draft.
func (h *Wizard) SaveDraft(x *respond.Exchange) error {
	return h.save(x, func(n tasks.New) (db.TaskID, error) {
		// What one department's form proposed does not bind another, whose own confidentiality applies.
		if served := x.Read().Department(ui.Original("to")); served != 0 && served != n.Department {
			n.Form = 0
			if x.Department(n.Department).Confidential {
				n.Fields[db.FieldConfidential] = "true"
			}
		}
		id, err := h.Tasks.Draft(x.Context(), x.By, n)
		if err != nil {
			return 0, err
		}
		return id, leadBackTo(x, id)
	})
}

// EditDraft saves a draft again, and adds files to it.
func (h *Wizard) EditDraft(x *respond.Exchange) error {
	return h.save(x, func(n tasks.New) (db.TaskID, error) {
		ref, err := taskRef(x)
		if err != nil {
			return 0, err
		}
		return ref.ID, db.UnlessRepeated(h.Tasks.Readdress(x.Context(), x.By, ref, n.Department, n.Fields, n.Files...))
	})
}

// save reads the wizard's form, has it stored, and leads to the last step.
func (h *Wizard) save(x *respond.Exchange, store func(tasks.New) (db.TaskID, error)) error {
	return withFiles(x, h.Tasks, func(files []tasks.Attachment) error {
		n, err := newTask(x, "to")
		if err != nil {
			return err
		}
		n.Files = files
		id, err := store(n)
		if err != nil {
			return err
		}
		return x.Redirect(link.Draft(id))
	})
}

// savedCookie names the draft that a browser without scripts has just saved, until it starts another request.
const savedCookie = "tasuki_draft"

// leadBackTo makes Back lead to a new draft's own form, not to a form for another.
func leadBackTo(x *respond.Exchange, id db.TaskID) error {
	x.MoveTo(link.Draft(id) + "/edit")
	if x.Fragment || x.Field(ui.SubmissionField) == "" {
		return nil
	}
	return x.SetCookie(respond.Cookie{Name: savedCookie, Value: db.Decimal(id)})
}

// justSaved is the unsent draft whose form the browser has come back to, if there is one.
func (h *Wizard) justSaved(x *respond.Exchange) db.TaskID {
	id := link.Read[db.TaskID](x.Cookie(savedCookie))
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
