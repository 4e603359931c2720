package game

import (
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/realtime"
	"github.com/ackack-rts/ackack/internal/speaker"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Photo describes a screenshot: a moment of a match, with the frames that lead up to it.
type Photo struct {
	Name          string
	Width, Height int // pixels
	Map           *grid.Map
	World         []byte        // a snapshot of the moment
	Frames        []*view.Frame // they leave the smoke, tracks and scorch marks; the last is the moment
	Zoom          float64       // pixels to a cell; 0 shows the whole map
	Look          fixed.Vec
	Select        []order.UnitID
}

// Photograph opens the window, shows each photo's moment as its player saw it, and hands the screen to keep.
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

	battle *battle
	posed  bool
	drawn  int // frames since it was posed
}

// settleFrames lets the ground's close-up tiles be painted.
const settleFrames = 17

// offScreen is so far away that the pointer rests on nothing.
const offScreen = -1e4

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
		p.begin(p.photos[0])
		return nil
	}
	// Every frame from before the pause must have been taken, or it would follow the photo's.
	b := p.battle
	still := b.status.Paused
	a.frame(widget.Input{Now: time.Since(p.started), X: offScreen, Y: offScreen, Unfocused: true})
	switch {
	case b.view.ready() && !b.menuPaused:
		b.menuPaused = true // which hides the notice
		b.view.runner.Pause(true)
	case still && !p.posed:
		p.pose(p.photos[0])
	case p.posed && p.drawn == 0:
		p.drawn = 1 // the HUD has now been laid out for the pose
	}
	return nil
}

// begin resumes the photo's match, so that the HUD has one to show.
func (p *photographer) begin(photo Photo) {
	config := match.Config{Setup: match.Setup{Rules: p.app.launch.Rules, Map: photo.Map, World: photo.World}}
	first := photo.Frames[0]
	for i, player := range first.Players {
		seat := match.Seat{Team: player.Team, Colour: uint8(i), Computer: order.Seat(i) != first.Seat, Level: ai.Hard}
		config.Setup.Seats = append(config.Setup.Seats, seat)
	}
	ebiten.SetWindowSize(photo.Width, photo.Height)
	ebiten.SetWindowPosition(0, 0)
	p.app.play(config, nil)
	if p.battle, _ = p.app.scene.(*battle); p.battle != nil {
		p.battle.options = realtime.Options{}
	}
}

// pose shows the photo's frames in place of the match's, aims the camera, and selects.
func (p *photographer) pose(photo Photo) {
	b := p.battle
	for _, f := range photo.Frames {
		b.view.field.Advance(f)
		b.view.frame.Frame = f
		b.control.Observe(f)
		b.economy.Observe(f.Players[b.followed(f)].Economy)
	}
	b.alerts = hud.NewAlerts(b.config.Setup.Rules, b.config.Setup.Name)
	b.control.Update(control.Input{Left: control.Button{Pressed: true, Released: true}}) // lets the commander go
	b.control.RestoreGroups([][]order.UnitID{1: photo.Select})
	b.control.RecallGroup(1)
	b.view.camera.SetZoom(photo.Zoom / p.app.ui.Pixels())
	b.view.camera.LookAt(camera.PlaceOf(photo.Look))
	p.posed = true
}

// Draw draws only once the photo is posed, since that is slow without a graphics card.
func (p *photographer) Draw(screen *ebiten.Image) {
	if p.drawn == 0 {
		return
	}
	p.battle.view.frame.At = time.Now().Add(-time.Hour) // the end of its tick
	p.app.draw(screen)
	if p.drawn++; p.drawn <= settleFrames {
		return
	}
	picture := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(picture.Pix)
	p.err = p.keep(p.photos[0], picture)
	p.battle.exit(p.app)
	p.photos, p.battle, p.posed, p.drawn = p.photos[1:], nil, false, 0
}
