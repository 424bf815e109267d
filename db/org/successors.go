package org

import (
	"slices"

	"tasuki/db"
)

// Predecessors lists the leavers from whom a person took over, and those from whom they had.
func (d *Directory) Predecessors(id db.PersonID) []db.PersonID {
	line := []db.PersonID{id}
	for i := 0; i < len(line); i++ {
		for _, p := range d.People[len(d.ActivePeople()):] {
			if p.Successor == line[i] && !slices.Contains(line, p.ID) {
				line = append(line, p.ID)
			}
		}
	}
	return line[1:]
}
