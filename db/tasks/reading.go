package tasks

import (
	"cmp"
	"strings"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
)

const (
	// CardColumns reads a Card from "tasks t".
	CardColumns = `t.id, t.version, t.number, t.title, t.status, t.department_id, t.asker_id, t.creator_id,
		t.assignee_id, t.priority, t.labels, t.confidential, t.wanted_by, t.due, t.completed_at,
		t.approved_at, t.requested, t.held_until, coalesce(t.recipient, 0) AS recipient, ` + childrenColumn
	// RowColumns reads a Row from "tasks t".
	RowColumns = CardColumns + `, t.addressee_id, t.parent_id, coalesce(t.sort_key, '') AS sort_key,
		coalesce(t.turn, 0) AS turn, t.received_at, t.deleted_at, t.nudged_on, t.taken_on, t.ended_from,
		t.form_id, t.approver_id, t.approver_leads,
		iif(t.status = 'approval', (SELECT answer_text FROM task_texts WHERE id = t.id), '') AS to_approve,
		coalesce(t.cover, 0) AS cover, ` + closedColumn
)

// selectTasks reads whole tasks, given a condition.
var selectTasks = selectWith(fieldTable)

func selectWith(fields []*Field) string {
	var others []string
	for _, field := range fields {
		if field.kept.amongOthers {
			others = append(others, "'"+string(field.Name)+"', t."+field.kept.column)
		}
	}
	return `SELECT ` + RowColumns + `, x.body, x.article_id, json_object(` + strings.Join(others, ", ") + `) AS others,
		(SELECT nullif(json_group_object(question, value), '{}') FROM answers WHERE task_id = t.id) AS answers,
		x.answer_text, x.approved_answers, x.steps_made, x.step
		FROM tasks t JOIN task_texts x ON x.id = t.id WHERE `
}

func load(c db.Conn, by access.Actor, id db.TaskID) (Task, error) {
	return readOne(c, db.Where(`t.id = ?`, id).AndClause(by.Visible()))
}

// loadAny ignores rights. It is for what follows from a change that was allowed.
func loadAny(c db.Conn, id db.TaskID) (Task, error) {
	return readOne(c, db.Where(`t.id = ?`, id))
}

func readOne(c db.Conn, where db.Clause) (Task, error) {
	found, err := readWhole(c, where)
	if err != nil || len(found) == 0 {
		return Task{}, cmp.Or(err, db.ErrNotFound)
	}
	return found[0], nil
}

// readWhole reads tasks with their forms, each of those once.
func readWhole(c db.Conn, where db.Clause) ([]Task, error) {
	found, err := db.All[Task](c, selectTasks+where.SQL, where.Args...)
	read := map[db.FormID]*forms.Form{}
	for i := range found {
		t, id := &found[i], found[i].formOfAnswers()
		if id != 0 && read[id] == nil {
			form, err := forms.Answered(c, id)
			if err != nil {
				return nil, err
			}
			read[id] = &form
		}
		t.Form = read[id]
		if t.IsStep() {
			t.Form = t.Form.ShownTo(&t.Step.Data.Step)
		}
	}
	return found, err
}

// WholeOn reads those of some tasks that the actor may see, the oldest first.
func WholeOn(c db.Conn, by access.Actor, ids db.Numbers[db.TaskID]) ([]Task, error) {
	where := db.Where(`t.id`+db.Among, ids).AndClause(by.Visible())
	return readWhole(c, where.Then(db.OrderTasksOldest.SQL()))
}

// RowsOn reads the rows that the actor may see, in the order given.
func RowsOn(c db.Conn, by access.Actor, ids db.Numbers[db.TaskID]) ([]Row, error) {
	return asGiven[Row](c, by, RowColumns, ids)
}

// CardsOn reads the cards that the actor may see, in the order given.
func CardsOn(c db.Conn, by access.Actor, ids db.Numbers[db.TaskID]) ([]Card, error) {
	return asGiven[Card](c, by, CardColumns, ids)
}

func asGiven[T Card | Row](c db.Conn, by access.Actor, columns string, ids db.Numbers[db.TaskID]) ([]T, error) {
	visible := by.Visible()
	return db.All[T](c, `SELECT `+columns+` FROM json_each(?) wanted CROSS JOIN tasks t ON t.id = wanted.value
		WHERE `+visible.SQL+db.OrderAsGiven.SQL(), append(db.Args{ids}, visible.Args...)...)
}

// Either is the condition that "tasks t" meets one of some others. Unlike with OR, each can use its own index.
func Either(first db.Clause, others ...db.Clause) db.Clause {
	const ids = `SELECT t.id FROM tasks t WHERE `
	either := db.Where(`t.id IN (` + ids).ThenClause(first)
	for _, other := range others {
		either = either.Then(` UNION ALL ` + ids).ThenClause(other)
	}
	return either.Then(`)`)
}
