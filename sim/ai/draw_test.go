package ai

import (
	"bytes"
	"testing"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestAnOfferOfADrawIsAnsweredByWhatIsKnown(t *testing.T) {
	for _, c := range []struct {
		name         string
		at           fixed.Tick
		by           order.Seat
		ours, theirs int32
		accepts      bool
	}{
		{"at the start", 0, them, 0, 0, false},
		{"ahead", 10 * minute, them, 30, 10, false},
		{"level", 10 * minute, them, 20, 20, false},
		{"outmatched", 10 * minute, them, 10, 30, true},
		{"level for long", 45 * minute, them, 20, 20, true},
		{"far ahead after long", 45 * minute, them, 40, 10, false},
		{"asked by an ally", 10 * minute, ally, 30, 10, true},
	} {
		s := newScene(t, Normal, c.at)
		s.add(us, "commander", 1, 30, 30)
		s.add(us, "tank", c.ours, 40, 40)
		s.add(them, "tank", c.theirs, 120, 120)
		if got := ofKind(s.think(), order.AnswerDraw); len(got) > 0 {
			t.Errorf("%s: it answers nobody", c.name)
		}
		s.frame.Players[c.by].OffersDraw = true
		if got := ofKind(s.think(), order.AnswerDraw); len(got) != 1 || got[0].On != c.accepts {
			t.Errorf("%s: it answers %+v", c.name, got)
		}
	}
}

func TestWithNothingThatCanWinADrawIsAcceptedUntilThatChanges(t *testing.T) {
	s := newScene(t, Easy, 10*minute)
	s.add(us, "generator", 1, 30, 30)
	s.frame.Players[them].OffersDraw = true
	if got := ofKind(s.think(), order.AnswerDraw); len(got) != 1 || !got[0].On {
		t.Fatalf("it answers %+v", got)
	}
	s.frame.Players[us].AcceptsDraw = true
	if got := ofKind(s.think(), order.AnswerDraw); len(got) > 0 {
		t.Errorf("it answers again: %+v", got)
	}
	s.add(us, "tank", 20, 40, 40)
	if got := ofKind(s.think(), order.AnswerDraw); len(got) != 1 || got[0].On {
		t.Errorf("with an army it answers %+v", got)
	}
}

func TestAMindStoredByTheFirstReleaseKeepsItsMemory(t *testing.T) {
	s := newScene(t, Hard, minute)
	s.add(us, "commander", 1, 30, 30)
	s.add(them, "tank", 5, 60, 60)
	s.think()
	stored := codec.Encode(nil, s.mind.Walk)
	read := New(s.rules, s.plain, us, Easy, 2)
	if err := codec.Decode(append([]byte{2 * 9}, stored[1:]...), read.Walk); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(codec.Encode(nil, read.Walk), stored) {
		t.Error("the memory has changed")
	}
}
