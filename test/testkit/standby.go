package testkit

import (
	"fmt"
	"strings"
	"testing"
)

// StartStandby starts a copy of the server that follows it, and that each of its commits waits for.
func (p *Postgres) StartStandby(t testing.TB) *Postgres {
	t.Helper()
	standby := &Postgres{programs: p.programs, port: freePort(t), folder: PublicDir(t)}
	standby.URL, standby.account = standby.url("postgres"), Unprivileged(t, standby.folder)
	standby.run(t, "pg_basebackup", "--dbname="+p.URL, "--pgdata=data", "--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest")
	t.Cleanup(func() { standby.Crash(t) })
	standby.Start(t)
	p.Set(t, "synchronous_standby_names", "*")
	p.await(t, "EXISTS (SELECT FROM pg_stat_replication WHERE sync_state = 'sync')")
	return standby
}

// Promote makes a standby a primary.
func (p *Postgres) Promote(t testing.TB) {
	t.Helper()
	p.Exec(t, "SELECT pg_promote(wait => false)")
	p.await(t, "NOT pg_is_in_recovery()")
}

// Or returns URL with the other server as its second host.
func (p *Postgres) Or(other *Postgres) string {
	return strings.Replace(p.URL, "/postgres?", fmt.Sprintf(",127.0.0.1:%d/postgres?", other.port), 1)
}
