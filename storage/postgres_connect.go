package storage

import (
	"context"
	"database/sql/driver"
	"errors"
	"net"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// postgresConnector makes the connections of all of a store's pools.
type postgresConnector struct {
	config *pgx.ConnConfig
	// primaries counts the connections made to a server that takes writes. Any of
	// them may be to a new primary, so each has the older ones checked again.
	primaries atomic.Int64
}

func (*postgresConnector) Driver() driver.Driver { return stdlib.GetDefaultDriver() }

// Connect prefers a host that takes writes, and settles for one that does not so
// that reading goes on. A URL with target_session_attrs chooses for itself.
func (p *postgresConnector) Connect(ctx context.Context) (driver.Conn, error) {
	// When database/sql connects in the background, it sets no deadline.
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if p.config.ValidateConnect != nil {
		return p.connect(ctx, p.config.ValidateConnect)
	}
	conn, err := p.connect(ctx, func(ctx context.Context, conn *pgconn.PgConn) error {
		return firstAnswer(pgconn.ValidateConnectTargetSessionAttrsReadWrite(ctx, conn))
	})
	if errors.Is(err, pgconn.ErrReadOnlyConnection) {
		return p.connect(ctx, nil)
	}
	return conn, err
}

func (p *postgresConnector) connect(ctx context.Context, validate pgconn.ValidateConnectFunc) (driver.Conn, error) {
	c := &postgresConn{connector: p, primaries: p.primaries.Load()}
	config := *p.config
	config.ValidateConnect = validate
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		// pgx dials again to cancel a statement that timed out, and has no option not to. See postgresTx.Commit.
		if c.committing.Load() {
			return nil, errors.ErrUnsupported
		}
		return p.config.DialFunc(ctx, network, address)
	}
	// ResetSession's own check stands in for the ping.
	noPing := stdlib.OptionShouldPing(func(context.Context, stdlib.ShouldPingParams) bool { return false })
	conn, err := stdlib.GetConnector(config, noPing).Connect(ctx)
	if err != nil {
		return nil, err
	}
	c.Conn = conn.(*stdlib.Conn)
	if err := p.adapt(ctx, c); err != nil {
		_ = c.Close() // the first error is the one that explains
		return nil, err
	}
	if !c.readOnly {
		p.primaries.Add(1)
	}
	return c, nil
}

// adapt fits a new connection to what it has reached, or refuses it.
func (p *postgresConnector) adapt(ctx context.Context, c *postgresConn) error {
	var (
		backend            uint32
		searchPath, commit string
	)
	err := c.ask(ctx, selectReadOnly+`, pg_backend_pid(), current_setting('search_path'), current_setting('synchronous_commit')`).
		Scan(&c.readOnly, &backend, &searchPath, &commit)
	c.checkedAt = time.Now()
	// A pooler makes up the process id that it gives at login.
	if err != nil || backend == c.Conn.Conn().PgConn().PID() {
		return firstAnswer(err)
	}
	// A pooler does not tell its mode, so each is taken to be in transaction mode.
	mode := p.config.DefaultQueryExecMode
	c.unnamed = mode == pgx.QueryExecModeCacheStatement || mode == pgx.QueryExecModeDescribeExec

	// With ignore_startup_parameters the ledger would land in another schema, or be less durable than was asked.
	bare := strings.NewReplacer(" ", "", `"`, "", `\`, "").Replace
	if asked := p.askedFor("search_path"); asked != "" && !strings.EqualFold(bare(asked), bare(searchPath)) {
		return refusal("%s; but if rulesd has already run with this URL, only take it out, since the ledger is in the server's default schema",
			notPassedOn("drops", "search_path"))
	}
	if strings.EqualFold(p.askedFor("synchronous_commit"), "remote_apply") && commit != "remote_apply" {
		return refusal("%s", notPassedOn("drops", "synchronous_commit"))
	}
	return nil
}

var settingInOptions = regexp.MustCompile(`(?:^|\s)(?:-c\s*|--)([\w-]+)=((?:\\.|\S)*)`)

// askedFor returns the value that the URL gives a setting, by its name or in options.
func (p *postgresConnector) askedFor(setting string) (value string) {
	if value, ok := p.config.RuntimeParams[setting]; ok {
		return value
	}
	for _, match := range settingInOptions.FindAllStringSubmatch(p.config.RuntimeParams["options"], -1) {
		if strings.ReplaceAll(match[1], "-", "_") == setting {
			value = match[2]
		}
	}
	return value
}

// firstAnswer marks the silence of a pooler, which takes a login even when it has no server to give.
func firstAnswer(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return errUnserved // pgx would unwrap a timeout and drop the mark
	}
	return err
}
