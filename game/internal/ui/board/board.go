// Package board is a match as a player sees and handles it: the camera, the pointer, the
// marks on the map, and the panels that need only frames, for a mouse and for fingers.
//
// A live match and a replay each lay those panels out, and add their own. The board
// sends nothing: what the player asks for waits in its controller until the scene takes it.
package board

import (
	"fmt"

	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/input/touch"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Board is a match as one player sees and handles it, be it live or recorded.
type Board struct {
	View    *app.Viewport
	Setup   *setup.Match
	Seat    order.Seat // whose units, colour and economy the panels show, or view.Everyone
	Control *control.Controller
	Economy hud.Economy
	Alerts  *hud.Alerts
	Hint    hud.Hint // whose tiles beckon; zero while none shows

	hand      touch.Hand
	steering  control.Steering
	scrolling control.Scrolling
	minimap   minimap
	unfolded  unfolded

	// Memory that spares a frame its allocations.
	keys            []control.Key
	marks           control.Marks
	armies, salvage hud.Crowds
	tags            tags
	names           [order.MaxSeats]string
	stacks          []hud.Stack // of the selection
	stacked         int         // the controller's revision that they are of
	facts           []hud.Fact  // of one selected unit
}

// New returns a board whose stage is yet to be given its match.
func New(a *app.App, setup *setup.Match) (*Board, error) {
	s, err := app.NewViewport(a, setup)
	if err != nil {
		return nil, err
	}
	s.Overlay = &render.Overlay{}
	return &Board{View: s, Setup: setup, Control: control.New(setup.Rules, setup.Map), Alerts: hud.NewAlerts(setup.Rules, setup.Name)}, nil
}

// Frame returns the newest one.
func (b *Board) Frame() *view.Frame { return &b.View.Frame.Frame }

// Name remembers a seat's name, since a computer's is worded anew each time.
func (b *Board) Name(seat order.Seat) string {
	if b.names[seat] == "" {
		b.names[seat] = b.Setup.Name(seat)
	}
	return b.names[seat]
}

// ColourOf returns a seat's colour, lightened for text.
func (b *Board) ColourOf(seat order.Seat) widget.Colour {
	return kit.TeamColour(b.Setup.Seats[seat].Colour).Mix(widget.White, 0.3)
}

// ShowName paints a player's colour and name, and returns their width.
func (b *Board) ShowName(u *widget.UI, r widget.Rect, seat order.Seat) float64 {
	u.Fill(r.CutLeft(12, widget.Gap).Centred(12, 12), 3, kit.TeamColour(b.Setup.Seats[seat].Colour))
	style := widget.Body()
	style.Bold = seat == b.Seat
	name := b.Setup.Name(seat)
	if bonus := b.Setup.Seats[seat].Bonus; bonus > 0 {
		name += fmt.Sprintf(" +%d%%", bonus)
	}
	return 12 + widget.Gap + u.Text(r, name, style)
}

// ShowLoading is the progress of baking the pictures, above a tip.
func (b *Board) ShowLoading(a *app.App, tip string) {
	u := a.UI
	r := u.Window().Centred(420, 230)
	r.CutTop(u.Logo(r), 48)
	line := r.CutTop(20, widget.Gap)
	u.Text(line.CutRight(48, 0), fmt.Sprintf("%.0f%%", 100*b.View.Baked), widget.Strong(13).In(widget.Accent).At(widget.Right))
	u.Text(line, "Landing on "+kit.MapName(b.Setup.Map), widget.Caption())
	u.Bar(r.CutTop(6, 20), b.View.Baked, widget.Accent)
	u.Text(r.CutTop(20, 0), tip, widget.Small().At(widget.Centre))
}
