package tasks

import (
	"cmp"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
)

// MaxChildren is the most subtasks that one task can have.
const MaxChildren = 200

// recount follows a change to a child. The parent's own views change only with its counts, which
// all who see it are shown; any other change is signalled under the child's own key.
func (w Work) recount(before, after *Row) error {
	recounted := before.Parent != after.Parent || before.counted() != after.counted()
	if after.IsCopy() && (recounted || before.Creator != after.Creator) {
		return w.recountCollection(before, after)
	}
	if !recounted {
		return nil
	}
	if before.Parent != after.Parent {
		if err := w.deriveUpward(before.Parent); err != nil {
			return err
		}
	}
	return w.deriveUpward(after.Parent)
}

// deriveUpward recomputes a parent, then its parent, and stops at the first that does not change.
func (w Work) deriveUpward(id db.TaskID) error {
	for visited := map[db.TaskID]bool{}; id != 0 && id != w.deriving && !visited[id]; {
		visited[id] = true
		before, err := loadAny(w.Conn, id)
		if err != nil {
			return err
		}
		after := before
		if !before.derivable() || before.Children.Total == 0 || before.Children.Status() == before.Status {
			w.stale(&before.Row)
			return w.save(&before, &after, activity.Event{}) // having a child can end a hold, in the same status
		}
		if err := w.save(&before, &after, activity.Event{Kind: db.EventDerived}); err != nil {
			return err
		}
		id = after.Parent
	}
	return nil
}

// changeChildren is ChangeEach for what a task does to its subtasks, at any depth. Each person hears of that once.
func (w Work) changeChildren(where db.Clause, rule Rule) error {
	if w.bundle != nil {
		return w.ChangeEach(where, rule)
	}
	return w.Bundled(activity.NewBundle(), func(w Work) error { return w.ChangeEach(where, rule) })
}

// passDown takes a parent's end, and its confidentiality, to its children.
func (w Work) passDown(before, after *Task) error {
	ended := before.Status != after.Status && (after.Status == withdrawn || after.Status == declined)
	hidden := after.Confidential && !before.Confidential
	if !ended && !hidden || after.IsCollection() {
		return nil
	}
	return w.changeChildren(db.Where(`t.parent_id = ?`, after.ID), func(_ Work, child *Task) (activity.Event, error) {
		child.Confidential = child.Confidential || hidden
		if !ended || !slices.Contains(unsettled, child.Status) || child.Deleted() {
			return activity.Event{Kind: db.EventEdited}, nil
		}
		return child.endWithParent(), nil
	})
}

func (r *Row) endWithParent() activity.Event {
	was := r.Status
	r.enter(withdrawn)
	r.EndedFrom = was
	return activity.Event{Kind: db.EventWithdrawn}
}

// revive undoes endWithParent, unless nobody is left to do the work.
func (w Work) revive(child *Task) activity.Event {
	deserted := w.Department(child.Department).CheckTakesWork() != nil || child.IsPersonal() && !w.IsActive(child.Assignee)
	if child.Deleted() || deserted {
		child.EndedFrom = ""
		return activity.Event{}
	}
	child.enter(child.EndedFrom)
	return activity.Event{Kind: db.EventRevived}
}

// reviveChildren brings back the children that were withdrawn with a task, once it is taken on again.
// They come first, so that the task's own status never follows from only some of them. One that cannot
// come back now stays withdrawn for good, and does not hold its parent up, unless it is a step of a procedure.
func (w Work) reviveChildren(before, after *Task) error {
	if !after.TakenOn || before.derivable() || !after.derivable() || after.IsCollection() {
		return nil
	}
	ended := db.Where(`t.parent_id = ? AND t.ended_from <> ''`, after.ID)
	err := w.changeChildren(ended, func(_ Work, child *Task) (activity.Event, error) {
		staffed := w.Department(child.Department).CheckTakesWork() == nil
		if child.IsStep() && !child.Deleted() && after.Status != done && !staffed {
			return activity.Event{}, w.Department(child.Department).CheckTakesWork()
		}
		if after.Status == done {
			child.EndedFrom = ""
			return activity.Event{}, nil
		}
		return w.revive(child), nil
	})
	if err != nil {
		return err
	}
	return w.countChildren(after)
}

func (w Work) countChildren(t *Task) error {
	counts, err := db.One[Children](w.Conn, `SELECT `+childStatuses+` FROM tasks t WHERE t.id = ?`, t.ID)
	counts.Copies = t.IsCollection()
	t.Children = counts
	return err
}

// fitUnderParent checks an edit against the task's place in its tree.
func (w Work) fitUnderParent(before, t *Task) error {
	if t.IsStep() && t.Parent != before.Parent {
		return db.Invalid("error.step_stays")
	}
	if before.Parent != 0 && t.Parent != before.Parent {
		// Taking a subtask away can finish its parent, so it is for those who have the parent.
		former, err := loadAny(w.Conn, before.Parent)
		if err != nil {
			return err
		}
		if !w.By.Sees(former.Audience()) || former.rolesOf(w.By)&receiver == 0 {
			return db.Invalid("error.parent_not_yours")
		}
		t.EndedFrom = "" // it did not end with its next parent
	}
	switch {
	case t.Parent != 0 && t.Parent != before.Parent:
		parent, err := w.parentFor(t.ID, t.Parent)
		t.Confidential = t.Confidential || parent.Confidential
		return err
	case t.Parent != 0 && before.Confidential && !t.Confidential:
		parent, err := loadAny(w.Conn, t.Parent)
		if err == nil && parent.Confidential {
			return db.Invalid("error.confidential_parent")
		}
		return err
	}
	return nil
}

// leaveLapsedParent frees a subtask that comes back to life when its parent can no longer have any.
func (w Work) leaveLapsedParent(t *Task) error {
	if t.Parent == 0 || t.IsCopy() {
		return nil
	}
	parent, err := loadAny(w.Conn, t.Parent)
	if err == nil && (!parent.derivable() || w.Department(parent.Department).CheckTakesWork() != nil) {
		t.Parent = 0
	}
	return err
}

// above is a task, given as the first parameter, and all its ancestors.
const above = `above(id) AS (SELECT ?1
	UNION SELECT parent_id FROM tasks JOIN above USING (id) WHERE parent_id IS NOT NULL)`

// CheckBranch says why the actor cannot give the task one more subtask, if they cannot.
func (r *Row) CheckBranch(by access.Actor) error {
	switch {
	case !r.derivable():
		return db.Invalid("error.parent_not_accepted")
	case !r.MayBranch(by):
		return db.ErrForbidden
	case r.Children.Total >= MaxChildren:
		return db.Invalid("error.too_many_children", db.Decimal(MaxChildren))
	}
	return nil
}

// depthOf counts a task and its ancestors.
func (w Work) depthOf(id db.TaskID) (int, error) {
	return db.One[int](w.Conn, `WITH RECURSIVE `+above+` SELECT count(*) FROM above`, id)
}

var errTooDeep = db.Invalid("error.too_deep", db.Decimal(db.MaxDepth))

// parentFor loads a parent, and checks that it can take a child, which is zero if it is new.
func (w Work) parentFor(child, id db.TaskID) (Task, error) {
	parent, err := load(w.Conn, w.By, id)
	if err := cmp.Or(err, parent.CheckBranch(w.By)); err != nil {
		return parent, err
	}
	type tree struct {
		Depth int
		Cycle bool
	}
	joined, err := db.One[tree](w.Conn, `WITH RECURSIVE `+above+`,
		below(id, level) AS (SELECT ?2, 0
			UNION ALL SELECT c.id, level + 1 FROM tasks c JOIN below ON c.parent_id = below.id WHERE level <= ?3)
		SELECT (SELECT count(*) FROM above) + (SELECT max(level) FROM below) AS depth,
			EXISTS (SELECT 1 FROM above WHERE id = ?2) AS cycle`, parent.ID, child, db.MaxDepth)
	switch {
	case err == nil && joined.Cycle:
		err = db.Invalid("error.cycle")
	case err == nil && joined.Depth > db.MaxDepth:
		err = errTooDeep
	}
	return parent, err
}
