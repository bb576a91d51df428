LOCK TABLE rulesd_migrations IN EXCLUSIVE MODE;

ALTER TABLE records ADD COLUMN owner text COLLATE "C" NOT NULL DEFAULT '';

CREATE INDEX records_by_playthrough ON records (playthrough, kind, recorded_at, seq) WHERE playthrough <> '';
CREATE INDEX records_by_owner ON records (owner, kind, recorded_at, seq) WHERE owner <> '';

CREATE TABLE summaries (
    seq     bigint PRIMARY KEY REFERENCES records (seq) ON DELETE CASCADE,
    summary bytea  NOT NULL
);

-- Its one row has allowed set only inside a transaction that erases. Logical replication needs the key.
CREATE TABLE erasure (
    allowed    integer PRIMARY KEY,
    unscrubbed integer NOT NULL
);
INSERT INTO erasure VALUES (0, 0);

CREATE FUNCTION rulesd_refuse_unless_erasing() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND EXISTS (SELECT FROM erasure WHERE allowed = 1) THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION 'rows of % never change', TG_TABLE_NAME;
END
$$;

DROP TRIGGER records_no_change ON records;
CREATE TRIGGER records_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON records
    FOR EACH STATEMENT EXECUTE FUNCTION rulesd_refuse_unless_erasing();
CREATE TRIGGER summaries_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON summaries
    FOR EACH STATEMENT EXECUTE FUNCTION rulesd_refuse_unless_erasing();
