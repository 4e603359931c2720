package game

import (
	"image"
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
	"github.com/ackack-rts/ackack/sim/view"
)

// Photo describes a screenshot of a match.
type Photo struct {
	Name, Map string
	Seed      uint64
	Second    fixed.Tick // of game time
	Zoom      float64    // points to a cell; 0 shows the whole map
	Subject   Subject
}

// Subject is what a photo is of.
type Subject uint8

// The subjects.
const (
	Base  Subject = iota // the player's, as a hard computer player builds it
	Siege                // a large version of the title's battle, through the besieger's eyes
	War                  // of hard computer players on all starts, without fog
)

// Photograph opens the window, plays each photo's match to its moment, and hands the screen to keep.
// dataDir should be empty of settings, so that the pictures do not depend on them.
func Photograph(photos []Photo, width, height int, dataDir string, keep func(Photo, image.Image) error) error {
	a, err := newApp(cli.Launch{DataDir: dataDir, Width: width, Height: height, Rules: assets.Rules()}, speaker.NewMixer(1))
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
const settleFrames = 20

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
	options := match.Options{HurryTo: max(0, photo.Second*fixed.Second-seen)}
	switch photo.Subject {
	case Base:
		config.Setup.Seats[0].Computer, config.Bot = false, ai.Hard
	case Siege:
		const scale = 3
		plan, err := siege.Stage(p.app.launch.Rules, field, photo.Seed, scale)
		if err != nil {
			return err
		}
		config, options, p.opening = plan.Config, match.Options{}, plan.Opening
	case War:
	}
	p.app.play(config, nil)
	if p.battle, _ = p.app.scene.(*battle); p.battle != nil {
		p.battle.options = options
	}
	return nil
}

// compose aims the camera, and selects what a player would have selected.
func (p *photographer) compose(photo Photo) {
	b, r := p.battle, p.app.launch.Rules
	f, at := b.frame(), b.config.Setup.Map.Starts[0]
	switch photo.Subject {
	case Base:
		var best *view.Unit
		for i := range f.Units {
			if u := &f.Units[i]; u.Owner == f.Seat && r.Type(u.Type).IsFactory() && (best == nil || len(r.Type(u.Type).Builds) > len(r.Type(best.Type).Builds)) {
				best = u
			}
		}
		if best != nil && len(b.control.Selection()) < 2 {
			b.control.Update(control.Input{Now: p.app.now + time.Hour, Pointer: control.Pointer{Unit: best.ID}, Left: control.Button{Pressed: true, Released: true}})
		}
		at = busiest(f, func(u *view.Unit) bool { return u.Owner == f.Seat && r.Type(u.Type).Size > 1 })
	case Siege:
		at = busiest(f, func(u *view.Unit) bool { return u.Health < r.Type(u.Type).Health })
	case War:
	}
	b.view.camera.SetZoom(photo.Zoom)
	b.view.camera.LookAt(camera.PlaceOf(at))
}

// busiest returns the middle of the thickest crowd of the units that count.
func busiest(f *view.Frame, counts func(*view.Unit) bool) fixed.Vec {
	const reach = 14 * fixed.Cell
	var best fixed.Vec
	var most int64
	for i := range f.Units {
		var sum fixed.Vec
		var n int64
		for j := range f.Units {
			if other := &f.Units[j]; counts(other) && other.Pos.Within(f.Units[i].Pos, reach) {
				sum, n = sum.Add(other.Pos), n+1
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
