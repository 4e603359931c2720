package game

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

// skirmish sets up a match against the computer. The player has the first seat.
type skirmish struct {
	menu
	roster
}

// newSkirmish returns the set-up as the player left it, or at first a duel.
func newSkirmish(a *app) *skirmish {
	if a.skirmish == nil {
		s := &skirmish{roster: roster{hosting: true, seats: []lobby.Seat{{Kind: lobby.Person}}}}
		s.editor, a.skirmish = s, s
		s.SetMap(a.setup().Map)
	}
	return a.skirmish
}

func (s *skirmish) update(a *app) {
	u := a.ui
	s.behind(a, sheetDim)
	s.seats[0].Name = a.playerName()
	footer, rest := s.sheet(a, "Skirmish")
	rest.CutTop(widget.Gap, 0)
	u.Paragraph(&rest, "You land with one commander. Build an economy and an army, and destroy every enemy commander. "+
		"Players on one team share their sight, and win together.", widget.Small(), widget.Gap)
	if a.rulesName != "" {
		u.Text(rest.CutTop(18, 0), "Playing by the rules of "+a.rulesName, widget.Small().In(widget.Accent))
	}

	if u.Button(footer.CutLeft(buttonWidth, 0), "Back", widget.Plain) || u.Key(ebiten.KeyEscape) {
		a.show(&title{})
	}
	obstacle := lobby.State{Seats: s.seats}.Obstacle()
	if u.Button(footer.CutRight(200, 2*widget.Gap), "Start", widget.Primary|widget.Disabled.If(obstacle != nil || a.shelf.busy())) {
		setup := a.setup()
		setup.Map, setup.Seats = s.field, s.matchSeats()
		a.play(match.Config{Setup: setup}, nil)
	}
	if obstacle != nil {
		u.Text(footer, sentence(obstacle.Error()), widget.Body().In(widget.Bad).At(widget.Right))
	}
	u.Focus("Start")
}

func (s *skirmish) matchSeats() []match.Seat {
	seats := make([]match.Seat, len(s.seats))
	for i, seat := range s.seats {
		seats[i] = match.Seat{Name: seat.Name, Team: order.Team(seat.Team), Colour: seat.Colour}
		if seat.Kind == lobby.Computer {
			seats[i].Computer, seats[i].Level = true, ai.Level(seat.Level)
		}
	}
	return seats
}

// SetSide swaps colours with whoever has the one asked for.
func (s *skirmish) SetSide(seat int, team, colour uint8) {
	if other := slices.IndexFunc(s.seats, func(o lobby.Seat) bool { return o.Colour == colour }); other >= 0 {
		s.seats[other].Colour = s.seats[seat].Colour
	}
	s.seats[seat].Team, s.seats[seat].Colour = team, colour
}

func (s *skirmish) SetComputer(seat int, level ai.Level) { s.seats[seat].Level = uint8(level) }

// SetOpen gives the seat up, since nobody can join a skirmish.
func (s *skirmish) SetOpen(seat int) { s.RemoveSeat(seat) }

func (s *skirmish) RemoveSeat(seat int) { s.seats = slices.Delete(s.seats, seat, seat+1) }

// AddSeat adds a computer with a team and a colour of its own.
func (s *skirmish) AddSeat() {
	seat := lobby.Seat{Kind: lobby.Computer, Level: uint8(ai.Normal)}
	for slices.ContainsFunc(s.seats, func(o lobby.Seat) bool { return o.Team == seat.Team }) {
		seat.Team++
	}
	for slices.ContainsFunc(s.seats, func(o lobby.Seat) bool { return o.Colour == seat.Colour }) {
		seat.Colour++
	}
	s.seats = append(s.seats, seat)
}

// SetMap fills the map's starts.
func (s *skirmish) SetMap(m *grid.Map) {
	s.field, s.seats = m, s.seats[:min(len(s.seats), max(1, len(m.Starts)))]
	for len(s.seats) < len(m.Starts) {
		s.AddSeat()
	}
}
