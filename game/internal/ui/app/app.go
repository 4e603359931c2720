// Package app is what all scenes share: the settings, the sound, the library of records,
// work in the background, and the order of a frame.
//
// It owns no rule of the game. A match runs on its own goroutine; a scene takes its
// frames, and sends it commands. Each frame of the interface is a function of the
// input as a value, so the scenes are tested without a display.
package app

import (
	"math"
	"reflect"
	"runtime"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/client/engine"
	"github.com/ackack-rts/ackack/game/internal/input/keymap"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/render/widget"
)

// InBrowser says that this is the build for a page.
const InBrowser = runtime.GOOS == "js"

// App is what the scenes share. Only the window's goroutine may use it.
type App struct {
	Launch     launch.Options
	Engine     client.Engine
	UI         *widget.UI
	Sound      *speaker.Mixer
	Store      *store.Store
	Settings   store.Settings
	Keys       *keymap.Keyboard
	Library    *library.Library
	Blueprints *Blueprints
	Sprites    *Sprites
	Go         Router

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
	Timings      Timings

	scene        Scene
	dialog       Dialog // or nil
	problems     []problem
	tasks        tasks
	throttle     throttle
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
	a := &App{Launch: opts, Engine: engine.New(), UI: ui, Sound: mixer, Sprites: new(Sprites), Display: 1}
	a.Library = library.Open(opts.DataDir)
	a.Store, a.Settings, err = store.Open(opts.DataDir)
	a.saved = a.Settings
	a.ShowError("settings.title", err)
	a.Keys, err = keymap.New(a.Settings.Keys)
	a.ShowError("settings.title", err)
	a.Blueprints = openBlueprints(a)
	a.ApplyVolumes()
	return a, nil
}

// Frame runs the whole interface once. It needs no window.
func (a *App) Frame(in widget.Input) {
	const longestStep = 250 * time.Millisecond // so that a hitch does not fling the camera
	a.Elapsed = min(in.Now-a.Now, longestStep)
	a.Now = in.Now
	a.Cursor = ebiten.CursorShapeDefault
	a.throttle.notice(&in, a.Width, a.Height)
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

// Save stores the settings if they have changed, and tells if they could not be.
func (a *App) Save() {
	a.store()
	a.ShowError("settings.title", a.unsaved)
	a.unsaved = nil
}

// SaveEdits is for each frame of a screen that changes the settings: a page may be reloaded at any moment.
// It waits for a drag to end, and leaves the telling of a failure to [App.Save].
func (a *App) SaveEdits() {
	if !a.UI.Input().Left.Down {
		a.store()
	}
}

func (a *App) store() {
	if !reflect.DeepEqual(&a.Settings, &a.saved) {
		a.saved = a.Settings
		a.unsaved = a.Store.Save(a.Settings)
	}
}

// ApplyVolumes passes those of the settings to the mixer.
func (a *App) ApplyVolumes() {
	master, effects, music := float64(a.Settings.Volume), float64(a.Settings.Effects), float64(a.Settings.Music)
	a.Sound.SetVolumes(speaker.Volumes{Master: master / 100, Effects: effects / 100, Music: music / 100})
}

// GraphicsLevels has the setting for each of the renderer's details.
func GraphicsLevels() []store.Graphics {
	return []store.Graphics{render.High: store.High, render.Medium: store.Medium, render.Low: store.Low}
}

// Quality is what the settings ask of the renderer.
func (a *App) Quality() render.Quality {
	detail := max(0, slices.Index(GraphicsLevels(), a.Settings.Graphics))
	return render.Quality{Detail: render.Detail(detail), Calm: !a.Settings.Shake}
}

// Graduate ends the offer of the tutorial, and the hints for first steps.
func (a *App) Graduate() {
	a.Settings.Newcomer = false
	a.Save()
}

// PlayerName is the one in the settings, fit to be shown.
func (a *App) PlayerName() string { return lobby.CleanName(a.Settings.Name) }

// Player is who hosts or joins from this window.
func (a *App) Player() online.Player {
	return online.Player{
		Name: a.PlayerName(), Record: a.Sink(""), Data: online.OpenData(a.Launch.DataDir, ""),
		Page: a.Launch.PageHost, Server: a.Settings.Server, Find: a.Launch.Find,
	}
}

// Scene is one screen of the game.
type Scene interface {
	// Update describes the screen for one frame, and acts on what the player did.
	Update(a *App)
	// Scenery returns the match that is seen behind it, if any.
	Scenery() *Viewport
	// Leave is called when the scene is ended from outside: by a file that is opened, or by the program's end.
	Leave(a *App)
}

// Dialog is a dialog that any scene can open.
type Dialog interface {
	// Update describes it for one frame, and reports whether it stays open.
	Update(a *App) (open bool)
	// Dismiss is called once, however it closes.
	Dismiss(a *App)
}

// DialogFunc is a [Dialog] that has nothing to do on closing.
type DialogFunc func() (open bool)

// Update calls f.
func (f DialogFunc) Update(*App) bool { return f() }

// Dismiss does nothing.
func (DialogFunc) Dismiss(*App) {}

// Router leads out of a match or a replay, whose packages know nothing of the menus.
type Router interface {
	// Title shows the first screen.
	Title()
	// Records shows the list of saves and replays.
	Records()
	// EasySkirmish shows the set-up of a skirmish, with easy opponents.
	EasySkirmish()
	// Play starts a solo match.
	Play(client.Config)
	// Watch leaves the scene for a replay.
	Watch(*record.Match)
	// Host shows the form that opens a lobby for a saved match.
	Host(saved client.Config)
	// Rematch shows the lobby that follows a network match.
	Rematch(*online.Session)
}

// Show goes on to another scene.
func (a *App) Show(s Scene) {
	a.Open(nil)
	a.scene = s
	a.UI.Reset()
}

// Scene returns the one that shows.
func (a *App) Scene() Scene { return a.scene }

// Open shows a dialog in place of any other, or with nil none.
func (a *App) Open(d Dialog) {
	if a.dialog != nil {
		a.dialog.Dismiss(a)
	}
	a.dialog = d
}

// HasDialog reports whether one is open.
func (a *App) HasDialog() bool { return a.dialog != nil }
