package handover

import (
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// Posting is a person as they are to be. They are new if they have no ID.
type Posting struct {
	org.Person
	// Password is set too, unless it is empty.
	Password string
	// Successor takes a post that the change would leave empty.
	Successor db.PersonID
}

// SavePerson adds, changes or transfers a person. They keep the tasks that they are assigned.
func (s *Store) SavePerson(
	ctx context.Context, by access.Actor, p Posting, consent Consent,
) (id db.PersonID, c Consequences, err error) {
	var hash []byte
	if p.Password != "" {
		if hash, err = s.org.Hash(p.Password); err != nil {
			return 0, c, err
		}
	}
	save := func(w tasks.Work) (err error) {
		id, err = w.SavePerson(by, p.Person)
		if err != nil || hash == nil {
			return err
		}
		return w.SetPassword(by, id, hash)
	}
	c, err = s.reorganise(ctx, by, consent, reorganisation{office: save, successor: p.Successor})
	return id, c, err
}

// Reactivate lets a person sign in again, with the posts that they had.
func (s *Store) Reactivate(
	ctx context.Context, by access.Actor, person db.PersonID, consent Consent,
) (Consequences, error) {
	return s.reorganise(ctx, by, consent, reorganisation{
		office: func(w tasks.Work) error { return w.Reactivate(by, person) },
	})
}

// Deactivate shuts a person out and gives their open tasks to a successor or, without one, back to
// their departments. Confidential tasks always go back, to the leads.
func (s *Store) Deactivate(
	ctx context.Context, by access.Actor, leaver, successor db.PersonID, consent Consent,
) (Consequences, error) {
	return s.reorganise(ctx, by, consent, reorganisation{
		office:    func(w tasks.Work) error { return w.Deactivate(by, leaver, successor) },
		successor: successor,
		work:      func(w tasks.Work) error { return relieve(w, leaver, successor) },
	})
}

func relieve(w tasks.Work, leaver, successor db.PersonID) error {
	for _, table := range patternTables {
		if err := table.ReplaceAssignee(w.Tx, leaver, successor); err != nil {
			return err
		}
	}
	if err := w.ChangeEach(assignedTo(leaver), assignInstead(successor)); err != nil {
		return err
	}
	if err := w.ChangeEach(copiesLeftBy(leaver), leaveCopy); err != nil {
		return err
	}
	return w.ChangeEach(awaitedBy(leaver), awaitInstead(successor))
}

// copiesLeftBy is the copies of collections that a person has yet to answer, and those that they alone read
// on the asking side.
func copiesLeftBy(person db.PersonID) db.Clause {
	return tasks.Either(
		db.Where(`t.assignee_id = ? AND t.recipient = ?`, person, access.Person(person)).
			And(db.HasStatus(db.OpenStatuses...)),
		db.Where(`t.creator_id = ? AND t.recipient IS NOT NULL AND t.confidential`, person).And(access.Numbered),
	)
}

// leaveCopy has a copy saved again, which excuses a leaver and finds a reader in an author's place.
func leaveCopy(w tasks.Work, t *tasks.Task) (activity.Event, error) {
	if t.IsPersonal() {
		return activity.Event{Kind: db.EventLapsed}, nil
	}
	return adoptCopy(w, t)
}

// copiesOfRestaffed is the confidential copies that were asked for by a department which had nobody, and has now.
// Their author has left, and there was no lead to read them in their place. One that closes has its successor's.
func copiesOfRestaffed(before, after *org.Directory) db.Clause {
	var restaffed db.Numbers[db.DepartmentID]
	for _, department := range after.Departments {
		if leads := access.Leads(department.ID); after.Held(leads) && !before.Held(leads) {
			restaffed = append(restaffed, department.ID)
		}
	}
	asked := db.Where(`t.asker_id`+db.Among+` AND t.asker_id <> t.department_id`, restaffed)
	return tasks.Either(asked).And(`t.recipient IS NOT NULL AND t.confidential`)
}

// adoptCopy changes nothing itself, since saving a copy finds it a reader.
func adoptCopy(w tasks.Work, t *tasks.Task) (activity.Event, error) {
	if t.AskerIn(w.Directory) == t.Creator {
		return activity.Event{}, nil
	}
	return handedOver, nil
}

func assignedTo(person db.PersonID) db.Clause {
	return db.Where(`t.assignee_id = ? AND t.deleted_at IS NULL`, person).
		And(`t.recipient IS NOT ?`, access.Person(person)).And(db.HasStatus(db.OpenStatuses...)).And(access.Shown)
}

// keepers counts the open tasks that each person still holds in the departments that they have moved out of.
// Those of a department that closes go along with its people.
func keepers(w tasks.Work, earlier *org.Directory) (shares []Share, err error) {
	for _, id := range changeBetween(earlier, w.Directory).people {
		left := slices.DeleteFunc(slices.Clone(earlier.Person(id).Actor.Departments), func(d db.DepartmentID) bool {
			return w.Person(id).Actor.WorksIn(d) || !w.Department(d).Open()
		})
		if len(left) == 0 {
			continue
		}
		held := assignedTo(id).AndClause(db.In("t.department_id", left...))
		count, err := db.One[int](w.Conn, `SELECT count(*) FROM tasks t WHERE `+held.SQL, held.Args...)
		if err != nil {
			return nil, err
		}
		if count > 0 {
			shares = append(shares, Share{id, count})
		}
	}
	return shares, nil
}

// OpenCount tells an admin how many open tasks a person holds, and nothing more about them.
func (s *Store) OpenCount(ctx context.Context, by access.Actor, person db.PersonID) (int, error) {
	if !by.Admin {
		return 0, db.ErrForbidden
	}
	held := tasks.Either(assignedTo(person), access.TurnIs(access.Person(person)).AndClause(handedBack))
	return db.One[int](s.db.Read(ctx), `SELECT count(*) FROM tasks t WHERE `+held.SQL, held.Args...)
}

func assignInstead(successor db.PersonID) tasks.Rule {
	return func(_ tasks.Work, t *tasks.Task) (activity.Event, error) {
		t.Assignee = successor
		if t.Confidential {
			t.Assignee = 0
		}
		return handedOver, nil
	}
}

// awaitedBy is a person's requests that have yet to be finished or withdrawn.
func awaitedBy(person db.PersonID) db.Clause {
	return db.Where(`t.creator_id = ? AND (t.asker_id IS NOT t.department_id OR t.requested)`, person).
		And(`t.recipient IS NULL`).And(db.HasStatus(tasks.Withdraw.Statuses()...)).And(access.Shown)
}

// awaitInstead has the successor watch what a leaver was waiting for. A confidential subtask passes to
// a lead of the department that asked. Otherwise nobody on its parent's side could see or withdraw it.
func awaitInstead(successor db.PersonID) tasks.Rule {
	return func(w tasks.Work, t *tasks.Task) (activity.Event, error) {
		leads := w.Holders(access.Leads(t.Asker))
		if t.Confidential && t.Parent != 0 && len(leads) > 0 {
			t.Creator = leads[0]
			return handedOver, nil
		}
		if !w.Person(successor).Actor.Sees(t.Audience()) {
			return passBack(w, t)
		}
		if err := activity.WatchByDefault(w.Tx, t.ID, successor); err != nil {
			return activity.Event{}, err
		}
		return passBack(w, t)
	}
}
