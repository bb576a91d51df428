-- Times are microseconds since 1970 in UTC. Text is collated as "C" so that it
-- sorts by bytes, as on SQLite, whatever the server's locale.

-- Every migration starts by waiting for any other replica's.
LOCK TABLE rulesd_migrations IN EXCLUSIVE MODE;

CREATE TABLE rule_names (
    name            text COLLATE "C" PRIMARY KEY,
    system          text COLLATE "C" NOT NULL,
    current_version text COLLATE "C" NOT NULL
);

CREATE TABLE rule_versions (
    seq          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name         text COLLATE "C" NOT NULL REFERENCES rule_names (name),
    version      text COLLATE "C" NOT NULL,
    hash         text COLLATE "C" NOT NULL,
    published_at bigint NOT NULL,
    document     bytea  NOT NULL,
    UNIQUE (name, version)
);

ALTER TABLE rule_names ADD FOREIGN KEY (name, current_version)
    REFERENCES rule_versions (name, version) DEFERRABLE INITIALLY DEFERRED;

CREATE TABLE records (
    seq           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    resolution_id text COLLATE "C" NOT NULL,
    kind          text COLLATE "C" NOT NULL,
    rules         text COLLATE "C" NOT NULL,
    result        text COLLATE "C" NOT NULL,
    playthrough   text COLLATE "C" NOT NULL,
    encounter     text COLLATE "C" NOT NULL,
    recorded_at   bigint NOT NULL,
    request       bytea  NOT NULL,
    reply         bytea  NOT NULL
);

CREATE UNIQUE INDEX records_by_id ON records (resolution_id);
CREATE UNIQUE INDEX records_by_encounter ON records (playthrough, encounter) WHERE kind = 'encounter';
CREATE INDEX records_by_outcome ON records (rules, kind, result, recorded_at, seq);

CREATE FUNCTION rulesd_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'rows of % never change', TG_TABLE_NAME;
END
$$;

CREATE TRIGGER records_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON records
    FOR EACH STATEMENT EXECUTE FUNCTION rulesd_refuse_change();
CREATE TRIGGER rule_versions_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON rule_versions
    FOR EACH STATEMENT EXECUTE FUNCTION rulesd_refuse_change();
