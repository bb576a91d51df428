package storage

import (
	"context"
	"database/sql"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/stored"
)

const (
	isReleased = `EXISTS (SELECT 1 FROM releases r WHERE r.name = v.name AND r.version = v.version)`
	// isReleasedBeforeFormat3 is what the migration would find.
	isReleasedBeforeFormat3 = `(v.version = n.current_version OR v.seq = (SELECT min(seq) FROM rule_versions WHERE name = v.name))`

	versionColumns = `v.name, v.version, n.system, v.hash, v.published_at, v.version = n.current_version, ` + isReleased
	versionTables  = ` FROM rule_versions v JOIN rule_names n ON n.name = v.name`

	selectWholeVersions = `SELECT ` + versionColumns + `, v.document` + versionTables
	selectBareVersions  = `SELECT ` + versionColumns + `, NULL` + versionTables
	selectVersion       = selectWholeVersions + ` WHERE v.name = $1 AND v.version = $2`
	selectCurrent       = `SELECT current_version FROM rule_names WHERE name = $1`

	insertName    = `INSERT INTO rule_names (name, system, current_version) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`
	insertVersion = `INSERT INTO rule_versions (name, version, hash, published_at, document)
		VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`
	updateCurrent = `UPDATE rule_names SET current_version = $2
		WHERE name = $1 AND EXISTS (SELECT 1 FROM rule_versions WHERE name = $1 AND version = $2)`
	insertRelease = `INSERT INTO releases (name, version) VALUES ($1, $2) ON CONFLICT DO NOTHING`
)

// inFormat adapts a query of versions or records to a database that [OpenToRead] has left in an earlier format.
func inFormat(format int64, query string) string {
	if format < 2 {
		query = strings.Replace(query, recordColumns, strings.Replace(recordColumns, "owner", "''", 1), 1)
	}
	if format < 3 {
		query = strings.Replace(query, isReleased, isReleasedBeforeFormat3, 1)
	}
	return query
}

func scanVersion(row scanner) (v stored.Version, err error) {
	var micros int64
	err = row.Scan(&v.Name, &v.Version, &v.System, &v.Hash, &micros, &v.Current, &v.Released, &v.Document)
	v.PublishedAt = fromMicros(micros)
	return v, err
}

// AddVersion stores v unless its name and version are taken, and returns what
// is stored under them. It stamps PublishedAt if that is zero, and ignores Current and Released.
//
// A name's first version becomes current. With makeCurrent so does a later one,
// even if it was already there, provided that its hash is v's. A system other
// than the name's is refused with [fault.InvalidRules].
func (s *Store) AddVersion(ctx context.Context, v stored.Version, makeCurrent bool) (kept stored.Version, added bool, err error) {
	if !stored.ValidKeys(v.Name, v.Version, v.System, v.Hash) {
		return stored.Version{}, false, stored.InvalidKey(fault.InvalidRules)
	}
	ctx, cancel := writeContext(ctx)
	defer cancel()
	err = s.write(ctx, func(tx *sql.Tx) (err error) {
		kept, added, err = addVersion(ctx, tx, v, makeCurrent)
		return err
	})
	if err != nil {
		return stored.Version{}, false, unavailable(err)
	}
	return kept, added, nil
}

func addVersion(ctx context.Context, tx *sql.Tx, v stored.Version, makeCurrent bool) (kept stored.Version, added bool, err error) {
	if _, err = tx.ExecContext(ctx, insertName, v.Name, v.System, v.Version); err != nil {
		return stored.Version{}, false, err
	}
	added, err = changed(tx.ExecContext(ctx, insertVersion, v.Name, v.Version, v.Hash, stored.Timestamp(v.PublishedAt).UnixMicro(), blob(v.Document)))
	if err != nil {
		return stored.Version{}, false, err
	}
	if kept, err = scanVersion(tx.QueryRowContext(ctx, selectVersion, v.Name, v.Version)); err != nil {
		return stored.Version{}, false, err
	}
	if kept.System != v.System {
		return stored.Version{}, false, fault.At(fault.InvalidRules, "/name",
			"%q holds %s rules, and a name keeps its system: publish these %s rules under another name", v.Name, kept.System, v.System)
	}
	if isFirst := added && kept.Current; isFirst || makeCurrent && kept.Hash == v.Hash {
		kept.Current, err = promote(ctx, tx, v.Name, v.Version)
		kept.Released = kept.Current
	}
	return kept, added, err
}

func promote(ctx context.Context, tx *sql.Tx, name, version string) (found bool, err error) {
	found, err = changed(tx.ExecContext(ctx, updateCurrent, name, version))
	if found {
		_, err = tx.ExecContext(ctx, insertRelease, name, version)
	}
	return found, err
}

// Promote makes a stored version its name's current one.
func (s *Store) Promote(ctx context.Context, name, version string) (found bool, err error) {
	if !stored.ValidKeys(name, version) {
		return false, nil
	}
	ctx, cancel := writeContext(ctx)
	defer cancel()
	err = s.write(ctx, func(tx *sql.Tx) (err error) {
		found, err = promote(ctx, tx, name, version)
		return err
	})
	return found && err == nil, unavailable(err)
}

// Version returns one version, with its Document.
func (s *Store) Version(ctx context.Context, name, version string) (v stored.Version, found bool, err error) {
	if !stored.ValidKeys(name, version) {
		return stored.Version{}, false, nil
	}
	ctx, cancel := s.brief(ctx)
	defer cancel()
	return optional(scanVersion(s.readers.QueryRowContext(ctx, inFormat(s.format, selectVersion), name, version)))
}

// CurrentVersion returns the version that a name alone stands for.
func (s *Store) CurrentVersion(ctx context.Context, name string) (version string, found bool, err error) {
	if !stored.ValidKeys(name) {
		return "", false, nil
	}
	ctx, cancel := s.brief(ctx)
	defer cancel()
	err = s.findCurrent.QueryRowContext(ctx, name).Scan(&version)
	return optional(version, err)
}

// Versions returns a name's versions in the order of publishing, without their Documents.
func (s *Store) Versions(ctx context.Context, name string) ([]stored.Version, error) {
	if !stored.ValidKeys(name) {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return collect(each(ctx, s.reports, scanVersion, inFormat(s.format, selectBareVersions)+` WHERE v.name = $1 ORDER BY v.seq`, name))
}

// CurrentVersions returns each name's current version, in the byte order of names, without their Documents.
func (s *Store) CurrentVersions(ctx context.Context) ([]stored.Version, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return collect(each(ctx, s.reports, scanVersion, inFormat(s.format, selectBareVersions)+` WHERE v.version = n.current_version ORDER BY n.name`))
}
