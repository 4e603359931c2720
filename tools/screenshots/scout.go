package main

import (
	"errors"
	"math"
	"slices"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/photo"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	width, height = 1920, 1080
	minute        = 60 * fixed.Second
	leadIn        = 15 * fixed.Second // of frames before a moment, which leave its smoke and marks
)

// subject is a picture to look for in a match of hard computer players.
type subject struct {
	name, field string
	seed        uint64
	bonus       int32 // per cent more income for all, which makes larger armies
	idle        bool  // no computer plays, so only the cues move anything
	cues        cues
	from, until fixed.Tick
	zoom        float64    // pixels to a cell, as the first seat sees it; 0 is the whole map without fog
	film        fixed.Tick // so long around the moment is filmed; 0 takes a still
	judge       func(*moment) take
}

// cues are what the director does, by tick.
type cues map[fixed.Tick]func(*director)

// take is a way to photograph a moment. The one with the highest score is printed.
type take struct {
	score    float64
	look     fixed.Vec
	selected []order.UnitID
}

// moment is a frame, with what a judge needs to know about it.
type moment struct {
	*view.Frame
	past  []*view.Frame
	rules *rules.Rules
	field *grid.Map
	zoom  float64
}

// scout plays the match without a window, and returns its best moment.
func (s subject) scout() (photo.Shot, error) {
	field, err := maps.Open(s.field)
	if err != nil {
		return photo.Shot{}, err
	}
	m := moment{rules: assets.Rules(), field: field, zoom: s.zoom}
	d, err := newDirector(&s, m.rules, field)
	if err != nil {
		return photo.Shot{}, err
	}
	seat := order.Seat(0)
	if s.zoom == 0 {
		seat = view.Everyone
	}
	shot, best := photo.Shot{Name: s.name, Width: width, Height: height, Map: field, Zoom: s.zoom}, 0.0
	for world := d.World; world.Tick() < s.until && !world.Outcome().Over && d.err == nil; d.step() {
		if world.Tick() < s.from-leadIn {
			continue
		}
		m.Frame = new(view.Frame)
		world.Frame(seat, m.Frame)
		m.past = append(m.past, m.Frame)
		if len(m.past) <= int(leadIn) {
			continue
		}
		m.past = m.past[1:]
		if t := s.judge(&m); t.score > best {
			best = t.score
			shot.Look, shot.Select = t.look, t.selected
			start := len(m.past) - int(s.film/2)
			shot.Frames, shot.Film = slices.Clone(m.past[:start]), slices.Clone(m.past[start:])
		} else if best > 0 && len(shot.Film) < int(s.film) {
			shot.Film = append(shot.Film, m.Frame)
		}
	}
	if d.err == nil && best == 0 {
		return shot, errors.New("the match has no such moment: try another seed")
	}
	return shot, d.err
}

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
