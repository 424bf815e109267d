-- Somebody who is away has a deputy. Who shares their turn is stored with the task, as the turn itself is,
-- so that every list reads the same answer.

-- +goose Up
CREATE TABLE absences (
    person_id INTEGER PRIMARY KEY REFERENCES people,
    version   INTEGER NOT NULL,
    first_day INTEGER, -- NULL, as is the last, once the absence has been called off
    last_day  INTEGER,
    deputy_id INTEGER REFERENCES people,
    under_way INTEGER NOT NULL DEFAULT 0 -- it has begun, and the tasks' covers say so
) STRICT;

ALTER TABLE tasks ADD cover INTEGER; -- a badge, or NULL while nobody shares the turn
CREATE INDEX tasks_by_cover ON tasks (cover) WHERE cover IS NOT NULL;
