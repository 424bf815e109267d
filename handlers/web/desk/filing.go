package desk

import (
	"errors"

	"tasuki/db"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/link"
)

// sendAtOnce makes what has no draft: a request that is filed to one's own department, or a subtask that stays there.
func (h *Wizard) sendAtOnce(x *respond.Exchange, n tasks.New) error {
	n.For = link.Read[db.PersonID](x.Field(deskpage.ColleagueField))
	if n.For == 0 && isFiling(x) {
		return db.AtField(deskpage.ColleagueField, "", db.Required("task.requester"))
	}
	id, err := h.Tasks.Create(x.Context(), x.By, n)
	if err != nil {
		return err
	}
	t, err := h.Tasks.Task(x.Context(), x.By, id)
	switch {
	case errors.Is(err, db.ErrNotFound):
		tellFirst(x, "wizard.filed_unseen", x.Name(n.For))
		return x.Redirect(link.Board(x.Department(n.Department)))
	case err != nil:
		return err
	case t.Parent != 0:
		return x.Redirect(link.Task(t.Parent))
	case t.Creator == x.By.ID:
		return x.Redirect(link.Draft(id))
	}
	tellFirst(x, "wizard.filed", x.Name(n.For))
	return x.Redirect(link.Task(id))
}

// tellFirst is Tell that keeps what has been said of files that were left out.
func tellFirst(x *respond.Exchange, key db.MessageKey, args ...string) {
	leftOut := x.Toast.Text
	x.Tell(key, args...)
	if leftOut != "" {
		x.Toast.Text += " " + leftOut
	}
}
