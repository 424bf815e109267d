package access

import "tasuki/db"

// Attendance is what CoverOf asks about the office.
type Attendance struct {
	// Absent reports whether a person is away, and gives their deputy's rights.
	Absent func(db.PersonID) (deputy Actor, away bool)
	// Present reports whether somebody who holds a badge and is in an audience is at work.
	Present func(Badge, Audience) bool
}

// CoverOf is the badge of those who share a turn while its holder is away, or zero where nobody does.
// It lends nothing: they are the first in line who are at work, and can see the task and act on it as it is.
func CoverOf(task Facts, turn Badge, office Attendance) Badge {
	holder, side := task.Assignee, task.Department
	switch {
	case task.Status == db.StatusApproval:
		holder = task.Approver
	case task.handedBack():
		holder, side = task.Creator, task.Asker
	}
	deputy, away := office.Absent(holder)
	if !away || task.Personal || turn != Person(holder) {
		return 0
	}
	for _, badge := range standIns(task, deputy, side) {
		if office.Present(badge, AudienceOf(task)) {
			return badge
		}
	}
	return 0
}

// standIns is the line of those who could share a turn that lies with one side of a task.
func standIns(task Facts, deputy Actor, side db.DepartmentID) []Badge {
	var named Badge
	if deputy.WorksIn(side) {
		named = Person(deputy.ID)
	}
	switch {
	case task.Status == db.StatusApproval:
		return []Badge{Person(task.Creator)} // nobody approves in another's place, but its requester can pick anew
	case task.Status == db.StatusDraft, task.Undelivered:
		return nil
	case task.Confidential:
		return []Badge{Leads(task.Department), named}
	}
	return []Badge{named, Leads(side), Members(side)}
}

// CoverIs is the condition that one of some badges shares the turn of "tasks t".
func CoverIs(badges ...Badge) db.Clause { return db.In("t.cover", badges...) }
