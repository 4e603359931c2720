package rules

import "fmt"

// number is one numeric field: its key in the file, its measure and its range.
// Parse and Validate work from the same lists, so rules that come compiled from
// a peer meet the same limits as a file. The limits keep the simulation's
// arithmetic from overflowing, and its searches short.
type number struct {
	key       string
	measure   measure
	low, high decimal
	optional  bool   // may be left out, or be 0
	onlyFor   string // if set, the field must be 0 here, and this tells where it belongs
	get       func() int64
	set       func(int64)
}

func required[T ~uint8 | ~uint16 | ~int32 | ~int64](key string, field *T, m measure, low, high decimal) number {
	return number{
		key: key, measure: m, low: low, high: high,
		get: func() int64 { return int64(*field) },
		set: func(v int64) { *field = T(v) },
	}
}

// orZero makes the field optional.
func (n number) orZero() number { return n.orZeroIf(true) }

func (n number) orZeroIf(optional bool) number {
	n.optional = optional
	return n
}

// only confines the field to the units or weapons for which applies is true.
func (n number) only(applies bool, whom string) number {
	if !applies {
		n.optional, n.onlyFor = true, whom
	}
	return n
}

// complaint tells what is wrong with a value, given in the same units as low and high.
func (n number) complaint(value, low, high int64) string {
	switch {
	case value == 0 && n.optional:
		return ""
	case n.onlyFor != "":
		return "is only for " + n.onlyFor
	case value >= low && value <= high:
		return ""
	case n.optional:
		return fmt.Sprintf("must be 0, or from %v to %v", n.low, n.high)
	default:
		return fmt.Sprintf("must be from %v to %v", n.low, n.high)
	}
}

const (
	maxAmount = 1_000_000 * one // of mass, energy, damage and shield
	maxFlow   = 100_000 * one
	maxTurn   = 1800 * one // half a circle a tick
	maxReach  = 256 * one  // of weapons and radar
	maxArea   = 32 * one   // of whatever visits every unit within a radius
	maxWait   = 600 * one
)

func (r *Rules) numbers() []number {
	return []number{
		required("gravity", &r.Gravity, cellsPerSecondSquared, one, 50*one),
		required("wreck_percent", &r.WreckPercent, count, 0, 100*one),
		required("wreck_life", &r.WreckLife, seconds, 10*one, 36_000*one).orZero(),
	}
}

// numbers depends on the unit's class.
func (u *Unit) numbers() []number {
	const mobiles = "land units and aircraft"
	mobile := u.Class != Building
	radius := required("radius", &u.Radius, cells, tenth, 4*one)
	return []number{
		required("tier", &u.Tier, count, one, 3*one),
		required("mass", &u.Cost.Mass, thousandths, 0, maxAmount),
		required("energy", &u.Cost.Energy, thousandths, 0, maxAmount),
		required("work", &u.Work, thousandths, one, 100_000*one),
		required("health", &u.Health, count, one, 10_000_000*one),
		required("size", &u.Size, count, one, 8*one).only(u.Class != Air, "land units and buildings"),
		radius.orZeroIf(!mobile),
		required("height", &u.Height, cells, tenth, 8*one),
		required("speed", &u.Speed, cellsPerSecond, tenth, 30*one).only(mobile, mobiles),
		required("acceleration", &u.Acceleration, cellsPerSecondSquared, tenth, 300*one).only(mobile, mobiles),
		required("turn", &u.Turn, degreesPerSecond, tenth, maxTurn).only(mobile, mobiles),
		required("altitude", &u.Altitude, cells, one, 16*one).only(u.Class == Air, "aircraft"),
		required("sight", &u.Sight, cells, 0, 64*one),
		required("radar", &u.Radar, cells, tenth, maxReach).orZero(),
		required("build_power", &u.BuildPower, thousandthsPerSecond, tenth, 10_000*one).orZero().
			only(u.Class != Air, "land units and buildings"),
		required("build_range", &u.BuildRange, cells, tenth, maxArea).orZero(),
		required("makes_mass", &u.Makes.Mass, thousandthsPerSecond, one/100, maxFlow).orZero(),
		required("makes_energy", &u.Makes.Energy, thousandthsPerSecond, one/100, maxFlow).orZero(),
		required("stores_mass", &u.Stores.Mass, thousandths, one/1000, maxAmount).orZero(),
		required("stores_energy", &u.Stores.Energy, thousandths, one/1000, maxAmount).orZero(),
		required("upkeep", &u.Upkeep, thousandthsPerSecond, one/100, maxFlow).orZero(),
	}
}

// numbers depends on the weapon's kind.
func (g *Weapon) numbers() []number {
	return []number{
		required("damage", &g.Damage, count, one, maxAmount),
		required("reload", &g.Reload, seconds, tenth, maxWait),
		required("range", &g.Range, cells, tenth, maxReach),
		required("min_range", &g.MinRange, cells, tenth, maxReach).orZero(),
		required("speed", &g.Speed, cellsPerSecond, one, 100*one).
			only(g.Kind != Bomb && g.Kind != Beam, "weapons other than bombs and beams"),
		required("splash", &g.Splash, cells, tenth, maxArea).orZero(),
		required("spread", &g.Spread, cells, one/100, maxArea).orZero(),
		required("turn", &g.Turn, degreesPerSecond, tenth, maxTurn).orZero(),
		required("homing", &g.Homing, degreesPerSecond, tenth, maxTurn).only(g.Kind == Missile, "missiles"),
		required("muzzle", &g.Muzzle, cells, one/100, 8*one).orZero(),
	}
}

func (s *Shield) numbers() []number {
	return []number{
		required("strength", &s.Strength, count, one, maxAmount),
		required("radius", &s.Radius, cells, tenth, maxArea),
		required("regain", &s.Regain, countPerSecond, 0, maxAmount),
		required("restart", &s.Restart, seconds, 0, maxWait),
	}
}

func (b *Blast) numbers() []number {
	return []number{
		required("damage", &b.Damage, count, one, maxAmount),
		required("radius", &b.Radius, cells, tenth, maxArea),
	}
}
