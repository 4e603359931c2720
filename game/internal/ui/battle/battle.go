// Package battle is the scene of a live match. To a [board.Board] it adds all that needs the
// running match: sending commands, chat, hints, saving, the state of the network, and the result.
//
// It never steps the world or waits for it. Each frame reads the match's status once,
// and everything that it shows follows from that.
package battle

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/keymap"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Battle is the scene of a match that the player takes part in or watches, from loading to its result.
type Battle struct {
	*board.Board
	config     client.Config
	recordPath string
	solo       bool
	status     client.Status
	given      int64   // commands
	unrun      []int64 // the numbers of the controller's commands that no frame has shown yet

	// The HUD.
	tutors       tutors
	chat         chat
	touchHUD     touchHUD
	refusal      hud.Alert
	roll         bool // the list of players shows
	networkPanel bool

	// The dialogs.
	dialog       dialog
	helpFromMenu bool // so closing the help returns there
	menuPaused   bool // the pause is the menu's, and ends with it
	saving       saving
	absence      absence
	ballot       ballot
	reports      reports
	ending       ending
	rematch      rematch
}

// Plan is the match that a battle is to show.
type Plan struct {
	Config client.Config
	// RecordPath is where the record goes. If it is "", that is the library.
	RecordPath string
	// Match is one that is running, and Lobby the session that a network match came from.
	// A solo one has neither, and starts once it has loaded.
	Match client.Match
	Lobby *online.Session
}

// New returns a battle that has yet to load.
func New(a *app.App, p Plan) (b *Battle, err error) {
	b = &Battle{config: p.Config, solo: p.Config.Setup.People().Len() < 2 && p.Lobby == nil, recordPath: p.RecordPath, rematch: rematch{past: p.Lobby}}
	if b.Board, err = board.New(a, &b.config.Setup); err != nil {
		return nil, err
	}
	if p.Match != nil {
		b.attach(a, p.Match)
	}
	if p.Config.Practice {
		b.tutors.tutorial = hud.NewTutorial(b.Setup.Rules, b.Setup.Map)
	}
	return b, nil
}

func (b *Battle) attach(a *app.App, m client.Match) {
	b.View.Match = m
	b.saving.finish = a.KeepFiles(m, func(f client.File, err error) {
		if f.Kind == client.SavedMatch {
			b.kept(f, err)
		} else if !a.Report("Desync reports", err) || app.InBrowser {
			b.reports.kept(f, err)
		}
	})
}

// Status is the match's, as of this frame.
func (b *Battle) Status() client.Status { return b.status }

// Scenery returns the board's stage.
func (b *Battle) Scenery() *app.Viewport { return b.View }

// Leave keeps the seat in a network match: closing the window is no surrender.
func (b *Battle) Leave(a *app.App) {
	if !b.solo && (!b.View.Ready() || b.Playing()) {
		b.View.Match.Send(client.StepOut{})
	}
	b.close(a)
}

func (b *Battle) close(a *app.App) {
	b.note(a)
	if b.saving.finish != nil {
		b.saving.finish()
	}
	b.rematch.abandon(a)
	b.View.Close(a)
	a.Sound.Hush()
}

func (b *Battle) exit(a *app.App) {
	b.close(a)
	a.Go.Title()
}

// Update is one frame of the match. Its order matters: keys come first, then the HUD, and the map gets what that leaves.
func (b *Battle) Update(a *app.App) {
	a.Keys.Apply(a.UI)
	b.FrameView(a.UI, board.EconomyHeight, kit.If(b.Seat == view.Everyone, 0.0, board.ConsoleHeight), 0)
	if !b.load(a) {
		return
	}
	b.follow(a, b.View.Match.Status())
	b.followDesync(a)
	b.rematch.prepare(a, b.status)
	b.showChat(a)
	b.Press(a)
	b.ShowBox(a)
	b.showHUD(a)
	b.followHint(a)
	b.keepRecord(a)
	b.Steer(a)
	b.command(a)
	b.ShowCursor(a)
	b.FillOverlay(a)
	a.Timings.Show(a, b.View, keymap.Timings)
	b.showDialogs(a)
}

// load shows progress until there is a frame to draw, and from then on takes each new one.
func (b *Battle) load(a *app.App) (ready bool) {
	s := b.View
	if s.Bake(a) {
		if s.Match == nil {
			m, err := a.Engine.Play(b.config, client.Ports{Record: a.Sink(b.recordPath)})
			if a.Report("Cannot start the match", err) {
				b.exit(a)
				return false
			}
			b.attach(a, m)
		}
		s.Advance(a, func(f *view.Frame) { b.observe(a, f) })
		if s.Ready() {
			b.settle()
		} else if a.Report("Cannot start the match", s.Match.Status().Err.Err()) {
			b.exit(a)
			return false
		}
	}
	if !s.Ready() {
		b.ShowLoading(a, kit.Goal(b.Setup.Options)+kit.Say(a.UI, " F1 lists the controls.", " The menu lists the gestures."))
	}
	return s.Ready()
}

func (b *Battle) observe(a *app.App, f *view.Frame) {
	setup := b.Setup
	b.Control.Observe(f)
	if !b.View.Ready() {
		b.land(a)
		b.recall(a, f.Tick)
	}
	b.Economy.Observe(f.Players[b.followed(f)].Economy)
	b.tutors.coach.Observe(setup.Rules, setup.Map, f, &b.Economy)
	a.Sound.Hear(f, setup.Rules, speaker.ListenerOf(b.View.Sight()))
	switch b.Alerts.Observe(f, a.Now) {
	case hud.None:
	case hud.News:
		a.Sound.Play(sound.Notice)
	case hud.Done:
		a.Sound.Play(sound.Completed)
	case hud.Danger:
		a.Sound.Play(sound.UnderAttack)
	case hud.Peril:
		a.Sound.Play(sound.CommanderInDanger)
	}
	b.ending.observe(f, setup.Rules)
}

// land puts the commander in the player's hand, or the whole map before a watcher.
func (b *Battle) land(a *app.App) {
	if b.Seat = b.View.Match.Status().Seat; b.Seat == view.Everyone {
		b.View.Bottom = 0
		b.View.Resize(a)
		b.View.Camera.SetZoom(0)
		return
	}
	b.Control.SelectCommander()
	b.Control.Take()
	// The mass spots around the start must show between the HUD's top and bottom.
	const baseCells = 20
	zoom := min(camera.DefaultZoom, (a.UI.Window().H-b.View.Top-b.View.Bottom)/baseCells)
	if a.UI.Touch() {
		zoom = max(zoom, 17) // or a finger could not tell the units apart
	}
	start := camera.PlaceOf(b.Setup.Map.Starts[b.Seat])
	half := min(a.UI.Window().W/zoom, float64(b.Setup.Map.Width)) / 2
	start.X = max(half, min(start.X, float64(b.Setup.Map.Width)-half)) // with no void at the side
	b.View.Camera.SetZoom(zoom)
	b.View.Camera.LookAt(start)
}

// followed is the seat whose economy shows: for one who sees everything, the owner of what is selected.
func (b *Battle) followed(f *view.Frame) order.Seat {
	if selected := b.Control.Selection(); f.Seat == view.Everyone && len(selected) > 0 {
		return f.Unit(selected[0]).Owner
	}
	if b.Seat == view.Everyone {
		return 0
	}
	return b.Seat
}

// follow announces what has changed in the match's status.
func (b *Battle) follow(a *app.App, now client.Status) {
	before, setup := b.status, b.Setup
	b.status = now
	announce := func(text string) {
		b.Alerts.Add(hud.Alert{Text: text, Urgency: hud.News, At: a.Now})
		a.Sound.Play(sound.Notice)
	}
	if !b.solo {
		for _, text := range client.Announcements(setup, b.Seat, &before, &now) {
			announce(text)
		}
	}
	if notice := lang.Message(now.Notice); notice != lang.Message(before.Notice) && notice != "" {
		announce(kit.Sentence(notice))
	}
	if before.Paused && !now.Paused && !b.solo {
		announce(setup.Name(now.PausedBy) + " resumed the match")
	}
}

// AtStake reports whether the player is in a match that is still open.
func (b *Battle) AtStake() bool {
	if !b.View.Ready() {
		return !b.solo
	}
	return b.Playing()
}
