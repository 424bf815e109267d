-- A recurring task can come round in chosen months only, and so quarterly or yearly.

-- +goose Up
ALTER TABLE recurrences ADD months INTEGER NOT NULL DEFAULT 0 -- a bit for each, from January; none means every month
    CONSTRAINT known_months CHECK (months BETWEEN 0 AND 4095);
