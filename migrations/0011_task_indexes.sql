-- Search finds more of a task, and its indexes are made for all the columns that it now has.

-- +goose Up
-- A label can hold a figure such as 1,000, so a line break parts labels.
UPDATE tasks SET labels = replace(labels, ',', char(10)) WHERE instr(labels, ',');

-- Search finds labels, former numbers, and the note that went with a forwarding.
CREATE TEMP TABLE unfound AS SELECT id, fold(concat_ws(char(10), labels,
    (SELECT group_concat(number, char(10)) FROM former_numbers WHERE task_id = tasks.id),
    (SELECT group_concat(text, char(10)) FROM events WHERE task_id = tasks.id AND kind = 'forwarded'))) AS words
FROM tasks WHERE labels <> '' OR id IN (SELECT task_id FROM former_numbers);
UPDATE task_texts SET folded_notes = folded_notes || char(10) || words FROM unfound WHERE unfound.id = task_texts.id;
UPDATE tasks SET
    sieve0 = sieve0 | sieve(words, 0), sieve1 = sieve1 | sieve(words, 1),
    sieve2 = sieve2 | sieve(words, 2), sieve3 = sieve3 | sieve(words, 3),
    sieve4 = sieve4 | sieve(words, 4), sieve5 = sieve5 | sieve(words, 5),
    sieve6 = sieve6 | sieve(words, 6), sieve7 = sieve7 | sieve(words, 7)
FROM unfound WHERE unfound.id = tasks.id;
DROP TABLE unfound;

ALTER TABLE tasks ADD title_sieve INTEGER NOT NULL DEFAULT 0; -- see db/fold
UPDATE tasks SET title_sieve = sieve(folded_title, 0) | sieve(folded_title, 1) | sieve(folded_title, 2)
    | sieve(folded_title, 3) | sieve(folded_title, 4) | sieve(folded_title, 5) | sieve(folded_title, 6)
    | sieve(folded_title, 7);

CREATE UNIQUE INDEX tasks_by_sort_key ON tasks (department_id, lane, sort_key) WHERE sort_key IS NOT NULL;
CREATE UNIQUE INDEX tasks_by_recipient ON tasks (parent_id, recipient) WHERE recipient IS NOT NULL;
CREATE INDEX tasks_by_import ON tasks (import_id) WHERE import_id IS NOT NULL;
CREATE INDEX tasks_by_parent ON tasks (parent_id, status, deleted_at) WHERE parent_id IS NOT NULL;
CREATE INDEX tasks_by_creator ON tasks (creator_id, status, asker_id, department_id);
CREATE INDEX tasks_by_assignee ON tasks (assignee_id, status, department_id) WHERE assignee_id IS NOT NULL;
CREATE INDEX tasks_by_approver ON tasks (approver_id) WHERE approver_id IS NOT NULL;
CREATE INDEX tasks_undelivered ON tasks (addressee_id) WHERE addressee_id IS NOT NULL;
CREATE INDEX tasks_by_turn ON tasks (turn, status) WHERE turn IS NOT NULL;
CREATE INDEX tasks_by_cover ON tasks (cover) WHERE cover IS NOT NULL;
CREATE INDEX tasks_by_hold ON tasks (held_until) WHERE held_until IS NOT NULL;
CREATE INDEX tasks_collecting ON tasks (department_id) WHERE copies IS NOT NULL;

-- For finding who a change to the office would let read what.
CREATE INDEX tasks_confidential ON tasks (department_id, badge0, badge1, badge2, badge3, badge4) WHERE confidential;

-- A department's tasks, and its requests to others, by age, deadline, number and form.
CREATE INDEX tasks_by_department_age ON tasks (department_id);
CREATE INDEX tasks_by_asker_age ON tasks (asker_id) WHERE asker_id <> department_id;
CREATE INDEX tasks_by_department_deadline ON tasks (department_id, coalesce(due, wanted_by))
    WHERE coalesce(due, wanted_by) IS NOT NULL;
CREATE INDEX tasks_by_asker_deadline ON tasks (asker_id, coalesce(due, wanted_by))
    WHERE coalesce(due, wanted_by) IS NOT NULL AND asker_id <> department_id;
CREATE INDEX tasks_by_department_number ON tasks (department_id, rtrim(number, '0123456789'), length(number), number);
CREATE INDEX tasks_by_asker_form ON tasks (asker_id, form_id) WHERE form_id IS NOT NULL AND asker_id <> department_id;

-- These three are wide on purpose. They keep a department's or a form's rows together with all that the table,
-- the report and search filter on, so that none of those visits scattered rows.
CREATE INDEX tasks_by_department ON tasks (
    department_id, status, completed_at, id, title_sieve, deleted_at, import_id, badge0, badge1, badge2, badge3, badge4,
    asker_id, creator_id, assignee_id, received_at, due, wanted_by, priority,
    sieve0, sieve1, sieve2, sieve3, sieve4, sieve5, sieve6, sieve7, labels, number, folded_title);
CREATE INDEX tasks_by_asker ON tasks (
    asker_id, status, completed_at, id, title_sieve, deleted_at, import_id, badge0, badge1, badge2, badge3, badge4,
    department_id, creator_id, assignee_id, received_at, due, wanted_by, priority,
    sieve0, sieve1, sieve2, sieve3, sieve4, sieve5, sieve6, sieve7, labels, number, folded_title)
    WHERE asker_id <> department_id;
CREATE INDEX tasks_by_form ON tasks (
    form_id, id, status, deleted_at, import_id, badge0, badge1, badge2, badge3, badge4, department_id, number,
    asker_id, assignee_id, received_at, completed_at, approved_at, due, wanted_by, priority, labels, folded_title)
    WHERE form_id IS NOT NULL;
