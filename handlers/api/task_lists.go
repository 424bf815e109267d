package api

import (
	"cmp"

	"tasuki/db"
	"tasuki/db/lists"
	"tasuki/db/tasks"
)

type listInput struct {
	Department string   `query:"department" doc:"The code of one of your departments. Your home department unless set."`
	Asked      bool     `query:"asked" doc:"List what it has asked of others, not what it owns."`
	Status     []string `query:"status" doc:"Separated by commas. All but drafts unless set."`
	Cursor     string   `query:"cursor"`
	Limit      int      `query:"limit" default:"50" minimum:"1" maximum:"200"`
}

func (s *server) list(c call, in *listInput) (page Page[Row], err error) {
	department, err := c.department(in.Department)
	wanted, statusErr := statuses(in.Status)
	f := lists.Filter{Scope: lists.Scope{Department: cmp.Or(department, c.Person.Home), Asked: in.Asked}, Statuses: wanted}
	after, cursorErr := readCursor(in.Cursor, 1)
	if err := cmp.Or(err, statusErr, cursorErr); err != nil {
		return page, err
	}
	rows, more, err := s.Lists.Following(c, c.Directory, c.By, f, db.TaskID(after[0]), in.Limit)
	return c.rows(rows, more), err
}

func statuses(names []string) (all []db.Status, err error) {
	for _, name := range names {
		status, err := db.OneOf(db.Statuses, name)
		if err != nil {
			return nil, err
		}
		all = append(all, status)
	}
	return all, nil
}

type turnInput struct {
	Cursor string `query:"cursor"`
	Limit  int    `query:"limit" default:"200" minimum:"1" maximum:"200"`
}

func (s *server) turn(c call, in *turnInput) (Page[Row], error) {
	after, err := readCursor(in.Cursor, 1)
	if err != nil {
		return Page[Row]{}, err
	}
	rows, more, err := s.Lists.Turn(c, c.By, db.TaskID(after[0]), in.Limit)
	return c.rows(rows, more), err
}

// rows is a page of tasks that are listed by age.
func (c call) rows(rows []tasks.Row, more bool) Page[Row] {
	page := pageOf(rows, c.row)
	if more {
		page.Next = cursor(int64(rows[len(rows)-1].ID))
	}
	return page
}
