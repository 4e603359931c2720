package menus

import (
	"fmt"

	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/phrase"
)

const listedRowHeight = 48

// gameList is the live list of the games on the local network.
type gameList struct {
	finder online.Finder // while it shows
	page   int
}

// games starts to look if need be. That goes on until the list is closed.
func (l *gameList) games(a *app.App) []online.Listing {
	if l.finder == nil {
		l.finder = a.Launch.Find(a.Player())
	}
	return l.finder.Games()
}

func (l *gameList) close() {
	if l.finder != nil {
		l.finder.Close()
		l.finder = nil
	}
}

// update returns the game that the player has picked, if any.
func (l *gameList) update(a *app.App, r widget.Rect) (picked *online.Listing) {
	u, games := a.UI, l.games(a)
	head := r.CutTop(20, 4)
	perPage := max(1, int(r.H-4)/(listedRowHeight+4))
	pages := max(1, (len(games)+perPage-1)/perPage)
	l.page %= pages
	if pages > 1 && smallButton(u, head.CutRight(110, 0), "More games", fmt.Sprintf("Page %d of %d", l.page+1, pages)) {
		l.page = (l.page + 1) % pages
	}
	u.Text(head, "Games on your network", widget.Caption())
	u.Recess(r)
	if r = r.Inset(4, 4); len(games) == 0 {
		r = r.Centred(r.W-48, 90)
		u.Text(r.CutTop(20, 12), "Looking for games", widget.Body().At(widget.Centre))
		kit.BusyBar(u, r.CutTop(2, 16).Centred(160, 2))
		u.Paragraph(&r, "A VPN or a firewall can hide a game. It can still be joined by the address that its lobby shows.", widget.Small().At(widget.Centre), 0)
	}
	games = games[l.page*perPage:]
	for _, g := range games[:min(len(games), perPage)] {
		if showListing(u, r.CutTop(listedRowHeight, 4), g) {
			picked = &g
		}
	}
	return picked
}

func showListing(u *widget.UI, r widget.Rect, g online.Listing) (clicked bool) {
	action, detail, open := "Join", fmt.Sprintf("%d of %d players", g.Players, g.Seats), g.Playable
	if g.Running {
		detail = "Running, " + phrase.Count(g.Players, "player")
	}
	switch {
	case !g.Playable:
		action, detail = "Other version", g.Version
	case g.Yours:
		action = "Rejoin"
	case g.Watch() && g.NoSpectators:
		action, open = kit.If(g.Running, "Private", "Full"), false
	case g.Watch():
		action = "Watch"
	}
	state, ink := u.FocusableTile(widget.Named("game at "+g.Address), r, widget.Disabled.If(!open))
	u.TextTooltip(state, r, g.Address+"\n"+g.Version)
	r = r.Inset(12, 5)
	if open {
		ink = widget.Accent
	}
	title, style := r.CutTop(21, 0), widget.Heading(12).In(ink).At(widget.Right)
	title.CutRight(u.Text(title, action, style), widget.Gap)
	if g.Locked {
		kit.Padlock(u, title.CutRight(16, widget.Gap).Middle(), widget.Energy)
	}
	u.Text(title, g.Name, widget.Strong(15))
	if g.Playable {
		r.CutRight(u.Text(r, g.Address, widget.Small().In(widget.Faint).At(widget.Right)), widget.Gap)
		detail += "  ·  " + g.Map
	}
	u.Text(r, detail, widget.Small())
	return state.Clicked && open
}

// smallButton fits where a row is lower than a button.
func smallButton(u *widget.UI, r widget.Rect, name, label string) bool {
	state, ink := u.FocusableTile(widget.Named(name), r, widget.Plain)
	u.Text(r, label, widget.Heading(11).In(ink).At(widget.Centre))
	return state.Clicked
}
