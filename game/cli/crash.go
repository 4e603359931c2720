//go:build !js

package cli

import (
	"fmt"
	"path/filepath"
	"runtime"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/platform/build"
	"github.com/ackack-rts/ackack/game/internal/platform/crash"
	"github.com/ackack-rts/ackack/game/internal/platform/desktop"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/sim/msg"
)

// watchWindow is for one who came by a double click and sees no terminal. It has a crash logged,
// and the last one reported. Call the function that it returns with how the window ended.
func (e *env) watchWindow(opts *launch.Options) (ended func(error)) {
	var log *crash.Log
	// Where no log can be written, the window says so of the settings and the records.
	if dir, err := store.Folder(e.dataDir); err == nil {
		dir = filepath.Join(dir, "crashes")
		platform := runtime.GOOS + "/" + runtime.GOARCH
		log, _ = crash.Watch(dir, fmt.Sprintf("AckAck %s (%s), %s, %s", Version, build.Commit(), platform, runtime.Version()))
		opts.Crash = e.lastCrash(dir)
	}
	return func(err error) {
		if log != nil {
			_ = log.Discard() // or a later start does
		}
		if err != nil {
			desktop.Alert(lang.Text("cli.crash.closing", msg.Text("Cause", oneLine(err))))
		}
	}
}

func (e *env) lastCrash(dir string) *launch.Crash {
	reports := crash.Unreported(dir)
	if len(reports) == 0 {
		return nil
	}
	last := reports[0]
	e.printError(msg.Error("cli.crash.last_run", msg.Text("Cause", last.Cause), msg.Text("Path", dir)))
	if n := len(reports); n > 1 { // so the window may never get as far as telling it
		desktop.Alert(lang.Text("cli.crash.repeated", msg.Count(n), msg.Text("Cause", last.Cause), msg.Text("Path", dir)))
	}
	return &launch.Crash{
		Cause: last.Cause,
		Log:   last.ReportedPath(),
		MarkReported: func() {
			for _, r := range reports {
				r.MarkReported()
			}
		},
		Show: func() error {
			if desktop.ShowFolder(dir) != nil {
				return msg.Error("cli.crash.no_file_manager", msg.Text("Path", dir))
			}
			return nil
		},
	}
}
