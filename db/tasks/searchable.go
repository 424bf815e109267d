package tasks

import (
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/fold"
)

// searchable is a task's text as search reads it.
type searchable struct{ title, text, notes string }

func (t *Task) searchable(notes string) searchable {
	title := fold.Text(t.Title)
	text := fold.Text(t.Number) + "\n" + title + "\n" + fold.Text(t.Body+t.AnswerText+t.bareNumbers())
	return searchable{title, text, fold.Text(notes)}
}

func (s searchable) columns() []db.Column {
	columns := []db.Column{db.Set("folded_title", s.title), db.Set("title_sieve", fold.SieveOf(s.title).Narrowed())}
	for i, bits := range fold.SieveOf(s.text, s.notes) {
		columns = append(columns, db.Set("sieve"+db.Decimal(i), bits))
	}
	return columns
}

// NotesOf is the SQL for the labels, comments, reasons, file names and former numbers of "tasks t", as they were typed.
// Internal notes are not among them.
const NotesOf = `concat_ws(char(10), t.labels,
	(SELECT group_concat(text, char(10)) FROM events e
		WHERE task_id = t.id AND ` + access.Public + ` AND text <> '' AND kind NOT IN ('attached', 'detached')),
	(SELECT group_concat(name, char(10)) FROM attachments WHERE task_id = t.id AND removed_at IS NULL),
	(SELECT group_concat(number, char(10)) FROM former_numbers WHERE task_id = t.id))`

// saveText stores the body, and makes afresh all that search reads of the task.
func saveText(tx *db.Tx, t *Task) error {
	notes, err := db.One[string](tx.Conn, `SELECT `+NotesOf+` FROM tasks t WHERE t.id = ?`, t.ID)
	if err != nil {
		return err
	}
	text := t.searchable(notes)
	if err := set(tx, t.Ref(), text.columns()); err != nil {
		return err
	}
	return tx.UpdateRow("task_texts", t.textColumns(text), db.Where(`id = ?`, t.ID))
}

// addNote lets search find one more comment or name, without reading the earlier ones.
func addNote(tx *db.Tx, id db.TaskID, note string) error {
	if note == "" {
		return nil
	}
	folded := fold.Text(note)
	var assignments []string
	var args db.Args
	for i, bits := range fold.SieveOf(folded) {
		name := "sieve" + db.Decimal(i)
		assignments = append(assignments, name+" = "+name+" | ?")
		args = append(args, bits)
	}
	widenSieve := `UPDATE tasks SET ` + strings.Join(assignments, ", ") + ` WHERE id = ?`
	if err := tx.Exec(widenSieve, append(args, id)...); err != nil {
		return err
	}
	return tx.Exec(`UPDATE task_texts SET folded_notes = folded_notes || char(10) || ? WHERE id = ?`, folded, id)
}
