package handover

import (
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// noteReaders lists those who come to read internal notes when two departments become one: the people of each read
// those of the other. It is called once the office has changed, and before any task or note has.
func noteReaders(w tasks.Work, before *org.Directory, closing, successor db.DepartmentID) ([]db.PersonID, error) {
	type noted struct {
		tasks.Row
		Circle access.Circle
	}
	where := db.In(`e.circle`, access.CircleOf(closing), access.CircleOf(successor))
	rows, err := db.All[noted](w.Conn, `SELECT DISTINCT e.circle, t.status, t.confidential, t.creator_id, t.assignee_id,
		t.department_id, t.asker_id, t.addressee_id, t.approver_id
		FROM events e JOIN tasks t ON t.id = e.task_id WHERE `+where.SQL, where.Args...)
	var readers []db.PersonID
	members := w.Holders(access.Members(successor))
	for _, row := range rows {
		// Until its tasks have moved, the successor's people hold the badges of the closed department too.
		readership := row.Readership(row.Circle)
		readers = append(readers, without(w.Readers(readership, members), before.Readers(readership, members))...)
	}
	slices.Sort(readers)
	return slices.Compact(readers), err
}
