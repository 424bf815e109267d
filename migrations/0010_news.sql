-- A list of news keeps its order when a source changes, more items are recognised when they come again, the ranking
-- learns from what is opened, and each department has its clippings.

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

-- A source remembers the address that answered, by which one feed under two addresses is recognised, and its last
-- document, by which items without a lasting link or date are.
ALTER TABLE sources ADD served_from TEXT NOT NULL DEFAULT ''; -- after any redirects

CREATE TABLE last_documents (
    source_id INTEGER PRIMARY KEY REFERENCES sources,
    articles  TEXT NOT NULL, -- JSON: the articles that its items were
    guids     TEXT NOT NULL  -- JSON: a hash of each GUID
) STRICT;

-- An address may hold a password or a key, so a source that went by its address now goes by its host.
WITH past_scheme AS (SELECT id, replace(substr(url, instr(url, '://') + 3), '?', '/') || '/' AS rest FROM sources),
     authorities AS (SELECT id, substr(rest, 1, instr(rest, '/') - 1) AS authority FROM past_scheme)
UPDATE sources
SET title = (SELECT substr(authority, instr(authority, '@') + 1) FROM authorities a WHERE a.id = sources.id)
WHERE title LIKE 'http://%' OR title LIKE 'https://%';

-- A reader's first opening of a story. It goes with its article, or when they have it forgotten.
-- A read mark cannot serve: marking a page as read makes the same marks, and says nothing of interest.
CREATE TABLE opens (
    id         INTEGER PRIMARY KEY,
    person_id  INTEGER NOT NULL REFERENCES people,
    story_id   INTEGER NOT NULL,
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    since      INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX opens_by_story ON opens (person_id, story_id);
CREATE INDEX opens_by_time ON opens (person_id, since, id, article_id, story_id);
CREATE INDEX opens_by_article ON opens (article_id);

-- A time in which a reader had turned learning from opens off.
CREATE TABLE open_pauses (
    id        INTEGER PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES people,
    since     INTEGER NOT NULL,
    until     INTEGER
) STRICT;
CREATE INDEX open_pauses_by_person ON open_pauses (person_id);

-- Such a mark tells what was opened, so it is forgotten with the open.
ALTER TABLE read_marks ADD by_opening INTEGER NOT NULL DEFAULT 0;

CREATE TABLE watch_words (
    id            INTEGER PRIMARY KEY,
    department_id INTEGER NOT NULL REFERENCES departments,
    word          TEXT NOT NULL,
    folded        TEXT NOT NULL,
    UNIQUE (department_id, folded)
) STRICT;

-- One reason for a story to be on the list: a person's share, or a watch word. Matches are stored as articles
-- arrive, so that reading the list costs the same for any number of words.
CREATE TABLE clippings (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    department_id INTEGER NOT NULL REFERENCES departments,
    story_id      INTEGER NOT NULL,
    article_id    INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    at            INTEGER NOT NULL, -- of the share, or of a matching article's arrival
    person_id     INTEGER REFERENCES people,
    line          TEXT NOT NULL DEFAULT '',
    removed_by    INTEGER REFERENCES people, -- who can bring the share back
    folded_word   TEXT,
    CONSTRAINT shared_or_matched CHECK ((person_id IS NULL) <> (folded_word IS NULL))
) STRICT;
CREATE INDEX clippings_by_time ON clippings (department_id, at, id);
CREATE INDEX shares_by_time ON clippings (department_id, at, id) WHERE person_id IS NOT NULL;
CREATE INDEX clippings_by_story ON clippings (department_id, story_id, at, id);
CREATE INDEX clippings_by_article ON clippings (article_id);
CREATE UNIQUE INDEX one_match_a_story ON clippings (department_id, story_id) WHERE folded_word IS NOT NULL;

ALTER TABLE people ADD digest_clippings INTEGER NOT NULL DEFAULT 0;
