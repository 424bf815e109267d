package demo

import (
	"context"
	"time"

	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/imports"
	"tasuki/db/org"
	"tasuki/db/routines"
	"tasuki/db/tasks"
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

// showcase adds, through the verbs that people use, what the bulk lacks: three forms, a recurring task,
// a request that was split in two, one that was sent back, and notices of those.
func (f *filler) showcase(ctx context.Context) error {
	store := f.Stores.Tasks
	affairs, sales, systems := f.dir.Departments[0], f.dir.Departments[1], f.dir.Departments[3]
	clerk, asker := affairs.Leads[0], sales.Leads[0]
	var err error // the first failure, after which step and add do nothing
	step := func(by *org.Person, id db.TaskID, step tasks.Step) {
		var t tasks.Task
		if err == nil {
			t, err = store.Task(ctx, by.Actor, id)
		}
		if err == nil {
			err = store.Perform(ctx, by.Actor, t.Ref(), step)
		}
	}
	add := func(by *org.Person, to *org.Department, fields tasks.Fields) (id db.TaskID) {
		if err != nil {
			return 0
		}
		n := tasks.New{Department: to.ID, Fields: fields}
		if fields[db.FieldParent] != "" {
			id, err = store.Create(ctx, by.Actor, n)
			return id
		}
		id, err = store.Draft(ctx, by.Actor, n)
		step(by, id, tasks.Step{Verb: tasks.Submit})
		return id
	}
	soon := f.dir.Calendar.AddBusinessDays(f.dir.Today(f.now), 5).String()
	welcome := add(asker, affairs, tasks.Fields{
		db.FieldTitle: "中途入社 2 名の受け入れ準備をお願いします", db.FieldBody: welcomeBody, db.FieldWantedBy: soon,
	})
	step(clerk, welcome, tasks.Step{Verb: tasks.Accept})
	seats := add(clerk, affairs, tasks.Fields{db.FieldTitle: "座席と入館証を用意する", db.FieldParent: db.Decimal(welcome)})
	step(clerk, seats, tasks.Step{Verb: tasks.Finish})
	add(clerk, systems, tasks.Fields{db.FieldTitle: "ノート PC 2 台とアカウントの準備", db.FieldParent: db.Decimal(welcome)})
	cards := add(asker, affairs, tasks.Fields{db.FieldTitle: "展示会用の名刺を追加で発注したい"})
	step(clerk, cards, tasks.Step{Verb: tasks.SendBack, Reason: "対象者のお名前と枚数を教えてください。"})
	if err != nil {
		return err
	}
	for _, ready := range []forms.Ready{forms.ReadyCards, forms.ReadyPurchase, forms.ReadyNewHire} {
		if _, err := f.Forms.Save(ctx, clerk.Actor, ready.Form(f.dir, affairs.ID, db.Japanese)); err != nil {
			return err
		}
	}
	pattern := forms.Pattern{Department: affairs.ID, Title: "消耗品の在庫確認", LeadDays: 2}
	monthly := routines.Recurrence{Pattern: pattern, Cadence: db.CadenceFirstBusinessDay}
	return f.Routines.SaveRecurrence(ctx, clerk.Actor, monthly)
}
