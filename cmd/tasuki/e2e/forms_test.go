package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/views/link"
)

// A formRow takes one form through TestEveryFormOutlastsEveryInterruption.
type formRow struct {
	template string // as formsInTemplates names it
	person   db.PersonID
	prepare  func(*office) filledForm
}

type filledForm struct {
	address      string
	opener       string // what is clicked to show the form, if anything
	form, button string
	typed        map[string]string
	file         string
	sendsItself  bool // as soon as the file is chosen

	meanwhile func() // a colleague's change
	theirs    string // the text by which that shows on the page, if it does
	conflicts bool   // it is to what the form edits

	// The page at storedAt matches the pattern storedAs once for each time that the form has taken effect.
	storedAt, storedAs string
}

// formsWithoutRows are the forms that have no text or file to keep, by reason.
var formsWithoutRows = map[string][]string{
	"its text is a password or a secret, and is never kept": {
		"accountpage.Login", "accountpage.Setup", "accountpage.SetPassword", "accountpage.Settings",
		"deskpage.DepartmentSettings",
	},
	"it only reads, and its text is in the address": {
		"adminpage.People", "adminpage.AdminSources", "deskpage.Search", "deskpage.filtersWith", "sheetpage.PreviewPage",
		"deskpage.WizardWhom",
		"deskpage.periodPicker",
	},
	"it has only choices and buttons": {
		"accountpage.preferences", "adminpage.personAccess", "adminpage.Department/2", "adminpage.sourcePreview",
		"deskpage.sending", "deskpage.searchFilters", "feedpage.newcomerSubjects", "deskpage.MoreRecipients",
	},
	"it is a trial, and sends nothing":                         {"formpage.Preview"},
	"it is an answer to the edit form, with a test of its own": {"deskpage.editAsComment"},
}

const (
	mine, theirs = "私の入力", "同僚の入力"
	asText       = ">" + mine + "<"
	primary      = "button.primary"
	settings     = board + "/settings"
)

func typing(name string) map[string]string { return map[string]string{name: mine} }

// monthly adds a schedule to the fields of a recurring task.
func monthly(fields ...string) []string { return append(fields, "cadence", "monthly", "day", "5") }

func sheetAt(action string) string { return `form[action="` + action + `"]` }

// post sends a form as a person who works without a browser.
func (o *office) post(person db.PersonID, action string, fields ...string) {
	o.t.Helper()
	dbtest.OK(o.t, o.colleague(person).Post(action, fields...).Expect(http.StatusSeeOther))
}

func (o *office) addsACard() { o.colleague(dbtest.Clerk2).add(theirs) }

// onTask is a form on a task's page, to which a colleague adds a comment.
func (o *office) onTask(id db.TaskID, f filledForm) filledForm {
	f.address, f.storedAt, f.theirs = link.Task(id), link.Task(id), theirs
	f.meanwhile = func() { o.colleague(dbtest.Clerk2).send(id, "/comments", "text", theirs) }
	return f
}

// adding is a form that adds something to the list on a page.
func (o *office) adding(list, form string, typed map[string]string) filledForm {
	return filledForm{
		address: list, form: form, button: "button:not([type])", typed: typed, meanwhile: o.addsACard,
		storedAt: list, storedAs: asText,
	}
}

// editing is a form whose first version a colleague changes, by sending these fields.
func (o *office) editing(address, action, field string, by db.PersonID, fields ...string) filledForm {
	version := o.colleague(by).Get(address).Find(`(?s)action="` + action + `".*?name="version" value="(\d+)"`)[0]
	return filledForm{
		address: address, form: sheetAt(action), button: primary, typed: typing(field),
		meanwhile: func() { o.post(by, action, append(fields, "version", version)...) }, theirs: theirs, conflicts: true,
		storedAt: address, storedAs: `name="was_` + field + `" value="` + mine + `"`,
	}
}

// feed serves an empty feed, and gives its address.
func (o *office) feed() string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<rss version="2.0"><channel><title>`+mine+`</title></channel></rss>`)
	}))
	o.t.Cleanup(server.Close)
	return server.URL
}

var formRows = []formRow{
	{"deskpage.quickAdd", dbtest.Clerk, func(o *office) filledForm {
		f := o.adding(board, "#quick-add", typing("title"))
		f.theirs = theirs
		return f
	}},
	{"deskpage.NewTask", dbtest.Clerk, func(o *office) filledForm {
		f := o.adding(board, sheetAt("/tasks"), map[string]string{"title": mine, "body": "一行目\n二行目"})
		f.address = "/tasks/new"
		return f
	}},
	{"deskpage.WizardWhat", dbtest.Seller, func(o *office) filledForm {
		f := o.adding("/boards/SALES", sheetAt("/requests"), typing("title"))
		f.address = "/requests/new?to=GA"
		return f
	}},
	{"deskpage.WizardWhat", dbtest.Seller, func(o *office) filledForm {
		f := o.adding("/requests/1", sheetAt("/requests"), typing("title"))
		f.address, f.file = "/requests/new?to=GA", file(o.t, "見積.txt", []byte(mine))
		f.meanwhile, f.storedAs = func() {}, `href="/attachments/`
		return f
	}},
	{"deskpage.WizardWhat", dbtest.Seller, func(o *office) filledForm {
		draft := link.Draft(o.Draft(o.t, dbtest.Seller, dbtest.GA, "名刺"))
		return o.editing(draft+"/edit", draft, "body", dbtest.Seller, "to", "GA", "title", theirs)
	}},
	{"deskpage.WizardWhat", dbtest.Seller, func(o *office) filledForm {
		f := o.adding("/boards/SALES", sheetAt("/requests?form=1"), typing("answer.item"))
		f.address = "/requests/new?form=" + db.Decimal(o.SaveForm(o.t, dbtest.Purchase()).ID)
		f.storedAs = ">備品購入：" + mine + "<"
		return f
	}},
	{"deskpage.missingAnswers", dbtest.Seller, func(o *office) filledForm {
		draft := link.Draft(o.Fill(o.t, dbtest.Seller, o.SaveForm(o.t, dbtest.Purchase()).ID))
		return o.adding(draft, sheetAt(draft), typing("answer.item"))
	}},
	{"deskpage.editForm", dbtest.Clerk, func(o *office) filledForm {
		task := link.Task(o.Add(o.t, dbtest.Clerk, "棚卸し"))
		return o.editing(task+"/edit", task, "body", dbtest.Clerk2, "title", theirs)
	}},
	{"deskpage.properties", dbtest.Clerk, func(o *office) filledForm {
		task := link.Task(o.Add(o.t, dbtest.Clerk, "棚卸し"))
		f := o.editing(task, task, "labels", dbtest.Clerk2, "due", "2040/1/15")
		f.button, f.theirs = "button:is(.primary, .no-js)", "1/15"
		return f
	}},
	{"deskpage.reply", dbtest.Clerk, func(o *office) filledForm {
		return o.onTask(o.Ask(o.t, dbtest.Seller, dbtest.GA, "名刺"), filledForm{
			form: ".reply", button: `[formaction$="/accept"]`, typed: typing("text"), storedAs: asText,
		})
	}},
	{"deskpage.holdForm", dbtest.Clerk, func(o *office) filledForm {
		id := o.Add(o.t, dbtest.Clerk, "棚卸し")
		return o.onTask(id, filledForm{
			opener: otherSteps, form: sheetAt(link.Task(id) + "/hold"), button: "button:not([type])",
			typed: map[string]string{"until": "2040/1/16", "reason": mine}, storedAs: `(?s)class="said">.{0,80}` + asText,
		})
	}},
	{"deskpage.FinishPage", dbtest.Clerk, func(o *office) filledForm {
		id := o.Fill(o.t, dbtest.Seller, o.SaveForm(o.t, dbtest.Purchase()).ID, "item", "机", "amount", "1")
		o.Do(o.t, dbtest.Seller, id, tasks.Submit)
		task := link.Task(id)
		f := o.editing(task+"/finish", task+"/finish", "answer.supplier", dbtest.Clerk2)
		f.meanwhile = func() { o.post(dbtest.Clerk2, task, "version", "2", "answer.supplier", theirs) }
		f.storedAt = task
		return f
	}},
	{"deskpage.subtasks", dbtest.Clerk, func(o *office) filledForm {
		return o.onTask(o.Add(o.t, dbtest.Clerk, "棚卸し"), filledForm{
			form: sheetAt("/tasks"), button: "button:not([type])", typed: typing("title"), storedAs: asText,
		})
	}},
	{"deskpage.reply", dbtest.Clerk, func(o *office) filledForm {
		return o.onTask(o.Add(o.t, dbtest.Clerk, "棚卸し"), filledForm{
			form: ".reply", button: ".comment", typed: typing("text"), storedAs: mine,
		})
	}},
	{"deskpage.fileUpload", dbtest.Clerk, func(o *office) filledForm {
		return o.onTask(o.Add(o.t, dbtest.Clerk, "棚卸し"), filledForm{
			form: "[data-attach]", button: "button|再送", file: file(o.t, "見積.txt", []byte(mine)), sendsItself: true,
			storedAs: `href="/attachments/`,
		})
	}},
	{"deskpage.CommentPage", dbtest.Clerk, func(o *office) filledForm {
		id := o.Add(o.t, dbtest.Clerk, "棚卸し")
		o.colleague(dbtest.Clerk).send(id, "/comments", "text", "はじめの文")
		comment := o.colleague(dbtest.Clerk).Get(link.Task(id)).Find(`href="(/tasks/\d+/comments/\d+)"`)[0]
		f := o.editing(comment, comment, "text", dbtest.Clerk, "text", theirs)
		f.theirs = "の入力" // there is one field, so mine replaces theirs once I have seen it
		return f
	}},
	{"accountpage.absenceForm", dbtest.Clerk, func(o *office) filledForm {
		absence := link.Absence(dbtest.Clerk)
		o.post(dbtest.Clerk, absence, "version", "0", "from", "2040/1/10", "through", "2040/1/20")
		f := o.editing(absence+"?absence=1", absence, "through", dbtest.GALead,
			"absence", "1", "from", "2040/1/11", "through", "2040/1/20")
		f.typed, f.theirs = map[string]string{"through": "2040/1/25"}, "2040/1/11"
		f.storedAs = `name="was_through" value="2040/1/25"`
		return f
	}},
	{"deskpage.NewCollection", dbtest.Clerk, func(o *office) filledForm {
		typed := map[string]string{"title": mine, "wanted_by": "2040/1/16", "questions.first.label": "台数"}
		f := o.adding(board, sheetAt("/collections"), typed)
		f.address, f.button = link.NewCollection, primary
		return f
	}},
	{"deskpage.answerForm", dbtest.Seller, func(o *office) filledForm {
		id := o.Collect(o.t, dbtest.Stocktake(dbtest.ToDepartments(dbtest.Sales)))
		own := o.CopyFor(o.t, id, access.Members(dbtest.Sales))
		return filledForm{
			address: link.Task(own), form: "article.task", button: "button[form^=answer]",
			typed:     map[string]string{"answer.count": "3"},
			meanwhile: func() { o.colleague(dbtest.Seller2).send(own, "", "answer.remarks", theirs) },
			theirs:    theirs, conflicts: true, storedAt: link.Task(own), storedAs: `name="was_answer.count" value="3"`,
		}
	}},
	{"deskpage.bulkForm", dbtest.Clerk, func(o *office) filledForm {
		id := o.Add(o.t, dbtest.Clerk, "棚卸し")
		return filledForm{
			address: board + "/table", opener: "[name=task]", form: "#bulk", button: primary, typed: typing("label"),
			meanwhile: o.addsACard, theirs: theirs, storedAt: link.Task(id), storedAs: `class="change">[^<]*` + mine,
		}
	}},
	{"formpage.Builder", dbtest.GALead, func(o *office) filledForm {
		f := o.adding(board+"/forms", sheetAt(board+"/forms"), typing("title"))
		f.address, f.button = board+"/forms/new", primary
		return f
	}},
	{"formpage.Builder", dbtest.GALead, func(o *office) filledForm {
		o.post(dbtest.GALead, board+"/forms", "title", "名刺")
		f := o.editing("/forms/1/edit", "/forms/1", "guidance", dbtest.GALead, "title", theirs)
		f.storedAs = mine + "</textarea>"
		return f
	}},
	{"deskpage.patternForm", dbtest.GALead, func(o *office) filledForm {
		f := o.adding(settings, sheetAt(board+"/recurrences"), map[string]string{"title": mine, "day": "20"})
		f.opener = "summary:has(+ " + f.form + ")"
		return f
	}},
	{"deskpage.patternForm", dbtest.GALead, func(o *office) filledForm {
		o.post(dbtest.GALead, board+"/recurrences", monthly("title", "名刺")...)
		f := o.editing(settings, board+"/recurrences/1", "body", dbtest.GALead, monthly("title", theirs)...)
		f.opener = "summary|名刺"
		return f
	}},
	{"sheetpage.Upload", dbtest.Clerk, func(o *office) filledForm {
		return filledForm{
			address: board + "/import", form: sheetAt(board + "/import"), button: primary,
			typed: map[string]string{"cells": "件名\t期限\n棚卸し\t1/15"}, meanwhile: o.addsACard,
		}
	}},
	{"accountpage.apiTokens", dbtest.Clerk, func(o *office) filledForm {
		return o.adding("/settings", sheetAt("/settings/tokens"), typing("name"))
	}},
	{"feedpage.Interests", dbtest.Clerk, func(o *office) filledForm {
		f := o.adding("/feed/interests", sheetAt("/feed/interests"), typing("words"))
		f.storedAs = `value="` + mine + `"`
		return f
	}},
	{"feedpage.watchWords", dbtest.GALead, func(o *office) filledForm {
		f := o.adding("/feed/clippings", sheetAt("/feed/clippings/words"), typing("words"))
		f.button, f.storedAs = primary, `value="`+mine+`"`
		return f
	}},
	{"feedpage.ShareForm", dbtest.Clerk, func(o *office) filledForm {
		o.Deliver(o.t, o.Source(o.t, o.feed(), false), dbtest.Items(1, 1)...)
		f := o.adding("/feed/clippings", sheetAt("/articles/1/share"), typing("line"))
		f.address, f.button, f.storedAs = "/articles/1/share", primary, mine
		return f
	}},
	{"adminpage.personForm", dbtest.Admin, func(o *office) filledForm {
		f := o.adding("/admin/people", sheetAt("/admin/people"), map[string]string{"name": mine, "login": "newcomer"})
		f.address = "/admin/people/new"
		return f
	}},
	{"adminpage.personForm", dbtest.Admin, func(o *office) filledForm {
		person := link.Person(dbtest.Seller2)
		return o.editing(person, person, "reading", dbtest.Admin, "name", theirs, "login", "seller2", "department", "SALES")
	}},
	{"adminpage.Departments", dbtest.Admin, func(o *office) filledForm {
		const list = "/admin/departments"
		return o.adding(list, sheetAt(list), map[string]string{"name": mine, "code": "NEW"})
	}},
	{"adminpage.Department", dbtest.Admin, func(o *office) filledForm {
		address := "/admin/departments/" + db.Decimal(dbtest.IT)
		f := o.editing(address, address, "name", dbtest.Admin, "name", "情報システム部", "code", "THEIRS")
		f.theirs = "THEIRS"
		return f
	}},
	{"adminpage.Holidays", dbtest.Admin, func(o *office) filledForm {
		const list = "/admin/holidays"
		return o.adding(list, sheetAt(list), map[string]string{"name": mine, "from": "2040/1/16"})
	}},
	{"adminpage.OfficeSettings", dbtest.Admin, func(o *office) filledForm {
		const address = "/admin/settings"
		f := o.editing(address, address, "mail_user", dbtest.Admin, "base_url", "http://"+host, "time_zone", "Asia/Seoul",
			"fiscal_month", "4", "digest_hour", "8", "retention_days", "90", "mail_port", "587", "mail_security", "starttls")
		f.typed["base_url"], f.theirs = "http://"+host, "Asia/Seoul"
		return f
	}},
	{"adminpage.AdminSources/2", dbtest.Admin, func(o *office) filledForm {
		f := o.adding("/admin/sources", sheetAt("/admin/sources/import"), nil)
		f.opener = "summary:has(+ " + f.form + ")"
		outline := `<outline text="` + mine + `" xmlUrl="` + o.feed() + `"/>`
		f.file = file(o.t, "feeds.opml", []byte("<opml><body>"+outline+"</body></opml>"))
		return f
	}},
	{"adminpage.AdminSource", dbtest.Admin, func(o *office) filledForm {
		o.post(dbtest.Admin, "/admin/sources", "url", o.feed(), "title", "業界紙")
		const address = "/admin/sources/1"
		f := o.editing(address, address, "title", dbtest.Admin, "title", theirs)
		f.theirs = "の入力" // the same field
		return f
	}},
}
