package rules

import "github.com/ackack-rts/ackack/sim/codec"

// compiledFormat is the version of the bytes that Walk writes.
const compiledFormat = 3

// Limits on texts, in bytes.
const (
	maxKey  = 40
	maxName = 80
	maxRole = 240
)

// Walk writes, reads or prints the rules. Rules that were read must pass Validate before use.
func (r *Rules) Walk(w *codec.Walker) {
	w.Format(1, compiledFormat)
	codec.Slice(w, "units", &r.Units, MaxTypes, (*Unit).walk)
	codec.Int(w, "commander", &r.Commander)
	codec.Int(w, "gravity", &r.Gravity)
	codec.Int(w, "wreck_percent", &r.WreckPercent)
	if w.Version() >= 2 {
		codec.Int(w, "wreck_life", &r.WreckLife)
	}
}

// Walk writes, reads or prints the amounts under a name.
func (r *Resources) Walk(w *codec.Walker, name string) {
	w.Enter(name)
	codec.Int(w, "mass", &r.Mass)
	codec.Int(w, "energy", &r.Energy)
	w.Leave()
}

func (u *Unit) walk(w *codec.Walker) {
	w.String("key", &u.Key, maxKey)
	w.String("name", &u.Name, maxName)
	w.String("role", &u.Role, maxRole)
	w.String("art", &u.Art, maxKey)
	codec.Bytes(w, "beats", &u.Beats, MaxTypes)
	if w.Version() >= 3 {
		codec.Int(w, "layer", &u.Layer)
		codec.Int(w, "locomotion", &u.Locomotion)
		codec.Int(w, "terrain", &u.Terrain)
	} else {
		u.readClass(w)
	}
	codec.Int(w, "tier", &u.Tier)
	u.Cost.Walk(w, "cost")
	codec.Int(w, "work", &u.Work)
	codec.Int(w, "health", &u.Health)
	codec.Int(w, "size", &u.Size)
	codec.Int(w, "radius", &u.Radius)
	codec.Int(w, "height", &u.Height)
	codec.Int(w, "speed", &u.Speed)
	codec.Int(w, "acceleration", &u.Acceleration)
	codec.Int(w, "turn", &u.Turn)
	codec.Int(w, "altitude", &u.Altitude)
	w.Bool("hovers", &u.Hovers)
	codec.Int(w, "sight", &u.Sight)
	codec.Int(w, "radar", &u.Radar)
	codec.Int(w, "build_power", &u.BuildPower)
	codec.Int(w, "build_range", &u.BuildRange)
	codec.Bytes(w, "builds", &u.Builds, MaxTypes)
	codec.Int(w, "upgrade", &u.Upgrade)
	w.Bool("on_spot", &u.OnSpot)
	u.Makes.Walk(w, "makes")
	u.Stores.Walk(w, "stores")
	codec.Int(w, "upkeep", &u.Upkeep)
	if w.Version() >= 3 {
		codec.Slice(w, "weapons", &u.Weapons, MaxWeapons, (*Weapon).walk)
	} else {
		u.readOnlyWeapon(w)
	}
	u.Shield.walk(w)
	u.Blast.walk(w)
}

func (g *Weapon) walk(w *codec.Walker) {
	codec.Int(w, "kind", &g.Kind)
	codec.Int(w, "targets", &g.Targets)
	codec.Int(w, "damage", &g.Damage)
	codec.Int(w, "reload", &g.Reload)
	codec.Int(w, "range", &g.Range)
	codec.Int(w, "min_range", &g.MinRange)
	codec.Int(w, "speed", &g.Speed)
	codec.Int(w, "splash", &g.Splash)
	codec.Int(w, "spread", &g.Spread)
	codec.Int(w, "turn", &g.Turn)
	codec.Int(w, "homing", &g.Homing)
	codec.Int(w, "muzzle", &g.Muzzle)
	if w.Version() >= 3 {
		w.String("key", &g.Key, maxKey)
		codec.Int(w, "offset", &g.Offset)
	}
}

func (s *Shield) walk(w *codec.Walker) {
	w.Enter("shield")
	codec.Int(w, "strength", &s.Strength)
	codec.Int(w, "radius", &s.Radius)
	codec.Int(w, "regain", &s.Regain)
	codec.Int(w, "restart", &s.Restart)
	w.Leave()
}

func (b *Blast) walk(w *codec.Walker) {
	w.Enter("blast")
	codec.Int(w, "damage", &b.Damage)
	codec.Int(w, "radius", &b.Radius)
	w.Leave()
}
