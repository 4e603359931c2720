// Package battle is a live match. To the [board.Board] it adds all that needs the running
// match: giving commands, chat, hints, saving, the state of the network, and the result.
//
// It never steps the world or waits for it. Each frame reads the match's status once,
// and everything that it shows follows from that.
package battle

import (
	"cmp"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/watch"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Battle is the scene of a match that the player takes part in or watches, from loading to its result.
// It calls its parts in order. Each of them has one job, and state of its own.
type Battle struct {
	live
	orders   orders
	chat     chat
	drawings drawings
	hints    hints
	players  playerList
	network  network
	waiting  waiting
	vote     vote
	notes    notes
	saves    saves
	result   result
	menu     menu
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
func New(a *app.App, p Plan) *Battle {
	b := &Battle{}
	l := &b.live
	*l = live{plan: p, solo: p.Config.Setup.People().Len() < 2 && p.Lobby == nil}
	l.Board = board.New(a, &l.plan.Config.Setup)
	l.Control.UseShelf(a.Blueprints)
	l.watcher = watch.New(l.Board)
	var tutorial *hud.Tutorial
	if p.Config.Practice {
		tutorial = hud.NewTutorial(l.Setup.Rules, l.Setup.Map)
	}
	b.orders = orders{live: l}
	b.chat = chat{live: l}
	b.drawings = drawings{live: l}
	b.players = playerList{live: l}
	b.network = network{live: l}
	b.hints = hints{live: l, tutorial: tutorial}
	b.notes = notes{live: l, tutorial: tutorial}
	b.saves = saves{live: l, notes: &b.notes}
	b.waiting = waiting{live: l, saves: &b.saves}
	b.vote = vote{live: l, saves: &b.saves}
	b.result = result{live: l, rematch: rematch{past: p.Lobby}}
	b.menu = menu{live: l, saves: &b.saves, orders: &b.orders}
	l.onClose = append(l.onClose, b.notes.send, b.result.rematch.abandon)
	if p.Match != nil {
		b.attach(a, p.Match)
	}
	return b
}

func (b *Battle) attach(a *app.App, m client.Match) {
	b.View.Match = m
	finish := a.KeepFiles(m, func(f client.File, err error) {
		if f.Kind == client.SavedMatch {
			b.saves.kept(f, err)
		} else if !a.ShowError("desync.reports", err) || app.InBrowser {
			b.vote.kept(f, err)
		}
	}, b.saves.end)
	b.onClose = append(b.onClose, func(*app.App) { finish() })
}

// Status is the match's, as of this frame.
func (b *Battle) Status() client.Status { return b.State }

// AtStake reports whether the player is in a match that is still open.
func (b *Battle) AtStake() bool {
	return b.View.Ready() && b.Playing() && !b.PlaysScene() || !b.View.Ready() && !b.solo
}

// HostsRematch reports whether other people need this game for their way back to the lobby.
func (b *Battle) HostsRematch() bool { return b.result.hostsRematch() }

// Update is one frame of the match.
func (b *Battle) Update(a *app.App) {
	u := a.UI
	a.Keys.Begin(u, b.place())
	b.FrameView(u, board.EconomyHeight, kit.If(b.Watching, 0.0, board.ConsoleHeight), 0)
	tip := hud.Sentences(kit.Goal(b.Setup.Options), kit.ByDevice(u, "ingame.tip", "ingame.tip_touch"))
	if b.PlaysScene() {
		tip = b.sceneTip()
	}
	if a.ShowError("ingame.cannot_start", cmp.Or(b.start(a), b.Run(a, b, tip))) {
		b.exit(a)
	}
}

// start begins a solo match once its pictures are ready.
func (b *Battle) start(a *app.App) error {
	if b.View.Match != nil || b.View.Baked < 1 {
		return nil
	}
	config := b.plan.Config
	config.Paused = config.Setup.Minds != nil // a saved match waits for its player
	m, err := a.Engine.Play(config, client.Ports{Record: a.Sink(b.plan.RecordPath)})
	if err == nil {
		b.attach(a, m)
	}
	return err
}

// Observe implements [board.Mode].
func (b *Battle) Observe(a *app.App, f *view.Frame) {
	first := !b.View.Ready()
	if first {
		b.Seat = b.View.Match.Status().Seat
	}
	board.SoundAlert(a, b.watcher.Take(a, f))
	if first {
		b.lookAtStart(a)
		b.notes.recall(a, f.Tick)
	}
	b.hints.coach.Observe(b.Setup.Rules, b.Setup.Map, f, &b.Economy)
	a.Sound.Hear(f, b.Setup.Rules, speaker.ListenerOf(b.View.Sight()))
	b.result.observe(f)
}

// lookAtStart selects the player's commander, or shows a spectator the whole map.
func (b *Battle) lookAtStart(a *app.App) {
	if b.Seat == view.Everyone {
		b.watcher.Begin()
		b.View.Bottom = 0
		b.View.Resize(a)
		b.View.Camera.SetZoom(0)
		return
	}
	if b.PlaysScene() {
		b.lookAtScene(a)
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

// Follow implements [board.Mode].
func (b *Battle) Follow(a *app.App) {
	b.watcher.Follow(a)
	b.orders.settle()
	b.network.announce(a)
	b.vote.follow(a)
	b.result.rematch.prepare(a, b.State.Phase)
	b.Beacons = b.Beacons[:0]
	b.hints.follow(a)
	b.chat.follow(a)
	b.drawings.listen(a)
}

// Finish implements [board.Mode].
func (b *Battle) Finish(a *app.App, out control.Output) {
	b.orders.send(a, out)
	b.hints.notice(a, out.Commands)
	b.watcher.Finish(a)
	b.drawings.send(a, out)
	b.notes.follow(a)
	b.saves.follow()
	a.Timings.Show(a, b.View)
	b.result.follow(a)
	b.showDialogs(a)
}

// showDialogs puts what the match asks of the player before what the player has opened.
func (b *Battle) showDialogs(a *app.App) {
	if a.AsksToTurn() && b.solo && b.Playing() && b.dialog == noDialog {
		b.open(menuDialog) // which pauses
	}
	switch s := &b.State; {
	case s.Phase == client.Failed:
		a.ShowError(kit.If[msg.Code](s.Seat == view.Everyone, "ingame.cannot_watch", "ingame.failed"), s.Err.Err())
		b.exit(a)
	case b.vote.showing():
		b.vote.show(a)
	case b.waiting.mustChoose():
		b.waiting.showChoices(a)
	case s.Joining.Active && !s.NoQuorum:
		b.waiting.showJoining(a)
	case b.dialog == resultDialog:
		b.result.show(a)
	default:
		b.menu.show(a, b.result.shown)
	}
}

// PressKeys implements [board.Mode].
func (b *Battle) PressKeys(a *app.App) {
	b.watcher.PressKeys(a)
	switch u := a.UI; {
	case u.Key(ebiten.KeyEscape):
		if !b.Control.Disarm() && !b.players.close() && !b.watcher.Escape() {
			b.open(menuDialog)
		}
	case u.Key(ebiten.KeyF10):
		b.open(menuDialog)
	case u.Key(ebiten.KeyF1):
		b.open(helpDialog)
	case b.network.exists() && a.Keys.Hit(actions.Network):
		b.network.open = !b.network.open
	case a.Keys.Hit(actions.Players):
		b.players.open = !b.players.open
	case a.Keys.Hit(actions.ShareControl):
		b.toggleSharing(a)
	case a.Keys.Hit(actions.QuickSave):
		b.saves.quickSave(a)
	case a.Keys.Hit(actions.QuickLoad):
		b.saves.quickLoad(a)
	case a.Keys.Hit(actions.Pause):
		b.Send(client.Pause(!b.State.Paused))
	case a.Keys.Hit(actions.Faster):
		b.Send(client.SetSpeed(nextSpeed(b.State.Speed, true)))
	case a.Keys.Hit(actions.Slower):
		b.Send(client.SetSpeed(nextSpeed(b.State.Speed, false)))
	}
	// The browser keeps one gesture for itself.
	if in := a.UI.Input(); a.Keys.ShiftTaken && in.Shift && in.Right.Pressed && !a.Keys.HoldsSecondShift() {
		text := lang.Text("alert.browser_menu", msg.Text("Key", a.Keys.SecondShiftName()))
		b.Alerts.Add(hud.Alert{Text: text, Urgency: hud.News, At: a.Now})
	}
}

func nextSpeed(speed setup.Speed, faster bool) setup.Speed {
	return kit.StepAmong([]setup.Speed{25, 50, 75, 100, 150, 200, 300, 500, 1000}, speed, faster)
}

// refusalLife is how long the reason for a refused order shows.
const refusalLife = 3 * time.Second

// orders passes the player's commands to the match, and answers them with a sound or a refusal.
type orders struct {
	*live
	given   int64     // commands
	unrun   []int64   // the numbers of the controller's commands that no frame has shown yet
	refusal hud.Alert // or with the urgency Done, a notice
}

// settle tells the controller which of its commands the newest frame shows.
func (o *orders) settle() {
	ran, _ := slices.BinarySearch(o.unrun, o.View.Frame.Ran+1)
	o.unrun = slices.Delete(o.unrun, 0, ran)
	o.Control.Settle(ran)
}

func (o *orders) submit(c order.Command) {
	o.given++
	o.Send(client.Give(c))
}

func (o *orders) send(a *app.App, out control.Output) {
	warlike := false
	for _, c := range out.Commands {
		o.submit(c)
		o.unrun = append(o.unrun, o.given)
		warlike = warlike || c.Kind == order.Attack || c.Kind == order.AttackMove
	}
	if out.Ping && o.mayTalk() {
		o.Send(client.Speech{ToTeam: true, Ping: true, Pos: out.PingAt})
	}
	if out.Notice != "" {
		o.refusal = hud.Alert{Text: out.Notice, Urgency: hud.Done, At: a.Now}
	}
	switch out.Cue {
	case control.Silence:
	case control.Selected:
		a.Sound.Play(sound.Select)
	case control.Placed:
		a.Sound.Play(sound.Placed)
	case control.Refused:
		a.Sound.Play(sound.Refused)
		o.refusal = hud.Alert{Text: out.Refusal, At: a.Now}
	case control.Ordered:
		a.Sound.Play(kit.If(warlike, sound.OrderedToWar, sound.Ordered))
	}
}

// showRefusal says for a while why an order was refused, or what has come of it.
func (o *orders) showRefusal(a *app.App, l *board.Layout) {
	if left := refusalLife - (a.Now - o.refusal.At); o.refusal.Text != "" && left > 0 {
		colour := kit.If(o.refusal.Urgency == hud.Done, widget.Accent, widget.Bad)
		kit.Banner(a.UI, l.Foot(), o.refusal.Text, colour, left.Seconds()*3)
	}
}
