// Package game is the window. It runs the app under Ebitengine, and passes on what the
// system has to say: input, sizes, dropped files and the wish to close.
//
// The screens are in its internal packages. Package app has what they share, menus all
// that comes before a match, battle a match being played, and replay one being watched.
package game

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/bake"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/menus"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/sim/msg"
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

// windowFailure explains why the window ended with err, which may be nil. Ebitengine
// has no error values for what a computer lacks, so that is known by its words.
func windowFailure(err error) error {
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(err.Error(), phrase) })
	}
	switch {
	case err == nil:
		return nil
	case says("no window system is available"):
		return msg.Error("window.no_display")
	case says("failed to open display"):
		return msg.Error("window.display_refused", msg.Text("Display", os.Getenv("DISPLAY")))
	case says("failed to load any of [libX11"):
		return msg.Error("window.no_x11")
	case says("failed to load libGL"):
		return msg.Error("window.no_gl")
	case says("failed to choose graphics drivers"): // Windows and macOS try their own first, and say why each failed
		return msg.Wrap(err, "window.no_driver")
	case says("glfw: egl: ", "glfw: glx: ", "glfw: wgl: ", "the requested API"):
		return msg.Wrap(err, "window.old_gl")
	}
	return msg.Wrap(err, "window.failed")
}
