package lists

import (
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

const collectionPage = 100

// Collection is how far a collection has got. All but the task's own counts are of the copies that its reader may see.
type Collection struct {
	tasks.Task
	Questions forms.Questions
	Handouts  []tasks.Attachment
	// Tallies sum up the numbers and choices of the copies that have been answered. There are none if a copy is
	// Hidden, since a part would pass for the whole.
	Tallies []Tally

	Outstanding, Answered, Excused db.Numbers[db.TaskID]
	// Personal is how many of those are people's own.
	Personal int
	// Secret is how many of them are confidential.
	Secret int
	// Remindable is how many recipients have yet to answer, and to have this business day's nudge.
	Remindable int
}

// Copies lists the copies, those that are still awaited first.
func (c *Collection) Copies() []db.TaskID { return slices.Concat(c.Outstanding, c.Answered, c.Excused) }

// Hidden is how many of the copies that count are not the reader's to see.
func (c *Collection) Hidden() int { return c.Children.Total - len(c.Outstanding) - len(c.Answered) }

// Collection gives a collection with its totals. Only those who see its own task find it.
func (s *Store) Collection(
	ctx context.Context, dir *org.Directory, by access.Actor, id db.TaskID,
) (*Collection, error) {
	c := s.db.Read(ctx)
	found, err := tasks.WholeOn(c, by, db.Numbers[db.TaskID]{id})
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, db.ErrNotFound
	}
	form, err := tasks.QuestionsOf(c, id)
	if err != nil {
		return nil, err
	}
	today := dir.Today(s.db.Now())
	where := db.Where(`t.form_id = ?`, form.ID).AndClause(by.Visible())
	all, err := db.One[Collection](c, `SELECT
		group_concat(t.id) FILTER (WHERE `+db.LacksStatus(db.StatusDone, db.StatusWithdrawn)+`) AS outstanding,
		group_concat(t.id) FILTER (WHERE `+db.HasStatus(db.StatusDone)+`) AS answered,
		group_concat(t.id) FILTER (WHERE `+db.HasStatus(db.StatusWithdrawn)+`) AS excused,
		count(*) FILTER (WHERE NOT `+access.Numbered+`) AS personal, count(*) FILTER (WHERE t.confidential) AS secret
		FROM tasks t WHERE `+where.SQL, where.Args...)
	if err != nil {
		return nil, err
	}
	for _, ids := range [][]db.TaskID{all.Outstanding, all.Answered, all.Excused} {
		slices.Sort(ids)
	}
	remindable := tasks.Remindable(id, dir.Calendar, today)
	all.Remindable, err = db.One[int](c, `SELECT count(*) FROM tasks t WHERE `+remindable.SQL, remindable.Args...)
	if err != nil {
		return nil, err
	}
	if all.Handouts, err = tasks.HandoutsOf(c, id); err != nil {
		return nil, err
	}
	all.Task, all.Questions = found[0], form.Questions
	if all.Hidden() > 0 {
		return &all, nil
	}
	all.Tallies, err = TallyOn(c, &form, all.Answered, db.KindNumber, db.KindChoice, db.KindChoices)
	return &all, err
}

// Response is where one recipient stands.
type Response struct {
	ID         db.TaskID
	Recipient  access.Badge
	Status     db.Status
	Department db.DepartmentID `db:"department_id"` // that has the copy now
	// Answerer last finished it, if anybody has.
	Answerer   db.PersonID
	AnsweredAt db.Instant `db:"completed_at"`
	// Answers are left out until it is finished, as they are from the totals.
	Answers forms.Answers `db:"-"`
}

// Responses gives a page of a collection's copies.
func (s *Store) Responses(ctx context.Context, of *Collection, number int) ([]Response, db.Page, error) {
	ids := of.Copies()
	page := db.PageOf(number, collectionPage).Counted(len(ids))
	rows, err := responsesOn(s.db.Read(ctx), db.Slice(page, ids))
	return rows, page, err
}

// AllResponses gives every copy of a collection.
func (s *Store) AllResponses(ctx context.Context, of *Collection) ([]Response, error) {
	return responsesOn(s.db.Read(ctx), of.Copies())
}

func responsesOn(c db.Conn, ids db.Numbers[db.TaskID]) ([]Response, error) {
	rows, err := db.All[Response](c, `SELECT t.id, t.recipient, t.status, t.department_id, t.completed_at,
		(SELECT e.actor_id FROM events e WHERE e.task_id = t.id AND e.kind = ?`+db.OrderHistory.SQL()+` LIMIT 1) AS answerer
		FROM json_each(?) wanted CROSS JOIN tasks t ON t.id = wanted.value`+db.OrderAsGiven.SQL(), db.EventFinished, ids)
	if err != nil {
		return nil, err
	}
	answers, err := AnswersOn(c, ids)
	for i := range rows {
		if rows[i].Status == db.StatusDone {
			rows[i].Answers = answers[rows[i].ID]
		}
	}
	return rows, err
}

// CopiesAfter gives the copies of a collection that follow one, the oldest first, with the answers of finished ones.
func (s *Store) CopiesAfter(
	ctx context.Context, by access.Actor, of *Collection, after db.TaskID, limit int,
) (rows []tasks.Row, answers map[db.TaskID]forms.Answers, more bool, err error) {
	ids := slices.DeleteFunc(of.Copies(), func(id db.TaskID) bool { return id <= after })
	slices.Sort(ids)
	ids, more = db.Trim(ids, limit)
	c := s.db.Read(ctx)
	if rows, err = tasks.RowsOn(c, by, ids); err != nil {
		return nil, nil, false, err
	}
	answers, err = AnswersOn(c, slices.DeleteFunc(ids, func(id db.TaskID) bool {
		_, answered := slices.BinarySearch(of.Answered, id)
		return !answered
	}))
	return rows, answers, more, err
}
