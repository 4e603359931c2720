//go:build !js

package cli

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/client/engine"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/view"
)

func matchCommand() command {
	m := newMatchOptions(2)
	m.maxTicks = 3 * 60 * 60 * fixed.Second // ends a stalemate
	var recordPath, from string
	return command{
		use: "match", help: msg.New("cli.command.match"),
		flags: append(m.flags("cli.flag.match_ai"), rulesFlag(&m), recordFlag(&recordPath),
			textFlag("from", "cli.flag.from", &from)),
		run: func(ctx context.Context, e *env) (_ report, err error) {
			var c client.Config
			if from != "" {
				c, err = m.resumeAlone(ctx, e, from)
			} else {
				c.Setup, err = m.setup(ctx, e, 0)
			}
			if err != nil {
				return nil, err
			}
			return playHeadless(ctx, e, c, e.recordDestination(recordPath))
		},
	}
}

func playHeadless(ctx context.Context, e *env, c client.Config, sink record.Sink) (report, error) {
	c.Headless, c.HurryTo = true, math.MaxInt32
	running, err := engine.New().Play(c, client.Ports{Record: sink})
	if err != nil {
		return nil, err
	}
	defer running.Send(client.Leave{})
	for progress := time.Tick(5 * time.Second); ; {
		select {
		case <-progress:
			e.printTick(running.Status().Tick)
		case <-running.Done():
			return resultReport(running, &c.Setup), nil
		case <-ctx.Done():
			running.Send(client.Leave{})
			return resultReport(running, &c.Setup), errInterrupted
		}
	}
}

// resume returns the match at the end of a record, with the limit and the speed that the flags ask for.
func (m *matchOptions) resume(ctx context.Context, e *env, path string) (client.Config, error) {
	if err := e.refuse("cli.usage.not_with_from", "map", "rules", "seed", "teams"); err != nil {
		return client.Config{}, err
	}
	rec, err := readRecord(path)
	if err != nil {
		return client.Config{}, err
	}
	e.printDamage(rec)
	if !e.given["max-ticks"] && m.maxTicks != 0 {
		m.maxTicks += rec.Last()
	}
	if m.maxTicks != 0 && m.maxTicks < rec.Last() {
		return client.Config{}, msg.Error("cli.record.past_limit", msg.Int("Tick", rec.Last()))
	}
	c := client.Config{Seat: rec.Seat, Past: rec}
	c.Setup, err = engine.New().Resume(ctx, rec, rec.Last())
	c.Setup.MaxTicks = m.maxTicks
	c.Setup.Speed = m.speed
	return c, msg.Wrap(err, "cli.record.cannot_resume", msg.Text("Path", path))
}

// resumeAlone gives every seat to a computer: the one that had it, or those that --ai lists.
func (m *matchOptions) resumeAlone(ctx context.Context, e *env, path string) (client.Config, error) {
	c, err := m.resume(ctx, e, path)
	if err != nil {
		return c, err
	}
	if err := c.Past.Secrecy(time.Now()).Allows(view.Everyone, 0); err != nil {
		return c, msg.Wrap(err, "cli.record.host_instead")
	}
	c.Setup.Alone(view.Everyone)
	if !e.given["ai"] {
		return c, nil
	}
	seats := c.Setup.Seats
	if n := len(m.computers); n != len(seats) {
		return c, usageError{msg.Error("cli.usage.levels_for_record", msg.Count(n), msg.Int("Seats", len(seats)))}
	}
	for i, p := range m.computers {
		seats[i].Level, seats[i].Style = p.Level, p.Style
	}
	return c, nil
}

// resumeHosted leaves as many seats to people as --players says, or else as had them.
// They are the host's own, then the other people's, then the computers'.
func (m *matchOptions) resumeHosted(ctx context.Context, e *env, path string, players int) (client.Config, error) {
	c, err := m.resume(ctx, e, path)
	if err != nil {
		return c, err
	}
	if c.Past.Outcome().Over {
		return c, msg.Error("cli.record.over")
	}
	if c.Seat == view.Everyone {
		c.Seat = 0
	}
	seats := c.Setup.Seats
	people, computers := []int{int(c.Seat)}, []int{}
	for i, seat := range seats {
		switch {
		case i == int(c.Seat):
		case seat.Computer:
			computers = append(computers, i)
		default:
			people = append(people, i)
		}
	}
	switch {
	case e.given["players"]:
	case e.given["ai"]:
		players = max(1, len(seats)-len(m.computers))
	default:
		players = len(people)
	}
	if asked := players + len(m.computers); asked > len(seats) || e.given["ai"] && asked != len(seats) {
		return c, usageError{msg.Error("cli.usage.seats_for_record", msg.Int("Seats", len(seats)), msg.Int("Asked", asked))}
	}
	if err := c.Past.Secrecy(time.Now()).Allows(c.Seat, players); err != nil {
		return c, err
	}
	if err := online.OpenData(e.dataDir, "").CheckVacant(c.Past); err != nil {
		return c, err
	}

	c.Setup.Alone(view.Everyone)
	queue := slices.Concat(people, computers)
	people, computers = queue[:players], queue[players:]
	for _, i := range people {
		seats[i].Computer = false
		seats[i].Name = c.Past.Setup.Seats[i].Name
	}
	slices.Sort(computers)
	for n, p := range m.computers {
		seat := &seats[computers[n]]
		seat.Level, seat.Style = p.Level, p.Style
	}
	return c, nil
}
