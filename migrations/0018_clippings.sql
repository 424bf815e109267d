-- A department has one list of clippings: the articles that its people shared, and those that have a word which its
-- leads watch. Matches are stored as articles arrive, so that reading the list costs the same for any number of words.

-- +goose Up
CREATE TABLE watch_words (
    id            INTEGER PRIMARY KEY,
    department_id INTEGER NOT NULL REFERENCES departments,
    word          TEXT NOT NULL,
    folded        TEXT NOT NULL,
    UNIQUE (department_id, folded)
) STRICT;

-- One reason for a story to be on the list: a person's share, or a watch word.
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
