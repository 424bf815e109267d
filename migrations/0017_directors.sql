-- An admin can let a director read the office report, which is figures only and so needs no badge.

-- +goose Up
ALTER TABLE people ADD director INTEGER NOT NULL DEFAULT 0;
