package tasks

import (
	"slices"

	"tasuki/db"
	"tasuki/db/access"
)

// Verb is a step in a task's life.
type Verb string

// The verbs.
const (
	Submit   Verb = "submit"
	Approve  Verb = "approve"
	Accept   Verb = "accept"
	Start    Verb = "start"
	Finish   Verb = "finish"
	Hold     Verb = "hold"
	Move     Verb = "move"
	SendBack Verb = "send_back"
	Resubmit Verb = "resubmit"
	Decline  Verb = "decline"
	Forward  Verb = "forward"
	Nudge    Verb = "nudge"
	Withdraw Verb = "withdraw"
	Reopen   Verb = "reopen"
	Delete   Verb = "delete"
	Restore  Verb = "restore"
)

// Verbs lists the verbs that Perform takes, the likeliest next step first. Move has a method of its own.
var Verbs = []Verb{
	Submit, Restore, Approve, Accept, Resubmit, Finish, Start, Hold, Reopen,
	SendBack, Nudge, Forward, Decline, Withdraw, Delete,
}

// A role is a way of standing to a task that one can already see.
type role uint8

const (
	receiver  role = 1 << iota // its assignee, or in the department that owns it
	requester                  // its creator, in the department that asked, or standing in for one who is gone or unknown
	keeper                     // a lead of its department, or its creator until another department takes it on
	approver                   // asked for the approval that it waits for
)

func (r *Row) rolesOf(by access.Actor) (roles role) {
	switch {
	case r.IsPersonal():
		return r.personalRoles(by)
	case r.Status == approval && by.ID == r.Approver:
		return approver
	case r.Undelivered() && by.ID == r.Creator:
		return requester | keeper
	case r.Undelivered():
		return 0
	case r.Status == approval:
	case by.ID == r.Assignee || by.WorksIn(r.Department):
		roles |= receiver
	}
	handedBack := r.Status == returned || r.Status == declined
	standsIn := handedBack && by.Holds(r.Turn) || r.Creator == 0 && r.Asker == 0 && by.Leads(r.Department)
	if by.ID == r.Creator || by.WorksIn(r.Asker) || standsIn {
		roles |= requester
	}
	if by.Leads(r.Department) || by.ID == r.Creator && (!r.IsRequest() || !r.TakenOn) {
		roles |= keeper
	}
	return roles
}

type transition struct {
	by            role
	from          []db.Status
	to            db.Status // empty where the verb works it out, or leaves it
	event         db.EventKind
	onlyRequests  bool
	onlyChildless bool // a parent's status follows its children
}

const (
	draft, inbox, todo, doing, waiting = db.StatusDraft, db.StatusInbox, db.StatusTodo, db.StatusDoing, db.StatusWaiting
	approval, returned, done           = db.StatusApproval, db.StatusReturned, db.StatusDone
	declined, withdrawn                = db.StatusDeclined, db.StatusWithdrawn
)

var (
	inHand   = db.InHandStatuses
	movable  = append([]db.Status{inbox}, db.AcceptedStatuses...)
	holdable = []db.Status{todo, doing, waiting}
	// A declined request is unsettled until its requester withdraws it or asks again.
	unsettled = append([]db.Status{approval, declined}, db.OpenStatuses...)
	// An approver hands a request back, or turns it down, as its receiver would.
	returnable = append([]db.Status{approval}, inHand...)
	declinable = append([]db.Status{approval}, db.OpenStatuses...)
)

// transitions says who may make which change of status.
var transitions = map[Verb]transition{
	Submit:  {by: requester, from: []db.Status{draft}, to: inbox, event: db.EventSubmitted},
	Approve: {by: approver, from: []db.Status{approval}, to: inbox, event: db.EventApproved},
	Accept:  {by: receiver, from: []db.Status{inbox}, to: todo, event: db.EventAccepted},
	Start:   {by: receiver, from: []db.Status{todo, waiting}, to: doing, event: db.EventMoved, onlyChildless: true},
	Hold:    {by: receiver, from: holdable, to: waiting, event: db.EventMoved, onlyChildless: true},
	Finish:  {by: receiver, from: inHand, to: done, event: db.EventFinished, onlyChildless: true},
	Move:    {by: receiver, from: movable, event: db.EventMoved, onlyChildless: true},
	SendBack: {
		by: receiver | approver, from: returnable, to: returned, event: db.EventSentBack,
		onlyRequests: true, onlyChildless: true,
	},
	Forward:  {by: receiver, from: inHand, to: inbox, event: db.EventForwarded, onlyChildless: true},
	Decline:  {by: receiver | approver, from: declinable, to: declined, event: db.EventDeclined, onlyRequests: true},
	Resubmit: {by: requester, from: []db.Status{returned}, to: inbox, event: db.EventResubmitted},
	Nudge:    {by: requester, from: inHand, event: db.EventNudged, onlyRequests: true},
	Withdraw: {by: requester, from: unsettled, to: withdrawn, event: db.EventWithdrawn},
	Reopen:   {by: requester | receiver, from: db.ClosedStatuses, event: db.EventReopened},
	Delete:   {by: keeper, from: db.Statuses, event: db.EventDeleted, onlyChildless: true},
	Restore:  {by: keeper, from: db.Statuses, event: db.EventRestored},
}

var (
	errDeleted     = db.Invalid("error.deleted")
	errWrongStatus = db.Invalid("error.wrong_status")
	errHasChildren = db.Invalid("error.has_children")
)

// Check says why the actor may not apply a verb to the task, or nil if they may.
func (r *Row) Check(by access.Actor, verb Verb) error {
	rule, roles := transitions[verb], r.rolesOf(by)
	switch {
	case roles&rule.by == 0, verb == Reopen && r.Status == withdrawn && roles&requester == 0:
		return db.ErrForbidden
	case r.Deleted() && verb != Restore:
		return errDeleted
	case r.checkCollected(verb) != nil:
		return r.checkCollected(verb)
	case !slices.Contains(rule.from, r.Status), rule.onlyRequests && !r.IsRequest(), verb == Restore && !r.Deleted():
		return errWrongStatus
	case r.Children.Total > 0 && (rule.onlyChildless || verb == Reopen && r.Status == done && !r.Closed):
		return r.followsChildren()
	}
	return nil
}

// followsChildren refuses to set a parent's status by hand.
func (r *Row) followsChildren() error {
	if r.IsCollection() {
		return db.Invalid("error.has_copies")
	}
	return errHasChildren
}

// May reports whether the actor may apply a verb to the task.
func (r *Row) May(by access.Actor, verb Verb) bool { return r.Check(by, verb) == nil }

// The functions below say who may edit a field.

// askingSide has the wish. A requester's wording is fixed once the receiver has taken the task on.
func askingSide(r *Row, by access.Actor) bool {
	if r.IsDraft() || r.Status == approval {
		return by.ID == r.Creator
	}
	if !r.IsRequest() || r.Asker == 0 {
		return r.rolesOf(by)&requester != 0 || receivingSide(r, by)
	}
	return r.rolesOf(by)&requester != 0 && (r.Status == inbox || r.Status == returned)
}

// receivingSide has the promise.
func receivingSide(r *Row, by access.Actor) bool { return r.rolesOf(by)&receiver != 0 }

func eitherSide(r *Row, by access.Actor) bool { return askingSide(r, by) || receivingSide(r, by) }

// anySide may edit a field whoever holds the task.
func anySide(r *Row, by access.Actor) bool { return r.rolesOf(by)&(requester|receiver) != 0 }

// approverPickers have the request before it goes to its approver, and while it waits there.
func approverPickers(r *Row, by access.Actor) bool {
	return r.Status != inbox && askingSide(r, by)
}

// secretKeepers are many for making a task confidential, and few for opening it again: once it has
// been taken on, it holds the receiver's words too.
func secretKeepers(r *Row, by access.Actor) bool {
	if r.Confidential {
		return by.Leads(r.Department) || by.ID == r.Creator && askingSide(r, by)
	}
	return by.ID == r.Creator || receivingSide(r, by)
}

// MayBranch reports whether the actor may give the task a subtask.
func (r *Row) MayBranch(by access.Actor) bool {
	return r.rolesOf(by)&receiver != 0 && r.derivable() && !r.IsCollection() && !r.IsCopy()
}

func (r *Row) derivable() bool { return !r.Deleted() && r.Status.Accepted() }

// Statuses lists the statuses from which the verb can be used.
func (v Verb) Statuses() []db.Status { return transitions[v].from }
