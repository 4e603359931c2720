//go:build e2e && linux

package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// monkey works a screen at random.
type monkey struct {
	*screen
	*rand.Rand
	size   pixel // of the window
	astray int   // deeds since it was last in a match that runs
}

// forbidden are the buttons that end the program, or start another.
func forbidden(name string) bool { return name == "Quit" || name == "Show the folder" }

func pick[T any](m *monkey, among []T) T { return among[m.IntN(len(among))] }

func (m *monkey) anywhere() string {
	return fmt.Sprint(" mousemove ", m.IntN(m.size[0]), m.IntN(m.size[1]))
}

func moveTo(p pixel) string { return fmt.Sprint(" mousemove -- ", max(0, p[0]), max(0, p[1])) }

// deed returns the words for xdotool.
func (m *monkey) deed() string {
	controls := slices.Sorted(maps.Keys(m.seen.Controls))
	careful := slices.ContainsFunc(controls, forbidden)
	controls = slices.DeleteFunc(controls, forbidden)
	m.astray++
	if m.offers("Minimap") && !m.offers("Resume") {
		m.astray = 0
	}
	if m.astray > 15 {
		for _, name := range []string{"OK", "Resume", "Play again", "Start", "Skirmish"} {
			if m.offers(name) {
				return moveTo(m.seen.Controls[name]) + " click 1"
			}
		}
		return m.anywhere() + " key Escape"
	}
	modifier := pick(m, []string{"shift", "shift", "ctrl", "alt", "Caps_Lock"})
	button := pick(m, []string{"1", "1", "3", "3", "2"})
	switch kind := m.IntN(20); {
	case (careful || kind < 4) && len(controls) > 0:
		return moveTo(m.seen.Controls[pick(m, controls)]) + " click " + pick(m, []string{"1", "1", "1", "3"})
	case kind < 6 && len(m.seen.Units) > 0:
		return moveTo(pick(m, m.seen.Units).At) + " click --delay 1 --repeat " + pick(m, []string{"1 ", "2 "}) + button
	case kind < 8:
		return m.anywhere() + " click " + button
	case kind < 10:
		return m.anywhere() + " keydown " + modifier + " click " + button + " keyup " + modifier
	case kind < 13:
		return m.anywhere() + " mousedown " + button + " sleep 0.1" + m.anywhere() + " sleep 0.1 mouseup " + button
	case kind < 14:
		return m.anywhere() + fmt.Sprint(" click --delay 1 --repeat ", 1+m.IntN(9), 4+m.IntN(4))
	case kind < 15:
		m.size = pixel{512 + m.IntN(512), 300 + m.IntN(300)}
		return fmt.Sprint("search --class AckAck windowsize %@ ", m.size[0], m.size[1])
	}
	keys := strings.Fields(
		`q w e r t y z x c v a a m p f g j d s h k l u 1 2 3 Home Home Home period slash grave equal equal minus space
		Tab Return Escape BackSpace Delete Left Up Right Down F1 F2 F3 F4 F5 F8 F9 F10`,
	)
	return m.anywhere() + " key " + pick(m, []string{"", "", "", modifier + "+"}) + pick(m, keys)
}

// ACKACK_SEED picks other deeds. What they hit also depends on the machine's pace.
func TestFiveMinutesOfRandomInputCauseNoPanicAndTheRecordsVerify(t *testing.T) {
	onlyIfLong(t)
	seed, _ := strconv.ParseUint(os.Getenv("ACKACK_SEED"), 10, 64)
	dir := t.TempDir()
	m := &monkey{
		screen: openScreen(t, "--skirmish --ai easy --seed 1 --data-dir "+dir),
		Rand:   rand.New(rand.NewPCG(seed, 0)),
		size:   pixel{1024, 600},
	}
	m.have(1, "commander")
	deeds := 0
	for end := time.Now().Add(5 * time.Minute); time.Now().Before(end); deeds++ {
		m.do(m.deed())
	}
	m.signal(syscall.SIGTERM)
	await(t, "the game to end", m.hasExited)
	if log := m.stderr.String(); m.cmd.ProcessState.ExitCode() != 0 || strings.Contains(log, "panic") {
		t.Fatalf("the game ended with %v", m.cmd.ProcessState)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "records", "*", "*.ackack"))
	ticks := 0
	for _, file := range files {
		ticks += verify(t, file).Ticks
	}
	t.Logf("seed %d: %d deeds, %d records, %d ticks", seed, deeds, len(files), ticks)
	if ticks == 0 {
		t.Error("nothing was recorded")
	}
}
