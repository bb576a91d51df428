package storage

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// A commit waits for the disk and for any synchronous standby, whatever the
	// server's default; a stricter setting stays. A replica that vanishes in
	// mid-transaction must not hold its keys for ever.
	transactionSettings = `SELECT
		set_config('synchronous_commit', CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, true),
		set_config('idle_in_transaction_session_timeout', '30s', true)`

	selectStuckCommit = `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'SyncRep'
		AND application_name = current_setting('application_name') AND query_start < now() - interval '3 seconds')`
)

// BeginTx sends the settings with each BEGIN, since behind a pooler a session's may not be this transaction's.
func (c *postgresConn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	begin := "BEGIN"
	if level := sql.IsolationLevel(options.Isolation); level != sql.LevelDefault {
		begin += " ISOLATION LEVEL " + level.String()
	}
	if options.ReadOnly {
		begin += " READ ONLY"
	} else if err := c.checkReplication(ctx); err != nil {
		return nil, err
	}
	tx, err := c.Conn.Conn().BeginTx(ctx, pgx.TxOptions{BeginQuery: begin + "; " + transactionSettings})
	if err != nil {
		return nil, err
	}
	return postgresTx{ctx, c, tx}, nil
}

// checkReplication refuses to add to the commits that wait for a standby, each of which holds one of the server's connections.
func (c *postgresConn) checkReplication(ctx context.Context) error {
	if c.replicating {
		return nil
	}
	var stuck bool
	// A role that may not read pg_stat_activity may still write.
	if err := c.ask(ctx, selectStuckCommit).Scan(&stuck); err != nil && c.Conn.Conn().IsClosed() {
		return err
	}
	if stuck {
		return errUnreplicated
	}
	c.replicating = true
	return nil
}

type postgresTx struct {
	ctx  context.Context
	conn *postgresConn
	tx   pgx.Tx
}

// Commit hangs up when its time is over, but never cancels. A cancel would end
// the wait for the standby and show the rows, so a retry would be told of a
// record that a failover then loses.
func (t postgresTx) Commit() error {
	t.conn.committing.Store(true)
	err := t.tx.Commit(t.ctx)
	if err != nil && t.conn.Conn.Conn().IsClosed() && !pgconn.SafeToRetry(err) {
		return fmt.Errorf("%w: %w", errUnconfirmed, err)
	}
	t.conn.committing.Store(false)
	return err
}

func (t postgresTx) Rollback() error { return t.tx.Rollback(t.ctx) }
