-- +goose Up
-- No table changes, since a payee is in a record's reply and its summary. The number
-- keeps out earlier releases, which would ignore the payee and let two games be paid.

LOCK TABLE rulesd_migrations IN EXCLUSIVE MODE;
