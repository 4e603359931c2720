// Package roster is the sheet on which a match is set up: its map, options and seats.
//
// A skirmish and a lobby show the same one. It changes nothing itself, but asks its [Editor].
package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Editor takes the player's changes: a skirmish makes them itself, and a lobby asks its host.
type Editor interface {
	Change(lobby.Change)
	SetMap(*grid.Map)
	SetOptions(online.Options)
}

// Company is what only a lobby can do with a seat.
type Company interface {
	TakeSeat(seat int)
	Kick(wire.Peer)
}

// Roster is the map, the options and the seats of a match that is being set up, solo or in a lobby.
type Roster struct {
	Shelf   *Shelf
	Editor  Editor
	Company Company // nil in a skirmish
	Map     *grid.Map
	Options online.Options
	Seats   lobby.Seats
	Self    int  // -1 for a spectator
	Hosting bool // may change all of it, not just its own seat
	Saved   bool // the map, the options and the sides are fixed
}

const seatHeight, seatGap = 32, 6

// seatWidth is the least in which a seat fits one row. With less it takes two.
const seatWidth = 610

func levels() []ai.Level { return []ai.Level{ai.Easy, ai.Normal, ai.Hard} }

// inCharge reports whether the player may change the match as a whole.
func (r *Roster) inCharge() bool { return r.Hosting && !r.Saved }

// mayMove reports whether the player may change a seat's team, colour and start.
func (r *Roster) mayMove(seat int) bool { return !r.Saved && (r.Hosting || seat == r.Self) }

// ChangeSeat asks the editor for one.
func (r *Roster) ChangeSeat(seat int, aspect lobby.Aspect, to int) {
	r.Editor.Change(lobby.Change{Seat: seat, Aspect: aspect, To: int32(to)})
}

// mayHave reports whether a colour or a start is to be had for a seat. Only the host takes them from others.
func (r *Roster) mayHave(seat int, aspect lobby.Aspect, to int) bool {
	return r.Hosting || !r.Seats.TakesFromAnother(lobby.Change{Seat: seat, Aspect: aspect, To: int32(to)})
}

type seatCells struct{ number, player, state, team, colour, bonus, remove widget.Rect }

func seatColumns(row widget.Rect) (c seatCells) {
	second := &row
	if row.W < seatWidth {
		lower := row.CutBottom((row.H-seatGap)/2, seatGap)
		lower.CutRight(seatHeight, seatGap)
		second = &lower
	}
	c.number = row.CutLeft(28, seatGap)
	c.remove = row.CutRight(seatHeight, seatGap)
	c.bonus = second.CutRight(88, seatGap)
	c.colour = second.CutRight(108, seatGap)
	c.team = second.CutRight(52, seatGap)
	c.state = row.CutRight(108, seatGap)
	c.player = row
	return c
}

// showSeats cuts the table off the top of an area, with rows of a height.
func (r *Roster) showSeats(u *widget.UI, area *widget.Rect, height float64) {
	if u.Touch() {
		height = widget.Finger - seatGap + 1
	}
	if area.W < seatWidth {
		height = 2*height + seatGap
	} else {
		r.showColumns(u, seatColumns(area.CutTop(14, seatGap)))
	}
	length := float64(len(r.Seats))*(height+seatGap-1) - seatGap + 1
	sight := area.CutTop(min(length, area.H), seatGap-1)
	u.Scroll("seats", sight, sight.W, length, func(rows widget.Rect) {
		for i, seat := range slices.Clone(r.Seats) { // a skirmish changes them on the spot
			u.Scope(fmt.Sprint("seat ", i+1))
			r.showSeat(u, i, seat, seatColumns(rows.CutTop(height, seatGap-1)))
		}
		u.Scope("")
	})
}

func (r *Roster) showColumns(u *widget.UI, head seatCells) {
	u.Text(head.player, "Player", widget.Caption())
	u.Text(head.team, "Team", widget.Caption())
	u.Text(head.colour, "Colour", widget.Caption())
	u.Text(head.bonus, "Bonus", widget.Caption())
	if r.Company == nil {
		u.Text(head.state, "Style", widget.Caption())
	}
}

func (r *Roster) showSeat(u *widget.UI, i int, seat lobby.Seat, cells seatCells) {
	seatBadge(u, cells.number.Middle(), i, seat)
	if seat.Kind == lobby.Person {
		r.showPerson(u, i, seat, cells)
	} else {
		r.chooseOccupant(u, i, seat, cells.player)
	}
	switch seat.Kind {
	case lobby.Closed:
		rest := cells.state
		rest.W = cells.bonus.Right() - rest.X
		u.Fill(rest, 3, widget.Well.Fade(0.4))
		return
	case lobby.Computer:
		r.chooseStyle(u, i, seat, cells.state)
	case lobby.Open:
		if u.Button(cells.state, widget.Named("Sit here"), widget.Plain) {
			r.Company.TakeSeat(i)
		}
	}
	if cells.team.Y > cells.player.Y { // no column's heading says it
		u.Text(cells.team.Moved(-cells.team.W-seatGap, 0), "Team", widget.Caption().At(widget.Right))
	}
	r.chooseSide(u, i, seat, cells)
	bonus := seat.Bonus
	if kit.ChooseAmong(u, cells.bonus, widget.Named("Bonus"), widget.Disabled.If(!r.inCharge()), &bonus, extra(kit.If(cells.bonus.Y > cells.player.Y, "+0%", "None")), 0, 10, 25, 50, 100, 200); bonus != seat.Bonus {
		r.ChangeSeat(i, lobby.Bonus, int(bonus))
	}
	switch {
	case !r.Hosting || i == r.Self:
	case seat.Kind == lobby.Person:
		if u.IconButton(cells.remove, widget.Named("Kick"), widget.IconCross, widget.Danger) {
			r.Company.Kick(seat.Peer)
		}
	case !r.Saved && u.IconButton(cells.remove, widget.Named("Remove"), widget.IconCross, widget.Plain):
		r.ChangeSeat(i, lobby.Vacancy, int(lobby.Closed))
	}
}

func (r *Roster) showPerson(u *widget.UI, i int, seat lobby.Seat, cells seatCells) {
	plate := cells.player
	plate.W = cells.state.Right() - plate.X
	u.Recess(plate)
	if i == r.Self {
		u.Sweep(plate.Inset(1, 1), widget.Accent.Fade(0.12), widget.Accent.Fade(0))
	}
	plate = plate.Inset(10, 0)
	var state string
	style := widget.Caption().At(widget.Right)
	switch {
	case r.Company == nil:
		state, style = "You", style.In(widget.Accent)
	case seat.Peer == wire.Host:
		state = "Host"
	case seat.Ready:
		state, style = "Ready", style.In(widget.Good)
	default:
		state, style = "Waiting", style.In(widget.Faint)
	}
	u.Text(plate.CutRight(64, 2), state, style)
	if seat.RoundTrip > 0 {
		RoundTrip(u, plate.CutRight(46, 4), seat.RoundTrip)
	}
	u.Text(plate, seat.Name, widget.Strong(14))
}

// RoundTrip writes one, in a colour that warns of a long one.
func RoundTrip(u *widget.UI, r widget.Rect, trip time.Duration) {
	text, style := fmt.Sprint(trip.Milliseconds(), " ms"), widget.Small().At(widget.Right)
	switch {
	case trip >= time.Second:
		text, style = fmt.Sprint(int(trip.Seconds()), " s"), style.In(widget.Bad)
	case trip >= 200*time.Millisecond:
		style = style.In(widget.Accent)
	}
	u.Text(r, text, style)
}

func (r *Roster) chooseOccupant(u *widget.UI, i int, seat lobby.Seat, area widget.Rect) {
	var options []widget.Option
	var changes []lobby.Change
	current := 0
	offer := func(label string, is bool, aspect lobby.Aspect, to int32) {
		if is {
			current = len(options)
		}
		options, changes = append(options, widget.Option{Label: label}), append(changes, lobby.Change{Seat: i, Aspect: aspect, To: to})
	}
	if r.Company != nil {
		offer("Open to "+cmp.Or(seat.Former, "a friend"), seat.Kind == lobby.Open, lobby.Vacancy, int32(lobby.Open))
	}
	for _, level := range levels() {
		offer("Computer: "+level.String(), seat.Kind == lobby.Computer && ai.Level(seat.Level) == level, lobby.Level, int32(level))
	}
	if !r.Saved {
		offer("Closed", seat.Kind == lobby.Closed, lobby.Vacancy, int32(lobby.Closed))
	}
	if picked, changed := u.Choice(area, widget.Named("Player"), options, current, widget.Disabled.If(!r.Hosting)); changed {
		r.Editor.Change(changes[picked])
	}
}

func (r *Roster) chooseStyle(u *widget.UI, i int, seat lobby.Seat, area widget.Rect) {
	styles := ai.Styles()
	options := make([]widget.Option, len(styles))
	for n, style := range styles {
		options[n].Label = strings.ToUpper(style.String()[:1]) + style.String()[1:]
	}
	options[0].Label = "Any style"
	current := max(0, slices.Index(styles, ai.Style(seat.Style)))
	if picked, changed := u.Choice(area, widget.Named("Style"), options, current, widget.Disabled.If(!r.Hosting)); changed {
		r.ChangeSeat(i, lobby.Style, int(styles[picked]))
	}
	u.TextTooltip(widget.State{Lingered: area.Contains(u.Pointer()) && !u.Modal() && (!u.Pointing() || u.Gesture().Kind == gesture.Hold)}, area, styleRemark(styles[current]))
}

func styleRemark(style ai.Style) string {
	switch style {
	case ai.Balanced:
		return "A little of everything."
	case ai.Rush:
		return "Attacks early, in small waves."
	case ai.Economy:
		return "Grows first, and attacks late."
	case ai.Air:
		return "A third of its army flies."
	case ai.Turtle:
		return "Builds turrets, and the strategic gun."
	}
	return "You find out how it plays when you meet it."
}

func (r *Roster) chooseSide(u *widget.UI, i int, seat lobby.Seat, cells seatCells) {
	look := widget.Disabled.If(!r.mayMove(i))
	var teams, colours []widget.Option
	var free []int
	for n := range lobby.MaxSeats {
		teams = append(teams, widget.Option{Label: fmt.Sprint(n + 1)})
		if r.mayHave(i, lobby.Colour, n) || n == int(seat.Colour) {
			free, colours = append(free, n), append(colours, widget.Option{Label: art.Team(n).String(), Swatch: kit.TeamColour(uint8(n))})
		}
	}
	if team, changed := u.Choice(cells.team, widget.Named("Team"), teams, int(seat.Team), look); changed {
		r.ChangeSeat(i, lobby.Team, team)
	}
	if colour, changed := u.Choice(cells.colour, widget.Named("Colour"), colours, slices.Index(free, int(seat.Colour)), look); changed {
		r.ChangeSeat(i, lobby.Colour, free[colour])
	}
}

// seatBadge is a seat's number in its colour, as it stands in the list and on the map.
func seatBadge(u *widget.UI, at widget.Point, i int, seat lobby.Seat) {
	colour, number := kit.TeamColour(seat.Colour), widget.Strong(13).At(widget.Centre)
	if seat.Kind == lobby.Closed {
		colour, number = widget.Edge, number.In(widget.Faint)
	}
	u.Disc(at, 13, widget.Night)
	u.Disc(at, 12, colour.Mix(widget.Night, kit.If(!seat.Taken(), 0.95, 0.6)))
	u.Ring(at, 12, 2, colour)
	u.Text(at.Around(20), fmt.Sprint(i+1), number)
}
