package tasks

import (
	"context"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/activity"
	"tasuki/db/org"
)

// Departure is a task's being forwarded out of somebody's sight.
type Departure struct {
	From, To db.DepartmentID
	By       db.PersonID
	At       db.Instant
}

// Departure tells where a task was forwarded, and nothing of what became of it there. It is for whoever
// forwarded it and, unless it is confidential, for the department that it left. Others get ErrNotFound.
func (s *Store) Departure(ctx context.Context, dir *org.Directory, by access.Actor, id db.TaskID) (Departure, error) {
	type forwarding struct {
		activity.Event
		Confidential bool
	}
	forwardings, err := db.All[forwarding](s.db.Read(ctx), `SELECT e.*, t.confidential FROM events e
		JOIN tasks t ON t.id = e.task_id WHERE e.task_id = ? AND e.kind = ?`+db.OrderHistory.SQL(), id, db.EventForwarded)
	if err != nil {
		return Departure{}, err
	}
	for _, e := range forwardings {
		change := e.ChangeOf(db.FieldDepartment)
		d := Departure{From: db.ReadID[db.DepartmentID](change.From), To: db.ReadID[db.DepartmentID](change.To), By: e.Actor,
			At: e.At}
		if d.By == by.ID || !e.Confidential && by.WorksIn(dir.Current(d.From).ID) {
			return d, nil
		}
	}
	return Departure{}, db.ErrNotFound
}

// FindDeparted is Find for a task that the actor can no longer see, but whose Departure they may.
func (s *Store) FindDeparted(
	ctx context.Context, dir *org.Directory, by access.Actor, number string,
) (db.TaskID, error) {
	id, err := db.One[db.TaskID](s.db.Read(ctx), `SELECT task_id FROM former_numbers WHERE number = ?`,
		normalNumber(number))
	if err == nil {
		_, err = s.Departure(ctx, dir, by, id)
	}
	return id, err
}
