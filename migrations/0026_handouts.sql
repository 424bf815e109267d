-- A collection can hand files to its recipients. Its other files, such as what was made of the answers, stay with
-- those who see its own task.

-- +goose Up
ALTER TABLE attachments ADD handout INTEGER NOT NULL DEFAULT 0;
