// Package game is the window. It runs the app under Ebitengine, and passes on what the
// system has to say: input, sizes, dropped files and the wish to close.
//
// The screens are in its internal packages. Package app has what they share, menus all
// that comes before a match, battle a match being played, and replay one being watched.
package game

import (
	"context"
	"time"

	"github.com/ackack-rts/ackack/game/internal/bake"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/menus"
	"github.com/ackack-rts/ackack/render/speaker"
)

// Open runs the window until it is closed, or ctx ends. It is a [launch.Window], and can be called once.
func Open(ctx context.Context, opts launch.Options) (client.Match, error) {
	if opts.FrameBench != nil {
		return nil, windowFailure(benchFrames(ctx, opts.FrameBench))
	}
	a, err := app.New(opts, speaker.Open(bake.Sounds))
	if err != nil {
		return nil, err
	}
	m, err := menus.Open(a)
	if err != nil {
		return nil, err
	}
	w := &window{app: a, menus: m, closing: ctx.Done(), started: time.Now()}
	err = w.run()
	m.End()
	return m.Launched(), windowFailure(err)
}
