package board

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// colouring is what the seats' colours follow from.
type colouring struct {
	scheme store.Colours
	seat   order.Seat // whose allies and enemies the others are
}

// Colour returns a seat's, in the scheme that the player has chosen. It may differ in each frame.
func (b *Board) Colour(seat order.Seat) widget.Colour { return widget.From(b.View.Colours[seat]) }

// Ink returns a seat's colour, lightened for text.
func (b *Board) Ink(seat order.Seat) widget.Colour { return b.Colour(seat).Mix(widget.White, 0.3) }

// scheme returns the setting that applies. One who only watches has a setting apart, which begins as by team.
func (b *Board) scheme(a *app.App) *store.Colours {
	return kit.If(b.Watching, &a.Settings.WatchingColours, &a.Settings.Colours)
}

// NextColours steps to the next scheme that gives other colours, and says which that is.
func (b *Board) NextColours(a *app.App) {
	scheme := b.scheme(a)
	for range store.ColourSchemes {
		*scheme = after(store.ColourSchemes, *scheme)
		if b.coloursOf(colouring{*scheme, b.Followed}) != b.View.Colours {
			break
		}
	}
	b.announce(a, "reading.colours_are", kit.ColourSchemes[*scheme])
}

// recolour makes the seats' colours follow the setting and its key.
func (b *Board) recolour(a *app.App) {
	if a.Keys.Hit(actions.Colours) {
		b.NextColours(a)
	}
	if now := (colouring{*b.scheme(a), b.Followed}); now != b.painted {
		b.painted = now
		b.View.Colours = b.coloursOf(now)
		b.View.Field.SetColours(b.View.Colours) // for the minimap, which is drawn before the battlefield
	}
}

func (b *Board) coloursOf(c colouring) art.SeatColours {
	own, teams := app.OwnColours(b.Setup), make([]order.Team, len(b.Setup.Seats))
	for i, seat := range b.Setup.Seats {
		teams[i] = seat.Team
	}
	switch c.scheme {
	case store.ByTeam:
		return own.ByTeam(teams)
	case store.BySide:
		return own.BySide(teams, c.seat)
	}
	return own
}

// after returns the value that follows one in a list, round and round.
func after[T comparable](values []T, value T) T {
	return values[(slices.Index(values, value)+1)%len(values)]
}

// announce stores a setting that a key has changed, and names its value in place of the last such notice.
func (b *Board) announce(a *app.App, notice, value msg.Code) {
	a.SaveEdits()
	text := lang.Text(notice, msg.Text("Value", lang.Text(value)))
	b.Alerts.Add(hud.Alert{Text: text, Urgency: hud.News, At: a.Now, Topic: notice})
}
