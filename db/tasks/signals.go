package tasks

import (
	"slices"

	"tasuki/db"
)

// stale signals every view of a task to all who could see any of its states.
func (w Work) stale(states ...*Row) {
	for _, t := range states {
		w.stalePage(t)
		w.StaleLists(t)
	}
}

func (w Work) stalePage(t *Row) { w.Stale(db.KeyTask(t.Department, t.ID), w.viewers(t)...) }

// StaleLists signals the lists that a task is on.
func (w Work) StaleLists(t *Row) {
	people := w.viewers(t)
	if t.IsCopy() {
		w.Stale(db.KeyTally(t.Asker, t.Parent), append(w.membersAmong(people, t.Asker), t.Creator)...)
	}
	if t.IsPersonal() {
		w.Stale(db.KeyWork(t.Assignee), t.Assignee)
		return
	}
	w.staleBoard(t)
	if author := w.Person(t.Creator); t.Undelivered() && !author.Actor.WorksIn(t.Department) {
		w.Stale(db.KeyBoard(author.Home), author.ID) // it has followed them there
	}
	if t.IsRequest() {
		w.Stale(db.KeyAsked(t.Asker), w.membersAmong(people, t.Asker)...)
	}
	for _, id := range append(t.involved(), t.Covering(w.Directory)...) {
		if slices.Contains(people, id) {
			w.Stale(db.KeyWork(id), id)
		}
	}
}

func (w Work) staleBoard(t *Row) {
	w.Stale(db.KeyBoard(t.Department), w.membersAmong(w.viewers(t), t.Department)...)
}

func (w Work) viewers(t *Row) []db.PersonID { return t.Viewers(w.Directory) }

func (w Work) membersAmong(people []db.PersonID, department db.DepartmentID) []db.PersonID {
	return slices.DeleteFunc(slices.Clone(people), func(id db.PersonID) bool {
		return !w.Person(id).Actor.WorksIn(department)
	})
}
