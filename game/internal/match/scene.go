package match

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/scene"
)

// stageScene reads a scene again, here where the world runs. The set-up has its rules and its map,
// on which it paints the same ground once more.
func stageScene(file *client.Scene, s *setup.Match) (*scene.Run, error) {
	parsed, err := scene.Parse(file.Text, scene.Sources{
		Rules: func(string) (*rules.Rules, error) { return s.Rules, nil },
		Map: func(string) (*grid.Map, error) {
			m := *s.Map // the screen draws the set-up's meanwhile
			m.Terrain, m.Levels, m.Spots = slices.Clone(m.Terrain), slices.Clone(m.Levels), slices.Clone(m.Spots)
			return &m, nil
		},
	})
	if err != nil {
		return nil, datafile.InFile(file.Name, err)
	}
	run, err := scene.Stage(parsed)
	return run, datafile.InFile(file.Name, err)
}

// firstGame sets up the game that the match begins with.
func (p *peer) firstGame() (err error) {
	s := &p.config.Setup
	if p.config.Scene == nil {
		p.game, err = newGame(s, nil)
		return err
	}
	if p.scene, err = stageScene(p.config.Scene, s); err != nil {
		return err
	}
	p.game = &game{setup: s, controls: controls{speed: s.FirstSpeed()}}
	p.game.World, p.game.Director = p.scene.World, p.scene
	return nil
}
