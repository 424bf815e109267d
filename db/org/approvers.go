package org

import (
	"slices"

	"tasuki/db"
)

// Approvers lists the posts of those who can approve a request from a department: its marked leads or, where
// none but the authors is present, the office's other leads. Those who are away are listed only if all are.
// Each person is listed once.
func (d *Directory) Approvers(asker db.DepartmentID, authors ...db.PersonID) []Post {
	own, all := leadsOf([]*Department{d.Current(asker)}, authors), leadsOf(d.OpenDepartments(), authors)
	for _, posts := range [][]Post{d.present(own), d.present(all), own} {
		if len(posts) > 0 {
			return posts
		}
	}
	return all
}

func (d *Directory) present(posts []Post) []Post {
	return slices.DeleteFunc(slices.Clone(posts), func(post Post) bool { return d.Person(post.Person).Away() })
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
