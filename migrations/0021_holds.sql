-- A hold can name the day on which its task comes back. A job ends it then, so that lists need not know the date.

-- +goose Up
ALTER TABLE tasks ADD held_until INTEGER; -- NULL unless it is held until a day that has yet to come
CREATE INDEX tasks_by_hold ON tasks (held_until) WHERE held_until IS NOT NULL;

ALTER TABLE events DROP CONSTRAINT known_kind;
ALTER TABLE events ADD CONSTRAINT known_kind CHECK (kind IN (
    'created', 'imported', 'submitted', 'accepted', 'moved', 'finished', 'sent_back',
    'resubmitted', 'declined', 'withdrawn', 'forwarded', 'reopened', 'nudged', 'edited',
    'derived', 'commented', 'attached', 'detached', 'handed_over', 'deleted', 'restored', 'revived',
    'referred', 'approved', 'lapsed', 'filed', 'stalled', 'resumed'));
