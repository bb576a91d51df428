LOCK TABLE rulesd_migrations IN EXCLUSIVE MODE;

CREATE INDEX endings_in_order ON records (playthrough, seq) WHERE kind = 'encounter';

CREATE TABLE story_counts (
    playthrough text COLLATE "C" NOT NULL,
    flag        text COLLATE "C" NOT NULL,
    total       bigint NOT NULL,
    PRIMARY KEY (playthrough, flag)
);
-- It holds rows only inside a transaction that erases.
CREATE INDEX story_counts_at_zero ON story_counts (total) WHERE total <= 0;

CREATE TABLE step_counts (
    name    text COLLATE "C" NOT NULL,
    version text COLLATE "C" NOT NULL,
    foe     text COLLATE "C" NOT NULL,
    status  text COLLATE "C" NOT NULL,
    cause   text COLLATE "C" NOT NULL,
    total   bigint NOT NULL,
    PRIMARY KEY (name, version, foe, status, cause)
);

CREATE TABLE releases (
    name    text COLLATE "C" NOT NULL,
    version text COLLATE "C" NOT NULL,
    PRIMARY KEY (name, version),
    FOREIGN KEY (name, version) REFERENCES rule_versions (name, version)
);

-- Earlier formats kept no history, but a name's first version became current as it was published.
INSERT INTO releases (name, version)
    SELECT v.name, v.version FROM rule_versions v JOIN rule_names n ON n.name = v.name
    WHERE v.version = n.current_version OR v.seq IN (SELECT min(seq) FROM rule_versions GROUP BY name);
