package ai

import (
	"bytes"
	"testing"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// The first release saw every map as the world does, which is how a mind that starts in the north-west still does.
func TestAMindStoredByTheFirstReleaseKeepsItsMemory(t *testing.T) {
	s := withBase(t, Hard, 5*minute)
	s.add(them, "tank", 5, 100, 90)
	s.frame.Sight.Bits[2*10] = 1 << 50 // the middle of the sector at (96, 16)
	s.marching(20, 70, 60)
	s.think()
	s.mind.blacklist.add(at(40, 50), s.frame.Tick)
	s.mind.pings, s.mind.callPos = []ping{{ally, at(20, 90)}}, at(25, 95)
	s.mind.phase = fixed.Tick(us)
	for r := range each(s.mind.records) {
		r.lastOrder.Door = grid.AnySide // that release chose none
	}
	stored := codec.Encode(nil, func(w *codec.Walker) {
		w.Format(9, 9)
		codec.Int(w, "seat", &s.mind.seat)
		s.mind.walk(w)
	})
	read := func() *Mind {
		mind := New(s.rules, s.plain, us, Easy, 2)
		if err := codec.Decode(stored, mind.Walk); err != nil {
			t.Fatal(err)
		}
		return mind
	}
	if !bytes.Equal(codec.Encode(nil, read().Walk), codec.Encode(nil, s.mind.Walk)) {
		t.Error("the memory has changed")
	}

	s.plain.Starts = []fixed.Vec{at(140, 30), at(30, 130), at(130, 130)}
	turned := read()
	got := []fixed.Vec{turned.records[0].activePos, turned.contacts[0].pos, turned.savedSquads[0].goal,
		turned.blacklist[0].pos, turned.pings[0].pos, turned.callPos}
	want := []fixed.Vec{at(30, 30), at(100, 90), s.mind.savedSquads[0].goal, at(40, 50), at(20, 90), at(25, 95)}
	for i := range got {
		if place := turned.orientation.toWorld(got[i]); place != want[i] {
			t.Errorf("from the north-east, it remembers %v for %v", place, want[i])
		}
	}
	if turned.seenAt[turned.terrain.sectorAt(turned.orientation.fromWorld(at(100, 20)))] == 0 {
		t.Error("from the north-east, it has forgotten where it has looked")
	}
}
