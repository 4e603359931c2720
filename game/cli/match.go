//go:build !js

package cli

import (
	"context"
	"math"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/client/engine"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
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
