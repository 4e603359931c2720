package cli

import (
	"context"
	"errors"
	"net/url"
	"slices"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
)

// gameOptions open the window at the title menu, or in a skirmish.
type gameOptions struct {
	window   launch.Options
	match    matchOptions
	skirmish bool
}

func newGameOptions() *gameOptions { return &gameOptions{match: newMatchOptions(1)} }

func (g *gameOptions) flags() []flag {
	return append(g.match.flags("cli.flag.game_ai"), g.match.speedFlag())
}

func (g *gameOptions) run(ctx context.Context, e *env) (report, error) {
	return g.play(ctx, e, g.prepare)
}

// preparation loads what the window opens with.
type preparation func(context.Context, *env) error

func (g *gameOptions) prepare(ctx context.Context, e *env) error {
	if g.skirmish {
		setup, err := g.match.setup(ctx, e, 1)
		g.window.Rules, g.window.Map = setup.Rules, setup.Map
		g.window.Skirmish = &client.Config{Setup: setup}
		return err
	}
	err := e.refuse("cli.usage.needs_skirmish", "ai", "teams", "seed", "max-ticks", "speed", "record")
	if err == nil {
		g.window.Rules, err = e.loadRules(g.match.rulesPath)
	}
	if err == nil && g.match.mapName != "" {
		g.window.Map, err = e.findMap(ctx, g.match.mapName)
	}
	return err
}

// play prepares the window and opens it. A file that cannot be used is told on the
// title too, since whoever came by a double click sees no terminal.
func (g *gameOptions) play(ctx context.Context, e *env, prepare preparation) (report, error) {
	if err := prepare(ctx, e); err != nil {
		if scripted := e.json || g.match.maxTicks > 0; scripted || errors.As(err, new(usageError)) {
			return nil, err
		}
		e.printError(err)
		title := launch.Options{Width: g.window.Width, Height: g.window.Height, Rules: assets.Rules(), Fault: err}
		_, _ = e.openWindow(ctx, title) // without a display, the line above has said all
		return nil, printedError{err}
	}
	launched, err := e.openWindow(ctx, g.window)
	if launched == nil || err != nil {
		return nil, err
	}
	return resultReport(launched, &g.window.Skirmish.Setup), launched.Status().Err.Err()
}

// openWindow runs the window, and sees to it that the match it returns has been left.
func (e *env) openWindow(ctx context.Context, opts launch.Options) (client.Match, error) {
	opts.OnReport = e.noteReport
	opts.DataDir = e.dataDir
	opts.PageHost, opts.PageServer = e.page.host, e.page.server
	opts.Invited = e.page.invited
	if online.CanListen {
		opts.Find = online.Find
	}
	ended := e.watchWindow(&opts)
	launched, err := e.window(ctx, opts)
	if launched != nil {
		launched.Send(client.Leave{})
		<-launched.Done()
	}
	ended(err)
	return launched, err
}

// page is where a browser's page came from, as [launch.Options] describes it. On the desktop it is zero.
type page struct {
	host, server string
	invited      bool
}

// link is what a page's query asks for: a command, and those of its flags that make sense in a browser.
type link struct {
	command string
	flags   []flag
	run     action
}

func (e *env) chooseLink(query url.Values) link {
	e.json = query.Has("bench") || query.Has("bot") // a script reads the result
	game, join := newGameOptions(), new(joinOptions)
	switch {
	case query.Has("bench"):
		battle := newBattleOptions()
		return link{"ackack bench battle", battle.flags(), battle.run}
	case query.Has("skirmish"):
		game.skirmish = true
		return link{"ackack", game.flags(), game.run}
	case query.Has("host") && e.page.server != "":
		host := newHostOptions()
		query.Set("server", e.page.server) // a link cannot name another
		return link{"ackack host", host.flags(), host.run}
	case query.Has("join") || slices.ContainsFunc(join.flags(), func(f flag) bool { return query.Has(f.name) }):
		e.args = []string{e.page.host}
		return link{"ackack join", join.flags(), join.run}
	}
	return link{"ackack", nil, game.run}
}

// setFromQuery ignores parameters that are not among the flags, since chat programs add their own to links.
func (e *env) setFromQuery(flags []flag, query url.Values) error {
	for _, f := range flags {
		if !query.Has(f.name) {
			continue
		}
		text := query.Get(f.name)
		if f.isSwitch {
			text = "true"
		}
		if err := e.set(f, text); err != nil {
			return err
		}
	}
	return nil
}

// battleOptions run the one benchmark that a link can ask for.
type battleOptions struct{ units int }

func newBattleOptions() *battleOptions { return &battleOptions{units: 8000} }

func (b *battleOptions) flags() []flag {
	return []flag{intFlag("units", "cli.flag.battle_units", &b.units, 2, figures.MaxUnits)}
}

func (b *battleOptions) run(ctx context.Context, _ *env) (report, error) {
	r, err := benchBattle(ctx, b.units)
	if err != nil {
		return nil, err
	}
	return report{
		{"units", b.units},
		{"cpu_ms_per_game_s", cputime.Milliseconds(r.CPUPerSecond)}, {"tick_ms_p99", cputime.Milliseconds(r.TickP99)},
		{"shots", r.Shots}, {"survivors", r.Survivors},
		{"snapshot_bytes", r.SnapshotBytes}, {"checksum", r.Checksum.String()},
	}, nil
}
