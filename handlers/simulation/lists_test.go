package simulation_test

// These checks are of what people and programs are shown as their turn.

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/lists"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

func (w *world) idsWhere(keep func(*task) bool) (ids []db.TaskID) {
	for _, t := range where(w.tasks, keep) {
		ids = append(ids, t.ID)
	}
	return ids
}

func (w *world) turnOf(id db.PersonID) []db.TaskID {
	return w.idsWhere(func(t *task) bool { return w.holders(t).has(id) && t.HeldUntil == 0 })
}

// digestOf is what is due by the next business day, or has been in the inbox for two, and approvals.
func (w *world) digestOf(id db.PersonID) []db.TaskID {
	tomorrow := w.businessDay(w.today.AddDays(1), 1)
	twoDaysAgo := w.businessDay(w.businessDay(w.today.AddDays(-1), -1).AddDays(-1), -1)
	return w.idsWhere(func(t *task) bool {
		due := t.Deadline != 0 && t.Deadline <= tomorrow
		unclaimed := t.is("inbox") && workday.Of(t.Received.Time().In(Tokyo)) <= twoDaysAgo
		return (t.open() && (due || unclaimed) && t.HeldUntil == 0 || t.is("approval")) && w.holders(t).has(id)
	})
}

func idsOf(lists ...[]tasks.Row) (ids []db.TaskID) {
	for _, row := range slices.Concat(lists...) {
		ids = append(ids, row.ID)
	}
	return ids
}

// listsAgreeOnTurns reads the lists of everybody whose turn has changed, and of one other.
func listsAgreeOnTurns(s *simulation, c *change) {
	other := pick(s.dice, c.after.everybody()...)
	for _, p := range c.after.people {
		if !p.Active {
			delete(s.programs, p.ID) // leaving has ended their token
			continue
		}
		turn := c.after.turnOf(p.ID)
		if p.ID != other && slices.Equal(turn, c.before.turnOf(p.ID)) {
			continue
		}
		agree := func(list string, got, want []db.TaskID) {
			slices.Sort(got)
			s.require(slices.Equal(got, want), "%s of %v has the tasks %v, not %v", list, p, got, want)
		}
		agree("the home page", s.turnAtHome(p.ID), turn)
		agree("the API", s.turnInAPI(p.ID), turn)
		digest := Get(s.Lists.Digest(s.Ctx, s.Dir(), s.As(p.ID), c.after.today)).Must(s.t)
		listed, pressing := idsOf(digest.Overdue, digest.DueSoon, digest.Unclaimed, digest.Approvals), c.after.digestOf(p.ID)
		if digest.More {
			pressing = where(pressing, func(id db.TaskID) bool { return slices.Contains(listed, id) })
		}
		agree("the digest", listed, pressing)
		visible := s.As(p.ID).Visible()
		agree("the sight", read[db.TaskID](s, `SELECT t.id FROM tasks t WHERE `+visible.SQL, visible.Args...),
			c.after.idsWhere(func(t *task) bool { return c.after.readers(t).has(p.ID) }))
	}
}

func (s *simulation) turnAtHome(id db.PersonID) []db.TaskID {
	agenda := Get(s.Lists.Agenda(s.Ctx, s.As(id))).Must(s.t)
	whole := func(pile lists.Pile, shown lists.Section) (rows []tasks.Row) {
		if !shown.More {
			return shown.Rows
		}
		for number, last := 1, 1; number <= last; number++ {
			found, page, err := s.Lists.Pile(s.Ctx, s.As(id), pile, number)
			OK(s.t, err)
			rows, last = append(rows, found...), page.Last()
		}
		return rows
	}
	return idsOf(whole(lists.PileMine, agenda.MyTurn), whole(lists.PileUnclaimed, agenda.Unclaimed))
}

func (s *simulation) turnInAPI(id db.PersonID) (ids []db.TaskID) {
	if s.programs[id] == nil {
		s.programs[id] = s.Program(s.t, id)
	}
	for cursor, more := "", true; more; more = cursor != "" {
		answer := s.programs[id].Get("/api/v1/turn?limit=30&cursor=" + cursor)
		OK(s.t, answer.Expect(http.StatusOK))
		var page struct {
			Items []struct{ ID db.TaskID }
			Next  string
		}
		OK(s.t, json.Unmarshal([]byte(answer.Body), &page))
		for _, item := range page.Items {
			ids = append(ids, item.ID)
		}
		cursor = page.Next
	}
	return ids
}

func digestsGoToThoseWithSomethingPressing(s *simulation, c *change) {
	businessMorning := c.after.today != c.before.today && c.after.worksOn(c.after.today)
	for _, p := range c.after.people {
		owed := businessMorning && len(c.after.digestOf(p.ID)) > 0
		got := len(where(c.notices, func(n notice) bool { return n == notice{Person: p.ID} }))
		s.require(got == onlyIf(owed, 1), "%v has had %d digests", p, got)
	}
}

// A menu is the counts that a person's pages show, and how many signals they had had by then.
type menu struct {
	counts    string
	signalled uint64
	office    int64
}

// changedCountsAreSignalled is what both an open page and a remembered menu rely on.
func changedCountsAreSignalled(s *simulation, c *change) {
	for _, id := range c.after.everybody() {
		unread := Get(s.Activity.Unread(s.Ctx, s.As(id))).Must(s.t)
		counts := fmt.Sprint(Get(s.Lists.Counts(s.Ctx, s.As(id))).Must(s.t), unread)
		now, last := menu{counts, s.Signalled(id), c.after.Stamp}, s.menus[id]
		unheard := now.signalled == last.signalled && now.office == last.office
		s.require(now.counts == last.counts || !unheard, "the counts of %v have changed unsignalled", c.after.person(id))
		s.menus[id] = now
	}
}
