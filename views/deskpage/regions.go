package deskpage

import (
	"tasuki/db"
	"tasuki/db/tasks"
	"tasuki/views/link"
	"tasuki/views/ui"
)

// CardID is the element that shows a task on a board.
func CardID(id db.TaskID) string { return "c" + db.Decimal(id) }

// TaskID is the element that shows a task in full.
func TaskID(id db.TaskID) string { return "task-" + db.Decimal(id) }

func homeKeys(v *ui.View) string { return ui.Watching(v.AgendaKeys()...) }

// taskKeys are a task's own key, and those of the relatives whose titles its page shows.
func taskKeys(d *tasks.Detail) string {
	keys := []db.Key{db.KeyTask(d.Department, d.ID)}
	for _, child := range d.Subtasks {
		keys = append(keys, db.KeyTask(child.Department, child.ID))
	}
	if d.ParentRow != nil {
		keys = append(keys, db.KeyTask(d.ParentRow.Department, d.Parent))
	}
	return ui.Watching(keys...)
}

// sectionOf is the navigation's link for the board that a task is best found on. Somebody on neither side has Home.
func sectionOf(v *ui.View, t *tasks.Card) string {
	for _, side := range []db.DepartmentID{t.Department, t.Asker} {
		if v.By.WorksIn(side) {
			return link.Board(v.Department(side))
		}
	}
	return "/home"
}
