-- Templates become forms, whose questions a task answers. A request can wait for one approval, and its approver
-- sees it, which takes a fifth badge. A collection is a task whose subtasks are copies of one set of questions.

-- +goose Up
ALTER TABLE templates RENAME TO forms;
ALTER TABLE forms ADD removed INTEGER NOT NULL DEFAULT 0; -- it is retired, and stays for what was answered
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

-- An import can make a form from an old ledger, and its undoing takes that form away again.
ALTER TABLE imports ADD made_form INTEGER REFERENCES forms;

-- A collection can have 2,000 copies, so it keeps their counts, which any other parent works out as it is read.
ALTER TABLE tasks ADD recipient INTEGER; -- of a copy: the badge of the person or the department that was asked
ALTER TABLE tasks ADD copies TEXT; -- of a collection: JSON, the counts that its status follows
ALTER TABLE tasks ADD closed INTEGER NOT NULL DEFAULT 0; -- of a collection: it takes no more answers

ALTER TABLE forms ADD unlisted INTEGER NOT NULL DEFAULT 0; -- it is a collection's questions, and nobody's to use

CREATE TABLE collections (
    id       INTEGER PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
    form_id  INTEGER NOT NULL REFERENCES forms,
    everyone INTEGER NOT NULL -- it was sent to all who worked here then
) STRICT;

-- A collection hands some files to its recipients. Its others stay with those who see its own task.
ALTER TABLE attachments ADD handout INTEGER NOT NULL DEFAULT 0;
