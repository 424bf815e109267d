package tasks

import (
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/org"
)

// Detail is all that a task's page shows.
type Detail struct {
	Task
	// ParentRow is nil where there is no parent, or none that the actor may see.
	ParentRow   *Row
	Subtasks    []Row
	Attachments []Attachment
	// Handouts are those of a copy's collection.
	Handouts []Attachment
	History  activity.History
	Watchers []db.PersonID
	Clipping Clipping
	// FormerNumbers are those that it had in other departments.
	FormerNumbers []string
	// earlierMoves are the events from before History that moved the task on.
	earlierMoves []activity.Event
	// HasNotices reports whether the actor has unread notices of the task.
	HasNotices bool
}

// Clipping is the article that a task was started from.
type Clipping struct{ Title, Link, Source string }

// Task gives a task, a deleted one too. It returns ErrNotFound for one that the actor may not see.
func (s *Store) Task(ctx context.Context, by access.Actor, id db.TaskID) (Task, error) {
	return load(s.db.Read(ctx), by, id)
}

// Detail gives a task with its relatives, its files, and its history before an event (zero for the latest).
func (s *Store) Detail(ctx context.Context, by access.Actor, id db.TaskID, before db.EventID) (d Detail, err error) {
	c := s.db.Read(ctx)
	if d.Task, err = load(c, by, id); err != nil {
		return d, err
	}
	// Most tasks have none of these, and one query to learn that is cheaper than one for each.
	has, err := db.One[struct{ Subtasks, Files, Numbers, Notices bool }](c, `SELECT
		EXISTS (SELECT 1 FROM tasks WHERE parent_id = ?1) AS subtasks,
		EXISTS (SELECT 1 FROM attachments WHERE task_id = ?1) AS files,
		EXISTS (SELECT 1 FROM former_numbers WHERE task_id = ?1) AS numbers,
		EXISTS (SELECT 1 FROM notices WHERE task_id = ?1 AND person_id = ?2 AND unread) AS notices`, id, by.ID)
	if err != nil {
		return d, err
	}
	d.HasNotices = has.Notices
	if (has.Subtasks || d.Parent != 0) && !d.IsCollection() { // its copies are in its tally
		if err := d.loadRelatives(c, by); err != nil {
			return d, err
		}
	}
	if has.Files {
		d.Attachments, err = db.All[Attachment](c, `SELECT * FROM attachments f
			WHERE f.task_id = ? AND f.removed_at IS NULL`+db.OrderAttachments.SQL(), id)
		if err != nil {
			return d, err
		}
	}
	if d.IsCopy() {
		if d.Handouts, err = HandoutsOf(c, d.Parent); err != nil {
			return d, err
		}
	}
	if has.Numbers {
		query := `SELECT f.number FROM former_numbers f WHERE f.task_id = ?` + db.OrderFormerNumbers.SQL()
		if d.FormerNumbers, err = db.All[string](c, query, id); err != nil {
			return d, err
		}
	}
	if d.Article != 0 {
		if d.Clipping, err = s.Clipping(ctx, d.Article); err != nil {
			return d, err
		}
	}
	if d.Watchers, err = activity.Watchers(c, id, d.involved()); err != nil {
		return d, err
	}
	if d.History, err = activity.HistoryOf(c, by, id, before); err != nil {
		return d, err
	}
	if d.History.Earlier && before == 0 {
		d.earlierMoves, err = activity.MovesBefore(c, id, d.History.Events[0].ID)
	}
	return d, err
}

// Course is the latest history, preceded by the earlier events that moved the task on.
func (d *Detail) Course() []activity.Event { return slices.Concat(d.earlierMoves, d.History.Events) }

func (d *Detail) loadRelatives(c db.Conn, by access.Actor) error {
	where := Either(db.Where(`t.parent_id = ?`, d.ID), db.Where(`t.id = ?`, d.Parent)).AndClause(by.Listed())
	rows, err := db.All[Row](c, `SELECT `+RowColumns+` FROM tasks t WHERE `+where.SQL+db.OrderTasksOldest.SQL(),
		where.Args...)
	for i, row := range rows {
		if row.ID == d.Parent {
			d.ParentRow = &rows[i]
		} else {
			d.Subtasks = append(d.Subtasks, row)
		}
	}
	return err
}

// HiddenChildren is how many of the subtasks that count are not the actor's to see.
func (d *Detail) HiddenChildren() int {
	hidden := d.Children.Total
	for _, child := range d.Subtasks {
		if !child.IsDraft() && child.Status != withdrawn {
			hidden--
		}
	}
	return hidden
}

// WatchedBy reports whether a person hears of all that happens to the task.
func (d *Detail) WatchedBy(person db.PersonID) bool { return slices.Contains(d.Watchers, person) }

// WatchersIn lists the watchers who can still see the task.
func (d *Detail) WatchersIn(dir *org.Directory) []db.PersonID {
	return slices.DeleteFunc(slices.Clone(d.Watchers), func(id db.PersonID) bool {
		return !dir.Person(id).Actor.Sees(d.Audience())
	})
}

// LastChange is the latest event that changed a field, if the history at hand has one.
func (d *Detail) LastChange() *activity.Event {
	for i, e := range slices.Backward(d.History.Events) {
		if len(e.Changes.Data) > 0 {
			return &d.History.Events[i]
		}
	}
	return nil
}

// Clipping gives an article as a task would carry it.
func (s *Store) Clipping(ctx context.Context, article db.ArticleID) (Clipping, error) {
	return db.One[Clipping](s.db.Read(ctx), `SELECT a.title, a.link, s.title AS source FROM articles a
		JOIN sources s ON s.id = a.source_id WHERE a.id = ?`, article)
}
