package game

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ackack-rts/ackack/game/internal/store"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// remember stores the set-up for the next start of the program.
func (s *skirmish) remember(a *app) {
	if s.awaited != nil {
		return // the stored one has yet to come back
	}
	kept := store.Skirmish{NoFog: s.options.NoFog, Annihilation: s.options.Annihilation, HeadStart: s.options.HeadStart, UnitLimit: s.options.UnitLimit}
	switch key := a.shelf.origins[idOf(s.field)]; {
	case key == generatorKey:
		kept.Map = s.field.Name
	case !strings.HasPrefix(key, "\x00"): // one that was dropped cannot be found again
		kept.Map = key
	}
	for _, seat := range s.seats.Taken() {
		stored := store.Seat{Team: int(seat.Team) + 1, Colour: int(seat.Colour) + 1, Start: int(seat.Start) + 1, Bonus: seat.Bonus}
		if seat.Kind == lobby.Computer {
			stored.Level = ai.Player{Level: ai.Level(seat.Level), Style: ai.Style(seat.Style)}.String()
		}
		kept.Seats = append(kept.Seats, stored)
	}
	a.settings.Skirmish = kept
	a.save()
}

// recall brings back the stored options and, unless another map was asked for, the map and its seats.
func (s *skirmish) recall(a *app) {
	kept := a.settings.Skirmish
	s.options.Options = sim.Options{NoFog: kept.NoFog, Annihilation: kept.Annihilation, HeadStart: fixed.Clamp(kept.HeadStart, 0, sim.MaxHeadStart)}
	s.options.UnitLimit = cmp.Or(fixed.Clamp(kept.UnitLimit, 0, sim.MaxUnitLimit), sim.DefaultUnitLimit)
	if a.launch.Map != nil || kept.Map == "" {
		return
	}
	if recipe, ok := maps.ParseRecipe(kept.Map); ok && offered(recipe) {
		g := &a.shelf.generator
		g.recipe, g.seedText, g.pending, s.awaited = recipe, fmt.Sprint(recipe.Seed), true, kept.Seats
		return
	}
	m, err := maps.Open(kept.Map)
	if !a.report("Cannot open the last map", cmp.Or(err, playable(m))) {
		a.shelf.note(m, kept.Map)
		s.awaited = kept.Seats
		s.SetMap(m)
	}
}

// offered reports whether the generator's controls can show a recipe.
func offered(r maps.Recipe) bool {
	return r.Players >= maps.MinPlayers && r.Players <= lobby.MaxSeats && r.Size >= maps.MinSize && r.Size <= maps.MaxSize
}

// reseat makes the seats the stored ones, as far as the map and the lists allow.
func (s *skirmish) reseat(stored []store.Seat) {
	for i := max(2, len(stored)); i < len(s.seats); i++ {
		s.change(i, lobby.Vacancy, int(lobby.Closed))
	}
	index := func(number, of int) int { return fixed.Clamp(number, 1, of) - 1 }
	for i, seat := range stored[:min(len(stored), len(s.seats))] {
		s.change(i, lobby.Team, index(seat.Team, lobby.MaxSeats))
		s.change(i, lobby.Colour, index(seat.Colour, lobby.MaxSeats))
		s.change(i, lobby.Start, index(seat.Start, len(s.seats)))
		s.change(i, lobby.Bonus, int(fixed.Clamp(seat.Bonus, 0, sim.MaxBonus)))
		if computer, err := ai.ParsePlayer(seat.Level); err == nil && i != s.self {
			s.change(i, lobby.Level, int(computer.Level))
			s.change(i, lobby.Style, int(computer.Style))
		}
	}
}
