package main

import (
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/activity"
	"tasuki/db/forms"
	"tasuki/db/imports"
	"tasuki/db/org"
)

// A shape is an extreme that the sample office lacks, with the operations that feel it.
type shape struct {
	name       string
	arrange    func(*office)
	operations []operation
}

func shapes() []shape {
	const all = "/boards/$home/table?status=all"
	const last = "page=1000000"
	return []shape{
		{"1,000 comments", (*office).addLongTalk, []operation{
			get("/tasks/$long", remark).rows("20"),
			get("/tasks/$long/history?before=$earlyComment", remark),
			ask("/tasks/$long/history", remark),
			post("/tasks/$long/comments", "text=$unique", "").fragment("$unique"),
		}},
		{"30,000 characters", (*office).addHardTexts, hardTextPages()},
		{"5,000 ratings", (*office).addRatings, []operation{
			ranking, get("/home", anArticle), get("/feed/latest", anArticle), form("/feed/interests", "/feed/interests"),
			get("/feed/liked", anArticle).rows("20"), get("/feed/liked?"+last, anArticle).growing(),
		}},
		{"100 watch words in each department", (*office).addWatchWords, []operation{
			get("/home", "data-clipping="), get("/feed/clippings", anArticle).rows("20"),
			get("/feed/clippings/recent", "data-clipping=").from(htmx),
			post("/feed/clippings/words", "words=$unique", "/feed/clippings").after(roomForAWord).singly(),
		}},
		{"20,000 opens", (*office).addOpens, []operation{
			ranking, get("/home", anArticle), form("/feed/interests", "/feed/interests"),
			get("/feed?unread=1", anArticle), get("/feed?source=$source", anArticle),
			get("/feed/opened", "/forget"), get("/feed/opened?"+last, "/forget").growing(),
			post("/articles/$article/open", "", "/feed").after(someArticle),
		}},
		ledgerShape("a ledger of 5,000", 5_000, 1, ledgerLimit),
		{"50,000 tasks", (*office).addLongPast, []operation{
			board,
			get("/home", aTask),
			get("/boards/$home/table", aTask),
			get(all, aTask).rows("50"),
			get(all+"&sort=title", aTask).rows("50"),
			get(all+"&sort=assignee", aTask).rows("50"),
			get(all+"&sort=due", aTask).rows("50"),
			get(all+"&"+last, aTask),
			get("/boards/$home?q=$titleQuery", "$title"),
			get("/boards/$home/calendar", aTask),
			report("/boards/$home/report?by=year", "<svg"),
			ask("/tasks", `"number"`),
			report("/search?q=会議&within=$home", aMatch), report("/search?q=$rare", aMatch),
		}},
		{"2,000 cards in a column", (*office).addLongColumn, []operation{
			board.rows("500"), get("/home", aTask), get("/home/unclaimed", aTask),
			get("/digest", aTask), get("/boards/$home/table", aTask).rows("50"),
			get("/boards/$home/calendar", aTask),
			reorder.fragment(`data-task="$id"`),
			post("/tasks", "department=$home&title=$title", aTask),
		}},
		ledgerShape("a ledger of 50,000 with 50 questions", 50_000, 5, 0),
		{"2,000 forms", (*office).addForms, []operation{
			get("/requests/new", "to=$other"), get("/requests/new?q=申請", "form="),
			get("/requests/new?q=$rare", "to=$other"),
		}},
	}
}

// largeStaff is measured after the collections, which start from fewer people.
func largeStaff() shape {
	return shape{"2,000 people", func(o *office) { o.staff(2_000) }, directoryWrites()}
}

func (o *office) measureShapes(shapes ...shape) {
	for _, s := range shapes {
		for i, op := range s.operations {
			s.operations[i] = op.named(s.name + ": " + op.method + " " + op.path)
		}
		if slices.ContainsFunc(s.operations, func(op operation) bool { return o.Only.MatchString(op.title()) }) {
			s.arrange(o)
			o.keep()
			o.measureAll(s.operations)
		}
	}
}

func (o *office) addLongTalk() {
	task := o.sample(db.StatusDoing)
	for range 1_000 {
		comment := activity.Event{Kind: db.EventCommented, Actor: o.colleague.ID, At: db.At(o.DB.Now()), Text: remark}
		task.History = append(task.History, comment)
	}
	check(o.Imports.Seed(ctx, []imports.Sample{task}))
	o.values["long"] = o.newest("tasks")
	o.values["earlyComment"] = db.Decimal(o.number(`SELECT max(id) - 980 FROM events`))
}

// ledDepartments leaves out the empty ones that other operations have added.
func (o *office) ledDepartments() []*org.Department {
	leadless := func(d *org.Department) bool { return len(d.Leads) == 0 }
	return slices.DeleteFunc(slices.Clone(o.directory().OpenDepartments()), leadless)
}

// addWatchWords fills every department's list, with words as common as any that the articles have.
func (o *office) addWatchWords() {
	o.exec(`DELETE FROM watch_words`)
	const openings = `SELECT DISTINCT substr(title, 1, 8) FROM articles LIMIT ?`
	words := strings.Join(must(db.All[string](o.DB.Read(ctx), openings, db.MaxWatchWords)), "\n")
	for _, department := range o.ledDepartments() {
		check(o.News.AddWatchWords(ctx, department.Leads[0].Actor, department.ID, strings.ReplaceAll(words, "、", "")))
	}
}

func roomForAWord(o *office, _ values) {
	words := must(o.News.WatchWords(ctx, o.me.Actor, o.home.ID))
	check(o.News.RemoveWatchWord(ctx, o.me.Actor, o.home.ID, words[len(words)-1]))
}

// addRatings likes two articles for each that it dismisses. The small office has fewer than 5,000 to rate.
func (o *office) addRatings() {
	const everyOther = `SELECT id FROM articles WHERE id % 2 ORDER BY id DESC LIMIT 5000`
	inTurn := []db.Rating{db.RatingLike, db.RatingLike, db.RatingDismiss}
	for i, id := range must(db.All[db.ArticleID](o.DB.Read(ctx), everyOther)) {
		check(o.News.Rate(ctx, o.me.Actor, id, inTurn[i%len(inTurn)]))
	}
}

func (o *office) addOpens() {
	const everyFourth = `SELECT id FROM (SELECT id FROM articles WHERE id % 4 = 0 ORDER BY id DESC LIMIT 20000)
		ORDER BY id`
	for _, id := range must(db.All[db.ArticleID](o.DB.Read(ctx), everyFourth)) {
		check(o.News.Open(ctx, o.me.Actor, id))
	}
}

func (o *office) addLongPast() {
	missing := 50_000 - o.number(`SELECT count(*) FROM tasks WHERE department_id = ?`, o.home.ID)
	for batch := range slices.Chunk(o.pastTasks(max(0, int(missing))), 2_000) {
		check(o.Imports.Seed(ctx, batch))
	}
}

func (o *office) addLongColumn() {
	cards := o.pastTasks(2_000)
	for i := range cards {
		cards[i].Status, cards[i].CompletedOn = db.StatusTodo, 0
	}
	check(o.Imports.Seed(ctx, cards))
}

// addForms brings each department to its limit of forms.
func (o *office) addForms() {
	for _, department := range o.ledDepartments() {
		room := forms.MaxPatterns - len(must(o.Forms.Published(ctx, department.ID)))
		for i, task := range o.pastTasks(room) {
			form := forms.Form{Pattern: forms.Pattern{Department: department.ID, Title: task.Title + db.Decimal(i)}}
			form.Questions = stocktake()
			must(o.Forms.Save(ctx, department.Leads[0].Actor, form))
		}
	}
}

// directoryWrites are some of the admin's. Preparations change the office from outside, which makes the server read
// all of it again, so each write follows a page that has paid for that.
func directoryWrites() (writes []operation) {
	paths := []string{"/admin/settings", "/admin/departments", "/admin/people", "/admin/people/$id"}
	for _, op := range adminWrites() {
		if slices.Contains(paths, op.path) {
			writes = append(writes, op.after(append(op.preparations, sent(get("/help", "<kbd>")))...))
		}
	}
	return writes
}
