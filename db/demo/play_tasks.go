package demo

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/org"
	"tasuki/db/routines"
	"tasuki/db/tasks"
)

func (p *player) planTasks() {
	for _, t := range p.Task {
		var id db.TaskID
		p.onCue(t.Cue, func(ctx context.Context, by *org.Person) (err error) {
			id, err = p.begin(ctx, by, t)
			return err
		})
		for _, a := range t.Then {
			p.onCue(a.Cue, func(ctx context.Context, by *org.Person) error { return p.follow(ctx, by.Actor, id, a) })
		}
	}
}

func (t typing) fields() tasks.Fields {
	fields := tasks.Fields{}
	maps.Copy(fields, t.Set)
	for key, answer := range t.Answers {
		fields[key.Field()] = answer
	}
	return fields
}

// department is none for an empty code.
func (p *player) department(code string) db.DepartmentID {
	id, _ := p.dir.FindDepartment(code)
	return id
}

// begin makes a thread's task.
func (p *player) begin(ctx context.Context, by *org.Person, t thread) (db.TaskID, error) {
	n := tasks.New{Department: p.department(t.To), Form: p.forms[t.Form], For: p.person(t.For).ID, Fields: t.fields()}
	n.Fields[db.FieldBody], n.Fields[db.FieldApprover] = t.Body, t.Approver
	if t.Form == "" {
		n.Fields[db.FieldTitle] = t.Title
	}
	switch t.Cue.verb {
	case "add":
		n.Department = by.Home
		return p.Stores.Tasks.Create(ctx, by.Actor, n)
	case "file":
		return p.Stores.Tasks.Create(ctx, by.Actor, n)
	case "draft":
		return p.Stores.Tasks.Draft(ctx, by.Actor, n)
	case "ask":
		id, err := p.Stores.Tasks.Draft(ctx, by.Actor, n)
		if err != nil {
			return 0, err
		}
		return id, p.perform(ctx, by.Actor, id, tasks.Step{Verb: tasks.Submit})
	case "collect":
		return p.Routines.Collect(ctx, by.Actor, routines.Collection{
			Title: t.Title, Body: t.Body, WantedBy: t.Set[db.FieldWantedBy], Questions: t.Questions,
			Recipients: routines.Recipients{Everyone: true},
		}, tasks.Confirmed)
	}
	return 0, fmt.Errorf("no task begins with %q", t.Cue.verb)
}

// follow does an act. Whoever acts on a task has read its notices.
func (p *player) follow(ctx context.Context, by access.Actor, id db.TaskID, a act) (err error) {
	if a.On != "" {
		turn, err := p.turnTitled(ctx, by, a.On)
		if err != nil {
			return err
		}
		id = turn.ID
	}
	switch a.Cue.verb {
	case "comment":
		_, err = p.Stores.Tasks.Comment(ctx, by, id, a.Say)
	case "note":
		_, err = p.Stores.Tasks.Note(ctx, by, id, a.Say)
	case "attach":
		file := tasks.Attachment{Name: a.File, MediaType: "text/plain"}
		err = p.Stores.Tasks.Attach(ctx, by, id, file, strings.NewReader(a.Say))
	default:
		step := tasks.Step{Verb: tasks.Verb(a.Cue.verb), Reason: a.Say, To: p.department(a.To), Fields: a.fields()}
		if a.Until != 0 {
			step.Until = p.day(a.Until)
		}
		err = p.perform(ctx, by, id, step)
	}
	if err != nil {
		return err
	}
	return p.Activity.MarkTaskRead(ctx, by, id)
}

func (p *player) perform(ctx context.Context, by access.Actor, id db.TaskID, step tasks.Step) error {
	t, err := p.Stores.Tasks.Task(ctx, by, id)
	if err != nil {
		return err
	}
	return p.Stores.Tasks.Perform(ctx, by, t.Ref(), step)
}

// turnTitled finds, among the actor's turns, the newest whose title contains some words. It is zero if there is none.
func (p *player) turnTitled(ctx context.Context, by access.Actor, words string) (found tasks.Row, err error) {
	turns, _, err := p.Lists.Turn(ctx, by, 0, p.Size.Tasks)
	for _, turn := range turns {
		if strings.Contains(turn.Title, words) {
			found = turn
		}
	}
	return found, err
}
