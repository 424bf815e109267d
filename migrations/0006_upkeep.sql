-- The admin is told of lost attachments, of a clock that has leapt, and of mail whose sign-in is refused.
-- Mail can sign in with OAuth. A chat gets its messages in order, and one message for an action on many tasks.

-- +goose Up
ALTER TABLE attachments ADD lost INTEGER NOT NULL DEFAULT 0; -- its file was missing or damaged when last read
CREATE INDEX lost_attachments ON attachments (id) WHERE lost;

-- It has one row, from the server's first start.
CREATE TABLE clock (
    id           INTEGER PRIMARY KEY CHECK (id = 1),
    believed_at  INTEGER NOT NULL, -- the latest reading that was believed
    steady_since INTEGER NOT NULL, -- the first of the readings that led to it without a leap
    doubted_at   INTEGER           -- the first reading after a leap that is not believed yet
) STRICT;

ALTER TABLE office ADD mail_tenant TEXT NOT NULL DEFAULT ''; -- or the address that gives tokens
ALTER TABLE office ADD mail_client_id TEXT NOT NULL DEFAULT '';
ALTER TABLE office ADD mail_client_secret TEXT NOT NULL DEFAULT '';
ALTER TABLE office ADD mail_pause TEXT; -- JSON: why no mail is being sent, or NULL

ALTER TABLE outbox ADD event_ids TEXT; -- JSON: the events of a chat's bundle
CREATE INDEX outbox_chats ON outbox (department_id, id) WHERE department_id IS NOT NULL AND next_at IS NOT NULL;

-- A sample office's sign-in page offers some of its people by role. The role is kept with the shared password, so a
-- new password drops it.
ALTER TABLE passwords ADD sample_role TEXT
    CONSTRAINT known_sample_role CHECK (sample_role IN (
        'affairs', 'sales', 'approver', 'accounts', 'systems', 'admin'));
CREATE UNIQUE INDEX passwords_by_sample_role ON passwords (sample_role) WHERE sample_role IS NOT NULL;
