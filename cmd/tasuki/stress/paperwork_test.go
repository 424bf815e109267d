//go:build stress

package stress_test

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"testing"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/stores"
	"tasuki/handlers/api"
	"tasuki/handlers/apptest/drive"
)

// An object is the body of a call.
type object map[string]any

// A caller is one person at the API.
type caller struct {
	*drive.Client
	login string
}

func (c caller) send(path string, body object, answer any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	return decode(path, c.Do(http.MethodPost, "/api/v1"+path, "application/json", bytes.NewReader(encoded)), answer)
}

func (c caller) read(path string, answer any) error {
	return decode(path, c.Get("/api/v1"+path), answer)
}

func decode(path string, got drive.Answer, answer any) error {
	if got.Err != nil {
		return got.Err
	}
	if got.Status >= http.StatusMultipleChoices {
		return fmt.Errorf("%s: status %d: %s", path, got.Status, got.Body)
	}
	return json.Unmarshal([]byte(got.Body), answer)
}

func says(answer api.Answer, text string) bool {
	encoded, err := json.Marshal(answer)
	return err == nil && string(encoded) == strconv.Quote(text)
}

func taskPath(id db.TaskID) string { return "/tasks/" + db.Decimal(id) }

// perform takes a step with a task as it is now.
func (c caller) perform(id db.TaskID, verb string, body object) error {
	var task api.Task
	if err := c.read(taskPath(id), &task); err != nil {
		return err
	}
	body["version"] = task.Version
	return c.send(taskPath(id)+"/"+verb, body, &task)
}

// A team is three people and a form. The approver leads the asker's department, and the receiver another.
type team struct {
	asker, approver, receiver caller
	form                      db.FormID
}

var stepTitles = []string{"発注", "検収", "登録"}

func newTeam(t *testing.T, s *stores.Stores, asker, approver, receiver *org.Person) *team {
	call := func(person *org.Person) caller {
		token := dbtest.Get(s.Org.IssueAPIToken(t.Context(), person.Actor, "stress")).Must(t)
		return caller{drive.NewClient("").With("Authorization", "Bearer "+token), person.Login}
	}
	form := forms.Form{Pattern: forms.Pattern{Department: receiver.Home, Title: "備品購入"}}
	form.Questions = []forms.Question{{Key: "item", Label: "品名", Kind: db.KindLine}}
	form.Approval = &forms.Approval{}
	for _, title := range stepTitles {
		form.Steps = append(form.Steps, forms.Step{Title: title, Department: receiver.Home})
	}
	id := dbtest.Get(s.Forms.Save(t.Context(), receiver.Actor, form)).Must(t)
	return &team{call(asker), call(approver), call(receiver), id}
}

// callAt points the team to a server.
func (m *team) callAt(address string) {
	m.asker.Base, m.approver.Base, m.receiver.Base = address, address, address
}

// A purchase is what the server has acknowledged of a request from the team's form.
type purchase struct {
	id                            db.TaskID
	item, note                    string
	submitted, approved, accepted bool
	noted                         bool
	finished                      []db.TaskID // of its steps
}

// buy takes a request through approval to the end of its procedure, or until a write is not acknowledged.
func (m *team) buy() (p purchase, err error) {
	p.item, p.note = rand.Text(), rand.Text()
	var task api.Task
	if err := m.asker.send("/requests", object{"form": m.form, "answers": object{"item": p.item}}, &task); err != nil {
		return p, err
	}
	p.id = task.ID
	if err := m.asker.perform(p.id, "submit", object{"approver": m.approver.login}); err != nil {
		return p, err
	}
	p.submitted = true
	if err := m.approver.perform(p.id, "approve", object{}); err != nil {
		return p, err
	}
	p.approved = true
	if err := m.receiver.perform(p.id, "accept", object{}); err != nil {
		return p, err
	}
	p.accepted = true
	note := object{"text": p.note, "internal": true}
	if err := m.receiver.send(taskPath(p.id)+"/comments", note, new(api.Commented)); err != nil {
		return p, err
	}
	p.noted = true
	if err := m.receiver.read(taskPath(p.id), &task); err != nil {
		return p, err
	}
	for _, step := range task.Subtasks {
		if err := m.receiver.perform(step, "finish", object{}); err != nil {
			return p, err
		}
		p.finished = append(p.finished, step)
	}
	return p, nil
}

func (p purchase) writes() int {
	return count(p.id != 0, p.submitted, p.approved, p.accepted, p.noted) + len(p.finished)
}

func (p purchase) verify(m *team) error {
	if p.id == 0 {
		return nil
	}
	var task api.Task
	if err := m.asker.read(taskPath(p.id), &task); err != nil {
		return err
	}
	switch {
	case !says(task.Answers["item"], p.item):
		return fmt.Errorf("request %d has lost its answer", p.id)
	case p.submitted && task.Status == db.StatusDraft, p.approved && task.ApprovedAt.IsZero():
		return fmt.Errorf("request %d has lost its submission or its approval", p.id)
	case p.accepted && !task.Status.Accepted():
		return fmt.Errorf("request %d has lost its acceptance", p.id)
	case task.Number == "":
		return nil // no receiver has it yet
	}
	return errors.Join(p.verifySteps(m), p.verifyNote(m))
}

// verifySteps holds also of an acceptance that was cut off: it has made every step, or has not happened.
func (p purchase) verifySteps(m *team) error {
	var task api.Task
	if err := m.receiver.read(taskPath(p.id), &task); err != nil {
		return err
	}
	var made, want []string
	if task.Status.Accepted() {
		want = stepTitles
	}
	for _, id := range task.Subtasks {
		var step api.Task
		if err := m.receiver.read(taskPath(id), &step); err != nil {
			return err
		}
		if slices.Contains(p.finished, id) && step.Status != db.StatusDone {
			return fmt.Errorf("step %d is no longer done", id)
		}
		made = append(made, step.Title)
	}
	if !slices.Equal(made, want) {
		return fmt.Errorf("request %d is %s, with the steps %q", p.id, task.Status, made)
	}
	return nil
}

func (p purchase) verifyNote(m *team) error {
	var history api.Page[api.Event]
	err := m.receiver.read(taskPath(p.id)+"/history", &history)
	kept := slices.ContainsFunc(history.Items, func(e api.Event) bool { return e.Internal && e.Text == p.note })
	if p.noted && !kept {
		return cmp.Or(err, fmt.Errorf("request %d has lost its note", p.id))
	}
	return err
}

// A survey is what the server has acknowledged of a collection from the team's receiver to the other two.
type survey struct {
	title    string
	sent     bool
	answered []db.TaskID
}

func (m *team) recipients() []string { return []string{m.asker.login, m.approver.login} }

// collect sends a collection and has it answered, until a write is not acknowledged.
func (m *team) collect() (s survey, err error) {
	s.title = rand.Text()
	var task api.Task
	questions := []object{{"key": "mark", "label": "合言葉", "kind": "line"}}
	collection := object{"title": s.title, "people": m.recipients(), "questions": questions}
	if err := m.receiver.send("/collections", collection, &task); err != nil {
		return s, err
	}
	s.sent = true
	var tally api.Tally
	if err := m.receiver.read("/collections/"+db.Decimal(task.ID), &tally); err != nil {
		return s, err
	}
	recipients := map[string]caller{m.asker.login: m.asker, m.approver.login: m.approver}
	for _, c := range tally.Items {
		answers := object{"answers": object{"mark": s.title}}
		if err := recipients[c.Assignee].perform(c.ID, "finish", answers); err != nil {
			return s, err
		}
		s.answered = append(s.answered, c.ID)
	}
	return s, nil
}

func (s survey) writes() int { return count(s.sent) + len(s.answered) }

// verify looks a collection up by its title, so that one whose sending was cut off is checked too.
func (s survey) verify(m *team) error {
	if s.title == "" {
		return nil
	}
	var found api.Page[api.Card]
	if err := m.receiver.read("/search?q="+s.title, &found); err != nil {
		return err
	}
	if len(found.Items) == 0 && !s.sent {
		return nil
	}
	// A person's copy has no number.
	collections := slices.DeleteFunc(found.Items, func(c api.Card) bool { return c.Number == "" })
	if len(collections) != 1 {
		return fmt.Errorf("there are %d collections called %s", len(collections), s.title)
	}
	var tally api.Tally
	if err := m.receiver.read("/collections/"+db.Decimal(collections[0].ID), &tally); err != nil {
		return err
	}
	var asked []string
	for _, c := range tally.Items {
		if slices.Contains(s.answered, c.ID) && !says(c.Answers["mark"], s.title) {
			return fmt.Errorf("copy %d has lost its answer", c.ID)
		}
		asked = append(asked, c.Assignee)
	}
	slices.Sort(asked)
	if !slices.Equal(asked, slices.Sorted(slices.Values(m.recipients()))) || tally.Asked != len(asked) {
		return fmt.Errorf("collection %s counts %d copies, and has those of %q", s.title, tally.Asked, asked)
	}
	return nil
}

// Paperwork is what the server has acknowledged of one round of a team's work.
type paperwork struct {
	purchase purchase
	survey   survey
}

func (m *team) work() (p paperwork, err error) {
	if p.purchase, err = m.buy(); err != nil {
		return p, err
	}
	p.survey, err = m.collect()
	return p, err
}

func (p paperwork) writes() int { return p.purchase.writes() + p.survey.writes() }

func (p paperwork) verify(m *team) error {
	return errors.Join(p.purchase.verify(m), p.survey.verify(m))
}
