package handover

import (
	"context"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/imports"
	"tasuki/db/news"
	"tasuki/db/tasks"
)

// closingBatch is how many tasks one transaction moves, so that others' writes never wait long.
const closingBatch = 400

// CloseDepartment hands a department's people and tasks to its successor. Open tasks get the
// successor's numbers; finished ones keep theirs, and move so that they can still be found.
// The first transaction settles who sees what and whose turn it is. The rest only move tasks.
func (s *Store) CloseDepartment(
	ctx context.Context, by access.Actor, closing, successor db.DepartmentID, consent Consent,
) (Consequences, error) {
	s.closing.Lock()
	defer s.closing.Unlock()
	notices := activity.NewBundle()
	c, err := s.reorganise(ctx, by, consent, reorganisation{
		office:  func(w tasks.Work) error { return w.CloseDepartment(by, closing, successor) },
		work:    func(w tasks.Work) error { return bequeath(w, closing, successor) },
		closing: closing,
		notices: notices,
	})
	if !c.Kept {
		return c, err
	}
	return c, s.moveAll(context.WithoutCancel(ctx), by, closing, notices)
}

// Resume moves the tasks that a crash has left with closed departments.
func (s *Store) Resume(ctx context.Context, _ time.Time) error {
	s.closing.Lock()
	defer s.closing.Unlock()
	dir, err := s.org.Directory(ctx)
	if err != nil {
		return err
	}
	for _, department := range dir.Departments {
		if !department.HandingOver {
			continue
		}
		if err := s.moveAll(ctx, access.Operator, department.ID, activity.NewBundle()); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) moveAll(ctx context.Context, by access.Actor, closed db.DepartmentID, notices *activity.Bundle) error {
	for {
		dir, err := s.org.Directory(ctx)
		if err != nil || !dir.Department(closed).HandingOver {
			return err
		}
		db.LetOthersWrite()
		err = tasks.Write(ctx, s.org, by, func(w tasks.Work) error {
			return w.Bundled(notices, func(w tasks.Work) error { return moveSome(w, closed) })
		})
		if err != nil {
			return err
		}
	}
}

// moveSome moves a batch of a closed department's tasks, and notes if that was the last.
func moveSome(w tasks.Work, closed db.DepartmentID) error {
	left := concerning(closed).Then(db.OrderTasksOldest.SQL()+db.Limit, closingBatch)
	ids, err := db.All[db.TaskID](w.Conn, `SELECT t.id FROM tasks t WHERE `+left.SQL, left.Args...)
	if err != nil {
		return err
	}
	batch := db.Where(`t.id`+db.Among, db.Numbers[db.TaskID](ids))
	if err := w.ChangeEach(batch, inherit(closed, w.Current(closed).ID)); err != nil || len(ids) == closingBatch {
		return err
	}
	return w.FinishHandingOver(closed)
}

func bequeath(w tasks.Work, closing, successor db.DepartmentID) error {
	if err := imports.HandOver(w.Tx, closing, successor); err != nil {
		return err
	}
	if err := activity.HandOverNotes(w.Tx, closing, successor); err != nil {
		return err
	}
	if err := news.HandOver(w.Transaction, closing, successor); err != nil {
		return err
	}
	for _, table := range patternTables {
		if err := table.HandOver(w.Tx, w.Department(closing), successor); err != nil {
			return err
		}
	}
	return moveSome(w, closing)
}

// concerning is the tasks that name a department: as their owner, as the asker, or as a draft's addressee.
func concerning(department db.DepartmentID) db.Clause {
	return tasks.Either(
		access.OwnedBy(department),
		access.AskedBy(department),
		db.Where(`t.addressee_id = ?`, department),
	)
}

func inherit(closing, successor db.DepartmentID) tasks.Rule {
	return func(w tasks.Work, t *tasks.Task) (activity.Event, error) {
		onItsBoard := t.Department == closing && t.SortKey != ""
		wasRequest := t.IsRequest()
		for _, department := range []*db.DepartmentID{&t.Department, &t.Asker, &t.Addressee} {
			if *department == closing {
				*department = successor
			}
		}
		if wasRequest && !t.IsRequest() {
			t.Requested = true // its two sides have become one department, and it still has a requester
		}
		if !onItsBoard {
			return activity.Event{}, nil
		}
		return handedOver, w.Arrive(t, tasks.Arrival{To: successor, Way: tasks.Inherited})
	}
}
