package roster

import (
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// Sheet lays out the screen of a roster: all at once, or in a small window a page at a time.
type Sheet struct{ page int }

// The pages.
const (
	playersPage = iota
	mapPage
	talkPage
)

// Panes are what a setupSheet leaves for its owner to fill. One without a width does not show.
type Panes struct {
	Banner, Rest             widget.Rect
	Back, Aside, Act, Status widget.Rect
}

// Show describes the roster. Talk names the page for the rest, in a small window.
func (s *Sheet) Show(a *app.App, r *Roster, title, talk string) (p Panes) {
	if a.UI.SmallWindow() || a.UI.Touch() && a.UI.Window().H < 740 { // eight rows for fingers take more height
		return s.showPage(a, r, title, talk)
	}
	u, window := a.UI, a.UI.Window()
	area := u.Sheet(widget.Named(title), min(window.W-2*widget.Gap, 1180), min(window.H-2*widget.Gap, 720))
	p.Banner = widget.Rect{X: area.X + 150, Y: area.Y - 68, W: area.W - 150, H: 38}
	area.Y, area.H = area.Y-6, area.H+10
	footer := area.CutBottom(widget.RowHeight, 12)
	p.Back, p.Act = footer.CutLeft(120, widget.Gap), footer.CutRight(180, 2*widget.Gap)
	p.Aside, p.Status = footer.CutLeft(160, 2*widget.Gap), footer

	// The options make way for a chat, at the cost of the map's picture.
	side := area.CutLeft(288+(area.W-960)*0.6+kit.If(talk == "", 36.0, 0), 20)
	columns, from := 2, &side
	if talk == "" {
		columns, from = 4, &area
	}
	options := from.CutBottom(optionsHeight(seatHeight, columns), widget.Gap)
	r.chooseMap(a, &side)
	r.showMap(a, side)
	r.showSeats(u, &area, seatHeight-kit.If(window.H < 680, 2.0, 0))
	r.showOptions(u, options, columns)
	area.CutTop(4, 0)
	p.Rest = area
	return p
}

func (s *Sheet) showPage(a *app.App, r *Roster, title, talk string) (p Panes) {
	u := a.UI
	area := u.Window().Inset(4, 4)
	u.Panel(area)
	area = area.Inset(12, 10)
	rail := area.CutLeft(136, 14)
	u.Text(rail.CutTop(22, widget.Gap), title, widget.Heading(16))
	for page, name := range []string{"Players", "Map", talk} {
		if name == "" {
			continue
		}
		tab := rail.CutTop(widget.Finger, 4)
		state, ink := u.FocusableTile(widget.Named([...]string{"Players page", "Map page", "Chat page"}[page]), tab, widget.Lit.If(page == s.page))
		if u.Text(tab.Inset(12, 0), name, widget.Heading(12).In(ink)); state.Clicked {
			s.page = page
		}
	}
	p.Act, p.Back, p.Aside = rail.CutBottom(widget.Finger, 4), rail.CutBottom(widget.Finger, 4), rail.CutBottom(widget.Finger, 4)
	p.Status = area.CutBottom(30, 0)

	switch s.page {
	case playersPage:
		if talk != "" && len(r.Seats) <= 4 {
			p.Banner = area.CutTop(widget.Finger, 4)
		}
		r.showSeats(u, &area, min(widget.Finger, (area.H-20)/float64(len(r.Seats))-seatGap+1))
	case mapPage:
		picture := area.CutLeft(min(area.H-20, area.W/2, area.W-300), 2*widget.Gap)
		r.chooseMap(a, &area)
		r.showMap(a, picture)
		r.showOptions(u, area.CutTop(optionsHeight(widget.Finger, 2), 0), 2)
	case talkPage:
		p.Banner, p.Rest = area.CutTop(widget.Finger, widget.Gap), area
	}
	if s.page != mapPage && r.Shelf.Busy() {
		s.page = mapPage // the generator works only while it shows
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
