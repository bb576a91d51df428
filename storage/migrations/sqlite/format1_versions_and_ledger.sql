-- Times are microseconds since 1970 in UTC.

CREATE TABLE rule_names (
    name            TEXT NOT NULL PRIMARY KEY,
    system          TEXT NOT NULL,
    current_version TEXT NOT NULL,
    FOREIGN KEY (name, current_version) REFERENCES rule_versions (name, version) DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE rule_versions (
    seq          INTEGER PRIMARY KEY,
    name         TEXT    NOT NULL REFERENCES rule_names (name),
    version      TEXT    NOT NULL,
    hash         TEXT    NOT NULL,
    published_at INTEGER NOT NULL,
    document     BLOB    NOT NULL,
    UNIQUE (name, version)
) STRICT;

CREATE TABLE records (
    seq           INTEGER PRIMARY KEY,
    resolution_id TEXT    NOT NULL,
    kind          TEXT    NOT NULL,
    rules         TEXT    NOT NULL,
    result        TEXT    NOT NULL,
    playthrough   TEXT    NOT NULL,
    encounter     TEXT    NOT NULL,
    recorded_at   INTEGER NOT NULL,
    request       BLOB    NOT NULL,
    reply         BLOB    NOT NULL
) STRICT;

CREATE UNIQUE INDEX records_by_id ON records (resolution_id);
CREATE UNIQUE INDEX records_by_encounter ON records (playthrough, encounter) WHERE kind = 'encounter';
-- Every SQLite index ends with the row's seq.
CREATE INDEX records_by_outcome ON records (rules, kind, result, recorded_at);

CREATE TRIGGER records_no_update BEFORE UPDATE ON records
BEGIN SELECT RAISE(ABORT, 'rows of records never change'); END;
CREATE TRIGGER records_no_delete BEFORE DELETE ON records
BEGIN SELECT RAISE(ABORT, 'rows of records never change'); END;
CREATE TRIGGER rule_versions_no_update BEFORE UPDATE ON rule_versions
BEGIN SELECT RAISE(ABORT, 'rows of rule_versions never change'); END;
CREATE TRIGGER rule_versions_no_delete BEFORE DELETE ON rule_versions
BEGIN SELECT RAISE(ABORT, 'rows of rule_versions never change'); END;
