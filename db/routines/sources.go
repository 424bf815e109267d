package routines

import (
	"cmp"
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

// Source is what a recurring task sets going: a procedure, a collection or, with neither, a plain task.
// Should it have become unusable by its day, a plain task takes its place, so that no occurrence passes unseen.
type Source struct {
	Form       db.FormID `db:"form_id"`
	Collection db.TaskID `db:"collection_id"`
}

// NamedSource is a Source as a list offers it.
type NamedSource struct {
	Source
	Number, Title string
}

// recentCollections is how many of a department's latest collections are offered, besides those that are repeated.
const recentCollections = 20

// Sources lists, for a department's leads, its procedures and its collections.
func (s *Store) Sources(ctx context.Context, by access.Actor, department db.DepartmentID) ([]NamedSource, error) {
	if err := forms.CheckKeeper(by, department); err != nil {
		return nil, err
	}
	c := s.db.Read(ctx)
	procedures, err := db.All[NamedSource](c, `SELECT m.id AS form_id, m.title FROM forms m WHERE m.department_id = ?1
		AND (NOT m.removed AND nullif(m.design, '') ->> 'steps' IS NOT NULL
			OR m.id IN (SELECT form_id FROM recurrences WHERE department_id = ?1))`+db.OrderForms.SQL(), department)
	if err != nil {
		return nil, err
	}
	const recent = `SELECT t.id FROM tasks t INDEXED BY tasks_collecting
		WHERE t.department_id = ?1 AND t.copies IS NOT NULL AND t.deleted_at IS NULL`
	collections, err := db.All[NamedSource](c, `SELECT t.id AS collection_id, t.number, t.title FROM tasks t
		WHERE t.id IN (SELECT collection_id FROM recurrences WHERE department_id = ?1
			UNION ALL SELECT id FROM (`+recent+db.OrderTasksNewest.SQL()+db.Limit+`))`+db.OrderTasksNewest.SQL(),
		department, recentCollections)
	return append(procedures, collections...), err
}

// checkSource looks at what a recurrence would set going today, and names the readers of a confidential collection.
func checkSource(w tasks.Work, r *Recurrence) error {
	t := r.task(w, w.Today(w.Now))
	if r.Collection != 0 {
		_, recipients, err := repeated(w, r, &t)
		if err != nil {
			return err
		}
		r.Confidential = t.Confidential
		var copies []tasks.Task
		for _, recipient := range recipients {
			copies = append(copies, copyOf(w, &t, 0, recipient))
		}
		return checkReaders(w, &t, copies, r.Consent)
	}
	if r.Form != 0 {
		return useProcedure(w, r, &t)
	}
	return nil
}

// A maker makes the occurrences of one transaction, and remembers the files that it has copied for them.
type maker struct {
	tasks  *tasks.Store
	copied []tasks.Attachment
}

// makeTask makes an occurrence.
func (m *maker) makeTask(w tasks.Work, r *Recurrence, day workday.Date) error {
	t := r.task(w, day)
	switch {
	case r.Collection != 0:
		next, _, err := repeated(w, r, &t)
		if err == nil {
			return m.sendAgain(w, &t, next, r.Collection)
		}
		if len(db.Refusals(err)) == 0 {
			return err
		}
	case r.Form != 0:
		err := useProcedure(w, r, &t)
		if err == nil {
			return start(w, &t)
		}
		if len(db.Refusals(err)) == 0 {
			return err
		}
	}
	t = r.task(w, day)
	_, err := w.Add(&t, r.Department)
	return err
}

// sendAgain sends a round with the handouts that an earlier collection has now.
func (m *maker) sendAgain(w tasks.Work, t *tasks.Task, next round, earlier db.TaskID) (err error) {
	next.handouts, err = m.tasks.CopyHandouts(w.Conn, earlier)
	m.copied = append(m.copied, next.handouts...)
	if err != nil {
		return err
	}
	_, err = send(w, t, next, tasks.Confirmed)
	return err
}

// task is an occurrence as a plain task.
func (r *Recurrence) task(w tasks.Work, day workday.Date) tasks.Task {
	t := w.Start(r.Department)
	t.Status, t.Creator, t.Department, t.Asker = db.StatusTodo, r.Creator, r.Department, r.Department
	// A creator sees their tasks, which one who is no longer a lead must not.
	if leads := w.Holders(access.Leads(r.Department)); !slices.Contains(leads, t.Creator) {
		t.Creator = leads[0]
	}
	t.Follow(&r.Pattern, w.Directory, day)
	t.Due, t.WantedBy = cmp.Or(t.WantedBy, day), 0
	return t
}

// useProcedure makes an occurrence a request from its form. Nobody is there to answer or to be asked for approval,
// but a date that steps are counted from is the occurrence's own.
func useProcedure(w tasks.Work, r *Recurrence, t *tasks.Task) error {
	form, err := forms.On(w.Conn, r.Form)
	if err != nil {
		return err
	}
	t.Form, t.FormID, t.Requested, t.Status = &form, form.ID, true, db.StatusInbox
	t.Confidential = t.Confidential || form.Confidential
	for _, q := range form.Questions.Current() {
		if form.Schedules(q.Key) && q.Asked(t.Answers) {
			t.Answers = t.Answers.With(q.Key, t.Due.String())
		}
	}
	switch missing := t.Unanswered(false); {
	case form.Department != r.Department || form.Removed || len(form.Steps) == 0:
		return db.Invalid("error.not_a_procedure", form.Title)
	case t.NeedsApproval():
		return db.Invalid("error.recurs_with_approval", form.Title)
	case len(missing) > 0:
		return db.Invalid("error.recurs_unanswered", form.Title, missing[0].Label)
	}
	return nil
}

// start adds a procedure, and makes its steps. It waits in the inbox if it or a step is confidential, so that whoever
// accepts it is shown the readers, and also if a step's department has nobody.
func start(w tasks.Work, t *tasks.Task) error {
	waits := t.Confidential || slices.ContainsFunc(t.StepsDue(), func(step forms.Step) bool {
		due := t.StepOf(w.Directory, step, t.Creator, t.Due)
		return due.Confidential || w.Department(due.Department).CheckTakesWork() != nil
	})
	if _, err := w.Add(t, t.Department); err != nil {
		return err
	}
	if waits {
		return nil
	}
	return w.ChangeOne(t.ID, func(_ tasks.Work, t *tasks.Task) (activity.Event, error) {
		t.TakeOn()
		return activity.Event{Kind: db.EventDerived}, nil
	})
}

// repeated makes an occurrence the next round of a collection. It goes to everyone if that did, and otherwise to
// those of its recipients who are still there and were not excused by name.
func repeated(w tasks.Work, r *Recurrence, t *tasks.Task) (next round, badges []access.Badge, err error) {
	earlier, err := db.One[struct{ Everyone, Confidential bool }](w.Conn, `SELECT c.everyone, t.confidential
		FROM collections c JOIN tasks t USING (id) WHERE id = ? AND t.department_id = ?`, r.Collection, r.Department)
	if err != nil {
		return next, nil, err
	}
	t.Creator, t.Confidential = cmp.Or(t.Assignee, t.Creator), t.Confidential || earlier.Confidential
	t.Assignee, t.WantedBy, t.Due = t.Creator, t.Due, 0
	form, err := tasks.QuestionsOf(w.Conn, r.Collection)
	if err != nil {
		return next, nil, err
	}
	asked := tasks.CopiesOf(r.Collection).And(`(t.ended_from <> '' OR ` + db.LacksStatus(db.StatusWithdrawn) + `)`)
	recipients, err := db.All[access.Badge](w.Conn, `SELECT t.recipient FROM tasks t WHERE `+asked.SQL+
		db.OrderTasksOldest.SQL(), asked.Args...)
	if err != nil {
		return next, nil, err
	}
	next.questions, next.to.Everyone = form.Questions, earlier.Everyone
	for _, recipient := range recipients {
		if w.IsActive(recipient.Person()) {
			next.to.People = append(next.to.People, recipient.Person())
		} else if w.Current(recipient.Department()).CheckTakesWork() == nil {
			next.to.Departments = append(next.to.Departments, recipient.Department())
		}
	}
	badges, err = next.to.badges(w.Directory)
	return next, badges, cmp.Or(err, tasks.CheckCopiedText(t.Body, len(badges)))
}
