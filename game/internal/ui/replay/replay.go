// Package replay is a record being watched. To the [board.Board] it adds the timeline,
// and the choice of whose view to take. Nothing in it can give an order.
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
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Replay is the scene of a record being watched.
type Replay struct {
	*board.Board
	recording *record.Match
	fog       record.Secrecy
	timeline  timeline

	allOrders bool
	scores    bool // their dialog is open
	players   bool // their list shows, where fingers can fold it away
	closed    bool
}

// New returns a replay that has yet to load. It takes the match over.
func New(a *app.App, rec *record.Match, m client.Match) *Replay {
	b := board.New(a, &rec.Setup)
	b.View.Match = m
	if rec.Seat != view.Everyone {
		b.Seat = rec.Seat
	}
	r := &Replay{Board: b, recording: rec, timeline: timeline{Board: b, recording: rec}}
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
	const top = board.EconomyHeight + kit.BannerHeight + board.Margin
	u := a.UI
	a.Keys.Begin(u, actions.InViewer)
	r.FrameView(u, top, transportHeight+board.Margin, touchTransportHeight)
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
	if r.State.Speed <= loudestSpeed && !r.State.Paused {
		a.Sound.Hear(f, r.Setup.Rules, speaker.ListenerOf(r.View.Sight()))
	}
	// The fog has been drawn. To the controls and the panels this is a watcher's frame, in which nothing takes orders.
	f.Seat = view.Everyone
	if !r.View.Ready() || f.Tick != r.Frame().Tick+1 {
		r.Economy = hud.Economy{} // its average starts again
	}
	r.Take(a, f)
}

// Follow implements [board.Mode].
func (r *Replay) Follow(a *app.App) {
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
		r.closed = true
	case a.Keys.Hit(actions.NextView):
		next := r.State.Replay.Watched + 1 // from Everyone it wraps to 0
		r.Send(client.Watch(kit.If(int(next) < len(r.Setup.Seats), next, view.Everyone)))
	case a.Keys.Hit(actions.AllOrders):
		r.allOrders = !r.allOrders
	default:
		r.timeline.pressKeys(a.Keys)
	}
}

// Finish implements [board.Mode]. Units can be selected, to read about them, but nothing else comes of the input.
func (r *Replay) Finish(a *app.App, _ control.Output) {
	r.markOrders(a)
	a.Timings.Show(a, r.View)
	if r.scores {
		r.showScores(a.UI)
	}
	if r.closed {
		r.Leave(a)
		a.Go.Records()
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
			line.From, line.To = line.To, given.Pos
			line.Tone = render.ToneOf(given.Kind)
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

const (
	transportHeight      = 90
	touchTransportHeight = 2*widget.Finger + board.TileGap
	playerRow            = 34
)

// ShowTools implements [board.Mode]. The transport takes the console's place, and lifts it for a mouse.
func (r *Replay) ShowTools(a *app.App, l *board.Layout) {
	u := a.UI
	l.ToolWidth += kit.If(l.Touch, 4.0, 0)
	tool := func(name msg.Code, icon widget.Icon, lit bool, tip, touchTip msg.Code) bool {
		return l.Tool(u, name, icon, widget.Lit.If(lit), kit.ByDevice(u, tip, touchTip))
	}
	r.closed = tool("hud.close", widget.IconCross, false, "replay.close", "replay.close_touch")
	if tool("hud.settings", widget.IconMenu, false, "hud.settings", "replay.settings") {
		a.Open(&dialogs.Settings{})
	}
	r.scores = tool("hud.scores", widget.IconFlag, false, "hud.scores", "replay.scores") || r.scores
	if l.Touch {
		r.players = r.players != tool("hud.players", widget.IconPeople, r.players, "", "replay.players_tip")
		r.allOrders = r.allOrders != tool("replay.orders", widget.IconQueue, r.allOrders, "", "replay.orders_tip")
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
	if !l.Touch {
		r.showPlayers(a, l.Left, 26, playerRow)
	} else if r.players {
		side, height := l.Free.CutRight(board.SideWidth, board.TileGap), r.playersHeight(widget.Finger, widget.Finger)
		side.H = min(side.H, height)
		u.Scroll("players", side, side.W, height, func(in widget.Rect) { r.showPlayers(a, in, widget.Finger, widget.Finger) })
	}
	l.Banner(u, r.Name(r.Followed), r.Colour(r.Followed))
	if l.Touch && r.players {
		return
	}
	if l.Touch {
		l.Right = l.Free.CutRight(board.SideWidth, 0)
	}
	for _, caveat := range r.caveats() {
		note := l.Right.CutTop(u.Height(caveat, board.SideWidth-48, widget.Small())+16, board.Margin)
		u.Panel(note)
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

func (r *Replay) playersHeight(head, row float64) float64 {
	return float64(len(r.Setup.Seats))*(row+3) + head + 2*board.Inset
}

// showPlayers lists the seats with their incomes and armies. A click takes a seat's view.
func (r *Replay) showPlayers(a *app.App, area widget.Rect, head, height float64) {
	u := a.UI
	area.H = r.playersHeight(head, height)
	u.Panel(area)
	area = area.Inset(board.Inset, board.Inset)
	all, label := area.CutTop(head, 3), widget.Say("replay.no_fog")
	r.offerView(a, all, view.Everyone, label, lang.Text("replay.see_all"))
	u.Text(all, label.Text, widget.Heading(11).In(kit.If(r.fog.Holds(), widget.Faint, widget.Ink)).At(widget.Centre))
	for i, p := range r.Frame().Players {
		row, seat := area.CutTop(height, 3), order.Seat(i)
		r.offerView(a, row, seat, widget.Label{ID: hud.Join("Watch seat ", hud.Digits(i+1))}, lang.Text("replay.see_seat"))
		row = row.Centred(row.W-12, playerRow-4)
		u.Fill(row.CutLeft(4, 7).Inset(0, 3), 2, r.Colour(seat))
		u.Text(row.CutTop(16, 0), r.Name(seat), widget.Strong(12).In(kit.If(p.Defeated, widget.Faint, widget.Ink)))
		showStanding(u, row, p)
	}
}

func (r *Replay) offerView(a *app.App, row widget.Rect, seat order.Seat, label widget.Label, tip string) {
	u := a.UI
	s, _ := u.Tile(label, row, widget.Disabled.If(r.fog.Hides(seat)))
	if r.fog.Hides(seat) {
		tip = lang.Text("replay.hidden")
	} else if !r.fog.Holds() && !u.Touch() {
		tip = withKey(tip, a.Keys.Name(actions.NextView))
	}
	u.TextTooltip(s, row, tip)
	if s.Clicked {
		r.Send(client.Watch(seat))
	}
	if r.State.Replay.Watched == seat {
		u.Outline(row, 3, 1.5, widget.Accent)
	}
}

func showStanding(u *widget.UI, r widget.Rect, p view.Player) {
	small := board.Muted(11)
	figure := func(i int, icon widget.Icon, colour widget.Colour, text string) {
		cell := r.Cell(i, 3, 1, 4)
		board.CutIcon(u, &cell, 11, 4, icon, colour)
		u.Text(cell, text, small)
	}
	switch second := rules.Amount(fixed.Second); {
	case p.Defeated:
		u.Text(r, lang.Text("players.defeated"), small)
	case p.Units == 0:
		u.Text(r, lang.Text("replay.in_fog"), small.In(widget.Faint))
	default:
		figure(0, widget.IconMass, widget.Mass, hud.Join("+", hud.Amount(p.Economy.Income.Mass*second)))
		figure(1, widget.IconEnergy, widget.Energy, hud.Join("+", hud.Amount(p.Economy.Income.Energy*second)))
		figure(2, widget.IconArmy, widget.Muted, hud.Count(p.Units))
	}
}

// showTransport is the timeline above its buttons.
func (r *Replay) showTransport(a *app.App, area widget.Rect) {
	u, s := a.UI, &r.State
	u.Panel(area)
	area = area.Inset(12, board.Inset)
	row := area.CutBottom(30, 6)
	r.timeline.showButtons(a, &row, row.H+4, 14)
	r.showTakeOver(a, row.CutRight(140, 4))
	tip := withKey(lang.Text("replay.orders_tip"), a.Keys.Name(actions.AllOrders))
	tile := row.CutRight(84, widget.Gap)
	r.allOrders = r.allOrders != kit.TextTile(u, tile, widget.Say("replay.orders"), widget.Lit.If(r.allOrders), tip)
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

func (r *Replay) showScores(u *widget.UI) {
	known := *r.Frame()
	known.Seat = r.State.Replay.Watched // the table tells by the seat whose figures are known
	title := widget.Say("replay.scores_at", msg.Text("Time", hud.Clock(r.State.Tick)))
	if known.Outcome.Over && !known.Outcome.Draw {
		winners := r.recording.Winners()
		title = widget.Say("replay.won", r.Players("Names", winners), msg.Count(len(winners)))
	}
	height := widget.SheetChrome + board.ScoresHeight(len(known.Players)) + widget.Gap + widget.RowHeight
	area := u.Dialog(title, 980, min(u.SheetRoom(), height))
	footer := area.CutBottom(widget.RowHeight, widget.Gap)
	r.ShowScores(u, area, &known, known.Players)
	r.scores = !kit.Done(u, &footer, "replay.back")
}
