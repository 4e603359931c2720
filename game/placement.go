package game

import (
	"cmp"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/render/widget"
)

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
