package desk

import (
	"net/http"

	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/link"
	"tasuki/views/ui"
)

// FinishForm asks for the receiver's answers.
func (h *Tasks) FinishForm(x *respond.Exchange) error {
	d, err := detail(x, h.Tasks, taskID(x))
	if err != nil {
		return err
	}
	if !d.May(x.By, tasks.Finish) || x.R.Method == http.MethodPost && !isAnswering(x) {
		return h.Task(x)
	}
	return x.Page(deskpage.FinishPage(x.View, d))
}

func isAnswering(x *respond.Exchange) bool { return x.Field(deskpage.AnsweringField) != "" }

// Finish finishes a task. Where that takes answers which the form had no place for, it asks for them first.
func (h *Tasks) Finish(x *respond.Exchange) error {
	return withFiles(x, h.Tasks, func(files []tasks.Attachment) error {
		err := h.perform(x, tasks.Finish, files)
		if !tasks.IsUnanswered(err) || isAnswering(x) {
			return err
		}
		if stays(x) || x.Field("show") != "" {
			return x.Redirect(link.Task(taskID(x)) + "/finish")
		}
		d, err := detail(x, h.Tasks, taskID(x))
		if err != nil {
			return err
		}
		x.Refused = ui.Refused{Action: x.R.URL.Path, Input: x.R.PostForm}
		return inPlaceOfTask(x.WithStatus(http.StatusUnprocessableEntity), "/finish", deskpage.FinishPage(x.View, d))
	})
}
