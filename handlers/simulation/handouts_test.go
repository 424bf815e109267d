package simulation_test

// These are the action and the check of the files that a collection hands out.

import (
	"io"
	"maps"
	"slices"
	"strings"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/tasks"
)

// handouts gives a collection's by ID. Each file holds its own name.
func (t *task) handouts() map[db.AttachmentID]string {
	return decoded[map[db.AttachmentID]string](t.Handouts)
}

func (t *task) handoutNames() []string { return slices.Sorted(maps.Values(t.handouts())) }

func changeHandouts(s *simulation) *step {
	name := s.word("H")
	t, next := s.runCollection("changes the handouts of")
	if next == nil {
		return nil
	}
	if file := pick(s.dice, slices.Collect(maps.Keys(t.handouts()))...); file != 0 && s.chance(30) {
		next.mayRefuse = nil // it may be somebody else's
		next.do = func(bool) error { return s.Tasks.SetRemoved(s.Ctx, s.As(next.by), t.ID, file, true) }
		return next
	}
	next.handsOut = name
	next.do = func(bool) error {
		file := tasks.Attachment{Name: name, Handout: true}
		return s.Tasks.Attach(s.Ctx, s.As(next.by), t.ID, file, strings.NewReader(name))
	}
	return next
}

// handedTo are those who see a collection, or any of its copies.
func (w *world) handedTo(collection *task) people {
	readers := w.readers(collection)
	for _, each := range w.copies(collection) {
		readers = append(readers, w.readers(each)...)
	}
	return w.active(readers...)
}

func handoutsReachRecipientsAndNobodyElse(s *simulation, c *change) {
	if c.handsOut != "" {
		t := c.after.task(c.task)
		s.require(slices.Contains(t.handoutNames(), c.handsOut), "%v lacks the handout %s", t, c.handsOut)
	}
	for _, t := range where(c.after.tasks, func(t *task) bool { return t.Collection }) {
		if !c.reorganises && !slices.ContainsFunc(append(c.after.copies(t), t), c.touched) {
			continue
		}
		was, readers := c.before.task(t.ID), c.after.handedTo(t)
		if t.Handouts == was.Handouts && slices.Equal(readers, c.before.handedTo(was)) {
			continue
		}
		handouts := t.handouts()
		for id := range was.handouts() {
			if handouts[id] == "" {
				s.require(s.contentOf(id, c.by) == "", "a handout that was taken off %v can still be read", t)
			}
		}
		for id, name := range handouts {
			for _, person := range c.after.everybody() {
				reads := s.contentOf(id, person) == name
				s.require(reads == readers.has(person), "%v reads the handout %s of %v: %t",
					c.after.person(person), name, t, reads)
			}
		}
	}
}

// contentOf is empty for a file that a person cannot open.
func (s *simulation) contentOf(id db.AttachmentID, by db.PersonID) string {
	_, file, err := s.Tasks.Open(s.Ctx, s.As(by), id)
	if err != nil {
		return ""
	}
	defer file.Close()
	return string(Get(io.ReadAll(file)).Must(s.t))
}
