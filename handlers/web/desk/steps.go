package desk

import (
	"cmp"
	"errors"

	"tasuki/db"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/link"
	"tasuki/views/ui"
)

// Perform makes the handler of a verb.
func (h *Tasks) Perform(verb tasks.Verb) respond.Handler {
	return func(x *respond.Exchange) error { return h.perform(x, verb, nil) }
}

func (h *Tasks) perform(x *respond.Exchange, verb tasks.Verb, files []tasks.Attachment) error {
	ref, err := taskRef(x)
	read := x.Read()
	until, untilErr := tasks.ReadUntil(x.Field("until"), x.Today)
	step := tasks.Step{
		Verb:      verb,
		Reason:    cmp.Or(x.Field("reason"), x.Field("text")), // the reply box is also the comment's
		To:        read.Department("to"),
		Until:     until,
		Confirmed: x.Confirmed(),
		Files:     files,
	}
	step.Fields, _ = typedFields(x)
	if read.Switch(deskpage.InternalField) && step.Reason != "" {
		return db.Invalid("error.note_as_reason") // the requester reads a reason
	}
	if err := cmp.Or(err, read.Err, untilErr); err != nil {
		return err
	}
	if stays(x) {
		return h.performInPlace(x, ref, step)
	}
	if err := h.Tasks.Perform(x.Context(), x.By, ref, step); err != nil {
		return err
	}
	switch verb {
	case tasks.Submit:
		return x.Redirect(ui.Choose(x.Field(deskpage.ReceiptField) != "", link.Draft, link.Task)(ref.ID))
	case tasks.Forward:
		if _, err := h.Tasks.Task(x.Context(), x.By, ref.ID); errors.Is(err, db.ErrNotFound) {
			return x.Redirect(link.Task(ref.ID) + "/forwarded")
		}
	case tasks.Nudge:
		x.Tell("task.nudged")
	}
	return h.show(x, cmp.Or(link.Read[db.TaskID](x.Field("show")), ref.ID))
}

// Move drops a card. One that is dragged to done without the receiver's answers leads to the form for them.
func (h *Tasks) Move(x *respond.Exchange) error {
	ref, err := taskRef(x)
	read := x.Read()
	status := respond.Choice(read, "status", db.Statuses)
	after := db.TaskID(read.Number("after"))
	if err := cmp.Or(err, read.Err); err != nil {
		return err
	}
	moved, err := h.Tasks.Move(x.Context(), x.By, ref, status, after)
	if errors.Is(err, db.ErrStale) {
		return h.movedTooLate(x, ref.ID)
	}
	if tasks.IsUnanswered(err) && x.Fragment {
		return x.Redirect(link.Task(ref.ID) + "/finish")
	}
	if err != nil {
		return err
	}
	if moved.Displaced {
		x.Tell("board.displaced")
	}
	switch {
	case stays(x):
		x.Tell("home.put_back", db.Clip(moved.Title, db.MaxName), x.Status(moved.Status))
		return stay(x)
	case x.Fragment:
		return x.Update(ui.Update(deskpage.CardID(ref.ID), deskpage.Card(x.View, moved.Card, false)))
	case x.By.WorksIn(moved.Department):
		return x.Redirect(link.Board(x.Department(moved.Department)))
	}
	return x.Redirect(link.Task(ref.ID))
}

// movedTooLate is the refusal that says where a card is now.
func (h *Tasks) movedTooLate(x *respond.Exchange, id db.TaskID) error {
	t, err := h.Tasks.Task(x.Context(), x.By, id)
	if err != nil {
		return err
	}
	return db.Refuse(db.FaultStale, "error.stale_move", db.Clip(t.Title, db.MaxName), x.Status(t.Status))
}
