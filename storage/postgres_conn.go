package storage

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	// recheckAfter is how long a connection is used without asking whether its server takes writes.
	recheckAfter   = time.Second
	selectReadOnly = `SELECT current_setting('transaction_read_only') = 'on'`
)

// postgresConn is pgx's connection, made safe across a failover and behind a
// pooler. It leaves nothing in its session, which a pooler may swap.
type postgresConn struct {
	*stdlib.Conn
	connector *postgresConnector
	// unnamed keeps pgx from preparing statements by name.
	unnamed bool

	// What the last check found, when, and the connector's count of primaries before it.
	readOnly  bool
	checkedAt time.Time
	primaries int64

	// replicating is set if no commit was found stuck since the last check.
	replicating bool
	committing  atomic.Bool
}

// ResetSession, which runs before each use, discards a connection that is read-only.
func (c *postgresConn) ResetSession(ctx context.Context) error {
	if err := c.Conn.ResetSession(ctx); err != nil {
		return err
	}
	primaries := c.connector.primaries.Load()
	if primaries == c.primaries && time.Since(c.checkedAt) < recheckAfter {
		return nil
	}
	if err := c.ask(ctx, selectReadOnly).Scan(&c.readOnly); err != nil || c.readOnly {
		return driver.ErrBadConn
	}
	c.checkedAt, c.primaries, c.replicating = time.Now(), primaries, false
	return nil
}

func (c *postgresConn) ask(ctx context.Context, query string) pgx.Row {
	return c.Conn.Conn().QueryRow(ctx, query, pgx.QueryExecModeExec)
}

func (c *postgresConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	rows, err := c.Conn.QueryContext(ctx, query, c.withMode(args))
	if err == nil && c.readOnly && query == selectEnding {
		rows = hitsOnly{rows}
	}
	return rows, err
}

func (c *postgresConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	return c.Conn.ExecContext(ctx, query, c.withMode(args))
}

// withMode uses pgx's way to choose a mode for one statement, as a first argument.
func (c *postgresConn) withMode(args []driver.NamedValue) []driver.NamedValue {
	if !c.unnamed {
		return args
	}
	return slices.Concat([]driver.NamedValue{{Value: pgx.QueryExecModeCacheDescribe}}, args)
}

// hitsOnly is one row from a server that may be behind. What it holds is true, but what it lacks may exist.
type hitsOnly struct{ driver.Rows }

func (r hitsOnly) Next(row []driver.Value) error {
	err := r.Rows.Next(row)
	if errors.Is(err, io.EOF) {
		return errMayBeBehind
	}
	return err
}

// PrepareContext leaves preparing to pgx's cache, since pgx's own would name the statement in any mode.
func (c *postgresConn) PrepareContext(_ context.Context, query string) (driver.Stmt, error) {
	return postgresStmt{c, query}, nil
}

type postgresStmt struct {
	conn  *postgresConn
	query string
}

func (s postgresStmt) QueryContext(ctx context.Context, args []driver.NamedValue) (driver.Rows, error) {
	return s.conn.QueryContext(ctx, s.query, args)
}

func (s postgresStmt) ExecContext(ctx context.Context, args []driver.NamedValue) (driver.Result, error) {
	return s.conn.ExecContext(ctx, s.query, args)
}

func (postgresStmt) Query([]driver.Value) (driver.Rows, error)  { return nil, errors.ErrUnsupported }
func (postgresStmt) Exec([]driver.Value) (driver.Result, error) { return nil, errors.ErrUnsupported }
func (postgresStmt) NumInput() int                              { return -1 }
func (postgresStmt) Close() error                               { return nil }
