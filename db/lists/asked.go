package lists

import (
	"context"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
	"tasuki/db/tasks"
)

// Stage narrows what a person has asked for. The empty one does not.
type Stage string

// The stages.
const (
	StageAny      Stage = ""
	StageOpen     Stage = "open"
	StageFinished Stage = "finished"
)

// Stages lists the stages as the page offers them.
var Stages = []Stage{StageAny, StageOpen, StageFinished}

var stageStatuses = map[Stage][]db.Status{
	StageAny:      db.Statuses,
	StageOpen:     slices.Concat(db.UnsentStatuses, db.OpenStatuses),
	StageFinished: db.ClosedStatuses,
}

// ofSomebodyElse is the condition that "tasks t" was asked of another department or of a colleague, or will be.
// A collection stands for its copies.
const ofSomebodyElse = `t.recipient IS NULL AND (t.asker_id IS NOT t.department_id OR t.requested
	OR t.assignee_id <> t.creator_id OR t.addressee_id IS NOT NULL OR t.copies IS NOT NULL)`

// Asked gives a page of all that the actor has asked for, the newest first. With it come the requests of leavers
// from whom they took over, as far as they can see them, and never a confidential one.
func (s *Store) Asked(
	ctx context.Context, dir *org.Directory, by access.Actor, stage Stage, number int,
) ([]tasks.Row, db.Page, error) {
	askers := db.In(`t.creator_id`, append(dir.Predecessors(by.ID), by.ID)...)
	where := askers.And(db.HasStatus(stageStatuses[stage]...)).And(ofSomebodyElse).
		And(`(t.creator_id = ? OR NOT t.confidential)`, by.ID)
	c, from := s.db.Read(ctx), listed(by, where)
	list := db.List{ID: "t.id", Order: db.OrderTasksNewest, Head: from, Whole: from}
	ids, page, err := db.ReadPage[db.TaskID](c, list, db.PageOf(number, TablePage), countedAhead)
	if err != nil {
		return nil, page, err
	}
	rows, err := tasks.RowsOn(c, by, ids)
	return rows, page, err
}
