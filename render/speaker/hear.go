package speaker

import (
	"math"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// tickSamples is the length of a tick at normal speed.
const tickSamples = sound.Rate / int(fixed.Second)

// cluster gathers all that make one sound during a tick. A hundred guns get
// three voices, one each for the left, the middle and the right.
type cluster [3]struct {
	loudest source
	power   float64 // of all of them
}

func (c *cluster) join(s source, weight float64) {
	part := &c[int((s.pan+1)*1.5)]
	s.gain *= weight
	part.power += s.gain * s.gain
	if s.gain > part.loudest.gain {
		part.loudest = s
	}
}

// Hear plays what happened in a frame. Call it once for each new frame. The
// frame has fog applied, so nothing is heard that could not be seen.
func (m *Mixer) Hear(f *view.Frame, r *rules.Rules, l Listener) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.cluster = [sound.Count]cluster{}
	for i := range f.Events {
		e := &f.Events[i]
		id, weight := soundOf(e, r)
		if weight == 0 {
			continue
		}
		s := l.source(e.Pos.Flat())
		if id == sound.CommanderDeath {
			m.commanderDeath(m.newVoice(id, max(s.gain, 0.6), s.pan/2))
			continue
		}
		if e.Kind == view.Fired {
			m.tension += (1 - m.tension) * 0.012
		}
		if s.gain > 0 {
			m.cluster[id].join(s, weight)
		}
	}
	if m.now >= m.notBefore[sound.Engines] {
		m.hearUnits(f.Units, r, l)
		// Frames come a tick apart, so aim half a tick early.
		m.notBefore[sound.Engines] = m.now + int64(sound.GrainSeconds*sound.Rate-tickSamples/2)
	}
	for id := range sound.Count {
		m.startVoices(id)
	}
}

// hearUnits adds the sounds that last: work, and engines.
func (m *Mixer) hearUnits(units []view.Unit, r *rules.Rules, l Listener) {
	for i := range units {
		u := &units[i]
		switch kind := r.Type(u.Type); {
		case u.Flags&view.Reclaiming != 0:
			m.cluster[sound.Reclaiming].join(l.source(u.Pos), 1)
		case u.Flags&view.Building != 0:
			m.cluster[sound.Welding].join(l.source(u.Pos), 1)
		case u.Speed > 0 && kind.Flies():
			m.cluster[sound.Jets].join(l.source(u.Pos), 1)
		case u.Speed > 0:
			m.cluster[sound.Engines].join(l.source(u.Pos), min(2, 0.4+camera.Cells(kind.Radius)))
		}
	}
}

// startVoices starts the voices of a cluster.
func (m *Mixer) startVoices(id sound.ID) {
	for _, part := range &m.cluster[id] {
		s := part.loudest
		if s.gain < 0.01 {
			continue
		}
		// A crowd is louder than its loudest, but by less than it would be in the open air.
		crowd := min(2, math.Sqrt(math.Sqrt(part.power)/s.gain))
		v := m.newVoice(id, s.gain*crowd*(0.85+0.15*m.random.Float64()), s.pan)
		v.distance = float32(s.distance)
		if id != sound.Beam {
			// Starting all on the tick would make a battle throb ten times a second.
			v.at = -m.random.IntN(int(float64(tickSamples) * min(1, 0.6*crowd)))
		}
		m.battle = admit(m.battle, v, maxBattleVoices)
	}
}

// soundOf returns an event's sound and its weight, which is 0 for a silent event.
func soundOf(e *view.Event, r *rules.Rules) (sound.ID, float64) {
	if !r.Has(e.Type) {
		return 0, 0
	}
	switch u := r.Type(e.Type); e.Kind {
	case view.Fired:
		return sound.OfShot(&u.Weapons[e.Weapon]), 1
	case view.Hit:
		return soundOfHit(e.Struck, &u.Weapons[e.Weapon])
	case view.ShieldBroke:
		return sound.ShieldDown, 1
	case view.Died:
		return sound.OfDeath(r, e.Type), 1
	case view.Removed:
		return sound.Dismantle, 1
	case view.Started:
		if u.IsBuilding() {
			return sound.Foundation, 1
		}
	case view.Completed:
		return sound.RollOut, 1
	}
	return 0, 0
}

func soundOfHit(struck view.Struck, w *rules.Weapon) (sound.ID, float64) {
	weight := min(1.5, math.Sqrt(float64(w.Damage)/50))
	impact, explodes := sound.OfImpact(w)
	switch {
	case struck == view.StruckShield:
		return sound.HitShield, weight
	case sound.OfShot(w) == sound.Beam:
		return 0, 0 // it burns on, with no impacts to hear
	case w.Kind == rules.Flak:
		return sound.AirBurst, 1
	case explodes:
		return impact, 0.7
	case struck == view.StruckWater:
		return sound.HitWater, weight
	case struck == view.StruckUnit:
		return sound.HitMetal, weight
	case struck == view.StruckGround:
		return sound.HitGround, weight
	case w.Kind == rules.Missile || w.Kind == rules.Rocket:
		return sound.AirBurst, 0.5
	}
	return 0, 0
}

// Listener is where the player's ears are: above the middle of the screen, and
// the higher, the more of the map it shows.
type Listener struct {
	Centre camera.Place
	Width  float64 // of the screen, in cells
}

// ListenerOf returns the listener who goes with a view.
func ListenerOf(v camera.View) Listener { return Listener{v.Centre(), v.Width / v.Scale} }

const (
	// closeWidth is the widest view, in cells, at which sounds are at their fullest.
	closeWidth = 36

	// earshot is how far sound carries, in half screens from the centre.
	earshot = 3.5
)

// source is how a place sounds to a listener.
type source struct{ gain, pan, distance float64 }

func (l Listener) source(p fixed.Vec) source {
	at, half := camera.PlaceOf(p), max(l.Width, closeWidth/2)/2
	x, y := (at.X-l.Centre.X)/half, (at.Y-l.Centre.Y)/half
	away := math.Sqrt(x*x + y*y)
	if math.IsNaN(away) {
		return source{} // the view has no size yet
	}
	height := math.Sqrt(min(1, closeWidth/(2*half)))
	s := source{pan: 0.8 * max(-1, min(x, 1)), distance: min(1, 0.8*(1-height)+0.5*max(0, away-0.8))}
	if away < earshot {
		s.gain = height * min(1, earshot-away) / (1 + 0.6*away*away)
	}
	return s
}
