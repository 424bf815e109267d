package handover

import (
	"slices"

	"tasuki/db"
	"tasuki/db/org"
)

// Consequences are what follows from a change to the office. They are figures and names, and tell of no task.
type Consequences struct {
	// Kept is false for a preview.
	Kept bool
	// Office is the office with the change made.
	Office *org.Directory
	// Moved counts the tasks that become the turn of somebody new.
	Moved int
	// Readers are those who come to read confidential tasks.
	Readers []Share
	// Keepers are those who stay the assignees of open tasks in departments that they leave.
	Keepers []Share
	// NoteReaders are those who come to read internal notes because a department closes.
	NoteReaders []db.PersonID
	// Appointed are the posts that a successor gets.
	Appointed []org.Post
	// Emptied are the departments that are left with nobody, and so take no more requests.
	Emptied []db.DepartmentID
}

// Share is a person, and a number of tasks that concern them.
type Share struct {
	Person db.PersonID
	Tasks  int
}

func tasksOf(shares []Share, person db.PersonID) int {
	for _, share := range shares {
		if share.Person == person {
			return share.Tasks
		}
	}
	return 0
}

// Reads is how many confidential tasks a person comes to read.
func (c Consequences) Reads(person db.PersonID) int { return tasksOf(c.Readers, person) }

// Keeps is how many open tasks a person keeps in departments that they leave.
func (c Consequences) Keeps(person db.PersonID) int { return tasksOf(c.Keepers, person) }

// Named lists all who come to read something, and whom a preview must therefore name.
func (c Consequences) Named() []db.PersonID {
	people := slices.Clone(c.NoteReaders)
	for _, reader := range c.Readers {
		people = append(people, reader.Person)
	}
	slices.Sort(people)
	return slices.Compact(people)
}

// Surprising reports whether a change to one person does more than its form shows.
func (c Consequences) Surprising() bool {
	return len(c.Readers)+len(c.Keepers)+len(c.Appointed)+len(c.Emptied) > 0
}
