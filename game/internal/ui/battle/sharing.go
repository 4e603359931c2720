package battle

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// partners returns the people on the player's team who have not left for good. Control is shared with them.
func (l *live) partners() (seats []order.Seat) {
	for i, s := range l.Setup.Seats {
		seat := order.Seat(i)
		allied := l.Seat != view.Everyone && seat != l.Seat && s.Team == l.Setup.Seats[l.Seat].Team
		if allied && !s.Computer && !slices.Contains(l.State.Left, seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// sharesWith goes by the forecast, so that a click shows at once.
func (l *live) sharesWith(seat order.Seat) bool {
	return l.Playing() && l.Control.Frame().Players[l.Seat].Helpers.Has(seat)
}

// toggleSharing takes control back from all who have it, or if none has, shares it with every partner.
func (l *live) toggleSharing(a *app.App) {
	partners := l.partners()
	on := !slices.ContainsFunc(partners, l.sharesWith)
	switch {
	case !l.Playing():
		l.alert(a, lang.Text("sharing.no_army"), hud.News)
	case len(partners) == 0:
		l.alert(a, lang.Text("sharing.no_partner"), hud.News)
	default:
		for _, seat := range partners {
			l.Control.Share(seat, on)
		}
	}
}

// showSharing is the row under a partner's: whether they share control, and the tile that shares the player's.
func (p *playerList) showSharing(a *app.App, row widget.Rect, seat order.Seat) {
	u, on := a.UI, p.sharesWith(seat)
	if p.Playing() {
		label := widget.Label{ID: "Share control", Text: either(on, "sharing.take_back", "sharing.share")}
		tip := lang.Text("sharing.tip")
		tip = kit.If(u.Touch(), tip, board.WithKey(tip, a.Keys.Name(actions.ShareControl)))
		u.Scope(seatScope(seat))
		if kit.WordTile(u, row.CutRight(165, 6).Inset(0, 1), label, widget.Lit.If(on), tip) {
			p.Control.Share(seat, !on)
		}
		u.Scope("")
	}
	row.CutLeft(20, 0)
	if p.Frame().MayCommand(seat) {
		u.Text(row, lang.Text("sharing.shares"), widget.Small().In(widget.Good))
	} else if !p.Frame().Players[seat].Defeated {
		u.Text(row, lang.Text("sharing.keeps"), widget.Small())
	}
}
