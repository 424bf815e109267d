package handlers

import (
	"slices"

	"tasuki/db/tasks"
	"tasuki/handlers/auth"
	"tasuki/handlers/respond"
	"tasuki/handlers/sheet"
	"tasuki/handlers/web/account"
	"tasuki/handlers/web/admin"
	"tasuki/handlers/web/desk"
	"tasuki/handlers/web/feed"
	"tasuki/views/link"
)

// A route is an address and what answers it. Where a plain form is refused, again shows the page that it was on.
type route struct {
	pattern       string
	handle, again respond.Handler
	limit         int // on the body, where it is read before the handler runs
}

func get(path string, page respond.Handler) route { return route{pattern: "GET " + path, handle: page} }

func post(path string, action, again respond.Handler) route {
	return route{pattern: "POST " + path, handle: action, again: again, limit: respond.MaxFormBytes}
}

// questionnaire is a post that holds all of a form's questions.
func questionnaire(path string, action, again respond.Handler) route {
	return route{pattern: "POST " + path, handle: action, again: again, limit: respond.MaxQuestionnaireBytes}
}

func upload(path string, action, again respond.Handler) route {
	return route{pattern: "POST " + path, handle: action, again: again}
}

// forAnyone are open to visitors who are not signed in.
func (app *App) forAnyone() []route {
	a, reader := app.auth, &feed.Reader{News: app.stores.News}
	return []route{
		get("/{$}", desk.Start),
		get("/login", a.LoginPage),
		post("/login", a.Login, a.LoginPage),
		post("/logout", a.Logout, nil),
		get("/setup", a.SetupPage),
		post("/setup", a.Setup, a.SetupPage),
		get("/password/{secret}", a.LinkPage),
		post("/password/{secret}", a.RedeemLink, a.LinkPage),
		get("/auth/oidc", a.StartOIDC),
		get(auth.CallbackPath, a.FinishOIDC),
		get("/auth/forward", a.Forward),
		get("/auth/return", a.Return),
		get(link.FeedForYou, reader.Feed(link.FeedForYou)),
		get(link.FeedLatest, reader.Feed(link.FeedLatest)),
	}
}

// forPeople are for anyone who is signed in. What each may see and do there is decided below db/.
func (app *App) forPeople() []route {
	return slices.Concat(
		[]route{get("/events", app.events)},
		app.homeRoutes(), app.searchRoutes(), app.accountRoutes(), app.feedRoutes(), app.builderRoutes(),
		app.boardRoutes(), app.sheetRoutes(), app.departmentRoutes(), app.wizardRoutes(), app.taskRoutes(),
		app.collectionRoutes(),
	)
}

// forAdmins are for admins alone.
func (app *App) forAdmins() []route {
	return slices.Concat(app.healthRoutes(), app.officeRoutes(), app.staffRoutes(), app.sourceRoutes())
}

func (app *App) homeRoutes() []route {
	h := &desk.Home{
		Lists: app.stores.Lists, Activity: app.stores.Activity, News: app.stores.News, Concerns: app.adminHealth().Concerns,
	}
	return []route{
		get("/home", h.Home),
		get("/home/{pile}", h.Pile),
		get("/asked", h.Asked),
		get("/digest", h.Digest),
		get("/notices", h.Notices),
		get("/notices/{id}", h.Bundle),
		get("/places", respond.Places),
		post("/notices/read", h.MarkNoticesRead, nil),
	}
}

func (app *App) searchRoutes() []route {
	h := &desk.Finder{Search: app.stores.Search, News: app.stores.News}
	return []route{
		get("/search", h.Find),
	}
}

func (app *App) accountRoutes() []route {
	h := &account.Account{Org: app.stores.Org}
	away := &account.Absences{Handover: app.stores.Handover}
	return []route{
		get("/absences/{id}", away.Absence),
		post("/absences/{id}", away.Save, away.Absence),
		post("/absences/{id}/end", away.CallOff, away.Absence),
		get("/help", h.Help),
		get("/settings", h.Settings),
		post("/settings", h.SavePreferences, h.Settings),
		post("/settings/password", app.auth.ChangePassword, h.Settings),
		post("/settings/tokens", h.IssueToken, h.Settings),
		post("/settings/tokens/{id}/revoke", h.RevokeToken, h.Settings),
	}
}

func (app *App) feedRoutes() []route {
	h := &feed.Reader{News: app.stores.News}
	return []route{
		get(link.FeedLiked, h.Feed(link.FeedLiked)),
		get(link.FeedDismissed, h.Feed(link.FeedDismissed)),
		get("/feed/arrivals", h.Arrivals(link.FeedForYou)),
		get("/feed/latest/arrivals", h.Arrivals(link.FeedLatest)),
		post("/articles/{id}/rating", h.Rate, nil),
		post("/articles/read", h.MarkArticlesRead, nil),
		post("/articles/{id}/open", h.Open, nil),
		post("/articles/{id}/forget", h.ForgetOpen, h.Opened),
		get(link.FeedOpened, h.Opened),
		post(link.FeedOpened+"/forget", h.ForgetOpens, h.Opened),
		post(link.FeedOpened+"/learn", h.LearnFromOpens, h.Opened),
		post("/feed/subjects", h.ChooseSubjects, h.Feed(link.FeedForYou)),
		get("/feed/interests", h.Interests),
		post("/feed/interests", h.AddInterests(false), h.Interests),
		post("/feed/interests/strike", h.AddInterests(true), h.Interests),
		post("/feed/interests/remove", h.RemoveInterest, h.Interests),
		get("/articles/{id}/share", h.ShareForm),
		post("/articles/{id}/share", h.Share, h.ShareForm),
		post("/shares/{id}/remove", h.SetShareRemoved(true), nil),
		post("/shares/{id}/restore", h.SetShareRemoved(false), nil),
		get(link.FeedClippings, h.Clippings),
		get(link.FeedClippings+"/recent", h.RecentClippings),
		post(link.FeedClippings+"/words", h.AddWatchWords, h.Clippings),
		post(link.FeedClippings+"/words/remove", h.RemoveWatchWord, h.Clippings),
		get("/feed/sources", h.Sources),
		post("/feed/sources/{id}/mute", h.Mute, h.Sources),
	}
}

func (app *App) boardRoutes() []route {
	h := &desk.Boards{Tasks: app.stores.Tasks, Forms: app.stores.Forms, Lists: app.stores.Lists}
	figures := &desk.Reports{Reports: app.stores.Reports}
	return []route{
		get("/boards/{code}", h.Board),
		get("/boards/{code}/calendar", h.Calendar),
		get("/boards/{code}/report", figures.Department),
		get("/report", figures.Office),
		get("/boards/{code}/table", h.Table),
		get("/forms/{id}/ledger", h.FormLedger),
		post("/boards/{code}/bulk", h.Bulk, nil),
	}
}

func (app *App) sheetRoutes() []route {
	h := &desk.Sheets{Imports: app.stores.Imports, Forms: app.stores.Forms, Lists: app.stores.Lists, Uploads: app.uploads}
	return []route{
		get("/boards/{code}/export.xlsx", h.ExportTasks),
		get("/boards/{code}/export.csv", h.ExportTasks),
		get("/forms/{id}/ledger/export.xlsx", h.ExportTasks),
		get("/forms/{id}/ledger/export.csv", h.ExportTasks),
		get("/boards/{code}/import", h.ImportForm),
		upload("/boards/{code}/import", h.UploadTasks, h.ImportForm),
		get("/boards/{code}/import/{upload}", h.PreviewTasks),
		post("/boards/{code}/import/{upload}", h.ImportTasks, h.PreviewTasks),
		post("/boards/{code}/imports/{id}/undo", h.UndoImport, h.ImportForm),
	}
}

func (app *App) departmentRoutes() []route {
	s := app.stores
	h := &desk.Settings{Org: s.Org, Routines: s.Routines, Activity: s.Activity, Chats: app.chats}
	return []route{
		get("/boards/{code}/settings", h.DepartmentSettings),
		post("/boards/{code}/settings", h.ConfigureDepartment, h.DepartmentSettings),
		post("/boards/{code}/recurrences", h.SaveRecurrence, h.DepartmentSettings),
		post("/boards/{code}/recurrences/{id}", h.SaveRecurrence, h.DepartmentSettings),
		post("/boards/{code}/recurrences/{id}/remove", h.SetRecurrenceRemoved(true), h.DepartmentSettings),
		post("/boards/{code}/recurrences/{id}/restore", h.SetRecurrenceRemoved(false), h.DepartmentSettings),
	}
}

func (app *App) builderRoutes() []route {
	h := &desk.Builder{Forms: app.stores.Forms}
	return []route{
		get("/boards/{code}/forms", h.List),
		get("/boards/{code}/forms/new", h.New),
		questionnaire("/boards/{code}/forms", h.Save, h.Refused),
		get("/forms/{id}/edit", h.Edit),
		questionnaire("/forms/{id}", h.Save, h.Refused),
		post("/forms/{id}/retire", h.SetRetired(true), nil),
		post("/forms/{id}/restore", h.SetRetired(false), nil),
	}
}

func (app *App) wizardRoutes() []route {
	h := &desk.Wizard{
		Tasks: app.stores.Tasks, Forms: app.stores.Forms, Search: app.stores.Search, Reports: app.stores.Reports,
	}
	return []route{
		get("/requests/new", h.NewRequest),
		get("/requests/similar", h.SimilarRequests),
		upload("/requests", h.SaveDraft, h.NewRequest),
		get("/requests/{id}/edit", h.DraftForm),
		upload("/requests/{id}", h.EditDraft, h.DraftForm),
	}
}

func (app *App) taskRoutes() []route {
	h := &desk.Tasks{Tasks: app.stores.Tasks, Activity: app.stores.Activity}
	routes := []route{
		get("/people", h.Suggest),
		get("/requests/{id}", h.Task),
		get("/tasks/new", h.NewTask),
		post("/tasks", h.CreateTask, h.NewTask),
		get("/t/{number}", h.TaskByNumber),
		get("/tasks/{id}", h.Task),
		get("/tasks/{id}/forwarded", h.Forwarded),
		get("/tasks/{id}/history", h.History),
		get("/tasks/{id}/edit", h.EditForm),
		upload("/tasks/{id}", h.Edit, h.EditForm),
		get("/tasks/{id}/finish", h.FinishForm),
		upload("/tasks/{id}/finish", h.Finish, h.FinishForm),
		post("/tasks/{id}/submit", h.Submit, h.Task),
		upload("/tasks/{id}/answer", h.Answer, h.AnswerAgain),
		post("/tasks/{id}/move", h.Move, h.Task),
		post("/tasks/{id}/watch", h.Watch, h.Task),
		post("/tasks/{id}/comments", h.Comment, h.Task),
		get("/tasks/{id}/comments/{comment}", h.CommentForm),
		post("/tasks/{id}/comments/{comment}", h.EditComment, h.CommentForm),
		post("/tasks/{id}/comments/{comment}/remove", h.RemoveComment, h.CommentForm),
		upload("/tasks/{id}/attachments", h.Attach, h.Task),
		get("/attachments/{id}", h.Attachment),
		post("/tasks/{id}/attachments/{attachment}/remove", h.Detach(true), h.Task),
		post("/tasks/{id}/attachments/{attachment}/restore", h.Detach(false), h.Task),
	}
	for _, verb := range tasks.Verbs {
		if verb != tasks.Finish && verb != tasks.Submit {
			routes = append(routes, post("/tasks/{id}/"+string(verb), h.Perform(verb), h.Task))
		}
	}
	return routes
}

func (app *App) collectionRoutes() []route {
	h := &desk.Collections{Routines: app.stores.Routines, Lists: app.stores.Lists, Tasks: app.stores.Tasks}
	return []route{
		get(link.NewCollection, h.New),
		upload("/collections", h.Send, h.Redraw),
		get("/collections/{id}", h.Tally),
		get("/collections/{id}/export.xlsx", h.Export),
		get("/collections/{id}/export.csv", h.Export),
		post("/collections/{id}/remind", h.Remind, h.Tally),
		upload("/collections/{id}/attachments", h.HandOut, h.Tally),
		post("/collections/{id}/close", h.Close, h.Tally),
		get("/collections/{id}/recipients", h.RecipientsForm),
		post("/collections/{id}/recipients", h.AddRecipients, h.RecipientsForm),
	}
}

func (app *App) adminHealth() *admin.Health {
	return &admin.Health{
		Org:         app.stores.Org,
		Activity:    app.stores.Activity,
		News:        app.stores.News,
		Tasks:       app.stores.Tasks,
		Backups:     app.stores.Backups,
		Scheduler:   &app.Scheduler,
		Now:         app.stores.Now,
		ConfirmDate: app.stores.ConfirmDate,
	}
}

func (app *App) healthRoutes() []route {
	h := app.adminHealth()
	return []route{
		get("/admin", h.Status),
		get("/admin/audit", h.Audit),
		post("/admin/outbox/retry", h.RetryOutbox, h.Status),
		post("/admin/clock/confirm", h.ConfirmClock, h.Status),
	}
}

func (app *App) officeRoutes() []route {
	h := &admin.Office{Org: app.stores.Org, Courier: app.courier}
	return []route{
		get("/admin/settings", h.OfficeSettings),
		post("/admin/settings", h.SaveOffice, h.OfficeSettings),
		get("/admin/holidays", h.Holidays),
		post("/admin/holidays", h.AddHolidays, h.Holidays),
		post("/admin/holidays/remove", h.RemoveHoliday, h.Holidays),
	}
}

func (app *App) staffRoutes() []route {
	h := &admin.Staff{Org: app.stores.Org, Handover: app.stores.Handover}
	routes := []route{
		get("/admin/people", h.People),
		get("/admin/people/new", h.NewPerson),
		post("/admin/people", h.SavePerson, h.NewPerson),
		get("/admin/people/{id}", h.Person),
		post("/admin/people/{id}", h.SavePerson, h.Person),
		post("/admin/people/{id}/link", h.IssueLink, h.Person),
		post("/admin/people/invitations", h.Invitations, h.People),
		post("/admin/people/{id}/deactivate", h.Deactivate, h.Person),
		post("/admin/people/{id}/reactivate", h.Reactivate, h.Person),
		get("/admin/departments", h.Departments),
		post("/admin/departments", h.SaveDepartment, h.Departments),
		get("/admin/departments/{id}", h.Department),
		post("/admin/departments/{id}", h.SaveDepartment, h.Department),
		post("/admin/departments/{id}/close", h.CloseDepartment, h.Department),
	}
	roster := &admin.Roster{Handover: app.stores.Handover, Uploads: app.uploads}
	for kind, page := range map[sheet.Kind]respond.Handler{sheet.People: h.People, sheet.Departments: h.Departments} {
		list, preview := "/admin/"+string(kind), "/admin/import/"+string(kind)+"/{upload}"
		routes = append(routes,
			upload(list+"/import", roster.UploadRoster(kind), page),
			get(preview, roster.PreviewRoster(kind)),
			post(preview, roster.ImportRoster(kind), roster.PreviewRoster(kind)),
			get(list+"/export.xlsx", roster.ExportRoster(kind)),
			get(list+"/export.csv", roster.ExportRoster(kind)))
	}
	return routes
}

func (app *App) sourceRoutes() []route {
	h := &admin.Sources{News: app.stores.News, Feeds: app.feeds}
	return []route{
		get("/admin/sources", h.AdminSources),
		post("/admin/sources", h.AddSource, h.AdminSources),
		upload("/admin/sources/import", h.ImportSources, h.AdminSources),
		get("/admin/sources/export.opml", h.ExportSources),
		post("/admin/sources/fetch", h.FetchSources, h.AdminSources),
		get("/admin/sources/{id}", h.AdminSource),
		post("/admin/sources/{id}", h.SaveSource, h.AdminSource),
		post("/admin/sources/{id}/remove", h.RemoveSource, h.AdminSource),
	}
}
