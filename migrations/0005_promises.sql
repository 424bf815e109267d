-- What it takes to lose nothing and to leave no work unattended.

-- +goose Up
-- A task stores whose turn it is, so that every list reads the same answer.
-- It is a badge: four times an ID, plus 1 for a person, 2 for a department's members or 3 for its leads.
ALTER TABLE tasks ADD turn INTEGER; -- NULL while nobody has to act

UPDATE tasks SET turn = CASE
    WHEN status = 'draft' THEN creator_id * 4 + 1
    WHEN status NOT IN ('returned', 'declined') THEN
        iif(assignee_id IN (SELECT id FROM people WHERE active), assignee_id * 4 + 1, department_id * 4 + 2)
    WHEN creator_id IN (SELECT id FROM people WHERE active) THEN creator_id * 4 + 1
    WHEN NOT confidential
        AND asker_id IN (
            SELECT o.department_id FROM posts o JOIN people p ON p.id = o.person_id WHERE p.active)
        THEN asker_id * 4 + 2
    ELSE department_id * 4 + 3
END
WHERE deleted_at IS NULL AND status NOT IN ('done', 'withdrawn') AND (status <> 'declined' OR parent_id IS NOT NULL);

ALTER TABLE tasks ADD taken_on INTEGER NOT NULL DEFAULT 0; -- it has been accepted, now or earlier
UPDATE tasks SET taken_on = 1 WHERE status IN ('todo', 'doing', 'waiting', 'done') OR EXISTS (
    SELECT 1 FROM events WHERE task_id = tasks.id AND kind IN ('created', 'accepted', 'finished'));

ALTER TABLE tasks ADD ended_from TEXT NOT NULL DEFAULT ''; -- its status until it was withdrawn with its parent
UPDATE tasks SET ended_from = coalesce((
    SELECT change.value ->> 'from' FROM events e, json_each(e.changes) change
    WHERE e.id = (SELECT max(id) FROM events WHERE task_id = tasks.id AND kind = 'withdrawn')
        AND change.value ->> 'field' = 'status'
        AND e.at IN (SELECT at FROM events WHERE task_id = tasks.parent_id AND kind IN ('withdrawn', 'declined'))
), '') WHERE status = 'withdrawn' AND parent_id IS NOT NULL;

ALTER TABLE notices ADD kind TEXT NOT NULL DEFAULT 'event'
    CONSTRAINT known_kind CHECK (kind IN ('event', 'bundle', 'digest'));
UPDATE notices SET kind = 'digest' WHERE task_id IS NULL;

-- The tasks of a bundle. One without an event has become its reader's turn with no change of its own.
CREATE TABLE notice_items (
    notice_id INTEGER NOT NULL REFERENCES notices ON DELETE CASCADE,
    task_id   INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    event_id  INTEGER,
    PRIMARY KEY (notice_id, task_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX notice_items_by_task ON notice_items (task_id);

ALTER TABLE outbox ADD notice_id INTEGER; -- of a bundle

ALTER TABLE departments ADD handing_over INTEGER NOT NULL DEFAULT 0; -- it has closed, and still has tasks

CREATE TABLE former_codes (
    code          TEXT PRIMARY KEY,
    department_id INTEGER REFERENCES departments -- NULL where no task is left to tell whose it was
) STRICT, WITHOUT ROWID;
INSERT INTO former_codes
SELECT code, (SELECT department_id FROM tasks WHERE number <> '' AND number > code || '-' AND number < code || '.')
FROM counters WHERE code NOT IN (SELECT code FROM departments);

-- A form whose answer was lost is sent again, and must not be carried out twice.
CREATE TABLE submissions (
    digest  BLOB PRIMARY KEY, -- of the sender, the key that they chose, and all that they sent
    outcome TEXT NOT NULL,    -- JSON: what a repeat is answered with, such as the new task's ID
    at      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- A leaver's requests are listed for whoever took over from them. For those who have left already, the audit log
-- says who that was, as far as it reaches back.
ALTER TABLE people ADD successor_id INTEGER REFERENCES people; -- NULL while they are active

UPDATE people SET successor_id = (
    SELECT s.id FROM audit l JOIN people s ON l.subject = people.login || ' → ' || s.login
    WHERE l.id = (SELECT max(id) FROM audit
        WHERE action = 'person_deactivated' AND instr(subject || ' ', people.login || ' ') = 1)
) WHERE NOT active;
