-- A person can have several absences, so that booking next month's leaves this week's as it is.

-- +goose Up
CREATE TABLE new_absences (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people,
    version   INTEGER NOT NULL DEFAULT 1,
    first_day INTEGER NOT NULL,
    last_day  INTEGER NOT NULL,
    deputy_id INTEGER REFERENCES people,
    under_way INTEGER NOT NULL DEFAULT 0 -- it has begun, and the tasks' covers say so
) STRICT;
INSERT INTO new_absences (person_id, version, first_day, last_day, deputy_id, under_way)
SELECT person_id, version, first_day, last_day, deputy_id, under_way FROM absences WHERE first_day IS NOT NULL;
DROP TABLE absences;
ALTER TABLE new_absences RENAME TO absences;
