//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"math"
	"path/filepath"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

func replayVerifyCommand() command {
	at := fixed.Tick(-1)
	return command{
		use: "verify RECORD", help: msg.New("cli.command.replay_verify"),
		flags: []flag{intFlag("at", "cli.flag.at", &at, 0, math.MaxInt32)},
		run:   func(ctx context.Context, e *env) (report, error) { return verifyRecord(ctx, e, at) },
	}
}

// isRecord tells a record from a map, even one that is damaged or has lost its extension.
func isRecord(path string) bool {
	if strings.EqualFold(filepath.Ext(path), record.Extension) {
		return true
	}
	data, err := library.ReadFile(path)
	return err == nil && record.Sniff(data)
}

func readRecord(path string) (rec *record.Match, err error) {
	data, err := library.ReadFile(path)
	if err == nil {
		rec, err = record.Open(record.Read(data))
	}
	return rec, cannotOpen(path, err)
}

// cannotOpen names the file in an error, and returns nil for nil.
func cannotOpen(path string, err error) error {
	return msg.Wrap(err, "cli.file.cannot_open", msg.Text("Path", path))
}

// printDamage says what is missing from a record.
func (e *env) printDamage(rec *record.Match) {
	if rec.Damage != nil {
		e.progress(lang.Message(rec.Missing()))
	}
}

func describeRecord(_ context.Context, e *env) (report, error) {
	rec, err := readRecord(e.args[0])
	if err != nil {
		return nil, err
	}
	e.printDamage(rec)
	setup := &rec.Setup
	fog := rec.Secrecy(time.Now())
	var players []string
	var teams []int
	commands := make([]*int, len(setup.Seats)) // null where the fog hides how busy a seat is
	for i, seat := range setup.Seats {
		players = append(players, lang.Message(setup.Label(order.Seat(i))))
		teams = append(teams, int(seat.Team)+1)
		if !fog.Hides(order.Seat(i)) {
			commands[i] = &rec.Commands[i]
		}
	}
	var fogUntil string
	if fog.Holds() {
		fogUntil = fog.Until.UTC().Format(time.RFC3339)
	}
	return report{
		{"ticks", rec.Last()}, {"length", hud.Clock(rec.Last())}, {"first_tick", rec.First()},
		{"players", players}, {"teams", teams}, {"winners", seatNumbers(rec.Winners())},
		{"map", setup.Map.Name}, {"seed", setup.Seed}, {"began", rec.Began.UTC().Format(time.RFC3339)},
		{"format", rec.Format}, {"sim_version", rec.SimVersion},
		{"commands", commands}, {"command_bytes", rec.CommandBytes},
		{"snapshots", len(rec.Snapshots)}, {"bytes", rec.Size()},
		{"complete", rec.Damage == nil}, {"damage", lang.Message(rec.Missing())}, {"fog_until", fogUntil},
	}, nil
}

// verifyRecord plays the whole record, or with a tick that is not negative seeks there.
func verifyRecord(ctx context.Context, e *env, at fixed.Tick) (report, error) {
	rec, err := readRecord(e.args[0])
	if err != nil {
		return nil, err
	}
	if at >= 0 && (at < rec.First() || at > rec.Last()) {
		e.printDamage(rec)
		return nil, msg.Error("cli.record.no_such_tick",
			msg.Int("First", rec.First()), msg.Int("Last", rec.Last()), msg.Int("Tick", at))
	}
	p, err := match.NewPlayback(rec)
	if err != nil {
		return nil, cannotOpen(e.args[0], err)
	}
	if at < 0 {
		err = playThrough(ctx, e, p)
	} else if err = p.Seek(ctx, at); err == nil && p.Tick() != at {
		err = msg.Error("cli.record.gap", msg.Int("Tick", at))
	}
	if ctx.Err() != nil {
		err = errInterrupted
	}

	drift := p.Drift()
	result := report{
		{"ticks", p.Tick()}, {"checksum", p.Checksum().String()}, {"exact", drift.Differed == 0 && err == nil},
		{"checked", drift.Checked}, {"complete", rec.Damage == nil}, {"damage", lang.Message(rec.Missing())},
	}
	if drift.Differed > 0 {
		result = append(result, field{"first_difference", drift.First})
		err = cmp.Or(err, driftError(rec, drift))
	}
	if err == nil && at < 0 && errors.Is(rec.Damage, record.ErrDamaged) {
		return result, rec.Missing().Err()
	}
	e.printDamage(rec)
	return result, err
}

func playThrough(ctx context.Context, e *env, p *match.Playback) (err error) {
	progress := time.Tick(5 * time.Second)
	for err == nil && !p.Ended() {
		select {
		case <-progress:
			e.printTick(p.Tick())
		default:
		}
		err = cmp.Or(p.Step(), ctx.Err())
	}
	return err
}

func driftError(rec *record.Match, d client.Drift) error {
	err := msg.Error("cli.record.drift", msg.Int("Tick", d.First), msg.Int("Differed", d.Differed), msg.Count(d.Checked))
	if rec.SimVersion == sim.Version {
		return err
	}
	return msg.Wrap(err, "cli.record.other_simulation", msg.Int("Theirs", rec.SimVersion), msg.Int("Ours", sim.Version))
}
