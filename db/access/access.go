// Package access says who may see which task, and whose turn it is. Each rule is one function that
// names badges, which are stored with the task. Whoever holds one is meant, in Go and in SQL alike.
package access

import (
	"slices"
	"strings"

	"tasuki/db"
)

// Facts are what the rules ask about a task.
type Facts struct {
	Status                db.Status
	Confidential, Deleted bool
	Subtask               bool
	Personal              bool // it is one person's copy of a collection
	Undelivered           bool // it has yet to reach a receiver for the first time
	Creator, Assignee     db.PersonID
	Approver              db.PersonID
	Department, Asker     db.DepartmentID
}

// Audience is the badges that open a task, in no particular order.
type Audience [5]Badge

// AudienceColumns are where an Audience is stored in the tasks table.
var AudienceColumns = [len(Audience{})]string{"badge0", "badge1", "badge2", "badge3", "badge4"}

// AudienceOf is the visibility rule.
func AudienceOf(task Facts) Audience {
	creator, assignee := Person(task.Creator), Person(task.Assignee)
	var approver Badge
	if task.Approver != 0 {
		approver = Person(task.Approver)
	}
	switch {
	case task.Status == db.StatusDraft:
		return Audience{creator}
	case task.Undelivered:
		return Audience{creator, approver}
	case task.Confidential:
		return Audience{creator, assignee, Leads(task.Department), approver}
	default:
		return Audience{creator, assignee, Members(task.Department), Members(task.Asker), approver}
	}
}

// Sees reports whether the actor is in an audience.
func (a Actor) Sees(audience Audience) bool { return slices.ContainsFunc(audience[:], a.Holds) }

var opensTask = "? IN (t." + strings.Join(AudienceColumns[:], ", t.") + ")"

// Visible is Sees as a condition on "tasks t". Nobody sees the rows of an import that is under way.
func (a Actor) Visible() db.Clause {
	held := a.Held()
	args := make(db.Args, len(held))
	for i, badge := range held {
		args[i] = int64(badge)
	}
	return db.Where("("+strings.Repeat(opensTask+" OR ", len(held))+"0) AND "+Shown, args...)
}

// OpenTo is the condition that one of some badges, however many, opens "tasks t".
func OpenTo(badges db.Numbers[Badge]) db.Clause {
	var slots []db.Clause
	for _, column := range AudienceColumns {
		slots = append(slots, db.Where("t."+column+db.Among, badges))
	}
	return db.Or(slots...)
}

// Listed is Visible without deleted tasks, which only their own page and the bin show.
func (a Actor) Listed() db.Clause { return a.Visible().And("t.deleted_at IS NULL") }

// Shown is the condition that "tasks t" is not part of an import under way.
const Shown = "(t.import_id IS NULL OR t.import_id NOT IN (SELECT id FROM imports WHERE hidden))"

// Numbered is the condition that "tasks t" is in a department's books: on its board, in its table and in its report.
const Numbered = "t.number <> ''"

// OwnedBy is the condition that a department owns "tasks t".
func OwnedBy(department db.DepartmentID) db.Clause {
	return db.Where("t.department_id = ?", department)
}

// AskedBy is the condition that "tasks t" is a department's request to another.
func AskedBy(department db.DepartmentID) db.Clause {
	return db.Where("t.asker_id = ? AND t.asker_id <> t.department_id", department)
}

// Ranges are conditions on "tasks t" that an index each can serve, and that together cover every task
// that AudienceOf opens to the actor. They bound a scan, and do not replace Visible.
func (a Actor) Ranges() []db.Clause {
	ownedElsewhere := db.Where("NOT ").ThenClause(db.In("t.department_id", a.Departments...))
	askedElsewhere := db.Where("NOT ").ThenClause(db.In("coalesce(t.asker_id, 0)", a.Departments...))
	ranges := []db.Clause{
		db.Where("t.assignee_id = ?", a.ID).AndClause(ownedElsewhere),
		db.Where("t.creator_id = ?", a.ID).AndClause(ownedElsewhere).AndClause(askedElsewhere),
		db.Where("t.approver_id = ?", a.ID).AndClause(ownedElsewhere).AndClause(askedElsewhere),
	}
	for _, department := range a.Departments {
		ranges = append(ranges, OwnedBy(department), AskedBy(department))
	}
	return ranges
}
