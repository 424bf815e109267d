package handover

import (
	"maps"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// A standing is who sees a task and whose turn it is. Many tasks share one.
type standing struct {
	audience     access.Audience
	turn, cover  access.Badge
	confidential bool
}

func standingOf(t *tasks.Row) standing {
	return standing{t.Audience(), t.Turn, t.Cover, t.Confidential}
}

func (t standing) readers(dir *org.Directory) []db.PersonID { return dir.Holders(t.audience[:]...) }

func (t standing) holders(dir *org.Directory) []db.PersonID {
	holders := append(dir.HoldersWithin(t.turn, t.audience), dir.HoldersWithin(t.cover, t.audience)...)
	slices.Sort(holders)
	return slices.Compact(holders)
}

// A shift is how tasks stood before a change and after it.
type shift struct{ from, to standing }

// shifts are the office before a change and after it, with the tasks that it may concern.
type shifts struct {
	before, after *org.Directory
	tasks         map[shift][]db.TaskID
}

// readShifts reads the tasks that have been changed, and those others that meet a condition.
func readShifts(w tasks.Work, earlier *org.Directory, others db.Clause, originals tasks.Originals) (shifts, error) {
	changed := db.Numbers[db.TaskID](slices.Collect(maps.Keys(originals)))
	where := tasks.Either(others, db.Where(`t.id`+db.Among, changed)).And(access.Shown)
	rows, err := db.All[tasks.Row](w.Conn, `SELECT t.id, t.status, t.confidential, t.creator_id, t.assignee_id,
		t.department_id, t.asker_id, t.addressee_id, t.approver_id, coalesce(t.turn, 0) AS turn,
		coalesce(t.cover, 0) AS cover
		FROM tasks t WHERE `+where.SQL, where.Args...)
	s := shifts{before: earlier, after: w.Directory, tasks: map[shift][]db.TaskID{}}
	for _, row := range rows {
		original, changed := originals[row.ID]
		if !changed {
			original = row
		}
		key := shift{standingOf(&original), standingOf(&row)}
		s.tasks[key] = append(s.tasks[key], row.ID)
	}
	return s, err
}

// without lists the people of one sorted list who are not in another.
func without(people, others []db.PersonID) []db.PersonID {
	return slices.DeleteFunc(slices.Clone(people), func(id db.PersonID) bool {
		_, found := slices.BinarySearch(others, id)
		return found
	})
}

func (s shifts) newReaders() (readers []Share) {
	counts := map[db.PersonID]int{}
	for shift, ids := range s.tasks {
		if !shift.to.confidential {
			continue
		}
		for _, person := range without(shift.to.readers(s.after), shift.from.readers(s.before)) {
			counts[person] += len(ids)
		}
	}
	for _, person := range slices.Sorted(maps.Keys(counts)) {
		readers = append(readers, Share{person, counts[person]})
	}
	return readers
}

// remindHolders tells those who come to share a turn, and counts the tasks concerned. A department is not told of
// what one of its own people leaves with it, so when that person goes, those who stay are told too.
func (s shifts) remindHolders(w tasks.Work) (moved int, err error) {
	for shift, ids := range s.tasks {
		were, are := shift.from.holders(s.before), shift.to.holders(s.after)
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
