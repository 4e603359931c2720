package battle

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	togetherHeight = 24
	rollRow        = 26
	// What one click gives.
	giftMass   = 100 * rules.Whole
	giftEnergy = 1000 * rules.Whole
)

// showTogether are the tiles for the list of players, chat and pings.
func (b *Battle) showTogether(a *app.App, r widget.Rect) {
	u, mute := a.UI, widget.Disabled.If(!b.mayTalk())
	tile := func(i int, label, remark string, look widget.Look) bool {
		cell := r.Cell(i, 3, 1, 4)
		s := kit.WordTile(u, cell, label, label, look)
		u.TextTooltip(s, cell, remark)
		return s.Clicked
	}
	u.Cover(r)
	if tile(0, "Players", hud.Words("Players, gifts and spectators  ( ", a.Keys.Name("F4"), " )"), widget.Lit.If(b.roll)) {
		b.roll = !b.roll
	}
	if tile(1, "Chat", "Chat  ( Enter )", widget.Lit.If(b.chat.typing)|mute) {
		if b.chat.typing = !b.chat.typing; b.chat.typing {
			b.openChat(u.Input().Shift)
		}
	}
	remark := hud.Words("Show your team a place  ( ", a.Keys.Name(control.KeyPing), " or Alt+click )")
	if tile(2, "Ping", remark, widget.Lit.If(b.Control.AimsPing())|mute) {
		b.Control.AimPing()
	}
}

// showRoll lists the players by team, at the top of r. The match goes on around it, so that units can be picked to give.
func (b *Battle) showRoll(a *app.App, r widget.Rect) {
	if !b.roll {
		return
	}
	u, players := a.UI, b.Frame().Players
	seats := make([]order.Seat, len(players))
	for i := range seats {
		seats[i] = order.Seat(i)
	}
	slices.SortStableFunc(seats, func(x, y order.Seat) int { return cmp.Compare(players[x].Team, players[y].Team) })
	pitch := float64(rollRow + 2)
	if u.Touch() {
		pitch = widget.Finger
	}
	height := float64(len(seats)+len(b.status.Spectators)) * pitch
	r.H = min(r.H, 44+height)
	u.Raise()
	u.Panel(r)
	r = r.Inset(12, board.Inset)
	head := r.CutTop(22, 6)
	if kit.IconTile(u, head.CutRight(22, 4), widget.Named("Close the list"), widget.IconCross, "Close") {
		b.roll = false
	}
	u.Text(head, "Players", widget.Heading(13).In(widget.Accent))
	u.Scroll("players", r, r.W, height, func(r widget.Rect) {
		b.showRollRows(u, r.CutTop(float64(len(seats))*pitch, 0), seats, pitch)
		b.showSpectatorRows(u, r, pitch)
	})
}

func (b *Battle) showRollRows(u *widget.UI, r widget.Rect, seats []order.Seat, pitch float64) {
	players := b.Frame().Players
	for i, seat := range seats {
		row, p := r.CutTop(pitch-2, 2), &players[seat]
		if team := row.CutLeft(52, 0); i == 0 || players[seats[i-1]].Team != p.Team {
			u.Fill(widget.Rect{X: r.X, Y: row.Y - 1, W: r.W, H: 1}, 0, widget.Edge.Fade(0.6))
			u.Text(team, hud.Words("Team ", p.Team+1), widget.Small())
		}
		if b.Playing() && seat != b.Seat && p.Team == players[b.Seat].Team && !p.Defeated {
			b.showGifts(u, row.CutRight(249, 6).Inset(0, 1), seat, p)
		} else {
			row.CutRight(u.Text(row, b.standing(seat, p), widget.Small().At(widget.Right)), 6)
		}
		b.ShowName(u, row, seat)
	}
}

func (b *Battle) standing(seat order.Seat, p *view.Player) string {
	switch {
	case (slices.Contains(b.status.Left, seat) || slices.Contains(b.status.Gone, seat)) && !b.status.Outcome.Over:
		return "Has left"
	case p.Defeated:
		return "Defeated"
	case slices.Contains(b.status.Away, seat):
		return "Away: a computer plays"
	case p.OffersDraw:
		return "Offers a draw"
	case p.AcceptsDraw:
		return "Accepts the draw"
	case seat == b.Seat:
		return "You"
	case b.Frame().Friendly(seat):
		return "Units: " + hud.Count(p.Units)
	}
	return "Enemy"
}

// showGifts are the tiles that give to an ally. Those for resources show how full its stores are.
func (b *Battle) showGifts(u *widget.UI, r widget.Rect, to order.Seat, ally *view.Player) {
	u.Scope(hud.Words("seat ", to+1))
	defer u.Scope("")
	tile := r.Cell(0, 3, 1, 3)
	s := kit.WordTile(u, tile, "Give units", "Give units", widget.Plain)
	u.TextTooltip(s, tile, hud.Words("Hand over what is selected (", len(b.Control.Giftable()), "). The commander stays yours."))
	if s.Clicked {
		b.Control.GiveUnits(to)
	}
	own, theirs := b.Frame().Players[b.Seat].Economy.Stored, &ally.Economy
	for i, gift := range []struct {
		name             string
		colour           widget.Colour
		some, all        rules.Resources
		stored, capacity rules.Amount
	}{
		{"mass", widget.Mass, rules.Resources{Mass: giftMass}, rules.Resources{Mass: own.Mass}, theirs.Stored.Mass, theirs.Capacity.Mass},
		{"energy", widget.Energy, rules.Resources{Energy: giftEnergy}, rules.Resources{Energy: own.Energy}, theirs.Stored.Energy, theirs.Capacity.Energy},
	} {
		tile = r.Cell(i+1, 3, 1, 3)
		s = kit.WordTile(u, tile, "Give "+gift.name, "Give "+gift.name, widget.Plain)
		u.Bar(widget.Rect{X: tile.X + 3, Y: tile.Bottom() - 3, W: tile.W - 6, H: 2}, float64(gift.stored)/float64(max(gift.capacity, 1)), gift.colour)
		u.TextTooltip(s, tile, fmt.Sprintf(kit.Say(u, "Click: %s %s. Shift: all that you have.", "Tap: %s %s.")+"\nThey have %s of %s.",
			hud.Amount(gift.some.Mass+gift.some.Energy), gift.name, hud.Amount(gift.stored), hud.Amount(gift.capacity)))
		if s.Clicked && u.Input().Shift {
			b.Control.GiveResources(to, gift.all)
		} else if s.Clicked {
			b.Control.GiveResources(to, gift.some)
		}
	}
}
