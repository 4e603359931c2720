// Package app is what all scenes share: the settings, the sound, the library of records,
// work in the background, and the order of a frame.
//
// It owns no rule of the game. A match runs on its own goroutine; a scene takes its
// frames, and sends it commands. Each frame of the interface is a function of the
// input as a value, so the scenes are tested without a display.
package app

import (
	"math"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/client/engine"
	"github.com/ackack-rts/ackack/game/internal/input/keymap"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/render/widget"
)

// InBrowser says that this is the build for a page.
const InBrowser = runtime.GOOS == "js"

// App is what the scenes share. Only the window's goroutine may use it, but for [App.Post].
type App struct {
	Launch   launch.Options
	Engine   client.Engine
	UI       *widget.UI
	Sound    *speaker.Mixer
	Store    *store.Store
	Settings store.Settings
	Keys     *keymap.Keyboard
	Library  *library.Library
	Sprites  *Sprites
	Go       Router

	// The window sets these before each frame.
	Width, Height int     // pixels
	Display       float64 // the display's own scale
	Minimised     bool

	// And it reads these after it.
	Cursor   ebiten.CursorShapeType
	Quitting bool
	Calls    int  // that the last frame made to draw
	Drawn    bool // a frame has been

	Now, Elapsed time.Duration
	// Resumed is the record that the latest match went on from.
	Resumed *record.Match
	Timings Timings

	scene        Scene
	dialog       Dialog // or nil
	problems     []problem
	tasks        tasks
	rest         rest
	saved        store.Settings    // or tried to be
	unsaved      error             // why not, until the player is told
	staysUpright bool              // the player will not turn the phone
	closing      []<-chan struct{} // what the program waits for before it ends
}

// New reads the settings, and returns an app that is yet to be given its router and its first scene.
func New(opts launch.Options, mixer *speaker.Mixer) (*App, error) {
	ui, err := widget.New()
	if err != nil {
		return nil, err
	}
	a := &App{Launch: opts, Engine: engine.New(), UI: ui, Sound: mixer, Library: library.Open(opts.DataDir), Sprites: new(Sprites), Display: 1}
	a.Store, a.Settings, err = store.Open(opts.DataDir)
	a.saved = a.Settings
	a.Report("Settings", err)
	a.Keys, err = keymap.New(a.Settings.Keys)
	a.Report("Settings", err)
	a.ApplyVolumes()
	return a, nil
}

// Frame runs the whole interface once. It needs no window.
func (a *App) Frame(in widget.Input) {
	const longestStep = 250 * time.Millisecond // so that a hitch does not fling the camera
	a.Now, a.Elapsed = in.Now, min(in.Now-a.Now, longestStep)
	a.Cursor = ebiten.CursorShapeDefault
	a.rest.notice(&in, a.Width, a.Height)
	a.Keys.Notice(&in)
	a.UI.Begin(in, a.Width, a.Height, a.scale())
	if in.Hit(ebiten.KeyF11) || in.Alt && in.Hit(ebiten.KeyEnter) {
		a.Settings.FullScreen = !a.Settings.FullScreen
		a.UI.Key(ebiten.KeyEnter)
		a.Save()
	}
	a.scene.Update(a)
	if a.dialog != nil && !a.dialog.Update(a) {
		a.Open(nil)
	}
	a.tasks.update(a.UI)
	a.showProblem()
	a.showUpright()
	a.explainCrash()
	a.UI.End()
	if a.UI.Clicked() {
		a.Sound.Play(sound.Click)
	}
	a.Cursor = max(a.Cursor, a.UI.Cursor())
}

// Draw paints the frame that was described last.
func (a *App) Draw(screen *ebiten.Image) {
	if s := a.scene.Scenery(); s != nil && s.Ready() {
		s.draw(screen)
		a.Calls = s.Field.Calls()
	} else {
		screen.Fill(widget.Night)
		a.Calls = 1
	}
	a.UI.Draw(screen)
	a.Calls += a.UI.Calls()
	a.Drawn = true
}

// Pixels returns a length in points as whole pixels.
func (a *App) Pixels(points float64) int { return max(1, int(math.Round(points*a.UI.Pixels()))) }
