package game

import (
	"fmt"

	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/render/widget"
)

const (
	listedGames     = 4 // at a time
	listedRowHeight = 36
	gameListHeight  = 24 + listedGames*(listedRowHeight+4) + 4 + 2*widget.Gap
)

// gameList is the live list of the games on the local network.
type gameList struct {
	page int
}

// games starts to look if need be. That goes on until the scene changes.
func (a *app) games() []online.Listing {
	if a.finder == nil {
		a.finder = a.launch.Find(a.player())
	}
	return a.finder.Games()
}

func (a *app) stopFinding() {
	if a.finder != nil {
		a.finder.Close()
		a.finder = nil
	}
}

// update returns the game that the player has picked, if any.
func (l *gameList) update(a *app, r widget.Rect) (picked *online.Listing) {
	u, games := a.ui, a.games()
	head, pages := r.CutTop(20, 4), max(1, (len(games)+listedGames-1)/listedGames)
	l.page %= pages
	if pages > 1 && smallButton(u, head.CutRight(96, 0), "More games", fmt.Sprintf("Page %d of %d", l.page+1, pages)) {
		l.page = (l.page + 1) % pages
	}
	u.Text(head, "Games on your network", widget.Caption())
	u.Recess(r)
	if r = r.Inset(4, 4); len(games) == 0 {
		r = r.Centred(r.W-48, 64)
		u.Text(r.CutTop(20, 4), "Looking for games", widget.Body().At(widget.Centre))
		u.Text(r.CutTop(18, 12), "One that does not show up can still be joined by its address.", widget.Small().At(widget.Centre))
		busyBar(u, r.CutTop(2, 0).Centred(160, 2))
	}
	games = games[l.page*listedGames:]
	for _, g := range games[:min(len(games), listedGames)] {
		if showListing(u, r.CutTop(listedRowHeight, 4), g) {
			picked = &g
		}
	}
	return picked
}

func showListing(u *widget.UI, r widget.Rect, g online.Listing) (clicked bool) {
	action, detail, open := "Join", fmt.Sprintf("%d of %d seats taken", g.Players, g.Seats), g.Playable
	switch {
	case !g.Playable:
		action, detail = "Other version", g.Version
	case g.Yours:
		action, detail = "Rejoin", "Running, and you have a seat"
	case g.Running:
		action, detail = "Watch", fmt.Sprintf("Running, with %d players", g.Players)
	case g.Players >= g.Seats:
		action, open = "Full", false
	}
	state, ink := u.Tile("game at "+g.Address, r, widget.Disabled.If(!open))
	u.Remark(state, r, g.Address+"\n"+g.Version)
	r = r.Inset(10, 2)
	if open {
		ink = widget.Accent
	}
	u.Text(r.CutRight(130, widget.Gap), action, widget.Heading(12).In(ink).At(widget.Right))
	u.Text(r.CutTop(17, 0), g.Name+" on "+g.Map, widget.Strong(14))
	u.Text(r, detail, widget.Small())
	return state.Clicked && open
}

// smallButton fits where a row is lower than a button.
func smallButton(u *widget.UI, r widget.Rect, name, label string) bool {
	state, ink := u.Tile(name, r, widget.Plain)
	u.Text(r, label, widget.Heading(11).In(ink).At(widget.Centre))
	return state.Clicked
}
