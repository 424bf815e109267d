package desk

import (
	"errors"
	"net/http"

	"github.com/a-h/templ"

	"tasuki/db"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/link"
	"tasuki/views/ui"
)

// EditForm shows the form for all of a task's fields.
func (h *Tasks) EditForm(x *respond.Exchange) error {
	d, err := detail(x, h.Tasks, taskID(x))
	if err != nil {
		return err
	}
	return x.Page(deskpage.EditPage(x.View, d, nil))
}

// Edit saves the fields that were changed, or shows the conflict.
func (h *Tasks) Edit(x *respond.Exchange) error {
	return withFiles(x, h.Tasks, func(files []tasks.Attachment) error { return h.edit(x, files) })
}

func (h *Tasks) edit(x *respond.Exchange, files []tasks.Attachment) error {
	ref, err := taskRef(x)
	if err != nil {
		return err
	}
	changed, originals := typedFields(x)
	err = db.UnlessRepeated(h.Tasks.Edit(x.Context(), x.By, ref, changed, files...))
	if errors.Is(err, db.ErrStale) {
		return h.conflict(x, &deskpage.Conflict{Mine: changed, Originals: originals})
	}
	if err != nil {
		return err
	}
	return h.show(x, ref.ID)
}

func (h *Tasks) conflict(x *respond.Exchange, conflict *deskpage.Conflict) error {
	d, err := detail(x, h.Tasks, taskID(x))
	if err != nil {
		return err
	}
	return inPlaceOfTask(x.WithStatus(http.StatusConflict), "/edit", deskpage.EditPage(x.View, d, conflict))
}

// inPlaceOfTask answers with one of a task's own forms, which has an address below the task's.
func inPlaceOfTask(x *respond.Exchange, address string, page templ.Component) error {
	if x.Fragment {
		x.MoveTo(link.Task(taskID(x)) + address)
		return x.Update(ui.Replace(deskpage.TaskID(taskID(x)), page))
	}
	return x.Page(page)
}
