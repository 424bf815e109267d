-- A leaver's requests are listed for whoever took over from them, so that is kept with the leaver.
-- For those who have left already, the audit log says who it was, as far as it reaches back.

-- +goose Up
ALTER TABLE people ADD successor_id INTEGER REFERENCES people; -- NULL while they are active

UPDATE people SET successor_id = (
    SELECT s.id FROM audit l JOIN people s ON l.subject = people.login || ' → ' || s.login
    WHERE l.id = (SELECT max(id) FROM audit
        WHERE action = 'person_deactivated' AND instr(subject || ' ', people.login || ' ') = 1)
) WHERE NOT active;
