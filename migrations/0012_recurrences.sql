-- A recurring task comes once in each week or month, whatever is edited meanwhile. It can come in chosen months only,
-- start a procedure, or send a collection again.

-- +goose Up
ALTER TABLE recurrences ADD months INTEGER NOT NULL DEFAULT 0 -- a bit for each, from January; none means every month
    CONSTRAINT known_months CHECK (months BETWEEN 0 AND 4095);
ALTER TABLE recurrences ADD form_id INTEGER REFERENCES forms;
ALTER TABLE recurrences ADD collection_id INTEGER REFERENCES tasks;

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
