package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// StartPgBouncer puts PgBouncer, with these lines of settings, in front of the
// server until the test ends. It returns a function that turns any of the
// server's URLs into one that goes through it.
func (p *Postgres) StartPgBouncer(t testing.TB, settings ...string) (through func(url string) string) {
	t.Helper()
	program := Tool(t, "pgbouncer", "/usr/sbin/pgbouncer")
	folder, port := PublicDir(t), freePort(t)
	users, config := filepath.Join(folder, "users"), filepath.Join(folder, "pgbouncer.ini")
	for path, content := range map[string]string{
		users: fmt.Sprintf("%q %q\n", "rulesd", PostgresPassword),
		config: fmt.Sprintf(`[databases]
* = host=127.0.0.1 port=%d
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = md5
auth_file = users
%s
`, p.port, port, strings.Join(settings, "\n")),
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	through = strings.NewReplacer(fmt.Sprintf(":%d/", p.port), fmt.Sprintf(":%d/", port)).Replace

	pooler := exec.Command(program, config)
	pooler.Dir, pooler.SysProcAttr = folder, Unprivileged(t, folder, users, config)
	exited := startDaemon(t, pooler, through(p.URL))
	t.Cleanup(func() {
		_ = pooler.Process.Kill() // it fails only if the process has gone
		<-exited
	})
	return through
}
