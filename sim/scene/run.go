package scene

import (
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// Run is one playing of a scene. It is the director of a game of its World: see package play.
type Run struct {
	World *sim.World
	Cast  *Cast

	script script
	judge  judge
}

// Stage makes a scene's world. It fails if something has no room there.
func Stage(s *Scene) (*Run, error) {
	w, cast, settings, err := s.stage()
	if err != nil {
		return nil, err
	}
	r := &Run{World: w, Cast: cast, script: s.script(cast, settings), judge: s.judge(cast)}
	r.Observe(w)
	return r, nil
}

// Due returns the scene's commands for a tick.
func (r *Run) Due(tick fixed.Tick) []order.Issued { return r.script.due(tick) }

// Observe must be shown the world after every tick.
func (r *Run) Observe(w *sim.World) { r.judge.observe(w) }

// Over reports whether the scene has reached its last second.
func (r *Run) Over() bool { return r.World.Tick() >= r.judge.end }

// Verdicts are those of all the expectations, in the order of the file, or none until the scene is over.
func (r *Run) Verdicts() []Verdict {
	if !r.Over() {
		return nil
	}
	return r.judge.verdicts
}
