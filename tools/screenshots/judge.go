package main

import (
	"math"

	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// The camera looks at the middle of what lies between the HUD's top and bottom, which is this far down the picture.
const eyeLevel = 490

// clearance returns how many pixels a place lies clear of the panels, with nothing selected.
func (m *moment) clearance(look, at fixed.Vec) float64 {
	off := camera.PlaceOf(at.Sub(look))
	x, y := width/2+off.X*m.zoom, eyeLevel+off.Y*m.zoom
	return min(x, width-x, y, height-y,
		max(math.Abs(x-width/2)-300, y-75), // the stores
		max(width-320-x, y-60),             // the clock
		max(x-235, 800-y))                  // the minimap
}

// onMap moves a place to look at until the picture shows nothing beyond the map's edge.
func (m *moment) onMap(look fixed.Vec) fixed.Vec {
	p, size := camera.PlaceOf(look), camera.PlaceOf(m.field.Size())
	p.X = max(width/2/m.zoom, min(p.X, size.X-width/2/m.zoom))
	p.Y = max(eyeLevel/m.zoom, min(p.Y, size.Y-(height-eyeLevel)/m.zoom))
	return p.Vec()
}

// blasts returns where units have died so lately that their fire is at its height.
func (m *moment) blasts() (places []fixed.Vec) {
	for _, f := range m.past[len(m.past)-7 : len(m.past)-1] {
		for _, e := range f.Events {
			if e.Kind == view.Died {
				places = append(places, e.Pos.Flat())
			}
		}
	}
	return places
}

// balance is 1 while the first seat keeps its stores neither full nor empty, and less otherwise.
func (m *moment) balance() float64 {
	e, balance := m.Players[0].Economy, 1.0
	mass := float64(e.Stored.Mass) / float64(e.Capacity.Mass)
	for _, share := range [...]float64{mass, float64(e.Stored.Energy) / float64(e.Capacity.Energy)} {
		if share < 0.05 || share > 0.97 {
			balance *= 0.7
		}
	}
	return balance
}

// busyBase looks for the most builders at work, and selects the best factory.
func busyBase(m *moment) take {
	t, tier := take{look: m.field.Starts[m.Seat].Add(camera.Place{X: 5.5, Y: -0.5}.Vec())}, uint8(0)
	for _, u := range m.Units {
		if u.Flags&(view.Building|view.Reclaiming) != 0 {
			t.score += m.balance()
		}
		if kind := m.rules.Type(u.Type); kind.IsFactory() && kind.Tier > tier {
			t.selected, tier = []order.UnitID{u.ID}, kind.Tier
		}
	}
	return t
}

// fierceBattle looks for two large armies under heavy fire.
func fierceBattle(m *moment) (best take) {
	blasts := m.blasts()
	for _, blast := range blasts {
		for i := range fixed.Dist(9) {
			look := m.onMap(blast.Add(fixed.Vec{X: (i%3 - 1) * 5 * fixed.Cell, Y: (i/3 - 1) * 3 * fixed.Cell}))
			if t := m.battleAt(look, blasts); t.score > best.score {
				best = t
			}
		}
	}
	return best
}

func (m *moment) battleAt(look fixed.Vec, blasts []fixed.Vec) take {
	// What is well clear of the panels counts fully, and what is under them not at all.
	shown := func(at fixed.Vec) float64 { return max(0, min(m.clearance(look, at)/150, 1)) }
	t := take{look: look}
	var own, enemy, fire float64
	for _, u := range m.Units {
		kind := m.rules.Type(u.Type)
		weight := shown(u.Pos) * min(camera.Cells(kind.Radius), 1)
		switch {
		case !kind.Armed():
		case u.Owner != m.Seat:
			enemy += weight
		default:
			own += weight
		}
	}
	for _, shot := range m.Shots {
		fire += shown(shot.Pos.Flat())
	}
	for _, e := range m.Events {
		if e.Kind == view.Hit && m.rules.Type(e.Type).Weapons[e.Weapon].Kind == rules.Beam {
			fire += 30 * shown(e.From.Flat())
		}
	}
	for _, at := range blasts {
		fire += 6 * shown(at)
	}
	t.score = own * enemy * fire * m.balance()
	return t
}

// manyFronts looks for deaths in many places at once, while every player is still in the match.
func manyFronts(m *moment) take {
	const front = 24 * fixed.Cell
	fronts, blasts := map[fixed.Vec]bool{}, m.blasts()
	for _, at := range blasts {
		fronts[fixed.Vec{X: at.X / front, Y: at.Y / front}] = true
	}
	for _, p := range m.Players {
		if p.Defeated {
			return take{}
		}
	}
	return take{score: float64(len(fronts)*(len(m.Shots)+5*len(blasts))) * m.balance()}
}
