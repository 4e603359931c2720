//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience is how long any one state may take to come. It allows for a slow
// machine that first has to compile the browser build.
const patience = 10 * time.Minute

// await polls until holds reports true.
func await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// transcript is output that may be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *transcript) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(data)
}

func (o *transcript) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// process is a program that ends with its test at the latest.
type process struct {
	t              testing.TB
	cmd            *exec.Cmd
	stdout, stderr transcript
	exited         chan struct{}
}

// spawn starts a program, with env added to the environment.
func spawn(t testing.TB, env []string, program string, args ...string) *process {
	t.Helper()
	p := &process{t: t, cmd: exec.CommandContext(t.Context(), program, args...), exited: make(chan struct{})}
	p.cmd.Env = append(os.Environ(), env...)
	p.cmd.Stdout, p.cmd.Stderr = &p.stdout, &p.stderr
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	p.cmd.Cancel = func() error { return p.cmd.Process.Signal(syscall.SIGTERM) }
	p.cmd.WaitDelay = 5 * time.Second
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.cmd.Wait() // the exit status is read from cmd
		close(p.exited)
	}()
	t.Cleanup(func() {
		<-p.exited
		if t.Failed() {
			t.Logf("%v printed:\n%s%s", p.cmd.Args, &p.stderr, &p.stdout)
		}
	})
	return p
}

// ackack starts the game with the words of line, and a data folder of its own.
func ackack(t testing.TB, line string, env ...string) *process {
	t.Helper()
	return spawn(
		t,
		env,
		os.Getenv(binaryVariable),
		append([]string{"--data-dir", t.TempDir()}, strings.Fields(line)...)...)
}

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// awaitLog waits until standard error matches pattern, and returns its last group.
func (p *process) awaitLog(pattern string) string {
	p.t.Helper()
	re := regexp.MustCompile(pattern)
	await(p.t, pattern, func() bool { return p.hasExited() || re.MatchString(p.stderr.String()) })
	groups := re.FindStringSubmatch(p.stderr.String())
	if groups == nil {
		p.t.Fatalf("the program exited without printing %q", pattern)
	}
	return groups[len(groups)-1]
}

// result is what a match prints with --json.
type result struct {
	Ticks      int
	Checksum   string
	Winners    []int
	Seat       int
	Desyncs    int
	Recoveries int
	RecoveryMS int `json:"recovery_ms"`
	Drops      int
	Rejoins    int
	Reports    []string
	StallMS    int `json:"stall_ms"`
	CommandMS  int `json:"command_ms_p95"`
	Error      string
}

func parseResult(t testing.TB, output string, status, wantStatus int) (r result) {
	t.Helper()
	if err := json.Unmarshal([]byte(output), &r); err != nil || status != wantStatus {
		t.Fatalf("got status %d and %q, want status %d and a result", status, output, wantStatus)
	}
	return r
}

// result waits for the program to exit with that status.
func (p *process) result(status int) result {
	p.t.Helper()
	await(p.t, "the program to exit", p.hasExited)
	return parseResult(p.t, p.stdout.String(), p.cmd.ProcessState.ExitCode(), status)
}

// host opens a lobby on a free port, and returns its address.
func host(t testing.TB, flags string, env ...string) (*process, string) {
	t.Helper()
	p := ackack(t, "host --json --listen "+lanAddress+":0 "+flags, env...)
	return p, p.awaitLog(`hosting on (\S+)\n`)
}

func requireEqualEnds(t testing.TB, ticks int, results ...result) {
	t.Helper()
	for _, r := range results {
		t.Logf("%+v", r)
		if r.Ticks != ticks || r.Checksum != results[0].Checksum || r.Desyncs != 0 {
			t.Errorf("want %d ticks and the checksum %s", ticks, results[0].Checksum)
		}
	}
}
