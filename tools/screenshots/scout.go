package main

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/photo"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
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
	sheet       *sheet // makes it one of the sheets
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
	watch danger.Watch
}

// scout plays the match without a window, and returns its best moment.
func (s subject) scout() (photo.Shot, error) {
	field, err := maps.Open(s.field)
	if err != nil {
		return photo.Shot{}, err
	}
	if s.sheet != nil {
		field.Palette = s.sheet.palette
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
		m.watch.Observe(m.rules, m.Frame)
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

// director plays a subject's match. At its cues it adds units, which the computer players may not command.
type director struct {
	*subject
	rules  *rules.Rules
	ground *grid.Map
	play.Game
	seen   view.Frame
	extras map[order.UnitID]bool
	random *rand.Rand
	err    error

	// Whose units are added, and the place from which theirs are measured.
	seat   order.Seat
	origin fixed.Vec
}

func newDirector(s *subject, r *rules.Rules, ground *grid.Map) (d *director, err error) {
	d = &director{subject: s, rules: r, ground: ground, extras: map[order.UnitID]bool{}}
	d.random = rand.New(rand.NewPCG(s.seed, 0))
	setup := sim.Setup{Seed: s.seed}
	for seat := range ground.Starts {
		team, bonus := order.Team(seat), s.bonus
		if s.sheet != nil {
			team = order.Team(2 * seat / len(ground.Starts))
			if team == s.sheet.favoured {
				bonus += favour
			}
		}
		setup.Teams, setup.Bonuses = append(setup.Teams, team), append(setup.Bonuses, bonus)
		if !s.idle {
			d.Minds[seat] = restrained{ai.New(r, ground, order.Seat(seat), ai.Hard, s.seed), d.extras}
		}
	}
	d.World, err = sim.New(r, ground, setup)
	return d, err
}

func (d *director) step() {
	if cue := d.cues[d.World.Tick()]; cue != nil {
		cue(d)
	}
	d.Step()
}

// restrained is a mind whose commands leave the extras alone.
type restrained struct {
	*ai.Mind
	extras map[order.UnitID]bool
}

func (r restrained) Think(f *view.Frame) []order.Command {
	commands := r.Mind.Think(f)
	for i, c := range commands {
		commands[i].Units = slices.DeleteFunc(slices.Clone(c.Units), func(id order.UnitID) bool { return r.extras[id] })
	}
	return commands
}

// at returns the place so many cells east and south of the origin.
func (d *director) at(x, y float64) fixed.Vec { return d.origin.Add(camera.Place{X: x, Y: y}.Vec()) }

// put adds a unit at each pair of coordinates.
func (d *director) put(key string, heading fixed.Angle, xy ...float64) (ids []order.UnitID) {
	for p := range slices.Chunk(xy, 2) {
		id, err := d.World.Place(d.seat, d.rules.Find(key), d.at(p[0], p[1]), heading)
		ids = append(ids, id)
		d.extras[id] = true
		d.err = errors.Join(d.err, err)
	}
	return ids
}

func (d *director) give(c order.Command) { d.Give(d.seat, c) }

// troop is some units of a type, which start about so many cells behind their army's van.
type troop struct {
	key    string
	count  int
	behind float64
}

// advance scatters an army whose van is at van, and has each unit fight its way forward by the same step.
func (d *director) advance(army []troop, van, step camera.Place, breadth float64) {
	way := step.Vec()
	ahead := camera.PlaceOf(way.WithLen(fixed.Cell))
	for _, t := range army {
		for i := range t.count {
			back, across := t.behind+4*d.random.Float64(), breadth*((float64(i)+d.random.Float64())/float64(t.count)-0.5)
			x, y := van.X-back*ahead.X-across*ahead.Y, van.Y-back*ahead.Y+across*ahead.X
			d.give(order.Command{Kind: order.AttackMove, Units: d.put(t.key, way.Angle(), x, y), Pos: d.at(x, y).Add(way)})
		}
	}
}

// buildBase gives the first seat a late base at work, and sends a raid up its ramp to leave wrecks there.
func (d *director) buildBase() {
	d.seat, d.origin = 0, fixed.Vec{}
	home := d.ground.Starts[0]
	for _, spot := range d.ground.Spots {
		switch p := camera.PlaceOf(spot); {
		case spot.Within(home, 13*fixed.Cell) && spot.Y < home.Y:
			d.put("extractor2", 0, p.X, p.Y)
		case spot.Sub(home).LenSquared() < spot.Sub(d.ground.Starts[1]).LenSquared():
			d.put("extractor", 0, p.X, p.Y)
		}
	}
	d.origin = home
	d.put("reactor", 0, -18, -7)
	d.put("generator", 0, -18, 5, -16, 5, -14, 6, -12, 6, -11, -10, -11, -12, -11, -8, -20, 5)
	d.put("storage", 0, -14.5, -11.5, -18.5, -11.5)
	d.put("shield", 0, -8.5, -1.5)
	d.put("radar", 0, 16, -11)
	d.put("aa_turret", 0, 10, -10, 13, 7)
	d.put("gun_turret", 0, 18, -2, 18, 8)

	work := func(factory []order.UnitID, kind order.Kind, to fixed.Vec, batches ...troop) {
		d.give(order.Command{Kind: kind, Units: factory, Pos: to})
		for _, t := range batches {
			d.give(order.Command{Kind: order.Produce, Units: factory, Type: d.rules.Find(t.key), Count: int32(t.count)})
		}
	}
	work(d.put("land_factory3", 0, -2.5, -8.5), order.Move, d.at(-2, -4),
		troop{key: "assault_walker", count: 3}, troop{key: "heavy_tank", count: 10}, troop{key: "flak", count: 4})
	work(d.put("land_factory", 0, 3.5, -7.5), order.Move, d.at(50, 8), troop{key: "mortar", count: 20})
	work(d.put("land_factory2", 0, 14.5, -6.5), order.Move, d.at(50, 8), troop{key: "siege_launcher", count: 12})
	work(d.put("air_factory3", 0, -14.5, -0.5), order.Patrol, d.at(34, -8), troop{key: "gunship", count: 6})
	builders := d.put("engineer2", 0, -6, 2.6, 1, 8, -6.5, 9)
	d.give(order.Command{Kind: order.Build, Units: builders, Type: d.rules.Find("reactor"), Pos: d.at(-3, 6)})

	d.seat = 1
	d.advance([]troop{{"tank", 3, 0}, {"raider", 3, 0}}, camera.Place{X: 31, Y: 3}, camera.Place{X: -20}, 7)
}

// marchOut sends an army down the base's ramp, and engineers to the wrecks.
func (d *director) marchOut() {
	d.seat = 0
	d.advance([]troop{
		{"raider", 3, -6}, {"tank", 6, -2}, {"heavy_tank", 3, 0}, {"riot_tank", 2, 2},
		{"mobile_aa", 3, 3}, {"skirmisher", 3, 4}, {"assault_walker", 1, 4},
	}, camera.Place{X: 12, Y: 3}, camera.Place{X: 50, Y: 4}, 7)
	d.give(order.Command{Kind: order.Move, Units: d.put("colossus", 0, 2, 2), Pos: d.at(50, 4)})
	d.give(order.Command{Kind: order.Move, Units: d.put("gunship", 0, 6, -7, 3, -4), Pos: d.at(30, -8)})
	d.World.Frame(d.seat, &d.seen)
	commander := []order.UnitID{d.seen.Units[0].ID}
	d.give(order.Command{Kind: order.Build, Units: commander, Type: d.rules.Find("gun_turret"), Pos: d.at(4, -3)})
	engineers := d.put("engineer", fixed.Half, 29, -2, 29, 9)
	d.give(order.Command{Kind: order.Reclaim, Units: engineers, Pos: d.at(26, 3), Radius: 9 * fixed.Cell})
}

// joinBattle has two large armies meet in the middle of the map, before a shielded outpost.
func (d *director) joinBattle() {
	army := []troop{
		{"tank", 34, 0}, {"riot_tank", 10, 1}, {"heavy_tank", 16, 3}, {"assault_walker", 4, 5}, {"skirmisher", 16, 5},
		{"mobile_aa", 6, 7}, {"mortar", 12, 8}, {"flak", 3, 9}, {"lancer", 2, 9}, {"siege_launcher", 6, 11},
		{"gunship", 5, 26}, {"bomber", 4, 50}, {"interceptor", 3, 70},
	}
	d.seat, d.origin = 1, d.ground.Size().Scale(1, 2).Add(fixed.Vec{X: 4 * fixed.Cell})
	d.put("shield", 0, 11.5, -4.5)
	d.put("gun_turret", 0, 8, -7, 7, -2)
	d.put("aa_turret", 0, 13, -8)
	d.advance(army, camera.Place{X: 11, Y: -2}, camera.Place{X: -30, Y: 6}, 21)
	d.seat = 0
	d.advance(army, camera.Place{X: -11, Y: 2}, camera.Place{X: 30, Y: -6}, 21)
	d.give(order.Command{Kind: order.AttackMove, Units: d.put("colossus", 0, -17, 3), Pos: d.at(20, -3)})
}
