-- What it takes to lose nothing and to leave no work unattended: a task remembers that it was taken on, and what
-- it was when its parent ended; a notice can be of many tasks; a removed template stays for those filling it in;
-- a department closes in steps, and its former codes still lead to it.

-- +goose Up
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

-- For finding who a change to the office would let read what.
CREATE INDEX tasks_confidential ON tasks (department_id, badge0, badge1, badge2, badge3) WHERE confidential;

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

ALTER TABLE events DROP CONSTRAINT known_kind;
ALTER TABLE events ADD CONSTRAINT known_kind CHECK (kind IN (
    'created', 'imported', 'submitted', 'accepted', 'moved', 'finished', 'sent_back',
    'resubmitted', 'declined', 'withdrawn', 'forwarded', 'reopened', 'nudged', 'edited',
    'derived', 'commented', 'attached', 'detached', 'handed_over', 'deleted', 'restored', 'revived'));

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

ALTER TABLE templates ADD removed INTEGER NOT NULL DEFAULT 0;

ALTER TABLE recurrences ADD removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE recurrences ADD last_made INTEGER; -- a day of the latest week or month that has its task
UPDATE recurrences SET last_made = made_through WHERE EXISTS (
    SELECT 1 FROM tasks t JOIN events e ON e.task_id = t.id
    WHERE t.department_id = recurrences.department_id AND t.title = recurrences.title
        AND e.kind = 'created' AND e.actor_id IS NULL);

-- A recurrence that was set partway through a week or a month, before its day, still owes that one's task. A day off
-- now moves a day earlier, perhaps to before it was set, so the whole of that week or month is marked as owed.
WITH RECURSIVE set_on AS (
    SELECT id, cadence, day, made_through,
        printf('%d-%02d-%02d', made_through / 10000, made_through / 100 % 100, made_through % 100) AS date
    FROM recurrences
), month_days(id, date) AS (
    SELECT id, date(date, 'start of month') FROM set_on
    UNION ALL SELECT id, date(date, '+1 day') FROM month_days WHERE strftime('%d', date, '+1 day') <> '01'
), business_days AS ( -- only a month's first and last matter, so only the public holidays near its ends do
    SELECT id, date FROM month_days
    WHERE strftime('%w', date) NOT IN ('0', '6')
        AND strftime('%m-%d', date) NOT IN ('01-01', '04-29', '05-03', '05-04', '05-05', '11-03')
        AND CAST(strftime('%Y%m%d', date) AS INTEGER) NOT IN (SELECT day FROM holidays)
), owing AS (
    SELECT id,
        iif(cadence = 'weekly', date(date, '-7 days', 'weekday 0'), date(date, 'start of month', '-1 day')) AS eve
    FROM set_on s WHERE CASE cadence
        WHEN 'weekly' THEN (day + 6) % 7 > (strftime('%w', date) + 6) % 7
        WHEN 'monthly' THEN day > made_through % 100 AND strftime('%d', date, '+1 day') <> '01'
        WHEN 'first_business_day' THEN date < (SELECT min(b.date) FROM business_days b WHERE b.id = s.id)
        ELSE date < (SELECT max(b.date) FROM business_days b WHERE b.id = s.id)
    END
)
UPDATE recurrences SET made_through = CAST(strftime('%Y%m%d', eve) AS INTEGER), last_made = NULL
FROM owing WHERE owing.id = recurrences.id;

ALTER TABLE departments ADD handing_over INTEGER NOT NULL DEFAULT 0; -- it has closed, and still has tasks

CREATE TABLE former_codes (
    code          TEXT PRIMARY KEY,
    department_id INTEGER REFERENCES departments -- NULL where no task is left to tell whose it was
) STRICT, WITHOUT ROWID;
INSERT INTO former_codes
SELECT code, (SELECT department_id FROM tasks WHERE number <> '' AND number > code || '-' AND number < code || '.')
FROM counters WHERE code NOT IN (SELECT code FROM departments);
