package match

import (
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/scene"
)

// firstGame sets up the game that the match begins with: a scene's, or else the set-up's.
func (p *peer) firstGame() (err error) {
	s, file := &p.config.Setup, p.config.Scene
	if file == nil {
		p.game, err = newGame(s, nil)
		return err
	}
	staged := file.Scene
	staged.Rules, staged.Map = s.Rules, s.Map
	p.scene, err = scene.Stage(&staged)
	if err != nil {
		return datafile.InFile(file.Name, err)
	}
	p.game = &game{setup: s, controls: controls{speed: s.FirstSpeed()}}
	p.game.World, p.game.Director = p.scene.World, p.scene
	return nil
}
