package cli

import (
	"context"
	"net/url"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
)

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
