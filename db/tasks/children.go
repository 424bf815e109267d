package tasks

import (
	"strings"

	"tasuki/db"
)

// Children counts the subtasks that a parent's status follows, whoever may see them.
// Drafts, and withdrawn and deleted ones, do not count.
type Children struct {
	Total, Done, Unstarted, Stalled int
	Declined                        int // of those that are stalled
}

const childrenColumn = `(SELECT group_concat(c.status) FROM tasks c
	WHERE c.parent_id = t.id AND c.deleted_at IS NULL) AS children`

// Scan implements sql.Scanner for childrenColumn.
func (c *Children) Scan(value any) error {
	*c = Children{}
	statuses, _ := value.(string)
	for status := range strings.SplitSeq(statuses, ",") {
		c.add(db.Status(status))
	}
	return nil
}

func (c *Children) add(status db.Status) {
	switch status {
	case done:
		c.Done++
	case inbox, todo:
		c.Unstarted++
	case waiting, returned, approval:
		c.Stalled++
	case declined:
		c.Stalled++
		c.Declined++
	case doing:
	default:
		return
	}
	c.Total++
}

// Status is the status of a parent with these children.
func (c Children) Status() db.Status {
	switch c.Total {
	case c.Done:
		return done
	case c.Unstarted:
		return todo
	case c.Done + c.Stalled:
		return waiting
	}
	return doing
}

// counted is what the task adds to its parent's Children.
func (r *Row) counted() (c Children) {
	if !r.Deleted() {
		c.add(r.Status)
	}
	return c
}

// OneLeft reports whether finishing one more child finishes the parent.
func (c Children) OneLeft() bool { return c.Total-c.Done == 1 }
