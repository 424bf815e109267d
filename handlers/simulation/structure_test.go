package simulation_test

// These checks are of trees, columns and numbers.

import (
	"fmt"
	"maps"
	"strings"

	"tasuki/db"
)

func parentsFollowTheirChildren(s *simulation, c *change) {
	for _, t := range where(c.after.tasks, (*task).accepted) {
		if children := c.after.children(t); len(children) > 0 {
			s.require(t.Status == statusFrom(children), "%v is %s, not %s", t, t.Status, statusFrom(children))
		}
	}
}

func childrenEndAndReviveWithTheirParents(s *simulation, c *change) {
	for _, t := range where(c.after.tasks, func(t *task) bool { return t.Parent != 0 }) {
		was, parent, parentWas := c.before.task(t.ID), c.after.task(t.Parent), c.before.task(t.Parent)
		ended := parent.is("withdrawn", "declined") && parent.Status != parentWas.Status || parent.Closed && !parentWas.Closed
		if ended && was.needsSomebody() {
			s.require(t.is("withdrawn"), "%v has outlived its parent", t)
			s.endedWith[t.ID] = t.Parent
		}
		revived := was.is("withdrawn") && !t.is("withdrawn") && t.ID != c.task
		revived = revived && !c.callsFor(t) && !c.asksAgain
		s.require(!revived || s.endedWith[t.ID] == t.Parent, "%v has been revived, and did not end with its parent", t)
		takenOnAgain := parent.accepted() && !parentWas.accepted() && !parentWas.Deleted || parentWas.Closed && !parent.Closed
		if takenOnAgain && s.endedWith[t.ID] == t.Parent {
			// Nothing comes back to a parent that is finished outright, or to a department with nobody.
			excused := t.Deleted || !c.after.needs(t) || t.is("withdrawn") && !c.after.person(t.Creator).Active && t.Form != 0 ||
				len(c.after.members(t.Department)) == 0 || t.For != 0 && !c.after.person(t.For).Active ||
				parent.is("done") && len(c.after.children(parent)) == 0
			s.require(excused || !t.is("withdrawn"), "%v has not been revived with its parent", t)
			delete(s.endedWith, t.ID)
		}
	}
	maps.DeleteFunc(s.endedWith, func(id, parent db.TaskID) bool {
		return !c.after.task(id).is("withdrawn") || c.after.task(id).Parent != parent
	})
}

func openCardsHavePlaces(s *simulation, c *change) {
	type place struct {
		department db.DepartmentID
		column     db.Status
		key        string
	}
	taken := map[place]bool{}
	dropped, followed := c.after.task(c.task), c.after.task(c.follows)
	for _, t := range c.after.tasks {
		s.require(t.onBoard() == (t.Place != "") && len(t.Place) <= 64, "%v is %s, with the key %q", t, t.Status, t.Place)
		at := place{t.Department, t.column(), t.Place}
		s.require(!t.onBoard() || !taken[at], "%v shares its place", t)
		taken[at] = true
		if c.follows != 0 && at.department == dropped.Department && at.column == dropped.column() && !c.touched(t) {
			s.require(t.Place <= followed.Place || t.Place >= dropped.Place, "%v has landed below %v", dropped, t)
		}
	}
	stayed := c.follows != 0 && !c.touched(followed) && followed.column() == dropped.column()
	s.require(!stayed || followed.Place < dropped.Place, "%v has landed above %v", dropped, followed)
}

func numbersHaveNoGapsOrDoubles(s *simulation, c *change) {
	numbers := maps.Clone(c.after.Former.Data)
	maps.Copy(numbers, s.discarded)
	for _, t := range c.after.tasks {
		s.require((t.Addressee != 0 || t.For != 0) == (t.Number == ""), "%v is %s, with the number %q", t, t.Status, t.Number)
		if t.Number == "" {
			continue
		}
		s.require(numbers[t.Number] == 0, "%s has been given twice", t.Number)
		numbers[t.Number] = t.ID
		was := c.before.task(t.ID)
		s.require(was.Number == "" || numbers[was.Number] == t.ID, "%s no longer leads to %v", was.Number, t)
		arrived := t.open() && (was.Number == "" || was.Department != t.Department)
		local := strings.HasPrefix(t.Number, c.after.department(t.Department).Code+"-")
		s.require(!arrived || local, "%v has arrived as %s", t, t.Number)
	}
	for code, last := range c.after.Counters.Data {
		for n := 1; n <= last; n++ {
			s.require(numbers[fmt.Sprint(code, "-", n)] != 0, "%s-%d has been skipped", code, n)
		}
	}
}
