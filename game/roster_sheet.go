package game

import (
	"github.com/ackack-rts/ackack/internal/widget"
)

// The smallest window, in points, that a pocket scene fits: a phone held sideways.
const pocketWidth, pocketHeight = 840, 380

// pocketScene is one that has a second layout, which a small window gets in place of the first one shrunk.
type pocketScene interface{ fitsPocket() }

// pocket is embedded by those scenes.
type pocket struct{}

func (pocket) fitsPocket() {}

// scale returns the pixels in a point.
func (a *app) scale() float64 {
	const legible = 0.85 // of the display's scale
	scale := widget.Scale(a.width, a.height, a.display, float64(a.settings.Scale)/100)
	if a.ui.Touch() {
		return a.touchScale(scale)
	}
	if _, fits := a.scene.(pocketScene); fits && scale < legible*min(a.display, a.display*float64(a.settings.Scale)/100) {
		return max(scale, min(a.display, float64(a.width)/pocketWidth, float64(a.height)/pocketHeight))
	}
	return scale
}

// setupSheet lays out the screen of a roster: all at once, or in a small window a page at a time.
type setupSheet struct{ page int }

// The pages.
const (
	playersPage = iota
	mapPage
	talkPage
)

// panes are what a setupSheet leaves for its owner to fill. One without a width does not show.
type panes struct {
	banner, rest             widget.Rect
	back, aside, act, status widget.Rect
}

// show describes the roster. Talk names the page for the rest, in a small window.
func (s *setupSheet) show(a *app, r *roster, title, talk string) (p panes) {
	if a.ui.Pocket() || a.ui.Touch() && a.ui.Window().H < 740 { // eight rows for fingers take more height
		return s.showPage(a, r, title, talk)
	}
	u, window := a.ui, a.ui.Window()
	area := u.Sheet(title, min(window.W-2*widget.Gap, 1180), min(window.H-2*widget.Gap, 720))
	p.banner = widget.Rect{X: area.X + 150, Y: area.Y - 68, W: area.W - 150, H: 38}
	area.Y, area.H = area.Y-6, area.H+10
	footer := area.CutBottom(widget.RowHeight, 12)
	p.back, p.act = footer.CutLeft(120, widget.Gap), footer.CutRight(180, 2*widget.Gap)
	p.aside, p.status = footer.CutLeft(160, 2*widget.Gap), footer

	// The options make way for a chat, at the cost of the map's picture.
	side := area.CutLeft(288+(area.W-960)*0.6+36*float64(count(talk == "")), 20)
	columns, from := 2, &side
	if talk == "" {
		columns, from = 4, &area
	}
	options := from.CutBottom(optionsHeight(seatHeight, columns), widget.Gap)
	r.chooseMap(a, &side)
	r.showMap(a, side)
	r.showSeats(u, &area, seatHeight-2*float64(count(window.H < 680)))
	r.showOptions(u, options, columns)
	area.CutTop(4, 0)
	p.rest = area
	return p
}

func (s *setupSheet) showPage(a *app, r *roster, title, talk string) (p panes) {
	u := a.ui
	area := u.Window().Inset(4, 4)
	u.Panel(area)
	area = area.Inset(12, 10)
	rail := area.CutLeft(136, 14)
	u.Text(rail.CutTop(22, widget.Gap), title, widget.Heading(16))
	for page, name := range []string{"Players", "Map", talk} {
		if name == "" {
			continue
		}
		tab := rail.CutTop(finger, 4)
		state, ink := u.Panelled([...]string{"Players page", "Map page", "Chat page"}[page], tab, widget.Lit.If(page == s.page))
		if u.Text(tab.Inset(12, 0), name, widget.Heading(12).In(ink)); state.Clicked {
			s.page = page
		}
	}
	p.act, p.back, p.aside = rail.CutBottom(finger, 4), rail.CutBottom(finger, 4), rail.CutBottom(finger, 4)
	p.status = area.CutBottom(30, 0)

	switch s.page {
	case playersPage:
		if talk != "" && len(r.seats) <= 4 {
			p.banner = area.CutTop(finger, 4)
		}
		r.showSeats(u, &area, min(finger, (area.H-20)/float64(len(r.seats))-seatGap+1))
	case mapPage:
		picture := area.CutLeft(min(area.H-20, area.W/2, area.W-300), 2*widget.Gap)
		r.chooseMap(a, &area)
		r.showMap(a, picture)
		r.showOptions(u, area.CutTop(optionsHeight(finger, 2), 0), 2)
	case talkPage:
		p.banner, p.rest = area.CutTop(finger, widget.Gap), area
	}
	if s.page != mapPage && a.shelf.busy() {
		s.page = mapPage // the generator works only while it shows
	}
	return p
}

// showStatus says in a line or two what a set-up waits for.
func showStatus(u *widget.UI, r widget.Rect, text string, colour widget.Colour) {
	style := widget.Body().In(colour).At(widget.Right)
	if u.Width(text, style) <= r.W {
		u.Text(r, text, style)
		return
	}
	style.Size = 11
	r = r.Centred(r.W, min(2*style.LineHeight(), u.Height(text, r.W, style)))
	u.Paragraph(&r, text, style, 0)
}
