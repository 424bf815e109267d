package access

import "tasuki/db"

// TurnOf is the badge of those who must act next on a task, or zero where nobody need.
// It is their turn only as far as they can see the task. Held reports whether an active person has a badge.
func TurnOf(task Facts, held func(Badge) bool) Badge {
	handedBack := task.handedBack()
	switch {
	case task.Deleted, task.Status.Closed() && !handedBack:
		return 0
	case task.Status == db.StatusDraft:
		return Person(task.Creator)
	case task.Status == db.StatusApproval:
		return Person(task.Approver)
	case handedBack:
		return requesterOf(task, held)
	case held(Person(task.Assignee)):
		return Person(task.Assignee)
	}
	return Members(task.Department)
}

// A declined subtask is handed back too: it holds its parent up until it is withdrawn or asked for again.
func (task Facts) handedBack() bool {
	return task.Status == db.StatusReturned || task.Status == db.StatusDeclined && task.Subtask
}

func requesterOf(task Facts, held func(Badge) bool) Badge {
	switch {
	case held(Person(task.Creator)):
		return Person(task.Creator)
	case held(Members(task.Asker)) && !task.Confidential:
		return Members(task.Asker)
	}
	return Leads(task.Department) // nobody who asked is known, or left to see it
}

// TurnIs is the condition that "tasks t" is the turn of one of some badges.
func TurnIs(badges ...Badge) db.Clause { return db.In("t.turn", badges...) }
