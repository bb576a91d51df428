package storage

import (
	"context"
	"database/sql"
)

// Ping reports whether the tables can be read and the database takes writes. It
// notices that SQLite's disk is full, but not PostgreSQL's. Calls at the same time share
// one check, so that probes, which need no key, cannot crowd out play.
func (s *Store) Ping(ctx context.Context) error {
	answer := s.pings.DoChan("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), callTimeout)
		defer cancel()
		return nil, s.checkReady(ctx)
	})
	select {
	case result := <-answer:
		return unavailable(result.Err)
	case <-ctx.Done():
		return unavailable(ctx.Err())
	}
}

func (s *Store) checkReady(ctx context.Context) error {
	if err := s.checkFile(); err != nil {
		return err
	}
	if _, err := isEmpty(ctx, s.readers); err != nil {
		return err
	}
	if s.readOnlyFile {
		return refusal(isReadOnly)
	}
	if s.disk != nil && !s.disk.hasRoom(ctx) {
		return errNoRoom
	}
	if !s.dialect.remote {
		return nil // a trial would queue for SQLite's one write lock
	}
	// PostgreSQL refuses an empty batch whenever it would refuse a full one outright.
	tx, err := s.writers.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it holds nothing
	_, err = s.insert(ctx, tx, nil)
	return err
}

// isOpenReadOnly reports whether SQLite, unable to write the file, has quietly opened it only to read.
func isOpenReadOnly(ctx context.Context, pool *sql.DB) (readOnly bool, err error) {
	conn, err := pool.Conn(ctx)
	if err != nil {
		return false, err
	}
	defer conn.Close()
	err = conn.Raw(func(raw any) (err error) {
		readOnly, err = raw.(interface{ IsReadOnly(string) (bool, error) }).IsReadOnly("main")
		return err
	})
	return readOnly, err
}
