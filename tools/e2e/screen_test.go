//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type pixel = [2]int

// sighting is what the game's probe says about a frame.
type sighting struct {
	Now      int64
	Pointer  pixel
	Texts    []string
	Controls map[string]pixel
	Tick     int
	Units    []unit
	Spots    []pixel
	Starts   []pixel
	Mark     pixel
}

type unit struct {
	Key                   string
	At                    pixel
	Mine, Built, Selected bool
	Orders                int
}

// screen is the game in a window on a display of its own, worked with a real pointer and real keys.
type screen struct {
	*process
	display, probe string
	seen           sighting
	within         []string // the command that runs another on its machine, if it has one
}

func openScreen(t *testing.T, line string) *screen {
	t.Helper()
	return openScreenOf(t, "1024x600", line)
}

func openScreenOf(t *testing.T, size, line string, env ...string) *screen {
	t.Helper()
	return openScreenWithin(t, nil, size, line, env...)
}

func (m *machine) openScreen() *screen {
	m.t.Helper()
	return openScreenWithin(m.t, []string{"nsenter", "--target", m.pid, "--net"}, "1024x600", "")
}

func openScreenWithin(t *testing.T, within []string, size, line string, env ...string) *screen {
	t.Helper()
	start := func(env []string, words ...string) *process {
		words = slices.Concat(within, words)
		return spawn(t, env, words[0], words[1:]...)
	}
	// Xvfb picks a free number. Its socket is then one of the namespace's own, with no file that could clash outside.
	server := start(nil, "Xvfb", "-displayfd", "2", "-screen", "0", size+"x24", "-nolisten", "tcp", "-nolisten", "unix")
	s := &screen{
		display: "DISPLAY=:" + server.awaitLog(`(?m)^(\d+)$`),
		probe:   filepath.Join(t.TempDir(), "probe"),
		within:  within,
	}
	game := append(
		[]string{os.Getenv(binaryVariable), "--data-dir", t.TempDir(), "--window", size},
		strings.Fields(line)...)
	s.process = start(append(env, s.display, "ACKACK_PROBE="+s.probe), game...)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the screen said %q", s.seen.Texts)
		}
	})
	s.nextFrame()
	return s
}

// until waits for a frame of which holds is true.
func (s *screen) until(what string, holds func() bool) {
	s.t.Helper()
	await(s.t, what, func() bool {
		if s.hasExited() {
			s.t.Fatalf("the game exited while waiting for %s", what)
		}
		var seen sighting
		data, err := os.ReadFile(s.probe)
		if err != nil || json.Unmarshal(data, &seen) != nil {
			return false
		}
		s.seen = seen
		return holds()
	})
}

func (s *screen) nextFrame() {
	s.t.Helper()
	s.until("a frame", func() bool { return true })
	before := s.seen.Now
	s.until("the next frame", func() bool { return s.seen.Now > before })
}

// do runs xdotool, and waits until a whole frame has had the input.
func (s *screen) do(args ...any) {
	s.t.Helper()
	words := slices.Concat(s.within, []string{"xdotool"}, strings.Fields(fmt.Sprintln(args...)))
	cmd := exec.CommandContext(s.t.Context(), words[0], words[1:]...)
	cmd.Env = append(os.Environ(), s.display)
	if output, err := cmd.CombinedOutput(); err != nil {
		s.t.Fatalf("%v: %v\n%s", cmd.Args, err, output)
	}
	s.nextFrame()
	s.nextFrame()
}

func (s *screen) point(p pixel) {
	s.t.Helper()
	s.do("mousemove", p[0], p[1])
	s.until("the pointer", func() bool { return s.seen.Pointer == p })
}

const left, right = 1, 3

func (s *screen) clickAt(button int, p pixel) {
	s.t.Helper()
	s.point(p)
	s.do("click", button)
}

func (s *screen) drag(button int, from, to pixel) {
	s.t.Helper()
	s.point(from)
	s.do("mousedown", button)
	s.point(to)
	s.do("mouseup", button)
}

func (s *screen) offers(name string) bool {
	_, there := s.seen.Controls[name]
	return there
}

func (s *screen) click(names ...string) {
	s.t.Helper()
	for _, name := range names {
		s.until(name, func() bool { return s.offers(name) })
		s.clickAt(left, s.seen.Controls[name])
	}
}

// read waits for a line that starts with text, and returns it.
func (s *screen) read(text string) string {
	s.t.Helper()
	var i int
	s.until(text, func() bool {
		i = slices.IndexFunc(s.seen.Texts, func(line string) bool { return strings.HasPrefix(line, text) })
		return i >= 0
	})
	return s.seen.Texts[i]
}

// have waits until the player has n finished units of a type, and returns them.
func (s *screen) have(n int, key string) (units []unit) {
	s.t.Helper()
	s.until(fmt.Sprint(n, " of ", key), func() bool {
		units = slices.DeleteFunc(
			slices.Clone(s.seen.Units),
			func(u unit) bool { return !u.Mine || !u.Built || u.Key != key },
		)
		return len(units) >= n
	})
	return units
}
