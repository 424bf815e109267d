package simulation_test

// These actions move tasks along.

import (
	"fmt"
	"slices"

	"tasuki/db"
	"tasuki/db/tasks"
)

// someTask picks a task that somebody can see. Those in a tree, and those of people who have left, come up most.
func (s *simulation) someTask(weight func(*task) int) *task {
	w := s.now
	hasSubtasks := map[db.TaskID]bool{}
	for _, t := range w.tasks {
		hasSubtasks[t.Parent] = true
	}
	return weighted(s.dice, w.tasks, func(t *task) int {
		own := weight(t)
		if own == 0 || len(w.readers(t)) == 0 {
			return 0
		}
		orphaned := !w.person(t.Creator).Active || t.Assignee != 0 && !w.person(t.Assignee).Active
		return own * favoured(!t.Routine, t.Parent != 0 || hasSubtasks[t.ID], orphaned)
	})
}

// somebodyWho picks a reader of a task to whom its page offers something, or now and then anybody at all.
// It gives zero where it is offered to nobody.
func (s *simulation) somebodyWho(t *task, may func(*tasks.Task, db.PersonID) bool) (by db.PersonID, offered bool) {
	readers := s.now.readers(t)
	whole := s.Task(s.t, readers[0], t.ID)
	able := where(readers, func(id db.PersonID) bool { return may(whole, id) })
	if s.chance(4) {
		by = pick(s.dice, s.now.everybody()...)
	} else {
		by = pick(s.dice, able...)
	}
	return by, slices.Contains(able, by)
}

// someDepartment picks an open one other than some. Those with no lead come up most.
func (s *simulation) someDepartment(except ...db.DepartmentID) *department {
	w := s.now
	return weighted(s.dice, w.departments, func(d *department) int {
		weight := 2
		if len(w.leads(d.ID)) == 0 && len(w.members(d.ID)) > 0 {
			weight = 4
		}
		return onlyIf(d.Open && !slices.Contains(except, d.ID), weight)
	})
}

func (t *task) ref() tasks.Ref { return tasks.Ref{ID: t.ID, Version: t.Version} }

func (t *task) consenting(confirmed bool) tasks.Ref {
	ref := t.ref()
	if confirmed {
		ref.Consent = tasks.Confirmed
	}
	return ref
}

// excuses are the refusals that a verb may meet though it was offered. Any other would leave its holder stuck.
var excuses = map[tasks.Verb][]db.MessageKey{
	tasks.Submit: {
		"error.no_members", "error.own_department", "error.parent_not_accepted", "error.forbidden", "error.not_found",
		"error.no_approvers",
	},
	tasks.Resubmit: {"error.no_approvers", "error.no_members"},
	tasks.Approve:  {"error.no_members"},
	tasks.Accept:   {"error.no_members"},
	tasks.Finish:   {"error.accept_first", "error.no_members"},
	tasks.Forward:  {"error.no_members"},
	tasks.Nudge:    {"error.nudged_today"},
	tasks.Reopen:   {"error.no_members", "error.unknown_person"},
	tasks.Restore:  {"error.no_members"},
}

func verb(v tasks.Verb, weight int) action {
	return action{string(v), weight, func(s *simulation) *step { return s.perform(v) }}
}

func (s *simulation) perform(v tasks.Verb) *step {
	w := s.now
	t := s.someTask(func(t *task) int {
		holdsEnded := false
		for _, parent := range s.endedWith {
			holdsEnded = holdsEnded || parent == t.ID
		}
		endsChildren := (v == tasks.Withdraw || v == tasks.Decline) && t.open() && len(w.children(t)) > 0
		possible := t.is(v.Statuses()...) && t.Deleted == (v == tasks.Restore)
		return onlyIf(possible, favoured(holdsEnded, holdsEnded, endsChildren, v == tasks.Forward && t.Confidential))
	})
	if t == nil {
		return nil
	}
	by, offered := s.somebodyWho(t, func(t *tasks.Task, id db.PersonID) bool { return t.May(s.As(id), v) })
	if by == 0 {
		return nil
	}
	taken := tasks.Step{Verb: v, Reason: "理由"}
	next := &step{by: by, task: t.ID, says: fmt.Sprint(v, " ", t), nudges: v == tasks.Nudge}
	switch v {
	case tasks.Submit:
		// The wizard's last step names a form's assignee.
		next.named = append(w.addressed(t.Addressee, w.task(t.Parent).Confidential), t.Assignee)
	case tasks.Hold:
		if t.is("waiting") || s.chance(80) {
			taken.Until = w.today.AddDays(pick(s.dice, 1, 3, 30, 200))
		}
		next.until = taken.Until
		next.says += fmt.Sprint(" until ", taken.Until)
	case tasks.Forward:
		to := s.someDepartment(t.Department, t.Asker)
		if to == nil {
			return nil
		}
		taken.To, next.named = to.ID, w.addressed(to.ID, t.Confidential)
		next.says += " to " + to.Code
	}
	s.completePaperwork(t, &taken, next)
	next.mayRefuse = func(refusal *db.Error) bool { return !offered || slices.Contains(excuses[v], refusal.Key) }
	next.do = func(confirmed bool) error {
		taken.Confirmed = confirmed
		return s.Tasks.Perform(s.Ctx, s.As(by), t.ref(), taken)
	}
	return next
}

// addressed are the readers whom one names by choosing a department. For what is a secret already that is
// only its leads: all the members of a department with none have to be named to the sender.
func (w *world) addressed(to db.DepartmentID, secretAlready bool) people {
	if secretAlready {
		return w.leads(to)
	}
	return w.keepers(to)
}

func drag(s *simulation) *step {
	t := s.someTask(func(t *task) int { return onlyIf(t.open() || t.accepted(), 1) })
	if t == nil {
		return nil
	}
	by, _ := s.somebodyWho(t, func(t *tasks.Task, id db.PersonID) bool { return t.May(s.As(id), tasks.Move) })
	if by == 0 {
		return nil
	}
	to := pick(s.dice, t.column(), db.StatusTodo, db.StatusDoing, db.StatusWaiting, db.StatusDone)
	next := &step{by: by, task: t.ID, says: fmt.Sprint("drags ", t, " to ", to)}
	neighbour := s.someTask(func(other *task) int {
		there := other.onBoard() && other.Department == t.Department && other.column() == to
		return onlyIf(there && other != t && s.now.readers(other).has(by), 1)
	})
	if neighbour != nil {
		next.follows = neighbour.ID
		next.says += " after " + neighbour.Title
	}
	next.do = func(confirmed bool) error {
		_, err := s.Tasks.Move(s.Ctx, s.As(by), t.consenting(confirmed), to, next.follows)
		return err
	}
	return next
}

// bulk takes a task with some relatives and some others, and sets fields, takes a step, or both.
func bulk(s *simulation) *step {
	w := s.now
	v := pick(s.dice, "", tasks.Accept, tasks.Start, tasks.Hold, tasks.Finish,
		tasks.Nudge, tasks.Withdraw, tasks.Delete, tasks.Restore)
	fits := func(t *task) bool {
		return t.Deleted == (v == tasks.Restore) && !t.is("draft") && (v == "" || t.is(v.Statuses()...))
	}
	first := s.someTask(func(t *task) int { return onlyIf(fits(t), 1) })
	if first == nil {
		return nil
	}
	side := first.Department
	if v == tasks.Nudge || v == tasks.Withdraw {
		side = first.Asker
	}
	by := pick(s.dice, where(w.members(side), w.readers(first).has)...)
	if by == 0 {
		return nil
	}
	var chosen []*task
	var refs []tasks.Ref
	for _, t := range w.tasks {
		related := t == first || t.Parent == first.ID || t.ID == first.Parent
		alike := t.Department == first.Department && t.Status == first.Status && t.ID > first.ID && len(refs) < 4
		if (related || alike) && fits(t) && w.readers(t).has(by) {
			chosen, refs = append(chosen, t), append(refs, t.ref())
		}
	}
	change := tasks.Bulk{Fields: tasks.Fields{}, Label: "一括", Step: tasks.Step{Verb: v}}
	next := &step{by: by, nudges: v == tasks.Nudge}
	if v == "" || side == first.Department && s.chance(40) {
		next.named = people{pick(s.dice, w.everybody()...)}
		change.Fields[db.FieldAssignee], change.Fields[db.FieldDue] = w.nameOf(next.named[0]), s.someDate()
	}
	next.says = fmt.Sprintf("takes %v together: %s %v", chosen, v, change.Fields)
	next.do = func(confirmed bool) error {
		change.Step.Confirmed = confirmed
		_, err := s.Tasks.ChangeAll(s.Ctx, s.As(by), refs, change)
		return err
	}
	return next
}

func comment(s *simulation) *step {
	t := s.someTask(func(t *task) int { return onlyIf(!t.Deleted && !t.is("draft"), favoured(t.HeldUntil != 0)) })
	if t == nil {
		return nil
	}
	next := &step{by: pick(s.dice, s.now.readers(t)...), task: t.ID, mentions: pick(s.dice, s.now.everybody()...)}
	text := "@" + s.now.nameOf(next.mentions)
	next.writes = true
	next.says = fmt.Sprint("comments on ", t, ": ", text)
	next.do = func(bool) error {
		_, err := s.Tasks.Comment(s.Ctx, s.As(next.by), t.ID, text)
		return err
	}
	return next
}

func watch(s *simulation) *step {
	t := s.someTask(func(t *task) int { return onlyIf(!t.Deleted, 1) })
	if t == nil {
		return nil
	}
	by, watching := pick(s.dice, s.now.readers(t)...), s.chance(30)
	return &step{by: by, says: fmt.Sprint("watches ", t, ": ", watching), do: func(bool) error {
		return s.Tasks.Watch(s.Ctx, s.As(by), t.ID, watching)
	}}
}
