package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/sim/phrase"
	"github.com/ackack-rts/ackack/sim/view"
)

func bindRecord(flags *flag.FlagSet, path *string) {
	flags.StringVar(path, "record", "", "write the match's record to `FILE` (default: the data folder)")
}

func bindFrom(flags *flag.FlagSet) *string {
	return flags.String("from", "", "go on from the end of `RECORD`; --max-ticks still counts from its start")
}

// destination is where the record of a match without a window goes.
func (e *env) destination(path string) *library.Destination {
	return library.Open(e.dataDir).Destination(path, library.Bots, func(err error) { e.progress("warning: %s", oneLine(err)) })
}

// resume returns the match at the end of a record, with the limit and the speed that the flags ask for.
func (m *matchFlags) resume(ctx context.Context, e *env, flags *flag.FlagSet, path string) (match.Config, error) {
	if name, ok := given(flags, "map", "rules", "seed", "teams"); ok {
		return match.Config{}, usagef("--%s does not go with --from: the record says what is played", name)
	}
	rec, err := readRecord(path)
	if err != nil {
		return match.Config{}, err
	}
	e.warn(rec)
	if _, limited := given(flags, "max-ticks"); !limited && m.maxTicks != 0 {
		m.maxTicks += rec.Last()
	}
	if m.maxTicks != 0 && m.maxTicks < rec.Last() {
		return match.Config{}, fmt.Errorf("the record is at tick %d already, and --max-ticks counts from its start", rec.Last())
	}
	c, err := rec.Resume(ctx, rec.Last())
	if err != nil {
		return c, fmt.Errorf("cannot go on from %s: %w", path, err)
	}
	c.Setup.MaxTicks, c.Setup.Speed = m.maxTicks, m.speed
	return c, nil
}

// resumeAlone gives every seat to a computer: the one that had it, or those that --ai lists.
func (m *matchFlags) resumeAlone(ctx context.Context, e *env, flags *flag.FlagSet, path string) (match.Config, error) {
	c, err := m.resume(ctx, e, flags, path)
	if err != nil {
		return c, err
	}
	if err := c.Past.Fog(time.Now()).Allows(view.Everyone, 0); err != nil {
		return c, fmt.Errorf("%w: use \"ackack host --from\"", err)
	}
	c.Setup.Alone(view.Everyone)
	if _, ok := given(flags, "ai"); !ok {
		return c, nil
	}
	if len(m.computers) != len(c.Setup.Seats) {
		return c, usagef("--ai names %s, and the record has %d seats", phrase.Count(len(m.computers), "level"), len(c.Setup.Seats))
	}
	for i, p := range m.computers {
		c.Setup.Seats[i].Level, c.Setup.Seats[i].Style = p.Level, p.Style
	}
	return c, nil
}

// resumeHosted leaves as many seats to people as --players says, or else as had them.
// They are the host's own, then the other people's, then the computers'.
func (m *matchFlags) resumeHosted(ctx context.Context, e *env, flags *flag.FlagSet, path string, players int) (match.Config, error) {
	c, err := m.resume(ctx, e, flags, path)
	if err != nil {
		return c, err
	}
	if c.Past.Outcome().Over {
		return c, errors.New("that match is over")
	}
	if c.Seat == view.Everyone {
		c.Seat = 0
	}
	seats, recorded := c.Setup.Seats, c.Past.Setup.Seats
	queue := []int{int(c.Seat)}
	for _, computers := range []bool{false, true} {
		if _, ok := given(flags, "players"); computers && !ok {
			players = len(queue)
			if _, ok := given(flags, "ai"); ok {
				players = max(1, len(seats)-len(m.computers))
			}
		}
		for i, seat := range seats {
			if i != int(c.Seat) && seat.Computer == computers {
				queue = append(queue, i)
			}
		}
	}
	if players > len(seats) || m.computers != nil && players+len(m.computers) != len(seats) {
		return c, usagef("the record has %d seats, not %d", len(seats), players+len(m.computers))
	}
	if err := c.Past.Fog(time.Now()).Allows(c.Seat, players); err != nil {
		return c, err
	}
	if err := online.OpenData(e.dataDir, "").CheckVacant(c.Past); err != nil {
		return c, err
	}
	c.Setup.Alone(view.Everyone)
	for _, i := range queue[:players] {
		seats[i].Computer, seats[i].Name = false, recorded[i].Name
	}
	slices.Sort(queue[players:])
	for n, p := range m.computers {
		seat := &seats[queue[players+n]]
		seat.Level, seat.Style = p.Level, p.Style
	}
	return c, nil
}

// isRecord tells a record from a map, even one that is damaged or has lost its extension.
func isRecord(path string) bool {
	if strings.EqualFold(filepath.Ext(path), record.Extension) {
		return true
	}
	data, err := library.ReadFile(path)
	return err == nil && record.Sniff(data)
}

// prepareRecord has the window open a record.
func prepareRecord(l *launch.Options, e *env, flags *flag.FlagSet, m *matchFlags) (err error) {
	path := m.mapName
	if name, ok := given(flags, "skirmish", "map"); ok {
		return usagef("--%s does not go with a record", name)
	}
	m.mapName = ""
	if err = prepareTitle(l, e, flags, m); err == nil {
		l.RecordingName = filepath.Base(path)
		l.Recording, err = readRecord(path)
	}
	return err
}
