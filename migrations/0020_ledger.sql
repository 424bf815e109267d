-- An import can make a form from an old ledger, and its undoing takes that form away again.

-- +goose Up
ALTER TABLE imports ADD made_form INTEGER REFERENCES forms;
