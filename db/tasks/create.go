package tasks

import (
	"cmp"
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/workday"
)

// New is a task to be made.
type New struct {
	// Department is to own it. A subtask defaults to its parent's.
	Department db.DepartmentID
	// From is the department that asks, for someone with several posts. It defaults to the
	// parent's department, and then to the first of theirs that is not being asked.
	From   db.DepartmentID
	Fields Fields
	Form   db.FormID
	// For is the colleague who asks, where somebody at the counter types it for them.
	For     db.PersonID
	Article db.ArticleID
	// Files have been received, and go with it.
	Files []Attachment
	// Confirmed agrees that a confidential subtask is read by all of a department that has no lead.
	Confirmed bool
}

// Create adds a task to one of the actor's own boards. A subtask for a department other than
// its parent's is a request, and is sent at once. So is what is made from a form, or for a colleague.
func (s *Store) Create(ctx context.Context, by access.Actor, n New) (id db.TaskID, err error) {
	err = s.write(db.WithOutcome(ctx, &id), by, func(w Work) error {
		if n.Form != 0 || n.For != 0 {
			id, err = w.Send(n)
			return err
		}
		t, parent, err := w.compose(&n)
		if err != nil {
			return err
		}
		switch {
		case t.Parent != 0 && n.Department != parent.Department:
			t.Asker, t.Status, t.Assignee, t.Due = parent.Department, inbox, 0, 0
			if err := w.checkSpread(&parent.Row, n.Department, n.Confirmed); err != nil {
				return err
			}
		case t.Parent == 0 && !by.WorksIn(n.Department):
			return db.ErrNotFound
		default:
			t.Asker, t.Status = n.Department, todo
		}
		if id, err = w.Add(&t, n.Department); err != nil {
			return err
		}
		return w.attachToNew(id, n.Files)
	})
	return id, err
}

var (
	errNoDepartment  = db.Invalid("error.no_department")
	errOthersForm    = db.Invalid("error.others_form")
	errOwnDepartment = db.Invalid("error.own_department")
)

// Start begins a task for a department: what it is before a form or anything typed shapes it.
func (w Work) Start(department db.DepartmentID) Task {
	var t Task
	t.Version, t.Priority, t.Creator = 1, db.PriorityNormal, w.By.ID
	t.Confidential = w.Department(department).Confidential
	return t
}

// Follow gives a new task what a pattern says, for work that is asked for on a day.
func (t *Task) Follow(p *forms.Pattern, dir *org.Directory, askedOn workday.Date) {
	t.Title, t.Body, t.WantedBy = p.Title, p.Body, p.UsualDate(dir, askedOn)
	t.Confidential = t.Confidential || p.Confidential
	if dir.Person(p.Assignee).Actor.WorksIn(p.Department) {
		t.Assignee = p.Assignee
	}
}

// Use begins a request from a form.
func (t *Task) Use(form *forms.Form, dir *org.Directory, askedOn workday.Date) {
	t.Follow(&form.Pattern, dir, askedOn)
	t.Form, t.FormID, t.Requested, t.Title = form, form.ID, true, form.TitleFor(dir, nil)
}

// fillNew reads what was typed into a new task.
func (w Work) fillNew(t *Task, fields Fields) error {
	blank := *t
	if err := w.fill(t, fields); err != nil {
		return err
	}
	if t.Title == "" {
		return db.AtField(db.FieldTitle, "", db.Required("field.title"))
	}
	others := slices.DeleteFunc(slices.Clone(t.Questions()), func(q forms.Question) bool {
		return !q.Receiver || t.Answers[q.Key] == ""
	})
	if err := refuseEach(others, db.Refuse(db.FaultForbidden, "error.receivers_answer")); err != nil {
		return err
	}
	return w.followAnswers(&blank, t)
}

// compose makes a task from its department's defaults, its form and what was typed, in that order.
func (w Work) compose(n *New) (t, parent Task, err error) {
	parentID, err := w.readTask(n.Fields[db.FieldParent])
	if err == nil && parentID != 0 {
		parent, err = w.parentFor(0, parentID)
	}
	if err != nil {
		return t, parent, err
	}
	var form forms.Form
	if n.Form != 0 {
		if form, err = forms.On(w.Conn, n.Form); err != nil {
			return t, parent, err
		}
	}
	n.Department = cmp.Or(n.Department, form.Department, parent.Department)
	if n.Form != 0 && n.Department != form.Department {
		return t, parent, errOthersForm
	}
	if err := w.Department(n.Department).CheckTakesWork(); err != nil {
		return t, parent, err
	}
	t = w.Start(n.Department)
	t.Status, t.Addressee = draft, n.Department // until it is added
	if form.ID != 0 {
		t.Use(&form, w.Directory, w.Today(w.Now))
	}
	if err := w.fillNew(&t, n.Fields); err != nil {
		return t, parent, err
	}
	t.Confidential = t.Confidential || parent.Confidential
	t.Article = n.Article
	if t.Article != 0 {
		_, err = db.One[bool](w.Conn, `SELECT 1 FROM articles WHERE id = ?`, t.Article)
	}
	return t, parent, err
}

// attachToNew adds the files that came with a new task. They need no line in its history.
func (w Work) attachToNew(id db.TaskID, files []Attachment) error {
	if len(files) == 0 {
		return nil
	}
	return w.ChangeOne(id, func(w Work, t *Task) (activity.Event, error) {
		fields, err := w.takeFiles(t, nil, files)
		if err != nil || len(fields) == 0 {
			return activity.Event{}, err
		}
		return activity.Event{}, w.fillNew(t, fields)
	})
}

// Add stores a new task in a department, with all that follows from that.
func (w Work) Add(t *Task, department db.DepartmentID) (db.TaskID, error) {
	t.Department, t.ReceivedAt = department, w.At()
	if !t.IsDraft() {
		if err := w.Arrive(t, Arrival{To: department, Way: Sent}); err != nil {
			return 0, err
		}
	}
	if err := w.settle(t); err != nil {
		return 0, err
	}
	if err := insert(w.Tx, t, t.searchable(string(t.Labels))); err != nil {
		return 0, err
	}
	w.originals.keep(t.ID, &Row{})
	w.stale(&t.Row)
	event := activity.Event{Kind: db.EventCreated}
	if t.IsRequest() {
		event.Kind = db.EventSubmitted
	}
	if err := w.record(&Task{}, t, event); err != nil {
		return 0, err
	}
	return t.ID, w.recount(&Row{Parent: t.Parent}, &t.Row)
}
