package main

import (
	"net/netip"
	"os"
	"runtime"
	"time"

	"tasuki/db"
	"tasuki/db/org"
	"tasuki/db/stores"
	"tasuki/db/tasks"
	"tasuki/handlers"
	"tasuki/handlers/jobs"
	"tasuki/handlers/live"
	"tasuki/handlers/outbound/analyst"
)

// A chore is the work that a job is given. A job without one only finds that there is nothing to do.
type chore struct {
	what          string
	before, after preparation
	days          int // how far ahead the job is run
}

const messages = 20

var chores = map[string]chore{
	"relay":             {what: "a command's signals", before: leaveSignals},
	"fetch":             {what: "50 feeds × 100 items", before: newFeeds, after: fetched},
	"analyse":           {what: "a new model", days: 2},
	"warm search":       {what: "the articles' index"},
	"mail":              {what: "20 mails", before: queueMessages, after: delivered},
	"chat":              {what: "the first of 20 messages", before: queueMessages, after: postedOne},
	"analyst":           {what: "20 articles", before: leaveUnanalysed, after: delivered},
	"recur":             {what: "a month's tasks", days: 32},
	"resume":            {what: "the holds that have run out", days: 32},
	"digest":            {what: "everybody's", days: 1},
	"sweep uploads":     {what: "all uploads", days: 2},
	"sweep files":       {what: "removed files", days: 70},
	"sweep news":        {what: "five days' articles", days: 70},
	"sweep notices":     {what: "a year on", days: 366},
	"sweep submissions": {what: "a year on", days: 366},
	"sweep tokens":      {what: "a year on", days: 366},
	"backup":            {what: "the day's"},
}

// measureJobs runs each job twice in this process: with its chore, and then idle, as it mostly is.
// Its CPU time includes that of the stand-ins which it talks to.
func (o *office) measureJobs() {
	config := handlers.Config{
		AllowNet: []netip.Prefix{netip.MustParsePrefix(loopback)}, KeepBackups: 1,
		Analyst: analyst.Client{BaseURL: o.outside.web.URL + "/v1", Model: "stand-in"},
	}
	app := must(handlers.New(ctx, config, o.Stores, live.NewHub()))
	for _, job := range app.Jobs() {
		c, given := chores[job.Name]
		if given {
			o.record("job: "+job.Name+", "+c.what, func(r *result) {
				o.arrange(c.before)
				o.outside.received.Store(0)
				r.grows = true
				o.timeJob(job, c.days, r)
				o.arrange(c.after)
			})
		}
		o.record("job: "+job.Name+", idle", func(r *result) {
			o.timeJob(job, c.days, r) // in case the chore was not asked for
			o.timeJob(job, c.days, r)
		})
	}
	o.exec(`DELETE FROM outbox`)
}

func (o *office) timeJob(job jobs.Job, days int, r *result) {
	now := time.Now()
	dir := o.directory()
	if days > 0 { // noon of a business day
		now = dir.Calendar.AddBusinessDays(dir.Today(now).AddDays(days), 1).Start(dir.Zone).Add(12 * time.Hour)
	}
	runtime.GC()
	self := process(os.Getpid())
	start, before := time.Now(), self.cpu()
	check(job.RunOnce(ctx, now))
	check(job.Finish())
	if job.Name == "fetch" { // it only starts its workers
		o.awaitFetches(start.Add(time.Minute))
	}
	r.p50, r.cpu = time.Since(start), self.cpu()-before
}

// awaitFetches waits until every active source has been fetched, or until a deadline.
func (o *office) awaitFetches(deadline time.Time) {
	const unfetched = `SELECT count(*) FROM sources WHERE NOT paused AND NOT removed AND fetched_at IS NULL`
	for time.Now().Before(deadline) && o.number(unfetched) > 0 {
		time.Sleep(10 * time.Millisecond)
	}
}

// leaveSignals changes a task as a command does, with no server to publish to.
func leaveSignals(o *office, _ values) {
	s := must(stores.Open(ctx, o.data(), db.Options{}))
	defer s.Close()
	must(s.Tasks.Create(ctx, o.me.Actor, tasks.New{Department: o.home.ID, Fields: tasks.Fields{db.FieldTitle: remark}}))
}

// queueMessages has requests sent to the home department, whose chat and lead are told of each.
func queueMessages(o *office, _ values) {
	dir := o.directory()
	settings := dir.Office
	settings.BaseURL = "http://tasuki.example"
	settings.Mail = org.Mail{
		Host: "127.0.0.1", Port: o.outside.mailPort, Security: db.MailPlain, From: "tasuki@office.example",
	}
	home := *dir.Department(o.home.ID)
	home.URL = o.outside.web.URL + "/chat"
	me := *dir.Person(o.me.ID)
	me.Email = "admin@office.example"
	check(o.Org.SaveOffice(ctx, me.Actor, settings))
	check(o.Org.ConfigureDepartment(ctx, me.Actor, home))
	o.savePerson(me)
	o.exec(`DELETE FROM outbox`)
	asker := o.other.Leads[0].Actor
	for range messages {
		must(o.Tasks.Draft(ctx, asker, tasks.New{Department: home.ID, Fields: tasks.Fields{db.FieldTitle: remark}}))
		check(o.Tasks.Perform(ctx, asker, o.newestTask(), tasks.Step{Verb: tasks.Submit}))
	}
}

func leaveUnanalysed(o *office, _ values) {
	o.exec(`UPDATE articles SET analysed_at = 1
		WHERE id NOT IN (SELECT id FROM articles WHERE first_id IS NULL ORDER BY listed_at DESC LIMIT ?)`, messages)
}

// postedOne also drops the other messages, which a chat would take one a second.
func postedOne(o *office, _ values) {
	received := o.outside.received.Load()
	o.exec(`DELETE FROM outbox`)
	expect(received == 1, "%d arrived, not 1", received)
}

func delivered(o *office, _ values) {
	received := o.outside.received.Load()
	expect(received == messages, "%d arrived, not %d", received, messages)
}
