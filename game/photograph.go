package game

import (
	"image"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/siege"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// Photo describes a screenshot of a match. Unless it is a siege or has a
// world, that is one of hard computer players on all starts, seen without fog.
type Photo struct {
	Name, Map     string
	Width, Height int // pixels
	Seed          uint64
	Second        fixed.Tick // of game time
	Zoom          float64    // points to a cell; 0 shows the whole map

	// Siege asks for the title's battle, so many times as wide, through the besieger's eyes.
	Siege int32

	// World is a snapshot of a duel, in whose first seat the player gives the Opening.
	World   []byte
	Opening []order.Command
	Look    fixed.Vec
	Select  order.UnitID
}

// Photograph opens the window, plays each photo's match to its moment, and hands the screen to keep.
// dataDir should hold no settings, so that the pictures do not depend on them.
func Photograph(photos []Photo, dataDir string, keep func(Photo, image.Image) error) error {
	a, err := newApp(cli.Launch{DataDir: dataDir, Rules: assets.Rules()}, speaker.NewMixer(1))
	if err != nil {
		return err
	}
	a.settings.Hints, a.saved.Hints = false, false
	return run(a, &photographer{window: window{app: a, started: time.Now()}, photos: photos, keep: keep})
}

// photographer is the window with a script in place of the player.
type photographer struct {
	window
	photos []Photo
	keep   func(Photo, image.Image) error
	err    error

	battle  *battle
	opening []order.Command
	drawn   int // frames since the match stopped at the photo's moment
}

// settleFrames lets the ground's close-up tiles be painted.
const settleFrames = 24

func (p *photographer) Update() error {
	a := p.app
	switch {
	case p.err != nil:
		return p.err
	case len(a.problems) > 0:
		return a.problems[0].err
	case len(p.photos) == 0:
		return ebiten.Termination
	case p.battle == nil:
		return p.begin(p.photos[0])
	}
	a.frame(widget.Input{Now: time.Since(p.started), X: -1, Y: -1, Unfocused: true})
	b, photo := p.battle, p.photos[0]
	if !b.view.ready() {
		return nil
	}
	for _, c := range p.opening {
		b.view.runner.Submit(c)
	}
	p.opening = nil
	if !b.menuPaused && b.status.Tick >= photo.Second*fixed.Second {
		b.menuPaused = true // which hides the notice
		b.view.runner.Pause(true)
	}
	if p.drawn == 0 {
		p.compose(photo)
	}
	return nil
}

func (p *photographer) begin(photo Photo) error {
	// Scorch marks, tracks and smoke come only from the frames that are seen.
	const seen = 20 * fixed.Second
	field, err := maps.Open(photo.Map)
	if err != nil {
		return err
	}
	config := match.Config{Setup: match.Setup{Rules: p.app.launch.Rules, Map: field, Seed: photo.Seed}}
	for i := range field.Starts {
		config.Setup.Seats = append(config.Setup.Seats, match.Seat{Team: order.Team(i), Colour: uint8(i), Computer: true, Level: ai.Hard})
	}
	var options match.Options
	switch {
	case photo.World != nil:
		config.Setup.World, config.Setup.Seats[0].Computer, p.opening = photo.World, false, photo.Opening
	case photo.Siege > 0:
		plan, err := siege.Stage(p.app.launch.Rules, field, photo.Seed, photo.Siege)
		if err != nil {
			return err
		}
		config, p.opening = plan.Config, plan.Opening
	default:
		options.HurryTo = max(0, photo.Second*fixed.Second-seen)
	}
	ebiten.SetWindowSize(photo.Width, photo.Height)
	ebiten.SetWindowPosition(0, 0)
	p.app.play(config, nil)
	if p.battle, _ = p.app.scene.(*battle); p.battle != nil {
		p.battle.options = options
	}
	return nil
}

// compose aims the camera, and selects what a player would have selected.
func (p *photographer) compose(photo Photo) {
	b, at := p.battle, photo.Look
	if photo.Siege > 0 {
		at = p.thickOfBattle()
	}
	if photo.Select != 0 && !slices.Contains(b.control.Selection(), photo.Select) {
		b.control.Update(control.Input{Pointer: control.Pointer{Unit: photo.Select}, Left: control.Button{Pressed: true, Released: true}})
	}
	b.view.camera.SetZoom(photo.Zoom)
	b.view.camera.LookAt(camera.PlaceOf(at))
}

// thickOfBattle returns the middle of the thickest crowd of damaged units.
func (p *photographer) thickOfBattle() (best fixed.Vec) {
	const reach = 14 * fixed.Cell
	var hurt []fixed.Vec
	for _, u := range p.battle.frame().Units {
		if u.Health < p.app.launch.Rules.Type(u.Type).Health {
			hurt = append(hurt, u.Pos)
		}
	}
	var most int64
	for _, centre := range hurt {
		var sum fixed.Vec
		var n int64
		for _, other := range hurt {
			if other.Within(centre, reach) {
				sum, n = sum.Add(other), n+1
			}
		}
		if n > most {
			best, most = sum.Scale(1, n), n
		}
	}
	return best
}

// Draw draws only once the match stands still, since that is slow without a graphics card.
func (p *photographer) Draw(screen *ebiten.Image) {
	if p.battle == nil || !p.battle.status.Paused && p.battle.status.Phase != match.Over {
		return
	}
	p.app.draw(screen)
	if p.drawn++; p.drawn < settleFrames {
		return
	}
	picture := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(picture.Pix)
	p.err = p.keep(p.photos[0], picture)
	p.battle.exit(p.app)
	p.photos, p.battle, p.drawn = p.photos[1:], nil, 0
}
