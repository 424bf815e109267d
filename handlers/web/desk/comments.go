package desk

import (
	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
)

// History shows an earlier stretch of a task's history.
func (h *Tasks) History(x *respond.Exchange) error {
	d, err := detail(x, h.Tasks, taskID(x))
	if err != nil {
		return err
	}
	return x.Page(deskpage.HistoryPage(x.View, d))
}

// Comment adds a comment or an internal note, and says so if somebody whom it mentions cannot read it.
func (h *Tasks) Comment(x *respond.Exchange) error {
	internal, err := tasks.ReadSwitch(x.Field(deskpage.InternalField))
	if err != nil {
		return err
	}
	write, warning := h.Tasks.Comment, db.MessageKey("task.unreached")
	if internal {
		write, warning = h.Tasks.Note, "note.unreached"
	}
	unreached, err := write(x.Context(), x.By, taskID(x), x.Field("text"))
	if err != nil {
		return err
	}
	if len(unreached) > 0 {
		x.Tell(warning, x.Names(unreached[:min(len(unreached), 5)]))
		x.Toast.Problem = true
	}
	return h.show(x, taskID(x))
}

// CommentForm lets an author change their comment.
func (h *Tasks) CommentForm(x *respond.Exchange) error {
	comment, err := h.Tasks.OwnComment(x.Context(), x.By, taskID(x), respond.ID[db.EventID](x, "comment"))
	if err != nil {
		return err
	}
	return x.Page(deskpage.CommentPage(x.View, &comment))
}

func typedComment(x *respond.Exchange) (activity.Event, error) {
	version, err := x.Version()
	id := respond.ID[db.EventID](x, "comment")
	return activity.Event{ID: id, Task: taskID(x), Version: version, Text: x.Field("text")}, err
}

// EditComment saves a changed comment.
func (h *Tasks) EditComment(x *respond.Exchange) error {
	comment, err := typedComment(x)
	if err != nil {
		return err
	}
	if err := h.Tasks.EditComment(x.Context(), x.By, comment); db.UnlessRepeated(err) != nil {
		return err
	}
	return h.show(x, comment.Task)
}

// RemoveComment removes a comment.
func (h *Tasks) RemoveComment(x *respond.Exchange) error {
	comment, err := typedComment(x)
	if err != nil {
		return err
	}
	stored, err := h.Tasks.OwnComment(x.Context(), x.By, comment.Task, comment.ID)
	if err != nil {
		return err
	}
	if err := x.Confirm("task.confirm_remove_comment", db.Clip(stored.Text, db.MaxName)); err != nil {
		return err
	}
	if err := h.Tasks.RemoveComment(x.Context(), x.By, comment); err != nil {
		return err
	}
	return h.show(x, comment.Task)
}

// Watch starts or stops watching a task.
func (h *Tasks) Watch(x *respond.Exchange) error {
	read := x.Read()
	watching := read.Switch("watching")
	if read.Err != nil {
		return read.Err
	}
	if err := h.Tasks.Watch(x.Context(), x.By, taskID(x), watching); err != nil {
		return err
	}
	return h.show(x, taskID(x))
}

// Suggest offers people for a half-typed mention.
func (h *Tasks) Suggest(x *respond.Exchange) error {
	return x.Render(deskpage.Suggestions(x.View, x.Field("q")))
}
