//go:build !js

// Package crash keeps what Go prints when the program dies, for its next start to tell.
//
// No recover could do that: it sees neither other goroutines nor fatal errors. So
// each run opens a log beforehand, has the runtime write there, and deletes it when
// it ends well. A log's name says how far it has come:
//
//	running-*.log  belongs to a run, which holds its lock; or is left of one
//	crash-*.log    holds a crash that the player has been told of
package crash

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/ackack-rts/ackack/game/internal/platform/desktop"
)

const (
	running   = "running-"
	told      = "crash-"
	extension = ".log"
	// endOfHeader is the last that a run writes itself.
	endOfHeader = "\n\n"

	maxKept  = 20
	maxRead  = 8 << 10 // bytes, in search of the cause
	maxCause = 160     // characters
	// lockGrace is far longer than a run takes between making its log and locking it.
	lockGrace = time.Minute
)

// Log is that of the running program.
type Log struct{ file *os.File }

// Watch makes a log in dir, headed by a line that names the build, and sends any crash there too.
func Watch(dir, build string) (*Log, error) {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, err
	}
	now := time.Now()
	file, err := os.CreateTemp(dir, running+now.Format("2006-01-02-150405-*")+extension)
	if err != nil {
		return nil, err
	}
	desktop.Lock(file)
	log := &Log{file}
	if _, err = fmt.Fprint(file, build, "\nstarted ", now.Format(time.RFC3339), endOfHeader); err == nil {
		err = debug.SetCrashOutput(file, debug.CrashOptions{})
	}
	if err != nil {
		return nil, errors.Join(err, log.Discard())
	}
	return log, nil
}

// Discard deletes the log of a run that ended well. It must not be deferred:
// a panic runs what is deferred before it is printed.
func (l *Log) Discard() error {
	return errors.Join(debug.SetCrashOutput(nil, debug.CrashOptions{}), l.file.Close(), os.Remove(l.file.Name()))
}

// Report is the log of a run that crashed.
type Report struct {
	// Cause is the runtime's first line, such as "panic: index out of range".
	Cause string
	path  string
	when  time.Time
}

// Unreported returns the crashes in dir that the player has yet to hear of, the newest first.
// It deletes the empty logs of runs that were killed, and the oldest beyond maxKept.
func Unreported(dir string) (reports []Report) {
	kept := 0
	for _, r := range logsIn(dir) {
		fresh := strings.HasPrefix(filepath.Base(r.path), running)
		if fresh && desktop.Locked(r.path) {
			continue
		}
		var err error
		r.Cause, err = causeIn(r.path)
		switch {
		case err != nil:
		case r.Cause == "" && time.Since(r.when) < lockGrace:
		case r.Cause == "" || kept == maxKept:
			_ = os.Remove(r.path) // it is tried again next time
		default:
			kept++
			if fresh {
				reports = append(reports, r)
			}
		}
	}
	return reports
}

// logsIn lists as much as can be read, the newest first.
func logsIn(dir string) (logs []Report) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		name := file.Name()
		ours := strings.HasSuffix(name, extension) && (strings.HasPrefix(name, running) || strings.HasPrefix(name, told))
		if info, err := file.Info(); ours && err == nil && info.Mode().IsRegular() {
			logs = append(logs, Report{path: filepath.Join(dir, name), when: info.ModTime()})
		}
	}
	slices.SortStableFunc(logs, func(a, b Report) int { return b.when.Compare(a.when) })
	return logs
}

// causeIn returns "" for a log that has only its header.
func causeIn(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, maxRead))
	_, output, _ := strings.Cut(string(start), endOfHeader)
	// A power cut can leave zeros.
	line, _, _ := strings.Cut(strings.TrimFunc(output, func(r rune) bool { return r == 0 || unicode.IsSpace(r) }), "\n")
	if strings.HasPrefix(line, "goroutine ") || line == "runtime stack:" {
		return "fatal error", err // the runtime names those on standard error alone
	}
	return fmt.Sprintf("%.*s", maxCause, line), err
}

// ReportedPath is where the log is after [Report.Tell].
func (r Report) ReportedPath() string {
	return filepath.Join(filepath.Dir(r.path), told+strings.TrimPrefix(filepath.Base(r.path), running))
}

// MarkReported notes that the player has heard of the crash. If that fails, it is told again at the next start.
func (r Report) MarkReported() { _ = os.Rename(r.path, r.ReportedPath()) }
