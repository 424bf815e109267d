package access

import (
	"database/sql/driver"
	"slices"

	"tasuki/db"
)

// Circle is the badge that opens an internal note, and is stored with it. Every other event has none.
type Circle Badge

// CircleOf is the circle of the notes that a department writes.
func CircleOf(department db.DepartmentID) Circle { return Circle(Members(department)) }

// Scan implements sql.Scanner.
func (c *Circle) Scan(value any) error { return db.ScanNumber(c, value) }

// Value implements driver.Valuer.
func (c Circle) Value() (driver.Value, error) { return db.NullIfZero(c), nil }

// Department is the one whose members are in the circle.
func (c Circle) Department() db.DepartmentID { return Badge(c).Department() }

// Readership is who may read an event, or hear of it in any way.
type Readership struct {
	task   Audience
	circle Circle
	barred [2]db.PersonID
}

// ReadershipOf is the rule for events. They are read by those who see their task, but a note only by those of them
// who are in its circle and neither asked for the task nor approve it.
func ReadershipOf(task Facts, circle Circle) Readership {
	return Readership{task: AudienceOf(task), circle: circle, barred: [...]db.PersonID{task.Creator, task.Approver}}
}

// Reads reports whether the actor is in a readership.
func (a Actor) Reads(r Readership) bool {
	if r.circle == 0 {
		return a.Sees(r.task)
	}
	return a.Sees(r.task) && a.SignedIn() && a.Holds(Badge(r.circle)) && !slices.Contains(r.barred[:], a.ID)
}

// Readable is Reads as a condition on "events e" joined to "tasks t".
func (a Actor) Readable() db.Clause {
	return a.Visible().AndClause(db.Or(db.Where(Public), a.InCircle()))
}

// Public is the condition that "events e" is read by all who see its task.
const Public = "e.circle IS NULL"

// InCircle is the condition that "events e" is a note that the actor reads if they see "tasks t".
// A chat room holds a department's badge, but is no person, and so reads none.
func (a Actor) InCircle() db.Clause {
	if !a.SignedIn() {
		return db.Where("0")
	}
	return db.In("e.circle", a.Badges...).And("t.creator_id IS NOT ? AND t.approver_id IS NOT ?", a.ID, a.ID)
}
