-- The ledger sorts, filters and totals a question's answers from one index, and reads a form's tasks from another.
-- An import can make a form, which its undoing takes away again.

-- +goose Up
ALTER TABLE answers ADD compared TEXT NOT NULL DEFAULT ''; -- the value, but folded where it is words
UPDATE answers SET compared = iif(EXISTS (
    SELECT 1 FROM forms m, json_each(nullif(m.design, ''), '$.questions') q
    WHERE m.id = form_id AND q.value ->> 'key' = question AND q.value ->> 'kind' IN ('line', 'text')
), fold(value), value);
DROP INDEX answers_by_question;
CREATE INDEX answers_by_question ON answers (form_id, question, compared, task_id);

DROP INDEX tasks_by_form;
CREATE INDEX tasks_by_form ON tasks (
    form_id, id, status, deleted_at, import_id, badge0, badge1, badge2, badge3, badge4, department_id, number,
    asker_id, assignee_id, received_at, completed_at, approved_at, due, wanted_by, priority, labels, folded_title)
    WHERE form_id IS NOT NULL;
CREATE INDEX tasks_by_asker_form ON tasks (asker_id, form_id) WHERE form_id IS NOT NULL AND asker_id <> department_id;

ALTER TABLE imports ADD made_form INTEGER REFERENCES forms;
