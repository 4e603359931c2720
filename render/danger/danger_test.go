package danger_test

import (
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// field has the commander of seat 0, whose ally is seat 1 and whose enemy is seat 2.
type field struct {
	danger.Watch
	rules *rules.Rules
	frame view.Frame
}

func newField(percent int32) *field {
	f := &field{rules: assets.Rules()}
	f.frame.Players = []view.Player{{Team: 0}, {Team: 0}, {Team: 1}}
	f.add(1, "commander", 0, 0)
	f.frame.Units[0].Health = f.frame.Units[0].Health * percent / 100
	f.Observe(f.rules, &f.frame)
	return f
}

func (f *field) add(count int, key string, owner order.Seat, cells fixed.Dist) {
	kind := f.rules.Find(key)
	for range count {
		f.frame.Units = append(f.frame.Units, view.Unit{
			ID: order.UnitID(len(f.frame.Units) + 1), Type: kind, Owner: owner, Built: view.Full,
			Health: f.rules.Type(kind).Health, Pos: fixed.Vec{X: cells * fixed.Cell},
		})
	}
}

// suffer lets seconds pass, in each of which the commander takes damage. It shows every step'th frame.
func (f *field) suffer(seconds int, damage int32, step fixed.Tick) danger.Level {
	for range seconds * int(fixed.Second) {
		f.frame.Tick++
		if f.frame.Tick%fixed.Second == 1 {
			f.frame.Units[0].Health -= damage
		}
		if f.frame.Tick%step == 0 {
			f.Observe(f.rules, &f.frame)
		}
	}
	return f.Of(0).Level
}

func TestDangerGoesByHealthLossAndEnemies(t *testing.T) {
	for _, c := range []struct {
		name            string
		percent, damage int32
		tanks           int
		owner           order.Seat
		cells           fixed.Dist
		want            danger.Level
	}{
		{name: "in peace", percent: 100, want: danger.Safe},
		{name: "wounded but left alone", percent: 10, want: danger.Safe},
		{name: "a raider", percent: 100, damage: 30, tanks: 1, owner: 2, cells: 5, want: danger.Scratched},
		{name: "wounded and scratched", percent: 45, damage: 10, want: danger.Scratched},
		{name: "wounded in a duel", percent: 45, damage: 120, want: danger.Endangered},
		{name: "shelled from the fog", percent: 100, damage: 600, want: danger.Endangered},
		{name: "an army draws near", percent: 100, tanks: 50, owner: 2, cells: 10, want: danger.Endangered},
		{name: "an army far away", percent: 100, tanks: 50, owner: 2, cells: 40, want: danger.Safe},
		{name: "an ally's army", percent: 100, tanks: 50, owner: 1, cells: 5, want: danger.Safe},
		{name: "melting", percent: 100, damage: 1500, want: danger.Critical},
		{name: "nearly dead under fire", percent: 24, damage: 120, want: danger.Critical},
	} {
		for _, step := range []fixed.Tick{1, 5} {
			f := newField(c.percent)
			f.add(c.tanks, "tank", c.owner, c.cells)
			if got := f.suffer(5, c.damage, step); got != c.want {
				t.Errorf("%s, in every %d. frame: level %d, want %d", c.name, step, got, c.want)
			}
		}
	}
}

func TestDangerOutlastsAPauseInTheFireAndThenEnds(t *testing.T) {
	f := newField(100)
	f.suffer(5, 700, 1)
	if f.suffer(2, 0, 1) < danger.Endangered {
		t.Error("the danger ended between two salvos")
	}
	if got := f.suffer(10, 0, 1); got != danger.Safe {
		t.Errorf("level %d long after the last shot", got)
	}
}

func TestBlipsCountAsEnemies(t *testing.T) {
	f := newField(20)
	for range 30 {
		blip := view.Blip{Owner: 2, Locomotion: rules.Driving, Pos: fixed.Vec{X: 8 * fixed.Cell}}
		f.frame.Blips = append(f.frame.Blips, blip)
	}
	f.suffer(1, 0, 1)
	if !f.Of(0).InDanger() || f.Of(0).Enemies != 30 {
		t.Errorf("among 30 blips: %+v", f.Of(0))
	}
}

func TestALeapInTimeIsNoWound(t *testing.T) {
	f := newField(100)
	f.frame.Tick += 600 * fixed.Second
	f.frame.Units[0].Health /= 5
	f.Observe(f.rules, &f.frame)
	if f.Of(0).Level != danger.Safe {
		t.Errorf("after seeking: %+v", f.Of(0))
	}
	f.frame.Units = nil
	f.Observe(f.rules, &f.frame)
	if f.Of(0).Shown || f.Of(view.Everyone).Shown {
		t.Error("a commander is shown that the frame lacks")
	}
}
