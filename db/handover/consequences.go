package handover

import (
	"maps"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
	"tasuki/db/tasks"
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
	Readers []Reader
	// NoteReaders are those who come to read internal notes because a department closes.
	NoteReaders []db.PersonID
	// Appointed are the posts that a successor gets.
	Appointed []org.Post
	// Emptied are the departments that are left with nobody, and so take no more requests.
	Emptied []db.DepartmentID
}

// Reader is somebody who comes to read a number of confidential tasks.
type Reader struct {
	Person db.PersonID
	Tasks  int
}

// Reads is how many confidential tasks a person comes to read.
func (c Consequences) Reads(person db.PersonID) int {
	for _, reader := range c.Readers {
		if reader.Person == person {
			return reader.Tasks
		}
	}
	return 0
}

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
func (c Consequences) Surprising() bool { return len(c.Readers)+len(c.Appointed)+len(c.Emptied) > 0 }

// A state is the office, with the tasks that a change may concern.
type state struct {
	dir   *org.Directory
	tasks map[db.TaskID]standing
}

// A standing is who sees a task and whose turn it is. Many tasks share one.
type standing struct {
	audience     access.Audience
	turn, cover  access.Badge
	confidential bool
}

// atStake is the tasks that are confidential or somebody's turn.
var atStake = tasks.Either(db.Where(`t.confidential`), db.Where(`t.turn IS NOT NULL`))

func (s *state) readTasks(c db.Conn, which db.Clause) error {
	where := which.And(access.Shown)
	rows, err := db.All[tasks.Row](c, `SELECT t.id, t.status, t.confidential, t.creator_id, t.assignee_id,
		t.department_id, t.asker_id, t.addressee_id, t.approver_id, coalesce(t.turn, 0) AS turn,
		coalesce(t.cover, 0) AS cover
		FROM tasks t WHERE `+where.SQL, where.Args...)
	s.tasks = make(map[db.TaskID]standing, len(rows))
	for _, row := range rows {
		s.tasks[row.ID] = standing{row.Audience(), row.Turn, row.Cover, row.Confidential}
	}
	return err
}

func (s *state) readers(t standing) []db.PersonID { return s.dir.Holders(t.audience[:]...) }

func (s *state) holders(t standing) []db.PersonID {
	holders := append(s.dir.HoldersWithin(t.turn, t.audience), s.dir.HoldersWithin(t.cover, t.audience)...)
	slices.Sort(holders)
	return slices.Compact(holders)
}

// A shift is how tasks stood before a change and after it.
type shift struct{ from, to standing }

func shifts(before, after state) map[shift][]db.TaskID {
	grouped := map[shift][]db.TaskID{}
	for id, to := range after.tasks {
		key := shift{before.tasks[id], to}
		grouped[key] = append(grouped[key], id)
	}
	return grouped
}

// without lists the people of one sorted list who are not in another.
func without(people, others []db.PersonID) []db.PersonID {
	return slices.DeleteFunc(slices.Clone(people), func(id db.PersonID) bool {
		_, found := slices.BinarySearch(others, id)
		return found
	})
}

func newReaders(before, after state) (readers []Reader) {
	counts := map[db.PersonID]int{}
	for shift, ids := range shifts(before, after) {
		if !shift.to.confidential {
			continue
		}
		for _, person := range without(after.readers(shift.to), before.readers(shift.from)) {
			counts[person] += len(ids)
		}
	}
	for _, person := range slices.Sorted(maps.Keys(counts)) {
		readers = append(readers, Reader{person, counts[person]})
	}
	return readers
}

// remindHolders tells those who come to share a turn, and counts the tasks concerned. A department is not told of
// what one of its own people leaves with it, so when that person goes, those who stay are told too.
func remindHolders(w tasks.Work, before, after state) (moved int, err error) {
	for shift, ids := range shifts(before, after) {
		were, are := before.holders(shift.from), after.holders(shift.to)
		if newcomers := without(are, were); len(newcomers) > 0 {
			moved += len(ids)
			w.Remind(ids, newcomers)
		}
		gone := without(were, are)
		if len(gone) == 0 || len(are) == 0 {
			continue
		}
		left, err := db.All[db.TaskID](w.Conn, `SELECT DISTINCT task_id FROM events e
			WHERE `+access.Public+` AND task_id`+db.Among+` AND actor_id`+db.Among,
			db.Numbers[db.TaskID](ids), db.Numbers[db.PersonID](gone))
		if err != nil {
			return 0, err
		}
		w.Remind(left, are)
	}
	return moved, nil
}
