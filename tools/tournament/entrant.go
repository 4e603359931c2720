package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/rules"
)

// player is a mind, or a one-trick player.
type player interface {
	play.Mind
	Style() ai.Style
}

// entrant takes part in the tournament. From match to match it moves one start on.
type entrant struct {
	ai.Player
	trick *trick // instead, if not nil
	team  order.Team
}

func (e entrant) name() string {
	if e.trick != nil {
		return e.trick.name
	}
	return e.String()
}

func (e entrant) sit(r *rules.Rules, m *grid.Map, seat order.Seat, seed uint64) (player, error) {
	if e.trick != nil {
		return newTrickster(e.trick, r, m, seat, seed)
	}
	mind := ai.New(r, m, seat, e.Level, seed)
	mind.SetStyle(e.Style)
	return mind, nil
}

func parseEntrant(name string) (entrant, error) {
	if i := slices.Index(trickNames(), strings.TrimSpace(name)); i >= 0 {
		return entrant{trick: &tricks()[i]}, nil
	}
	p, err := ai.ParsePlayer(name)
	if err != nil {
		err = fmt.Errorf("%w; the one-trick players are %s", err, strings.Join(trickNames(), ", "))
	}
	return entrant{Player: p}, err
}

func (t *tournament) enter(players, teams string) error {
	for i, name := range strings.Split(players, ",") {
		e, err := parseEntrant(name)
		if err != nil {
			return err
		}
		e.team = order.Team(i)
		t.entrants = append(t.entrants, e)
	}
	if n := len(t.entrants); n < 2 || n > order.MaxSeats {
		return fmt.Errorf("a match has 2 to %d players, not %d", order.MaxSeats, n)
	}
	if teams == "" {
		return nil
	}
	numbers := strings.Split(teams, ",")
	if len(numbers) != len(t.entrants) {
		return fmt.Errorf("%d teams are given for %d players", len(numbers), len(t.entrants))
	}
	for i, text := range numbers {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 || n > order.MaxSeats {
			return fmt.Errorf("team %q is not a number from 1 to %d", text, order.MaxSeats)
		}
		t.entrants[i].team = order.Team(n - 1)
	}
	return nil
}
