//go:build e2e && linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// newDisplay starts one, and returns the variable that names it.
func newDisplay(t *testing.T, size string) string {
	t.Helper()
	server := spawn(
		t,
		nil,
		"Xvfb",
		"-displayfd",
		"2",
		"-screen",
		"0",
		size+"x24",
		"-noreset",
		"-nolisten",
		"tcp",
		"-nolisten",
		"unix",
	)
	return "DISPLAY=:" + server.awaitLog(`(?m)^(\d+)$`)
}

func TestACrashIsLoggedAndExplainedAndTheMatchGoesOn(t *testing.T) {
	dir := t.TempDir()
	s := openScreen(t, "--skirmish --map cinder-pit --speed 4 --data-dir "+dir)
	s.until("some play", func() bool { return s.seen.Tick > 80 })
	s.signal(syscall.SIGABRT)
	<-s.exited

	s = openScreen(t, "--data-dir "+dir)
	s.until("the explanation", func() bool { return s.offers("Show the log") })
	s.click("OK", "Continue")
	s.until("the match", func() bool { return s.seen.Tick >= 40 })
	s.signal(syscall.SIGTERM)
	<-s.exited
	logs := must(filepath.Glob(filepath.Join(dir, "crashes", "*")))
	if len(logs) != 1 || !strings.HasPrefix(filepath.Base(logs[0]), "crash-") ||
		!strings.Contains(string(must(os.ReadFile(logs[0]))), "SIGABRT") {
		t.Errorf("the logs are %q", logs)
	}
}

func TestAWindowThatWasOffTheScreenOpensOnIt(t *testing.T) {
	dir, display := t.TempDir(), newDisplay(t, "1024x600")
	path := filepath.Join(dir, "window.toml")
	must(
		0,
		os.WriteFile(
			path,
			[]byte("version = 1\nmonitor = 'unplugged'\nx = 3000\ny = -500\nwidth = 640\nheight = 400\n"),
			0o600,
		),
	)
	probe := filepath.Join(t.TempDir(), "probe")
	s := &screen{process: ackack(t, "--data-dir "+dir, display, "ACKACK_PROBE="+probe), display: display, probe: probe}
	got := output(
		t,
		[]string{display},
		"xdotool",
		"search",
		"--sync",
		"--onlyvisible",
		"--name",
		"AckAck",
		"getwindowgeometry",
		"--shell",
	)
	if want := "X=384\nY=32\nWIDTH=640\nHEIGHT=400\n"; !strings.Contains(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	s.do("search --name AckAck windowmove 100 120")
	moved := s.seen.Now
	s.until("the game to look", func() bool { return s.seen.Now > moved+1e9 })
	s.signal(syscall.SIGTERM)
	<-s.exited
	if kept := string(must(os.ReadFile(path))); !strings.Contains(kept, "x = 100\ny = 120\n") {
		t.Errorf("it kept %q", kept)
	}
}

func TestLosingFocusLeavesNoKeyOrDragStuckAndNoEdgeScrolling(t *testing.T) {
	s := openScreen(t, "--skirmish --map twin-fords --seed 1")
	commander := func() unit { return s.have(1, "commander")[0] }
	landed := commander().At
	spawn(t, []string{s.display}, "xlogo", "-geometry", "40x40+0+200")
	s.do("search --sync --name AckAck windowfocus --sync")
	s.point(pixel{600, 300})
	s.do("mousedown", right, "keydown Down")
	s.until("the key to scroll", func() bool { return commander().At[1] < landed[1] })

	s.do("search --sync --name xlogo windowfocus --sync")
	s.point(pixel{1023, 300})
	s.do("keyup Down mouseup", right)
	away := commander()
	if away.At[0] != landed[0] || away.Orders != 0 {
		t.Errorf("the commander was at %v, and is now %+v", landed, away)
	}

	// A stuck Down would cancel Up.
	s.do("search --name AckAck windowfocus --sync keydown Up")
	s.until("the edge and the key to scroll", func() bool {
		at := commander().At
		return at[0] < away.At[0] && at[1] > away.At[1]
	})
}

func TestWhatTheComputerLacksIsSaidInOneLine(t *testing.T) {
	for want, env := range map[string][]string{
		"there is no display":  {"DISPLAY=", "WAYLAND_DISPLAY="},
		"cannot draw without ": {newDisplay(t, "640x480"), "MESA_GL_VERSION_OVERRIDE=2.1", "MESA_GLES_VERSION_OVERRIDE=2.0"},
	} {
		p := ackack(t, "--json", env...)
		if said := p.result(1).Error; !strings.HasPrefix(said, want) || p.stderr.String() != fmt.Sprintln("ackack:", said) {
			t.Errorf("got %q, want one line with %q", &p.stderr, want)
		}
	}
}
