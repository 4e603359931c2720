//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/pprof"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ackack-rts/ackack/game/internal/bench"
	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/platform/desktop"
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
	return bench.Battle(ctx, units)
}
