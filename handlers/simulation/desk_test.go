package simulation_test

// These actions and checks are of internal notes, and of holds until a date.

import (
	"fmt"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/activity"
	. "tasuki/db/dbtest"
)

// A note is what the oracle remembers of an internal one.
type note struct {
	task       db.TaskID
	department db.DepartmentID // that wrote it
	word       string
}

func (s *simulation) noteReaders(w *world, n *note) people {
	department := n.department
	for !w.department(department).Open {
		department = w.department(department).Successor
	}
	t := w.task(n.task)
	return where(w.readers(t).without(people{t.Creator, t.Approver}), w.members(department).has)
}

func (t *task) isRequest() bool { return t.Asker != t.Department || t.Requested }

func writeNote(s *simulation) *step {
	w := s.now
	t := s.someTask(func(t *task) int { return onlyIf(t.open() && t.isRequest() && t.For == 0, 1) })
	if t == nil {
		return nil
	}
	written := &note{task: t.ID, department: t.Department, word: s.word("N")}
	readers := s.noteReaders(w, written)
	by := weighted(s.dice, w.readers(t), func(id db.PersonID) int { return favoured(readers.has(id), readers.has(id)) })
	mentioned := pick(s.dice, w.readers(t)...)
	text := written.word + " @" + w.nameOf(mentioned)
	next := &step{by: by, task: t.ID, note: written, says: fmt.Sprint("notes on ", t, ": ", text)}
	if readers.has(mentioned) {
		next.mentions = mentioned
	}
	next.mayRefuse = func(*db.Error) bool { return !readers.has(by) }
	next.do = func(bool) error {
		_, err := s.Tasks.Note(s.Ctx, s.As(by), t.ID, text)
		return err
	}
	return next
}

func notesStayInTheirDepartment(s *simulation, c *change) {
	if c.note != nil {
		readers := s.noteReaders(c.after, c.note)
		s.require(readers.has(c.by), "a note was written by somebody who cannot read it")
		s.require(len(c.chats) == 0 && !c.touched(c.after.task(c.task)), "a note has changed what others see")
		for _, n := range c.notices {
			s.require(readers.has(n.Person), "%v has been told of a note", c.after.person(n.Person))
		}
		for _, signal := range s.Signals() {
			s.require(len(people(signal.People).without(readers)) == 0, "a note was signalled to %v", signal.People)
		}
		s.notes = append(s.notes, c.note)
	}
	for _, n := range s.notes {
		t, readers := c.after.task(n.task), s.noteReaders(c.after, n)
		if n != c.note && !c.touched(t) && !c.reorganises {
			continue
		}
		if len(c.before.openDepartments()) > len(c.after.openDepartments()) {
			unnamed := readers.without(s.noteReaders(c.before, n)).without(c.noteReaders)
			s.require(len(unnamed) == 0, "a closing has opened a note on %v to %v, who were never named", t, unnamed)
		}
		for _, id := range c.after.readers(t) {
			found := len(s.FindTasks(s.t, id, n.word)) > 0
			s.require(found == (readers.has(id) && !t.Deleted), "%v finds a note on %v: %v", c.after.person(id), t, found)
			s.require(s.showsNote(id, n) == readers.has(id), "the history of %v is wrong for %v", t, c.after.person(id))
		}
	}
}

func (s *simulation) showsNote(id db.PersonID, n *note) bool {
	isIt := func(e activity.Event) bool { return strings.HasPrefix(e.Text, n.word) }
	for before := db.EventID(0); ; {
		history := Get(s.Tasks.Detail(s.Ctx, s.As(id), n.task, before)).Must(s.t).History
		if found := slices.ContainsFunc(history.Events, isIt); found || !history.Earlier {
			return found
		}
		before = history.Events[0].ID
	}
}

// requesterWrites reports whether a step is the requester's side writing to whoever has a task.
func (c *change) requesterWrites(t *task) bool {
	if !c.writes || c.task != t.ID || c.by == t.Assignee {
		return false
	}
	if c.by == t.Creator || t.For != 0 {
		return t.isRequest() || t.Assignee != 0
	}
	return c.after.members(t.Asker).has(c.by) && !c.after.members(t.Department).has(c.by)
}

func holdsLastUntilTheirDayOrAnAnswer(s *simulation, c *change) {
	for _, t := range c.after.tasks {
		want := c.before.task(t.ID).HeldUntil
		if c.task == t.ID && c.until != 0 {
			want = c.until
		}
		if want == 0 || !t.is("waiting") || len(c.after.children(t)) > 0 {
			s.require(t.HeldUntil == 0, "%v is held until %v for no reason", t, t.HeldUntil)
			continue
		}
		if t.Deleted {
			continue
		}
		isDue := want <= c.after.today && c.after.today != c.before.today
		nudged := c.nudges && c.touched(t)
		if !isDue && !nudged && !c.requesterWrites(t) {
			s.require(t.HeldUntil == want, "%v is held until %v, not %v", t, t.HeldUntil, want)
			continue
		}
		s.require(t.HeldUntil == 0, "%v is still held", t)
		for _, id := range c.after.holders(t).without(people{c.by}) {
			s.require(c.nudges || c.told(id, t.ID), "%v has not been told that %v is back", c.after.person(id), t)
		}
	}
}
