package org

import (
	"slices"

	"tasuki/db"
)

// Approvers lists the posts of those who can approve a request from a department: its marked leads or, where
// it has none but the authors, the office's other leads. Each person is listed once.
func (d *Directory) Approvers(asker db.DepartmentID, authors ...db.PersonID) []Post {
	own := leadsOf([]*Department{d.Current(asker)}, authors)
	if len(own) > 0 {
		return own
	}
	return leadsOf(d.OpenDepartments(), authors)
}

func leadsOf(departments []*Department, except []db.PersonID) (posts []Post) {
	except = slices.Clone(except)
	for _, department := range departments {
		for _, lead := range department.Leads {
			if !slices.Contains(except, lead.ID) {
				posts = append(posts, Post{Person: lead.ID, Department: department.ID, Lead: true})
				except = append(except, lead.ID)
			}
		}
	}
	return posts
}

// IsMarkedLead reports whether an active person is marked as a lead of a department, or of its successor.
func (d *Directory) IsMarkedLead(person db.PersonID, department db.DepartmentID) bool {
	return slices.Contains(d.Current(department).Leads, d.Person(person))
}
