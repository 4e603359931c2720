package game

import (
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/realtime"
	"github.com/ackack-rts/ackack/game/internal/touch"
	"github.com/ackack-rts/ackack/internal/sound"
	"github.com/ackack-rts/ackack/internal/speaker"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// battle is a match that the player takes part in or watches, from loading to its result.
type battle struct {
	view    *stage
	config  match.Config
	options realtime.Options
	solo    bool
	seat    order.Seat // the player's, or view.Everyone
	status  match.Status

	control   *control.Controller
	hand      touch.Hand
	touchHUD  touchHUD
	steering  control.Steering
	scrolling control.Scrolling
	keys      []control.Key
	marks     control.Marks
	economy   hud.Economy
	armies    hud.Crowds
	salvage   hud.Crowds
	stacks    []hud.Stack // of the selection
	names     [order.MaxSeats]string
	stacked   int        // the controller's revision that they are of
	facts     []hud.Fact // of one selected unit
	alerts    *hud.Alerts
	tutors    tutors
	hint      hud.Hint // zero while none shows
	minimap   minimap
	refusal   hud.Alert
	saving    saving
	absence   absence

	networkPanel bool
	chat         chat
	roll         bool    // the list of players shows
	unrun        []int64 // the numbers of the controller's commands that no frame has shown yet

	dialog     dialog
	menuPaused bool // the pause is the menu's, and ends with it
	ending     ending
	ballot     ballot
	reports    reports
	rematch    rematch
}

// play shows a match. Without a runner it is a solo one, which starts once it has loaded.
func (a *app) play(config match.Config, runner *realtime.Runner) {
	a.backdrop.close(a)
	b := &battle{config: config, solo: runner == nil, options: realtime.Options{Record: a.sink("")}}
	var err error
	if b.view, err = newStage(a, &b.config.Setup); a.report("Cannot start the match", err) {
		if runner != nil {
			runner.Leave()
		}
		a.show(&title{})
		return
	}
	b.view.runner, b.view.overlay = runner, &render.Overlay{}
	b.control = control.New(config.Setup.Rules, config.Setup.Map)
	b.alerts = hud.NewAlerts(config.Setup.Rules, b.config.Setup.Name)
	if config.Practice {
		b.tutors.tutorial = hud.NewTutorial(config.Setup.Rules, config.Setup.Map)
	}
	a.show(b)
}

func (b *battle) stage(*app) *stage { return b.view }

// leave keeps the seat in a network match: closing the window is no surrender.
func (b *battle) leave(a *app) {
	if !b.solo && (!b.view.ready() || b.playing()) {
		b.view.runner.StepOut()
	}
	b.close(a)
}

func (b *battle) close(a *app) {
	b.note(a)
	b.reports.flush(a)
	b.rematch.abandon(a)
	b.view.close(a)
	a.sound.Hush()
}

func (b *battle) exit(a *app) {
	b.close(a)
	a.show(&title{})
}

func (b *battle) frame() *view.Frame { return b.view.frame.Frame }

// name remembers a seat's name, since a computer's is worded anew each time.
func (b *battle) name(seat order.Seat) string {
	if b.names[seat] == "" {
		b.names[seat] = b.config.Setup.Name(seat)
	}
	return b.names[seat]
}

func (b *battle) update(a *app) {
	b.frameView(a.ui, economyHeight, consoleHeight*float64(count(b.seat != view.Everyone)), 0)
	if !b.load(a) {
		return
	}
	b.follow(a, b.view.runner.Status())
	b.followDesync(a)
	b.rematch.prepare(a, b.status)
	b.showChat(a)
	b.press(a)
	b.showBox(a)
	b.showHUD(a)
	b.keepRecord(a)
	b.steer(a)
	b.command(a)
	b.showCursor(a)
	b.fillOverlay(a)
	a.timings.show(a, b.view, timingsKey, b.view.runner.Stopwatch())
	b.showDialogs(a)
}

// load shows progress until there is a frame to draw, and from then on takes each new one.
func (b *battle) load(a *app) (ready bool) {
	s := b.view
	if s.bake(a) {
		if s.runner == nil {
			var err error
			if s.runner, err = realtime.Start(b.config, b.options); a.report("Cannot start the match", err) {
				b.exit(a)
				return false
			}
		}
		s.advance(a, func(f *view.Frame) { b.observe(a, f) })
		b.settle()
	}
	if !s.ready() {
		b.showLoading(a, goal(b.config.Setup.Options)+say(a.ui, " F1 lists the controls.", " The menu lists the gestures."))
	}
	return s.ready()
}

func (b *battle) showLoading(a *app, tip string) {
	u := a.ui
	r := u.Window().Centred(420, 230)
	r.CutTop(u.Logo(r), 48)
	line := r.CutTop(20, widget.Gap)
	u.Text(line.CutRight(48, 0), fmt.Sprintf("%.0f%%", 100*b.view.baked), widget.Strong(13).In(widget.Accent).At(widget.Right))
	u.Text(line, "Landing on "+mapName(b.config.Setup.Map), widget.Caption())
	u.Bar(r.CutTop(6, 20), b.view.baked, widget.Accent)
	u.Text(r.CutTop(20, 0), tip, widget.Small().At(widget.Centre))
}

func (b *battle) observe(a *app, f *view.Frame) {
	setup := &b.config.Setup
	b.control.Observe(f)
	if !b.view.ready() {
		b.land(a)
		b.recall(a, f.Tick)
	}
	b.economy.Observe(f.Players[b.followed(f)].Economy)
	b.tutors.coach.Observe(setup.Rules, setup.Map, f, &b.economy)
	a.sound.Hear(f, setup.Rules, speaker.ListenerOf(b.view.sight()))
	switch b.alerts.Observe(f, a.now) {
	case hud.None:
	case hud.News:
		a.sound.Play(sound.Notice)
	case hud.Done:
		a.sound.Play(sound.Completed)
	case hud.Danger:
		a.sound.Play(sound.UnderAttack)
	case hud.Peril:
		a.sound.Play(sound.CommanderInDanger)
	}
	b.ending.observe(f, setup.Rules)
}

// land puts the commander in the player's hand, or the whole map before a watcher.
func (b *battle) land(a *app) {
	if b.seat = b.view.runner.Seat(); b.seat == view.Everyone {
		b.view.bottom = 0
		b.view.resize(a)
		b.view.camera.SetZoom(0)
		return
	}
	b.control.SelectCommander()
	b.control.Take()
	// The mass spots around the start must show between the HUD's top and bottom.
	const baseCells = 20
	zoom := min(camera.DefaultZoom, (a.ui.Window().H-b.view.top-b.view.bottom)/baseCells)
	if a.ui.Touch() {
		zoom = max(zoom, 17) // or a finger could not tell the units apart
	}
	start := camera.PlaceOf(b.config.Setup.Map.Starts[b.seat])
	half := min(a.ui.Window().W/zoom, float64(b.config.Setup.Map.Width)) / 2
	start.X = max(half, min(start.X, float64(b.config.Setup.Map.Width)-half)) // with no void at the side
	b.view.camera.SetZoom(zoom)
	b.view.camera.LookAt(start)
}

// followed is the seat whose economy shows: for one who sees everything, the owner of what is selected.
func (b *battle) followed(f *view.Frame) order.Seat {
	if selected := b.control.Selection(); f.Seat == view.Everyone && len(selected) > 0 {
		return f.Unit(selected[0]).Owner
	}
	if b.seat == view.Everyone {
		return 0
	}
	return b.seat
}

// follow announces what has changed in the match's status.
func (b *battle) follow(a *app, now match.Status) {
	before, setup := b.status, &b.config.Setup
	b.status = now
	announce := func(text string) {
		b.alerts.Add(hud.Alert{Text: text, Urgency: hud.News, At: a.now})
		a.sound.Play(sound.Notice)
	}
	if !b.solo {
		for _, text := range match.Announcements(setup, b.seat, &before, &now) {
			announce(text)
		}
	}
	if now.Notice != before.Notice && now.Notice != "" {
		announce(sentence(now.Notice))
	}
	if before.Paused && !now.Paused && !b.solo {
		announce(setup.Name(now.PausedBy) + " resumed the match")
	}
}

// refusalLife is how long the reason for a refused order shows.
const refusalLife = 3 * time.Second
