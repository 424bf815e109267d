package main

import (
	"net/http"
	"slices"

	"tasuki/db"
)

// What a right answer holds, once for each of its rows.
const aTask, anArticle, aMatch = "/tasks/", "data-article=", "<mark>"

// form is a page that must hold a form for an address.
func form(path, action string) operation { return get(path, `action="`+action+`"`) }

func redirect(path, to string) operation { return get(path, to).answers(http.StatusSeeOther) }

func report(path, want string) operation { return get(path, want).within(reportLimit).growing() }

func pages() []operation {
	return append(withFragments(
		get("/asked", aTask).growing(), get("/asked?stage=open", aTask),
		get("/home", aTask), get("/home/unclaimed", aTask), get("/notices/$bundle", "$title"),
		get("/tasks/$forwarded/forwarded", "$name"), get("/notices", "$colleagueName").rows("50"),
		get("/boards/$home?assignee=$colleague", "data-task="), get("/boards/$home?asked=1", "data-task="),
		get("/boards/$home?q=$titleQuery", "$title"), get("/boards/$home/calendar", aTask),
		get("/boards/$home/table", aTask).rows("10"), get("/boards/$home/table?status=all", aTask).rows("15"),
		get("/boards/$home/table?status=all&sort=number", aTask).rows("15"),
		get("/boards/$home/table?status=all&sort=-number", aTask).rows("15"),
		get("/boards/$home/table?status=all&sort=title", aTask).rows("15"),
		get("/boards/$home/table?status=all&sort=assignee", aTask).rows("15"),
		get("/boards/$home/table?status=all&sort=due", aTask).rows("15"),
		get("/boards/$home/table?status=all&q=$titleQuery", "$title").growing(),
		get("/tasks/$talked/history", remark),
		form("/tasks/$task/edit", "/tasks/$task"),
		form("/tasks/$id/finish", "/tasks/$id/finish").after(newTask(db.StatusTodo)),
		get("/tasks/$talked/comments/$comment", remark),
		form("/tasks/new", "/tasks"), get("/requests/$draft", "$title"),
	),
		board.from(htmx), get("/tasks/$task", "$title").from(htmx),
		redirect("/", "/home"), redirect("/t/$number", "/tasks/$task"), get("/digest", aTask), get("/help", "<kbd>"),
		get("/people?q=$login", "$name").from(htmx),
		get("/places", "places").from(htmx),
		form("/settings", "/settings/tokens"), form("/absences/$colleague", "/absences/$colleague"),
		report("/boards/$home/report", "<svg"), report("/boards/$home/report?by=year", "<svg"),
		report("/report", "$homeName"), report("/report?by=quarter", "$homeName"), report("/report?by=year", "$homeName"),
		form("/boards/$home/import", "/boards/$home/import"), form("/boards/$home/settings", "/boards/$home/settings"),
		get("/requests/new", "to=$other"), get("/requests/new?q=申請", "to=$other"),
		form("/requests/new?form=$form", "/requests?form=$form").after(newForm),
		form("/requests/new?filing=1&to=$home", "/requests"),
		form("/requests/new?to=$other", "/requests"),
		get("/requests/$draft/edit", "$title"),
		get("/requests/similar?to=$home&title=$titleQuery", aTask).from(htmx),
		get("/attachments/$attachment", remark).rows("1000"),

		get("/feed?unread=1&days=7", anArticle).rows("20"), get("/feed/latest", anArticle).rows("20"),
		get("/feed/latest?source=$source", anArticle).rows("20"), get("/feed/latest", anArticle).rows("20").from(visitor),
		get("/feed/liked", anArticle), get("/feed/dismissed", anArticle), form("/feed/interests", "/feed/interests"),
		get("/feed/arrivals?$opened", "button primary").from(htmx),
		get("/feed/latest/arrivals?$opened", "button primary").from(htmx),
		get("/feed/clippings", anArticle), get("/feed/clippings/recent", "data-clipping=").from(htmx),
		form("/articles/$article/share", "/articles/$article/share"),
		form("/feed/opened", "/feed/opened/learn"),
		form("/feed/sources", "/feed/sources/$source/mute"),

		form("/login", "/login").from(visitor), get("/password/$link", `type="password"`).from(visitor),
		get("/auth/forward", "$login"),
		redirect("/auth/return?/home", "/login?next="),
		get("/healthz", "ok\n"),
		get("/static/$asset", "{"),
	)
}

func searches() (all []operation) {
	for _, word := range []string{"$rare", "会議", "会"} {
		all = append(all, get("/search?q="+word, aMatch).growing())
	}
	for _, word := range []string{"$rare", "クラウド", "会"} {
		all = append(all, report("/search?in=articles&q="+word, aMatch))
	}
	return append(withFragments(all...), get("/search?q=$colleagueQuery", "data-task=").growing())
}

// lastPages ask for a page past the end, which gives the last, or for what comes before the second row.
func lastPages() []operation {
	const last = "page=1000000"
	return []operation{
		get("/boards/$home/table?status=all&"+last, aTask).growing(),
		get("/boards/$home/table?status=all&sort=number&"+last, aTask).growing(),
		get("/boards/$home/table?status=all&sort=title&"+last, aTask).growing(),
		get("/search?q=会議&"+last, aMatch).growing(), report("/search?in=articles&q=クラウド&"+last, aMatch),
		get("/feed?"+last, anArticle),
		get("/feed/latest?"+last, anArticle).growing(),
		get("/feed/latest?"+last, anArticle).growing().from(visitor),
		get("/feed/latest?unread=1&"+last, anArticle).growing(),
		get("/feed/latest?source=$source&"+last, anArticle).growing(),
		get("/admin/people?"+last, "/admin/people/"),
		get("/admin/audit?before=2", `<span class="grow">`),
		get("/notices?before=$secondNotice", aTask),
	}
}

func adminPages() []operation {
	return slices.Concat(withFragments(get("/admin/sources", "/admin/sources/$source")), []operation{
		get("/admin", "<dd"),
		get("/admin/audit", "$name"),
		form("/admin/settings", "/admin/settings"),
		form("/admin/holidays", "/admin/holidays"),
		get("/admin/people", "$name"), get("/admin/people?q=$login", "$name"), form("/admin/people/new", "/admin/people"),
		get("/admin/people/$colleague", "$colleagueName"), get("/admin/departments", "$homeName"),
		form("/admin/departments/$homeID", "/admin/departments/$homeID"),
		form("/admin/sources/$source", "/admin/sources/$source"),
		get("/admin/sources?url=$feeds/20/preview", "preview-0"), get("/admin/sources/export.opml", "xmlUrl").rows("5"),
	})
}

func (op operation) bulky() operation {
	op.target = target{limit: sheetLimit, wall: true, grows: true}
	return op.singly()
}

// exports hold 5,000 tasks at office size.
func exports() (all []operation) {
	for _, format := range []string{"csv", "xlsx"} {
		all = append(all,
			get("/boards/$home/export."+format+"?status=all", "$home-").rows("$owned").bulky(),
			get("/admin/people/export."+format, "$name").bulky(), get("/admin/departments/export."+format, "$homeName").bulky())
	}
	return all
}
