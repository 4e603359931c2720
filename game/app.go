package game

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/library"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/store"
	"github.com/ackack-rts/ackack/internal/sound"
	"github.com/ackack-rts/ackack/internal/speaker"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/sim/rules"
)

// scene is one screen of the game.
type scene interface {
	// update describes the screen for one frame, and acts on what the player did.
	update(a *app)
	// stage returns the match that is seen behind it, if any.
	stage(a *app) *stage
	// leave is called when the program ends during the scene.
	leave(a *app)
}

// app is what the scenes share.
type app struct {
	launch   cli.Launch
	ui       *widget.UI
	sound    *speaker.Mixer
	store    *store.Store
	settings store.Settings
	saved    store.Settings

	width, height int     // pixels
	display       float64 // the display's own scale
	now, elapsed  time.Duration
	cursor        ebiten.CursorShapeType

	scene    scene
	options  *options // the settings dialog, while it is open
	guide    *guide   // likewise
	problems []problem
	drawn    bool // a frame has been
	calls    int  // that the last frame made to draw
	quitting bool

	staysUpright bool // the player will not turn the phone

	rest      rest
	timings   timings
	records   records
	finder    online.Finder // while the list of games shows
	backdrop  backdrop
	shelf     mapShelf
	sprites   []spriteSet
	keyNames  keyNames
	layout    layout
	bindings  bindings
	rulesName string            // of a rules file that was dropped
	skirmish  *skirmish         // as it was set up last
	launched  *battle           // the match that the command line asked for
	closing   []<-chan struct{} // what the program waits for before it ends
}

// problem is an error that the player has yet to acknowledge.
type problem struct {
	title string
	err   error
}

func newApp(launch cli.Launch, mixer *speaker.Mixer) (*app, error) {
	ui, err := widget.New()
	if err != nil {
		return nil, err
	}
	a := &app{launch: launch, ui: ui, sound: mixer, display: 1, scene: &title{}, keyNames: keyNames{}, layout: layout{}}
	a.store, a.settings, err = store.Open(launch.DataDir)
	a.saved, a.records.library = a.settings, library.Open(launch.DataDir)
	a.report("Settings", err)
	a.bindings, err = bindingsFrom(a.settings.Keys)
	a.report("Settings", err)
	a.applyVolumes()
	return a, a.begin()
}

// frame runs the whole interface once. It needs no window.
func (a *app) frame(in widget.Input) {
	const longestStep = 250 * time.Millisecond // so that a hitch does not fling the camera
	a.now, a.elapsed = in.Now, min(in.Now-a.now, longestStep)
	a.cursor = ebiten.CursorShapeDefault
	a.rest.notice(&in, a.width, a.height)
	if a.layout.learn(in.Taught) || in.Unfocused != a.ui.Input().Unfocused {
		clear(a.keyNames) // the layout may be another when the player comes back
	}
	a.ui.Begin(in, a.width, a.height, a.scale())
	if in.Hit(ebiten.KeyF11) || in.Alt && in.Hit(ebiten.KeyEnter) {
		a.settings.FullScreen = !a.settings.FullScreen
		a.ui.Key(ebiten.KeyEnter)
		a.save()
	}
	a.applyControls(a.ui.Input())
	a.takeDroppedMap()
	a.scene.update(a)
	if a.options != nil {
		a.options.update(a)
	}
	if a.guide != nil {
		a.guide.update(a)
	}
	a.records.update(a)
	a.showProblem()
	a.showUpright()
	a.explainCrash()
	a.ui.End()
	if a.ui.Clicked() {
		a.sound.Play(sound.Click)
	}
	a.cursor = max(a.cursor, a.ui.Cursor())
	a.quitting = a.quitting || a.reachedLimit()
}

func (a *app) draw(screen *ebiten.Image) {
	if s := a.scene.stage(a); s != nil && s.ready() {
		s.draw(screen)
		a.calls = s.field.Calls()
	} else {
		screen.Fill(widget.Night)
		a.calls = 1
	}
	a.ui.Draw(screen)
	a.calls += a.ui.Calls()
	a.drawn = true
}

// show goes on to another scene.
func (a *app) show(s scene) {
	a.scene, a.options = s, nil
	a.closeGuide()
	a.stopFinding()
	a.ui.Reset()
}

// report shows an error in a dialog, if there is one, and says whether there was.
func (a *app) report(title string, err error) bool {
	if err == nil {
		return false
	}
	if !slices.ContainsFunc(a.problems, func(p problem) bool { return p.err.Error() == err.Error() }) {
		a.problems = append(a.problems, problem{title, err})
	}
	return true
}

func (a *app) showProblem() {
	if len(a.problems) == 0 {
		return
	}
	u, p := a.ui, a.problems[0]
	footer := message(u, p.title, sentence(p.err.Error()))
	if u.Button(footer.CutRight(buttonWidth, 0), "OK", widget.Primary) || u.Key(ebiten.KeyEscape) {
		a.problems = a.problems[1:]
	}
	u.Focus("OK")
}

const buttonWidth = 150

// message opens a dialog that fits its text, and returns the row for its buttons.
func message(u *widget.UI, title, text string) widget.Rect {
	const width = 540
	height := u.Height(text, width-2*widget.Pad, widget.Body())
	r := u.Dialog(title, width, widget.SheetChrome+height+widget.Pad+widget.RowHeight)
	footer := r.CutBottom(widget.RowHeight, widget.Gap)
	u.Paragraph(&r, text, widget.Body(), 0)
	return footer
}

// sentence makes an error's text fit to stand alone.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if word, _, _ := strings.Cut(text, " "); size > 0 && !strings.ContainsAny(word, "./\\") { // a path or an address stays as it is
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if text == "" || strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

// save stores the settings if they have changed.
func (a *app) save() {
	if !reflect.DeepEqual(a.settings, a.saved) {
		a.saved = a.settings
		a.report("Settings", a.store.Save(a.settings))
	}
}

func (a *app) applyVolumes() {
	s := a.settings
	a.sound.SetVolumes(speaker.Volumes{Master: float64(s.Volume) / 100, Effects: float64(s.Effects) / 100, Music: float64(s.Music) / 100})
}

// pixels returns a length in points as whole pixels.
func (a *app) pixels(points float64) int { return max(1, int(math.Round(points*a.ui.Pixels()))) }

type spriteSet struct {
	rules   *rules.Rules
	sprites *render.Sprites
}

// spritesFor returns the art of a set of rules. Rules that a host has sent are
// usually equal to the ones at hand, whose art is baked already.
func (a *app) spritesFor(r *rules.Rules) (*render.Sprites, error) {
	for _, set := range a.sprites {
		if reflect.DeepEqual(set.rules, r) {
			return set.sprites, nil
		}
	}
	sprites, err := render.NewSprites(r)
	if err == nil {
		if len(a.sprites) == 2 { // no battlefield is open, so either may go
			a.sprites[1].sprites.Close()
			a.sprites = a.sprites[:1]
		}
		a.sprites = append(a.sprites, spriteSet{r, sprites})
	}
	return sprites, err
}
