//go:build !js

package cli

import (
	"fmt"
	"path/filepath"
	"runtime"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/platform/build"
	"github.com/ackack-rts/ackack/game/internal/platform/crash"
	"github.com/ackack-rts/ackack/game/internal/platform/desktop"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
)

// watchWindow is for one who came by a double click and sees no terminal. It has a crash logged,
// and the last one told. Call the function that it returns with how the window ended.
func (e *env) watchWindow(l *launch.Options) (ended func(error)) {
	var log *crash.Log
	// Where no log can be written, the window says so of the settings and the records.
	if dir, err := store.Folder(e.dataDir); err == nil {
		dir = filepath.Join(dir, "crashes")
		log, _ = crash.Watch(dir, fmt.Sprintf("AckAck %s (%s), %s/%s, %s", Version, build.Commit(), runtime.GOOS, runtime.GOARCH, runtime.Version()))
		l.Crash = e.lastCrash(dir)
	}
	return func(err error) {
		if log != nil {
			_ = log.Discard() // or a later start does
		}
		if err != nil {
			desktop.Alert("AckAck has to close: " + oneLine(err) + ".")
		}
	}
}

func (e *env) lastCrash(dir string) *launch.Crash {
	reports := crash.Untold(dir)
	if len(reports) == 0 {
		return nil
	}
	last := reports[0]
	e.progress("ackack: the last run crashed (%s); its log is in %s", last.Cause, dir)
	if len(reports) > 1 { // so the window may never get as far as telling it
		desktop.Alert(fmt.Sprintf("AckAck has crashed %d times (%s).\n\nThe logs are in %s", len(reports), last.Cause, dir))
	}
	return &launch.Crash{
		Cause: last.Cause,
		Log:   last.ToldPath(),
		Told: func() {
			for _, r := range reports {
				r.Tell()
			}
		},
		Show: func() error {
			if desktop.ShowFolder(dir) != nil {
				return fmt.Errorf("no file manager would open it. It is in %s", dir)
			}
			return nil
		},
	}
}
