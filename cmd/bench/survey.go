package main

import (
	"net/url"
	"os"
	"strings"

	"tasuki/db"
	"tasuki/db/demo"
	"tasuki/db/imports"
	"tasuki/db/lists"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/handlers/sheet"
)

// sheetRows is the length of the sheets that are imported.
const sheetRows = 5_000

// survey finds the rows that operations name.
func (o *office) survey() {
	o.keep()
	// A typical task is open, has been talked about, and is nobody's secret.
	const typical = `SELECT id FROM tasks t
		WHERE department_id = ? AND sort_key IS NOT NULL AND NOT confidential AND status <> 'inbox'
		ORDER BY (SELECT count(*) FROM events WHERE task_id = t.id AND kind = 'commented') DESC, id LIMIT 1`
	id := db.TaskID(o.number(typical, o.home.ID))
	task := must(o.Tasks.Task(ctx, o.me.Actor, id))
	o.values = values{
		"home": o.home.Code, "homeID": db.Decimal(o.home.ID), "homeName": o.home.Name,
		"other": o.other.Code, "third": o.directory().Departments[2].Code,
		"login": o.me.Login, "name": o.me.Name, "password": demo.Password,
		"colleague": db.Decimal(o.colleague.ID), "colleagueName": o.colleague.Name, "colleagueLogin": o.colleague.Login,
		"task": db.Decimal(id), "number": task.Number, "body": strings.ReplaceAll(task.Body, "\n", ""),
		"title": task.Title, "titleQuery": url.QueryEscape(task.Title), "colleagueQuery": url.QueryEscape(o.colleague.Name),
		"open": db.Decimal(demo.Sizes[o.size].OpenEach), "doing": db.Decimal(o.column(o.home, db.StatusDoing)[0].ID),
		"folder": o.folder, "article": o.newest("articles"), "source": o.newest("sources"),
	}
}

// column gives the cards of a column that all the department may see.
func (o *office) column(department *org.Department, status db.Status) []tasks.Ref {
	const query = `SELECT id, version FROM tasks
		WHERE department_id = ? AND lane = ? AND sort_key IS NOT NULL AND NOT confidential ORDER BY sort_key`
	return must(db.All[tasks.Ref](o.DB.Read(ctx), query, department.ID, status))
}

// rareWord is in one task and one article, and nowhere in the sample texts.
const rareWord = "鳳凰木"

// furnish adds what some pages need and the sample office lacks.
func (o *office) furnish() {
	defer o.keep()
	o.values["draft"] = o.arrange(newDraft)["id"]
	talked := o.arrange(newTask(db.StatusTodo), newComment, newAttachment)
	o.values["talked"], o.values["comment"], o.values["attachment"] = talked["id"], talked["comment"], talked["attachment"]
	o.addBundleAndForwarded()
	rare := o.sample(db.StatusTodo)
	rare.Body += rareWord
	check(o.Imports.Seed(ctx, []imports.Sample{rare}))
	for range 50 {
		must(o.Tasks.Comment(ctx, o.colleague.Actor, o.newestTask().ID, "@"+o.me.Login+" ご確認ください。"))
	}
	const secondNotice = `SELECT min(id) + 1 FROM notices WHERE person_id = ? AND unread AND mention`
	o.values["secondNotice"] = db.Decimal(o.number(secondNotice, o.me.ID))
	o.addRareArticle()
	o.values["rare"] = rareWord
	o.values["link"] = o.arrange(newLink)["link"]
	o.values["asset"] = o.assets()[0]
	const countDone = `SELECT count(*) FROM tasks WHERE department_id = ? AND status = 'done' AND NOT confidential`
	o.values["owned"] = db.Decimal(o.number(countDone, o.home.ID))

	o.write("note.txt", strings.Repeat(o.values["body"], 100))
	for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
		o.writeSheet("tasks", format, lists.Export{}, o.pastTasks(sheetRows))
	}
	o.write("people.csv", o.do(get("/admin/people/export.csv", "$name")).Body)
	o.write("departments.csv", o.do(get("/admin/departments/export.csv", "$homeName")).Body)
}

// addBundleAndForwarded has a colleague finish twenty of my tasks at once, and has me forward another.
func (o *office) addBundleAndForwarded() {
	var refs []tasks.Ref
	for range 20 {
		o.arrange(newTask(db.StatusTodo))
		refs = append(refs, o.newestTask())
	}
	must(o.Tasks.ChangeAll(ctx, o.colleague.Actor, refs, tasks.Bulk{Step: tasks.Step{Verb: tasks.Finish}}))
	o.values["bundle"] = db.Decimal(o.number(`SELECT max(id) FROM notices WHERE person_id = ?`, o.me.ID))

	o.arrange(newTask(db.StatusTodo))
	third := o.directory().Departments[2].ID // it cannot go to the department that asked
	check(o.Tasks.Perform(ctx, o.me.Actor, o.newestTask(), tasks.Step{Verb: tasks.Forward, To: third}))
	o.values["forwarded"] = db.Decimal(o.newestTask().ID)
}

func (o *office) write(name, content string) {
	check(os.WriteFile(o.path(name), []byte(content), db.PrivateFile))
}

// pastTasks gives copies of the home department's finished tasks, repeating them as needed.
func (o *office) pastTasks(count int) []imports.Sample {
	var samples []imports.Sample
	finished := lists.Filter{Scope: lists.Scope{Department: o.home.ID}, Statuses: []db.Status{db.StatusDone}}
	for entry, err := range must(o.Lists.Export(ctx, o.directory(), o.me.Actor, finished)).Entries {
		check(err)
		if len(samples) == count {
			break
		}
		entry.Number, entry.Answers = "", nil
		samples = append(samples, imports.Sample{Entry: entry, Department: o.home.ID})
	}
	for i := 0; len(samples) < count; i++ {
		samples = append(samples, samples[i])
	}
	return samples
}
