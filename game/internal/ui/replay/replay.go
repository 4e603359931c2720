// Package replay is a record being watched. To the [board.Board] and its [watch.Watcher] it adds
// the timeline and a menu. Nothing in it can give an order.
package replay

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/watch"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/view"
)

// Replay is the scene of a record being watched.
type Replay struct {
	*board.Board
	recording *record.Match
	fog       record.Secrecy
	timeline  timeline
	watcher   *watch.Watcher
	menu      menu
	read      []string // the caveats that have been clicked away
}

// New returns a replay that has yet to load. It takes the match over.
func New(a *app.App, rec *record.Match, m client.Match) *Replay {
	b := board.New(a, &rec.Setup)
	b.View.Match = m
	if rec.Seat != view.Everyone {
		b.Followed = rec.Seat
	}
	r := &Replay{Board: b, recording: rec, watcher: watch.New(b), menu: menu{Board: b}}
	r.timeline = timeline{Board: b, recording: rec, watcher: r.watcher}
	r.watcher.Begin()
	if m.Status().Replay.Fogged { // the match has read the clock
		r.fog = rec.Secrecy(rec.LastFog().At)
	} else { // they are everyone's losses, and their places
		r.timeline.battles, r.timeline.spans = rec.Battles(), rec.Spans
	}
	return r
}

// Leave stops the playback, and frees the pictures.
func (r *Replay) Leave(a *app.App) {
	r.View.Close(a)
	a.Sound.Hush()
}

// Update is one frame of the replay.
func (r *Replay) Update(a *app.App) {
	u := a.UI
	a.Keys.Begin(u, actions.InViewer)
	r.FrameView(u, watch.Top, transportHeight+board.Margin, touchTransportHeight)
	if err := r.Run(a, r, kit.ByDevice(u, "replay.tip", "replay.tip_touch")); a.ShowError("replay.failed", err) {
		r.Leave(a)
		a.Go.Title()
	}
}

// Observe implements [board.Mode].
func (r *Replay) Observe(a *app.App, f *view.Frame) {
	const loudestSpeed = 4 * setup.NormalSpeed
	if !r.View.Ready() {
		r.View.Camera.SetZoom(0)
		r.Send(client.Pause(false))
	}
	heard := *f // with the seat whose fog it has, which the board takes away
	urgency := r.watcher.Take(a, f)
	if r.State.Speed <= loudestSpeed && !r.State.Paused {
		board.SoundAlert(a, urgency)
		a.Sound.Hear(&heard, r.Setup.Rules, speaker.ListenerOf(r.View.Sight()))
	}
}

// Follow implements [board.Mode].
func (r *Replay) Follow(a *app.App) {
	r.watcher.Follow(a)
	if r.State.Paused && !r.Previous.Paused {
		a.Sound.Hush()
	}
	if r.Previous.Err.IsZero() {
		a.ShowError("replay.ends_early", r.State.Err.Err())
	}
}

// PressKeys implements [board.Mode].
func (r *Replay) PressKeys(a *app.App) {
	switch u := a.UI; {
	case u.Key(ebiten.KeyEscape):
		if !r.Control.Disarm() && !r.watcher.Escape() {
			r.menu.open(buttonsPage)
		}
	case u.Key(ebiten.KeyF10):
		r.menu.open(buttonsPage)
	case u.Key(ebiten.KeyF1):
		r.menu.open(helpPage)
	default:
		r.watcher.PressKeys(a)
		r.timeline.pressKeys(a.Keys)
	}
}

// Finish implements [board.Mode]. Units can be selected, to read about them, but nothing else comes of the input.
func (r *Replay) Finish(a *app.App, out control.Output) {
	if out.Cue == control.Refused {
		r.Alerts.Add(hud.Alert{Text: out.Refusal, At: a.Now})
	}
	r.watcher.Finish(a)
	a.Timings.Show(a, r.View)
	if leave := r.menu.show(a); leave {
		r.Leave(a)
		a.Go.Records()
	}
}

const (
	transportHeight      = 90
	touchTransportHeight = 2*widget.Finger + board.TileGap
)

// ShowTools implements [board.Mode]. The transport takes the console's place, and lifts it for a mouse.
func (r *Replay) ShowTools(a *app.App, l *board.Layout) {
	u := a.UI
	r.watcher.ShowTools(a, l)
	tip := kit.ByDevice(u, "ingame.menu_tip", "replay.menu_tip_touch")
	if l.Tool(u, "ingame.menu", widget.IconMenu, widget.Plain, tip) {
		r.menu.open(buttonsPage)
	}
	if l.Tool(u, "help.title", widget.IconHelp, widget.Plain, kit.ByDevice(u, "ingame.help_tip", "help.title")) {
		r.menu.open(helpPage)
	}
	if l.Touch {
		l.Free.H = l.Console.Bottom() - l.Free.Y - 2*board.FingerPitch
		r.showTouchTransport(a, l.Console.CutBottom(touchTransportHeight, 0))
		l.Console = widget.Rect{}
		return
	}
	caption := widget.Style{Size: 10, Colour: widget.Accent, Bold: true, Caps: true}
	l.Toolbar.CutLeft(4, 0)
	u.Text(l.Toolbar.CutTop(12, 0), lang.Text("replay.title"), caption)
	u.Text(l.Toolbar, kit.MapName(r.Setup.Map), widget.Strong(13))
	bottom := u.Window().Inset(board.Margin, board.Margin)
	bottom.CutLeft(l.Minimap.W, board.Margin)
	r.showTransport(a, bottom.CutBottom(transportHeight, board.Margin))
	l.Console = bottom.CutBottom(board.ConsoleHeight, 0)
}

// ShowPanels implements [board.Mode].
func (r *Replay) ShowPanels(a *app.App, l *board.Layout) {
	u := a.UI
	if l.Touch && r.Control.ListsWays() {
		return
	}
	r.watcher.ShowPanels(a, l)
	if l.Touch {
		l.Right = l.Free.CutRight(min(l.Free.W, board.SideWidth), 0)
	}
	for i, caveat := range r.caveats() {
		height := u.Height(caveat, l.Right.W-48, widget.Small()) + 16
		if height > l.Right.H || slices.Contains(r.read, caveat) {
			continue
		}
		note := l.Right.CutTop(height, board.Margin)
		u.Panel(note)
		if u.Sense(hud.Join("Caveat ", hud.Digits(i+1)), note).Clicked {
			r.read = append(r.read, caveat)
		}
		u.Icon(widget.Rect{X: note.Right() - 14, Y: note.Y + 5, W: 9, H: 9}, widget.IconCross, widget.Muted)
		note = note.Inset(12, 8)
		board.CutIcon(u, &note, 16, 8, widget.IconWarning, widget.Accent)
		u.Paragraph(&note, caveat, widget.Small().In(widget.Ink), 0)
	}
	l.Right.H = min(l.Right.H, 2*widget.Finger) // which binds only fingers
}

// caveats are the ways in which what is shown is not all, or not exactly, what was played.
func (r *Replay) caveats() (caveats []string) {
	if warning := lang.Message(r.recording.Missing()); warning != "" {
		caveats = append(caveats, kit.Sentence(warning))
	}
	if r.fog.Holds() {
		caveats = append(caveats, kit.Sentence(lang.Message(r.fog.InReplay(r.Setup))))
	}
	if r.recording.SimVersion != sim.Version {
		caveats = append(caveats, lang.Text("replay.other_version"))
	} else if drift := r.State.Replay.Drift; drift.Differed > 0 {
		caveats = append(caveats, lang.Text("replay.drifted", msg.Text("Time", hud.Clock(drift.First))))
	}
	return caveats
}

// showTransport is the timeline above its buttons.
func (r *Replay) showTransport(a *app.App, area widget.Rect) {
	u, s := a.UI, &r.State
	u.Panel(area)
	area = area.Inset(12, board.Inset)
	row := area.CutBottom(30, 6)
	r.timeline.showButtons(a, &row, row.H+4, 14)
	r.showTakeOver(a, row.CutRight(140, 4))
	row.CutLeft(u.Text(row, hud.Clock(s.Position()), widget.Strong(16)), 5)
	row.CutLeft(u.Text(row.Moved(0, 1), hud.Join("/ ", hud.Clock(s.Replay.Last)), widget.Small()), 10)
	if s.Paused {
		u.Text(row.Moved(0, 1), lang.Text("replay.tick", msg.Int("Tick", s.Tick)), widget.Small().In(widget.Faint))
	}
	r.timeline.show(u, area)
}

func (r *Replay) showTouchTransport(a *app.App, row widget.Rect) {
	u := a.UI
	r.timeline.show(u, row.CutTop(widget.Finger, board.TileGap))
	u.Cover(row.Inset(-board.TouchMargin, -board.TouchMargin))
	r.showTakeOver(a, row.CutRight(132, board.TileGap))
	r.timeline.showButtons(a, &row, widget.Finger, board.TileGap)
	u.Panel(row)
	row = row.Centred(row.W, 34)
	u.Text(row.CutTop(18, 0), hud.Clock(r.State.Position()), widget.Strong(14).At(widget.Centre))
	length := hud.Clock(r.State.Replay.Last)
	u.Text(row, lang.Text("replay.length", msg.Text("Time", length)), widget.Small().At(widget.Centre))
}

func (r *Replay) showTakeOver(a *app.App, tile widget.Rect) {
	tip := kit.If(r.fog.Holds(), lang.Text("replay.go_on_tip"), lang.Text("replay.take_over_tip"))
	look := widget.Primary | widget.Disabled.If(r.Frame().Outcome.Over)
	if kit.TextTile(a.UI, tile, widget.Say("replay.take_over"), look, tip) {
		r.Send(client.Pause(true))
		seat := kit.If(r.State.Replay.Watched == view.Everyone, r.recording.Seat, r.State.Replay.Watched)
		dialogs.OfferTakeOver(a, r.recording, seat, r.View.Match.Status().Position())
	}
}
