-- A later copy of a sheet updates the rows that it brought before, and can be undone.

-- +goose Up
-- The row of a sheet that a task came from, as the sheet last had it.
CREATE TABLE sheet_rows (
    task_id       INTEGER PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
    department_id INTEGER NOT NULL REFERENCES departments, -- whose sheet it is
    import_id     INTEGER NOT NULL, -- the last that wrote it, which may have been undone since
    version       INTEGER NOT NULL, -- of the task, as that import left it
    number        TEXT NOT NULL,
    title         TEXT NOT NULL,
    asked_at      INTEGER,
    fingerprint   INTEGER NOT NULL,
    salted_for    INTEGER, -- the department that the first release mixed into the fingerprint
    reading       INTEGER NOT NULL -- 0 from the first release
) STRICT;
CREATE INDEX sheet_rows_by_department ON sheet_rows (department_id);

-- Where a sheet gave no day asked, the first release stored the moment of the import.
INSERT INTO sheet_rows
SELECT t.id, coalesce(i.department_id, t.department_id), coalesce(t.import_id, 0), 1, coalesce(e.text, ''), t.title,
    nullif(t.received_at, e.at), t.fingerprint, coalesce(i.department_id, t.department_id), 0
FROM tasks t
LEFT JOIN imports i ON i.id = t.import_id
LEFT JOIN events e ON e.task_id = t.id AND e.kind = 'imported'
WHERE t.fingerprint IS NOT NULL;
ALTER TABLE tasks DROP fingerprint;

-- What an import overwrote, so that it can be undone.
CREATE TABLE revisions (
    import_id INTEGER NOT NULL REFERENCES imports,
    task_id   INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    earlier   TEXT NOT NULL, -- JSON
    PRIMARY KEY (import_id, task_id)
) STRICT;
CREATE INDEX revisions_by_task ON revisions (task_id);
ALTER TABLE imports ADD updated INTEGER NOT NULL DEFAULT 0;
