package main

import (
	"net/http"
	"slices"

	"tasuki/db"
	"tasuki/db/tasks"
)

// onTask is an action on a new task: as a plain form, and from htmx, which gets the task as it then is.
func onTask(action operation, shows string, preparations ...preparation) []operation {
	action = action.after(slices.Insert(preparations, 0, newTask(db.StatusTodo))...)
	return []operation{action, action.fragment(shows)}
}

func taskWrites() []operation {
	const task = "/tasks/$id"
	detach := post(task+"/attachments/$attachment/remove", "", task)
	all := slices.Concat(
		onTask(post(task, "version=$version&title=$unique", task), "$unique"),
		onTask(post(task+"/watch", "watching=0", task), "$title"),
		onTask(post("/tasks", "parent=$id&title=$unique&stay=1", task).named("POST /tasks, a subtask"), "$unique"),
		onTask(post(task+"/comments", "text=$unique", task), "$unique"),
		onTask(post(task+"/comments/$comment", "version=1&text=$unique", task), "$unique", newComment),
		onTask(post(task+"/comments/$comment/remove", "version=1&confirmed=1", task), "$title", newComment),
		onTask(upload(task+"/attachments", "note.txt", task), "note.txt"),
		onTask(detach, "/restore", newAttachment),
		onTask(post(task+"/attachments/$attachment/restore", "", task), "note.txt", newAttachment, sent(detach)),
	)
	for _, verb := range tasks.Verbs {
		step := post(task+"/"+string(verb), "version=$version&to=$third&reason="+remark, task).after(readyFor(verb))
		all = append(all, step, step.fragment(task))
	}
	return append(all,
		post("/requests", "to=$other&title=$title&body=$body", "/requests/"),
		post("/requests/$id", "version=$version&to=$third&title=$unique", "/requests/$id").after(newDraft),
		post("/boards/$home/bulk", "do=edit&priority=high$ticked", "/boards/$home/table").
			after(ticked).singly().named("POST /boards/$home/bulk, 50 tasks"),
	)
}

func ownWrites() []operation {
	const interests = "/feed/interests"
	rate := post("/articles/$article/rating", "rating=like", "/feed").after(someArticle)
	read := post("/articles/read", "articles=$article", "/feed").after(someArticle)
	open := post("/articles/$article/open", "", "/feed")
	issue := post("/settings/tokens", "name=$unique", "/settings").singly()
	interest := post(interests, "words=$unique", interests).singly()
	const absence = "/absences/$colleague"
	const which = "absence=$id&version=$version"
	leave := post(absence, which+"&from=2020/1/1&through=2099/1/1", absence).after(presentAbsence).singly()
	const clippings = "/feed/clippings"
	share := post("/articles/$article/share", "line=$unique", clippings).after(someArticle)
	unshare := post("/shares/$id/remove", "", clippings)
	watch := post(clippings+"/words", "words=$unique", clippings).singly()
	return []operation{
		leave, post(absence+"/end", which, absence).after(presentAbsence, sent(leave), presentAbsence).singly(),
		share, unshare.after(sent(share), newest("clippings")),
		post("/shares/$id/restore", "", clippings).after(sent(share), newest("clippings"), sent(unshare)),
		watch, post(clippings+"/words/remove", "words=$unique", clippings).after(sent(watch)).singly(),
		rate, rate.fragment(`aria-pressed="true"`), read,
		open.after(someArticle),
		post("/articles/$article/forget", "", "/feed/opened").after(someArticle, sent(open)).singly(),
		post("/feed/opened/forget", "confirmed=1", "/feed/opened"), post("/feed/opened/learn", "learn=1", "/feed/opened"),
		post("/feed/subjects", "subjects=クラウド", "/feed"),
		interest,
		post(interests+"/strike", "words=$unique", interests).singly(),
		post(interests+"/remove", "words=$unique", interests).after(sent(interest)).singly(),
		post("/feed/sources/$source/mute", "muted=0", "/feed/sources"),
		post("/notices/read", "through=$secondNotice", "/notices"),
		post("/settings", "theme=system&start_page=home&mail_notices=1&mail_digest=1", "/settings"),
		issue, post("/settings/tokens/$id/revoke", "confirmed=1", "/settings").after(sent(issue), newest("tokens")).singly(),
	}
}

func departmentWrites() []operation {
	const settings = "/boards/$home/settings"
	const pattern = "title=$unique&lead_days=3&cadence=monthly&day=1"
	configure := post(settings, "version=$version&service=slack", settings).after(versionOf("departments", "$homeID"))
	add := post("/boards/$home/recurrences", pattern, settings).singly()
	remove := post(add.path+"/$id/remove", "", settings).singly()
	added := []preparation{sent(add), newest("recurrences")}
	return append(builderOperations(), configure.singly(), add,
		post(add.path+"/$id", "version=1&"+pattern, settings).after(added...).singly(),
		remove.after(added...),
		post(add.path+"/$id/restore", "", settings).after(append(added, sent(remove))...).singly())
}

// sheetImports are of 5,000 tasks, and of the people and departments that the office has.
func sheetImports() (all []operation) {
	const sheets = "/boards/$home/import"
	load := post(sheets+"/$upload", "", "/boards/$home")
	for _, file := range []string{"tasks.csv", "tasks.xlsx"} {
		send := upload(sheets, file, sheets+"/")
		all = append(all, send.costly(),
			get(load.path, "$homeName").after(sent(send)).costly().named("preview 5,000 rows of "+file),
			load.after(sent(send)).bulky().named("import 5,000 rows of "+file))
	}
	all = append(all, post("/boards/$home/imports/$id/undo", "confirmed=1", "/boards/$home").
		after(sent(upload(sheets, "tasks.csv", sheets+"/")), sent(load), imported, newest("imports")).costly())
	for _, kind := range []string{"departments", "people"} {
		preview := "/admin/import/" + kind + "/"
		send := upload("/admin/"+kind+"/import", kind+".csv", preview)
		all = append(all, send.costly(),
			get(preview+"$upload", "$homeName").after(sent(send)).costly(),
			post(preview+"$upload", "", "/admin/"+kind).after(sent(send)).costly())
	}
	return all
}

// imported makes sure that an import brought in every row.
func imported(o *office, _ values) {
	added := o.number(`SELECT count(*) FROM tasks WHERE id > ?`, o.kept)
	expect(added == sheetRows, "%d rows were imported, not %d", added, sheetRows)
}

// adminWrites are sent singly, and so seldom, because each leaves the office a little larger.
func adminWrites() []operation {
	const (
		people      = "/admin/people"
		departments = "/admin/departments"
		sources     = "/admin/sources"
		holidays    = "/admin/holidays"

		person = "login=u$unique&name=$unique&department=$other"
		office = "version=$version&time_zone=Asia/Tokyo&fiscal_month=4&digest_hour=8&retention_days=365" +
			"&mail_port=587&mail_security=starttls"
	)
	department := post(departments, "code=D$unique&name=$unique", departments)
	holiday := post(holidays, "from=2040-06-05&name=$unique", holidays)
	deactivate := post(people+"/$id/deactivate", "confirmed=1", people)
	all := []operation{
		post("/admin/clock/confirm", "", "/admin"),
		post("/admin/outbox/retry", "", "/admin"),
		post("/admin/settings", office, "/admin/settings").after(versionOf("office", "1")),
		holiday, post(holidays+"/remove", "day=2040-06-05&confirmed=1", holidays).after(sent(holiday)),
		post(people, person, people), post(people+"/$id", "version=1&"+person, people).after(newLink),
		post(people+"/$id/link", "confirmed=1", people).after(newLink),
		post(people+"/invitations", "", "/password/").answers(http.StatusOK).after(newUninvited),
		deactivate.after(newLink), post(people+"/$id/reactivate", "confirmed=1", people+"/$id").
			after(newLink, sent(deactivate)),
		department,
		post(departments+"/$id", "version=1&code=E$unique&name=$unique", departments).
			after(sent(department), newest("departments")),
		post(people+"/$colleague/deactivate", "", "$colleagueName").answers(http.StatusOK).named("preview a leaver"),
		post(departments+"/$homeID/close", "successor=$other", "$homeName").answers(http.StatusOK).costly().
			named("preview closing a department"),
		post(departments+"/$id/close", "successor=$other&confirmed=1", departments).
			after(sent(department), newest("departments")),
		post(sources+"/fetch", "", sources),
		post(sources+"/$id", "version=1&title=$unique&paused=1", sources).after(newSource),
		post(sources+"/$id/remove", "confirmed=1", sources).after(newSource),
		post(sources, "url=$feeds/1/$unique&title=$unique", sources),
		upload(sources+"/import", "sources.opml", sources).after(newOPML),
	}
	for i := range all {
		all[i] = all[i].singly()
	}
	return all
}

func waysIn() []operation {
	return []operation{
		post("/login", "login=$login&password=$password", "/home").from(guest).after(newGuest).costly(),
		post("/logout", "", "/login").from(guest).after(signedInGuest).singly(),
		post("/password/$link", "password=$password", "/home").from(guest).after(newGuest, newLink).costly(),
		post("/settings/password", "current=$password&password=$password", "/settings").
			from(guest).after(signedInGuest).costly(),
	}
}
