package storage

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"strings"
	"time"
)

// querier is a pool or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// scanner is one row of a result.
type scanner interface {
	Scan(dest ...any) error
}

// transact commits what work does, or nothing if it fails.
func transact(ctx context.Context, pool *sql.DB, work func(*sql.Tx) error) error {
	// The loser of a race must see the winner's row, whatever the server's default isolation.
	tx, err := pool.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails only once the transaction is over
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// execute runs the statements that are not empty.
func execute(ctx context.Context, tx *sql.Tx, statements ...string) error {
	for _, statement := range statements {
		if statement == "" {
			continue
		}
		if _, err := tx.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

// each yields a query's rows, and ends after the first error.
func each[T any](ctx context.Context, db querier, scan func(scanner) (T, error), query string, args ...any) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		rows, err := db.QueryContext(ctx, query, args...)
		if err != nil {
			yield(none, err)
			return
		}
		defer rows.Close()
		for rows.Next() {
			if value, err := scan(rows); !yield(value, err) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(none, err)
		}
	}
}

func collect[T any](rows iter.Seq2[T, error]) ([]T, error) {
	var all []T
	for value, err := range rows {
		if err != nil {
			return nil, unavailable(err)
		}
		all = append(all, value)
	}
	return all, nil
}

// optional tells a missing row from a failure.
func optional[T any](value T, err error) (T, bool, error) {
	var none T
	switch {
	case err == nil:
		return value, true, nil
	case errors.Is(err, sql.ErrNoRows):
		return none, false, nil
	}
	return none, false, unavailable(err)
}

// repeated is a part of a statement, at least once.
func repeated(part, separator string, times int) string {
	return part + strings.Repeat(separator+part, times-1)
}

func fromMicros(micros int64) time.Time {
	return time.UnixMicro(micros).UTC()
}

// blob keeps an empty body from being sent as NULL.
func blob(body []byte) []byte {
	if body == nil {
		return []byte{}
	}
	return body
}

// changed reports whether a statement wrote a row.
func changed(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}
