-- A collection is a task whose subtasks are copies of one set of questions, one for each recipient.
-- It can have 2,000 of them, so it keeps their counts, which any other parent works out as it is read.

-- +goose Up
ALTER TABLE tasks ADD recipient INTEGER; -- of a copy: the badge of the person or the department that was asked
ALTER TABLE tasks ADD copies TEXT; -- of a collection: JSON, the counts that its status follows
ALTER TABLE tasks ADD closed INTEGER NOT NULL DEFAULT 0; -- of a collection: it takes no more answers
CREATE UNIQUE INDEX tasks_by_recipient ON tasks (parent_id, recipient) WHERE recipient IS NOT NULL;

ALTER TABLE forms ADD unlisted INTEGER NOT NULL DEFAULT 0; -- it is a collection's questions, and nobody's to use

CREATE TABLE collections (
    id       INTEGER PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
    form_id  INTEGER NOT NULL REFERENCES forms,
    everyone INTEGER NOT NULL -- it was sent to all who worked here then
) STRICT;

ALTER TABLE events DROP CONSTRAINT known_kind;
ALTER TABLE events ADD CONSTRAINT known_kind CHECK (kind IN (
    'created', 'imported', 'submitted', 'accepted', 'moved', 'finished', 'sent_back',
    'resubmitted', 'declined', 'withdrawn', 'forwarded', 'reopened', 'nudged', 'edited',
    'derived', 'commented', 'attached', 'detached', 'handed_over', 'deleted', 'restored', 'revived',
    'referred', 'approved', 'lapsed', 'filed', 'stalled', 'resumed', 'answered', 'closed'));
