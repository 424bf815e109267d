-- A sample office's sign-in page offers some of its people by role. The role is kept with the shared password, so a
-- new password drops it.

-- +goose Up
ALTER TABLE passwords ADD sample_role TEXT
    CONSTRAINT known_sample_role CHECK (sample_role IN ('affairs', 'sales', 'approver', 'accounts', 'systems', 'admin'));
CREATE UNIQUE INDEX passwords_by_sample_role ON passwords (sample_role) WHERE sample_role IS NOT NULL;
