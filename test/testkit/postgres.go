package testkit

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// PostgresPassword is in every URL that a [Postgres] gives, for tests that it is never shown.
const PostgresPassword = "not-for-the-log"

// Postgres is a PostgreSQL server of one test's own, on loopback.
type Postgres struct {
	// URL names an empty database. It stays the same across restarts.
	URL string

	programs, folder string
	port             int
	account          *syscall.SysProcAttr
	databases        atomic.Int64
	exited           chan struct{} // nil while the server is stopped
}

// StartPostgres starts a server in a temporary folder, and removes both when
// the test ends. Without PostgreSQL it ends the test through [Missing].
func StartPostgres(t testing.TB) *Postgres {
	t.Helper()
	p := &Postgres{programs: postgresPrograms(t), port: freePort(t), folder: PublicDir(t)}
	p.URL = p.url("postgres")

	if err := os.WriteFile(filepath.Join(p.folder, "password"), []byte(PostgresPassword), 0o600); err != nil {
		t.Fatal(err)
	}
	p.account = Unprivileged(t, p.folder, filepath.Join(p.folder, "password"))
	p.run(t, "initdb", "--pgdata=data", "--username=rulesd", "--pwfile=password", "--auth=scram-sha-256",
		"--encoding=UTF8", "--no-locale", "--no-sync")
	t.Cleanup(func() { p.stop(t, "immediate") })
	p.Start(t)
	return p
}

// NewDatabase returns the URL of one more empty database on this server.
func (p *Postgres) NewDatabase(t testing.TB) string {
	t.Helper()
	name := fmt.Sprint("test_", p.databases.Add(1))
	p.Exec(t, "CREATE DATABASE "+name)
	return p.url(name)
}

// Exec runs statements one by one, in the database that URL names.
func (p *Postgres) Exec(t testing.TB, statements ...string) {
	t.Helper()
	for _, statement := range statements {
		if err := execute(p.URL, statement); err != nil {
			t.Fatalf("%s: %v", statement, err)
		}
	}
}

// Set changes a setting for the whole server, and waits until new sessions have it.
func (p *Postgres) Set(t testing.TB, name, value string) {
	t.Helper()
	p.Exec(t, fmt.Sprintf("ALTER SYSTEM SET %s = '%s'", name, value), "SELECT pg_reload_conf()")
	p.await(t, fmt.Sprintf("current_setting('%s') = '%s'", name, value))
}

func (p *Postgres) await(t testing.TB, condition string) {
	t.Helper()
	assertion := "DO $$ BEGIN ASSERT " + condition + "; END $$"
	deadline := time.Now().Add(patience)
	for {
		err := execute(p.URL, assertion)
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s: %v", condition, err)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// Start starts a stopped server again, with its data, and waits until it answers.
func (p *Postgres) Start(t testing.TB) {
	t.Helper()
	if p.exited != nil {
		return
	}
	server := p.command("postgres", "-D", "data", "-p", strconv.Itoa(p.port), "-c", "listen_addresses=127.0.0.1",
		"-c", "unix_socket_directories=", "-c", "shared_buffers=32MB", "-c", "max_connections=200")
	p.exited = startDaemon(t, server, p.URL)
}

// startDaemon starts a server that logs to its folder, and waits until url answers. The channel closes when it has exited.
func startDaemon(t testing.TB, server *exec.Cmd, url string) chan struct{} {
	t.Helper()
	log := must(os.Create(filepath.Join(server.Dir, "log")))
	defer log.Close()
	server.Stdout, server.Stderr = log, log
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan struct{})
	go func() {
		_ = server.Wait() // the log says why
		close(exited)
	}()

	timeout := time.After(patience)
	for {
		err := execute(url, "SELECT 1")
		if err == nil {
			return exited
		}
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-exited:
		case <-timeout:
			_ = server.Process.Signal(syscall.SIGQUIT) // it fails only if the process has gone
		}
		t.Fatalf("%s did not start: %v\n%s", filepath.Base(server.Path), err, must(os.ReadFile(log.Name())))
	}
}

// Stop ends every connection and shuts the server down.
func (p *Postgres) Stop(t testing.TB) {
	t.Helper()
	p.stop(t, "fast")
}

// Crash ends the server without a checkpoint, so that Start must recover from the log.
func (p *Postgres) Crash(t testing.TB) {
	t.Helper()
	p.stop(t, "immediate")
}

func (p *Postgres) stop(t testing.TB, mode string) {
	t.Helper()
	if p.exited == nil {
		return
	}
	p.run(t, "pg_ctl", "stop", "--pgdata=data", "--mode="+mode, "--no-wait")
	<-p.exited
	p.exited = nil
}

func (p *Postgres) url(database string) string {
	return fmt.Sprintf("postgres://rulesd:%s@127.0.0.1:%d/%s?sslmode=disable", PostgresPassword, p.port, database)
}

func execute(url, statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}

func (p *Postgres) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(p.programs, program), args...)
	cmd.Dir, cmd.SysProcAttr = p.folder, p.account
	return cmd
}

func (p *Postgres) run(t testing.TB, program string, args ...string) {
	t.Helper()
	if output, err := p.command(program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

// postgresPrograms returns the folder of the server's programs, which Debian keeps off PATH.
func postgresPrograms(t testing.TB) string {
	t.Helper()
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is well formed
	for _, candidate := range append([]string{"initdb"}, debian...) {
		if path, err := exec.LookPath(candidate); err == nil {
			path, err = filepath.EvalSymlinks(path)
			if err == nil {
				return filepath.Dir(path)
			}
		}
	}
	Missing(t, "PostgreSQL's initdb is neither on PATH nor under /usr/lib/postgresql")
	return ""
}

func freePort(t testing.TB) int {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}
