package tasks

import (
	"maps"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
)

// columns is the task's row in the tasks table, but for what search reads.
func (t *Task) columns() []db.Column {
	var sortKey any
	if t.SortKey != "" {
		sortKey = string(t.SortKey)
	}
	columns := []db.Column{
		db.Set("version", t.Version), db.Set("number", t.Number),
		db.Set("lane", t.Status.Column()), db.Set("sort_key", sortKey), db.Set("turn", db.NullIfZero(t.Turn)),
		db.Set("cover", db.NullIfZero(t.Cover)),
		db.Set("asker_id", t.Asker), db.Set("addressee_id", t.Addressee), db.Set("creator_id", t.Creator),
		db.Set("received_at", t.ReceivedAt), db.Set("completed_at", t.CompletedAt),
		db.Set("deleted_at", t.DeletedAt), db.Set("nudged_on", t.NudgedOn),
		db.Set("taken_on", t.TakenOn), db.Set("ended_from", t.EndedFrom),
		db.Set("form_id", t.FormID), db.Set("requested", t.Requested),
		db.Set("approver_leads", t.ApproverLeads), db.Set("approved_at", t.ApprovedAt),
		db.Set("recipient", db.NullIfZero(t.Recipient)), db.Set("copies", t.Children.stored()),
		db.Set("closed", t.Closed && t.IsCollection()),
	}
	for _, field := range fieldTable {
		if field.kept.column != withTexts {
			columns = append(columns, db.Set(field.kept.column, field.kept.stored(t)))
		}
	}
	for i, badge := range t.Audience() {
		columns = append(columns, db.Set(access.AudienceColumns[i], badge))
	}
	return columns
}

// insert stores a new task and sets its ID.
func insert(tx *db.Tx, t *Task, text searchable, extra ...db.Column) (err error) {
	t.ID, err = db.InsertRow[db.TaskID](tx, "tasks", slices.Concat(t.columns(), text.columns(), extra))
	if err != nil {
		return err
	}
	texts := append(t.textColumns(text), db.Set("id", t.ID), db.Set("article_id", t.Article))
	if _, err := db.InsertRow[db.TaskID](tx, "task_texts", texts); err != nil {
		return err
	}
	return saveAnswers(tx, nil, t)
}

// textColumns is what is stored apart from the task's row, because lists do not read it.
func (t *Task) textColumns(text searchable) []db.Column {
	return []db.Column{
		db.Set("folded_text", text.text), db.Set("folded_notes", text.notes), db.Set("body", t.Body),
		db.Set("answer_text", t.AnswerText), db.Set("approved_answers", t.ApprovedAnswers),
		db.Set("steps_made", t.StepsMade), db.Set("step", t.Step),
	}
}

// sameTexts reports whether nothing has changed that is stored apart from the row.
func sameTexts(before, after *Task) bool {
	return before.Body == after.Body && before.AnswerText == after.AnswerText &&
		maps.Equal(before.Answers, after.Answers) && before.ApprovedAt == after.ApprovedAt &&
		len(before.StepsMade.Data) == len(after.StepsMade.Data)
}

// saveAnswers stores the answers that differ from earlier ones.
func saveAnswers(tx *db.Tx, earlier forms.Answers, t *Task) error {
	for key := range earlier {
		if t.Answers[key] != "" {
			continue
		}
		if err := tx.Exec(`DELETE FROM answers WHERE task_id = ? AND question = ?`, t.ID, key); err != nil {
			return err
		}
	}
	const save = `REPLACE INTO answers (task_id, question, form_id, value, compared) VALUES (?, ?, ?, ?, ?)`
	for key, value := range t.Answers {
		if value == earlier[key] {
			continue
		}
		compared := t.Questions().Find(key).Compared(value)
		if err := tx.Exec(save, t.ID, key, t.formOfAnswers(), value, compared); err != nil {
			return err
		}
	}
	return nil
}

// changedColumns lists the columns that differ. An update names no others, because SQLite rewrites
// every index on a column that is named.
func changedColumns(before, after *Task) (changed []db.Column) {
	old := before.columns()
	for i, column := range after.columns() {
		if column != old[i] {
			changed = append(changed, column)
		}
	}
	return changed
}

// update stores the columns that have changed, and the text if that has.
func update(tx *db.Tx, before, after *Task, changed []db.Column) error {
	if err := set(tx, before.Ref(), changed); err != nil {
		return err
	}
	sameText := before.Title == after.Title && sameTexts(before, after)
	if sameText && before.Number == after.Number && before.Labels == after.Labels {
		return nil
	}
	if err := saveAnswers(tx, before.Answers, after); err != nil {
		return err
	}
	return saveText(tx, after)
}

func set(tx *db.Tx, ref Ref, columns []db.Column) error {
	if len(columns) == 0 {
		return nil
	}
	return tx.UpdateRow("tasks", columns, db.Where(`id = ? AND version = ?`, ref.ID, ref.Version))
}
