package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
)

// rosterEditor takes the player's changes: a skirmish makes them itself, and a lobby asks its host.
type rosterEditor interface {
	SetSide(seat int, team, colour uint8)
	SetComputer(seat int, level ai.Level)
	SetOpen(seat int)
	AddSeat()
	RemoveSeat(seat int)
	SetMap(m *grid.Map)
}

// roster is the map and the seats of a match that is being set up, solo or in a lobby.
type roster struct {
	editor  rosterEditor
	field   *grid.Map
	seats   []lobby.Seat
	berths  []berth // by seat; nil in a lobby, where seat n has start n
	self    int
	hosting bool // may change all of it, not just its own seat
	network bool
	// takeSeat is set for a saved match, whose map and sides are fixed.
	takeSeat func(seat int)
}

const seatHeight, seatGap, bonusWidth = 32, 6, 92

func levels() []ai.Level { return []ai.Level{ai.Easy, ai.Normal, ai.Hard} }

func teamColour(colour uint8) widget.Colour { return widget.From(art.Team(colour).Colour()) }

// sheet describes the whole screen. It returns the row for buttons, and what is left under the seats.
func (r *roster) sheet(a *app, title string) (footer, rest widget.Rect) {
	u := a.ui
	area := u.Sheet(title, 980, 568)
	footer = area.CutBottom(widget.RowHeight, 2*widget.Gap)
	r.showMap(a, area.CutLeft(330, widget.Pad))

	head := seatColumns(area.CutTop(14, widget.Gap), r.network)
	u.Text(head.player, "Player", widget.Caption())
	if !r.network {
		u.Text(head.player.CutRight(bonusWidth, 0), "Income", widget.Caption())
	}
	u.Text(head.team, "Team", widget.Caption())
	u.Text(head.colour, "Colour", widget.Caption())
	for i := range lobby.MaxSeats {
		row := area.CutTop(seatHeight, seatGap)
		switch {
		case i < len(r.seats):
			u.Scope(fmt.Sprint("seat ", i+1))
			r.showSeat(u, i, seatColumns(row, r.network))
			u.Scope("")
		case i == len(r.seats) && i < len(r.field.Starts) && r.hosting && r.takeSeat == nil:
			if u.Button(seatColumns(row, r.network).player, "Add a player", widget.Plain) {
				r.editor.AddSeat()
			}
		default:
			cells := seatColumns(row, r.network)
			u.Ring(cells.number.Middle(), 12, 1, widget.Edge.Fade(0.5))
			u.Text(cells.number, fmt.Sprint(i+1), widget.Strong(13).In(widget.Edge).At(widget.Centre))
			row.CutLeft(cells.player.X-row.X, 0)
			u.Fill(row, 3, widget.Well.Fade(0.4))
			u.Text(row.Inset(10, 0), "Closed", widget.Body().In(widget.Edge))
		}
	}
	return footer, area
}

type seatCells struct{ number, player, team, colour, state widget.Rect }

func seatColumns(row widget.Rect, network bool) (c seatCells) {
	c.number = row.CutLeft(seatHeight, widget.Gap/2)
	c.state = row.CutRight(seatHeight+float64(count(network))*36, widget.Gap)
	c.colour = row.CutRight(118, widget.Gap)
	c.team = row.CutRight(98, widget.Gap)
	c.player = row
	return c
}

// count returns 1 if the condition holds, and otherwise 0.
func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (r *roster) showSeat(u *widget.UI, i int, cells seatCells) {
	seat := r.seats[i]
	seatBadge(u, cells.number.Middle(), i, seat)
	if seat.Kind == lobby.Person {
		u.Recess(cells.player)
		name := cells.player.Inset(10, 0)
		if i == r.self {
			u.Text(name.CutRight(34, 0), "You", widget.Caption().At(widget.Right).In(widget.Accent))
		}
		u.Text(name, seat.Name, widget.Strong(14))
	} else {
		r.chooseOccupant(u, i, cells.player)
	}

	look := widget.Disabled.If(!r.hosting && i != r.self || r.takeSeat != nil)
	teams, colours := make([]widget.Option, lobby.MaxSeats), make([]widget.Option, art.Teams)
	for n := range teams {
		teams[n] = widget.Option{Label: fmt.Sprint("Team ", n+1)}
		colours[n] = widget.Option{Label: art.Team(n).String(), Swatch: teamColour(uint8(n))}
	}
	team, newTeam := u.Choice(cells.team, "Team", teams, int(seat.Team), look)
	colour, newColour := u.Choice(cells.colour, "Colour", colours, int(seat.Colour), look)
	if newTeam || newColour {
		r.editor.SetSide(i, uint8(team), uint8(colour))
	}

	state := widget.Caption().At(widget.Right)
	switch {
	case r.takeSeat != nil && seat.Kind != lobby.Person:
		if seat.Kind == lobby.Open && u.Button(cells.state, "Take", widget.Plain) {
			r.takeSeat(i)
		}
	case seat.Kind != lobby.Person:
		if r.hosting && u.IconButton(cells.state.CutRight(seatHeight, 0), "Remove", widget.IconCross, widget.Disabled.If(len(r.seats) <= 2)) {
			r.editor.RemoveSeat(i)
		}
	case !r.network:
	case seat.Peer == 0:
		u.Text(cells.state, "Host", state)
	case seat.Ready:
		u.Text(cells.state, "Ready", state.In(widget.Good))
	default:
		u.Text(cells.state, "Waiting", state.In(widget.Faint))
	}
}

func (r *roster) chooseOccupant(u *widget.UI, i int, area widget.Rect) {
	if !r.network {
		chooseAmong(u, area.CutRight(bonusWidth, widget.Gap), "Bonus", &r.berths[i].bonus, extra("Normal"), 0, 10, 25, 50, 100, 200)
	}
	levels := levels()
	var options []widget.Option
	for _, level := range levels {
		options = append(options, widget.Option{Label: "Computer: " + level.String()})
	}
	current := max(0, slices.Index(levels, ai.Level(r.seats[i].Level)))
	if r.network {
		options = append(options, widget.Option{Label: "Open to " + cmp.Or(r.seats[i].Former, "a friend")})
	}
	if r.seats[i].Kind == lobby.Open {
		current = len(options) - 1
	}
	switch picked, changed := u.Choice(area, "Player", options, current, widget.Disabled.If(!r.hosting)); {
	case !changed:
	case picked < len(levels):
		r.editor.SetComputer(i, levels[picked])
	default:
		r.editor.SetOpen(i)
	}
}

// seatBadge is a seat's number in its colour, as it stands in the list and on the map.
func seatBadge(u *widget.UI, at widget.Point, i int, seat lobby.Seat) {
	colour := teamColour(seat.Colour)
	u.Disc(at, 13, widget.Night)
	u.Disc(at, 12, colour.Mix(widget.Night, 0.6+0.35*float64(count(seat.Kind == lobby.Open))))
	u.Ring(at, 12, 2, colour)
	u.Text(at.Around(20), fmt.Sprint(i+1), widget.Strong(13).At(widget.Centre))
}

func (r *roster) showMap(a *app, area widget.Rect) {
	u, m := a.ui, r.field
	if chosen := a.shelf.choose(a, m, &area, r.hosting && r.takeSeat == nil); chosen != nil {
		r.editor.SetMap(chosen)
	}
	picture := a.shelf.show(a, m, area.CutTop(min(area.W, area.H-widget.Gap-18), widget.Gap))
	for i, start := range m.Starts {
		at := onPicture(picture, m, start)
		if seat := r.seatAt(i); seat >= 0 {
			seatBadge(u, at, seat, r.seats[seat])
		} else {
			u.Ring(at, 9, 2, widget.Ink.Fade(0.6))
		}
	}
	if r.berths != nil && m == r.field {
		r.pickStarts(u, picture, m)
	}
	facts := []string{fmt.Sprintf("%d × %d cells", m.Width, m.Height), fmt.Sprint(len(m.Starts), " players"), fmt.Sprint(len(m.Spots), " mass spots")}
	u.Text(area.CutTop(18, 0), strings.Join(facts, "  ·  "), widget.Small().At(widget.Centre))
}
