package simulation_test

import (
	"cmp"
	"reflect"
	"slices"

	"tasuki/db"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// checks are what must hold after every step that has succeeded.
var checks = []func(*simulation, *change){
	openWorkHasAHolderWhoKnows,
	holdersCanAct,
	standInsAreTold,
	departmentsStayStaffed,
	theDirectoryIsAsStored,
	formerAssigneesAndTheMentionedAreTold,
	noticesGoOnlyToReaders,
	listsAgreeOnTurns,
	changedCountsAreSignalled,
	holdsLastUntilTheirDayOrAnAnswer,
	digestsGoToThoseWithSomethingPressing,

	newReadersOfSecretsWereNamed,
	secretsStaySecret,
	patternsStaySecret,
	chatsGetNoSecrets,
	notesStayInTheirDepartment,

	receiversGetWhatWasApproved,
	approvalsWaitOnlyForAllowedApprovers,
	answersChangeOnlyWhenEdited,
	eachStepIsMadeOnce,
	stepsFollowTheirProcedures,
	copiesFollowTheirCollections,
	talliesAreExactForEachReader,
	handoutsReachRecipientsAndNobodyElse,

	importsTellNobodyAndUndoSparesWork,
	parentsFollowTheirChildren,
	childrenEndAndReviveWithTheirParents,
	openCardsHavePlaces,
	numbersHaveNoGapsOrDoubles,
	eachOccurrenceHasOneTask,
}

// touched reports whether a step has changed a task or made it.
func (c *change) touched(t *task) bool { return *t != *c.before.task(t.ID) }

func openWorkHasAHolderWhoKnows(s *simulation, c *change) {
	for _, t := range c.after.tasks {
		if !t.needsSomebody() {
			delete(s.aware, t.ID)
			continue
		}
		holders := c.after.holders(t)
		s.require(len(holders) > 0, "%v is nobody's turn", t)
		caused := !c.reorganises && c.touched(t)
		s.aware[t.ID] = where(holders, func(id db.PersonID) bool {
			return s.aware[t.ID].has(id) || c.told(id, t.ID) || caused && (id == c.by || c.imports)
		})
		s.require(len(s.aware[t.ID]) > 0, "%v is the turn of %v, and none of them has been told", t, holders)
		if c.reorganises {
			untold := holders.without(c.before.holders(c.before.task(t.ID))).without(s.aware[t.ID])
			s.require(len(untold) == 0, "%v has become the turn of %v, who have not been told", t, untold)
		}
	}
}

// holdersCanAct asks that a step is offered. That an offered step then works is asked when it is taken.
func holdersCanAct(s *simulation, c *change) {
	onward := []tasks.Verb{tasks.Approve, tasks.Accept, tasks.Finish, tasks.Resubmit}
	for _, t := range c.after.tasks {
		holders := c.after.holders(t)
		if !t.needsSomebody() || !c.touched(t) && slices.Equal(holders, c.before.holders(t)) {
			continue
		}
		whole := s.Task(s.t, holders[0], t.ID)
		for _, id := range holders {
			by := s.As(id)
			able := slices.ContainsFunc(onward, func(v tasks.Verb) bool { return whole.May(by, v) }) ||
				whole.MayBranch(by) || whole.CheckCollector(by) == nil ||
				t.is("declined") && whole.May(by, tasks.Withdraw) ||
				t.is("approval") && whole.MayEdit(by, db.FieldApprover)
			if t.Confidential && t.is("returned", "declined") && c.after.standIns(t).has(id) {
				able = able || whole.May(by, tasks.Decline) || whole.May(by, tasks.Reopen) // with a receiver's own rights
			}
			s.require(able, "%v is the turn of %v, who can do nothing with it", t, c.after.person(id))
		}
	}
}

func departmentsStayStaffed(s *simulation, c *change) {
	for _, t := range where(c.after.tasks, (*task).onBoard) {
		s.require(len(c.after.members(t.Department)) > 0, "%v is open in a department with nobody", t)
		s.require(t.Assignee == 0 || c.after.person(t.Assignee).Active, "%v is assigned to a leaver", t)
	}
	for _, d := range c.after.openDepartments() {
		s.require(len(c.after.leads(d.ID)) > 0 || len(c.before.leads(d.ID)) == 0, "%v has lost its last lead", d)
	}
}

// theDirectoryIsAsStored compares the copy in memory, which each change only patches, with one that is read afresh.
func theDirectoryIsAsStored(s *simulation, c *change) {
	if c.after.Stamp == c.before.Stamp {
		return
	}
	stored, err := org.NewStore(s.DB).Directory(s.Ctx)
	s.require(err == nil, "the directory cannot be read: %v", err)
	kept := s.Dir()
	same := reflect.DeepEqual(kept.People, stored.People) && reflect.DeepEqual(kept.Departments, stored.Departments)
	s.require(same, "the directory in memory is not the one that is stored")
}

func formerAssigneesAndTheMentionedAreTold(s *simulation, c *change) {
	requireTold := func(id db.PersonID, t *task) {
		owed := id != c.by && !c.imports && !t.is("draft") && c.after.readers(t).has(id)
		s.require(!owed || c.told(id, t.ID), "%v has not been told of %v", c.after.person(id), t)
	}
	requireTold(c.mentions, c.after.task(c.task))
	for _, t := range c.after.tasks {
		former := c.before.task(t.ID).Assignee
		if former != t.Assignee && !slices.Contains(c.after.Unwatched.Data, [2]int64{int64(t.ID), int64(former)}) {
			requireTold(former, t)
		}
	}
}

func noticesGoOnlyToReaders(s *simulation, c *change) {
	for _, n := range where(c.notices, func(n notice) bool { return n.Task != 0 }) {
		t, p := c.after.task(n.Task), c.after.person(n.Person)
		reads := c.after.readers(t).has(p.ID) || c.before.readers(c.before.task(t.ID)).has(p.ID)
		s.require(reads, "%v has been told of %v, and cannot see it", p, t)
		s.require(p.ID != c.by || c.reorganises, "%v has been told of their own step with %v", p, t)
	}
}

func newReadersOfSecretsWereNamed(s *simulation, c *change) {
	for _, t := range where(c.after.tasks, func(t *task) bool { return t.Confidential }) {
		was, named := c.before.task(t.ID), c.named
		switch {
		case was.ID == 0 && c.after.task(t.Parent).Routine && c.by == 0: // a lead chose its recipients, or its steps
			named = slices.Concat(c.after.keepers(t.Department), people{t.Assignee, c.after.task(t.Parent).Creator})
		case was.ID == 0 && t.Routine && c.by == 0: // its department's leads have chosen the assignee
			named = append(c.after.keepers(t.Department), c.before.pattern(t.Title).Assignee)
		case was.ID == 0:
			named = append(people{c.by}, named...)
		}
		unnamed := c.after.readers(t).without(c.before.readers(was)).without(named)
		s.require(len(unnamed) == 0, "%v can be read by %v, who were never named", t, unnamed)
		handedOn := c.reorganises && t.Assignee != 0 && t.Assignee != was.Assignee
		s.require(!handedOn, "%v is confidential, and has been handed to a successor", t)
	}
}

func secretsStaySecret(s *simulation, c *change) {
	for _, t := range where(c.after.tasks, func(t *task) bool { return !t.Confidential }) {
		was := c.before.task(t.ID)
		s.require(!was.Confidential || c.lifts && c.task == t.ID, "%v is no longer confidential", t)
		s.require(!c.after.task(t.Parent).Confidential, "%v is a public part of a confidential task", t)
		if was.ID == 0 {
			from := cmp.Or(c.form, c.before.pattern(t.Title))
			byDefault := t.For == 0 && c.before.department(cmp.Or(t.Addressee, t.Department)).Confidential
			s.require(!from.Confidential && !byDefault, "%v should have started confidential", t)
		}
	}
}

func patternsStaySecret(s *simulation, c *change) {
	for _, was := range where(c.before.patterns, c.before.secret) {
		p := c.after.pattern(was.Title)
		s.require(c.after.secret(p) || c.lifts, "%v is no longer confidential", p)
		chosen := p.Assignee == 0 || p.Assignee == was.Assignee || !c.reorganises && c.named.has(p.Assignee)
		s.require(chosen, "%v is confidential, and has an assignee whom no lead chose", p)
	}
}

func chatsGetNoSecrets(s *simulation, c *change) {
	for _, id := range c.chats {
		s.require(!c.after.task(id).Confidential, "%v is confidential, and is queued for a chat", c.after.task(id))
	}
}
