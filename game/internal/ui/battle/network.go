package battle

import (
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/view"
)

// Past these, a link is shown as fair, and at twice as much as poor.
const (
	fairRoundTrip = 120 * time.Millisecond
	fairLoss      = 5 // percent
)

const peerRow = 22

// showNetwork is the line on the state of the network at the top of an area,
// which it takes from that, and the panel that it opens at another place.
func (b *Battle) showNetwork(a *app.App, area *widget.Rect, panel widget.Rect) {
	u, s := a.UI, &b.status
	if b.solo || len(s.Peers) == 0 {
		return
	}
	r := area.CutTop(24, board.Margin)
	state, _ := u.Tile(widget.Named("Network"), r, widget.Plain)
	u.TextTooltip(state, r, hud.Words("Everyone's connection  ( ", a.Keys.Name("F3"), " )"))
	if state.Clicked || !u.Modal() && u.Key(ebiten.KeyF3) {
		b.networkPanel = !b.networkPanel
	}

	text, bars := b.networkSummary()
	r = r.Inset(board.Inset, 0)
	showBars(u, r.CutLeft(14, board.Inset).Centred(14, 12), bars)
	if n := len(s.Spectators); n > 0 && !s.Behind {
		r.CutRight(u.Text(r, hud.Words(n, " watching"), widget.Small().At(widget.Right)), widget.Gap)
	}
	u.Text(r, text, widget.Small().In(widget.Ink))
	if b.networkPanel {
		b.showNetworkPanel(u, panel)
	}
}

// networkSummary tells the worst that there is to tell, with from 0 to 3 bars.
func (b *Battle) networkSummary() (text string, bars int) {
	s, bars := &b.status, 3
	var slowest time.Duration
	for _, peer := range s.Peers {
		if !slices.Contains(s.Away, peer.Seat) {
			slowest, bars = max(slowest, peer.RoundTrip), min(bars, linkBars(peer))
		}
	}
	switch {
	case s.Joining.Active:
		return "Joining", 1
	case bars == 0:
		return "A link is silent", bars
	case len(s.Slowest) > 2:
		return hud.Words("Slowed by ", len(s.Slowest), " machines"), min(bars, 2)
	case len(s.Slowest) > 0:
		return "Slowed by " + b.Setup.Names(s.Slowest), min(bars, 2)
	case s.Behind:
		return hud.Words("You are ", s.Lag(client.Spectator{})), bars
	case b.Seat == view.Everyone:
		return "You are watching", bars
	case len(s.Away) == 1:
		return hud.Words(b.Setup.Name(s.Away[0]), " is away"), bars
	case len(s.Away) > 1:
		return hud.Words(len(s.Away), " players are away"), bars
	}
	return hud.Words("Round trip ", milliseconds(slowest)), bars
}

func linkBars(p client.Peer) int {
	switch {
	case p.Silent > 0:
		return 0
	case p.RoundTrip > 2*fairRoundTrip || p.Loss > 2*fairLoss && !p.Relayed:
		return 1
	case p.RoundTrip > fairRoundTrip || p.Loss > fairLoss || p.Relayed:
		return 2
	}
	return 3
}

func barsColour(bars int) widget.Colour {
	return [...]widget.Colour{widget.Bad, widget.Bad, widget.Accent, widget.Good}[bars]
}

func showBars(u *widget.UI, r widget.Rect, bars int) {
	for i := range 3 {
		bar, colour := r.Cell(i, 3, 1, 2), barsColour(bars)
		if i >= bars {
			colour = colour.Fade(0.25)
		}
		u.Fill(bar.CutBottom(r.H*float64(i+1)/3, 0), 1, colour)
	}
}

func milliseconds(d time.Duration) string {
	return hud.Words(max(1, d.Round(time.Millisecond).Milliseconds()), " ms")
}

// showNetworkPanel hangs from the top of r.
func (b *Battle) showNetworkPanel(u *widget.UI, r widget.Rect) {
	s := &b.status
	footer := "Orders are sent " + milliseconds(s.Delay) + " ahead of their turn."
	r.H = 20 + peerRow*float64(1+len(s.Peers)) + widget.Gap + u.Height(footer, r.W-24, widget.Small())
	u.Panel(r)
	r = r.Inset(12, 10)

	columns := func(row widget.Rect, style widget.Style, link widget.Colour, cells [5]string) widget.Rect {
		u.Text(row.CutRight(104, 12), cells[4], style.In(link))
		for i, width := range [...]float64{50, 54, 42, 50} {
			u.Text(row.CutRight(width, 4), cells[3-i], style.At(widget.Right))
		}
		return row
	}
	head := widget.Caption()
	u.Text(columns(r.CutTop(peerRow, 0), head, head.Colour, [5]string{"Trip", "Loss", "Delay", "Sim", "Link"}), "Player", head)
	for i, peer := range s.Peers {
		row := r.CutTop(peerRow, 0)
		if i%2 == 0 {
			u.Fill(row.Inset(-4, 0), 2, widget.Well.Fade(0.5))
		}
		cells, colour := b.describePeer(peer)
		b.ShowName(u, columns(row, widget.Style{Size: 12, Colour: widget.Ink}, colour, cells), peer.Seat)
	}
	r.CutTop(widget.Gap, 0)
	u.Paragraph(&r, footer, widget.Small(), 0)
}

// describePeer returns a row of the panel, and the colour of its last cell. A
// peer's sim speed is how many times the normal speed its machine could run.
func (b *Battle) describePeer(p client.Peer) (cells [5]string, link widget.Colour) {
	const none = "–"
	cells = [5]string{none, none, none, none, "Direct"}
	switch {
	case p.Joining:
		cells[4] = "Rejoining"
		return cells, widget.Accent
	case slices.Contains(b.status.Away, p.Seat):
		cells[4] = "Away"
		return cells, widget.Muted
	case p.Silent > 0:
		cells[4] = hud.Words("Silent for ", p.Silent/time.Second, " s")
		return cells, widget.Bad
	}
	if p.RoundTrip > 0 {
		cells[0], cells[1] = milliseconds(p.RoundTrip), hud.Words(p.Loss, "%")
	}
	if p.Delay > 0 {
		cells[2] = milliseconds(p.Delay)
	}
	if speed := float64(setup.NormalSpeed.Period()) / float64(p.TickCost); p.TickCost > 0 && speed < 10 {
		cells[3] = fmt.Sprintf("×%.1f", speed)
	} else if p.TickCost > 0 {
		cells[3] = fmt.Sprintf("×%.0f", min(speed, 999))
	}
	switch {
	case p.Seat == b.Seat:
		cells[4] = "You"
		return cells, widget.Muted
	case b.Seat == view.Everyone:
		cells[4] = "Playing" // a spectator measures no links
	case p.Relayed:
		cells[4] = "Via " + b.Setup.Name(p.Via)
	}
	return cells, barsColour(linkBars(p))
}
