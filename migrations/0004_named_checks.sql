-- SQLite can replace a CHECK only if it has a name. These tables are rebuilt once with named ones,
-- so that a new status, kind of event or cadence takes two statements and copies no row.
-- In tasks, rank becomes sort_key, and lane is written by the program, which knows each status's column.
-- Its other indexes are made again later, once all their columns are there.

-- +goose Up
CREATE TABLE new_tasks (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    version       INTEGER NOT NULL,
    number        TEXT NOT NULL, -- empty until it has reached a receiver, and on a person's copy of a collection
    department_id INTEGER NOT NULL REFERENCES departments,
    asker_id      INTEGER REFERENCES departments, -- NULL, as the creator and the times can be, where a sheet is silent
    addressee_id  INTEGER REFERENCES departments, -- where a draft will go
    creator_id    INTEGER REFERENCES people,
    assignee_id   INTEGER REFERENCES people,
    parent_id     INTEGER REFERENCES tasks,
    title         TEXT NOT NULL,
    status        TEXT NOT NULL CONSTRAINT known_status CHECK (status IN (
        'draft', 'approval', 'inbox', 'todo', 'doing', 'waiting', 'returned', 'done', 'declined', 'withdrawn')),
    sort_key      TEXT, -- NULL unless the task is open
    priority      TEXT NOT NULL
        CONSTRAINT known_priority CHECK (priority IN ('urgent', 'high', 'normal', 'low')),
    labels        TEXT NOT NULL,
    confidential  INTEGER NOT NULL,
    wanted_by     INTEGER,
    due           INTEGER,
    received_at   INTEGER,
    completed_at  INTEGER,
    deleted_at    INTEGER,
    nudged_on     INTEGER,
    import_id     INTEGER REFERENCES imports,
    fingerprint   INTEGER,
    -- The badges that open this task: see db/access.
    badge0 INTEGER NOT NULL, badge1 INTEGER NOT NULL, badge2 INTEGER NOT NULL, badge3 INTEGER NOT NULL,
    -- What search reads first: see db/fold.
    folded_title TEXT NOT NULL,
    sieve0 INTEGER NOT NULL, sieve1 INTEGER NOT NULL, sieve2 INTEGER NOT NULL, sieve3 INTEGER NOT NULL,
    sieve4 INTEGER NOT NULL, sieve5 INTEGER NOT NULL, sieve6 INTEGER NOT NULL, sieve7 INTEGER NOT NULL,
    lane TEXT NOT NULL, -- the board's column
    CONSTRAINT sorted_while_open CHECK ((sort_key IS NOT NULL) = (
        number <> '' AND deleted_at IS NULL AND status IN ('inbox', 'todo', 'doing', 'waiting', 'returned'))),
    CONSTRAINT completed_when_done CHECK (completed_at IS NULL OR status = 'done')
) STRICT;
INSERT INTO new_tasks SELECT * FROM tasks;
DROP TABLE tasks;
ALTER TABLE new_tasks RENAME TO tasks;
CREATE UNIQUE INDEX tasks_by_number ON tasks (number) WHERE number <> '';

CREATE TABLE new_events (
    id       INTEGER PRIMARY KEY,
    version  INTEGER NOT NULL DEFAULT 1,
    task_id  INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    actor_id INTEGER REFERENCES people,
    at       INTEGER NOT NULL,
    kind     TEXT NOT NULL CONSTRAINT known_kind CHECK (kind IN (
        'created', 'imported', 'submitted', 'accepted', 'moved', 'finished', 'sent_back',
        'resubmitted', 'declined', 'withdrawn', 'forwarded', 'reopened', 'nudged', 'edited',
        'derived', 'commented', 'attached', 'detached', 'handed_over', 'deleted', 'restored',
        'revived', 'referred', 'approved', 'lapsed', 'filed', 'stalled', 'resumed', 'answered', 'closed')),
    text     TEXT NOT NULL,
    changes  TEXT NOT NULL
) STRICT;
INSERT INTO new_events SELECT * FROM events;
DROP TABLE events;
ALTER TABLE new_events RENAME TO events;
CREATE INDEX events_by_task ON events (task_id);

CREATE TABLE new_outbox (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    channel       TEXT NOT NULL
        CONSTRAINT known_channel CHECK (channel IN ('mail', 'digest', 'chat')),
    person_id     INTEGER REFERENCES people,
    department_id INTEGER REFERENCES departments,
    event_id      INTEGER,
    created_at    INTEGER NOT NULL,
    attempts      INTEGER NOT NULL DEFAULT 0,
    next_at       INTEGER, -- NULL once it has been given up
    failure       TEXT
) STRICT;
INSERT INTO new_outbox SELECT * FROM outbox;
DROP TABLE outbox;
ALTER TABLE new_outbox RENAME TO outbox;
CREATE INDEX outbox_due ON outbox (next_at);

CREATE TABLE new_recurrences (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    version       INTEGER NOT NULL DEFAULT 1,
    department_id INTEGER NOT NULL REFERENCES departments,
    creator_id    INTEGER NOT NULL REFERENCES people,
    title         TEXT NOT NULL,
    body          TEXT NOT NULL,
    assignee_id   INTEGER REFERENCES people,
    lead_days     INTEGER NOT NULL,
    confidential  INTEGER NOT NULL,
    cadence       TEXT NOT NULL
        CONSTRAINT known_cadence CHECK (cadence IN ('weekly', 'monthly', 'first_business_day', 'last_business_day')),
    day           INTEGER NOT NULL, -- of the week (Sunday is 0) or of the month
    made_through  INTEGER NOT NULL  -- every occurrence up to this date has its task
) STRICT;
INSERT INTO new_recurrences SELECT * FROM recurrences;
DROP TABLE recurrences;
ALTER TABLE new_recurrences RENAME TO recurrences;
CREATE INDEX recurrences_by_department ON recurrences (department_id);

CREATE TABLE new_office (
    id             INTEGER PRIMARY KEY CHECK (id = 1),
    version        INTEGER NOT NULL DEFAULT 1,
    base_url       TEXT NOT NULL DEFAULT '',
    time_zone      TEXT NOT NULL DEFAULT 'Asia/Tokyo',
    fiscal_month   INTEGER NOT NULL DEFAULT 4 CHECK (fiscal_month BETWEEN 1 AND 12),
    digest_hour    INTEGER NOT NULL DEFAULT 8 CHECK (digest_hour BETWEEN 0 AND 23),
    retention_days INTEGER NOT NULL DEFAULT 365,
    mail_host      TEXT NOT NULL DEFAULT '',
    mail_port      INTEGER NOT NULL DEFAULT 587,
    mail_security  TEXT NOT NULL DEFAULT 'starttls'
        CONSTRAINT known_mail_security CHECK (mail_security IN ('starttls', 'tls', 'plain')),
    mail_user      TEXT NOT NULL DEFAULT '',
    mail_password  TEXT NOT NULL DEFAULT '',
    mail_from      TEXT NOT NULL DEFAULT '',
    cookie_key     BLOB NOT NULL,
    -- Takes a new random value with every change to the directory, so a copy in memory can prove itself current.
    stamp          INTEGER NOT NULL
) STRICT;
INSERT INTO new_office SELECT * FROM office;
DROP TABLE office;
ALTER TABLE new_office RENAME TO office;

CREATE TABLE new_departments (
    id           INTEGER PRIMARY KEY,
    version      INTEGER NOT NULL DEFAULT 1,
    code         TEXT NOT NULL UNIQUE,
    name         TEXT NOT NULL,
    confidential INTEGER NOT NULL DEFAULT 0,
    successor_id INTEGER REFERENCES departments, -- set once the department has closed
    chat_service TEXT NOT NULL DEFAULT 'slack'
        CONSTRAINT known_chat_service CHECK (chat_service IN ('slack', 'google_chat', 'teams', 'chatwork')),
    chat_url     TEXT NOT NULL DEFAULT '',
    chat_token   TEXT NOT NULL DEFAULT ''
) STRICT;
INSERT INTO new_departments SELECT * FROM departments;
DROP TABLE departments;
ALTER TABLE new_departments RENAME TO departments;

CREATE TABLE new_people (
    id            INTEGER PRIMARY KEY,
    version       INTEGER NOT NULL DEFAULT 1,
    login         TEXT NOT NULL UNIQUE,
    name          TEXT NOT NULL,
    reading       TEXT NOT NULL DEFAULT '',
    email         TEXT NOT NULL DEFAULT '',
    department_id INTEGER NOT NULL REFERENCES departments,
    admin         INTEGER NOT NULL DEFAULT 0,
    active        INTEGER NOT NULL DEFAULT 1,
    language      TEXT NOT NULL DEFAULT ''
        CONSTRAINT known_language CHECK (language IN ('', 'ja', 'en')),
    theme         TEXT NOT NULL DEFAULT 'system'
        CONSTRAINT known_theme CHECK (theme IN ('system', 'light', 'dark')),
    start_page    TEXT NOT NULL DEFAULT 'home'
        CONSTRAINT known_start_page CHECK (start_page IN ('home', 'board', 'feed')),
    mail_notices  INTEGER NOT NULL DEFAULT 1,
    mail_digest   INTEGER NOT NULL DEFAULT 1
) STRICT;
INSERT INTO new_people SELECT * FROM people;
DROP TABLE people;
ALTER TABLE new_people RENAME TO people;
CREATE UNIQUE INDEX people_by_email ON people (email) WHERE email <> '';

CREATE TABLE new_tokens (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL
        CONSTRAINT known_kind CHECK (kind IN ('session', 'shared', 'api', 'link')),
    hash       BLOB NOT NULL UNIQUE,
    person_id  INTEGER NOT NULL REFERENCES people,
    session_id INTEGER REFERENCES tokens ON DELETE CASCADE, -- a shared cookie ends with its sign-in
    name       TEXT NOT NULL DEFAULT '',
    created_at INTEGER NOT NULL,
    expires_at INTEGER
) STRICT;
INSERT INTO new_tokens SELECT * FROM tokens;
DROP TABLE tokens;
ALTER TABLE new_tokens RENAME TO tokens;
CREATE INDEX tokens_by_person ON tokens (person_id, kind);
CREATE INDEX tokens_by_session ON tokens (session_id) WHERE session_id IS NOT NULL;

CREATE TABLE new_audit (
    id       INTEGER PRIMARY KEY,
    at       INTEGER NOT NULL,
    actor_id INTEGER REFERENCES people, -- NULL for a command or a failed sign-in
    action   TEXT NOT NULL CONSTRAINT known_action CHECK (action IN (
        'signed_in', 'sign_in_failed', 'password_set', 'link_issued', 'token_issued', 'token_revoked',
        'person_saved', 'person_deactivated', 'person_reactivated', 'department_saved', 'department_closed',
        'settings_saved', 'holidays_changed', 'source_saved', 'source_removed')),
    subject  TEXT NOT NULL
) STRICT;
INSERT INTO new_audit SELECT * FROM audit;
DROP TABLE audit;
ALTER TABLE new_audit RENAME TO audit;

CREATE TABLE new_ratings (
    id         INTEGER PRIMARY KEY,
    person_id  INTEGER NOT NULL REFERENCES people,
    story_id   INTEGER NOT NULL,
    article_id INTEGER NOT NULL REFERENCES articles,
    rating     TEXT NOT NULL
        CONSTRAINT known_rating CHECK (rating IN ('like', 'dismiss')),
    since      INTEGER NOT NULL,
    until      INTEGER
) STRICT;
INSERT INTO new_ratings SELECT * FROM ratings;
DROP TABLE ratings;
ALTER TABLE new_ratings RENAME TO ratings;
CREATE INDEX ratings_by_story ON ratings (person_id, story_id, until, rating, since);
CREATE INDEX ratings_by_time ON ratings (person_id, rating, since, id, until, article_id, story_id);
CREATE INDEX ratings_by_article ON ratings (article_id);
CREATE INDEX likes_by_time ON ratings (since, until, person_id, story_id, rating) WHERE rating = 'like';
