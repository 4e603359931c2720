package control

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestTheCameraFollowsAnEnemyOnlyUntilTheFogHidesIt(t *testing.T) {
	p := newPlayer(t)
	theirs := p.add(enemy, "tank", 10, 10)
	p.left(p.on(theirs))
	p.key("F6")
	p.left(at(30, 5))
	p.frame.Units[0].Pos = at(11, 10)
	p.tick()
	if before, now := p.Track(); before != at(10, 10) || now != at(11, 10) {
		t.Errorf("the track is from %v to %v", before, now)
	}
	unit := p.frame.Units[0]
	p.frame.Units, p.frame.Blips = nil, []view.Blip{{ID: theirs, Owner: enemy, Pos: at(12, 10)}}
	p.tick()
	p.frame.Units, p.frame.Blips = []view.Unit{unit}, nil
	p.tick()
	if len(p.Tracked()) > 0 {
		t.Errorf("it follows %v", p.Tracked())
	}
}

func TestTheKeyFollowsAnotherSelectionOrStops(t *testing.T) {
	p := newPlayer(t)
	p.key("F6")
	p.wantRefusal("Select something for the camera to follow.")
	p.command("tank")
	p.key("F6")
	p.command("raider", "raider")
	for _, want := range []int{2, 0} {
		p.key("F6")
		if got := len(p.Tracked()); got != want {
			t.Errorf("it follows %d units, want %d", got, want)
		}
	}
}

func TestTheCameraStaysWithOnePartOfAnArmyThatSplits(t *testing.T) {
	p := newPlayer(t)
	p.command("tank", "tank", "tank", "tank")
	p.key("F6")
	for tick := range fixed.Dist(100) {
		for i := range p.frame.Units {
			side, jostle := fixed.Dist(i/2*2-1), (tick+fixed.Dist(i))%3-1
			p.frame.Units[i].Pos.X += side*fixed.Cell/2 + jostle*fixed.Cell/4
		}
		p.tick()
		before, now := p.Track()
		if !now.Within(before, fixed.Cell) || !now.Within(p.nearestOf(p.Tracked(), now).Pos, trackerLeash+1) {
			t.Fatalf("in tick %d the view goes from %v to %v", tick, before, now)
		}
	}
}
