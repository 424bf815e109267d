package routines

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/tasks"
)

// Collection is the same questions, to be put to many recipients by one date.
type Collection struct {
	// Department asks. It defaults to the actor's home.
	Department db.DepartmentID
	// Title, Body and WantedBy are as they were typed.
	Title, Body, WantedBy string
	Confidential          bool
	Questions             forms.Questions
	// Handouts have been received, and go out with it.
	Handouts []tasks.Attachment
	Recipients
}

// Collect sends a collection, and gives the task that its asker has for it.
func (s *Store) Collect(
	ctx context.Context, by access.Actor, c Collection, consent tasks.Consent,
) (id db.TaskID, err error) {
	err = tasks.Write(db.WithOutcome(ctx, &id), s.org, by, func(w tasks.Work) error {
		c.Department = cmp.Or(c.Department, w.Person(by.ID).Home)
		if !by.WorksIn(c.Department) {
			return db.ErrForbidden
		}
		t, err := c.task(w)
		if err != nil {
			return err
		}
		id, err = send(w, &t, round{c.Questions, c.Handouts, c.Recipients}, consent)
		return err
	})
	return id, err
}

// task reads what was typed, and names all that is wrong with it at once.
func (c *Collection) task(w tasks.Work) (tasks.Task, error) {
	t := w.Start(c.Department)
	t.Status, t.Department, t.Asker = db.StatusTodo, c.Department, c.Department
	t.Assignee, t.Confidential = w.By.ID, c.Confidential
	var titleErr, bodyErr, dateErr error
	t.Title, titleErr = db.Line("field.title", c.Title, db.MaxTitle)
	t.Body, bodyErr = db.Text("field.body", c.Body, db.MaxBody)
	t.WantedBy, dateErr = forms.ReadDate(c.WantedBy, w.Today(w.Now))
	_, questionsErr := forms.Unlisted(w.Directory, c.Questions)
	_, recipientsErr := c.badges(w.Directory)
	return t, errors.Join(db.AtField(db.FieldTitle, "", titleErr), db.AtField(db.FieldBody, "", bodyErr),
		db.AtField(db.FieldWantedBy, "", dateErr), questionsErr, recipientsErr)
}

// A round is what a collection asks and hands out, and to whom.
type round struct {
	questions forms.Questions
	handouts  []tasks.Attachment
	to        Recipients
}

// send stores a new task as a collection, and gives each recipient their copy.
func send(w tasks.Work, t *tasks.Task, r round, consent tasks.Consent) (db.TaskID, error) {
	form, err := forms.AddUnlisted(w.Transaction, t.Department, r.questions)
	if err != nil {
		return 0, err
	}
	t.Children.Copies = true
	if _, err := w.Add(t, t.Department); err != nil {
		return 0, err
	}
	const record = `INSERT INTO collections (id, form_id, everyone) VALUES (?, ?, ?)`
	if err := w.Exec(record, t.ID, form, r.to.Everyone); err != nil {
		return 0, err
	}
	if err := w.AddHandouts(t.ID, r.handouts); err != nil {
		return 0, err
	}
	return t.ID, w.Bundled(activity.NewBundle(), func(w tasks.Work) error {
		return w.ChangeOne(t.ID, ask(r.to, consent))
	})
}

func (s *Store) change(ctx context.Context, by access.Actor, id db.TaskID, rule tasks.Rule) error {
	return tasks.Write(ctx, s.org, by, func(w tasks.Work) error { return w.ChangeCollection(id, rule) })
}

// AddRecipients sends a collection to more recipients. One who has been excused is asked again, and any other who
// has a copy is passed over.
func (s *Store) AddRecipients(
	ctx context.Context, by access.Actor, id db.TaskID, to Recipients, consent tasks.Consent,
) error {
	return s.change(ctx, by, id, ask(to, consent))
}

// Remind nudges every recipient who has yet to answer, and has not had this business day's nudge. It counts them.
func (s *Store) Remind(ctx context.Context, by access.Actor, id db.TaskID) (reminded int, err error) {
	nudge := func(w tasks.Work, t *tasks.Task) (activity.Event, error) {
		reminded++
		return activity.Event{Kind: db.EventNudged}, w.Nudge(t)
	}
	err = s.change(db.WithOutcome(ctx, &reminded), by, id, func(w tasks.Work, _ *tasks.Task) (activity.Event, error) {
		err := w.ChangeEach(tasks.Remindable(id, w.Calendar, w.Today(w.Now)), nudge)
		if err == nil && reminded == 0 {
			err = db.Invalid("error.nobody_to_remind")
		}
		return activity.Event{}, err
	})
	return reminded, err
}

// Close ends a collection: no answer changes any more, and those outstanding are excused. Reopening it undoes that.
func (s *Store) Close(ctx context.Context, by access.Actor, id db.TaskID, confirmed bool) error {
	return s.change(ctx, by, id, func(_ tasks.Work, t *tasks.Task) (activity.Event, error) {
		if outstanding := t.Children.Total - t.Children.Done; outstanding > 0 && !confirmed {
			return activity.Event{}, db.Unconfirmed("error.confirm_closing", db.Decimal(outstanding))
		}
		t.Close()
		return activity.Event{Kind: db.EventClosed}, nil
	})
}

// ask is the rule that gives a collection a copy for each of some recipients.
func ask(to Recipients, consent tasks.Consent) tasks.Rule {
	return func(w tasks.Work, t *tasks.Task) (event activity.Event, err error) {
		wanted, err := to.badges(w.Directory)
		if err != nil {
			return event, err
		}
		copies, err := newCopies(w, t, wanted)
		if err != nil {
			return event, err
		}
		if err := checkReaders(w, t, copies, consent); err != nil {
			return event, err
		}
		for i := range copies {
			if _, err := w.Add(&copies[i], copies[i].Department); err != nil {
				return event, err
			}
		}
		excused := tasks.CopiesOf(t.ID).And(db.HasStatus(db.StatusWithdrawn)).
			And(`t.recipient`+db.Among, db.Numbers[access.Badge](wanted))
		return event, w.ChangeEach(excused, func(_ tasks.Work, each *tasks.Task) (activity.Event, error) {
			each.AskAgain()
			return activity.Event{Kind: db.EventReopened}, nil
		})
	}
}

// newCopies makes, in memory, a copy for each of some recipients who has none.
func newCopies(w tasks.Work, t *tasks.Task, wanted []access.Badge) (copies []tasks.Task, err error) {
	form, err := tasks.QuestionsOf(w.Conn, t.ID)
	if err != nil {
		return nil, err
	}
	where := tasks.CopiesOf(t.ID)
	asked, err := db.All[access.Badge](w.Conn, `SELECT t.recipient FROM tasks t WHERE `+where.SQL, where.Args...)
	if err != nil {
		return nil, err
	}
	slices.Sort(asked)
	for _, recipient := range wanted {
		if _, has := slices.BinarySearch(asked, recipient); !has {
			copies = append(copies, copyOf(w, t, form.ID, recipient))
		}
	}
	if len(asked)+len(copies) > db.MaxRecipients {
		return nil, errTooManyRecipients
	}
	return copies, tasks.CheckCopiedText(t.Body, len(asked)+len(copies))
}

func copyOf(w tasks.Work, t *tasks.Task, form db.FormID, recipient access.Badge) tasks.Task {
	c := w.Start(recipient.Department())
	c.Parent, c.Recipient, c.FormID, c.Requested = t.ID, recipient, form, true
	c.Title, c.Body, c.WantedBy, c.Priority = t.Title, t.Body, t.WantedBy, t.Priority
	c.Creator, c.Asker, c.Confidential = t.Creator, t.Department, c.Confidential || t.Confidential
	c.Department, c.Assignee = cmp.Or(recipient.Department(), t.Department), recipient.Person()
	c.Creator = c.AskerIn(w.Directory)
	c.AskAgain()
	return c
}
