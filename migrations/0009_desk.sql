-- What a desk needs on an ordinary day: internal notes, holds until a date, deputies, and the director's report.

-- +goose Up
-- An internal note is a comment that only one department reads. What search reads of it is kept apart from its
-- task's text and sieve, which are the same for every reader.
ALTER TABLE events ADD circle INTEGER; -- the badge that opens a note; NULL for what all who see the task may read
CREATE INDEX events_by_circle ON events (circle, task_id) WHERE circle IS NOT NULL;

CREATE TABLE note_texts (
    id     INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    folded TEXT NOT NULL
) STRICT;

-- A job ends a hold on its day, so that lists need not know the date.
ALTER TABLE tasks ADD held_until INTEGER; -- NULL unless it is held until a day that has yet to come

-- Who shares the turn of somebody who is away is stored with the task, as the turn itself is.
CREATE TABLE absences (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people,
    version   INTEGER NOT NULL DEFAULT 1,
    first_day INTEGER NOT NULL,
    last_day  INTEGER NOT NULL,
    deputy_id INTEGER REFERENCES people,
    under_way INTEGER NOT NULL DEFAULT 0 -- it has begun, and the tasks' covers say so
) STRICT;

ALTER TABLE tasks ADD cover INTEGER; -- a badge, or NULL while nobody shares the turn

-- The office report is figures only, and so needs no badge.
ALTER TABLE people ADD director INTEGER NOT NULL DEFAULT 0;
