package desk

import (
	"tasuki/db"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/deskpage"
	"tasuki/views/link"
)

func newTask(x *respond.Exchange, department string) (tasks.New, error) {
	read := x.Read()
	n := tasks.New{
		Department: read.Department(department), From: read.Department("from"),
		Form: link.Read[db.FormID](x.Field("form")), Article: link.Read[db.ArticleID](x.Field("article")),
		Confirmed: x.Confirmed(),
	}
	n.Fields = sentFields(x, ownName) // what the form proposed counts as much as what was typed
	return n, read.Err
}

// blankTask is what a form for a new task starts from: nothing, or the article that the address names.
func blankTask(x *respond.Exchange, store *tasks.Store) (d *tasks.Detail, err error) {
	d = &tasks.Detail{}
	d.Department = x.Person.Home
	d.Priority = db.PriorityNormal
	d.Article = link.Read[db.ArticleID](x.Field("article"))
	if d.Article != 0 {
		d.Clipping, err = store.Clipping(x.Context(), d.Article)
		d.Title = db.Clip(d.Clipping.Title, db.MaxTitle)
	}
	return d, err
}

// NewTask shows the form for a task on one of the reader's boards.
func (h *Tasks) NewTask(x *respond.Exchange) error {
	d, err := blankTask(x, h.Tasks)
	if err != nil {
		return err
	}
	return x.Page(deskpage.NewTask(x.View, d))
}

// CreateTask adds a task. A form that sends "stay" is one of many on its page, and is answered there.
func (h *Tasks) CreateTask(x *respond.Exchange) error {
	n, err := newTask(x, "department")
	if err != nil {
		return err
	}
	id, err := h.Tasks.Create(x.Context(), x.By, n)
	parent := link.Read[db.TaskID](x.Field("parent"))
	switch {
	case err != nil:
		return err
	case !stays(x):
		return x.Redirect(link.Task(id))
	case parent != 0:
		return h.show(x, parent)
	case !x.Fragment:
		return x.Redirect(x.Back(link.Board(x.Department(n.Department))))
	}
	x.Tell("task.added", db.Clip(x.Field("title"), db.MaxName))
	return x.Update()
}
