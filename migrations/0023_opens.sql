-- Most people never rate an article, so the ranking also learns from those that they open. A read mark cannot
-- serve for that: marking a page as read makes the same marks, and says nothing of interest.

-- +goose Up
-- A reader's first opening of a story. It goes with its article, or when they have it forgotten.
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
