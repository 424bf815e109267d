package desk

import (
	"tasuki/db"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
)

// Answer takes a recipient's answers from their copy's page: it finishes the copy, or corrects one that is finished.
func (h *Tasks) Answer(x *respond.Exchange) error {
	return withFiles(x, h.Tasks, func(files []tasks.Attachment) error {
		ref, err := taskRef(x)
		if err != nil {
			return err
		}
		fields, _ := typedFields(x)
		err = h.Tasks.Perform(x.Context(), x.By, ref, tasks.Step{Verb: tasks.Finish, Fields: fields, Files: files})
		if db.UnlessRepeated(err) != nil {
			return err
		}
		x.Tell("copy.thanks")
		return h.show(x, ref.ID)
	})
}

// AnswerAgain shows answers that were refused, with whatever has happened to their copy meanwhile.
func (h *Tasks) AnswerAgain(x *respond.Exchange) error {
	d, err := detail(x, h.Tasks, taskID(x))
	if err != nil {
		return err
	}
	return inPlaceOfTask(x, "", deskpage.AnswerPage(x.View, d))
}
