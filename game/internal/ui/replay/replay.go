// Package replay is the scene of a record being watched. To a [board.Board] it adds
// the timeline, and the choice of whose view to take. Nothing in it can give an order.
package replay

import (
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/keymap"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Replay is the scene of a record being watched.
type Replay struct {
	*board.Board
	recording *record.Match
	status    client.Status
	fog       record.Secrecy

	battles   []record.Battle
	timeline  timeline
	allOrders bool
	scores    bool // their dialog is open
	roll      bool // the list of players shows, where fingers can fold it away
	closed    bool
}

// New returns a replay that has yet to load. It takes the match over, unless it fails.
func New(a *app.App, rec *record.Match, m client.Match) (*Replay, error) {
	b, err := board.New(a, &rec.Setup)
	if err != nil {
		return nil, err
	}
	b.View.Match = m
	if rec.Seat != view.Everyone {
		b.Seat = rec.Seat
	}
	r := &Replay{Board: b, recording: rec, fog: rec.Secrecy(time.Now())}
	if !r.fog.Holds() { // they are everyone's losses, and their places
		r.battles = rec.Battles()
	}
	return r, nil
}

// Scenery returns the board's stage.
func (r *Replay) Scenery() *app.Viewport { return r.View }

// Leave stops the playback, and frees the pictures.
func (r *Replay) Leave(a *app.App) {
	r.View.Close(a)
	a.Sound.Hush()
}

// Update is one frame of the replay.
func (r *Replay) Update(a *app.App) {
	a.Keys.ApplyToHeld(a.UI) // a replay has keys of its own, but pans alike
	r.FrameView(a.UI, board.EconomyHeight+kit.BannerHeight+board.Margin, transportHeight+board.Margin, touchTransportHeight)
	if r.View.Bake(a) {
		r.View.Advance(a, func(f *view.Frame) { r.observe(a, f) })
	}
	if !r.View.Ready() {
		if a.Report("Cannot open the record", r.View.Match.Status().Err.Err()) {
			r.Leave(a)
			a.Go.Title()
		}
		r.ShowLoading(a, kit.Say(a.UI, "Click", "Tap")+" the timeline to go anywhere in the match.")
		return
	}
	before := r.status
	if r.status = r.View.Match.Status(); r.status.Paused && !before.Paused {
		a.Sound.Hush()
	}
	if before.Err.IsZero() {
		a.Report("The record ends early", r.status.Err.Err())
	}
	r.follow(r.Frame())
	r.Press(a)
	r.ShowBox(a)
	r.showHUD(a)
	r.pressKeys(a)
	r.Steer(a)
	r.Point(a)
	r.Look(r.Control.Take()) // units can be selected, to read about them
	r.ShowCursor(a)
	r.FillOverlay(a)
	r.markOrders(a)
	a.Timings.Show(a, r.View, a.Keys.Bindings.KeyFor(keymap.Timings))
	if r.scores {
		r.showScoreSheet(a.UI)
	}
	if r.closed {
		r.Leave(a)
		a.Go.Records()
	}
}

func (r *Replay) observe(a *app.App, f *view.Frame) {
	const loudestSpeed = 4 * setup.NormalSpeed
	if !r.View.Ready() {
		r.View.Camera.SetZoom(0)
		r.View.Match.Send(client.Pause(false))
	}
	if r.status.Speed <= loudestSpeed && !r.status.Paused {
		a.Sound.Hear(f, r.Setup.Rules, speaker.ListenerOf(r.View.Sight()))
	}
	// The fog has been drawn. To the controls and the panels this is a watcher's frame, in which nothing takes orders.
	f.Seat = view.Everyone
	r.Control.Observe(f)
	r.Alerts.Observe(f, a.Now)
	if !r.View.Ready() || f.Tick != r.Frame().Tick+1 {
		r.Economy = hud.Economy{} // its average starts again
	}
	r.Economy.Observe(f.Players[r.Seat].Economy)
}

// follow chooses whose economy shows: the watched seat's, or without one the selection's owner's.
func (r *Replay) follow(f *view.Frame) {
	seat := r.status.Replay.Watched
	if selected := r.Control.Selection(); seat == view.Everyone && len(selected) > 0 {
		seat = f.Unit(selected[0]).Owner
	}
	if seat != view.Everyone && seat != r.Seat {
		r.Seat, r.Economy = seat, hud.Economy{}
		r.Economy.Observe(f.Players[seat].Economy)
	}
}

// markOrders draws what the selected units were told, or all that the watched seat knows of.
func (r *Replay) markOrders(a *app.App) {
	const mostMarks = 3000
	f, o := r.Frame(), r.View.Overlay
	mark := func(u *view.Unit) {
		line := render.Line{To: u.Pos, Unit: u.ID, Dot: true}
		for i, given := range f.OrdersOf(u) {
			if len(o.Lines) >= mostMarks {
				return
			}
			line.From, line.To, line.Tone = line.To, given.Pos, render.ToneOf(given.Kind)
			o.Lines, line.Unit = append(o.Lines, line), 0
			site := render.Site{Type: given.Type, Pos: given.Pos, Seat: u.Owner, State: render.SitePlanned}
			if given.Kind == order.Build && (i > 0 || u.Flags&view.Building == 0) && !slices.Contains(o.Sites, site) {
				o.Sites = append(o.Sites, site)
			}
		}
	}
	if r.allOrders || a.UI.Input().Shift {
		for i := range f.Units {
			mark(&f.Units[i])
		}
		return
	}
	for _, id := range o.Selected {
		mark(f.Unit(id))
	}
}

const skipTicks = 30 * fixed.Second

func (r *Replay) pressKeys(a *app.App) {
	u := a.UI
	struck := func(key ebiten.Key) bool { return u.Key(key) || slices.Contains(u.Input().Repeated, key) }
	switch at := r.status.Position(); {
	case u.Modal():
	case u.Key(ebiten.KeyEscape):
		r.closed = true
	case u.Key(ebiten.KeySpace), u.Key(ebiten.KeyPause), u.Key(ebiten.KeyF9):
		r.togglePause()
	case struck(ebiten.KeyComma):
		r.step(-1)
	case struck(ebiten.KeyPeriod):
		r.step(1)
	case struck(ebiten.KeyPageUp):
		r.View.Match.Send(client.Seek(at - skipTicks))
	case struck(ebiten.KeyPageDown):
		r.View.Match.Send(client.Seek(at + skipTicks))
	case u.Key(ebiten.KeyHome):
		r.View.Match.Send(client.Seek(r.recording.First()))
	case u.Key(ebiten.KeyEnd):
		r.View.Match.Send(client.Seek(r.recording.Last()))
	case u.Key(ebiten.KeyBracketLeft):
		r.goToBattle(false)
	case u.Key(ebiten.KeyBracketRight):
		r.goToBattle(true)
	case u.Key(ebiten.KeyMinus), u.Key(ebiten.KeyNumpadSubtract):
		r.View.Match.Send(client.SetSpeed(r.nextSpeed(false)))
	case u.Key(ebiten.KeyEqual), u.Key(ebiten.KeyNumpadAdd):
		r.View.Match.Send(client.SetSpeed(r.nextSpeed(true)))
	case u.Key(ebiten.KeyTab):
		if next := r.status.Replay.Watched + 1; int(next) < len(r.Setup.Seats) { // from Everyone it wraps to 0
			r.View.Match.Send(client.Watch(next))
		} else {
			r.View.Match.Send(client.Watch(view.Everyone))
		}
	case u.Key(ebiten.KeyO):
		r.allOrders = !r.allOrders
	}
}

func (r *Replay) togglePause() {
	if r.status.Paused && r.status.Position() == r.recording.Last() {
		r.View.Match.Send(client.Seek(r.recording.First()))
	}
	r.View.Match.Send(client.Pause(!r.status.Paused))
}

func (r *Replay) step(by fixed.Tick) {
	r.View.Match.Send(client.Pause(true))
	r.View.Match.Send(client.Seek(r.View.Match.Status().Position() + by))
}

func (r *Replay) nextSpeed(faster bool) setup.Speed {
	return kit.StepAmong([]setup.Speed{10, 25, 50, 100, 200, 400, 800, 1600, 3200, client.FlatOut}, r.status.Speed, faster)
}

func speedName(speed setup.Speed) string {
	if speed == client.FlatOut {
		return "Max"
	}
	return fmt.Sprint("×", float64(speed)/float64(setup.NormalSpeed))
}

// nearBattle returns the battle after the playhead, or the one before it.
func (r *Replay) nearBattle(later bool) (record.Battle, bool) {
	const grace = 3 * fixed.Second // so that a second press goes back further, even while playing
	at := r.status.Position()
	if !later {
		at -= grace
	}
	i := slices.IndexFunc(r.battles, func(b record.Battle) bool { return b.From > at })
	if i < 0 {
		i = len(r.battles)
	}
	if i -= kit.If(later, 0, 1); i < 0 || i == len(r.battles) {
		return record.Battle{}, false
	}
	return r.battles[i], true
}

func (r *Replay) goToBattle(later bool) {
	const zoom = 22
	if battle, ok := r.nearBattle(later); ok {
		r.View.Match.Send(client.Seek(battle.From))
		cam := r.View.Camera
		cam.SetZoom(max(zoom, cam.View().Zoom()))
		cam.LookAt(camera.PlaceOf(battle.Place))
	}
}
