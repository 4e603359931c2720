package ai

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

func (s *scene) ping(from order.Seat, x, y int32) {
	s.think()
	s.mind.Hear([]order.Issued{{Seat: from, Command: order.Command{Kind: order.Ping, Pos: at(x, y)}}})
}

func ofKind(commands []order.Command, kind order.Kind) []order.Command {
	return slices.DeleteFunc(slices.Clone(commands), func(c order.Command) bool { return c.Kind != kind })
}

func TestAnAllysPingBringsTheArmyAndAnAnswer(t *testing.T) {
	s := withBase(t, Easy, 3*minute)
	s.gathered("tank", 5)
	s.ping(ally, 60, 100)
	commands := s.think()
	if got := ofKind(commands, order.Ping); len(got) != 1 || got[0].To != ally || got[0].Count != 5 || !got[0].On {
		t.Errorf("it answers %+v", got)
	}
	if got := ofKind(commands, order.AttackMove); len(got) != 1 || len(got[0].Units) != 5 || got[0].Pos != at(60, 100) {
		t.Errorf("it orders %+v", got)
	}
	if again := ofKind(s.think(), order.Ping); len(again) > 0 {
		t.Errorf("it answers again: %+v", again)
	}
}

func TestAnEnemysPingIsNotHeeded(t *testing.T) {
	s := withBase(t, Easy, 3*minute)
	s.gathered("tank", 5)
	s.ping(them, 60, 100)
	if commands := s.think(); len(ofKind(commands, order.Ping))+len(ofKind(commands, order.AttackMove)) > 0 {
		t.Errorf("got %+v", commands)
	}
}

func TestBombersStrikeWhereAnAllyPings(t *testing.T) {
	s := withBase(t, Easy, 3*minute)
	s.add(them, "extractor", 1, 70, 30)
	marked, bomber := s.add(them, "generator", 1, 120, 120), s.add(us, "bomber", 2, 30, 30)
	s.ping(ally, 118, 118)
	if c := s.expect(order.Attack, bomber); c.Target != marked {
		t.Errorf("they attack %d, not %d", c.Target, marked)
	}
}

func TestWhatWouldOverflowGoesToAnAllyWithRoom(t *testing.T) {
	for name, c := range map[string]struct {
		ours, theirs rules.Amount
		gives        bool
	}{"full": {650, 0, true}, "half full": {300, 0, false}, "both full": {650, 650, false}} {
		s := withBase(t, Normal, 3*minute)
		s.economy(c.theirs, 4000, 20, 170)
		s.frame.Players[ally].Economy = s.frame.Players[us].Economy
		s.economy(c.ours, 4000, 20, 170)
		s.frame.Players[us].Economy.Demand.Mass = 0
		var gifts []order.Command
		for range 5 {
			gifts = append(gifts, ofKind(s.think(), order.GiveResources)...)
		}
		want := rules.Resources{Mass: 100 * rules.Whole}
		if len(gifts) > 0 != c.gives || c.gives && (gifts[0].To != ally || gifts[0].Amount != want) {
			t.Errorf("%s: it gives %+v", name, gifts)
		}
	}
}

func TestAnArmyInAnAllysBaseBringsTheAttackForward(t *testing.T) {
	needed := func(x, y int32) int32 {
		s := withBase(t, Hard, 12*minute)
		s.add(us, "extractor2", 4, 14, 20)
		s.add(them, "tank", 80, x, y)
		s.think()
		return s.mind.army.attackStrength()
	}
	if calm, pressed := needed(130, 120), needed(34, 120); pressed > calm/2 {
		t.Errorf("it waits for a strength of %d, and for %d with the enemy at home", pressed, calm)
	}
}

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
