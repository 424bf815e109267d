package main

import (
	"tasuki/cmd/bench/floor"
	"tasuki/db"
)

// These are the operations whose target is a multiple of the floor.

var (
	board   = get("/boards/$home", "data-task=").rows("$open")
	ranking = get("/feed", anArticle).rows("20")
	reorder = post("/tasks/$id/move", "status=todo&version=$version&after=$after", "/boards/$home").after(twoCards)
)

func headlineReads() []operation {
	return []operation{
		board.named("main: board").against(floor.Rows200, 2),
		get("/tasks/$task", "$title").named("main: task page").against(floor.Rows20, 2),
		get("/search?q=会議&within=$home", "会議</mark>").
			named("main: search 会議 in a department").against(floor.Like, 0.3).growing(),
		get("/feed?$frozen$page", anArticle).rows("20").after(frozenPage).
			named("main: page of a frozen ranking").against(floor.Rows20, 1.2),
		ranking.named("main: fresh ranking").against(floor.Rows20, 6),
	}
}

func headlineWrites() []operation {
	reorder := reorder.named("main: move within a column").against(floor.Write, 1.6)
	across := post("/tasks/$id/move", "status=doing&version=$version&after=$doing", "/boards/$home").
		after(newTask(db.StatusTodo)).named("main: move across columns").against(floor.Write, 1.6)
	create := post("/tasks", "department=$home&title=$title&body=$body", "/tasks/").
		named("main: create a task").against(floor.Write, 1.8)
	quickAdd := post("/tasks", "department=$home&title=$title&stay=1", "").
		named("main: create a task").against(floor.Write, 1.8)
	return []operation{
		reorder, reorder.fragment(`data-task="$id"`),
		across, across.fragment(`data-task="$id"`),
		create, quickAdd.fragment("$title"),
	}
}
