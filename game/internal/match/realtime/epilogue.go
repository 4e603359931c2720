package realtime

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/play"
)

// epilogueTicks is long enough for a commander's explosion to burn out.
const epilogueTicks = 8 * fixed.Second

// epilogue lets the player watch the blow that decided the match. It is only a
// show: it steps a copy of the world, on this peer alone, so the agreed world
// stays at the tick that the checksums and the result are of.
type epilogue struct {
	game *play.Game // nil until the match is decided
	left fixed.Tick
	due  time.Duration
}

// source is a [match.Core] or a [match.Playback].
type source interface {
	Setup() *setup.Match
	Game() *play.Game
}

// advance begins once the match is decided, and reports whether it made a tick.
func (e *epilogue) advance(now time.Duration, s source, speed setup.Speed) bool {
	if !s.Game().World.Outcome().Over {
		*e = epilogue{} // a recovery may have taken the decision back
	} else if e.game == nil {
		e.begin(now+speed.Period(), s)
	}
	if now < e.deadline() {
		return false
	}
	e.game.Step()
	e.left, e.due = e.left-1, max(e.due+setup.NormalSpeed.Period(), now)
	return true
}

func (e *epilogue) begin(due time.Duration, s source) {
	var snapshot codec.Snapshot
	s.Game().World.Capture(&snapshot)
	twin, err := sim.Restore(s.Setup().Rules, s.Setup().Map, snapshot.Bytes)
	if err != nil {
		e.game = s.Game() // a desync can leave a world that does not load; it stands still
		return
	}
	*e = epilogue{game: &play.Game{World: twin}, left: epilogueTicks, due: due}
}

func (e *epilogue) deadline() time.Duration {
	if e.left == 0 {
		return lockstep.Never
	}
	return e.due
}
