-- A recurring task can start a procedure, or send again the questions of a collection to its recipients.

-- +goose Up
ALTER TABLE recurrences ADD form_id INTEGER REFERENCES forms;
ALTER TABLE recurrences ADD collection_id INTEGER REFERENCES tasks;
CREATE INDEX tasks_collecting ON tasks (department_id) WHERE copies IS NOT NULL;
