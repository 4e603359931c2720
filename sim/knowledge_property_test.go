package sim

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// aliases numbers ids in the order in which a team meets them. The ids
// themselves come from counters that all teams share, and do tell of hidden things.
type aliases[ID ~uint32] map[ID]ID

func (a aliases[ID]) replace(id *ID) {
	if *id != 0 && a[*id] == 0 {
		a[*id] = ID(len(a) + 1)
	}
	*id = a[*id]
}

// observer is our team in one of two worlds.
type observer struct {
	*secretWorld
	seen     view.Frame
	unitIDs  aliases[order.UnitID]
	shotIDs  aliases[uint32]
	wreckIDs aliases[order.WreckID]
}

// advance plays a tick, and leaves our frame in seen, with aliases for ids.
func (o *observer) advance() {
	if o.common.Below(12) == 0 {
		o.command(o.frame(us))
	}
	if o.secret.Below(2) == 0 {
		o.meddle()
	}
	o.keepSlotsInOrder()
	o.step()
	f := &o.seen
	o.Frame(us, f)
	o.leaveOutBlindHits()
	for i := range f.Units {
		o.unitIDs.replace(&f.Units[i].ID)
	}
	for i := range f.Blips {
		o.unitIDs.replace(&f.Blips[i].ID)
	}
	for i := range f.Ghosts {
		o.unitIDs.replace(&f.Ghosts[i].ID)
	}
	for i := range f.Orders {
		o.unitIDs.replace(&f.Orders[i].Target)
	}
	for i := range f.Events {
		o.unitIDs.replace(&f.Events[i].Unit)
	}
	for i := range f.Shots {
		o.shotIDs.replace(&f.Shots[i].ID)
	}
	for i := range f.Wrecks {
		o.wreckIDs.replace(&f.Wrecks[i].ID)
	}
}

// leaveOutBlindHits drops the two things that the game tells of our shots in the fog: kills, and where a shell ends.
func (o *observer) leaveOutBlindHits() {
	f := &o.seen
	for i := range f.Players {
		f.Players[i].Score.Killed, f.Players[i].Score.MassKilled = 0, 0
	}
	f.Shots = slices.DeleteFunc(f.Shots, func(s view.Shot) bool { return !o.inSight(s.Pos.Flat()) })
}

func (o *observer) inSight(p fixed.Vec) bool { return o.seen.Sight.Covers(o.terrain.Clamp(p)) }

// evidence lists what is there to be seen, heard or felt. It is read from the world itself, not from the frame.
func (o *observer) evidence() (facts []string) {
	note := func(fact ...any) { facts = append(facts, fmt.Sprint(fact...)) }
	for i := range o.units {
		switch u := &o.units[i]; {
		case !u.exists():
		case u.team == only(0):
			note(u.typ, u.health, u.shield)
		case o.inSight(u.pos) || u.blocksGround() && coversAny(&o.seen.Sight, u.site()):
			_, working := o.workplace(u)
			note(u.typ, u.pos, u.z, u.heading, u.speed, u.health, u.unbuilt, u.shield, working, o.unpowered(u))
			for _, g := range u.guns {
				note(g.turret)
			}
		case o.seen.Radar.Covers(o.terrain.Clamp(u.pos)):
			note(u.pos, u.def.Locomotion, u.def.Layer)
		}
	}
	for _, s := range o.shots {
		if o.inSight(s.pos.Flat()) {
			note(s.typ, s.from, s.pos)
		}
	}
	for _, k := range o.wrecks {
		if k.mass > 0 && o.inSight(k.pos) {
			note(k.typ, k.pos, k.mass)
		}
	}
	for _, e := range o.events {
		if o.inSight(e.Pos.Flat()) && (e.Kind == view.Hit || o.seats[e.Owner].team != 0 && e.Kind != view.GaveUp) {
			note(e.Kind, e.Struck, e.Type, e.Pos)
		}
	}
	return facts
}

// decision is what one of our units set out to do in a tick, before anything could befall it in that tick.
type decision struct {
	heading fixed.Angle
	step    fixed.Vec
	guns    [len(unit{}.guns)]gun
}

func (o *observer) decisions() map[order.UnitID]decision {
	all := map[order.UnitID]decision{}
	for i := range o.units {
		if u := &o.units[i]; u.exists() && u.team == only(0) && u.def.Drives() {
			d := decision{u.heading, u.step, u.guns}
			for k := range d.guns {
				d.guns[k].target = o.unitIDs[d.guns[k].target]
			}
			all[o.unitIDs[u.id]] = d
		}
	}
	return all
}

// frameDifference names the first entry in which two frames differ, or returns "".
func frameDifference(a, b *view.Frame) string {
	x, y := reflect.ValueOf(a).Elem(), reflect.ValueOf(b).Elem()
	for i := range x.NumField() {
		name, p, q := x.Type().Field(i).Name, x.Field(i), y.Field(i)
		if p.Kind() != reflect.Slice {
			if !reflect.DeepEqual(p.Interface(), q.Interface()) {
				return name
			}
			continue
		}
		for k := range min(p.Len(), q.Len()) {
			if !p.Index(k).Equal(q.Index(k)) {
				return fmt.Sprintf("%s[%d]:\n%+v\n%+v", name, k, p.Index(k), q.Index(k))
			}
		}
		if p.Len() != q.Len() {
			return fmt.Sprintf("%d against %d %s", p.Len(), q.Len(), name)
		}
	}
	return ""
}

// compareSecretWorlds plays two worlds until we could tell them apart. It returns for how long that was, and any leak.
func compareSecretWorlds(t *testing.T, m *grid.Map, seed uint64, prepare func(*secretWorld)) (fixed.Tick, string) {
	t.Helper()
	var worlds [2]*observer
	for i := range worlds {
		s := stageSecretWorld(t, m, seed, 2*seed+uint64(i)+1<<32)
		prepare(s)
		worlds[i] = &observer{s, view.Frame{}, aliases[order.UnitID]{}, aliases[uint32]{}, aliases[order.WreckID]{}}
	}
	a, b := worlds[0], worlds[1]
	const limit = 60 * second
	for compared := range limit {
		a.advance()
		b.advance()
		difference := frameDifference(&a.seen, &b.seen)
		if difference == "" {
			continue
		}
		if slices.Equal(a.evidence(), b.evidence()) {
			return compared, fmt.Sprintf("tick %d: the frames differ, with nothing to see: %s", a.tick, difference)
		}
		others := b.decisions()
		for id, d := range a.decisions() {
			if other, lives := others[id]; lives && d != other {
				return compared, fmt.Sprintf("tick %d: unit %d acted before it could know:\n%+v\n%+v", a.tick, id, d, other)
			}
		}
		return compared, ""
	}
	return limit, ""
}

func mapForSeed(t *testing.T, seed uint64) *grid.Map {
	t.Helper()
	names := []string{"twin-fords", "red-mesa", "frostmere", "trident-gorge"}
	m, err := maps.Open(names[seed%uint64(len(names))])
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestATeamActsAndSeesAlikeUntilItCouldKnowBetter(t *testing.T) {
	const seeds = 32
	var compared fixed.Tick
	for seed := range uint64(seeds) {
		ticks, leak := compareSecretWorlds(t, mapForSeed(t, seed), seed, func(*secretWorld) {})
		if leak != "" {
			t.Errorf("seed %d: %s", seed, leak)
		}
		compared += ticks
	}
	t.Logf("compared %d ticks", compared)
	if compared < seeds*10*second {
		t.Errorf("the worlds were told apart after only %d ticks on average", compared/seeds)
	}
}

func TestTheComparisonOfSecretWorldsFindsPlantedLeaks(t *testing.T) {
	for name, plant := range map[string]func(*secretWorld){
		"routes go round all buildings": func(s *secretWorld) { s.charts[0].spaces = s.spaces },
		"a blip's health is known": func(s *secretWorld) {
			s.Watch(func(stage Stage) {
				for i := range s.units {
					if u := &s.units[i]; stage == Tasks && u.exists() && u.health < u.def.Health/2 {
						u.onRadarOf = 0 // as if it were not worth a shot
					}
				}
			})
		},
	} {
		found := false
		for seed := uint64(0); seed < 32 && !found; seed++ {
			_, leak := compareSecretWorlds(t, mapForSeed(t, seed), seed, plant)
			found = leak != ""
		}
		if !found {
			t.Errorf("it went unnoticed that %s", name)
		}
	}
}

// FuzzKnowledge tries more seeds for as long as it is left to run.
func FuzzKnowledge(f *testing.F) {
	f.Add(uint64(1000))
	f.Fuzz(func(t *testing.T, seed uint64) {
		if _, leak := compareSecretWorlds(t, mapForSeed(t, seed), seed, func(*secretWorld) {}); leak != "" {
			t.Error(leak)
		}
	})
}
