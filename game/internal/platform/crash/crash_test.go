//go:build !js

package crash

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"
)

func recurse(depth int) int {
	if depth == 0 {
		return 0
	}
	return recurse(depth-1) + 1
}

// TestMain is also the program that crashes.
func TestMain(m *testing.M) {
	end := os.Getenv("CRASH_BY")
	if end == "" {
		os.Exit(m.Run())
	}
	if _, err := Watch(os.Getenv("CRASH_IN"), "AckAck 9.9"); err != nil {
		panic(err)
	}
	switch end {
	case "panic":
		panic("the tanks are on fire\nand more")
	case "goroutine":
		go func() { _ = []int{}[len(end)] }()
		time.Sleep(time.Hour)
	case "fatal":
		new(sync.Mutex).Unlock()
	case "stack":
		debug.SetMaxStack(1 << 20)
		os.Exit(recurse(1 << 30))
	}
	os.Exit(3) // as if killed
}

func die(t *testing.T, dir, end string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), "CRASH_BY="+end, "CRASH_IN="+dir)
	if err := cmd.Run(); err == nil {
		t.Fatal("it ended well")
	}
}

// age makes all logs in dir older by an hour, and returns how many there are.
func age(t *testing.T, dir string) int {
	t.Helper()
	logs := logsIn(dir)
	for _, r := range logs {
		if err := os.Chtimes(r.path, time.Time{}, r.when.Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	return len(logs)
}

func TestEachKindOfCrashIsLoggedAndToldOnce(t *testing.T) {
	for end, want := range map[string]string{
		"panic":     "panic: the tanks are on fire",
		"goroutine": "panic: runtime error: index out of range [9] with length 0",
		"fatal":     "fatal error",
		"stack":     "fatal error",
	} {
		dir := t.TempDir()
		die(t, dir, end)
		if reports := Unreported(dir); len(reports) != 1 || reports[0].Cause != want {
			t.Fatalf("%s: got %+v, want %q", end, reports, want)
		}
		report := Unreported(dir)[0] // finding it is not telling it
		report.MarkReported()
		log, err := os.ReadFile(report.ReportedPath())
		text := string(log)
		if err != nil || !strings.HasPrefix(text, "AckAck 9.9\n") || !strings.Contains(text, "crash_test.go") {
			t.Errorf("%s: the log has %q, %v", end, log, err)
		}
		if again := Unreported(dir); len(again) != 0 {
			t.Errorf("%s: told again: %+v", end, again)
		}
	}
}

func TestOnlyACrashLeavesALog(t *testing.T) {
	dir := t.TempDir()
	die(t, dir, "kill")
	living, err := Watch(dir, "AckAck")
	if err != nil {
		t.Fatal(err)
	}
	age(t, dir)
	reports, left := Unreported(dir), logsIn(dir)
	if len(reports) != 0 || len(left) != 1 || left[0].path != living.file.Name() {
		t.Errorf("got %+v, and left %+v; want only the log of the run that goes on", reports, left)
	}
	if err := living.Discard(); err != nil || len(logsIn(dir)) != 0 {
		t.Errorf("got %v, and left %+v", err, logsIn(dir))
	}
}

func TestTheNewestLogsAndOtherFilesAreKept(t *testing.T) {
	dir := t.TempDir()
	write := func(name string) {
		log := "AckAck\n\npanic: " + strings.Repeat("é", maxRead)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(log), 0o600); err != nil {
			t.Fatal(err)
		}
		age(t, dir)
	}
	write("notes.log")
	for i := range maxKept + 5 {
		write(fmt.Sprint(told, i, extension))
	}
	write(running + "last" + extension)
	reports, left := Unreported(dir), logsIn(dir)
	if len(reports) != 1 || len([]rune(reports[0].Cause)) != maxCause {
		t.Errorf("got %+v", reports)
	}
	_, err := os.Stat(filepath.Join(dir, "notes.log"))
	if err != nil || len(left) != maxKept || filepath.Base(left[maxKept-1].path) != "crash-6.log" {
		t.Errorf("left %+v, %v", left, err)
	}
}
