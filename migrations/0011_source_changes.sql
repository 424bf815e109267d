-- A paged list is judged as of its first view, but whether a source was removed or public then was not kept.
-- So removing one while somebody paged made their later pages skip articles.

-- +goose Up
-- What a source was before each change to who can read it. A list's address names the latest at its first view.
CREATE TABLE source_changes (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    source_id   INTEGER NOT NULL REFERENCES sources,
    was_removed INTEGER NOT NULL,
    was_public  INTEGER NOT NULL,
    swept_at    INTEGER -- when the sweep first saw the change
) STRICT;

-- +goose StatementBegin
CREATE TRIGGER record_source_change AFTER UPDATE OF removed, public ON sources
WHEN new.removed <> old.removed OR new.public <> old.public
BEGIN
    INSERT INTO source_changes (source_id, was_removed, was_public) VALUES (old.id, old.removed, old.public);
END;
-- +goose StatementEnd
