package rules

import (
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
)

// number is one numeric field: its key in the file, its measure and its range.
// Parse and Validate work from the same lists, so rules that come compiled from
// a peer meet the same limits as a file. The limits keep the simulation's
// arithmetic from overflowing, and its searches short.
type number struct {
	key       string
	measure   measure
	low, high datafile.Decimal
	optional  bool     // may be left out, or be 0
	misplaced msg.Code // if set, the field must be 0 here, and this tells where it belongs
	get       func() int64
	set       func(int64)
}

func required[T ~uint8 | ~uint16 | ~int32 | ~int64](
	key string, field *T, m measure, low, high datafile.Decimal,
) number {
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
func (n number) only(applies bool, otherwise msg.Code) number {
	if !applies {
		n.optional, n.misplaced = true, otherwise
	}
	return n
}

// allows reports whether the field may have a value, given in the same units as low and high.
func (n number) allows(value, low, high int64) bool {
	return value == 0 && n.optional || n.misplaced == "" && value >= low && value <= high
}

func (n number) limits() []msg.Arg {
	return []msg.Arg{msg.Text("Low", n.low.String()), msg.Text("High", n.high.String())}
}

const (
	one   = datafile.One
	tenth = one / 10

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

// numbers depends on the unit's locomotion.
func (u *Unit) numbers() []number {
	return []number{
		required("tier", &u.Tier, count, one, 3*one),
		required("mass", &u.Cost.Mass, thousandths, 0, maxAmount),
		required("energy", &u.Cost.Energy, thousandths, 0, maxAmount),
		required("work", &u.Work, thousandths, one, 100_000*one),
		required("health", &u.Health, count, one, 10_000_000*one),
		required("size", &u.Size, count, one, 8*one).only(!u.Flies(), "rules.value_for_grounded"),
		required("radius", &u.Radius, cells, tenth, 4*one).orZeroIf(u.IsBuilding()),
		required("height", &u.Height, cells, tenth, 8*one),
		required("sight", &u.Sight, cells, 0, 64*one),
		required("upkeep", &u.Upkeep, thousandthsPerSecond, one/100, maxFlow).orZero(),
	}
}

// part is a table that a unit may have.
type part struct {
	name    string
	present bool
	numbers []number
}

// parts lists all that the unit could have, but for its weapons.
func (u *Unit) parts() []part {
	return []part{
		{"movement", true, u.Movement.numbers()},
		{"build", u.BuildPower != 0 || u.BuildRange != 0, []number{
			// Version 1 allows a range without power, so compiled rules may have that.
			required("power", &u.BuildPower, thousandthsPerSecond, tenth, 10_000*one).orZeroIf(u.BuildRange != 0),
			required("range", &u.BuildRange, cells, tenth, maxArea).orZero(),
		}},
		{"income", u.Makes != Resources{}, []number{
			required("mass", &u.Makes.Mass, thousandthsPerSecond, one/100, maxFlow).orZero(),
			required("energy", &u.Makes.Energy, thousandthsPerSecond, one/100, maxFlow).orZero(),
		}},
		{"storage", u.Stores != Resources{}, []number{
			required("mass", &u.Stores.Mass, thousandths, one/1000, maxAmount).orZero(),
			required("energy", &u.Stores.Energy, thousandths, one/1000, maxAmount).orZero(),
		}},
		{"radar", u.Radar != 0, []number{
			required("range", &u.Radar, cells, tenth, maxReach),
		}},
		{"shield", u.Shield != Shield{}, []number{
			required("strength", &u.Shield.Strength, count, one, maxAmount),
			required("radius", &u.Shield.Radius, cells, tenth, maxArea),
			required("regain", &u.Shield.Regain, countPerSecond, 0, maxAmount),
			required("restart", &u.Shield.Restart, seconds, 0, maxWait),
		}},
		{"blast", u.Blast != Blast{}, []number{
			required("damage", &u.Blast.Damage, count, one, maxAmount),
			required("radius", &u.Blast.Radius, cells, tenth, maxArea),
		}},
	}
}

// numbers depends on the locomotion.
func (m *Movement) numbers() []number {
	const forMobiles = "rules.value_for_mobiles"
	mobile := !m.IsBuilding()
	return []number{
		required("speed", &m.Speed, cellsPerSecond, tenth, 30*one).only(mobile, forMobiles),
		required("acceleration", &m.Acceleration, cellsPerSecondSquared, tenth, 300*one).only(mobile, forMobiles),
		required("turn", &m.Turn, degreesPerSecond, tenth, maxTurn).only(mobile, forMobiles),
		required("altitude", &m.Altitude, cells, one, 16*one).only(m.Flies(), "rules.value_for_aircraft"),
	}
}

// numbers depends on the weapon's kind.
func (g *Weapon) numbers() []number {
	propelled := g.Kind != Bomb && g.Kind != Beam
	guided := g.Kind == Missile
	return []number{
		required("damage", &g.Damage, count, one, maxAmount),
		required("reload", &g.Reload, seconds, tenth, maxWait),
		required("range", &g.Range, cells, tenth, maxReach),
		required("min_range", &g.MinRange, cells, tenth, maxReach).orZero(),
		required("speed", &g.Speed, cellsPerSecond, one, 100*one).only(propelled, "rules.value_for_propelled"),
		required("splash", &g.Splash, cells, tenth, maxArea).orZero(),
		required("spread", &g.Spread, cells, one/100, maxArea).orZero(),
		required("turn", &g.Turn, degreesPerSecond, tenth, maxTurn).orZero(),
		required("homing", &g.Homing, degreesPerSecond, tenth, maxTurn).only(guided, "rules.value_for_missiles"),
		required("offset", &g.Offset, cells, -4*one, 4*one).orZero(),
		required("muzzle", &g.Muzzle, cells, one/100, 8*one).orZero(),
	}
}

// measure is what a number of the file stands for, and so how it is compiled.
type measure uint8

const (
	count measure = iota
	countPerSecond
	seconds
	thousandths // mass, energy and work
	thousandthsPerSecond
	cells
	cellsPerSecond
	cellsPerSecondSquared
	degreesPerSecond
)

// ratio returns how many compiled units num/den make one unit of the file.
func (m measure) ratio() (num, den int64) {
	const second, cell = int64(fixed.Second), int64(fixed.Cell)
	switch m {
	case countPerSecond:
		return 1, second
	case seconds:
		return second, 1
	case thousandths:
		return int64(Whole), 1
	case thousandthsPerSecond:
		return int64(Whole), second
	case cells:
		return cell, 1
	case cellsPerSecond:
		return cell, second
	case cellsPerSecondSquared:
		return cell, second * second
	case degreesPerSecond:
		return 2 * int64(fixed.Half), 360 * second
	default:
		return 1, 1
	}
}

// compile returns the compiled value nearest to d, which must be within its field's range.
func (m measure) compile(d datafile.Decimal) int64 {
	return d.Scale(m.ratio())
}

// step returns what a number must be a multiple of. Coarse measures have one,
// because rounding them would change the game more than their author expects.
func (m measure) step() datafile.Decimal {
	if m > seconds {
		return 1
	}
	num, den := m.ratio()
	return one * datafile.Decimal(den) / datafile.Decimal(num)
}
