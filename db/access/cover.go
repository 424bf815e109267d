package access

import (
	"slices"

	"tasuki/db"
)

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
	if task.handedBack() {
		holder, side = task.Creator, task.Asker
	}
	deputy, away := office.Absent(holder)
	if !away || turn != Person(holder) || slices.Contains(db.UnsentStatuses, task.Status) {
		return 0
	}
	var standIn Badge
	if deputy.WorksIn(side) {
		standIn = Person(deputy.ID)
	}
	line := []Badge{standIn, Leads(side), Members(side)}
	if task.Confidential {
		line = []Badge{Leads(task.Department), standIn}
	}
	for _, badge := range line {
		if office.Present(badge, AudienceOf(task)) {
			return badge
		}
	}
	return 0
}

// CoverIs is the condition that one of some badges shares the turn of "tasks t".
func CoverIs(badges ...Badge) db.Clause { return db.In("t.cover", badges...) }
