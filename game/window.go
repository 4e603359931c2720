package game

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/web/page"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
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

const (
	leastWidth, leastHeight = widget.MinWidth / 2, widget.MinHeight / 2
	// titleBar is the room that is left above a window, so that it can be grabbed.
	titleBar = 32
	// lookEvery is how often the window's place is noted. Once it has closed, it is too late to ask.
	lookEvery = 200 * time.Millisecond
)

// placement opens the window where it stood last, and follows it from there.
type placement struct {
	remembered  bool // not in a browser, and not at a size that the command line asked for
	opened, now store.Placement
	looked      time.Duration
}

func placeWindow(a *app.App) *placement {
	p := &placement{remembered: !app.InBrowser && a.Launch.Width == 0}
	width, height := firstSize()
	ebiten.SetWindowSize(cmp.Or(a.Launch.Width, width), cmp.Or(a.Launch.Height, height))
	if !p.remembered || ebiten.Monitor() == nil {
		return p
	}
	last := a.Store.Placement()
	if last == (store.Placement{}) {
		p.now = store.Placement{Width: width, Height: height}
		return p
	}
	if named := monitorsNamed(last.Monitor); last.Nth >= 0 && last.Nth < len(named) {
		ebiten.SetMonitor(named[last.Nth])
	}
	width, height = ebiten.Monitor().Size()
	p.opened, p.now = last, onScreen(last, width, height)
	ebiten.SetWindowSize(p.now.Width, p.now.Height)
	ebiten.SetWindowPosition(p.now.X, p.now.Y)
	if last.Maximised {
		ebiten.MaximizeWindow()
	}
	return p
}

// firstSize is most of the monitor, in the proportions 16:9.
func firstSize() (width, height int) {
	width = 1280
	if monitor := ebiten.Monitor(); monitor != nil {
		w, h := monitor.Size()
		width = max(min(w, widget.MinWidth), min(w*85/100, h*85/100*16/9), leastWidth)
	}
	return width, max(width*9/16, min(width, widget.MinWidth)*widget.MinHeight/widget.MinWidth)
}

// onScreen shrinks and moves a window as little as puts all of it on a monitor of that size.
func onScreen(p store.Placement, width, height int) store.Placement {
	p.Width = max(leastWidth, min(p.Width, width))
	p.Height = max(leastHeight, min(p.Height, height-titleBar))
	p.X = max(0, min(p.X, width-p.Width))
	p.Y = max(titleBar, min(p.Y, height-p.Height))
	return p
}

func monitorsNamed(name string) []*ebiten.MonitorType {
	return slices.DeleteFunc(ebiten.AppendMonitors(nil), func(m *ebiten.MonitorType) bool { return m.Name() != name })
}

// follow is called in each frame.
func (p *placement) follow(now time.Duration) {
	if !p.remembered || now-p.looked < lookEvery {
		return
	}
	p.looked = now
	monitor := ebiten.Monitor()
	if monitor == nil || ebiten.IsFullscreen() || ebiten.IsWindowMinimized() {
		return
	}
	p.now.Monitor, p.now.Nth = monitor.Name(), slices.Index(monitorsNamed(monitor.Name()), monitor)
	p.now.Maximised = ebiten.IsWindowMaximized()
	if !p.now.Maximised {
		p.now.X, p.now.Y = ebiten.WindowPosition()
		p.now.Width, p.now.Height = ebiten.WindowSize()
	}
}

func (p *placement) keep(a *app.App) {
	if p.looked > 0 && p.now != p.opened {
		_ = a.Store.KeepPlacement(p.now) // the window is gone, and the next one opens in the middle
	}
}
