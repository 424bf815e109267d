package simulation_test

// These actions make tasks and edit them.

import (
	"fmt"
	"strconv"

	"tasuki/db"
	"tasuki/db/tasks"
)

func (s *simulation) someDate() string { return s.now.today.AddDays(s.between(-2, 6)).String() }

// typeInto fills a field in as somebody might, and notes in the step whom that names.
func (s *simulation) typeInto(fields tasks.Fields, name db.Field, next *step) {
	w, field := s.now, tasks.FieldNamed(name)
	switch field.Kind {
	case db.KindLine, db.KindLabels:
		fields[name] = s.word("T")
	case db.KindText:
		next.mentions = pick(s.dice, w.everybody()...)
		fields[name] = "@" + w.nameOf(next.mentions)
	case db.KindChoice:
		fields[name] = pick(s.dice, field.Choices...)
	case db.KindDate:
		fields[name] = s.someDate()
	case db.KindSwitch:
		on := !w.task(next.task).Confidential
		fields[name] = strconv.FormatBool(on)
		next.lifts = name == db.FieldConfidential && !on
	case db.KindPerson:
		fields[name] = ""
		if s.chance(75) {
			chosen := pick(s.dice, w.everybody()...)
			fields[name], next.named = w.nameOf(chosen), append(next.named, chosen)
		}
	case db.KindTask:
		fields[name] = ""
		parent := s.someTask(func(t *task) int {
			return onlyIf(t.accepted() && t.ID != next.task && w.members(t.Department).has(next.by), 1)
		})
		if parent != nil && s.chance(80) {
			fields[name] = parent.Number
		}
	default:
		s.require(false, "nothing can be typed into %q", name)
	}
}

// creation completes a step that makes a task, with a title and some other fields.
func (s *simulation) creation(next *step, n tasks.New, asDraft bool) *step {
	n.Fields[db.FieldTitle] = s.word("T")
	for _, name := range []db.Field{db.FieldBody, db.FieldAssignee, db.FieldWantedBy, db.FieldConfidential} {
		if s.chance(35) {
			s.typeInto(n.Fields, name, next)
		}
	}
	next.says += fmt.Sprint(" for ", s.now.department(n.Department), " ", n.Fields)
	save := s.Tasks.Create
	if asDraft {
		save = s.Tasks.Draft
	}
	next.do = func(confirmed bool) (err error) {
		n.Confirmed = confirmed
		next.task, err = save(s.Ctx, s.As(next.by), n)
		return err
	}
	return next
}

func (s *simulation) somePost() post {
	return pick(s.dice, where(s.now.posts, func(p post) bool { return s.now.person(p.Person).Active })...)
}

func addTask(s *simulation) *step {
	at := s.somePost()
	next := &step{by: at.Person, says: "adds a task", named: s.now.keepers(at.Department)}
	return s.creation(next, tasks.New{Department: at.Department, Fields: tasks.Fields{}}, false)
}

func draftRequest(s *simulation) *step {
	from := s.somePost()
	to := s.someDepartment(from.Department)
	next := &step{by: from.Person, says: fmt.Sprint("drafts from ", s.now.department(from.Department))}
	return s.creation(next, tasks.New{Department: to.ID, From: from.Department, Fields: tasks.Fields{}}, true)
}

func addOwnSubtask(s *simulation) *step { return s.subtask(false, false) }
func askForSubtask(s *simulation) *step { return s.subtask(true, false) }
func draftSubtask(s *simulation) *step  { return s.subtask(true, true) }

func (s *simulation) subtask(elsewhere, asDraft bool) *step {
	w := s.now
	parent := s.someTask(func(t *task) int { return onlyIf(t.accepted(), favoured(len(w.children(t)) < 2)) })
	if parent == nil {
		return nil
	}
	by, _ := s.somebodyWho(parent, func(t *tasks.Task, id db.PersonID) bool { return t.MayBranch(s.As(id)) })
	if by == 0 {
		return nil
	}
	n := tasks.New{Department: parent.Department, Fields: tasks.Fields{db.FieldParent: parent.Number}}
	if elsewhere {
		n.Department = s.someDepartment(parent.Department).ID
	}
	next := &step{by: by, named: w.addressed(n.Department, parent.Confidential && elsewhere)}
	next.says = "adds under " + parent.Title
	if asDraft {
		next.says = "drafts under " + parent.Title
	}
	return s.creation(next, n, asDraft)
}

func readdress(s *simulation) *step {
	t := s.someTask(func(t *task) int { return onlyIf(t.is("draft") && !t.Deleted, favoured(t.Form == 0)) })
	if t == nil {
		return nil
	}
	to := s.someDepartment(t.Asker)
	return &step{by: t.Creator, says: fmt.Sprint("readdresses ", t, " to ", to), do: func(bool) error {
		return s.Tasks.Readdress(s.Ctx, s.As(t.Creator), t.ref(), to.ID, nil)
	}}
}

func editAnyField(s *simulation) *step {
	return s.edit(weighted(s.dice, tasks.Editable(), func(name db.Field) int {
		return favoured(name == db.FieldConfidential || name == db.FieldBody)
	}))
}

func reassign(s *simulation) *step     { return s.edit(db.FieldAssignee) }
func changeParent(s *simulation) *step { return s.edit(db.FieldParent) }

func (s *simulation) edit(name db.Field) *step {
	t := s.someTask(func(t *task) int { return onlyIf(!t.Deleted, favoured(t.open())) })
	if t == nil {
		return nil
	}
	by, _ := s.somebodyWho(t, func(t *tasks.Task, id db.PersonID) bool { return t.MayEdit(s.As(id), name) })
	if by == 0 {
		return nil
	}
	next, fields := &step{by: by, task: t.ID}, tasks.Fields{}
	s.typeInto(fields, name, next)
	if fields[name] == s.Task(s.t, s.now.readers(t)[0], t.ID).Value(name) {
		return nil
	}
	next.says = fmt.Sprint("edits ", t, " ", fields)
	next.do = func(bool) error { return s.Tasks.Edit(s.Ctx, s.As(by), t.ref(), fields) }
	return next
}
