package scene

import (
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/play"
)

// Run is one playing of a scene.
type Run struct {
	Cast *Cast

	game   play.Game
	script script
	judge  judge
}

// Stage makes the scene's world. It fails if something has no room there.
func (s *Scene) Stage() (*Run, error) {
	w, cast, settings, err := s.stage()
	if err != nil {
		return nil, err
	}
	r := &Run{Cast: cast, game: play.Game{World: w}, script: s.script(cast, settings), judge: s.judge(cast)}
	r.judge.observe(w)
	return r, nil
}

// World is the scene's world.
func (r *Run) World() *sim.World { return r.game.World }

// Over reports whether the scene has reached its last second.
func (r *Run) Over() bool { return r.World().Tick() >= r.judge.end }

// Step plays one tick.
func (r *Run) Step() {
	r.game.Waiting = r.script.due(r.World().Tick() + 1)
	r.game.Step()
	r.judge.observe(r.World())
}

// Verdicts are those of all the expectations, in the order of the file, once the scene is over.
func (r *Run) Verdicts() []Verdict { return r.judge.verdicts }
