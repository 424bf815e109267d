package deskpage

import (
	"cmp"
	"slices"

	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/tasks"
)

// place is where a stage lies. It is also the stage's class.
type place string

const (
	passed  place = "passed"
	current place = "current"
	ahead   place = "ahead"
	ending  place = "ending" // the task has stopped here
)

// A stage is one leg of a task's relay. Whatever is not known of it is zero.
type stage struct {
	name       db.MessageKey
	place      place
	department db.DepartmentID
	person     db.PersonID
	at         db.Instant // when it was passed, or since when it is current
}

// milestones are the events that a relay is drawn from.
type milestones struct {
	asked    activity.Event
	accepted activity.Event // since it last came into an inbox
	detour   activity.Event // the latest that set it going again
	entered  activity.Event // what gave it its present status
	handed   activity.Event // that, or a later change of assignee
	stopped  activity.Event // what gave it its present status or, later, a new reason for its hold
}

var detours = map[db.EventKind]db.MessageKey{
	db.EventForwarded: "relay.forwarded", db.EventResubmitted: "relay.resubmitted",
	db.EventReopened: "relay.reopened", db.EventRevived: "relay.reopened",
}

func milestonesOf(t *tasks.Row, events []activity.Event) (m milestones) {
	m.asked.At = t.ReceivedAt
	for _, e := range events {
		if e.Kind == db.EventImported {
			e.Actor, e.At = 0, 0 // a sheet tells what has happened, but not when or by whom
		}
		if e.Kind == db.EventLapsed {
			e.Actor = 0 // the admin changed the office, and never saw the task
		}
		status := e.ChangeOf(db.FieldStatus)
		from, to := db.Status(status.From), db.Status(status.To)
		switch {
		case e.Kind == db.EventCreated, e.Kind == db.EventSubmitted, e.Kind == db.EventFiled,
			e.Kind == db.EventReferred && m.asked.Kind == "":
			m.asked = e
		case e.Kind == db.EventForwarded && m.asked.Kind == "":
			m.asked.At = 0 // forwarding has replaced the day of receipt
		case e.Kind == db.EventAccepted, from == db.StatusInbox && to.Accepted():
			m.accepted = e
		}
		if to == db.StatusInbox {
			m.accepted = activity.Event{}
		}
		if detours[e.Kind] != "" {
			m.detour = e
		}
		switch {
		case to != "", e.Kind == db.EventCreated, isStep(e.Kind):
			m.entered, m.handed, m.stopped = e, e, e
		case e.Kind == db.EventMoved && e.Text != "":
			m.stopped = e
		case e.ChangeOf(db.FieldAssignee).Field != "":
			m.handed = e
		}
	}
	return m
}

// isStep is true of the verbs that pass a task on or end it.
func isStep(kind db.EventKind) bool {
	switch kind {
	case db.EventSubmitted, db.EventAccepted, db.EventFinished, db.EventSentBack, db.EventDeclined, db.EventWithdrawn,
		db.EventReferred, db.EventApproved, db.EventLapsed, db.EventFiled, db.EventClosed:
		return true
	default:
		return detours[kind] != ""
	}
}

// relayOf lists a task's stages from its events, the oldest first. Of several detours only the latest is shown.
func relayOf(t *tasks.Row, events []activity.Event) []stage {
	m := milestonesOf(t, events)
	if t.Deleted() {
		return append(stagesBehind(t, m), stage{name: "relay.deleted", place: ending, at: t.DeletedAt})
	}
	return append(stagesBehind(t, m), stagesFromNow(t, m)...)
}

func stagesBehind(t *tasks.Row, m milestones) []stage {
	first := stage{name: "relay.created", place: passed, person: t.Creator, at: m.asked.At}
	if t.IsRequest() {
		first.name, first.department = "relay.asked", t.Asker
	}
	if t.Status == db.StatusReturned || t.Status == db.StatusApproval {
		return []stage{first}
	}
	stages := []stage{first}
	if t.Approved() {
		stages = append(stages, stage{name: "relay.approved", place: passed, person: t.Approver, at: t.ApprovedAt})
	}
	opening := len(stages)
	if t.IsRequest() && !t.IsCopy() && (t.Status.Accepted() || m.accepted.Kind != "") {
		stages = append(stages, stage{"relay.accepted", passed, t.Department, m.accepted.Actor, m.accepted.At})
	}
	if m.detour.Kind == "" {
		return stages
	}
	detour := stage{name: detours[m.detour.Kind], place: passed, person: m.detour.Actor, at: m.detour.At}
	if m.accepted.ID > m.detour.ID {
		return slices.Insert(stages, opening, detour)
	}
	return append(stages, detour)
}

func stagesFromNow(t *tasks.Row, m milestones) []stage {
	now := func(name db.MessageKey) stage { return stage{name: name, place: current, at: m.handed.At} }
	entered := func(name db.MessageKey, p place) stage {
		return stage{name: name, place: p, person: m.entered.Actor, at: m.entered.At}
	}
	answer := stage{name: "relay.answer", place: current, at: m.entered.At}
	work, done := stage{name: "relay.work", place: ahead}, stage{name: "status.done", place: ahead}
	switch t.Status {
	case db.StatusApproval:
		return []stage{now("status.approval"), {name: "relay.accepted", place: ahead}, work, done}
	case db.StatusInbox:
		inbox := now("status.inbox")
		inbox.at = cmp.Or(inbox.at, t.ReceivedAt)
		return []stage{inbox, work, done}
	case db.StatusReturned:
		return []stage{entered("status.returned", passed), answer, work, done}
	case db.StatusDone:
		work.place, work.person = passed, t.Assignee
		done.place, done.at = ending, t.CompletedAt
		return []stage{work, done}
	case db.StatusDeclined:
		if t.Turn != 0 { // a subtask, which holds its parent up
			return []stage{entered("relay.declined", passed), answer}
		}
		return []stage{entered("relay.declined", ending)}
	case db.StatusWithdrawn:
		if t.Excused() {
			return []stage{entered("copy.excused", ending)}
		}
		return []stage{entered("status.withdrawn", ending)}
	default:
		return []stage{now(db.MessageKey("status." + string(t.Status))), done}
	}
}
