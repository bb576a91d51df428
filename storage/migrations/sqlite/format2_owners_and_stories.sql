ALTER TABLE records ADD COLUMN owner TEXT NOT NULL DEFAULT '';

CREATE INDEX records_by_playthrough ON records (playthrough, kind, recorded_at) WHERE playthrough <> '';
CREATE INDEX records_by_owner ON records (owner, kind, recorded_at) WHERE owner <> '';

CREATE TABLE summaries (
    seq     INTEGER PRIMARY KEY REFERENCES records (seq) ON DELETE CASCADE,
    summary BLOB NOT NULL
) STRICT;

-- Its one row has allowed set only inside a transaction that erases.
CREATE TABLE erasure (
    allowed    INTEGER NOT NULL,
    unscrubbed INTEGER NOT NULL
) STRICT;
INSERT INTO erasure VALUES (0, 0);

DROP TRIGGER records_no_delete;
CREATE TRIGGER records_no_delete BEFORE DELETE ON records WHEN NOT EXISTS (SELECT 1 FROM erasure WHERE allowed = 1)
BEGIN SELECT RAISE(ABORT, 'rows of records never change'); END;
CREATE TRIGGER summaries_no_delete BEFORE DELETE ON summaries WHEN NOT EXISTS (SELECT 1 FROM erasure WHERE allowed = 1)
BEGIN SELECT RAISE(ABORT, 'rows of summaries never change'); END;
CREATE TRIGGER summaries_no_update BEFORE UPDATE ON summaries
BEGIN SELECT RAISE(ABORT, 'rows of summaries never change'); END;
