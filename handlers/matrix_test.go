package handlers_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tasuki/db"
	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/routines"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
	"tasuki/static"
)

// The kinds of person, in the order of the columns below. The task at stake is a request from Seller to GA.
var kinds = []struct {
	name string
	id   db.PersonID
}{
	{"visitor", 0}, {"leaver", Clerk2}, {"outsider", Engineer}, {"admin", Admin},
	{"colleague", Seller2}, {"requester", Seller}, {"member", Clerk}, {"lead", GALead},
}

// What each kind gets: y is let in, s is asked to sign in, n is told that there is no such thing, f is forbidden.
const (
	everyone   = "yyyyyyyy"
	nobody     = "nnnnnnnn"
	people     = "ssyyyyyy"
	admins     = "ssfyffff"
	bothSides  = "ssnnyyyy"
	receivers  = "ssnnffyy"
	requesters = "ssnnyyff"
	keepers    = "ssnnfyfy"
	author     = "ssnnnynn"
	members    = "ssnnnnyy"
	leads      = "ssnnnnfy"
	arrangers  = "ssffffyy" // of the member's absence
)

type cell struct {
	who   string
	state tasks.Verb // the last step that the task has taken
	form  []string
}

func row(who string, form ...string) cell { return cell{who, tasks.Submit, form} }

func (c cell) after(verb tasks.Verb) cell {
	c.state = verb
	return c
}

const (
	unsent tasks.Verb = ""
	// referred is another task: the member's purchase, which waits for the lead.
	referred tasks.Verb = "refer"
)

var verbRows = map[tasks.Verb]cell{
	tasks.Submit: row(author).after(unsent), tasks.Accept: row(receivers), tasks.Finish: row(receivers),
	tasks.Start: row(receivers).after(tasks.Accept), tasks.Hold: row(receivers).after(tasks.Accept),
	tasks.SendBack: row(receivers, "reason", "理由"), tasks.Decline: row(receivers, "reason", "理由"),
	tasks.Approve:  row(leads).after(referred),
	tasks.Forward:  row(receivers, "to", "HR"),
	tasks.Resubmit: row(requesters).after(tasks.SendBack), tasks.Nudge: row(requesters), tasks.Withdraw: row(requesters),
	tasks.Reopen: row(bothSides).after(tasks.Finish),
	tasks.Delete: row(keepers), tasks.Restore: row(keepers).after(tasks.Delete),
}

func matrix() map[string]cell {
	m := map[string]cell{
		"POST /login": row(everyone, "login", "dual", "password", Password),

		"GET /absences/{id}":      row(arrangers),
		"POST /absences/{id}":     row(arrangers, "from", "2027/3/1"),
		"POST /absences/{id}/end": row(arrangers),

		"POST /settings":          row(people, "language", "", "theme", "system", "start_page", "home"),
		"POST /settings/password": row(people, "current", Password, "password", Password),
		"POST /settings/tokens":   row(people, "name", "連携"),
		"POST /requests":          row(people, "to", "{other}", "title", "依頼"),
		"POST /tasks":             row(members, "department", "GA", "title", "仕事"),

		"POST /tasks/{id}":          row(bothSides, "title", "改題"),
		"POST /tasks/{id}/move":     row(receivers, "status", "doing"),
		"POST /tasks/{id}/comments": row(bothSides, "text", "確認します"),
		"GET /requests/{id}":        row(author).after(unsent),
		"GET /requests/{id}/edit":   row(author).after(unsent),
		"POST /requests/{id}":       row(author, "to", "GA", "title", "改題").after(unsent),

		"GET /collections/new":              row(people),
		"POST /collections":                 row(people, "title", "棚卸し", "whom", "others"),
		"POST /tasks/{id}/answer":           row(receivers),
		"POST /collections/{id}/recipients": row(members, "whom", "everyone"),

		"GET /tasks/{id}/forwarded": row(members).after(tasks.Forward),
		"GET /notices/{id}":         row(author),

		"POST /tasks/{id}/comments/{comment}": row(author, "text", "訂正"),
		"POST /feed/subjects":                 row(people, "subjects", "物流"),
		"POST /feed/opened/forget":            row(people, "confirmed", "1"),
		"POST /feed/opened/learn":             row(people, "learn", "1"),
		"POST /articles/{id}/rating":          row(people, "rating", "like"),

		"POST /articles/{id}/share":         row(members, "department", "GA", "line", "参考に"),
		"POST /shares/{id}/remove":          row(leads),
		"POST /shares/{id}/restore":         row(leads),
		"POST /feed/clippings/words":        row(leads, "department", "GA", "words", "競合"),
		"POST /feed/clippings/words/remove": row(leads, "department", "GA", "words", "競合"),

		"POST /boards/{code}/bulk":             row(members, "do", "accept", "task", "{task}:{version}"),
		"POST /boards/{code}/settings":         row(leads, "service", "slack"),
		"POST /boards/{code}/forms":            row(leads, "title", "名刺"),
		"POST /forms/{id}":                     row(leads, "title", "名刺"),
		"POST /boards/{code}/recurrences":      row(leads, "title", "点検", "cadence", "monthly", "day", "5"),
		"POST /boards/{code}/recurrences/{id}": row(leads, "title", "点検", "cadence", "weekly", "weekday", "1"),

		"POST /admin/settings": row(admins, "time_zone", "Asia/Tokyo", "fiscal_month", "4", "retention_days", "365",
			"mail_port", "25", "mail_security", "plain"),
		"POST /admin/holidays": row(admins, "name", "休業", "from", "2027/8/13"),
		"POST /admin/people":   row(admins, "login", "newcomer", "name", "新人", "department", "HR"),

		"POST /admin/people/{id}":            row(admins, "login", "renamed", "name", "改名", "department", "HR"),
		"POST /admin/departments":            row(admins, "code", "NEW", "name", "新設"),
		"POST /admin/departments/{id}":       row(admins, "code", "RENAMED", "name", "改称"),
		"POST /admin/departments/{id}/close": row(admins, "successor", "HR"),
		"POST /admin/sources":                row(admins, "url", "https://added.example/feed"),
		"POST /admin/sources/{id}":           row(admins, "title", "改称"),

		"POST /api/v1/tasks":                       row(members, "department", "GA", "title", "仕事"),
		"POST /api/v1/forms":                       row("ssfffffy", "department", "GA", "title", "名刺"),
		"PUT /api/v1/forms/{id}":                   row("ssfffffy", "version", "{version}", "title", "名刺"),
		"POST /api/v1/collections":                 row(people, "title", "棚卸し", "everyone", "true"),
		"POST /api/v1/collections/{id}/recipients": row(members, "everyone", "true"),
		"POST /api/v1/requests":                    row(people, "to", "{other}", "title", "依頼"),
		"PATCH /api/v1/tasks/{id}":                 row(bothSides, "version", "{version}", "title", "改題"),
		"POST /api/v1/tasks/{id}/move":             row(receivers, "version", "{version}", "status", "doing"),
		"POST /api/v1/tasks/{id}/comments":         row(bothSides, "text", "確認します"),
		"POST /api/v1/articles/{id}/rating":        row(people, "rating", "like"),
	}
	for who, patterns := range map[string]string{
		everyone: `GET /{$}, GET /login, POST /logout, GET /auth/return, GET /feed, GET /feed/latest, GET /healthz,
			GET /static/{file},
			GET /api/v1/openapi.json`,
		// These open to a secret or a setting, and to no kind of person.
		nobody:     `GET /setup, POST /setup, GET /password/{secret}, POST /password/{secret}, GET /auth/oidc`,
		"ffffffff": `GET /auth/oidc/callback`,
		"ssyfffff": `GET /report`, // the outsider is a director
		"ssssssss": `GET /auth/forward`,
		people: `GET /events, GET /home, GET /digest, GET /search, GET /help, GET /people, GET /notices, GET /places,
			GET /home/{pile}, GET /asked, GET /api/v1/turn, POST /notices/read, GET /settings,
			 GET /requests/new, GET /requests/similar, GET /tasks/new,
			GET /feed/liked, GET /feed/dismissed, GET /feed/clippings, GET /feed/clippings/recent, GET /articles/{id}/share,
			GET /feed/arrivals, GET /feed/latest/arrivals, POST /articles/read, GET /feed/interests, POST /feed/interests,
			POST /feed/interests/strike, POST /feed/interests/remove, GET /feed/sources, POST /feed/sources/{id}/mute,
			POST /articles/{id}/open, POST /articles/{id}/forget, GET /feed/opened,
			GET /api/v1/search, GET /api/v1/feed, GET /api/v1/forms, GET /api/v1/forms/{id},
			GET /forms/{id}/ledger, GET /api/v1/forms/{id}/ledger,
			GET /forms/{id}/ledger/export.xlsx, GET /forms/{id}/ledger/export.csv`,
		members: `GET /boards/{code}, GET /boards/{code}/calendar, GET /boards/{code}/report, GET /boards/{code}/table,
			GET /boards/{code}/forms, GET /boards/{code}/export.xlsx, GET /boards/{code}/export.csv,
			GET /boards/{code}/import, POST /boards/{code}/import, GET /api/v1/tasks,
			GET /collections/{id}, GET /collections/{id}/export.xlsx, GET /collections/{id}/export.csv,
			POST /collections/{id}/remind, POST /collections/{id}/close, GET /collections/{id}/recipients,
			POST /collections/{id}/attachments,
			GET /api/v1/collections/{id}, POST /api/v1/collections/{id}/remind, POST /api/v1/collections/{id}/close`,
		"ssnnnnyn": `GET /boards/{code}/import/{upload}, POST /boards/{code}/import/{upload}`, // the member uploaded it
		leads: `GET /boards/{code}/settings, GET /boards/{code}/forms/new, GET /forms/{id}/edit,
			POST /boards/{code}/recurrences/{id}/remove,
			POST /forms/{id}/retire, POST /forms/{id}/restore, POST /boards/{code}/recurrences/{id}/restore,
			POST /boards/{code}/imports/{id}/undo`,
		bothSides: `GET /t/{number}, GET /tasks/{id}, GET /tasks/{id}/history, GET /tasks/{id}/edit,
			GET /tasks/{id}/finish, POST /tasks/{id}/watch,
			POST /tasks/{id}/attachments, GET /attachments/{id}, GET /api/v1/tasks/{id}, GET /api/v1/tasks/{id}/history`,
		author: `GET /tasks/{id}/comments/{comment}, POST /tasks/{id}/comments/{comment}/remove,
			POST /settings/tokens/{id}/revoke`,
		keepers: `POST /tasks/{id}/attachments/{attachment}/remove, POST /tasks/{id}/attachments/{attachment}/restore`,
		admins: `POST /admin/clock/confirm,
			GET /admin, GET /admin/audit, POST /admin/outbox/retry, GET /admin/settings,
			GET /admin/holidays, POST /admin/holidays/remove,
			GET /admin/people, GET /admin/people/new, GET /admin/people/{id},
			POST /admin/people/{id}/link, POST /admin/people/invitations,
			POST /admin/people/{id}/deactivate, POST /admin/people/{id}/reactivate,
			GET /admin/departments, GET /admin/departments/{id},
			GET /admin/sources, POST /admin/sources/import, GET /admin/sources/export.opml,
			POST /admin/sources/fetch, GET /admin/sources/{id},
			POST /admin/sources/{id}/remove, POST /admin/people/import, POST /admin/departments/import,
			GET /admin/import/people/{upload}, POST /admin/import/people/{upload},
			GET /admin/people/export.xlsx, GET /admin/people/export.csv,
			GET /admin/import/departments/{upload}, POST /admin/import/departments/{upload},
			GET /admin/departments/export.xlsx, GET /admin/departments/export.csv`,
	} {
		for pattern := range strings.SplitSeq(patterns, ",") {
			m[strings.TrimSpace(pattern)] = row(who)
		}
	}
	for verb, c := range verbRows {
		m["POST /tasks/{id}/"+string(verb)] = c
		c.form = append([]string{"version", "{version}"}, c.form...)
		m["POST /api/v1/tasks/{id}/"+string(verb)] = c
	}
	return m
}

// A stage makes, for each try at a route, whatever its address names.
type stage struct {
	*apptest.Site
	t                  *testing.T
	browsers, programs map[db.PersonID]*drive.Client
	made               int
	purchase           forms.Form
}

func (s *stage) newest(table string) string {
	return db.Decimal(Get(db.One[int](s.DB.Read(s.Ctx), `SELECT max(id) FROM `+table)).Must(s.t))
}

func (s *stage) sheetFor(pattern string) []byte {
	s.made++
	switch n := strconv.Itoa(s.made); {
	case strings.Contains(pattern, "people"):
		return []byte("ログインID,氏名,部署\nuser" + n + ",名簿 太郎,人事部\n")
	case strings.Contains(pattern, "departments"):
		return []byte("部署コード,部署名\nD" + n + ",新設部\n")
	case strings.Contains(pattern, "sources"):
		return []byte(`<opml><body><outline xmlUrl="https://opml.example/feed"/></body></opml>`)
	default:
		return []byte("件名,状況\n台帳 " + n + ",対応中\n")
	}
}

func (s *stage) prepareTask(pattern string, c cell, values map[string]string) {
	t := s.t
	if c.state == referred {
		if s.purchase.ID == 0 {
			s.purchase = s.SaveForm(t, Purchase())
		}
		id := s.Fill(t, Clerk, s.purchase.ID, "item", "机")
		OK(t, s.Refer(Clerk, id, tasks.Submit, GALead))
		maps.Copy(values, map[string]string{"id": db.Decimal(id), "version": db.Decimal(s.Task(t, Clerk, id).Version)})
		return
	}
	id := s.Draft(t, Seller, GA, "名刺")
	if c.state != unsent {
		s.Do(t, Seller, id, tasks.Submit)
	}
	if c.state != unsent && c.state != tasks.Submit {
		by := Clerk
		if c.state == tasks.Delete {
			by = Seller
		}
		OK(t, s.Try(by, id, tasks.Step{Verb: c.state, Reason: "理由", To: HR}))
	}
	task := s.Task(t, Seller, id)
	maps.Copy(values, map[string]string{
		"id": db.Decimal(id), "task": db.Decimal(id), "number": task.Number, "version": db.Decimal(task.Version),
	})
	if strings.Contains(pattern, "{comment}") {
		Get(s.Tasks.Comment(s.Ctx, s.As(Seller), id, "誤記")).Must(t)
		values["comment"], values["version"] = s.newest("events"), "1"
	}
	if strings.Contains(pattern, "attachments/") {
		OK(t, s.Tasks.Attach(s.Ctx, s.As(Seller), id, tasks.Attachment{Name: "a.txt"}, strings.NewReader("a")))
		values["attachment"] = s.newest("attachments")
		if strings.HasSuffix(pattern, "restore") {
			attachment := db.AttachmentID(Get(strconv.Atoi(values["attachment"])).Must(t))
			OK(t, s.Tasks.SetRemoved(s.Ctx, s.As(Seller), id, attachment, true))
		} else if strings.HasPrefix(pattern, "GET") {
			values["id"] = values["attachment"]
		}
	}
}

func (s *stage) prepare(pattern string, c cell) map[string]string {
	t, has := s.t, func(part string) bool { return strings.Contains(pattern, part) }
	values := map[string]string{
		"pile": "mine", "code": "GA", "id": "1", "version": "1", "secret": "guess", "$": "",
		"file": path.Base(static.Script.Path),
	}
	s.made++
	pat := forms.Pattern{Department: GA, Title: "点検"}
	switch fresh := "x" + strconv.Itoa(s.made); {
	case has("/tasks/{id}"), has("/requests/{id}"), has("/attachments/"), has("/t/"), has("bulk"):
		s.prepareTask(pattern, c, values)
	case has("collections/{id}"):
		to := routines.Recipients{Departments: []db.DepartmentID{Sales}, People: []db.PersonID{Engineer}}
		values["id"] = db.Decimal(s.Collect(t, Stocktake(to)))
	case has("{upload}"):
		uploader, address := Admin, "/admin/"+path.Base(path.Dir(pattern))+"/import"
		if has("boards") {
			uploader, address = Clerk, "/boards/GA/import"
		}
		values["upload"] = path.Base(s.browsers[uploader].Upload(address, "a.csv", s.sheetFor(pattern)).Location())
	case has("imports/"):
		preview := s.browsers[GALead].Upload("/boards/GA/import", "a.csv", s.sheetFor(pattern)).Location()
		OK(t, s.browsers[GALead].Post(preview).Expect(http.StatusSeeOther))
		values["id"] = s.newest("imports")
	case has("forms/{id}"):
		Get(s.Forms.Save(s.Ctx, s.As(GALead), forms.Form{Pattern: pat})).Must(t)
		values["id"] = s.newest("forms")
	case has("recurrences/"):
		OK(t, s.Routines.SaveRecurrence(s.Ctx, s.As(GALead), routines.Recurrence{Pattern: pat, Cadence: db.CadenceWeekly}))
		values["id"] = s.newest("recurrences")
	case has("notices/{id}"):
		refs := []tasks.Ref{{ID: s.Ask(t, Seller, GA, "一"), Version: 2}, {ID: s.Ask(t, Seller, GA, "二"), Version: 2}}
		Get(s.Tasks.ChangeAll(s.Ctx, s.As(Clerk), refs, tasks.Bulk{Step: tasks.Step{Verb: tasks.Accept}})).Must(t)
		values["id"] = s.newest("notices")
	case has("absences/"):
		for _, earlier := range s.Dir().Person(Clerk).Absences {
			earlier.From, earlier.Through = 0, 0
			OK(t, s.Handover.SaveAbsence(s.Ctx, s.As(Clerk), earlier))
		}
		values["id"], values["version"] = db.Decimal(Clerk), "0"
	case has("tokens/"):
		s.Program(t, Seller)
		values["id"] = s.newest("tokens")
	case has("people/{id}"):
		person := org.Person{Login: fresh, Name: fresh, Posts: []org.Post{{Department: HR}}}
		id := Get(s.SavePerson(person)).Must(t)
		values["id"] = db.Decimal(id)
		if has("reactivate") {
			OK(t, s.Deactivate(id, 0))
		}
	case has("departments/{id}"):
		department := org.Department{Code: fresh, Name: fresh}
		values["id"] = db.Decimal(Get(s.Org.SaveDepartment(s.Ctx, access.Operator, department)).Must(t))
	case has("shares/"):
		values["id"] = db.Decimal(Get(s.News.Share(s.Ctx, s.As(GALead), GA, 1, fresh)).Must(t))
	case has("sources/{id}"):
		values["id"] = db.Decimal(s.Source(t, "https://"+fresh+".example/feed", false).ID)
	}
	return values
}

func (s *stage) send(client *drive.Client, pattern string, form []string, values map[string]string) drive.Answer {
	fill := func(text string) string {
		for name, value := range values {
			text = strings.ReplaceAll(text, "{"+name+"}", value)
		}
		return text
	}
	method, address, _ := strings.Cut(fill(pattern), " ")
	fields, object := []string{"version", values["version"], "confirmed", "true"}, map[string]any{}
	for i := 0; i < len(form); i += 2 {
		fields = append(fields, form[i], fill(form[i+1]))
		object[form[i]] = fill(form[i+1])
		if form[i+1] == "true" {
			object[form[i]] = true
		}
		if form[i] == "version" {
			object[form[i]] = json.Number(values["version"])
		}
	}
	switch {
	case address == "/events":
		response, err := client.Open(method, address, "", nil)
		OK(s.t, err)
		defer response.Body.Close()
		return drive.Answer{Status: response.StatusCode, Header: response.Header}
	case method == http.MethodGet && strings.HasPrefix(address, "/api/"):
		return client.Get(address + "?department=GA&q=a")
	case method == http.MethodGet:
		return client.Get(address)
	case strings.HasPrefix(address, "/api/"):
		return client.Do(method, address, "application/json", strings.NewReader(string(Get(json.Marshal(object)).Must(s.t))))
	case strings.HasSuffix(address, "/import"), strings.HasSuffix(address, "/attachments"):
		return client.Upload(address, "a.csv", s.sheetFor(pattern))
	}
	return client.Post(address, fields...)
}

func outcome(answer drive.Answer, who string) string {
	switch {
	case answer.Status == http.StatusUnauthorized,
		strings.HasPrefix(answer.Location(), "/login?next=%2F") && who != everyone:
		return "s"
	case answer.Status == http.StatusNotFound:
		return "n"
	case answer.Status == http.StatusForbidden:
		return "f"
	case answer.Err == nil && answer.Status < 400:
		return "y"
	}
	return "(" + answer.Expect(http.StatusOK).Error() + ")"
}

func TestEveryRouteAgainstEveryKindOfPerson(t *testing.T) {
	t.Parallel()
	s := &stage{
		Site:     apptest.New(t),
		t:        t,
		browsers: map[db.PersonID]*drive.Client{},
		programs: map[db.PersonID]*drive.Client{},
	}
	s.Deliver(t, s.Source(t, "https://news.example/feed", true), Items(1, 3)...)
	s.browsers[0], s.programs[0] = s.Visitor(), s.Browser(t, GALead) // a cookie is nothing to the API
	for _, kind := range kinds[1:] {
		s.browsers[kind.id], s.programs[kind.id] = s.Browser(t, kind.id), s.Program(t, kind.id)
	}
	OK(t, s.Deactivate(Clerk2, 0))
	s.MakeDirector(t, Engineer)

	rows := matrix()
	Equal(t, slices.Sorted(maps.Keys(rows)), slices.Sorted(slices.Values(s.App.Routes)))
	for _, pattern := range s.App.Routes {
		c, got := rows[pattern], ""
		values := s.prepare(pattern, c)
		for i, kind := range kinds {
			client := s.browsers[kind.id]
			if strings.Contains(pattern, "/api/") {
				client = s.programs[kind.id]
			} else if pattern == "POST /login" || pattern == "POST /logout" && i > 1 {
				client = s.Browser(t, max(kind.id, Dual))
			}
			values["other"] = "HR"
			if kind.id == Admin {
				values["other"] = "IT"
			}
			s.Signals()
			result := outcome(s.send(client, pattern, c.form, values), c.who)
			got += result
			isChange := func(signal db.Signal) bool { return signal.Key != db.KeyNotices(kind.id) }
			if result != "y" && slices.ContainsFunc(s.Signals(), isChange) {
				t.Errorf("%s refused the %s, but changed something", pattern, kind.name)
			}
			if result == "y" && !strings.HasPrefix(pattern, "GET") {
				values = s.prepare(pattern, c)
			}
		}
		if got != c.who {
			t.Errorf("%s: got %s, want %s", pattern, got, c.who)
		}
	}
}
