package battle

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/scores"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// reflexTime is how long a question takes no clicks: it comes up under a pointer that is busy with the battle.
const reflexTime = 700 * time.Millisecond

// giftSize is what one click gives of either resource.
var giftSize = rules.Resources{Mass: 100 * rules.Whole, Energy: 1000 * rules.Whole}

// playerList has the players by team, with gifts and shared control for allies, and the spectators.
// It also lets new ones in.
type playerList struct {
	*live
	open bool

	asking   wire.Key // whose request to watch shows
	since    time.Duration
	answered bool // and the answer has yet to come back in a turn
}

// close reports whether the list was open.
func (p *playerList) close() (was bool) {
	was, p.open = p.open, false
	return was
}

// show hangs the list from the top of r. The match goes on around it, so that units can be picked to give.
func (p *playerList) show(a *app.App, r widget.Rect) {
	if !p.open {
		return
	}
	u := a.UI
	pitch := kit.If(u.Touch(), widget.Finger, 28.0)
	height := float64(len(p.Setup.Seats)+len(p.partners())+len(p.State.Spectators)) * pitch
	r.H = min(r.H, 44+height)
	u.Raise()
	u.Panel(r)
	r = r.Inset(12, board.Inset)
	head := r.CutTop(22, 6)
	p.open = !kit.IconTile(u, head.CutRight(22, 4), widget.Say("players.close"), widget.IconCross, lang.Text("hud.close"))
	u.Text(head, lang.Text("hud.players"), widget.Heading(13).In(widget.Accent))
	u.Scroll("players", r, r.W, height, func(r widget.Rect) { p.showRows(a, r, pitch) })
}

func (p *playerList) showRows(a *app.App, r widget.Rect, pitch float64) {
	u, partners := a.UI, p.partners()
	heading := ""
	nextRow := func(under string) widget.Rect {
		row := r.CutTop(pitch-2, 2)
		cell := row.CutLeft(52, 0)
		if under != heading {
			heading = under
			u.Fill(widget.Rect{X: r.X, Y: row.Y - 1, W: r.W, H: 1}, 0, widget.Edge.Fade(0.6))
			u.Text(cell, heading, widget.Small())
		}
		return row
	}
	for team := range order.Team(order.MaxSeats) {
		for seat, player := range p.Frame().Players {
			if player.Team != team {
				continue
			}
			p.showPlayer(u, nextRow(scores.TeamName(team)), order.Seat(seat))
			if slices.Contains(partners, order.Seat(seat)) {
				p.showSharing(a, nextRow(heading), order.Seat(seat))
			}
		}
	}
	for _, s := range p.State.Spectators {
		row := nextRow(lang.Text("players.spectators"))
		u.Scope(hud.Join("spectator ", s.Name))
		label := widget.Say("players.send_away")
		if p.mayTalk() && kit.WordTile(u, row.CutRight(90, 6).Inset(0, 1), label, widget.Plain, "") {
			p.Send(client.Admit{Spectator: s, Welcome: false})
		}
		u.Scope("")
		row.CutRight(u.Text(row, lang.Message(p.State.Lag(s)), widget.Small().At(widget.Right)), 6)
		u.Text(row, s.Name, widget.Strong(13))
	}
}

// stance says whether a player is out or wants a draw, and is otherwise "".
func stance(p *view.Player) msg.Code {
	switch {
	case p.Defeated:
		return "players.defeated"
	case p.OffersDraw:
		return "players.offers_draw"
	case p.AcceptsDraw:
		return "players.accepts_draw"
	}
	return ""
}

func (p *playerList) showPlayer(u *widget.UI, row widget.Rect, seat order.Seat) {
	players := p.Frame().Players
	if p.Playing() && seat != p.Seat && players[seat].Team == players[p.Seat].Team && !players[seat].Defeated {
		p.showGifts(u, row.CutRight(249, 6).Inset(0, 1), seat)
	} else {
		row.CutRight(u.Text(row, p.standing(seat), widget.Small().At(widget.Right)), 6)
	}
	if commander := p.Alerts.Commander(seat); commander.InDanger() && p.Frame().Friendly(seat) {
		health := hud.Percent(commander.Health)
		row.CutRight(u.Text(row, health, widget.Strong(12).In(widget.Bad).At(widget.Right)), 4)
	}
	p.ShowName(u, row, seat)
}

func (p *playerList) standing(seat order.Seat) string {
	switch s, player := &p.State, &p.Frame().Players[seat]; {
	case (slices.Contains(s.Left, seat) || slices.Contains(s.Gone, seat)) && !s.Outcome.Over:
		return lang.Text("players.left")
	case slices.Contains(s.Away, seat) && !player.Defeated:
		return lang.Text("players.away")
	case stance(player) != "":
		return lang.Text(stance(player))
	case seat == p.Seat:
		return lang.Text("players.you")
	case p.Knows(seat):
		return lang.Text("players.units", msg.Text("Number", hud.Count(player.Units)))
	}
	return lang.Text("players.enemy")
}

func seatScope(seat order.Seat) string { return hud.Join("seat ", hud.Digits(seat+1)) }

// showGifts are the tiles that give to an ally. Those for resources show how full its stores are.
func (p *playerList) showGifts(u *widget.UI, r widget.Rect, to order.Seat) {
	u.Scope(seatScope(to))
	defer u.Scope("")
	tip := lang.Text("players.give_units_tip", msg.Int("Number", len(p.Control.Giftable())))
	if kit.WordTile(u, r.Cell(0, 3, 1, 3), widget.Say("players.give_units"), widget.Plain, tip) {
		p.Control.GiveUnits(to)
	}
	own, ally := p.Frame().Players[p.Seat].Economy.Stored, &p.Frame().Players[to].Economy
	// A gift is of one resource, so the sum of both is its amount.
	gift := func(i int, name, tip, touchTip msg.Code, colour widget.Colour, only func(rules.Resources) rules.Resources) {
		amount := func(of rules.Resources) rules.Amount { return only(of).Mass + only(of).Energy }
		tile, stored, capacity := r.Cell(i, 3, 1, 3), amount(ally.Stored), amount(ally.Capacity)
		text := kit.ByDevice(u, tip, touchTip, msg.Text("Gift", hud.Amount(amount(giftSize))),
			msg.Text("Stored", hud.Amount(stored)), msg.Text("Capacity", hud.Amount(capacity)))
		if kit.WordTile(u, tile, widget.Say(name), widget.Plain, text) {
			p.Control.GiveResources(to, only(kit.If(u.Input().Shift, own, giftSize)))
		}
		u.Bar(board.FootBar(tile, 3, 3), float64(stored)/float64(max(capacity, 1)), colour)
	}
	gift(1, "players.give_mass", "players.mass_tip", "players.mass_tip_touch", widget.Mass, onlyMass)
	gift(2, "players.give_energy", "players.energy_tip", "players.energy_tip_touch", widget.Energy, onlyEnergy)
}

func onlyMass(r rules.Resources) rules.Resources   { return rules.Resources{Mass: r.Mass} }
func onlyEnergy(r rules.Resources) rules.Resources { return rules.Resources{Energy: r.Energy} }

// showRequest asks whether a latecomer may watch. It reports whether anyone waits for that.
func (p *playerList) showRequest(a *app.App, r widget.Rect) bool {
	if len(p.State.Callers) == 0 {
		p.asking = wire.Key{}
		return false
	}
	u, caller := a.UI, p.State.Callers[0]
	if p.asking != caller.Key {
		p.asking, p.since = caller.Key, a.Now
		p.answered = false
	}
	r = noticePanel(u, r, widget.IconPeople)
	look := widget.Disabled.If(p.answered || a.Now-p.since < reflexTime)
	refused := kit.TextTile(u, r.CutRight(72, 4), widget.Say("players.refuse"), look, lang.Text("players.refuse_tip"))
	welcome := kit.TextTile(u, r.CutRight(72, 4), widget.Say("players.admit"), look, lang.Text("players.admit_tip"))
	if refused || welcome {
		p.answered = true
		p.Send(client.Admit{Spectator: caller, Welcome: welcome})
	}
	detail := lang.Text("players.request_detail", msg.Part("Lag", p.State.Lag(caller)))
	noticeText(u, r, lang.Text("news.asks_to_watch", msg.Text("Name", caller.Name)), detail)
	return true
}
