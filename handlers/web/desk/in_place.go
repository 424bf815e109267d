package desk

import (
	"net/url"
	"strconv"

	"tasuki/db"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/link"
)

// stays reports whether a form is one of many on its page, and is to be answered there.
func stays(x *respond.Exchange) bool { return x.Field("stay") != "" }

// stay answers such a form with its toast alone. The list that it was in reloads by its signal.
func stay(x *respond.Exchange) error {
	if x.Fragment {
		return x.Update()
	}
	return x.Redirect(x.Back("/home"))
}

// performInPlace takes a step from a list. The row may leave at once, so the toast names the task
// and offers the way back: an undo where a move restores it, and else the task with all its verbs.
func (h *Tasks) performInPlace(x *respond.Exchange, ref tasks.Ref, step tasks.Step) error {
	before, err := h.Tasks.Task(x.Context(), x.By, ref.ID)
	if err != nil {
		return err
	}
	if err := h.Tasks.Perform(x.Context(), x.By, ref, step); err != nil {
		return err
	}
	title := db.Clip(before.Title, db.MaxName)
	switch step.Verb {
	case tasks.Accept:
		x.Tell("home.accepted", title)
	case tasks.Approve:
		x.Tell("home.approved", title)
	case tasks.Finish:
		x.Tell("home.finished", title)
	case tasks.Nudge:
		x.Tell("task.nudged")
	default:
		x.Tell("home.stepped", title)
	}
	if before.Status.Accepted() && step.Verb != tasks.Nudge && !before.IsCollection() {
		x.Toast.Undo = link.To(link.Task(ref.ID)+"/move", url.Values{
			"version": {strconv.Itoa(ref.Version + 1)}, "status": {string(before.Status)}, "stay": {"1"},
		})
	} else {
		x.Toast.Task = ref.ID
	}
	return stay(x)
}
