-- A source remembers its last document, by which items without a lasting link or date are recognised, and the
-- address that answered, by which one feed under two addresses is. An address may hold a password or a key, so a
-- source that went by its address now goes by its host.

-- +goose Up
ALTER TABLE sources ADD served_from TEXT NOT NULL DEFAULT ''; -- after any redirects

CREATE TABLE last_documents (
    source_id INTEGER PRIMARY KEY REFERENCES sources,
    articles  TEXT NOT NULL, -- JSON: the articles that its items were
    guids     TEXT NOT NULL  -- JSON: a hash of each GUID
) STRICT;

WITH past_scheme AS (SELECT id, replace(substr(url, instr(url, '://') + 3), '?', '/') || '/' AS rest FROM sources),
     authorities AS (SELECT id, substr(rest, 1, instr(rest, '/') - 1) AS authority FROM past_scheme)
UPDATE sources SET title = (SELECT substr(authority, instr(authority, '@') + 1) FROM authorities a WHERE a.id = sources.id)
WHERE title LIKE 'http://%' OR title LIKE 'https://%';
