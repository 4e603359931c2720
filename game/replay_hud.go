package game

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	transportHeight = 90
	sideWidth       = 254
	watchRow        = 34
)

func (r *replay) showHUD(a *app) {
	if a.ui.Touch() {
		r.showTouchHUD(a)
		return
	}
	u, b := a.ui, r.field
	window := u.Window().Inset(margin, margin)
	b.showCrowds(a)
	top := widget.Rect{X: window.Middle().X - 246, Y: window.Y, W: 492, H: window.H}
	b.showEconomy(a, top.CutTop(economyHeight, margin))
	line := widget.Point{X: top.Middle().X, Y: top.Y + 14}
	banner(u, line, r.recording.Setup.Name(b.seat), teamColour(r.recording.Setup.Seats[b.seat].Colour), 1)
	r.showPlayers(u, widget.Rect{X: window.X, Y: window.Y, W: sideWidth}, 26, watchRow)

	side := widget.Rect{X: window.Right() - sideWidth, Y: window.Y, W: sideWidth, H: 400}
	r.showTitle(a, side.CutTop(40, margin))
	r.showCaveats(u, &side)
	b.showAlerts(a, side)

	bottom := window.CutBottom(minimapSide, 0)
	b.minimap.show(a, b, bottom.CutLeft(minimapSide, margin))
	transport := bottom.CutBottom(transportHeight, 0)
	b.showConsole(a, widget.Rect{X: transport.X, Y: transport.Y - margin - consoleHeight, W: transport.W, H: consoleHeight})
	u.Panel(transport)
	transport = transport.Inset(12, inset)
	r.showTransport(a, transport.CutBottom(30, 6))
	r.timeline.show(u, r, transport)
}

func (r *replay) showCaveats(u *widget.UI, side *widget.Rect) {
	for _, caveat := range r.caveats() {
		note := side.CutTop(u.Height(caveat, sideWidth-48, widget.Small())+16, margin)
		u.Panel(note)
		note = note.Inset(12, 8)
		u.Icon(note.CutLeft(16, 8).Centred(16, 16), widget.IconWarning, widget.Accent)
		u.Paragraph(&note, caveat, widget.Small().In(widget.Ink), 0)
	}
}

// caveats are the ways in which what is shown is not all, or not exactly, what was played.
func (r *replay) caveats() []string {
	var caveats []string
	if warning := r.recording.Warning(); warning != "" {
		caveats = append(caveats, sentence(warning))
	}
	const corrected = " It is put right once a minute, and between may differ from what was played."
	if r.recording.SimVersion != sim.Version {
		caveats = append(caveats, "Another version of the game made this record."+corrected)
	} else if drift := r.status.Drift; drift.Differed > 0 {
		caveats = append(caveats, "The replay left its record at "+hud.Clock(drift.First)+"."+corrected)
	}
	return caveats
}

func (r *replay) showTitle(a *app, area widget.Rect) {
	u := a.ui
	u.Panel(area)
	area = area.Inset(inset, 6)
	if iconTile(u, area.CutRight(area.H, 4), "Close", widget.IconCross, "Leave the replay (Esc)") {
		r.closed = true
	}
	if iconTile(u, area.CutRight(area.H, 4), "Settings", widget.IconMenu, "Settings") {
		a.options = &options{}
	}
	if iconTile(u, area.CutRight(area.H, 6), "Scores", widget.IconFlag, "Scores") {
		r.scores = true
	}
	area.CutLeft(4, 0)
	u.Text(area.CutTop(12, 0), "Replay", widget.Style{Size: 10, Colour: widget.Accent, Bold: true, Caps: true})
	u.Text(area, mapName(r.recording.Setup.Map), widget.Strong(13))
}

func playersHeight(seats int, head, row float64) float64 {
	return float64(seats)*(row+3) + head + 2*inset
}

// showPlayers lists the seats with their incomes and armies. A click takes a seat's view.
func (r *replay) showPlayers(u *widget.UI, area widget.Rect, head, height float64) {
	setup, players := &r.recording.Setup, r.field.frame().Players
	area.H = playersHeight(len(players), head, height)
	u.Panel(area)
	area = area.Inset(inset, inset)
	choose := func(seat order.Seat, name string, row widget.Rect, remark string) {
		s, _ := u.Tile(name, row, widget.Plain)
		if u.Remark(s, row, remark+say(u, " (Tab)", "")); s.Clicked {
			r.viewer.Watch(seat)
		}
		if r.status.Watched == seat {
			u.Outline(row, 3, 1.5, widget.Accent)
		}
	}
	all := area.CutTop(head, 3)
	choose(view.Everyone, "No fog", all, "See everything")
	u.Text(all, "No fog", widget.Heading(11).At(widget.Centre))
	for i, p := range players {
		row, seat := area.CutTop(height, 3), order.Seat(i)
		choose(seat, hud.Words("Watch seat ", i+1), row, "See only what this player saw")
		row = row.Centred(row.W-12, watchRow-4)
		u.Fill(row.CutLeft(4, 7).Inset(0, 3), 2, teamColour(setup.Seats[i].Colour))
		u.Text(row.CutTop(16, 0), setup.Name(seat), widget.Strong(12).In(widget.Ink.Mix(widget.Faint, float64(count(p.Defeated)))))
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
func (r *replay) showButtons(a *app, row *widget.Rect, width, between float64) {
	u, s := a.ui, r.status
	icon := func(name string, icon widget.Icon, key string, gap float64) bool {
		return iconTile(u, row.CutLeft(width, gap), name, icon, say(u, hud.Words(name, " ( ", key, " )"), name))
	}
	if icon("Previous battle", widget.IconSkipBack, a.keyName("BracketLeft"), 3) {
		r.goToBattle(false)
	}
	if icon("One tick back", widget.IconStepBack, a.keyName("Comma"), 3) {
		r.step(-1)
	}
	if s.Paused && icon("Play", widget.IconPlay, "Space", 3) || !s.Paused && icon("Pause", widget.IconPause, "Space", 3) {
		r.togglePause()
	}
	if icon("One tick on", widget.IconStep, a.keyName("Period"), 3) {
		r.step(1)
	}
	if icon("Next battle", widget.IconSkip, a.keyName("BracketRight"), between) {
		r.goToBattle(true)
	}
	if icon("Slower", widget.IconMinus, a.keyName("Minus"), 0) {
		r.viewer.SetSpeed(r.nextSpeed(false))
	}
	speed := row.CutLeft(52, 0)
	u.Fill(speed, 0, widget.Well.Fade(0.85))
	u.Text(speed, speedName(s.Speed), widget.Strong(14).At(widget.Centre))
	if icon("Faster", widget.IconPlus, a.keyName("Equal"), between) {
		r.viewer.SetSpeed(r.nextSpeed(true))
	}
}

func (r *replay) showTakeOver(u *widget.UI, tile widget.Rect) {
	s, rec, decided := r.status, r.recording, r.field.frame().Outcome.Over
	if textTile(u, tile, "Play from here", widget.Primary|widget.Disabled.If(decided), "Take over any seat, alone or with friends") {
		r.viewer.Pause(true)
		seat := s.Watched
		if seat == view.Everyone {
			seat = rec.Seat
		}
		r.resumer = newResumer(rec, seat, r.viewer.Status().Position())
	}
}

// showTransport is the row of buttons under the timeline.
func (r *replay) showTransport(a *app, row widget.Rect) {
	u, s, rec := a.ui, r.status, r.recording
	r.showButtons(a, &row, row.H+4, 14)
	r.showTakeOver(u, row.CutRight(140, 4))
	if textTile(u, row.CutRight(84, widget.Gap), "Orders", widget.Lit.If(r.allOrders), hud.Words("Show every unit's orders ( ", a.keyName("O"), " )")) {
		r.allOrders = !r.allOrders
	}
	row.CutLeft(u.Text(row, hud.Clock(s.Position()), widget.Strong(16)), 5)
	row.CutLeft(u.Text(row.Moved(0, 1), hud.Words("/ ", hud.Clock(rec.Last())), widget.Small()), 10)
	if s.Paused {
		u.Text(row.Moved(0, 1), hud.Words("tick ", s.Tick), widget.Small().In(widget.Faint))
	}
}

func textTile(u *widget.UI, r widget.Rect, label string, look widget.Look, remark string) bool {
	s, ink := u.Tile(label, r, look)
	u.Text(r, label, widget.Heading(11).In(ink).At(widget.Centre))
	u.Remark(s, r, remark)
	return s.Clicked
}

// timeline is the whole record as a strip, with a bar for the losses of each moment.
type timeline struct {
	losses  []float64 // by bar, from 0 to 1
	pointed fixed.Tick
	held    bool
}

const timelineBar = 3 // points

func (t *timeline) show(u *widget.UI, r *replay, area widget.Rect) {
	first, last := r.recording.First(), r.recording.Last()
	length := float64(max(last-first, 1))
	x := func(tick fixed.Tick) float64 { return area.X + area.W*float64(tick-first)/length }
	u.Recess(area)
	head := x(r.status.Position())
	u.Fill(widget.Rect{X: area.X, Y: area.Y + 1, W: head - area.X, H: area.H - 2}, 0, widget.Accent.Fade(0.1))
	for _, b := range r.battles {
		u.Fill(widget.Rect{X: x(b.From), Y: area.Y + 1, W: max(x(b.To)-x(b.From), 2), H: 3}, 1, widget.Bad)
	}
	if bars := int(area.W / timelineBar); len(t.losses) != bars {
		t.measure(r, bars)
	}
	for i, loss := range t.losses {
		if at, height := area.X+float64(i)*timelineBar, loss*(area.H-9); loss > 0 {
			u.Fill(widget.Rect{X: at, Y: area.Bottom() - 2 - height, W: timelineBar - 1, H: height + 1}, 0, widget.Bad.Fade(0.55+0.4*float64(count(at < head))))
		}
	}

	s := u.Sense("Timeline", area)
	pointed := first + fixed.Tick(math.Round(length*max(0, min((u.Pointer().X-area.X)/area.W, 1))))
	if s.Held && (!t.held || pointed != t.pointed) || s.Clicked && !t.held {
		r.viewer.Seek(pointed)
	}
	if t.pointed, t.held = pointed, s.Held; s.Hovered || s.Held {
		u.Fill(widget.Rect{X: x(pointed), Y: area.Y, W: 1, H: area.H}, 0, widget.Ink.Fade(0.6))
		banner(u, widget.Point{X: min(x(pointed), area.Right()-24), Y: area.Y - 24}, hud.Clock(pointed), widget.Ink, 1)
	}
	colour := widget.Accent
	if r.status.Seeking {
		colour = colour.Mix(widget.White, u.Pulse())
	}
	u.Fill(widget.Rect{X: head - 1, Y: area.Y - 2, W: 2, H: area.H + 4}, 1, colour)
	u.Disc(widget.Point{X: head, Y: area.Y - 1}, 4, colour)
}

// measure takes the root of each bar, so that a skirmish still shows beside a commander's death.
func (t *timeline) measure(r *replay, bars int) {
	t.losses = make([]float64, bars)
	first, length := r.recording.First(), int64(r.recording.Last()-r.recording.First())+1
	bar := func(tick fixed.Tick) int { return int(int64(tick-first) * int64(bars) / length) }
	most := 1.0
	for _, span := range r.recording.Spans {
		for i := bar(span.From); i < max(bar(span.To), bar(span.From)+1); i++ {
			t.losses[i] += float64(max(span.Check.Destroyed, 0))
			most = max(most, t.losses[i])
		}
	}
	for i, loss := range t.losses {
		t.losses[i] = math.Sqrt(loss / most)
	}
}

func (r *replay) showDialogs(a *app) {
	u := a.ui
	switch {
	case r.resumer != nil:
		if !r.resumer.update(a) {
			r.resumer = nil
		}
	case r.scores:
		f, setup := r.field.frame(), &r.recording.Setup
		title := "Scores at " + hud.Clock(f.Tick)
		if f.Outcome.Over && !f.Outcome.Draw {
			title = setup.Names(r.recording.Winners()) + " won"
		}
		area := u.Dialog(title, 980, min(u.SheetRoom(), widget.SheetChrome+scoresHeight(len(f.Players))+widget.Gap+widget.RowHeight))
		footer := area.CutBottom(widget.RowHeight, widget.Gap)
		known := *f // showScores tells by the seat whose figures are known
		known.Seat = r.status.Watched
		u.Scroll("scores", area, area.W, scoresHeight(len(f.Players)), func(area widget.Rect) { r.field.showScores(u, area, &known) })
		r.scores = !u.Button(footer.CutRight(buttonWidth, 0), "Back", widget.Primary) && !u.Key(ebiten.KeyEscape)
		u.Focus("Back")
	}
}
