package cli

import (
	"context"

	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
)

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
