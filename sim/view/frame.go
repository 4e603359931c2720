// Package view is what a player may know of the world at one tick.
//
// A frame is a copy, with fog applied by the simulation. Drawing, the interface
// and computer players read frames and nothing else, so none of them can change
// the world, or cheat.
package view

import (
	"iter"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Everyone stands for a seat, and sees everything.
const Everyone order.Seat = 255

// Frame is one seat's knowledge after one tick. Filling it again reuses its memory.
type Frame struct {
	Tick    fixed.Tick
	Seat    order.Seat
	Players []Player // by seat
	Outcome Outcome
	// Annihilation says that a seat is out only once it has lost everything, and not with its commander.
	Annihilation bool

	Units  []Unit  // friends, and enemies in sight; by rising ID.Slot
	Blips  []Blip  // enemies on radar only; by rising ID.Slot
	Ghosts []Ghost // enemy buildings out of sight, as last seen
	Wrecks []Wreck // in sight or remembered; by rising ID
	Shots  []Shot  // by rising ID
	Events []Event // of this tick alone

	Sight Coverage
	Radar Coverage

	Orders  []Order // of all units; see OrdersOf and TargetsOf
	Batches []Batch // of all buildings; see QueueOf
	Quotas  []Quota // of all factories; see QuotasOf

	Samples        []Sample // of all players; see HistoryOf
	SampleInterval fixed.Tick
}

// Unit returns the unit with the given id, or nil if the frame has none.
func (f *Frame) Unit(id order.UnitID) *Unit {
	if rest := from(f.Units, id.Slot()); len(rest) > 0 && rest[0].ID == id {
		return &rest[0]
	}
	return nil
}

// UnitsOf yields those units that the frame has, of ids that rise by slot.
func (f *Frame) UnitsOf(ids []order.UnitID) iter.Seq[*Unit] {
	return func(yield func(*Unit) bool) {
		rest := f.Units
		for _, id := range ids {
			rest = from(rest, id.Slot())
			if len(rest) > 0 && rest[0].ID == id && !yield(&rest[0]) {
				return
			}
		}
	}
}

// from cuts off the units before a slot.
// The search is written out, since the standard one would copy each unit that it looks at.
func from(units []Unit, slot int32) []Unit {
	if len(units) == 0 {
		return nil
	}
	// No two units share a slot, so the answer is no further on than the slots are apart.
	low, high := 0, min(len(units), int(slot-units[0].ID.Slot()))
	for low < high {
		if middle := (low + high) >> 1; units[middle].ID.Slot() < slot {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return units[low:]
}

// OrdersOf returns a friendly unit's orders, the current one first.
func (f *Frame) OrdersOf(u *Unit) []Order { return f.Orders[u.Orders.From:u.Orders.To] }

// TargetsOf returns the targets that are set for a friendly unit, the first first. They are of kind SetTarget.
func (f *Frame) TargetsOf(u *Unit) []Order { return f.Orders[u.Targets.From:u.Targets.To] }

// QueueOf returns what a friendly building is to produce, the current batch first.
func (f *Frame) QueueOf(u *Unit) []Batch { return f.Batches[u.Queue.From:u.Queue.To] }

// HistoryOf returns a seat's samples. The first was taken after one SampleInterval.
// An enemy has none until the match is over.
func (f *Frame) HistoryOf(seat order.Seat) []Sample {
	return f.Samples[f.Players[seat].History.From:f.Players[seat].History.To]
}

// Friendly reports whether a seat is on the side of the frame's seat. To Everyone, all are.
func (f *Frame) Friendly(seat order.Seat) bool {
	return f.Seat == Everyone || f.Players[seat].Team == f.Players[f.Seat].Team
}

// MayCommand reports whether the frame's seat may command an owner's units: its own, or those of an
// ally who shares control. See also [order.Spec.OwnerOnly].
func (f *Frame) MayCommand(owner order.Seat) bool {
	return owner == f.Seat || f.Players[owner].Helpers.Has(f.Seat) && !f.Players[owner].Defeated
}

// Player is what is known of a seat. For enemies, Economy, Units and Helpers stay zero,
// and so do Score, History and Army until the match is over.
type Player struct {
	Team        order.Team
	Defeated    bool
	OffersDraw  bool
	AcceptsDraw bool  // that another offers
	Units       int32 // buildings and unfinished ones included
	UnitLimit   int32
	Helpers     order.Seats // the allies with whom it shares control
	Economy     Economy
	Score       Score
	Bonus       int32    // per cent more income
	LastOrder   order.ID // that the player named
	History     Span
	Army        rules.Amount // as in a Sample
}

// Sample is how a seat stood at some time. Earned and MassKilled are totals up to then.
type Sample struct {
	Earned     rules.Resources
	Army       rules.Amount // the mass of its mobile fighters
	MassKilled rules.Amount
}

// Economy is a seat's stores, and its flows during the last tick.
type Economy struct {
	Stored    rules.Resources // refunds and reclaim can take it beyond Capacity
	Capacity  rules.Resources
	Income    rules.Resources // reclaim included
	Reclaimed rules.Amount
	Demand    rules.Resources // what all work and upkeep would cost at full speed
	Spent     rules.Resources
	Pace      Share // of full speed, at which work went on: with several priorities, the mean by build power
	Funding   [order.Priorities]Funding
}

// Score is a seat's totals. Only finished units are counted. The commander is among those
// built, and a gift is among its receiver's, so Built less Lost is what the seat has.
type Score struct {
	Built, Lost, Killed int32
	Earned              rules.Resources
	MassKilled          rules.Amount
}

// Outcome tells how a match has ended, if it has.
type Outcome struct {
	Over   bool
	Draw   bool
	Winner order.Team // if Over and no Draw
}

// Share is a part of a whole, in thousandths.
type Share int16

// Full is the whole.
const Full Share = 1000

// Span is a stretch of one of the frame's lists.
type Span struct{ From, To int32 }

// Flags tell what a unit is doing.
type Flags uint16

// The flags, which can be seen on anyone.
const (
	Building   Flags = 1 << iota // builds, repairs or assists at WorkAt; a building produces or upgrades
	Reclaiming                   // at WorkAt
	RollingOut                   // is leaving its factory
	Unpowered                    // radar and shield are down for lack of energy
)

// Unit is a unit or building in sight.
type Unit struct {
	ID       order.UnitID
	Type     rules.TypeID
	Owner    order.Seat
	Flags    Flags
	Pos      fixed.Vec
	Altitude fixed.Dist                    // above the ground
	Heading  fixed.Angle                   // of a factory: see [grid.DoorOf]
	Turrets  [rules.MaxWeapons]fixed.Angle // by weapon, on the map; the first is also an unarmed builder's arm
	Speed    fixed.Dist                    // per tick
	Health   int32
	Shield   int32 // 0 while it is down
	Built    Share // Full once finished
	WorkAt   fixed.Vec

	// The rest is zero for enemies.
	Switches  order.Switches
	Progress  Share      // of the first unit or the upgrade in its queue
	Countdown fixed.Tick // until it self-destructs, or 0
	Orders    Span
	Queue     Span
	Quotas    Span
	Targets   Span
	Doctrine  Doctrine
	Conduct   Conduct
}

// Doctrine is how a unit behaves where its orders leave it the choice.
type Doctrine struct {
	Stance    order.Stance
	Prefers   order.Class
	RetreatAt uint8     // per cent of its full health; 0 for never
	Refuge    fixed.Vec // where it retreats to
}

// Conduct is why a unit is not simply carrying out its order, or standing idle.
type Conduct uint8

// The conducts.
const (
	Obeying    Conduct = iota
	Engaging           // fights an enemy that it met, or that shot at it or its friends
	Evading            // steps out of fire that it cannot answer
	Returning          // to its post, after a fight
	Searching          // for its target, where that was last known to be
	Blocked            // waits for the way to its goal to open
	Retreating         // is on its way to its refuge
	Mending            // waits there to be repaired

	Conducts // how many there are
)

// Order is an entry in a unit's queue of orders.
type Order struct {
	ID     order.ID  // 0 for an errand that the unit gave itself, and for a set target
	Pos    fixed.Vec // where it leads: for a target, where that was last known to be
	Radius fixed.Dist
	Target order.UnitID
	Kind   order.Kind
	Type   rules.TypeID
	Door   grid.Side // of a factory to be built
	Home   bool      // the point at which a patrol began
}

// Shown returns the order itself, for the rules that it shares with the simulation's tasks.
func (o Order) Shown() Order { return o }

// Blip is an enemy that only radar shows. It can be attacked.
type Blip struct {
	ID         order.UnitID
	Owner      order.Seat
	Locomotion rules.Locomotion
	Layer      rules.Layers
	Pos        fixed.Vec
}

// Ghost is an enemy building as it was last seen. It may be gone by now. It can be attacked.
type Ghost struct {
	ID      order.UnitID
	Type    rules.TypeID
	Owner   order.Seat
	Pos     fixed.Vec
	Built   Share
	Heading fixed.Angle
}

// Wreck is what a unit left. It blocks nothing.
type Wreck struct {
	ID      order.WreckID
	Type    rules.TypeID
	Pos     fixed.Vec
	Heading fixed.Angle
	Mass    rules.Amount // out of sight: the most that such a wreck holds at its age
}

// Shot is a projectile in flight.
type Shot struct {
	ID      uint32
	Shooter rules.TypeID
	Weapon  uint8 // of the shooter's
	Owner   order.Seat
	From    fixed.Vec3 // where it was a tick ago, or the muzzle
	Pos     fixed.Vec3
}
