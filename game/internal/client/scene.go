package client

import (
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/scene"
)

// Scene is a scene that a solo match plays. Its rules and its map are the set-up's, and left out here.
type Scene struct {
	scene.Scene
	Name string // of its file
}

// PlayScene returns the match that shows a scene. The player has seat 0.
func PlayScene(name string, s *scene.Scene) (Config, error) {
	if max(s.Map.Width, s.Map.Height) > grid.MaxDrawnSide {
		return Config{}, msg.Error("scene.too_wide", msg.Int("Limit", grid.MaxDrawnSide))
	}
	field := *s.Map
	if field.Name == "" && len(name) <= grid.MaxName {
		field.Name = name
	}
	c := Config{
		Setup: setup.Match{
			Rules: s.Rules, Map: &field, Seed: s.Setup.Seed,
			UnitLimit: s.Setup.UnitLimit, Options: s.Setup.Options, MaxTicks: s.Ticks,
		},
		Scene: &Scene{Scene: *s, Name: name},
	}
	c.Scene.Rules, c.Scene.Map = nil, nil
	for i, team := range s.Setup.Teams {
		// The computers do not think in the scene. They take over if a player goes on from its record.
		c.Setup.Seats = append(c.Setup.Seats, setup.Seat{Team: team, Colour: uint8(i), Computer: i > 0, Level: ai.Normal})
	}
	return c, nil
}
