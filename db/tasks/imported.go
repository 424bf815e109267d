package tasks

import (
	"strings"

	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/workday"
)

// Statement is all that a row of a sheet can say of a task. Who asked, and the days, are zero where it does not.
// It is stored as JSON, so its members keep their names.
type Statement struct {
	Title, Body             string
	Status                  db.Status
	Priority                db.Priority
	Labels                  Labels
	Confidential            bool
	Asker                   db.DepartmentID
	Creator, Assignee       db.PersonID
	ReceivedAt, CompletedAt db.Instant
	WantedBy, Due           workday.Date
	Form                    db.FormID
	Answers                 forms.Answers
}

// Statement is what a sheet would say of the task.
func (t *Task) Statement() Statement {
	return Statement{
		Title: t.Title, Body: t.Body, Status: t.Status, Priority: t.Priority, Labels: t.Labels,
		Confidential: t.Confidential, Asker: t.Asker, Creator: t.Creator, Assignee: t.Assignee,
		ReceivedAt: t.ReceivedAt, CompletedAt: t.CompletedAt, WantedBy: t.WantedBy, Due: t.Due,
		Form: t.FormID, Answers: t.Answers,
	}
}

// Restate makes the task what a sheet says, in memory. If that gives it a form, this is the one.
func (t *Task) Restate(s Statement, form *forms.Form) {
	if t.FormID != s.Form {
		t.FormID, t.Form, t.Requested = s.Form, form, s.Form != 0
	}
	t.Answers = s.Answers
	t.enter(s.Status)
	t.Title, t.Body, t.Priority, t.Labels, t.Confidential = s.Title, s.Body, s.Priority, s.Labels, s.Confidential
	t.Asker, t.Creator, t.Assignee = s.Asker, s.Creator, s.Assignee
	t.ReceivedAt, t.CompletedAt, t.WantedBy, t.Due = s.ReceivedAt, s.CompletedAt, s.WantedBy, s.Due
}

// ImportedOn reads tasks to compare them with their rows. It ignores rights, since whoever imports a
// confidential row need not be among its readers.
func ImportedOn(c db.Conn, ids db.Numbers[db.TaskID]) ([]Task, error) {
	return readWhole(c, db.Where(`t.id`+db.Among, ids))
}

// Past is what a task brings with it from outside Tasuki.
type Past struct {
	Arrival
	History []activity.Event
	Import  db.ImportID // that brings it
}

// AddWithPast stores a task as it already is, and tells nobody.
func (w Work) AddWithPast(t *Task, past Past) error {
	if err := w.Arrive(t, past.Arrival); err != nil {
		return err
	}
	if err := w.settle(t); err != nil {
		return err
	}
	notes := []string{string(t.Labels)}
	for _, event := range past.History {
		notes = append(notes, event.Text)
	}
	err := insert(w.Tx, t, t.searchable(strings.Join(notes, "\n")), db.Set("import_id", db.NullIfZero(past.Import)))
	if err != nil {
		return err
	}
	for _, event := range past.History {
		event.Task = t.ID
		if _, err := activity.Log(w.Tx, event); err != nil {
			return err
		}
	}
	return nil
}

// Release takes out of an import those of its tasks that meet a condition on "tasks t", and counts them.
func (w Work) Release(id db.ImportID, where db.Clause) (int, error) {
	update := db.Where(`UPDATE tasks AS t SET import_id = NULL WHERE t.import_id = ?`, id).AndClause(where)
	return w.Count(update.SQL, update.Args...)
}

// DiscardImported deletes up to a number of a hidden import's tasks for good, and counts them.
func DiscardImported(tx *db.Tx, id db.ImportID, limit int) (int, error) {
	return tx.Count(`DELETE FROM tasks WHERE id IN (SELECT id FROM tasks WHERE import_id = ?`+db.Limit+`)`, id, limit)
}
