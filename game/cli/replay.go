package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

func replayCommands() []command {
	return []command{
		{name: "replay", details: "Looks into the record of a match.", example: "ackack replay verify duel.ackack"},
		{
			name: "replay info", args: []string{"RECORD"}, summary: "describes a record",
			details: "Describes a record without simulating it.",
			example: "ackack replay info duel.ackack --json",
			bind:    func(*flag.FlagSet) action { return replayInfo },
		},
		{
			name: "replay verify", args: []string{"RECORD"}, summary: "simulates a record again, against its checksums",
			details: "Simulates a record again, and compares the world with its checksums. It fails if\n" +
				"they differ or the record is damaged. One that a crash cut short passes, with a note.",
			example: "ackack replay verify duel.ackack --at 6000",
			bind: func(flags *flag.FlagSet) action {
				at := fixed.Tick(-1)
				flags.Func("at", "seek to `TICK` from the snapshot before it, and stop there", func(text string) error {
					n, err := number(text, 0, math.MaxInt32)
					at = fixed.Tick(n)
					return err
				})
				return func(ctx context.Context, e *env, args []string) (report, error) { return verify(ctx, e, args[0], at) }
			},
		},
	}
}

func readRecord(path string) (*match.Recording, error) {
	data, err := library.ReadFile(path)
	var rec *match.Recording
	if err == nil {
		rec, err = match.Open(record.Read(data))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return rec, nil
}

// warn says what is missing from a record.
func (e *env) warn(rec *match.Recording) {
	if warning := rec.Warning(); warning != "" {
		e.progress("%s", warning)
	}
}

func replayInfo(_ context.Context, e *env, args []string) (report, error) {
	rec, err := readRecord(args[0])
	if err != nil {
		return nil, err
	}
	e.warn(rec)
	setup := &rec.Setup
	players, teams := make([]string, len(setup.Seats)), make([]int, len(setup.Seats))
	for i, seat := range setup.Seats {
		players[i], teams[i] = setup.Name(order.Seat(i)), int(seat.Team)+1
	}
	fog, until := rec.Fog(time.Now()), ""
	if fog.Holds() {
		until = fog.Until.UTC().Format(time.RFC3339)
	}
	commands := make([]*int, len(players)) // null where the fog hides how busy a seat is
	for i := range commands {
		if !fog.Hides(order.Seat(i)) {
			commands[i] = &rec.Commands[i]
		}
	}
	return report{
		{"ticks", rec.Last()}, {"length", hud.Clock(rec.Last())}, {"first_tick", rec.First()},
		{"players", players}, {"teams", teams}, {"winners", numbers(rec.Winners())},
		{"map", setup.Map.Name}, {"seed", setup.Seed}, {"began", rec.Began.UTC().Format(time.RFC3339)},
		{"format", rec.Format}, {"sim_version", rec.SimVersion},
		{"commands", commands}, {"command_bytes", rec.CommandBytes},
		{"snapshots", len(rec.Snapshots)}, {"bytes", rec.Size()},
		{"complete", rec.Damage == nil}, {"damage", rec.Warning()}, {"fog_until", until},
	}, nil
}

// verify plays the whole record, or with a tick that is not negative seeks there.
func verify(ctx context.Context, e *env, path string, at fixed.Tick) (report, error) {
	rec, err := readRecord(path)
	if err != nil {
		return nil, err
	}
	if at >= 0 && (at < rec.First() || at > rec.Last()) {
		e.warn(rec)
		return nil, fmt.Errorf("the record has the ticks from %d to %d, not %d", rec.First(), rec.Last(), at)
	}
	p, err := match.NewPlayback(rec)
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	if at < 0 {
		err = playThrough(ctx, e, p)
	} else if err = p.Seek(ctx, at); err == nil && p.Tick() != at {
		err = fmt.Errorf("tick %d falls in a gap of the record", at)
	}
	if ctx.Err() != nil {
		err = errInterrupted
	}

	drift := p.Drift()
	result := report{
		{"ticks", p.Tick()}, {"checksum", p.Checksum().String()}, {"exact", drift.Differed == 0 && err == nil},
		{"checked", drift.Checked}, {"complete", rec.Damage == nil}, {"damage", rec.Warning()},
	}
	if drift.Differed > 0 {
		result = append(result, field{"first_difference", drift.First})
		err = cmp.Or(err, driftError(rec, drift))
	}
	if err == nil && at < 0 && errors.Is(rec.Damage, record.ErrDamaged) {
		return result, errors.New(rec.Warning())
	}
	e.warn(rec)
	return result, err
}

func playThrough(ctx context.Context, e *env, p *match.Playback) (err error) {
	for progress := time.Tick(5 * time.Second); err == nil && !p.Ended(); err = cmp.Or(p.Step(), ctx.Err()) {
		select {
		case <-progress:
			e.progress("tick %d", p.Tick())
		default:
		}
	}
	return err
}

func driftError(rec *match.Recording, d match.Drift) error {
	text := fmt.Sprintf("the world differs from the record's by tick %d, and at %d of %d checksums", d.First, d.Differed, d.Checked)
	if rec.SimVersion != sim.Version {
		text += fmt.Sprintf(": it was made by simulation %d, and this is %d", rec.SimVersion, sim.Version)
	}
	return errors.New(text)
}
