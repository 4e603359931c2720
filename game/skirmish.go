package game

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/store"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
)

// skirmish sets up a match against the computer. The player has the first seat.
type skirmish struct {
	menu
	pocket
	roster
	sheet   setupSheet
	awaited []store.Seat // the stored seats, until their map is there
}

// newSkirmish returns the set-up as the player left it, or at first a duel.
func newSkirmish(a *app) *skirmish {
	if a.skirmish == nil {
		s := &skirmish{roster: roster{hosting: true, seats: lobby.Seats{{Kind: lobby.Person}}}}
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
	p := s.sheet.show(a, &s.roster, "Skirmish", "")
	if p.rest.W > 0 {
		s.showHelp(a, p.rest)
	}
	if u.Button(p.back, "Back", widget.Plain) || u.Key(ebiten.KeyEscape) {
		s.remember(a)
		a.show(&title{})
	}
	obstacle := lobby.State{Seats: s.seats}.Obstacle()
	if u.Button(p.act, "Start", widget.Primary|widget.Disabled.If(obstacle != nil || a.shelf.busy())) {
		s.remember(a)
		a.play(match.Config{Setup: s.setup(a)}, nil)
	}
	switch {
	case obstacle != nil:
		showStatus(u, p.status, sentence(obstacle.Error()), widget.Bad)
	case a.rulesName != "":
		showStatus(u, p.status, "Playing by the rules of "+a.rulesName, widget.Accent)
	}
	u.Focus("Start")
}

func (s *skirmish) showHelp(a *app, area widget.Rect) {
	u := a.ui
	tips := [...][2]string{
		{"Goal", goal(s.options.Options)},
		{"Teams", "Players on one team share their sight, and win together."},
		{"Bonus", "More mass and energy from a player's extractors and generators."},
		{"Starts", "Pick a start on the map to land there, or drag any player to one."},
	}
	if area.H < 22*float64(len(tips))+3*widget.Gap {
		u.Text(area.Moved(34, 0), goal(s.options.Options)+" "+tips[3][1], widget.Small())
		return
	}
	area.CutBottom(0, widget.Gap)
	box := area.CutBottom(22*float64(len(tips))+2*widget.Gap, 0)
	if len(s.seats) < lobby.MaxSeats && area.H >= 22 {
		text := fmt.Sprintf("This map has room for %d. Others take up to %d players.", len(s.seats), lobby.MaxSeats)
		u.Text(area.CutTop(22, 0).Moved(34, 0), text, widget.Small().In(widget.Faint))
	}
	u.Recess(box)
	box = box.Inset(12, widget.Gap)
	for _, tip := range tips {
		line := box.CutTop(22, 0)
		u.Text(line.CutLeft(72, 0), tip[0], widget.Caption())
		u.Text(line, tip[1], widget.Small())
	}
}

func (s *skirmish) leave(a *app) { s.remember(a) }

func (s *skirmish) setup(a *app) match.Setup {
	setup := a.setup()
	setup.Map = s.field
	return online.Complete(setup, s.options, s.seats)
}

// Change cannot fail: the roster offers only what is possible.
func (s *skirmish) Change(c lobby.Change) { _ = s.seats.Apply(c) }

func (s *skirmish) SetOptions(o online.Options) { s.options = o }

// SetMap gives further starts to computers, as strong as the first one, or for a beginner easy.
func (s *skirmish) SetMap(m *grid.Map) {
	s.field = m
	fresh := lobby.Seat{Kind: lobby.Computer, Level: uint8(ai.Easy)}
	if i := slices.IndexFunc(s.seats, func(seat lobby.Seat) bool { return seat.Kind == lobby.Computer }); i >= 0 {
		fresh.Level = s.seats[i].Level
	}
	s.seats, _ = s.seats.Fitted(max(1, len(m.Starts)), fresh) // one person always fits
	if s.awaited != nil {
		s.reseat(s.awaited)
		s.awaited = nil
	}
}
