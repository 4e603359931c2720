package cli

import (
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Window opens the game's window, and returns once it is closed or ctx ends. If
// the launch began with a match, it returns that, however it went. When the
// launch's match has a tick limit, the window closes by itself on reaching it.
type Window func(ctx context.Context, l Launch) (*realtime.Runner, error)

// Launch says what a window opens with. With neither Skirmish nor Connect, that
// is the title menu.
type Launch struct {
	// DataDir is for settings and reports. It is empty for the user's own folder.
	DataDir string
	// Width and Height are zero unless asked for.
	Width, Height int
	// Rules are those of any match that is set up in the window.
	Rules *rules.Rules
	// Map, if not nil, is a map to offer first.
	Map *grid.Map
	// Recording, if not nil, is a record to watch, and RecordingName that of its file.
	Recording     *match.Recording
	RecordingName string
	// RecordPath, unless empty, is where the record of Skirmish or Connect goes.
	RecordPath string
	// Fault, if not nil, is why a file that was named cannot be used. The title tells it.
	Fault error
	// Crash, if not nil, is how the run before this one ended.
	Crash *Crash
	// PageHost is the game that this page belongs to, in a browser: the address of
	// the host that served it, or a room's link. PageServer is the room server that did.
	PageHost, PageServer string
	// Invited says that the page was opened by a link to that game.
	Invited bool

	// Skirmish is a match to start at once. The person's seat has no name yet.
	Skirmish *match.Config
	// Connect hosts or joins as the command line asked, under the given name
	// unless that had one. Call it before opening the window, and return its error.
	Connect func(name string, sink record.Sink) (*online.Session, error)
	// Find, if not nil, starts to look for games on the local network.
	Find func(online.Player) online.Finder
	// FrameBench, if not nil, is all that the window is to do.
	FrameBench *FrameBench
}

// Crash is one that the player has yet to hear of.
type Crash struct {
	Cause string
	// Log is the path that its log has once Told was called, which ends the telling for good.
	Log  string
	Told func()
	// Show opens the log's folder. It may take long.
	Show func() error
}

func gameCommand() command {
	return command{
		args:    []string{"[FILE]"},
		details: "AckAck is a real-time strategy game. Without a command it opens its window,\nwith FILE, a record or a Tiled map, ready to watch or play.",
		example: "ackack --skirmish --ai hard,hard --map frostmere --window 1600x900",
		bind: func(flags *flag.FlagSet) action {
			var l Launch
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
				prepare := l.prepareTitle
				if *skirmish {
					prepare = l.prepareSkirmish
				}
				if len(args) > 0 && isRecord(args[0]) {
					prepare = l.prepareRecord
				}
				if err := prepare(e, flags, &m); err != nil {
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
func (e *env) showFault(ctx context.Context, l Launch, fault error) error {
	e.progress("ackack: %s", oneLine(fault))
	// Without a display, the line above has said all.
	_, _ = e.open(ctx, Launch{Width: l.Width, Height: l.Height, Rules: assets.Rules(), Fault: fault})
	return toldError{fault}
}

// looksLikeFile tells a path from a mistyped command.
func looksLikeFile(arg string) bool {
	_, err := os.Stat(arg)
	return err == nil || strings.ContainsAny(arg, "./"+string(filepath.Separator))
}

func (l *Launch) prepareSkirmish(e *env, _ *flag.FlagSet, m *matchFlags) error {
	setup, err := m.setup(e, 1)
	l.Rules, l.Map, l.Skirmish = setup.Rules, setup.Map, &match.Config{Setup: setup}
	return err
}

func (l *Launch) prepareTitle(e *env, flags *flag.FlagSet, m *matchFlags) (err error) {
	if name, ok := given(flags, "ai", "teams", "seed", "max-ticks", "speed", "record"); ok {
		return usagef("--%s needs --skirmish, or a command", name)
	}
	if l.Rules, err = e.loadRules(m.rulesPath); err == nil && m.mapName != "" {
		l.Map, err = e.findMap(m.mapName)
	}
	return err
}

// open runs the window, and sees to it that the match it returns has been left.
func (e *env) open(ctx context.Context, l Launch) (*realtime.Runner, error) {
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
