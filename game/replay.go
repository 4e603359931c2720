package game

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/realtime"
	"github.com/ackack-rts/ackack/internal/speaker"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// replay is a record being watched.
type replay struct {
	recording *match.Recording
	viewer    *realtime.Viewer
	status    realtime.ViewerStatus
	// field lends a battle's camera, selection and panels. It has no runner, and its seat is the one whose economy shows.
	field *battle

	battles   []match.Battle
	timeline  timeline
	allOrders bool
	scores    bool // their dialog is open
	resumer   *resumer
	closed    bool
}

// watch leaves the scene for a record.
func (a *app) watch(rec *match.Recording) {
	viewer, err := realtime.View(rec)
	if a.report("Cannot open the record", err) {
		return
	}
	a.scene.leave(a)
	a.backdrop.close(a)
	b := &battle{config: match.Config{Setup: rec.Setup}}
	if rec.Seat != view.Everyone {
		b.seat = rec.Seat
	}
	if b.view, err = newStage(a, &b.config.Setup); a.report("Cannot open the record", err) {
		viewer.Close()
		a.show(&title{})
		return
	}
	b.view.feed = viewer
	b.view.overlay = &render.Overlay{}
	b.control = control.New(rec.Setup.Rules, rec.Setup.Map)
	b.alerts = hud.NewAlerts(rec.Setup.Rules, rec.Setup.Name)
	a.show(&replay{recording: rec, viewer: viewer, field: b, battles: rec.Battles()})
}

func (r *replay) stage(*app) *stage { return r.field.view }

func (r *replay) leave(a *app) {
	r.viewer.Close()
	r.field.view.close(a)
	a.sound.Hush()
}

func (r *replay) update(a *app) {
	b := r.field
	b.frameView(a.ui, economyHeight+bannerHeight+margin, transportHeight+margin, touchTransportHeight)
	if b.view.bake(a) {
		b.view.advance(a, func(f *view.Frame) { r.observe(a, f) })
	}
	if !b.view.ready() {
		b.showLoading(a, say(a.ui, "Click", "Tap")+" the timeline to go anywhere in the match.")
		return
	}
	before := r.status
	if r.status = r.viewer.Status(); r.status.Paused && !before.Paused {
		a.sound.Hush()
	}
	if before.Err == nil {
		a.report("The record ends early", r.status.Err)
	}
	r.follow(b.frame())
	b.press(a)
	b.showBox(a)
	r.showHUD(a)
	r.pressKeys(a)
	b.steer(a)
	r.pick(a)
	b.showCursor(a)
	b.fillOverlay(a)
	r.markOrders(a)
	a.timings.show(a, b.view, a.bindings.keyFor(timingsKey), r.viewer.Stopwatch())
	r.showDialogs(a)
	if r.closed {
		r.leave(a)
		a.show(newRecordList(a))
	}
}

func (r *replay) observe(a *app, f *view.Frame) {
	const loudestSpeed = 4 * match.NormalSpeed
	b := r.field
	if !b.view.ready() {
		b.view.camera.SetZoom(0)
		r.viewer.Pause(false)
	}
	if r.status.Speed <= loudestSpeed && !r.status.Paused {
		a.sound.Hear(f, r.recording.Setup.Rules, speaker.ListenerOf(b.view.sight()))
	}
	// The fog has been drawn. To the controls and the panels this is a watcher's frame, in which nothing takes orders.
	f.Seat = view.Everyone
	b.control.Observe(f)
	b.alerts.Observe(f, a.now)
	if !b.view.ready() || f.Tick != b.frame().Tick+1 {
		b.economy = hud.Economy{} // its average starts again
	}
	b.economy.Observe(f.Players[b.seat].Economy)
}

// follow chooses whose economy shows: the watched seat's, or without one the selection's owner's.
func (r *replay) follow(f *view.Frame) {
	b, seat := r.field, r.status.Watched
	if selected := b.control.Selection(); seat == view.Everyone && len(selected) > 0 {
		seat = f.Unit(selected[0]).Owner
	}
	if seat != view.Everyone && seat != b.seat {
		b.seat, b.economy = seat, hud.Economy{}
		b.economy.Observe(f.Players[seat].Economy)
	}
}

// pick lets the player select units, to read about them.
func (r *replay) pick(a *app) {
	b := r.field
	b.point(a)
	b.look(b.control.Take())
}

// markOrders draws what the selected units were told, or all that the watched seat knows of.
func (r *replay) markOrders(a *app) {
	const mostMarks = 3000
	f, o := r.field.frame(), r.field.view.overlay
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
	if r.allOrders || a.ui.Input().Shift {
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

func (r *replay) pressKeys(a *app) {
	u := a.ui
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
		r.viewer.Seek(at - skipTicks)
	case struck(ebiten.KeyPageDown):
		r.viewer.Seek(at + skipTicks)
	case u.Key(ebiten.KeyHome):
		r.viewer.Seek(r.recording.First())
	case u.Key(ebiten.KeyEnd):
		r.viewer.Seek(r.recording.Last())
	case u.Key(ebiten.KeyBracketLeft):
		r.goToBattle(false)
	case u.Key(ebiten.KeyBracketRight):
		r.goToBattle(true)
	case u.Key(ebiten.KeyMinus), u.Key(ebiten.KeyNumpadSubtract):
		r.viewer.SetSpeed(r.nextSpeed(false))
	case u.Key(ebiten.KeyEqual), u.Key(ebiten.KeyNumpadAdd):
		r.viewer.SetSpeed(r.nextSpeed(true))
	case u.Key(ebiten.KeyTab):
		if next := r.status.Watched + 1; int(next) < len(r.recording.Setup.Seats) { // from Everyone it wraps to 0
			r.viewer.Watch(next)
		} else {
			r.viewer.Watch(view.Everyone)
		}
	case u.Key(ebiten.KeyO):
		r.allOrders = !r.allOrders
	}
}

func (r *replay) togglePause() {
	if r.status.Paused && r.status.Position() == r.recording.Last() {
		r.viewer.Seek(r.recording.First())
	}
	r.viewer.Pause(!r.status.Paused)
}

func (r *replay) step(by fixed.Tick) {
	r.viewer.Pause(true)
	r.viewer.Seek(r.viewer.Status().Position() + by)
}

func (r *replay) nextSpeed(faster bool) match.Speed {
	return stepAmong([]match.Speed{10, 25, 50, 100, 200, 400, 800, 1600, 3200, realtime.FlatOut}, r.status.Speed, faster)
}

func speedName(speed match.Speed) string {
	if speed == realtime.FlatOut {
		return "Max"
	}
	return fmt.Sprint("×", float64(speed)/float64(match.NormalSpeed))
}

// nearBattle returns the battle after the playhead, or the one before it.
func (r *replay) nearBattle(later bool) (match.Battle, bool) {
	const grace = 3 * fixed.Second // so that a second press goes back further, even while playing
	at := r.status.Position()
	if !later {
		at -= grace
	}
	i := slices.IndexFunc(r.battles, func(b match.Battle) bool { return b.From > at })
	if i < 0 {
		i = len(r.battles)
	}
	if i -= count(!later); i < 0 || i == len(r.battles) {
		return match.Battle{}, false
	}
	return r.battles[i], true
}

func (r *replay) goToBattle(later bool) {
	const zoom = 22
	if battle, ok := r.nearBattle(later); ok {
		r.viewer.Seek(battle.From)
		cam := r.field.view.camera
		cam.SetZoom(max(zoom, cam.View().Zoom()))
		cam.LookAt(camera.PlaceOf(battle.Place))
	}
}
