package roster

import (
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/msg"
)

const seatHeight, seatGap = 32, 6

// seatWidth is the least in which a seat fits one row. With less it takes two.
const seatWidth = 610

var (
	levelNames = map[ai.Level]msg.Code{ai.Easy: "roster.easy", ai.Normal: "roster.normal", ai.Hard: "roster.hard"}
	styleWords = map[ai.Style]struct{ name, remark msg.Code }{
		ai.AnyStyle: {"ai_style.any", "ai_style.any_remark"},
		ai.Balanced: {"ai_style.balanced", "ai_style.balanced_remark"},
		ai.Rush:     {"ai_style.rush", "ai_style.rush_remark"},
		ai.Economy:  {"ai_style.economy", "ai_style.economy_remark"},
		ai.Air:      {"ai_style.air", "ai_style.air_remark"},
		ai.Turtle:   {"ai_style.turtle", "ai_style.turtle_remark"},
	}
)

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
		second = new(row.CutBottom((row.H-seatGap)/2, seatGap))
		second.CutRight(seatHeight, seatGap)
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
		head := seatColumns(area.CutTop(14, seatGap))
		u.Text(head.player, lang.Text("roster.player"), widget.Caption())
		u.Text(head.team, lang.Text("roster.team"), widget.Caption())
		u.Text(head.colour, lang.Text("roster.colour"), widget.Caption())
		u.Text(head.bonus, lang.Text("roster.bonus"), widget.Caption())
		if r.Lobby == nil {
			u.Text(head.state, lang.Text("roster.style"), widget.Caption())
		}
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

func (r *Roster) showSeat(u *widget.UI, i int, seat lobby.Seat, cells seatCells) {
	seatBadge(u, cells.number.Middle(), i, seat)
	if seat.Present {
		r.showPerson(u, i, seat, cells)
	} else {
		r.chooseOccupant(u, i, seat, cells.player)
	}
	switch {
	case seat.Closed:
		cells.state.W = cells.bonus.Right() - cells.state.X
		u.Fill(cells.state, 3, widget.Well.Fade(0.4))
		return
	case seat.Computer:
		r.chooseStyle(u, i, seat.Style, cells.state)
	case !seat.Present && u.Button(cells.state, widget.Say("roster.sit"), widget.Plain):
		r.Lobby.TakeSeat(i)
	}
	noBonus := msg.Code("roster.no_bonus")
	if cells.team.Y > cells.player.Y { // no column's heading says what these are
		u.Text(cells.team.Moved(-cells.team.W-seatGap, 0), lang.Text("roster.team"), widget.Caption().At(widget.Right))
		noBonus = "roster.extra"
	}
	r.chooseSide(u, i, seat, cells)
	bonus, look := widget.Say("roster.bonus"), widget.Disabled.If(!r.inCharge())
	if kit.ChooseAmong(u, cells.bonus, bonus, look, &seat.Bonus, extra(noBonus), 0, 10, 25, 50, 100, 200) {
		r.ChangeSeat(i, lobby.Bonus, int(seat.Bonus))
	}
	switch {
	case !r.Hosting || i == r.Self:
	case seat.Present:
		if u.IconButton(cells.remove, widget.Say("roster.kick"), widget.IconCross, widget.Danger) {
			r.Lobby.Kick(seat.Peer)
		}
	case !r.Saved && u.IconButton(cells.remove, widget.Say("roster.remove"), widget.IconCross, widget.Plain):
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
	state, style := plate.CutRight(64, 2), widget.Caption().At(widget.Right)
	switch {
	case r.Lobby == nil:
		u.Text(state, lang.Text("roster.you"), style.In(widget.Accent))
	case seat.Peer == wire.Host:
		u.Text(state, lang.Text("roster.host"), style)
	case seat.Ready:
		u.Text(state, lang.Text("roster.ready"), style.In(widget.Good))
	default:
		u.Text(state, lang.Text("roster.waiting"), style.In(widget.Faint))
	}
	if seat.RoundTrip > 0 {
		RoundTrip(u, plate.CutRight(46, 4), seat.RoundTrip)
	}
	u.Text(plate, seat.Name, widget.Strong(14))
}

// RoundTrip writes one, in a colour that warns of a long one.
func RoundTrip(u *widget.UI, r widget.Rect, trip time.Duration) {
	text, style := lang.Text("roster.milliseconds", msg.Int("Time", trip.Milliseconds())), widget.Small().At(widget.Right)
	switch {
	case trip >= time.Second:
		text, style = lang.Text("roster.seconds", msg.Int("Time", trip/time.Second)), style.In(widget.Bad)
	case trip >= 200*time.Millisecond:
		style = style.In(widget.Accent)
	}
	u.Text(r, text, style)
}

func (r *Roster) chooseOccupant(u *widget.UI, i int, seat lobby.Seat, area widget.Rect) {
	vacancy := func(k lobby.Kind) lobby.Change { return lobby.Change{Seat: i, Aspect: lobby.Vacancy, To: int32(k)} }
	computer := func(l ai.Level) lobby.Change { return lobby.Change{Seat: i, Aspect: lobby.Level, To: int32(l)} }
	changes := []lobby.Change{computer(ai.Easy), computer(ai.Normal), computer(ai.Hard)}
	if r.Lobby != nil {
		changes = slices.Insert(changes, 0, vacancy(lobby.Open))
	}
	if !r.Saved {
		changes = append(changes, vacancy(lobby.Closed))
	}
	option := func(c lobby.Change) widget.Option {
		code := levelNames[ai.Level(c.To)]
		switch c {
		case vacancy(lobby.Open):
			code = kit.If[msg.Code](seat.Former == "", "roster.open", "roster.open_to")
		case vacancy(lobby.Closed):
			code = "roster.closed"
		}
		return widget.Option{Label: lang.Text(code, msg.Text("Name", seat.Former))}
	}
	chosen := kit.If(seat.Computer, computer(seat.Level), vacancy(seat.Kind()))
	if kit.Choose(u, area, widget.Say("roster.player"), widget.Disabled.If(!r.Hosting), &chosen, changes, option) {
		r.Editor.Change(chosen)
	}
}

func (r *Roster) chooseStyle(u *widget.UI, i int, style ai.Style, area widget.Rect) {
	option := func(s ai.Style) widget.Option { return widget.Option{Label: lang.Text(styleWords[s].name)} }
	if kit.Choose(u, area, widget.Say("roster.style"), widget.Disabled.If(!r.Hosting), &style, ai.Styles(), option) {
		r.ChangeSeat(i, lobby.Style, int(style))
	}
	lingered := area.Contains(u.Pointer()) && !u.Modal() && (!u.Pointing() || u.Gesture().Kind == gesture.Hold)
	u.TextTooltip(widget.State{Lingered: lingered}, area, lang.Text(styleWords[style].remark))
}

func (r *Roster) chooseSide(u *widget.UI, i int, seat lobby.Seat, cells seatCells) {
	look := widget.Disabled.If(!r.mayMove(i))
	var teams []widget.Option
	var free []uint8
	for n := range lobby.MaxSeats {
		teams = append(teams, widget.Option{Label: hud.Count(n + 1)})
		if r.mayHave(i, lobby.Colour, n) || n == int(seat.Colour) {
			free = append(free, uint8(n))
		}
	}
	if team, changed := u.Choice(cells.team, widget.Say("roster.team"), teams, int(seat.Team), look); changed {
		r.ChangeSeat(i, lobby.Team, team)
	}
	if kit.Choose(u, cells.colour, widget.Say("roster.colour"), look, &seat.Colour, free, colourOption) {
		r.ChangeSeat(i, lobby.Colour, int(seat.Colour))
	}
}

func colourOption(colour uint8) widget.Option {
	return widget.Option{Label: lang.Text(art.Team(colour).Name()), Swatch: kit.TeamColour(colour)}
}

// seatBadge is a seat's number in its colour, as it stands in the list and on the map.
func seatBadge(u *widget.UI, at widget.Point, i int, seat lobby.Seat) {
	colour, number := kit.TeamColour(seat.Colour), widget.Strong(13).At(widget.Centre)
	if seat.Closed {
		colour, number = widget.Edge, number.In(widget.Faint)
	}
	u.Disc(at, 13, widget.Night)
	u.Disc(at, 12, colour.Mix(widget.Night, kit.If(!seat.Taken(), 0.95, 0.6)))
	u.Ring(at, 12, 2, colour)
	u.Text(at.Around(20), hud.Count(i+1), number)
}
