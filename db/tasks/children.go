package tasks

import (
	"encoding/json"
	"strings"

	"tasuki/db"
)

// Children counts the subtasks that a parent's status follows, whoever may see them.
// Drafts, and withdrawn and deleted ones, do not count.
type Children struct {
	Total, Done, Unstarted, Stalled int
	Declined                        int // of those that are stalled
	// Copies are a collection's subtasks. There can be so many that their counts are stored with it.
	Copies bool
}

const (
	childStatuses = `(SELECT group_concat(c.status) FROM tasks c WHERE c.parent_id = t.id AND c.deleted_at IS NULL)`

	childrenColumn = `coalesce(t.copies, ` + childStatuses + `) AS children`
)

// Scan implements sql.Scanner for childrenColumn.
func (c *Children) Scan(value any) error {
	*c = Children{}
	statuses, _ := value.(string)
	if strings.HasPrefix(statuses, "{") {
		return json.Unmarshal([]byte(statuses), c)
	}
	for status := range strings.SplitSeq(statuses, ",") {
		c.add(db.Status(status))
	}
	return nil
}

// stored is the counts as a collection keeps them, and nil for any other task.
func (c Children) stored() any {
	if !c.Copies {
		return nil
	}
	return db.JSON[Children]{Data: c}
}

// replacing is the counts after one child has changed.
func (c Children) replacing(was, is Children) Children {
	c.Total += is.Total - was.Total
	c.Done += is.Done - was.Done
	c.Unstarted += is.Unstarted - was.Unstarted
	c.Stalled += is.Stalled - was.Stalled
	c.Declined += is.Declined - was.Declined
	return c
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
