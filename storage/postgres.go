package storage

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/pressly/goose/v3"
)

const (
	postgresReaders = 8
	// One for the ledger's batches, and one so that publishing does not hold them up.
	postgresWriters = 2
	// postgresLifetime moves connections off a server that has lost its address but still takes writes.
	postgresLifetime = 5 * time.Minute
)

var postgresDialect = dialect{
	goose:      goose.DialectPostgres,
	migrations: "migrations/postgres",
	remote:     true,
	identify: `SELECT count(*) FILTER (WHERE tablename = '` + migrationsTable + `') > 0,
		count(*) FILTER (WHERE tablename IN ('records', 'rule_names', 'rule_versions')) > 0
		FROM pg_tables WHERE schemaname = current_schema()`,
	lockSchema: `SELECT pg_advisory_xact_lock(` + applicationID + `)`,
	lockTables: `LOCK TABLE rule_names, rule_versions, records, step_counts IN EXCLUSIVE MODE`,

	insertRecords:      insertAtOnce,
	insertRecordsSQL:   insertRecords,
	insertSummaries:    insertSummariesAtOnce,
	insertSummariesSQL: `INSERT INTO summaries (seq, summary) SELECT * FROM unnest($1::bigint[], $2::bytea[])`,
	addCounts:          addCountsAtOnce,
}

func isPostgresURL(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

func connectPostgres(ctx context.Context, location string) (*Store, error) {
	config, err := parsePostgresURL(location)
	if err != nil {
		return nil, err
	}
	connector := &postgresConnector{config: config}
	pool := func(connections int) *sql.DB {
		db := sql.OpenDB(connector)
		db.SetConnMaxLifetime(postgresLifetime)
		db.SetMaxOpenConns(connections)
		db.SetMaxIdleConns(connections)
		return db
	}
	s := &Store{dialect: &postgresDialect, readers: pool(postgresReaders), writers: pool(postgresWriters), reports: pool(reportConnections)}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if err := s.writers.PingContext(ctx); err != nil {
		return nil, errors.Join(err, s.closePools())
	}
	return s, nil
}

func parsePostgresURL(location string) (*pgx.ConnConfig, error) {
	// With a bare @, /, ? or # in it, part of a password would be read as the
	// host or the database, which errors name.
	_, rest, _ := strings.Cut(location, "://")
	ambiguous := strings.ContainsAny(rest[:max(strings.LastIndexByte(rest, '@'), 0)], "@/?#")
	config, err := pgx.ParseConfig(location)
	if ambiguous || err != nil {
		// The parser's error quotes the URL, so it is not kept.
		return nil, refusal("the PostgreSQL URL cannot be used: write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, " +
			"percent-encode any @ / ? # or %% inside a part, and check its options and the files that they name")
	}
	if limit := connectTimeout(config); config.ConnectTimeout == 0 || config.ConnectTimeout > limit {
		config.ConnectTimeout = limit
	}
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "rulesd"
	}
	return config, nil
}

// connectTimeout shares a call's time among the hosts, so that a silent one cannot hide the rest.
func connectTimeout(config *pgx.ConnConfig) time.Duration {
	// A host is listed twice if it may be tried both with and without TLS.
	hosts := map[pgconn.FallbackConfig]bool{{Host: config.Host, Port: config.Port}: true}
	for _, other := range config.Fallbacks {
		hosts[pgconn.FallbackConfig{Host: other.Host, Port: other.Port}] = true
	}
	if len(hosts) == 1 {
		return callTimeout
	}
	return callTimeout / time.Duration(len(hosts)+1)
}

const insertRecords = `INSERT INTO records (` + recordColumns + `)
	SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::bigint[], $8::bytea[], $9::bytea[], $10::text[])
	ON CONFLICT DO NOTHING RETURNING seq, resolution_id, playthrough, encounter`

// insertAtOnce sends a batch as one array for each column, to cross the network once.
func insertAtOnce(ctx context.Context, insert *sql.Stmt, rows []recordRow) ([]int64, error) {
	type keys struct{ id, playthrough, encounter string }
	var (
		ids, kinds, rules, results, playthroughs, encounters, owners []string
		times                                                        []int64
		requests, replies                                            [][]byte
	)
	first := make(map[keys]int, len(rows))
	for i, r := range rows {
		k := keys{r.ResolutionID, r.Playthrough, r.Encounter}
		if _, repeated := first[k]; repeated {
			continue
		}
		first[k] = i
		ids, kinds, rules, results = append(ids, r.ResolutionID), append(kinds, r.Kind), append(rules, r.Rules), append(results, r.Result)
		playthroughs, encounters, owners = append(playthroughs, r.Playthrough), append(encounters, r.Encounter), append(owners, r.Owner)
		times = append(times, r.RecordedAt.UnixMicro())
		requests, replies = append(requests, r.request), append(replies, r.reply)
	}
	added, err := insert.QueryContext(ctx, ids, kinds, rules, results, playthroughs, encounters, times, requests, replies, owners)
	if err != nil {
		return nil, err
	}
	defer added.Close()
	seqs := make([]int64, len(rows))
	for added.Next() {
		var seq int64
		var k keys
		if err := added.Scan(&seq, &k.id, &k.playthrough, &k.encounter); err != nil {
			return nil, err
		}
		seqs[first[k]] = seq
	}
	return seqs, added.Err()
}

func insertSummariesAtOnce(ctx context.Context, insert *sql.Stmt, summaries []summaryRow) error {
	seqs, texts := make([]int64, len(summaries)), make([][]byte, len(summaries))
	for i, s := range summaries {
		seqs[i], texts[i] = s.seq, s.summary
	}
	_, err := insert.ExecContext(ctx, seqs, texts)
	return err
}

func addCountsAtOnce(ctx context.Context, tx *sql.Tx, rows []countRow) error {
	playthroughs, flags, changes := make([]string, len(rows)), make([]string, len(rows)), make([]int64, len(rows))
	for i, r := range rows {
		playthroughs[i], flags[i], changes[i] = r.playthrough, r.flag, r.change
	}
	_, err := tx.ExecContext(ctx, insertCounts+`SELECT * FROM unnest($1::text[], $2::text[], $3::bigint[])`+orAddToCounts, playthroughs, flags, changes)
	return err
}
