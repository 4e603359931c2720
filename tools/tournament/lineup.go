package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/rules"
)

// entrant takes part in the tournament. From match to match it moves one start on.
type entrant struct {
	ai.Player
	trick *trick // instead, if not nil
	team  order.Team
}

func (e *entrant) name() string {
	if e.trick != nil {
		return e.trick.name
	}
	return e.String()
}

// newMind also settles the style, if the seed is to pick it.
func (e *entrant) newMind(r *rules.Rules, m *grid.Map, seat order.Seat, seed uint64) (play.Mind, error) {
	if e.trick != nil {
		return newTrickPlayer(e.trick, r, m, seat, seed)
	}
	mind := ai.New(r, m, seat, e.Level, seed)
	mind.SetStyle(e.Style)
	e.Style = mind.Style()
	return mind, nil
}

// parseEntrants reads the lists of -ai and -teams.
func parseEntrants(players, teams string) ([]entrant, error) {
	names, numbers := strings.Split(players, ","), strings.Split(teams, ",")
	if len(names) < 2 || len(names) > order.MaxSeats {
		return nil, fmt.Errorf("a match has 2 to %d players, not %d", order.MaxSeats, len(names))
	}
	if teams == "" {
		numbers = strings.Split("12345678", "")
	} else if len(numbers) != len(names) {
		return nil, fmt.Errorf("%d teams are given for %d players", len(numbers), len(names))
	}
	entrants := make([]entrant, len(names))
	for i, name := range names {
		team, err := strconv.Atoi(numbers[i])
		if err != nil || team < 1 || team > order.MaxSeats {
			return nil, fmt.Errorf("team %q is not a number from 1 to %d", numbers[i], order.MaxSeats)
		}
		e := &entrants[i]
		e.team = order.Team(team - 1)
		if t := slices.Index(trickNames(), strings.TrimSpace(name)); t >= 0 {
			e.trick = &tricks()[t]
		} else if e.Player, err = ai.ParsePlayer(name); err != nil {
			return nil, fmt.Errorf("%s; the one-trick players are %s", lang.Error(err), strings.Join(trickNames(), ", "))
		}
	}
	return entrants, nil
}

// loadMaps opens the named maps, with nil for "generated".
// Without names, it takes the built-in ones for so many players, and as many generated.
func loadMaps(names string, players int) (list []*grid.Map, err error) {
	for name := range strings.SplitSeq(cmp.Or(names, strings.Join(maps.Names(), ",")), ",") {
		var m *grid.Map
		if name != "generated" {
			if m, err = maps.Open(name); err != nil {
				return nil, err
			}
		}
		if names != "" {
			list = append(list, m)
		} else if len(m.Starts) == players {
			list = append(list, m, nil)
		}
	}
	return list, nil
}

// mapOf returns the map of a round. In a round, every player has every start once.
func (t *tournament) mapOf(round uint64) (*grid.Map, error) {
	if n := uint64(len(t.maps)); n > 0 && t.maps[round%n] != nil {
		return t.maps[round%n], nil
	}
	return maps.Generate(maps.Recipe{Players: len(t.entrants), Size: maps.SizeFor(len(t.entrants)), Seed: round})
}
