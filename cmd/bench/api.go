package main

import (
	"net/http"

	"tasuki/db"
	"tasuki/db/tasks"
)

const api = "/api/v1"

func ask(path, want string) operation { return get(api+path, want).from(program) }

func call(path, body, want string) operation {
	return post(api+path, body, want).from(program).answers(http.StatusOK)
}

func apiReads() []operation {
	return []operation{
		ask("/tasks", `"number"`).rows("15"),
		ask("/tasks?limit=200&status=todo,doing", `"number"`),
		ask("/tasks?asked=true", `"number"`),
		ask("/turn", `"number"`),
		ask("/tasks/$task", "$title"), ask("/tasks/$talked/history", remark), ask("/feed", `"link"`).rows("20"),
		ask("/search?q=会議", `"number"`).growing(),
		ask("/search?q=$rare", "$title").growing(),
		ask("/forms", `"questions"`).after(newForm), ask("/forms/$form", `"questions"`).after(newForm),
		ask("/openapi.json", `"operationId"`),
	}
}

func apiWrites() []operation {
	edit := call("/tasks/$id", `{"version":$version,"title":"$unique"}`, "$unique").after(newTask(db.StatusTodo))
	edit.method = http.MethodPatch
	replace := call("/forms/$form", `{"version":1,"title":"$unique"}`, "$unique").after(newForm).singly()
	replace.method = http.MethodPut
	all := []operation{
		replace,
		call("/forms", `{"department":"$home","title":"$title"}`, "$title").answers(http.StatusCreated).after(newForm),
		edit, call("/tasks", `{"title":"$title","body":"$body"}`, "$title").answers(http.StatusCreated),
		call("/requests", `{"to":"$other","title":"$title"}`, `"draft"`).answers(http.StatusCreated),
		call("/tasks/$id/move", `{"version":$version,"status":"doing","after":$doing}`, `"doing"`).
			after(newTask(db.StatusTodo)),
		call("/tasks/$id/comments", `{"text":"$title"}`, `"unreached":[]`).
			answers(http.StatusCreated).after(newTask(db.StatusTodo)),
		call("/articles/$article/rating", `{"rating":"dismiss"}`, "dismiss").after(someArticle),
	}
	for _, verb := range tasks.Verbs {
		step := call("/tasks/$id/"+string(verb), `{"version":$version,"to":"$third","reason":"$title"}`, `"id":$id`)
		all = append(all, step.after(readyFor(verb)))
	}
	return all
}
