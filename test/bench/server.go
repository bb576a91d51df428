package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// The binaries.
const (
	shipped    = "rulesd"
	unbatched  = "rulesd-unbatched"
	doNothing  = "donothing"
	otherBuild = "rulesd-other"
)

// build uses the flags of scripts/release.
func (b *bench) build() error {
	const stripped = "-ldflags=-s -w"
	for name, args := range map[string][]string{
		shipped:   {stripped, "./cmd/rulesd"},
		unbatched: {stripped + " -X github.com/rulesd/rulesd/storage.batchLimit=1", "./cmd/rulesd"},
		doNothing: {stripped, "./test/bench/donothing"},
	} {
		cmd := exec.Command("go", append([]string{"build", "-tags=validator_novalidatefn", "-o", b.path(name)}, args...)...)
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("building %s: %w\n%s", name, err, output)
		}
	}
	if *against == "" {
		return nil
	}
	binary, err := os.ReadFile(*against)
	if err != nil {
		return err
	}
	return os.WriteFile(b.path(otherBuild), binary, 0o700)
}

type server struct {
	cmd *exec.Cmd
	url string
}

// start sends the server's log to a file, as a deployment would.
func (b *bench) start(binary string, args ...string) (*server, error) {
	log, err := os.CreateTemp(b.dir, "*.log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	defer os.Remove(log.Name()) // the server keeps it open, and so it goes with the server
	s := &server{cmd: exec.Command(b.path(binary), args...)}
	s.cmd.Stderr = log
	stdout, err := s.cmd.StdoutPipe()
	if err == nil {
		err = s.cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	var ready bool
	s.url, ready = strings.CutPrefix(strings.TrimSpace(line), "listening on ")
	if !ready {
		s.stop()
		said, _ := os.ReadFile(log.Name())
		return nil, fmt.Errorf("%s did not start: %s", binary, said)
	}
	return s, nil
}

func (s *server) stop() {
	_ = s.cmd.Process.Signal(os.Interrupt)
	_ = s.cmd.Wait() // the do-nothing handler dies of the signal
}

// withRulesd serves db, or a new database if that is empty, for the length of use.
func (b *bench) withRulesd(binary, db string, use func(*server) error) error {
	if db == "" {
		dir, err := os.MkdirTemp(b.dir, "")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		db = filepath.Join(dir, "rulesd.db")
	}
	s, err := b.start(binary, "serve", "--listen", "127.0.0.1:0", "--db", db)
	if err != nil {
		return err
	}
	defer s.stop()
	if err := use(s); err != nil {
		return err
	}
	peak, err := s.peakBytes()
	b.peakBytes = max(b.peakBytes, peak)
	return err
}

var highWater = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

func (s *server) peakBytes() (int64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	match := highWater.FindSubmatch(status)
	if match == nil {
		return 0, fmt.Errorf("the server's memory cannot be read: %w", err)
	}
	kibibytes, err := strconv.ParseInt(string(match[1]), 10, 64)
	return kibibytes << 10, err
}
