package handover

import (
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// A change is whose rights differ between two states of the office. A task that names none of those people, and none
// of their departments, is seen and held as it was, so it need not be looked at.
type change struct {
	people      db.Numbers[db.PersonID]
	departments db.Numbers[db.DepartmentID] // theirs, before or after
	held        db.Numbers[access.Badge]    // by any of them, before or after
	gained      db.Numbers[access.Badge]
}

// changeBetween compares posts too, since only a marked lead approves.
func changeBetween(before, after *org.Directory) (c change) {
	for _, person := range after.People {
		former := before.Person(person.ID)
		same := person.Active == former.Active && slices.Equal(person.Actor.Badges, former.Actor.Badges) &&
			slices.Equal(person.Posts, former.Posts)
		if same {
			continue
		}
		c.people = append(c.people, person.ID)
		c.held = append(c.held, former.Actor.Held()...)
		for _, badge := range person.Actor.Held() {
			if !former.Actor.Holds(badge) {
				c.held, c.gained = append(c.held, badge), append(c.gained, badge)
			}
		}
	}
	for _, badge := range c.held {
		if badge.Department() != 0 {
			c.departments = append(c.departments, badge.Department())
		}
	}
	return c
}

// namings are the ways in which "tasks t" can name one of the people, or belong to one of their departments.
func (c change) namings() []db.Clause {
	return []db.Clause{
		db.Where(`t.creator_id`+db.Among, c.people),
		db.Where(`t.assignee_id`+db.Among, c.people),
		db.Where(`t.approver_id`+db.Among, c.people),
		db.Where(`t.department_id`+db.Among, c.departments),
	}
}

// concerns is the condition that the change may alter whose turn "tasks t" is, who covers it, or its approval.
func (c change) concerns() db.Clause {
	return db.Or(append(c.namings(), db.Where(`t.asker_id`+db.Among, c.departments))...)
}

// reaches is the tasks that, even as they stand, may have other holders now or, if confidential, new readers.
func (c change) reaches() db.Clause {
	ways := []db.Clause{db.Where(`t.cover`+db.Among, c.held)}
	for _, naming := range c.namings() {
		ways = append(ways, naming.And(`t.confidential`).AndClause(access.OpenTo(c.gained)))
	}
	return tasks.Either(db.Where(`t.turn`+db.Among, c.held), ways...)
}
