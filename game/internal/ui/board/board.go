// Package board is the one scene over a match: the frame loop, the camera, the pointer, the marks
// on the map, and the HUD, which a [Layout] arranges for a mouse or for fingers.
//
// A live match and a replay are each a [Mode], which adds its own panels and keys. The board gives
// no command: what the player asks for goes to the mode.
package board

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Mode is what a live match or a replay adds to the board. [Board.Run] calls its methods in this order.
type Mode interface {
	// Observe takes each new frame of the match, and passes it to [Board.Take].
	Observe(a *app.App, f *view.Frame)
	// Follow acts on the match's status. It has the keys before anything else.
	Follow(a *app.App)
	// ShowTools fills the toolbar, and takes from the layout whatever the common panels must leave free.
	ShowTools(a *app.App, l *Layout)
	// ShowPanels fills the room that the common panels leave.
	ShowPanels(a *app.App, l *Layout)
	// PressKeys has the keys that the HUD leaves. It is skipped under a dialog.
	PressKeys(a *app.App)
	// Finish acts on what the player has asked for, and shows what lies over the HUD.
	Finish(a *app.App, out control.Output)
}

// Board is a match as one player sees and handles it, be it live or recorded.
type Board struct {
	View    *app.Viewport
	Setup   *setup.Match
	Control *control.Controller
	Alerts  *hud.Alerts
	// State is the match's status in this frame of the interface, and Previous in the one before.
	State, Previous client.Status

	Seat     order.Seat // whose units count as the player's own, or view.Everyone
	Watched  order.Seat // whose fog the newest frame has, or view.Everyone
	Followed order.Seat // whose Economy shows
	Watching bool       // the player has the HUD of one who only watches
	Economy  hud.Economy

	Hint      hud.Hint    // whose tiles are highlighted; zero while none shows
	HintPanel widget.Rect // where it showed last
	Beacons   []Beacon
	Bookmarks [actions.Bookmarks]Viewpoint

	layout  Layout
	input   input
	marks   marks
	minimap minimap
	console console
	ways    wayList
	// beforeClick is where the camera was at the last click on an idle tile that was not a second one.
	beforeClick Viewpoint
	lastGroup   groupClick
	painted     colouring
	names       [order.MaxSeats]string
}

// New returns a board whose viewport is yet to be given its match.
func New(a *app.App, match *setup.Match) *Board {
	viewport := app.NewViewport(a, match)
	viewport.Overlay = &render.Overlay{}
	b := &Board{View: viewport, Setup: match, Control: control.New(match.Rules, match.Map)}
	b.Alerts = hud.NewAlerts(match.Rules, b.Name)
	b.input, b.marks = input{Board: b}, marks{Board: b, ranges: ranges{Board: b}, labels: labels{Board: b}}
	b.minimap, b.console = minimap{Board: b}, console{Board: b}
	b.ways = wayList{Board: b}
	return b
}

// Run is one frame of the interface. Its order matters: keys come first, then the HUD, and the map gets what is left.
// Until the match has a frame, it shows the loading screen with a tip, and returns why the match failed, if it did.
func (b *Board) Run(a *app.App, m Mode, tip string) error {
	started := b.View.Bake(a) && b.View.Match != nil
	if started {
		b.View.Advance(a, func(f *view.Frame) { m.Observe(a, f) })
	}
	if !b.View.Ready() {
		b.showLoading(a.UI, tip)
		if !started {
			return nil
		}
		return b.View.Match.Status().Err.Err()
	}
	b.Previous, b.State = b.State, b.View.Match.Status()
	if b.follow(b.Frame()) {
		b.Economy.Observe(b.Frame().Players[b.Followed].Economy)
	}
	m.Follow(a)
	b.input.press(a)
	b.track(a)
	b.recolour(a)
	b.ShowHUD(a, m)
	if !a.UI.Modal() {
		m.PressKeys(a)
	}
	b.input.steer(a)
	out := b.input.point(a)
	b.showCursor(a)
	b.marks.fillOverlay(a)
	m.Finish(a, out)
	return nil
}

// ShowHUD paints all that lies over the battlefield.
func (b *Board) ShowHUD(a *app.App, m Mode) {
	l := &b.layout
	*l = LayOut(a.UI)
	b.showDrawings(a.UI)
	b.marks.show(a)
	b.minimap.show(a, l.Minimap)
	b.showMinimapDrawings(a.UI)
	b.showShortcuts(a, l)
	if !l.Touch {
		a.UI.Panel(l.Toolbar)
		l.Toolbar = l.Toolbar.Inset(Inset, 6)
	}
	m.ShowTools(a, l)
	b.showEconomy(a.UI, kit.If(l.Touch, l.Toolbar, l.economy))
	b.console.show(a, l)
	b.marks.free = l.Free
	m.ShowPanels(a, l)
	b.showTracking(a.UI, l)
	b.showAlerts(a, l.Right)
}

// Take passes a new frame to the controller and the panels, and returns how urgent its alerts are.
func (b *Board) Take(a *app.App, f *view.Frame) hud.Urgency {
	urgency := b.Alerts.Observe(f, a.Now)
	b.takeView(f)
	b.Control.Observe(f)
	b.follow(f)
	b.Economy.Observe(f.Players[b.Followed].Economy)
	return urgency
}

// Scenery implements [app.Scene].
func (b *Board) Scenery() *app.Viewport { return b.View }

// Send asks the match for something.
func (b *Board) Send(intent client.Intent) { b.View.Match.Send(intent) }

// Frame returns the newest one.
func (b *Board) Frame() *view.Frame { return &b.View.Frame.Frame }

// Name remembers a seat's name, since a computer's is worded anew each time.
func (b *Board) Name(seat order.Seat) string {
	if b.names[seat] == "" {
		b.names[seat] = lang.Message(b.Setup.Label(seat))
	}
	return b.names[seat]
}

// Player returns a seat's name for a placeholder.
func (b *Board) Player(placeholder string, seat order.Seat) msg.Arg {
	return msg.Text(placeholder, b.Name(seat))
}

// Players returns a list of names for a placeholder.
func (b *Board) Players(placeholder string, seats []order.Seat) msg.Arg {
	return msg.Part(placeholder, b.Setup.Labels(seats...)...)
}

// ShowName paints a player's colour and name.
func (b *Board) ShowName(u *widget.UI, r widget.Rect, seat order.Seat) {
	kit.SeatName(u, r, b.Colour(seat), b.Name(seat), b.Setup.Seats[seat].Bonus, seat == b.Seat)
}

// showLoading is the progress of baking the pictures, above a tip.
func (b *Board) showLoading(u *widget.UI, tip string) {
	r := u.Window().Centred(420, 230)
	r.CutTop(u.Logo(r), 48)
	line := r.CutTop(20, widget.Gap)
	u.Text(line.CutRight(48, 0), hud.Percent(b.View.Baked), widget.Strong(13).In(widget.Accent).At(widget.Right))
	u.Text(line, lang.Text("hud.loading", msg.Text("Map", kit.MapName(b.Setup.Map))), widget.Caption())
	u.Bar(r.CutTop(6, 20), b.View.Baked, widget.Accent)
	u.Text(r.CutTop(20, 0), tip, widget.Small().At(widget.Centre))
}
