package activity

import (
	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/fold"
)

// IsNote reports whether the event is an internal note.
func (e *Event) IsNote() bool { return e.Circle != 0 }

// indexNote stores what search reads of an event, if that is a note.
func indexNote(tx *db.Tx, e Event) error {
	if !e.IsNote() {
		return nil
	}
	return tx.Exec(`REPLACE INTO note_texts (id, folded) VALUES (?, ?)`, e.ID, fold.Text(e.Text))
}

// NotedWith lists the tasks on which the actor reads a note that has a folded word.
func NotedWith(c db.Conn, by access.Actor, word string) (db.Numbers[db.TaskID], error) {
	where := by.InCircle().And(`x.folded`+db.Like, db.Containing(word)).AndClause(by.Visible())
	return db.All[db.TaskID](c, `SELECT DISTINCT t.id FROM events e CROSS JOIN note_texts x ON x.id = e.id
		CROSS JOIN tasks t ON t.id = e.task_id WHERE `+where.SQL, where.Args...)
}

// NotesFor is the SQL for the notes that the actor reads on "tasks t", as they were typed.
func NotesFor(by access.Actor) db.Clause {
	return db.Where(`(SELECT group_concat(e.text, char(10)) FROM events e WHERE e.task_id = t.id AND `).
		ThenClause(by.InCircle()).Then(`)`)
}

// NoteWriters lists those who have written notes of a circle on a task.
func NoteWriters(c db.Conn, task db.TaskID, circle access.Circle) ([]db.PersonID, error) {
	return db.All[db.PersonID](c, `SELECT DISTINCT actor_id FROM events WHERE circle = ? AND task_id = ?`, circle, task)
}

// HandOverNotes gives a closing department's notes to its successor.
func HandOverNotes(tx *db.Tx, closing, successor db.DepartmentID) error {
	return tx.Exec(`UPDATE events SET circle = ? WHERE circle = ?`, access.CircleOf(successor), access.CircleOf(closing))
}
