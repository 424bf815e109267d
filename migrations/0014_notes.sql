-- An internal note is a comment that only one department reads. What search reads of it is kept apart from its
-- task's text and sieve, which are the same for every reader.

-- +goose Up
ALTER TABLE events ADD circle INTEGER; -- the badge that opens a note; NULL for what all who see the task may read
CREATE INDEX events_by_circle ON events (circle, task_id) WHERE circle IS NOT NULL;

CREATE TABLE note_texts (
    id     INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    folded TEXT NOT NULL
) STRICT;
