// Package game is the window: the menus, the lobby, and the match as a player sees and commands it.
//
// It owns no rule of the game. A match runs on its own goroutine; the window
// takes its frames, and sends it commands. Each frame of the interface is a
// function of the input as a value, so the scenes are tested without a display.
package game

import (
	"context"
	"image"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/web/page"
	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/realtime"
	"github.com/ackack-rts/ackack/internal/speaker"
	"github.com/ackack-rts/ackack/internal/widget"
)

const inBrowser = runtime.GOOS == "js"

// Open runs the window until it is closed, or ctx ends. It is a [cli.Window], and can be called once.
func Open(ctx context.Context, launch cli.Launch) (*realtime.Runner, error) {
	if launch.FrameBench != nil {
		return nil, windowFailure(benchFrames(ctx, launch.FrameBench))
	}
	a, err := newApp(launch, speaker.Open())
	if err != nil {
		return nil, err
	}
	err = run(a, &window{app: a, closing: ctx.Done(), started: time.Now()})
	if a.launched != nil && launch.Skirmish != nil {
		return a.launched.view.runner, err
	}
	return nil, err
}

func run(a *app, w scaledGame) error {
	ebiten.SetWindowTitle("AckAck")
	ebiten.SetWindowIcon([]image.Image{widget.WindowIcon(16), widget.WindowIcon(32), widget.WindowIcon(48), widget.WindowIcon(128)})
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowSizeLimits(leastWidth, leastHeight, -1, -1)
	ebiten.SetTPS(ebiten.SyncWithFPS) // one Update for each Draw: the interface answers at the display's rate
	ebiten.SetScreenClearedEveryFrame(false)
	place := placeWindow(a)
	if inBrowser { // a page may fill the screen only when the player asks just then
		a.settings.FullScreen, a.saved.FullScreen = false, false
	}

	watched := &watchedGame{scaledGame: w, after: func() { place.follow(a.now) }}
	err := ebiten.RunGameWithOptions(watched, &ebiten.RunGameOptions{X11ClassName: "AckAck", X11InstanceName: "ackack"})
	watched.standAsideIfDying()
	place.keep(a)
	a.end()
	return windowFailure(err)
}

// window is the app as Ebitengine runs it.
type window struct {
	app     *app
	closing <-chan struct{}
	devices widget.Devices
	started time.Time

	// The system can change full screen too, so only a change on either side is passed to the other.
	wantedFull, wasFull bool
}

func (w *window) LayoutF(width, height float64) (float64, float64) {
	a := w.app
	a.display = 1
	if monitor := ebiten.Monitor(); monitor != nil {
		a.display = monitor.DeviceScaleFactor()
	}
	a.width, a.height = max(1, wholePixels(width*a.display)), max(1, wholePixels(height*a.display))
	return float64(a.width), float64(a.height)
}

// Layout is required by the interface, but LayoutF is called in its place.
func (w *window) Layout(width, height int) (int, int) { return width, height }

func (w *window) Update() error {
	a := w.app
	select {
	case <-w.closing:
		return ebiten.Termination
	default:
	}
	if files := ebiten.DroppedFiles(); files != nil {
		a.drop(files)
	}
	if !inBrowser { // which has its own ways to spare a hidden page
		a.rest.minimised = !ebiten.IsFocused() && ebiten.IsWindowMinimized()
	}
	in := w.devices.Read(time.Since(w.started))
	start := a.timings.start()
	a.frame(in)
	a.timings.updated(start)
	a.report("Clipboard", w.devices.Serve(a.ui))
	probe(a)
	followDisplay()
	page.SetAtStake(a.atStake())
	ebiten.SetCursorShape(a.cursor)
	if a.settings.Vsync != ebiten.IsVsyncEnabled() {
		ebiten.SetVsyncEnabled(a.settings.Vsync)
	}
	if full := ebiten.IsFullscreen(); full != w.wasFull {
		w.wasFull, w.wantedFull, a.settings.FullScreen = full, full, full
	} else if a.settings.FullScreen != w.wantedFull {
		w.wantedFull = a.settings.FullScreen
		ebiten.SetFullscreen(w.wantedFull)
	}
	if a.quitting {
		return ebiten.Termination
	}
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	a := w.app
	first := !a.drawn
	if !first && !a.rest.due(a) {
		if !inBrowser {
			time.Sleep(a.rest.nap(a.now))
		}
		return
	}
	start := a.timings.start()
	a.draw(screen)
	if a.timings.drew(start); first {
		page.Reveal()
	}
}

// atStake reports whether the player is in a match that is still open.
func (a *app) atStake() bool {
	b, ok := a.scene.(*battle)
	return ok && (b.view.ready() && b.playing() || !b.view.ready() && !b.solo)
}
