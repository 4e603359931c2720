package cli

import (
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/sim/ai"
)

func gameCommand() command {
	return command{
		args:    []string{"[FILE]"},
		details: "AckAck is a real-time strategy game. Without a command it opens its window,\nwith FILE, a record or a Tiled map, ready to watch or play.",
		example: "ackack --skirmish --ai hard,hard --map frostmere --window 1600x900",
		bind: func(flags *flag.FlagSet) action {
			var l launch.Options
			m := matchFlags{computers: []ai.Player{{Level: ai.Normal}}}
			m.bind(flags, "the opponents, a `LIST` of easy, normal or hard (default normal)")
			m.bindSpeed(flags)
			bindWindow(flags, &l)
			bindRecord(flags, &l.RecordPath)
			skirmish := flags.Bool("skirmish", false, "go straight into a match against the computer")
			version := flags.Bool("version", false, "tell which build this is, and open no window")
			return func(ctx context.Context, e *env, args []string) (report, error) {
				if *version {
					return buildReport(), nil
				}
				if len(args) > 0 {
					if !looksLikeFile(args[0]) {
						return nil, usagef("there is no command or file %q", args[0])
					}
					m.mapName = args[0]
				}
				prepare := prepareTitle
				if *skirmish {
					prepare = prepareSkirmish
				}
				if len(args) > 0 && isRecord(args[0]) {
					prepare = prepareRecord
				}
				if err := prepare(&l, e, flags, &m); err != nil {
					if scripted := e.json || m.maxTicks > 0; scripted || errors.As(err, new(usageError)) {
						return nil, err
					}
					return nil, e.showFault(ctx, l, err)
				}
				runner, err := e.open(ctx, l)
				if runner == nil || err != nil {
					return nil, err
				}
				return resultReport(runner), runner.Status().Err
			}
		},
	}
}

// showFault opens the title with an error on it, for one who came by a double click and sees no terminal.
func (e *env) showFault(ctx context.Context, l launch.Options, fault error) error {
	e.progress("ackack: %s", oneLine(fault))
	// Without a display, the line above has said all.
	_, _ = e.open(ctx, launch.Options{Width: l.Width, Height: l.Height, Rules: assets.Rules(), Fault: fault})
	return toldError{fault}
}

// looksLikeFile tells a path from a mistyped command.
func looksLikeFile(arg string) bool {
	_, err := os.Stat(arg)
	return err == nil || strings.ContainsAny(arg, "./"+string(filepath.Separator))
}

func prepareSkirmish(l *launch.Options, e *env, _ *flag.FlagSet, m *matchFlags) error {
	setup, err := m.setup(e, 1)
	l.Rules, l.Map, l.Skirmish = setup.Rules, setup.Map, &match.Config{Setup: setup}
	return err
}

func prepareTitle(l *launch.Options, e *env, flags *flag.FlagSet, m *matchFlags) (err error) {
	if name, ok := given(flags, "ai", "teams", "seed", "max-ticks", "speed", "record"); ok {
		return usagef("--%s needs --skirmish, or a command", name)
	}
	if l.Rules, err = e.loadRules(m.rulesPath); err == nil && m.mapName != "" {
		l.Map, err = e.findMap(m.mapName)
	}
	return err
}

// open runs the window, and sees to it that the match it returns has been left.
func (e *env) open(ctx context.Context, l launch.Options) (*realtime.Runner, error) {
	l.DataDir, l.PageHost, l.PageServer, l.Invited = e.dataDir, pageHost(), pageServer(), pageInvites()
	if online.CanListen {
		l.Find = online.Find
	}
	ended := e.watchWindow(&l)
	runner, err := e.window(ctx, l)
	if runner != nil {
		runner.Leave()
		<-runner.Done()
	}
	ended(err)
	return runner, err
}
