package api

import (
	"errors"
	"net/http"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/routines"
	"tasuki/db/tasks"
)

func (s *server) registerCollections() {
	const one = "/collections/{id}"
	operation(s, questionnaire("create-collection", "/collections", "Send a collection", http.StatusCreated), s.collect)
	operation(s, get("get-collection", one, "Read a collection's tally"), s.tally)
	operation(s, post("add-recipients", one+"/recipients", "Ask more recipients", http.StatusOK), s.addRecipients)
	operation(s, post("remind-recipients", one+"/remind", "Nudge all who have yet to answer", http.StatusOK),
		func(c call, in *TaskPath) (*Task, error) {
			_, err := s.Routines.Remind(c, c.By, in.ID)
			return s.changed(c, in.ID, err)
		})
	operation(s, post("close-collection", one+"/close", "Close a collection, and excuse the rest", http.StatusOK),
		func(c call, in *TaskPath) (*Task, error) {
			return s.changed(c, in.ID, s.Routines.Close(c, c.By, in.ID, true))
		})
}

// Recipients are whom a collection asks.
type Recipients struct {
	Departments []string `json:"departments,omitempty" doc:"Codes. Each answers once."`
	People      []string `json:"people,omitempty" doc:"Logins."`
	Everyone    bool     `json:"everyone,omitempty" doc:"Every active person."`
	Confirmed   bool     `json:"confirmed,omitempty" doc:"Agrees to what a 422 has said would follow."`
}

func (c call) recipients(sent *Recipients) (routines.Recipients, error) {
	to := routines.Recipients{Everyone: sent.Everyone}
	var problems []error
	for _, code := range sent.Departments {
		id, err := c.department(code)
		to.Departments, problems = append(to.Departments, id), append(problems, err)
	}
	for _, login := range sent.People {
		id, err := c.person(login)
		to.People, problems = append(to.People, id), append(problems, err)
	}
	return to, errors.Join(problems...)
}

// NewCollection is a collection to send.
type NewCollection struct {
	Title        string     `json:"title"`
	Body         string     `json:"body,omitempty"`
	WantedBy     string     `json:"wanted_by,omitempty" example:"2027-01-15"`
	Confidential *bool      `json:"confidential,omitempty" doc:"Unless set, the asking department's default."`
	From         string     `json:"from,omitempty" doc:"The code of the asking department, if you hold several posts."`
	Questions    []Question `json:"questions,omitempty"`
	Recipients
}

func (s *server) collect(c call, in *struct{ Body NewCollection }) (*Task, error) {
	sent := &in.Body
	from, fromErr := c.department(sent.From)
	to, toErr := c.recipients(&sent.Recipients)
	if err := errors.Join(fromErr, toErr); err != nil {
		return nil, err
	}
	if from == 0 {
		from = c.Person.Home
	}
	id, err := s.Routines.Collect(c, c.By, routines.Collection{
		Department: from, Title: sent.Title, Body: sent.Body, WantedBy: sent.WantedBy, Recipients: to,
		Confidential: or(sent.Confidential, c.Department(from).Confidential), Questions: questionsFrom(sent.Questions, nil),
	}, consent(sent.Confirmed))
	return s.changed(c, id, err)
}

func (s *server) addRecipients(c call, in *change[Recipients]) (*Task, error) {
	to, err := c.recipients(&in.Body)
	if err != nil {
		return nil, err
	}
	return s.changed(c, in.ID, s.Routines.AddRecipients(c, c.By, in.ID, to, consent(in.Body.Confirmed)))
}

// Copy is what a collection asks of one recipient.
type Copy struct {
	Row
	Answers Answers `json:"answers" doc:"Empty until it is finished."`
}

// Tally is how far a collection has got.
type Tally struct {
	Asked     int                          `json:"asked" doc:"Less those who have been excused."`
	Answered  int                          `json:"answered"`
	Hidden    int                          `json:"hidden" doc:"Those asked whose copies you cannot see."`
	Closed    bool                         `json:"closed"`
	Questions []Question                   `json:"questions"`
	Totals    map[forms.Key]string         `json:"totals" doc:"Of each number in finished copies. None if any is hidden."`
	Counts    map[forms.Key]map[string]int `json:"counts" doc:"Of each choice, likewise."`
	Page[Copy]
}

func (s *server) tally(c call, in *struct {
	TaskPath
	Cursor string `query:"cursor"`
	Limit  int    `query:"limit" default:"200" minimum:"1" maximum:"200"`
}) (*Tally, error) {
	after, err := readCursor(in.Cursor, 1)
	if err != nil {
		return nil, err
	}
	found, err := s.Lists.Collection(c, c.Directory, c.By, in.ID)
	if err != nil {
		return nil, err
	}
	tally := &Tally{
		Asked: found.Children.Total, Answered: found.Children.Done, Hidden: found.Hidden(), Closed: !found.Collecting(),
		Questions: pageOf(found.Questions, question).Items,
		Totals:    map[forms.Key]string{}, Counts: map[forms.Key]map[string]int{},
	}
	for _, each := range found.Tallies {
		if each.Question.Kind == db.KindNumber {
			tally.Totals[each.Question.Key] = each.Total.String()
			continue
		}
		counts := map[string]int{}
		for _, count := range each.Counts {
			counts[count.Choice] = count.Count
		}
		tally.Counts[each.Question.Key] = counts
	}
	rows, answers, more, err := s.Lists.CopiesAfter(c, c.By, found, db.TaskID(after[0]), in.Limit)
	tally.Page = pageOf(rows, func(t *tasks.Row) Copy { return Copy{c.row(t), c.answers(found.Questions, answers[t.ID])} })
	if more {
		tally.Next = cursor(int64(rows[len(rows)-1].ID))
	}
	return tally, err
}
