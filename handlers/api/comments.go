package api

import (
	"net/http"
	"slices"
	"time"

	"tasuki/db"
	"tasuki/db/activity"
)

func (s *server) registerComments() {
	list := get("list-history", "/tasks/{id}/history", "List a task's comments and changes, the latest first")
	operation(s, list, s.history)
	operation(s, post("comment", "/tasks/{id}/comments", "Comment on a task", http.StatusCreated), s.comment)
}

// Event is a comment, or another line of a task's history.
type Event struct {
	ID    db.EventID   `json:"id"`
	Kind  db.EventKind `json:"kind" doc:"A comment's is commented."`
	Actor string       `json:"actor,omitempty" doc:"A login. Absent where Tasuki acted by itself."`
	At    time.Time    `json:"at"`
	Text  string       `json:"text,omitempty" doc:"A comment, a reason or a file's name."`

	Internal bool `json:"internal,omitempty" doc:"An internal note, which only the department that wrote it reads."`
}

type historyInput struct {
	TaskPath
	Cursor string `query:"cursor"`
}

func (s *server) history(c call, in *historyInput) (page Page[Event], err error) {
	before, err := readCursor(in.Cursor, 1)
	if err != nil {
		return page, err
	}
	d, err := s.Tasks.Detail(c, c.By, in.ID, db.EventID(before[0]))
	page = pageOf(d.History.Events, func(e *activity.Event) Event {
		return Event{e.ID, e.Kind, c.login(e.Actor), instant(e.At), e.Text, e.IsNote()}
	})
	slices.Reverse(page.Items)
	if d.History.Earlier {
		page.Next = cursor(int64(d.History.Events[0].ID))
	}
	return page, err
}

// Comment is a comment to add.
type Comment struct {
	Text string `json:"text" doc:"Plain text, shown as typed. @login tells that person, if they may read it."`

	Internal bool `json:"internal,omitempty" doc:"Makes it a note for the receiving department only."`
}

// Commented is the outcome of a comment.
type Commented struct {
	Unreached []string `json:"unreached" nullable:"false" doc:"Mentioned logins not told: they may not read it."`
}

func (s *server) comment(c call, in *change[Comment]) (Commented, error) {
	write := s.Tasks.Comment
	if in.Body.Internal {
		write = s.Tasks.Note
	}
	unreached, err := write(c, c.By, in.ID, in.Body.Text)
	return Commented{pageOf(unreached, func(id *db.PersonID) string { return c.login(*id) }).Items}, err
}
