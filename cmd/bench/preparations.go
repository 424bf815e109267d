package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/demo"
	"tasuki/db/handover"
	"tasuki/db/imports"
	"tasuki/db/lists"
	"tasuki/db/news"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest/drive"
)

func (v values) name(task tasks.Ref) {
	v["id"], v["version"] = db.Decimal(task.ID), db.Decimal(task.Version)
}

// twoCards picks a card to do, and another for it to follow.
func twoCards(o *office, v values) {
	cards := o.column(o.home, db.StatusTodo)
	i := o.random.IntN(len(cards))
	v.name(cards[i])
	cards = slices.Delete(cards, i, i+1)
	v["after"] = db.Decimal(cards[o.random.IntN(len(cards))].ID)
}

// sample is a request to the home department, in which the admin is on both sides and so may take any step.
func (o *office) sample(status db.Status) (s imports.Sample) {
	s.Department, s.From = o.home.ID, o.other.ID
	s.Requester, s.Assignee = o.me.ID, o.colleague.ID
	s.Title, s.Body = o.values["title"], o.values["body"]
	s.Status = status
	s.Priority = db.PriorityNormal
	s.History = []activity.Event{{Kind: db.EventSubmitted, Actor: o.me.ID, At: db.At(o.DB.Now())}}
	return s
}

func (o *office) newestTask() tasks.Ref {
	return must(db.One[tasks.Ref](o.DB.Read(ctx), `SELECT id, version FROM tasks ORDER BY id DESC LIMIT 1`))
}

// newTask makes the task $id, at $version.
func newTask(status db.Status) preparation {
	return func(o *office, v values) {
		check(o.Imports.Seed(ctx, []imports.Sample{o.sample(status)}))
		v.name(o.newestTask())
	}
}

// frozenPage picks a full $page of the ranking whose query begins with $frozen.
func frozenPage(o *office, v values) {
	if o.values["frozen"] == "" {
		next := o.do(ranking).Find(`rel="next" href="/feed\?([^"]*)2"`)
		expect(len(next) > 0, "the ranking has no second page")
		o.values["frozen"] = next[0]
	}
	v["page"] = db.Decimal(1 + o.random.IntN(min(50, demo.Sizes[o.size].Articles/40)))
}

func newDraft(o *office, v values) {
	draft := tasks.New{Department: o.other.ID, Fields: tasks.Fields{db.FieldTitle: o.values["title"]}}
	must(o.Tasks.Draft(ctx, o.me.Actor, draft))
	v.name(o.newestTask())
}

// readyFor makes a task to which a verb applies.
func readyFor(verb tasks.Verb) preparation {
	switch verb {
	case tasks.Submit:
		return newDraft
	case tasks.Approve:
		return newReferral
	case tasks.Accept:
		return newTask(db.StatusInbox)
	case tasks.Resubmit:
		return newTaskAfter(tasks.SendBack)
	case tasks.Reopen:
		return newTaskAfter(tasks.Finish)
	case tasks.Restore:
		return newTaskAfter(tasks.Delete)
	}
	return newTask(db.StatusTodo)
}

func newTaskAfter(verb tasks.Verb) preparation {
	return func(o *office, v values) {
		newTask(db.StatusTodo)(o, v)
		check(o.Tasks.Perform(ctx, o.me.Actor, o.newestTask(), tasks.Step{Verb: verb, Reason: remark}))
		v.name(o.newestTask())
	}
}

// ticked makes a table page's worth of tasks, as the $ticked fields of its form.
func ticked(o *office, v values) {
	for range lists.TablePage {
		newTask(db.StatusTodo)(o, v)
		v["ticked"] += "&task=" + v["id"] + ":" + v["version"]
	}
}

const remark = "内容を確認しました。来週の会議までに対応します。"

func newComment(o *office, v values) {
	must(o.Tasks.Comment(ctx, o.me.Actor, o.newestTask().ID, remark))
	v["comment"] = o.newest("events")
}

func newAttachment(o *office, v values) {
	file := tasks.Attachment{Name: "note.txt", MediaType: "text/plain"}
	check(o.Tasks.Attach(ctx, o.me.Actor, o.newestTask().ID, file, strings.NewReader(strings.Repeat(remark, 1_000))))
	v["attachment"] = o.newest("attachments")
}

func someArticle(o *office, v values) {
	v["article"] = db.Decimal(o.number(`SELECT max(id) FROM articles`) - o.random.Int64N(150))
}

// sent prepares by sending another request, and calls the end of the address that it leads to $upload.
func sent(op operation) preparation {
	return func(o *office, v values) {
		op := op
		op.path, op.body, op.want = o.expand(op.path, v), o.expand(op.body, v), o.expand(op.want, v)
		v["upload"] = path.Base(o.do(op).Location())
	}
}

// newest calls the latest row of a table $id.
func newest(table string) preparation { return func(o *office, v values) { v["id"] = o.newest(table) } }

// versionOf calls the version of a table's row $version.
func versionOf(table, id string) preparation {
	return func(o *office, v values) {
		v["version"] = db.Decimal(o.number(`SELECT version FROM `+table+` WHERE id = ?`, o.expand(id, v)))
	}
}

// presentAbsence gives the $id and the $version of the colleague's absence, which are zero while there is none.
func presentAbsence(o *office, v values) {
	absence := o.directory().Person(o.colleague.ID).Absence()
	v["id"], v["version"] = db.Decimal(absence.ID), db.Decimal(absence.Version)
}

func (o *office) addPerson(login string, department *org.Department) db.PersonID {
	person := org.Person{Login: login, Name: "新人 " + login, Posts: []org.Post{{Department: department.ID}}}
	return o.savePerson(person)
}

// newLink adds the person $id, whose invitation has the secret $link.
func newLink(o *office, v values) {
	id := o.addPerson("u"+v["unique"], o.other)
	v["id"] = db.Decimal(id)
	v["link"] = must(o.Org.IssueLink(ctx, o.me.Actor, id))
}

func newGuest(o *office, _ values) { o.clients[guest] = drive.NewClient(o.server.URL) }

func signedInGuest(o *office, _ values) {
	o.clients[guest] = must(drive.SignIn(o.server.URL, o.colleague.Login, demo.Password))
}

// newSource adds the paused source $id.
func newSource(o *office, v values) {
	source := news.Source{URL: o.expand("$feeds/1/$unique", v), Title: v["unique"], Paused: true}
	must(o.News.AddSources(ctx, o.me.Actor, source))
	v["id"] = o.newest("sources")
}

// newOPML writes a list of ten new feeds.
func newOPML(o *office, v values) {
	var outlines string
	for i := range 10 {
		outlines += fmt.Sprintf(`<outline type="rss" text="feed" xmlUrl="%s-%d"/>`, o.expand("$feeds/1/$unique", v), i)
	}
	o.write("sources.opml", `<opml version="2.0"><body>`+outlines+`</body></opml>`)
}

func newUninvited(o *office, v values) { o.addPerson("u"+v["unique"], o.other) }

func (o *office) savePerson(person org.Person) db.PersonID {
	id, _, err := o.Handover.SavePerson(ctx, o.me.Actor, handover.Posting{Person: person}, handover.Given)
	return must(id, err)
}
