package sim_test

import (
	"testing"

	"github.com/ackack-rts/ackack/game/scenes/scenetest"
	"github.com/ackack-rts/ackack/sim"
)

func TestScenes(t *testing.T) { scenetest.Folder(t, "testdata/scenes", (*sim.World).NoneInAWall) }
