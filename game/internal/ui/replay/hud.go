package replay

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	transportHeight = 90
	watchRow        = 34
)

func (r *Replay) showHUD(a *app.App) {
	if a.UI.Touch() {
		r.showTouchHUD(a)
		return
	}
	u := a.UI
	window := u.Window().Inset(board.Margin, board.Margin)
	r.ShowCrowds(a)
	top := widget.Rect{X: window.Middle().X - 246, Y: window.Y, W: 492, H: window.H}
	r.ShowEconomy(a, top.CutTop(board.EconomyHeight, board.Margin))
	line := widget.Point{X: top.Middle().X, Y: top.Y + 14}
	kit.Banner(u, line, r.Setup.Name(r.Seat), kit.TeamColour(r.Setup.Seats[r.Seat].Colour), 1)
	r.showPlayers(u, widget.Rect{X: window.X, Y: window.Y, W: board.SideWidth}, 26, watchRow)

	side := widget.Rect{X: window.Right() - board.SideWidth, Y: window.Y, W: board.SideWidth, H: 400}
	r.showTitle(a, side.CutTop(40, board.Margin))
	r.showCaveats(u, &side)
	r.ShowAlerts(a, side)

	bottom := window.CutBottom(board.MinimapSide, 0)
	r.ShowMinimap(a, bottom.CutLeft(board.MinimapSide, board.Margin), nil)
	transport := bottom.CutBottom(transportHeight, 0)
	r.ShowConsole(a, widget.Rect{X: transport.X, Y: transport.Y - board.Margin - board.ConsoleHeight, W: transport.W, H: board.ConsoleHeight})
	u.Panel(transport)
	transport = transport.Inset(12, board.Inset)
	r.showTransport(a, transport.CutBottom(30, 6))
	r.timeline.show(u, r, transport)
}

func (r *Replay) showCaveats(u *widget.UI, side *widget.Rect) {
	for _, caveat := range r.caveats() {
		note := side.CutTop(u.Height(caveat, board.SideWidth-48, widget.Small())+16, board.Margin)
		u.Panel(note)
		note = note.Inset(12, 8)
		u.Icon(note.CutLeft(16, 8).Centred(16, 16), widget.IconWarning, widget.Accent)
		u.Paragraph(&note, caveat, widget.Small().In(widget.Ink), 0)
	}
}

// caveats are the ways in which what is shown is not all, or not exactly, what was played.
func (r *Replay) caveats() []string {
	var caveats []string
	if warning := r.recording.Warning(); warning != "" {
		caveats = append(caveats, kit.Sentence(warning))
	}
	if r.fog.Holds() {
		caveats = append(caveats, kit.Sentence(r.fog.Reason()+" the replay shows only what "+r.Setup.Name(r.fog.Seat)+" saw"))
	}
	const corrected = " It is put right once a minute, and between may differ from what was played."
	if r.recording.SimVersion != sim.Version {
		caveats = append(caveats, "Another version of the game made this record."+corrected)
	} else if drift := r.status.Replay.Drift; drift.Differed > 0 {
		caveats = append(caveats, "The replay left its record at "+hud.Clock(drift.First)+"."+corrected)
	}
	return caveats
}

func (r *Replay) showTitle(a *app.App, area widget.Rect) {
	u := a.UI
	u.Panel(area)
	area = area.Inset(board.Inset, 6)
	if kit.IconTile(u, area.CutRight(area.H, 4), widget.Named("Close"), widget.IconCross, "Leave the replay (Esc)") {
		r.closed = true
	}
	if kit.IconTile(u, area.CutRight(area.H, 4), widget.Named("Settings"), widget.IconMenu, "Settings") {
		a.Open(&dialogs.Settings{})
	}
	if kit.IconTile(u, area.CutRight(area.H, 6), widget.Named("Scores"), widget.IconFlag, "Scores") {
		r.scores = true
	}
	area.CutLeft(4, 0)
	u.Text(area.CutTop(12, 0), "Replay", widget.Style{Size: 10, Colour: widget.Accent, Bold: true, Caps: true})
	u.Text(area, kit.MapName(r.Setup.Map), widget.Strong(13))
}

func playersHeight(seats int, head, row float64) float64 {
	return float64(seats)*(row+3) + head + 2*board.Inset
}

// showPlayers lists the seats with their incomes and armies. A click takes a seat's view.
func (r *Replay) showPlayers(u *widget.UI, area widget.Rect, head, height float64) {
	setup, players := r.Setup, r.Frame().Players
	area.H = playersHeight(len(players), head, height)
	u.Panel(area)
	area = area.Inset(board.Inset, board.Inset)
	choose := func(seat order.Seat, name string, row widget.Rect, remark string) {
		s, _ := u.Tile(widget.Named(name), row, widget.Disabled.If(r.fog.Hides(seat)))
		if r.fog.Hides(seat) {
			remark = "Not while the match may still be running"
		} else if !r.fog.Holds() {
			remark += kit.Say(u, " (Tab)", "")
		}
		u.TextTooltip(s, row, remark)
		if s.Clicked {
			r.View.Match.Send(client.Watch(seat))
		}
		if r.status.Replay.Watched == seat {
			u.Outline(row, 3, 1.5, widget.Accent)
		}
	}
	all := area.CutTop(head, 3)
	choose(view.Everyone, "No fog", all, "See everything")
	u.Text(all, "No fog", widget.Heading(11).In(kit.If(r.fog.Holds(), widget.Faint, widget.Ink)).At(widget.Centre))
	for i, p := range players {
		row, seat := area.CutTop(height, 3), order.Seat(i)
		choose(seat, hud.Words("Watch seat ", i+1), row, "See only what this player saw")
		row = row.Centred(row.W-12, watchRow-4)
		u.Fill(row.CutLeft(4, 7).Inset(0, 3), 2, kit.TeamColour(setup.Seats[i].Colour))
		u.Text(row.CutTop(16, 0), setup.Name(seat), widget.Strong(12).In(kit.If(p.Defeated, widget.Faint, widget.Ink)))
		showStanding(u, row, p)
	}
}

func showStanding(u *widget.UI, r widget.Rect, p view.Player) {
	small := widget.Style{Size: 11, Colour: widget.Muted}
	perSecond := func(perTick rules.Amount) string {
		return hud.Words("+", hud.Amount(perTick*rules.Amount(fixed.Second)))
	}
	switch {
	case p.Defeated:
		u.Text(r, "Defeated", small)
		return
	case p.Units == 0:
		u.Text(r, "In the fog", small.In(widget.Faint))
		return
	}
	for i, figure := range []struct {
		icon   widget.Icon
		colour widget.Colour
		text   string
	}{
		{widget.IconMass, widget.Mass, perSecond(p.Economy.Income.Mass)},
		{widget.IconEnergy, widget.Energy, perSecond(p.Economy.Income.Energy)},
		{widget.IconArmy, widget.Muted, hud.Count(p.Units)},
	} {
		cell := r.Cell(i, 3, 1, 4)
		u.Icon(cell.CutLeft(11, 4).Centred(11, 11), figure.icon, figure.colour)
		u.Text(cell, figure.text, small)
	}
}

// showButtons cuts off a row the tiles that move through the record, and after a gap those for its speed.
func (r *Replay) showButtons(a *app.App, row *widget.Rect, width, between float64) {
	u, s := a.UI, r.status
	icon := func(name string, icon widget.Icon, key string, gap float64) bool {
		return kit.IconTile(u, row.CutLeft(width, gap), widget.Named(name), icon, kit.Say(u, hud.Words(name, " ( ", key, " )"), name))
	}
	if !r.fog.Holds() && icon("Previous battle", widget.IconSkipBack, a.Keys.Label(ebiten.KeyBracketLeft), 3) {
		r.goToBattle(false)
	}
	if icon("One tick back", widget.IconStepBack, a.Keys.Label(ebiten.KeyComma), 3) {
		r.step(-1)
	}
	if s.Paused && icon("Play", widget.IconPlay, "Space", 3) || !s.Paused && icon("Pause", widget.IconPause, "Space", 3) {
		r.togglePause()
	}
	if icon("One tick on", widget.IconStep, a.Keys.Label(ebiten.KeyPeriod), kit.If(r.fog.Holds(), between, 3)) {
		r.step(1)
	}
	if !r.fog.Holds() && icon("Next battle", widget.IconSkip, a.Keys.Label(ebiten.KeyBracketRight), between) {
		r.goToBattle(true)
	}
	if icon("Slower", widget.IconMinus, a.Keys.Label(ebiten.KeyMinus), 0) {
		r.View.Match.Send(client.SetSpeed(r.nextSpeed(false)))
	}
	speed := row.CutLeft(52, 0)
	u.Fill(speed, 0, widget.Well.Fade(0.85))
	u.Text(speed, speedName(s.Speed), widget.Strong(14).At(widget.Centre))
	if icon("Faster", widget.IconPlus, a.Keys.Label(ebiten.KeyEqual), between) {
		r.View.Match.Send(client.SetSpeed(r.nextSpeed(true)))
	}
}

func (r *Replay) showTakeOver(a *app.App, tile widget.Rect) {
	s, rec, decided := r.status, r.recording, r.Frame().Outcome.Over
	remark := kit.If(r.fog.Holds(), "Go on in this seat", "Take over any seat, alone or with friends")
	if kit.TextTile(a.UI, tile, widget.Named("Play from here"), widget.Primary|widget.Disabled.If(decided), remark) {
		r.View.Match.Send(client.Pause(true))
		seat := s.Replay.Watched
		if seat == view.Everyone {
			seat = rec.Seat
		}
		dialogs.OfferTakeOver(a, rec, seat, r.View.Match.Status().Position())
	}
}

// showTransport is the row of buttons under the timeline.
func (r *Replay) showTransport(a *app.App, row widget.Rect) {
	u, s, rec := a.UI, r.status, r.recording
	r.showButtons(a, &row, row.H+4, 14)
	r.showTakeOver(a, row.CutRight(140, 4))
	if kit.TextTile(u, row.CutRight(84, widget.Gap), widget.Named("Orders"), widget.Lit.If(r.allOrders), hud.Words("Show every unit's orders ( ", a.Keys.Label(ebiten.KeyO), " )")) {
		r.allOrders = !r.allOrders
	}
	row.CutLeft(u.Text(row, hud.Clock(s.Position()), widget.Strong(16)), 5)
	row.CutLeft(u.Text(row.Moved(0, 1), hud.Words("/ ", hud.Clock(rec.Last())), widget.Small()), 10)
	if s.Paused {
		u.Text(row.Moved(0, 1), hud.Words("tick ", s.Tick), widget.Small().In(widget.Faint))
	}
}

func (r *Replay) showScoreSheet(u *widget.UI) {
	known := *r.Frame()
	known.Seat = r.status.Replay.Watched // the table tells by the seat whose figures are known
	title := "Scores at " + hud.Clock(r.status.Tick)
	if known.Outcome.Over && !known.Outcome.Draw {
		title = r.Setup.Names(r.recording.Winners()) + " won"
	}
	area := u.Dialog(widget.Named(title), 980, min(u.SheetRoom(), widget.SheetChrome+board.ScoresHeight(len(known.Players))+widget.Gap+widget.RowHeight))
	footer := area.CutBottom(widget.RowHeight, widget.Gap)
	r.ShowScores(u, area, &known, known.Players)
	r.scores = !u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Back"), widget.Primary) && !u.Key(ebiten.KeyEscape)
	u.Focus("Back")
}
