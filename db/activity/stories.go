package activity

import (
	"context"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/workday"
)

// Story is what a mail or a chat message can say of an event: the Subject, and its task as that now stands.
type Story struct {
	Subject
	Confidential bool
	Department   db.DepartmentID `db:"department_id"`
	Asker        db.DepartmentID `db:"asker_id"`
	WantedBy     workday.Date    `db:"wanted_by"`
	Due          workday.Date
	Body         string
	Answers      forms.Answers
	Design       db.JSON[forms.Design] // of the form that they answer
}

const storyColumns = subjectColumns + `, t.confidential, t.asker_id, t.wanted_by, t.due,
	coalesce(t.addressee_id, t.department_id) AS department_id,
	(SELECT body FROM task_texts WHERE id = t.id) AS body,
	(SELECT json_group_object(question, value) FROM answers WHERE task_id = t.id) AS answers,
	(SELECT design FROM forms WHERE id = (SELECT form_id FROM answers WHERE task_id = t.id)) AS design`

// Stories reads what a delivery is about, and counts it; of a person's bundle it reads the first page.
// It returns ErrNotFound if the receiver may no longer see any of it. A chat has the rights of an ordinary member,
// and so never gets a confidential task.
func (s *Store) Stories(ctx context.Context, dir *org.Directory, d Delivery) (stories []Story, total int, err error) {
	c, receiver := s.db.Read(ctx), dir.Person(d.Person).Actor
	if d.Bundle != 0 {
		stories, page, err := pageOfItems[Story](c, receiver, storyColumns, d.Bundle, 1)
		return stories, page.Total, err
	}
	if d.Channel == db.ChannelChat {
		receiver = access.Actor{Badges: []access.Badge{access.Members(d.Department)}}
	}
	where := db.In("e.id", append(d.EventIDs.Data, d.EventID)...).AndClause(receiver.Readable())
	stories, err = db.All[Story](c, `SELECT `+storyColumns+` FROM events e JOIN tasks t ON t.id = e.task_id
		WHERE `+where.SQL+db.OrderStories.SQL(), where.Args...)
	if err == nil && len(stories) == 0 {
		err = db.ErrNotFound
	}
	return stories, len(stories), err
}
