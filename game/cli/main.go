//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/bench"
	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/platform/build"
	"github.com/ackack-rts/ackack/game/internal/platform/crash"
	"github.com/ackack-rts/ackack/game/internal/platform/desktop"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Main runs a command line, without the program's name, and returns its exit status.
func Main(args []string, window launch.Window) int {
	cobra.MousetrapHelpText = "" // or cobra would refuse a double click on Windows
	cobra.EnableCommandSorting = false

	// The first Ctrl-C leaves a match in good order. The second ends the program as usual.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	desktop.JoinTerminal(func() bool {
		defer stop()
		return ctx.Err() == nil
	})
	return newEnv(window, os.Stdout, os.Stderr).runArgs(ctx, args)
}

// runArgs does what a command line asks for, and returns the exit status.
func (e *env) runArgs(ctx context.Context, args []string) int {
	line := newCommandLine(e)
	name, err := line.parse(args)
	if err != nil {
		e.json = e.json || slices.Contains(args, "--json") // parsing may have stopped short of it
		return e.finish(name, nil, err)
	}
	if line.chosen == nil { // cobra has printed help or completions
		return 0
	}
	result, err := runProfiled(ctx, e, line.chosen, line.profilePath)
	return e.finish(name, result, err)
}

// runProfiled runs an action, and writes its CPU profile to a file, unless the path is empty.
func runProfiled(ctx context.Context, e *env, run action, path string) (report, error) {
	if path == "" {
		return run(ctx, e)
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, msg.Wrap(err, "cli.file.no_profile")
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	result, err := run(ctx, e)
	pprof.StopCPUProfile()
	return result, cmp.Or(err, file.Close())
}

func benchBattle(ctx context.Context, units int) (figures.BattleResult, error) {
	return bench.Battle(ctx, figures.NewBattle(units))
}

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
