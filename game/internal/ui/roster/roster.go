// Package roster is the sheet on which a match is set up: its map, options and seats.
//
// A skirmish and a lobby show the same one. It changes nothing itself, but asks its [Editor].
package roster

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Editor takes the player's changes: a skirmish makes them itself, and a lobby asks its host.
type Editor interface {
	Change(lobby.Change)
	SetMap(*grid.Map)
	SetOptions(online.Options)
}

// Roster is the map, the options and the seats of a match that is being set up, solo or in a lobby.
type Roster struct {
	Maps    *MapList
	Editor  Editor
	Lobby   *online.Session // nil in a skirmish
	Map     *grid.Map
	Options online.Options
	Seats   lobby.Seats
	Self    int  // -1 for a spectator
	Hosting bool // may change all of it, not just its own seat
	Saved   bool // the map, the options and the sides are fixed
}

// inCharge reports whether the player may change the match as a whole.
func (r *Roster) inCharge() bool { return r.Hosting && !r.Saved }

// Page is the part of a roster that a small window shows.
type Page int

const (
	playersPage Page = iota
	mapPage
	chatPage
)

// Panes are what a roster leaves for its owner to fill. One without a width does not show.
type Panes struct {
	Banner, Rest             widget.Rect
	Back, Aside, Act, Status widget.Rect
}

// Show describes the roster: all at once, or in a small window a page at a time. Chat names a lobby's third page.
func (r *Roster) Show(a *app.App, page *Page, title msg.Code, chat string) (p Panes) {
	if !r.inCharge() {
		r.Maps.stop()
	} else if m := r.Maps.takeLoaded(); m != nil {
		r.Editor.SetMap(m)
	}
	u, window := a.UI, a.UI.Window()
	if u.SmallWindow() || u.Touch() && window.H < 740 { // eight rows for fingers take more height
		return r.showPage(a, page, title, chat)
	}
	area := u.Sheet(widget.Say(title), min(window.W-2*widget.Gap, 1180), min(window.H-2*widget.Gap, 720))
	p.Banner = widget.Rect{X: area.X + 150, Y: area.Y - 68, W: area.W - 150, H: 38}
	area.Y, area.H = area.Y-6, area.H+10
	footer := area.CutBottom(widget.RowHeight, 12)
	p.Back, p.Act = footer.CutLeft(120, widget.Gap), footer.CutRight(180, 2*widget.Gap)
	p.Aside = footer.CutLeft(160, 2*widget.Gap)
	p.Status = footer

	// The options make way for a chat, at the cost of the map's picture.
	side := area.CutLeft(288+(area.W-960)*0.6+kit.If(chat == "", 36.0, 0), 20)
	columns, from := 2, &side
	if chat == "" {
		columns, from = 4, &area
	}
	options := from.CutBottom(optionsHeight(seatHeight, columns), widget.Gap)
	r.Maps.choose(a, r.Map, &side, r.inCharge())
	r.showMap(a, side)
	r.showSeats(u, &area, seatHeight-kit.If(window.H < 680, 2.0, 0))
	r.showOptions(u, options, columns)
	area.CutTop(4, 0)
	p.Rest = area
	return p
}

func (r *Roster) showPage(a *app.App, page *Page, title msg.Code, chat string) (p Panes) {
	u := a.UI
	area := u.Window().Inset(4, 4)
	u.Panel(area)
	area = area.Inset(12, 10)
	rail := area.CutLeft(136, 14)
	u.Text(rail.CutTop(22, widget.Gap), lang.Text(title), widget.Heading(16))
	tab := func(of Page, id, name string) {
		place := rail.CutTop(widget.Finger, 4)
		state, ink := u.FocusableTile(widget.Label{ID: id}, place, widget.Lit.If(of == *page))
		u.Text(place.Inset(12, 0), name, widget.Heading(12).In(ink))
		if state.Clicked {
			*page = of
		}
	}
	tab(playersPage, "Players page", lang.Text("roster.players"))
	tab(mapPage, "Map page", lang.Text("roster.map"))
	if chat != "" {
		tab(chatPage, "Chat page", chat)
	}
	for _, button := range []*widget.Rect{&p.Act, &p.Back, &p.Aside} {
		*button = rail.CutBottom(widget.Finger, 4)
	}
	p.Status = area.CutBottom(30, 0)

	switch *page {
	case playersPage:
		if chat != "" && len(r.Seats) <= 4 {
			p.Banner = area.CutTop(widget.Finger, 4)
		}
		r.showSeats(u, &area, min(widget.Finger, (area.H-20)/float64(len(r.Seats))-seatGap+1))
	case mapPage:
		picture := area.CutLeft(min(area.H-20, area.W/2, area.W-300), 2*widget.Gap)
		r.Maps.choose(a, r.Map, &area, r.inCharge())
		r.showMap(a, picture)
		r.showOptions(u, area.CutTop(optionsHeight(widget.Finger, 2), 0), 2)
	case chatPage:
		p.Banner = area.CutTop(widget.Finger, widget.Gap)
		p.Rest = area
	}
	return p
}

// Status says in a line or two what a set-up waits for.
func Status(u *widget.UI, r widget.Rect, text string, colour widget.Colour) {
	style := widget.Body().In(colour).At(widget.Right)
	if u.Width(text, style) <= r.W {
		u.Text(r, text, style)
		return
	}
	style.Size = 11
	r = r.Centred(r.W, min(2*style.LineHeight(), u.Height(text, r.W, style)))
	u.Paragraph(&r, text, style, 0)
}

// optionsHeight is that of the options, with controls of a height in two columns or four.
func optionsHeight(control float64, columns int) float64 {
	return float64(4/columns)*(18+control+widget.Gap) - widget.Gap
}

func (r *Roster) showOptions(u *widget.UI, area widget.Rect, columns int) {
	o, look := r.Options, widget.Disabled.If(!r.inCharge())
	victory, fog := widget.Say("roster.victory"), widget.Say("roster.fog")
	stores, limit := widget.Say("roster.stores"), widget.Say("roster.unit_limit")
	var cells [4]widget.Rect
	for i, name := range []widget.Label{victory, fog, stores, limit} {
		cells[i] = area.Cell(i, columns, 4/columns, widget.Gap)
		u.Text(cells[i].CutTop(14, 4), name.Text, widget.Caption())
	}
	kit.Either(u, cells[0], victory, look, &o.Annihilation, "roster.commander", "roster.annihilation")
	kit.Either(u, cells[1], fog, look, &o.NoFog, "roster.fog_on", "roster.fog_off")
	kit.ChooseAmong(u, cells[2], stores, look, &o.HeadStart, extra("roster.as_usual"), 0, 100, 300, 1000, sim.MaxHeadStart)
	limits := []int32{100, 250, 500, 1000, 2000, sim.DefaultUnitLimit, 10_000}
	kit.ChooseAmong(u, cells[3], limit, look, &o.UnitLimit, hud.Count[int32], limits...)
	if o != r.Options {
		r.Editor.SetOptions(o)
	}
}

// extra labels a percentage on top of the usual.
func extra(none msg.Code) func(int32) string {
	return func(percent int32) string {
		return lang.Text(kit.If(percent == 0, none, "roster.extra"), msg.Int("Percent", percent))
	}
}
