package demo

import (
	"context"
	"time"

	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/imports"
)

const (
	taskBatch  = 2_000
	bodyLength = 300
	openDays   = 18 // how far back the open tasks go
)

// tasks writes the departments' tasks in turn, the oldest first, so that each one's rows lie scattered as real ones do.
func (f *filler) tasks(ctx context.Context) error {
	total := f.Size.Tasks
	closed := total - f.OpenEach*f.Departments
	var batch []imports.Sample
	for i := range total {
		age := 3 + (closed-i)*f.Days/closed
		if i >= closed {
			age = 1 + (total-i)*openDays/(total-closed)
		}
		batch = append(batch, f.task(i%f.Departments, i/f.Departments, age, i >= closed))
		if len(batch) == taskBatch || i == total-1 {
			if err := f.Imports.Seed(ctx, batch); err != nil {
				return err
			}
			f.progress(len(batch))
			batch = batch[:0]
		}
	}
	return nil
}

// openStatuses are given to each department's open tasks in turn.
var openStatuses = []db.Status{
	db.StatusDoing, db.StatusTodo, db.StatusWaiting, db.StatusDoing, db.StatusTodo, db.StatusInbox, db.StatusInbox,
}

func (f *filler) task(department, nth, age int, open bool) (s imports.Sample) {
	owner, today := f.dir.Departments[department], f.dir.Today(f.now)
	asker := owner
	status := openStatuses[nth%len(openStatuses)]
	if f.chance(35) || open && status == db.StatusInbox {
		asker = f.dir.Departments[(department+1+f.random.IntN(f.Departments-1))%f.Departments]
	}
	titles := subjects[department%len(subjects)]
	subject := titles[nth%len(titles)]
	s.Department, s.From = owner.ID, asker.ID
	s.Requester = pick(f, asker.Members).ID
	s.Assignee = pick(f, owner.Members).ID
	s.Title = f.write(subject + pick(f, qualifiers))
	s.Body = f.prose(taskSentences, bodyLength, "\n")
	s.Priority = pick(f, []db.Priority{db.PriorityHigh, db.PriorityLow})
	if f.chance(85) {
		s.Priority = db.PriorityNormal
	}
	s.Confidential = f.chance(2)
	if f.chance(15) {
		s.Labels = []string{pick(f, labels)}
	}
	s.AskedOn = f.dir.Calendar.OnOrBefore(today.AddDays(-age))
	s.WantedBy = f.dir.Calendar.AddBusinessDays(s.AskedOn, 2+f.random.IntN(24))
	if f.chance(50) {
		s.Due = f.dir.Calendar.AddBusinessDays(s.WantedBy, -f.random.IntN(2))
	}
	switch {
	case open && status == db.StatusInbox:
		s.Status = db.StatusInbox
		s.Assignee, s.Due = 0, 0
	case open:
		s.Status = status
	case f.chance(4):
		s.Status = db.StatusWithdrawn
	default:
		s.Status = db.StatusDone
		lastBusinessDay := f.dir.Calendar.OnOrBefore(today.AddDays(-1))
		s.CompletedOn = min(f.dir.Calendar.AddBusinessDays(s.AskedOn, f.random.IntN(9)), lastBusinessDay)
	}
	if form := f.orderForms[owner.ID]; form != nil && nth%2 == 0 {
		Order(&s.Entry, form, f.random)
	}
	f.giveHistory(&s, asker != owner)
	return s
}

func (f *filler) giveHistory(s *imports.Sample, request bool) {
	at := s.AskedOn.Start(f.dir.Zone).Add(9 * time.Hour)
	add := func(kind db.EventKind, actor db.PersonID, text string) {
		at = at.Add(time.Duration(5+f.random.IntN(80)) * time.Minute)
		s.History = append(s.History, activity.Event{Kind: kind, Actor: actor, At: db.At(at), Text: text})
	}
	if !request {
		add(db.EventCreated, s.Requester, "")
	} else {
		add(db.EventSubmitted, s.Requester, "")
		if s.Status != db.StatusInbox {
			add(db.EventAccepted, s.Assignee, "")
		}
	}
	for i := range f.random.IntN(4) {
		if s.Assignee != 0 {
			add(db.EventCommented, []db.PersonID{s.Assignee, s.Requester}[i%2], f.write(pick(f, comments)))
		}
	}
	switch s.Status {
	case db.StatusWithdrawn:
		add(db.EventWithdrawn, s.Requester, "")
	case db.StatusDone:
		at = s.CompletedOn.Start(f.dir.Zone).Add(16 * time.Hour)
		add(db.EventFinished, s.Assignee, "")
	}
}
