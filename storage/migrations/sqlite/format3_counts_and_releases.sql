-- With the time and the kind in it, a story need not open the table that holds the bodies.
CREATE INDEX endings_in_order ON records (playthrough, seq, recorded_at, kind) WHERE kind = 'encounter';
-- That also serves a search for a playthrough's endings, and each index costs a write one more scattered page.
DROP INDEX records_by_playthrough;
CREATE INDEX records_by_playthrough ON records (playthrough, kind, recorded_at)
    WHERE playthrough <> '' AND (kind = 'strike' OR kind = 'round');

CREATE TABLE story_counts (
    playthrough TEXT    NOT NULL,
    flag        TEXT    NOT NULL,
    total       INTEGER NOT NULL,
    PRIMARY KEY (playthrough, flag)
) STRICT, WITHOUT ROWID;
-- It holds rows only inside a transaction that erases.
CREATE INDEX story_counts_at_zero ON story_counts (total) WHERE total <= 0;

CREATE TABLE step_counts (
    name    TEXT    NOT NULL,
    version TEXT    NOT NULL,
    foe     TEXT    NOT NULL,
    status  TEXT    NOT NULL,
    cause   TEXT    NOT NULL,
    total   INTEGER NOT NULL,
    PRIMARY KEY (name, version, foe, status, cause)
) STRICT, WITHOUT ROWID;

CREATE TABLE releases (
    name    TEXT NOT NULL,
    version TEXT NOT NULL,
    PRIMARY KEY (name, version),
    FOREIGN KEY (name, version) REFERENCES rule_versions (name, version)
) STRICT, WITHOUT ROWID;

-- Earlier formats kept no history, but a name's first version became current as it was published.
INSERT INTO releases (name, version)
    SELECT v.name, v.version FROM rule_versions v JOIN rule_names n ON n.name = v.name
    WHERE v.version = n.current_version OR v.seq IN (SELECT min(seq) FROM rule_versions GROUP BY name);
