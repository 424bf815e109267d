// Package simulation_test lives through an office's years, and checks the product's promises after every step.
// What can happen is the table in actions_test.go, and what must hold is the table in checks_test.go.
package simulation_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/db/workday"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
)

var long = flag.Bool("long", false, "simulate more offices, for longer")

// A size is how much is simulated, and how often each action must have succeeded by the end.
type size struct{ offices, steps, successes int }

var (
	quickRun = size{offices: 10, steps: 250, successes: 5}
	longRun  = size{offices: 25, steps: 800, successes: 50}
)

func TestAnOfficeKeepsItsPromisesThroughTheYears(t *testing.T) {
	run := quickRun
	if *long {
		run = longRun
	}
	succeeded, steps, days := map[string]int{}, run.offices*run.steps, 0
	Property(t, run.offices, func(r *rapid.T) {
		whole := live(t, seedsFrom(rapid.Make[seed]().Draw(r, "seed"), run.steps))
		if whole.failure != "" {
			short := shrink(t, whole)
			t.Fatalf("%s, at the end of this story:\n%s", short.failure, strings.Join(short.story, "\n"))
		}
		for _, name := range whole.succeeded {
			succeeded[name]++
		}
		days += whole.days
	})
	t.Logf("%d steps over %d days; these succeeded: %v", steps, days, succeeded)
	total := 0
	for _, a := range actions {
		total += succeeded[a.name]
		if succeeded[a.name] < run.successes {
			t.Errorf("%q succeeded only %d times", a.name, succeeded[a.name])
		}
	}
	for _, round := range []string{roundOfCollection, roundOfProcedure} {
		if succeeded[round] < run.successes {
			t.Errorf("%s came only %d times", round, succeeded[round])
		}
	}
	if total*3 < steps*2 {
		t.Errorf("only %d of %d steps succeeded", total, steps)
	}
}

func TestEveryVerbHasAnAction(t *testing.T) {
	for _, verb := range tasks.Verbs {
		if !slices.ContainsFunc(actions, func(a action) bool { return a.name == string(verb) }) {
			t.Errorf("the verb %q has no action", verb)
		}
	}
}

// A simulation is one office, and what the oracle remembers of its past.
type simulation struct {
	*apptest.Site
	*dice
	t   *life
	now *world

	programs  map[db.PersonID]*drive.Client
	aware     map[db.TaskID]people    // holders of a turn who have been told of it, or took it themselves
	endedWith map[db.TaskID]db.TaskID // the parent with which a subtask was withdrawn
	schedules map[int64]*schedule     // by recurrence
	approvals map[db.TaskID]*approval
	stepsMade map[madeStep]bool
	menus     map[db.PersonID]menu
	notes     []*note
	sheets    []*sheet
	workedOn  map[db.TaskID]bool   // by a person, and so safe from the undoing of an import
	discarded map[string]db.TaskID // by the number that it had until its import was undone
}

func newSimulation(t *life) *simulation {
	s := &simulation{
		Site: apptest.New(t), t: t, programs: map[db.PersonID]*drive.Client{},
		aware: map[db.TaskID]people{}, endedWith: map[db.TaskID]db.TaskID{}, schedules: map[int64]*schedule{},
		approvals: map[db.TaskID]*approval{}, stepsMade: map[madeStep]bool{}, menus: map[db.PersonID]menu{},
		workedOn: map[db.TaskID]bool{}, discarded: map[string]db.TaskID{},
	}
	// The fewer the people, the more often one of them is the last of something.
	OK(t, errors.Join(s.Deactivate(Clerk2, 0), s.Deactivate(Seller2, 0), s.Deactivate(Seller, 0)))
	for department, lead := range map[db.DepartmentID]db.PersonID{GA: GALead, Sales: SalesLead, IT: Engineer} {
		OK(t, s.configure(lead, department, department == Sales))
	}
	s.now = s.observe()
	return s
}

// A step is an action with all its choices made.
type step struct {
	by   db.PersonID // zero for the clock
	says string
	// do is tried unconfirmed first, and confirmed if it asks.
	do func(confirmed bool) error
	// mayRefuse says whether a refusal is in order. Without it, any is.
	mayRefuse func(*db.Error) bool

	named       people // those whom the actor chose, or was shown, as readers
	noteReaders people // those whom a closing's preview named as new readers of notes
	mentions    db.PersonID
	task        db.TaskID // the one that it is about, if any
	follows     db.TaskID // the card after which it is dropped
	form        *pattern  // the one that is filled in
	lifts       bool      // it may end confidentiality
	approves    bool
	answers     bool         // it may change its task's answers
	reorganises bool         // it changes the office, by an admin who sees no tasks
	until       workday.Date // the day to which it holds that task
	writes      bool         // it comments on that task
	asksAgain   bool         // it may bring back copies that were excused
	nudges      bool
	imports     bool // it imports a sheet or undoes that, which tells nobody
	undoes      bool
	saves       string // the title of the recurrence that it saves
	handsOut    string // the name of the file that it gives to that task's recipients
	note        *note  // the one that it writes
}

// A change is a step that has succeeded, between two states of the world.
type change struct {
	*step
	before, after *world
	sent
}

// take takes one step, and checks what has come of it.
func (s *simulation) take(seed seed) {
	s.dice = newDice(seed)
	a, next := s.plan()
	s.t.story = append(s.t.story, fmt.Sprintf("%s %s %s", s.now.today, s.now.nameOf(next.by), next.says))
	began := s.Now()
	s.Signals()
	err := next.do(false)
	if question, ok := errors.AsType[*db.Error](err); ok && question.Fault == db.FaultUnconfirmed {
		s.requireNoChange()
		next.named = append(next.named, s.now.namedIn(question.Args)...)
		s.remark("confirmed")
		err = next.do(true)
	}
	if err != nil {
		s.remark(err.Error())
		refusal, ok := errors.AsType[*db.Error](err)
		s.require(ok && (next.mayRefuse == nil || next.mayRefuse(refusal)), "that should have worked")
		s.requireNoChange()
		return
	}
	c := &change{step: next, before: s.now, after: s.observe(), sent: s.sentSince(began)}
	s.now = c.after
	for _, check := range checks {
		check(s, c)
	}
	s.t.succeeded = append(s.t.succeeded, a.name)
}

// plan draws actions until one is possible. The clock always is.
func (s *simulation) plan() (action, *step) {
	for {
		a := weighted(s.dice, actions, func(a action) int { return a.weight })
		if next := a.plan(s); next != nil {
			return a, next
		}
	}
}

func (s *simulation) remark(outcome string) { s.t.story[len(s.t.story)-1] += " → " + outcome }

func (s *simulation) requireNoChange() {
	s.require(s.observe().equals(s.now), "a refusal or a preview has changed something")
	s.require(len(s.Signals()) == 0, "a refusal or a preview has been signalled")
}

// require ends the office's life, unless something holds.
func (s *simulation) require(holds bool, otherwise string, args ...any) {
	if !holds {
		s.t.Fatal(fmt.Sprintf(otherwise, args...))
	}
}
