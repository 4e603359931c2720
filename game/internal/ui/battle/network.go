package battle

import (
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/view"
)

// Past these, a link is shown as fair, and at twice as much as poor.
const (
	fairRoundTrip = 120 * time.Millisecond
	fairLoss      = 5 // percent
)

// network tells of the other peers: who comes and goes, and how good the links are.
type network struct {
	*live
	open bool // its panel is
}

func (n *network) exists() bool { return !n.solo && len(n.State.Peers) > 0 }

// announce raises an alert for what has changed in the match's status.
func (n *network) announce(a *app.App) {
	before, now := &n.Previous, &n.State
	if !n.solo {
		for _, news := range client.Announcements(n.Setup, n.Seat, before, now) {
			n.alert(a, lang.Message(news), hud.News)
		}
	}
	if notice := lang.Message(now.Notice); notice != lang.Message(before.Notice) && notice != "" {
		n.alert(a, kit.Sentence(notice), hud.News)
	}
	if before.Paused && !now.Paused && !n.solo {
		n.alert(a, lang.Text("news.resumed", n.Player("Name", now.PausedBy)), hud.News)
	}
}

// showSummary cuts a line off the top of an area. A click on it opens the panel.
func (n *network) showSummary(a *app.App, area *widget.Rect) {
	if !n.exists() {
		return
	}
	u, r := a.UI, area.CutTop(24, board.Margin)
	s, _ := u.Tile(widget.Label{ID: "Network"}, r, widget.Plain)
	u.TextTooltip(s, r, board.WithKey(lang.Text("network.tip"), a.Keys.Name(actions.Network)))
	n.open = n.open != s.Clicked

	text, bars := n.summary()
	r = r.Inset(board.Inset, 0)
	showBars(u, r.CutLeft(14, board.Inset).Centred(14, 12), bars)
	if count := len(n.State.Spectators); count > 0 && !n.State.Behind {
		r.CutRight(u.Text(r, lang.Text("network.spectators", msg.Count(count)), widget.Small().At(widget.Right)), widget.Gap)
	}
	u.Text(r, text, widget.Small().In(widget.Ink))
}

// summary tells the worst that there is to tell, with from 0 to 3 bars.
func (n *network) summary() (text string, bars int) {
	s, bars := &n.State, 3
	var slowest time.Duration
	for _, peer := range s.Peers {
		if !slices.Contains(s.Away, peer.Seat) {
			slowest, bars = max(slowest, peer.RoundTrip), min(bars, linkBars(peer))
		}
	}
	switch {
	case s.Joining.Active:
		return lang.Text("network.joining"), 1
	case bars == 0:
		return lang.Text("network.silent_link"), bars
	case len(s.Slowest) > 2:
		return lang.Text("network.slowed_by_many", msg.Count(len(s.Slowest))), min(bars, 2)
	case len(s.Slowest) > 0:
		return lang.Text("network.slowed_by", n.Players("Names", s.Slowest)), min(bars, 2)
	case s.Behind:
		return lang.Text("network.behind", msg.Part("Lag", s.Lag(client.Spectator{}))), bars
	case n.Seat == view.Everyone:
		return lang.Text("network.watching"), bars
	case len(s.Away) > 0:
		return lang.Text("network.away", n.Player("Name", s.Away[0]), msg.Count(len(s.Away))), bars
	}
	return lang.Text("network.round_trip", msg.Text("Time", milliseconds(slowest))), bars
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
		bar, colour := r.Cell(i, 3, 1, 2), barsColour(bars).Fade(kit.If(i < bars, 1, 0.25))
		u.Fill(bar.CutBottom(r.H*float64(i+1)/3, 0), 1, colour)
	}
}

func milliseconds(d time.Duration) string {
	return lang.Text("network.milliseconds", msg.Int("Number", max(1, d.Round(time.Millisecond).Milliseconds())))
}

// showPanel hangs from the top of r.
func (n *network) showPanel(u *widget.UI, r widget.Rect) {
	const peerRow = 22
	s := &n.State
	footer := lang.Text("network.input_delay", msg.Text("Time", milliseconds(s.Delay)))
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
	titles := [5]string{
		lang.Text("network.trip"), lang.Text("network.loss"), lang.Text("network.delay"),
		lang.Text("network.sim"), lang.Text("network.link"),
	}
	u.Text(columns(r.CutTop(peerRow, 0), head, head.Colour, titles), lang.Text("hud.player"), head)
	for i, peer := range s.Peers {
		row := r.CutTop(peerRow, 0)
		if i%2 == 0 {
			u.Fill(row.Inset(-4, 0), 2, widget.Well.Fade(0.5))
		}
		cells, colour := n.describePeer(peer)
		n.ShowName(u, columns(row, widget.Style{Size: 12, Colour: widget.Ink}, colour, cells), peer.Seat)
	}
	r.CutTop(widget.Gap, 0)
	u.Paragraph(&r, footer, widget.Small(), 0)
}

// describePeer returns a row of the panel, and the colour of its last cell. A
// peer's sim speed is how many times the normal speed its machine could run.
func (n *network) describePeer(p client.Peer) (cells [5]string, link widget.Colour) {
	const none = "–"
	state := func(link string) [5]string { return [5]string{none, none, none, none, link} }
	cells = state(lang.Text("network.direct"))
	switch {
	case p.Joining:
		return state(lang.Text("network.rejoining")), widget.Accent
	case slices.Contains(n.State.Away, p.Seat):
		return state(lang.Text("network.is_away")), widget.Muted
	case p.Silent > 0:
		return state(lang.Text("network.silent", msg.Int("Seconds", int(p.Silent/time.Second)))), widget.Bad
	}
	if p.RoundTrip > 0 {
		cells[0], cells[1] = milliseconds(p.RoundTrip), lang.Text("hud.percent", msg.Int("Number", p.Loss))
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
	case p.Seat == n.Seat:
		cells[4] = lang.Text("players.you")
		return cells, widget.Muted
	case n.Seat == view.Everyone:
		cells[4] = lang.Text("network.playing") // a spectator measures no links
	case p.Relayed:
		cells[4] = lang.Text("network.via", n.Player("Name", p.Via))
	}
	return cells, barsColour(linkBars(p))
}
