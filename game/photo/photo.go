// Package photo shows given frames in the game's own window, and photographs them. It is for tools/screenshots.
package photo

import (
	"cmp"
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/menus"
	"github.com/ackack-rts/ackack/game/internal/ui/replay"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// PicturesPerTick is the pace of a film.
const PicturesPerTick = 2

// Shot describes a screenshot: a moment of a match, with the frames that lead up to it.
type Shot struct {
	Name          string
	Width, Height int // pixels
	Map           *grid.Map
	Frames        []*view.Frame // they leave the smoke, tracks and scorch marks; the last is the moment
	Film          []*view.Frame // the ticks after the moment, if it moves
	Zoom          float64       // pixels to a cell; 0 shows the whole map
	Look          fixed.Vec
	Select        []order.UnitID
	Viewer        bool      // it is seen as a replay is
	FurtherZooms  []float64 // from each of which a still gets one more picture
}

// Take opens the window, shows each shot's moment as its player saw it, and hands its pictures to keep:
// one, and those of its film or its further zooms.
// dataDir should hold no settings, so that the pictures do not depend on them.
func Take(shots []Shot, dataDir string, keep func(Shot, []*image.RGBA) error) error {
	a, err := app.New(launch.Options{DataDir: dataDir, Rules: assets.Rules()}, speaker.NewMixer(1))
	if err != nil {
		return err
	}
	m, err := menus.Open(a)
	if err != nil {
		return err
	}
	defer m.End()
	a.Settings.Hints = false
	ebiten.SetWindowTitle("AckAck: screenshots")
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(&photographer{app: a, started: time.Now(), shots: shots, keep: keep})
}

// photographer is the window with a script in place of the player.
type photographer struct {
	app     *app.App
	started time.Time
	shots   []Shot
	keep    func(Shot, []*image.RGBA) error
	err     error

	board *board.Board
	feed  *client.Feed
	posed bool
	drawn int // frames since it was posed
	taken []*image.RGBA
}

// show queues a frame as it is at the end of its tick.
func (p *photographer) show(f *view.Frame) {
	p.feed.Show(&client.Frame{Frame: *f, Period: setup.NormalSpeed.Period()})
	p.feed.Update(func(s *client.Status) { s.Tick = f.Tick })
}

// settleFrames lets the ground's close-up tiles be painted.
const settleFrames = 17

// offScreen is so far away that the pointer rests on nothing.
const offScreen = -1e4

func (p *photographer) Layout(width, height int) (int, int) {
	p.app.Width, p.app.Height = width, height
	return width, height
}

func (p *photographer) Update() error {
	switch err := cmp.Or(p.err, p.app.Problem()); {
	case err != nil:
		return err
	case len(p.shots) == 0:
		return ebiten.Termination
	case p.board == nil:
		p.begin(p.shots[0])
		return nil
	}
	p.app.Frame(widget.Input{Now: time.Since(p.started), X: offScreen, Y: offScreen, Unfocused: true})
	switch {
	case p.posed:
		p.drawn = max(p.drawn, 1) // the HUD has now been laid out for the pose
	case !p.board.View.Ready():
	case len(p.shots[0].Frames) > 0:
		p.show(p.shots[0].Frames[0])
		p.shots[0].Frames = p.shots[0].Frames[1:]
	default:
		p.pose(p.shots[0])
	}
	return nil
}

// begin shows the shot's frames.
func (p *photographer) begin(shot Shot) {
	config := client.Config{Setup: setup.Match{Rules: p.app.Launch.Rules, Map: shot.Map}}
	first := shot.Frames[0]
	p.feed = client.NewFeed(client.Status{Seat: first.Seat, Phase: client.Playing, Speed: setup.NormalSpeed})
	p.show(first)
	p.shots[0].Frames = shot.Frames[1:]
	for i, player := range first.Players {
		seat := setup.Seat{Team: player.Team, Colour: uint8(i), Computer: order.Seat(i) != first.Seat, Level: ai.Hard}
		config.Setup.Seats = append(config.Setup.Seats, seat)
	}
	ebiten.SetWindowSize(shot.Width, shot.Height)
	ebiten.SetWindowPosition(0, 0)
	if shot.Viewer {
		p.watch(config.Setup, shot.Frames[len(shot.Frames)-1].Tick)
		return
	}
	scene := battle.New(p.app, battle.Plan{Config: config, Match: p.feed})
	p.board = scene.Board
	p.app.Show(scene)
}

// watch opens the viewer, on a record that has nothing but its set-up and its length.
func (p *photographer) watch(match setup.Match, last fixed.Tick) {
	p.feed.Update(func(s *client.Status) { s.Replay = client.Replay{Active: true, Last: last, Watched: view.Everyone} })
	w := record.NewWriter(record.Header{SimVersion: sim.Version, Seat: view.Everyone})
	w.Add(record.State{}, record.State{Stamp: record.Stamp{Tick: last, Replaces: true}})
	w.End()
	rec, err := record.Read(w.Bytes())
	if err != nil {
		p.err = err
		return
	}
	scene := replay.New(p.app, &record.Match{Record: rec, Setup: match}, p.feed)
	p.board = scene.Board
	p.app.Show(scene)
}

// pose clears the alerts, selects, and aims the camera.
func (p *photographer) pose(shot Shot) {
	b := p.board
	if !shot.Viewer { // where they tell of no seat's own troubles
		b.Alerts.Clear()
	}
	b.Control.Deselect()
	b.Control.RestoreGroups([][]order.UnitID{1: shot.Select})
	b.Control.RecallGroup(1)
	p.aim(shot.Zoom, shot.Look)
	p.posed = true
}

func (p *photographer) aim(zoom float64, at fixed.Vec) {
	p.board.View.Camera.SetZoom(zoom / p.app.UI.Pixels())
	p.board.View.Camera.LookAt(camera.PlaceOf(at))
	p.drawn = 0
}

// Draw draws only once the shot is posed, since that is slow without a graphics card.
func (p *photographer) Draw(screen *ebiten.Image) {
	if p.drawn == 0 {
		return
	}
	shot := p.shots[0]
	if len(p.taken) > 0 && len(shot.Film) > 0 {
		p.holdAt((len(p.taken)-1)%PicturesPerTick + 1)
	}
	p.drawn++
	if p.drawn <= settleFrames { // one pixel is enough for that
		corner, _ := screen.SubImage(image.Rect(0, 0, 1, 1)).(*ebiten.Image)
		p.board.View.Field.Draw(corner, p.board.View.Sight(), 1, p.board.View.Overlay)
		return
	}
	p.app.Draw(screen)
	picture := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(picture.Pix)
	tick, between := len(p.taken)/PicturesPerTick, len(p.taken)%PicturesPerTick != 0
	p.taken = append(p.taken, picture)
	if len(p.taken) <= len(shot.FurtherZooms) {
		p.aim(shot.FurtherZooms[len(p.taken)-1], shot.Look)
		return
	}
	if between && len(shot.Film) > 0 {
		return
	}
	if tick < len(shot.Film) {
		p.show(shot.Film[tick])
		return
	}
	p.err = p.keep(shot, p.taken)
	p.app.Scene().Leave(p.app)
	p.app.Go.Title()
	*p = photographer{app: p.app, started: p.started, shots: p.shots[1:], keep: p.keep, err: p.err}
}

// holdAt has the stage stand at one of its tick's pictures, counted from 1, however long drawing takes.
func (p *photographer) holdAt(picture int) {
	const slowTick = 24 * time.Hour
	f := p.board.View.Frame
	f.Period, f.At = slowTick, client.Now()-slowTick*time.Duration(picture)/PicturesPerTick
}
