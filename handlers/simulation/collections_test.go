package simulation_test

// These are the actions and the checks of collections.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/routines"
	"tasuki/db/tasks"
)

// collecting is what a task has from being a collection, or a copy of one.
type collecting struct {
	Collection, Closed bool
	Recipient          int64       // of any copy
	For                db.PersonID // of a person's
	Excused            bool        // by name, and not by the end of its collection
	Handouts           string      // JSON: the names by ID
}

const collectingColumns = `copies IS NOT NULL AS collection, closed, coalesce(recipient, 0) AS recipient,
	iif(recipient % 4 = 1, recipient / 4, 0) AS "for", status = 'withdrawn' AND ended_from = '' AS excused,
	iif(copies IS NULL, '', (SELECT json_group_object(id, name) FROM attachments
		WHERE task_id = t.id AND handout AND removed_at IS NULL)) AS handouts`

func (t *task) takesAnswers() bool { return t.Collection && t.accepted() && !t.Closed }

func (w *world) copies(collection *task) []*task {
	return where(w.tasks, func(t *task) bool { return t.Parent == collection.ID })
}

func consent(confirmed bool) tasks.Consent {
	return (&task{}).consenting(confirmed).Consent
}

// someRecipients picks a few, of whom a department may have closed, and notes in the step whom that names.
func (s *simulation) someRecipients(next *step, secret bool) (to routines.Recipients) {
	for range s.between(1, 3) {
		if s.chance(55) {
			to.People = append(to.People, pick(s.dice, s.now.everybody()...))
			continue
		}
		d := pick(s.dice, s.now.departments...)
		to.Departments = append(to.Departments, d.ID)
		if !secret {
			next.named = append(next.named, s.now.keepers(s.now.current(d.ID))...)
		}
	}
	next.named = append(next.named, to.People...)
	next.says += fmt.Sprintf(" %+v", to)
	return to
}

func sendCollection(s *simulation) *step {
	from := s.somePost()
	c := routines.Collection{
		Department: from.Department, Title: s.word("C"), WantedBy: s.someDate(), Questions: questions[:1],
		Confidential: s.chance(30) || s.now.department(from.Department).Confidential,
	}
	next := &step{by: from.Person, says: fmt.Sprint("collects ", c.Title, ", confidential: ", c.Confidential, ", from")}
	c.Recipients = s.someRecipients(next, c.Confidential)
	next.mayRefuse = func(refusal *db.Error) bool { return refusal.Key == "error.no_members" }
	if s.chance(50) {
		name := s.word("H")
		file := Get(s.Tasks.Receive(tasks.Attachment{Name: name}, strings.NewReader(name))).Must(s.t)
		c.Handouts, next.handsOut = []tasks.Attachment{file}, name
	}
	next.do = func(confirmed bool) (err error) {
		next.task, err = s.Routines.Collect(s.Ctx, s.As(next.by), c, consent(confirmed))
		return err
	}
	return next
}

// runCollection plans a step with a collection that takes answers. It gives no step where there is none.
func (s *simulation) runCollection(says string, excuses ...db.MessageKey) (*task, *step) {
	t := s.someTask(func(t *task) int { return onlyIf(t.takesAnswers(), favoured(t.open())) })
	if t == nil {
		return nil, nil
	}
	by, offered := s.somebodyWho(t, func(t *tasks.Task, id db.PersonID) bool { return t.CheckCollector(s.As(id)) == nil })
	if by == 0 {
		return nil, nil
	}
	mayRefuse := func(refusal *db.Error) bool { return !offered || slices.Contains(excuses, refusal.Key) }
	return t, &step{by: by, task: t.ID, says: says + " " + t.Title, mayRefuse: mayRefuse}
}

func addRecipients(s *simulation) *step {
	t, next := s.runCollection("adds recipients to", "error.no_members")
	if next == nil {
		return nil
	}
	to := s.someRecipients(next, t.Confidential)
	if !t.Confidential { // a department may make its own copy so, and the asking side could see it otherwise
		next.named = append(next.named, s.now.readers(t)...)
	}
	next.asksAgain = true
	next.do = func(confirmed bool) error {
		return s.Routines.AddRecipients(s.Ctx, s.As(next.by), t.ID, to, consent(confirmed))
	}
	return next
}

func remindRecipients(s *simulation) *step {
	t, next := s.runCollection("reminds those outstanding of", "error.nobody_to_remind")
	if next == nil {
		return nil
	}
	next.nudges = true
	next.do = func(bool) error {
		_, err := s.Routines.Remind(s.Ctx, s.As(next.by), t.ID)
		return err
	}
	return next
}

func closeCollection(s *simulation) *step {
	t, next := s.runCollection("closes")
	if next == nil {
		return nil
	}
	next.do = func(confirmed bool) error { return s.Routines.Close(s.Ctx, s.As(next.by), t.ID, confirmed) }
	return next
}

// answerCopy has any reader of a copy try to answer it, or to correct it. Only its recipients can, until it closes.
func answerCopy(s *simulation) *step {
	w := s.now
	t := s.someTask(func(t *task) int {
		return onlyIf(t.Recipient != 0 && t.withReceiver(), favoured(t.open(), w.task(t.Parent).takesAnswers()))
	})
	if t == nil {
		return nil
	}
	receives := func(id db.PersonID) bool { return id == t.Assignee || t.For == 0 && w.members(t.Department).has(id) }
	by := weighted(s.dice, w.readers(t), func(id db.PersonID) int { return favoured(receives(id), receives(id)) })
	fields, allowed := Answering("amount", db.Decimal(s.between(1, 1e6))), receives(by) && w.task(t.Parent).takesAnswers()
	next := &step{by: by, task: t.ID, answers: true, says: fmt.Sprint("answers ", t, " #", t.ID, " ", fields)}
	next.mayRefuse = func(*db.Error) bool { return !allowed }
	next.do = func(bool) (err error) {
		if t.is("done") {
			err = s.Tasks.Edit(s.Ctx, s.As(by), t.ref(), fields)
		} else {
			err = s.Tasks.Perform(s.Ctx, s.As(by), t.ref(), tasks.Step{Verb: tasks.Finish, Fields: fields})
		}
		s.require(err != nil || allowed, "%v was not theirs to answer", t)
		return err
	}
	return next
}

func copiesFollowTheirCollections(s *simulation, c *change) {
	for _, t := range where(c.after.tasks, func(t *task) bool { return t.Recipient != 0 }) {
		parent := c.after.task(t.Parent)
		s.require(t.Title == parent.Title && t.WantedBy == parent.WantedBy, "%v differs from its collection", t)
		s.require(!t.needsSomebody() || parent.takesAnswers(), "%v is awaited, and its collection has ended", t)
		s.require(c.after.needsNoReader(parent) || len(c.after.askingReaders(t)) > 0, "nobody who asks can read %v", t)
		if t.For != 0 {
			s.require(t.Assignee == t.For && t.Department == parent.Department, "%v has been handed on", t)
			s.require(!t.open() || c.after.person(t.For).Active, "%v waits for a leaver", t)
		}
	}
}

// needsNoReader is true of a collection whose department has nobody left.
func (w *world) needsNoReader(collection *task) bool {
	return len(w.members(collection.Department)) == 0
}

func (w *world) askingReaders(t *task) people {
	return where(w.readers(t), func(id db.PersonID) bool { return id == t.Creator || w.members(t.Asker).has(id) })
}

func talliesAreExactForEachReader(s *simulation, c *change) {
	for _, t := range where(c.after.tasks, func(t *task) bool { return t.Collection }) {
		copies := c.after.copies(t)
		if !c.reorganises && !slices.ContainsFunc(append(copies, t), c.touched) {
			continue
		}
		answered := where(copies, func(each *task) bool { return each.is("done") })
		total := 0
		for _, each := range answered {
			amount, _ := strconv.Atoi(each.answers()["amount"]) // none is zero
			total += amount
		}
		somebodyHasAll := false
		for _, id := range c.after.readers(t) {
			tally := s.Tally(s.t, id, t.ID)
			hidden := where(c.after.children(t), func(each *task) bool { return !c.after.readers(each).has(id) })
			got := fmt.Sprint(tally.Children.Total, tally.Children.Done, tally.Hidden())
			want := fmt.Sprint(len(c.after.children(t)), len(answered), len(hidden))
			for _, shown := range tally.Tallies {
				got += " " + shown.Total.String()
			}
			if len(hidden) == 0 {
				want += " " + strconv.Itoa(total)
				somebodyHasAll = true
			}
			s.require(got == want, "the tally of %v is %s for %v, not %s", t, got, c.after.person(id), want)
		}
		s.require(somebodyHasAll || c.after.needsNoReader(t), "nobody can read all the answers to %v", t)
	}
}
