package access

import (
	"slices"

	"tasuki/db"
)

// Badge is something that a person holds: being themselves, a member, or a lead.
type Badge int64

const (
	personBadge = iota + 1
	memberBadge
	leadBadge
	badgeKinds
)

// Person is the badge of one person. Nobody holds that of person zero.
func Person(id db.PersonID) Badge { return Badge(id)*badgeKinds + personBadge }

// Members is the badge of a department's members.
func Members(id db.DepartmentID) Badge { return Badge(id)*badgeKinds + memberBadge }

// Leads is the badge of a department's leads, or of all its members while it has no lead.
func Leads(id db.DepartmentID) Badge { return Badge(id)*badgeKinds + leadBadge }

// Person is whose own badge it is, or zero.
func (b Badge) Person() db.PersonID { return db.PersonID(b.of(personBadge)) }

// Department is whose members' badge it is, or zero.
func (b Badge) Department() db.DepartmentID { return db.DepartmentID(b.of(memberBadge)) }

func (b Badge) of(kind Badge) Badge {
	if b%badgeKinds != kind {
		return 0
	}
	return b / badgeKinds
}

// Actor is a signed-in person, as far as rights go. The zero Actor is a visitor, who holds nothing.
type Actor struct {
	ID          db.PersonID
	Admin       bool
	Director    bool              // may read the office report
	Departments []db.DepartmentID // the home department first
	Badges      []Badge           // of departments
}

// Operator acts for whoever runs a command on the server: an admin who is no person.
var Operator = Actor{Admin: true}

// SignedIn reports whether the actor is a person.
func (a Actor) SignedIn() bool { return a.ID != 0 }

// Holds reports whether the actor has a badge.
func (a Actor) Holds(badge Badge) bool {
	return a.SignedIn() && badge == Person(a.ID) || slices.Contains(a.Badges, badge)
}

// WorksIn reports whether the actor has a post in a department.
func (a Actor) WorksIn(department db.DepartmentID) bool { return a.Holds(Members(department)) }

// Leads reports whether the actor has a lead's rights in a department.
func (a Actor) Leads(department db.DepartmentID) bool { return a.Holds(Leads(department)) }

// Held lists every badge that the actor has.
func (a Actor) Held() []Badge {
	if !a.SignedIn() {
		return a.Badges
	}
	return append(slices.Clip(a.Badges), Person(a.ID))
}
