// Package desk answers the pages on which work is asked for and done.
package desk

import (
	"errors"
	"net/http"

	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/link"
	"tasuki/views/ui"
)

// Tasks answers for one task at a time.
type Tasks struct {
	Tasks    *tasks.Store
	Activity *activity.Store
}

func detail(x *respond.Exchange, store *tasks.Store, id db.TaskID) (*tasks.Detail, error) {
	d, err := store.Detail(x.Context(), x.By, id, link.Read[db.EventID](x.Field("before")))
	return &d, err
}

// Task shows a task. Opening it marks its notices as read.
func (h *Tasks) Task(x *respond.Exchange) error {
	d, err := detail(x, h.Tasks, taskID(x))
	if errors.Is(err, db.ErrNotFound) {
		return h.Forwarded(x.WithStatus(http.StatusNotFound))
	}
	if err != nil {
		return err
	}
	if d.IsDraft() {
		return x.Page(deskpage.WizardConfirm(x.View, d))
	}
	if d.HasNotices {
		warnIfUnmarked(h.Activity.MarkTaskRead(x.Context(), x.By, d.ID))
	}
	if x.R.URL.Path == link.Draft(d.ID) {
		return x.Page(deskpage.Sent(x.View, d))
	}
	return x.Page(deskpage.TaskPage(x.View, d))
}

// Forwarded tells those who have forwarded a task out of their own sight where it went.
func (h *Tasks) Forwarded(x *respond.Exchange) error {
	departure, err := h.Tasks.Departure(x.Context(), x.Directory, x.By, taskID(x))
	if err != nil {
		return err
	}
	return x.Page(deskpage.Forwarded(x.View, departure))
}

// TaskByNumber leads from a number, present or former, to its task.
func (h *Tasks) TaskByNumber(x *respond.Exchange) error {
	id, err := h.Tasks.Find(x.Context(), x.By, x.R.PathValue("number"))
	if errors.Is(err, db.ErrNotFound) {
		id, err = h.Tasks.FindDeparted(x.Context(), x.Directory, x.By, x.R.PathValue("number"))
	}
	if err != nil {
		return err
	}
	return x.Redirect(link.Task(id))
}

// show ends an action on a task with that task as it now is.
func (h *Tasks) show(x *respond.Exchange, id db.TaskID) error {
	if !x.Fragment {
		_, err := h.Tasks.Task(x.Context(), x.By, id)
		return afterAction(x, err, func() error { return x.Redirect(link.Task(id)) })
	}
	d, err := detail(x, h.Tasks, id)
	return afterAction(x, err, func() error {
		if d.IsDraft() {
			return x.Update(ui.Update(deskpage.TaskID(id), deskpage.Draft(x.View, d)))
		}
		return x.Update(ui.Update(deskpage.TaskID(id), deskpage.Task(x.View, d)))
	})
}

// afterAction allows for an action, such as giving up a confidential task, that takes a task out of its actor's sight.
func afterAction(x *respond.Exchange, err error, show func() error) error {
	if errors.Is(err, db.ErrNotFound) {
		return x.Done(link.Board(x.Department(x.Person.Home)), "task.out_of_sight")
	}
	if err != nil {
		return err
	}
	return show()
}

func taskID(x *respond.Exchange) db.TaskID { return respond.ID[db.TaskID](x, "id") }

func taskRef(x *respond.Exchange) (tasks.Ref, error) {
	version, err := x.Version()
	return tasks.Ref{ID: taskID(x), Version: version, Consent: consentOf(x)}, err
}
