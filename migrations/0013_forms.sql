-- Templates become forms, whose questions a task answers, and a request can wait for one approval.
-- Its approver sees it, which takes a fifth badge. A task without a number is on no board.
-- The wide indexes, which are rebuilt for that badge, also get a sieve of the title.

-- +goose Up
ALTER TABLE templates RENAME TO forms;
ALTER TABLE forms ADD guidance TEXT NOT NULL DEFAULT '';
ALTER TABLE forms ADD naming TEXT NOT NULL DEFAULT '';
ALTER TABLE forms ADD design TEXT NOT NULL DEFAULT ''; -- JSON: questions, the approval rule and steps

CREATE TABLE answers (
    task_id  INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    question TEXT NOT NULL, -- its key
    form_id  INTEGER NOT NULL REFERENCES forms,
    value    TEXT NOT NULL,
    compared TEXT NOT NULL, -- the value, spelt so that it sorts and matches
    PRIMARY KEY (task_id, question)
) STRICT, WITHOUT ROWID;
CREATE INDEX answers_by_question ON answers (form_id, question, compared, task_id);

ALTER TABLE tasks ADD form_id INTEGER REFERENCES forms;
ALTER TABLE tasks ADD requested INTEGER NOT NULL DEFAULT 0; -- it is a request even within one department
ALTER TABLE tasks ADD approver_id INTEGER REFERENCES people;
ALTER TABLE tasks ADD approver_leads INTEGER REFERENCES departments; -- as whose lead they were asked
ALTER TABLE tasks ADD approved_at INTEGER;
ALTER TABLE tasks ADD badge4 INTEGER NOT NULL DEFAULT 0;
ALTER TABLE task_texts ADD answer_text TEXT NOT NULL DEFAULT ''; -- as search shows them
ALTER TABLE task_texts ADD approved_answers TEXT; -- JSON
ALTER TABLE task_texts ADD steps_made TEXT; -- JSON: the keys of the steps that accepting it has made
ALTER TABLE task_texts ADD step TEXT; -- JSON: the step that it is, as the form had it then
ALTER TABLE attachments ADD approved INTEGER NOT NULL DEFAULT 0; -- it was there when its task was last approved
ALTER TABLE tasks ADD title_sieve INTEGER NOT NULL DEFAULT 0; -- see db/fold
UPDATE tasks SET title_sieve = sieve(folded_title, 0) | sieve(folded_title, 1) | sieve(folded_title, 2)
    | sieve(folded_title, 3) | sieve(folded_title, 4) | sieve(folded_title, 5) | sieve(folded_title, 6)
    | sieve(folded_title, 7);

ALTER TABLE tasks DROP CONSTRAINT known_status;
ALTER TABLE tasks ADD CONSTRAINT known_status CHECK (status IN (
    'draft', 'approval', 'inbox', 'todo', 'doing', 'waiting', 'returned', 'done', 'declined', 'withdrawn'));
ALTER TABLE tasks DROP CONSTRAINT sorted_while_open;
ALTER TABLE tasks ADD CONSTRAINT sorted_while_open CHECK ((sort_key IS NOT NULL) = (
    number <> '' AND deleted_at IS NULL AND status IN ('inbox', 'todo', 'doing', 'waiting', 'returned')));
ALTER TABLE events DROP CONSTRAINT known_kind;
ALTER TABLE events ADD CONSTRAINT known_kind CHECK (kind IN (
    'created', 'imported', 'submitted', 'accepted', 'moved', 'finished', 'sent_back',
    'resubmitted', 'declined', 'withdrawn', 'forwarded', 'reopened', 'nudged', 'edited',
    'derived', 'commented', 'attached', 'detached', 'handed_over', 'deleted', 'restored', 'revived',
    'referred', 'approved', 'lapsed', 'filed'));

CREATE INDEX tasks_by_approver ON tasks (approver_id) WHERE approver_id IS NOT NULL;
CREATE INDEX tasks_undelivered ON tasks (addressee_id) WHERE addressee_id IS NOT NULL;
CREATE INDEX tasks_by_form ON tasks (
    form_id, id, status, deleted_at, import_id, badge0, badge1, badge2, badge3, badge4, department_id, number,
    asker_id, assignee_id, received_at, completed_at, approved_at, due, wanted_by, priority, labels, folded_title)
    WHERE form_id IS NOT NULL;
CREATE INDEX tasks_by_asker_form ON tasks (asker_id, form_id) WHERE form_id IS NOT NULL AND asker_id <> department_id;
DROP INDEX tasks_confidential;
CREATE INDEX tasks_confidential ON tasks (department_id, badge0, badge1, badge2, badge3, badge4) WHERE confidential;
DROP INDEX tasks_by_department;
CREATE INDEX tasks_by_department ON tasks (
    department_id, status, completed_at, id, title_sieve, deleted_at, import_id, badge0, badge1, badge2, badge3, badge4,
    asker_id, creator_id, assignee_id, received_at, due, wanted_by, priority,
    sieve0, sieve1, sieve2, sieve3, sieve4, sieve5, sieve6, sieve7, labels, number, folded_title);
DROP INDEX tasks_by_asker;
CREATE INDEX tasks_by_asker ON tasks (
    asker_id, status, completed_at, id, title_sieve, deleted_at, import_id, badge0, badge1, badge2, badge3, badge4,
    department_id, creator_id, assignee_id, received_at, due, wanted_by, priority,
    sieve0, sieve1, sieve2, sieve3, sieve4, sieve5, sieve6, sieve7, labels, number, folded_title)
    WHERE asker_id <> department_id;
