package danger

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	// near bounds the search. A gun that reaches further has a whole base to choose from, and counts once it hits.
	near = 24 * fixed.Cell
	// approach is how long an enemy may need to come into range, and still count.
	approach = 3 * fixed.Second
)

// survey counts the known enemies near each commander, and adds up their firepower.
func (w *Watch) survey(r *rules.Rules, f *view.Frame) {
	layer := r.Type(r.Commander).Layer
	for seat := range w.tracks {
		w.tracks[seat].Enemies, w.tracks[seat].firepower = 0, 0
	}
	count := func(owner order.Seat, pos fixed.Vec, kind rules.TypeID) {
		for seat := range f.Players {
			t := &w.tracks[seat]
			if t.Shown && f.Players[seat].Team != f.Players[owner].Team && pos.Within(t.Pos, near) {
				t.face(r.Type(kind), pos, layer)
			}
		}
	}
	for i := range f.Units {
		if u := &f.Units[i]; u.Built == view.Full {
			count(u.Owner, u.Pos, u.Type)
		}
	}
	for _, g := range f.Ghosts {
		if g.Built == view.Full {
			count(g.Owner, g.Pos, g.Type)
		}
	}
	guesses := cheapestFighters(r, layer)
	for _, b := range f.Blips {
		if guess := guesses[b.Locomotion]; guess != rules.NoType {
			count(b.Owner, b.Pos, guess)
		}
	}
}

// face counts an enemy, if it has a weapon that is in range or soon can be.
func (t *track) face(enemy *rules.Unit, pos fixed.Vec, layer rules.Layers) {
	before := t.firepower
	for i := range enemy.Weapons {
		weapon := &enemy.Weapons[i]
		if weapon.Targets&layer != 0 && pos.Within(t.Pos, weapon.Range+enemy.Speed*fixed.Dist(approach)) {
			t.firepower += float64(weapon.Damage) / float64(max(weapon.Reload, 1))
		}
	}
	if t.firepower > before {
		t.Enemies++
	}
}

// cheapestFighters returns, by locomotion, what a radar blip is taken for: the least that could hit a layer.
func cheapestFighters(r *rules.Rules, layer rules.Layers) (found [rules.Locomotions]rules.TypeID) {
	for i := range r.Units {
		t := &r.Units[i]
		best := &found[t.Locomotion]
		if !t.IsBuilding() && t.Hits(layer) && (*best == rules.NoType || t.Cost.Mass < r.Type(*best).Cost.Mass) {
			*best = rules.TypeID(i + 1)
		}
	}
	return found
}
