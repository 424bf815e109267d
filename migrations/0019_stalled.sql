-- A waiting approval tells its requester when its approver goes away, which is a new kind of event.

-- +goose Up
ALTER TABLE events DROP CONSTRAINT known_kind;
ALTER TABLE events ADD CONSTRAINT known_kind CHECK (kind IN (
    'created', 'imported', 'submitted', 'accepted', 'moved', 'finished', 'sent_back', 'resubmitted',
    'declined', 'withdrawn', 'forwarded', 'reopened', 'nudged', 'edited', 'derived', 'commented', 'attached',
    'detached', 'handed_over', 'deleted', 'restored', 'revived', 'referred', 'approved', 'lapsed', 'filed',
    'stalled'));
