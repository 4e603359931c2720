package game

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/store"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

// skirmish sets up a match against the computer. The player has the first seat.
type skirmish struct {
	menu
	roster
	options   sim.Options
	unitLimit int32
	awaited   []store.Seat // the stored seats, until their map is there
}

// newSkirmish returns the set-up as the player left it, or at first a duel.
func newSkirmish(a *app) *skirmish {
	if a.skirmish == nil {
		s := &skirmish{roster: roster{hosting: true, seats: []lobby.Seat{{Kind: lobby.Person}}, berths: []berth{{}}}}
		s.editor, a.skirmish = s, s
		s.SetMap(a.setup().Map)
		s.recall(a)
	}
	return a.skirmish
}

func (s *skirmish) update(a *app) {
	u := a.ui
	s.behind(a, sheetDim)
	s.seats[0].Name = a.playerName()
	footer, rest := s.sheet(a, "Skirmish")
	s.showOptions(u, rest.CutTop(18+seatHeight, widget.Gap).Moved(0, 2))
	u.Text(rest.CutTop(16, 0), goal(s.options)+" Players on one team share their sight, and win together.", widget.Small())
	if a.rulesName != "" {
		u.Text(rest.CutTop(16, 0), "Playing by the rules of "+a.rulesName, widget.Small().In(widget.Accent))
	} else {
		u.Text(rest.CutTop(16, 0), "Click a start on the map to land there, or drag any player to one.", widget.Small())
	}

	if u.Button(footer.CutLeft(buttonWidth, 0), "Back", widget.Plain) || u.Key(ebiten.KeyEscape) {
		s.remember(a)
		a.show(&title{})
	}
	obstacle := lobby.State{Seats: s.seats}.Obstacle()
	if u.Button(footer.CutRight(200, 2*widget.Gap), "Start", widget.Primary|widget.Disabled.If(obstacle != nil || a.shelf.busy())) {
		s.remember(a)
		a.play(match.Config{Setup: s.setup(a)}, nil)
	}
	if obstacle != nil {
		u.Text(footer, sentence(obstacle.Error()), widget.Body().In(widget.Bad).At(widget.Right))
	}
	u.Focus("Start")
}

func (s *skirmish) leave(a *app) { s.remember(a) }

func (s *skirmish) setup(a *app) match.Setup {
	setup := a.setup()
	setup.Map, setup.Options, setup.UnitLimit = s.field, s.options, s.unitLimit
	starts := make([]int, len(s.seats))
	for i, seat := range s.seats {
		starts[i] = s.berths[i].start
		setup.Seats = append(setup.Seats, match.Seat{
			Name: seat.Name, Team: order.Team(seat.Team), Colour: seat.Colour,
			Computer: seat.Kind == lobby.Computer, Level: ai.Level(seat.Level), Bonus: s.berths[i].bonus,
		})
	}
	setup.Place(starts)
	return setup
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

func (s *skirmish) RemoveSeat(seat int) {
	s.seats, s.berths = slices.Delete(s.seats, seat, seat+1), slices.Delete(s.berths, seat, seat+1)
}

// AddSeat adds a computer with a team, a colour and a start of its own.
func (s *skirmish) AddSeat() {
	seat := lobby.Seat{Kind: lobby.Computer, Level: uint8(ai.Normal)}
	for slices.ContainsFunc(s.seats, func(o lobby.Seat) bool { return o.Team == seat.Team }) {
		seat.Team++
	}
	for slices.ContainsFunc(s.seats, func(o lobby.Seat) bool { return o.Colour == seat.Colour }) {
		seat.Colour++
	}
	var free berth
	for s.seatAt(free.start) >= 0 {
		free.start++
	}
	s.seats, s.berths = append(s.seats, seat), append(s.berths, free)
}

// SetMap fills the map's starts.
func (s *skirmish) SetMap(m *grid.Map) {
	s.field, s.seats = m, s.seats[:min(len(s.seats), max(1, len(m.Starts)))]
	s.berths = s.berths[:len(s.seats)]
	for i := range s.berths {
		s.berths[i].start = i
	}
	for len(s.seats) < len(m.Starts) {
		s.AddSeat()
	}
	if s.awaited != nil {
		s.reseat(s.awaited)
		s.awaited = nil
	}
}
