package hud

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// How long a state must last before it is worth a word.
const (
	stallPatience = 5 * fixed.Second
	wastePatience = 15 * fixed.Second
	woundPatience = 20 * fixed.Second
	huntPatience  = 20 * fixed.Second
	// adviceLinger keeps advice from flickering, and leaves time to read it.
	adviceLinger = 5 * fixed.Second
	raidLinger   = 15 * fixed.Second
	// A little less mass than the work asks for is good play, so only a pace below slowPace is a stall.
	slowPace = 60
	// baseSize is how many enemy buildings the player must have known of, for their absence to mean a beaten enemy.
	baseSize = 3
	// sector is the side of the squares that the search is divided into.
	sector = 12 * fixed.Cell
)

// Coach explains a stall, wasted mass, an air raid or a wound, and helps to find the last of a beaten
// enemy. It knows only the player's own frames. The zero value is ready.
type Coach struct {
	Device Device

	energy, mass, waste, quiet, wound streak

	mostBuildings int // of the enemy's, known at one time
	trail         fixed.Vec
	trailFresh    bool         // an enemy commander was seen at trail, and nobody has looked there since
	watched       []fixed.Tick // when each sector's middle was last in sight, row by row

	health   int32 // the commander's, a tick ago
	raided   bool
	raidEnds fixed.Tick // when the last air raid that met no defence is no longer worth a word

	advice Hint
	at     fixed.Tick
}

// streak is how many ticks in a row something has held.
type streak fixed.Tick

func (s *streak) lasts(holds bool, patience fixed.Tick) bool {
	*s++
	if !holds {
		*s = 0
	}
	return fixed.Tick(*s) >= patience
}

// Advice returns what the player should hear now, or the zero Hint.
func (c *Coach) Advice() Hint { return c.advice }

// Raided reports whether the advice is about an air raid.
func (c *Coach) Raided() bool { return c.raided }

// Observe takes the next frame, and the economy that has taken it.
func (c *Coach) Observe(r *rules.Rules, m *grid.Map, f *view.Frame, e *Economy) {
	if f.Seat == view.Everyone {
		return
	}
	stalled := c.energy.lasts(e.Energy.Supply == Short, stallPatience)
	starved := c.mass.lasts(e.Mass.Supply == Short && e.Pace < slowPace, wastePatience)
	wasting := c.waste.lasts(e.Mass.Supply == Wasting, wastePatience)
	hunting := c.quiet.lasts(c.track(r, m, f), huntPatience)
	wounded := c.wound.lasts(c.neglected(r, f), woundPatience)
	if raided(r, f) {
		c.raidEnds = f.Tick + raidLinger
	}
	c.raided = f.Tick < c.raidEnds
	shortage := func(title, text msg.Code, g Gauge) Hint {
		return Hint{Title: lang.Text(title), Text: g.Say(text)}
	}
	switch {
	case c.raided:
		c.advice = Hint{Title: lang.Text("advice.raid_title"), Text: lang.Text("advice.raid"), Build: firstBuilt(r, shootsUp)}
	case hunting:
		c.advice = c.hunt(m)
	case stalled:
		c.advice = shortage("advice.energy_title", "advice.energy", e.Energy)
		c.advice.Build = firstBuilt(r, isGenerator)
	case wounded:
		text := c.Device.say("advice.repair", "advice.repair_touch")
		c.advice = Hint{Title: lang.Text("advice.repair_title"), Text: text, Action: actions.Commander}
	case starved:
		c.advice = shortage("advice.mass_title", "advice.mass", e.Mass)
	case wasting:
		c.advice = waste(r, f, e)
	default:
		if f.Tick-c.at > adviceLinger {
			c.advice = Hint{}
		}
		return
	}
	c.at = f.Tick
}

// neglected reports whether the player's commander is below half its health, and no better off than a tick ago.
func (c *Coach) neglected(r *rules.Rules, f *view.Frame) bool {
	i := slices.IndexFunc(f.Units, func(u view.Unit) bool { return u.Owner == f.Seat && u.Type == r.Commander })
	if i < 0 {
		return false
	}
	before := c.health
	c.health = f.Units[i].Health
	return c.health <= before && c.health < r.Type(r.Commander).Health/2
}

func shootsUp(t *rules.Unit) bool { return t.Hits(rules.Sky) }

// raided reports whether the player has just been hit with enemy bombers or gunships nearby, and no anti-air.
func raided(r *rules.Rules, f *view.Frame) bool {
	const near = 20 * fixed.Cell
	hit := slices.IndexFunc(f.Events, func(e view.Event) bool { return e.Kind == view.Attacked && e.Owner == f.Seat })
	if hit < 0 {
		return false
	}
	raiders := false
	for i := range f.Units {
		switch u, t := &f.Units[i], r.Type(f.Units[i].Type); {
		case !u.Pos.Within(f.Events[hit].Pos.Flat(), near):
		case f.Friendly(u.Owner) && shootsUp(t):
			return false
		case !f.Friendly(u.Owner) && t.Flies() && t.Hits(rules.Surface):
			raiders = true
		}
	}
	return raiders
}

func waste(r *rules.Rules, f *view.Frame, e *Economy) Hint {
	h, lost := Hint{Title: lang.Text("advice.waste_title")}, msg.Text("Wasted", Figure(e.Mass.Wasted))
	var idle *view.Unit
	factories := 0
	for u := range own(f) {
		if !r.Type(u.Type).IsFactory() {
			continue
		}
		factories++
		if u.Built == view.Full && !u.HasPlans() {
			idle = u
		}
	}
	switch {
	case idle != nil:
		h.Text = lang.Text("advice.waste_idle", lost)
		h.mark(idle.Pos)
	case factories == 0:
		h.Text, h.Build = lang.Text("advice.waste_no_factory", lost), firstBuilt(r, (*rules.Unit).IsFactory)
	default:
		h.Text = lang.Text("advice.waste", lost)
	}
	return h
}

// track notes what the player sees, and reports whether the enemy had a base and has vanished.
func (c *Coach) track(r *rules.Rules, m *grid.Map, f *view.Frame) bool {
	columns, rows := sectors(m)
	if c.watched == nil {
		c.watched = make([]fixed.Tick, columns*rows)
	}
	for i := range c.watched {
		if f.Sight.Covers(middleOf(m, i)) {
			c.watched[i] = f.Tick
		}
	}
	buildings, commander := len(f.Ghosts), false
	for i := range f.Units {
		switch u := &f.Units[i]; {
		case f.Friendly(u.Owner):
		case u.Type == r.Commander:
			c.trail, commander = u.Pos, true
		case r.Type(u.Type).IsBuilding():
			buildings++
		}
	}
	// A commander is last seen at the edge of sight, so its trail goes cold only once the search is on.
	c.trailFresh = commander || c.trailFresh && (c.quiet < streak(huntPatience) || !f.Sight.Covers(c.trail))
	c.mostBuildings = max(c.mostBuildings, buildings)
	return c.mostBuildings >= baseSize && buildings == 0 && !commander && len(f.Blips) == 0
}

func (c *Coach) hunt(m *grid.Map) Hint {
	h := Hint{Title: lang.Text("advice.hunt_title"), Text: lang.Text("advice.hunt")}
	if c.trailFresh {
		h.Text = lang.Text("advice.hunt_trail")
		h.mark(c.trail)
		return h
	}
	var oldest fixed.Tick
	for i, seen := range c.watched {
		at := middleOf(m, i)
		nearer := at.Sub(c.trail).LenSquared() < h.Mark.Sub(c.trail).LenSquared()
		if m.At(grid.CellAt(at)).Passable() && (!h.Marked || seen < oldest || seen == oldest && nearer) {
			h.mark(at)
			oldest = seen
		}
	}
	return h
}

func sectors(m *grid.Map) (columns, rows int) {
	size := m.Size()
	return int((size.X + sector - 1) / sector), int((size.Y + sector - 1) / sector)
}

func middleOf(m *grid.Map, i int) fixed.Vec {
	columns, _ := sectors(m)
	x, y := fixed.Dist(i%columns), fixed.Dist(i/columns)
	return m.Clamp(fixed.Vec{X: x*sector + sector/2, Y: y*sector + sector/2})
}
