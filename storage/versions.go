package storage

import (
	"context"
	"database/sql"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/internal/support/stored"
)

// Version is one published version of a rule set: its Name, Version, System,
// Hash, Document and PublishedAt, which never change, and whether it is Current.
type Version = stored.Version

const (
	versionColumns = `v.name, v.version, n.system, v.hash, v.published_at, v.version = n.current_version`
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
)

func scanVersion(row scanner) (v Version, err error) {
	var micros int64
	err = row.Scan(&v.Name, &v.Version, &v.System, &v.Hash, &micros, &v.Current, &v.Document)
	v.PublishedAt = fromMicros(micros)
	return v, err
}

// AddVersion stores v unless its name and version are taken, and returns what
// is stored under them. It stamps PublishedAt if that is zero, and ignores Current.
//
// A name's first version becomes current. With makeCurrent so does a later one,
// even if it was already there, provided that its hash is v's. A system other
// than the name's is refused with [fault.InvalidRules].
func (s *Store) AddVersion(ctx context.Context, v Version, makeCurrent bool) (kept Version, added bool, err error) {
	if !stored.ValidKeys(v.Name, v.Version, v.System, v.Hash) {
		return Version{}, false, stored.InvalidKey(fault.InvalidRules)
	}
	ctx, cancel := writeContext(ctx)
	defer cancel()
	err = s.write(ctx, func(tx *sql.Tx) (err error) {
		kept, added, err = addVersion(ctx, tx, v, makeCurrent)
		return err
	})
	if err != nil {
		return Version{}, false, unavailable(err)
	}
	return kept, added, nil
}

func addVersion(ctx context.Context, tx *sql.Tx, v Version, makeCurrent bool) (kept Version, added bool, err error) {
	if _, err = tx.ExecContext(ctx, insertName, v.Name, v.System, v.Version); err != nil {
		return Version{}, false, err
	}
	added, err = changed(tx.ExecContext(ctx, insertVersion, v.Name, v.Version, v.Hash, stored.Timestamp(v.PublishedAt).UnixMicro(), blob(v.Document)))
	if err != nil {
		return Version{}, false, err
	}
	if kept, err = scanVersion(tx.QueryRowContext(ctx, selectVersion, v.Name, v.Version)); err != nil {
		return Version{}, false, err
	}
	if kept.System != v.System {
		return Version{}, false, fault.At(fault.InvalidRules, "/name",
			"%q holds %s rules, and a name keeps its system: publish these %s rules under another name", v.Name, kept.System, v.System)
	}
	if makeCurrent && kept.Hash == v.Hash {
		kept.Current, err = changed(tx.ExecContext(ctx, updateCurrent, v.Name, v.Version))
	}
	return kept, added, err
}

// Promote makes a stored version its name's current one.
func (s *Store) Promote(ctx context.Context, name, version string) (found bool, err error) {
	if !stored.ValidKeys(name, version) {
		return false, nil
	}
	ctx, cancel := writeContext(ctx)
	defer cancel()
	err = s.write(ctx, func(tx *sql.Tx) (err error) {
		found, err = changed(tx.ExecContext(ctx, updateCurrent, name, version))
		return err
	})
	return found && err == nil, unavailable(err)
}

// Version returns one version, with its Document.
func (s *Store) Version(ctx context.Context, name, version string) (v Version, found bool, err error) {
	if !stored.ValidKeys(name, version) {
		return Version{}, false, nil
	}
	ctx, cancel := s.brief(ctx)
	defer cancel()
	return optional(scanVersion(s.readers.QueryRowContext(ctx, selectVersion, name, version)))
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
func (s *Store) Versions(ctx context.Context, name string) ([]Version, error) {
	if !stored.ValidKeys(name) {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return collect(each(ctx, s.reports, scanVersion, selectBareVersions+` WHERE v.name = $1 ORDER BY v.seq`, name))
}

// CurrentVersions returns each name's current version, in the byte order of names, without their Documents.
func (s *Store) CurrentVersions(ctx context.Context) ([]Version, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return collect(each(ctx, s.reports, scanVersion, selectBareVersions+` WHERE v.version = n.current_version ORDER BY n.name`))
}
