package game

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/web/page"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/menus"
	"github.com/ackack-rts/ackack/render/widget"
)

// window is the app as Ebitengine runs it.
type window struct {
	app      *app.App
	menus    *menus.Menus
	place    *placement
	midFrame bool // one was begun and not finished
	closing  <-chan struct{}
	devices  widget.Devices
	started  time.Time

	// The system can change full screen too, so only a change on either side is passed to the other.
	wantedFull, wasFull bool
}

func (w *window) run() error {
	a := w.app
	ebiten.SetWindowTitle("AckAck")
	icon := widget.WindowIcon
	ebiten.SetWindowIcon([]image.Image{icon(16), icon(32), icon(48), icon(128)})
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowSizeLimits(leastWidth, leastHeight, -1, -1)
	ebiten.SetTPS(ebiten.SyncWithFPS) // one Update for each Draw: the interface answers at the display's rate
	ebiten.SetScreenClearedEveryFrame(false)
	w.place = placeWindow(a)
	if app.InBrowser { // a page may fill the screen only when the player asks just then
		a.Settings.FullScreen = false
	}

	err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "AckAck", X11InstanceName: "ackack"})
	w.blockIfPanicking()
	w.place.keep(a)
	return err
}

// blockIfPanicking never returns if a frame has panicked. Ebitengine's loop ends as usual while
// that panic unwinds. To go on would resign the match, and could exit before the crash is logged.
func (w *window) blockIfPanicking() {
	if w.midFrame {
		select {}
	}
}

func (w *window) LayoutF(width, height float64) (float64, float64) {
	a := w.app
	a.Display = 1
	if monitor := ebiten.Monitor(); monitor != nil {
		a.Display = monitor.DeviceScaleFactor()
	}
	a.Width, a.Height = max(1, wholePixels(width*a.Display)), max(1, wholePixels(height*a.Display))
	return float64(a.Width), float64(a.Height)
}

// Layout is required by the interface, but LayoutF is called in its place.
func (w *window) Layout(width, height int) (int, int) { return width, height }

func (w *window) Update() error {
	w.midFrame = true
	w.update()
	w.midFrame = false
	if w.app.Quitting || w.menus.ReachedLimit() || !kit.IsOpen(w.closing) {
		return ebiten.Termination
	}
	return nil
}

func (w *window) update() {
	a := w.app
	if files := ebiten.DroppedFiles(); files != nil {
		w.menus.Drop(files)
	}
	if !app.InBrowser { // which has its own ways to spare a hidden page
		a.Minimised = !ebiten.IsFocused() && ebiten.IsWindowMinimized()
	}
	in := w.devices.Read(time.Since(w.started))
	start := a.Timings.Start()
	a.Frame(in)
	a.Timings.Updated(start)
	a.ShowError("window.clipboard", w.devices.Serve(a.UI))
	probe(a)
	followDisplay()
	page.SetAtStake(w.menus.AtStake())
	ebiten.SetCursorShape(a.Cursor)
	w.applySettings()
	w.place.follow(a.Now)
}

func (w *window) applySettings() {
	a := w.app
	if a.Settings.Vsync != ebiten.IsVsyncEnabled() {
		ebiten.SetVsyncEnabled(a.Settings.Vsync)
	}
	if full := ebiten.IsFullscreen(); full != w.wasFull {
		w.wasFull, w.wantedFull, a.Settings.FullScreen = full, full, full
	} else if a.Settings.FullScreen != w.wantedFull {
		w.wantedFull = a.Settings.FullScreen
		ebiten.SetFullscreen(w.wantedFull)
	}
}

func (w *window) Draw(screen *ebiten.Image) {
	w.midFrame = true
	w.draw(screen)
	w.midFrame = false
}

func (w *window) draw(screen *ebiten.Image) {
	a := w.app
	first := !a.Drawn
	if !first && !a.Due() {
		if !app.InBrowser {
			time.Sleep(a.Nap())
		}
		return
	}
	start := a.Timings.Start()
	a.Draw(screen)
	a.Timings.Drew(start)
	if first {
		page.Reveal()
	}
}
