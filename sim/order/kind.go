package order

import "github.com/ackack-rts/ackack/sim/rules"

// Kind tells what a command asks for, and so which of its fields count.
type Kind uint8

// The numbers of the kinds are stored in records: add new ones at the end.
const (
	None       Kind = iota
	Move            // to Pos, in formation; with Line, spread from Pos through the Bends to End
	AttackMove      // like Move, but fight whatever is met; builders repair and reclaim on the way
	Patrol          // like AttackMove, to and fro; queued ones make a loop
	Attack          // Target; without one all within Radius of Pos, or else the ground there
	Guard           // follow the friendly Target; builders assist and repair it
	Repair          // repair or finish the friendly Target; or all within Radius of Pos
	Reclaim         // take the mass of Wreck; or of all within Radius of Pos
	Build           // a Type at Pos, which is snapped to the cells; a factory with its Door

	Stop         // drop all orders
	HoldFire     // On or off; units then shoot only at what they are told to Attack
	Pause        // On or off: the units' building and production
	Repeat       // On or off: a factory's queue starts over
	Produce      // add Count of Type to a building's queue, or remove -Count; Type may be its upgrade
	Cancel       // an unfinished building, or all of a building's queue; the mass spent returns
	SelfDestruct // On starts a countdown, off stops it

	Resign    // give up; needs no units
	OfferDraw // On or off; the match is drawn once all who are left offer or accept it

	GiveUnits     // to the ally To; all but the commander
	GiveResources // an Amount to the ally To, as far as it can store it; needs no units

	// Ping points the team at Pos, and changes nothing in the world. Computer players
	// hear it, and answer the ally To with one that is On, and has the Count of units that come.
	Ping

	AnswerDraw // On accepts the offers of a draw while any stands; off declines, and ends them all

	SetStance // Stance; a factory hands it on
	Retreat   // to Pos at Count per cent of full health, until mended; 0 for never; a factory hands it on
	SetTarget // Target is shot at first, wherever the units go; with Queue after those set before; none clears them
	Prefer    // a Class of enemy to the others; a factory hands it on
	TurnDoor  // of a factory, to Door

	Skip // the Order, in those units whose current one it is; a patrol keeps the point in its loop

	ResizeBatch // the entry Batch of a building's queue, by Count; at none it is gone
	MoveBatch   // the entry Batch: with Insert to the front, or else before the entry Before, or else to the end
	SkipBatch   // the unit or upgrade in hand, if that is of the entry Batch; a repeating queue keeps it in its loop
	SetQuota    // factories make Type while their seat has fewer than Count; without a Type, all their quotas end
	CopyFactory // the friendly Target's queue, quotas, orders and settings
	SetPriority // Priority, of the units' work in a shortage
	MoveOrder   // the Order to Pos, in those units that have it; a formation moves as a whole
	RemoveOrder // the Order, from those units that have it

	Share // On or off: the ally To may command the seat's units too; needs no units

	Kinds // how many there are
)

// Spec is what the simulation and the interface both need to know of a kind of command.
type Spec struct {
	Heeds   Audience
	Targets Targets
	// Queues says that it is an order: it replaces what the units were doing, or with Queue follows it.
	// A factory hands its orders to each unit that it makes: they are its rally point.
	Queues bool
	// Switch is what it turns On or off in each unit, if anything. Frames show that.
	Switch Switches
	// OwnerOnly says that it cannot be undone, and so is not for an ally who shares control.
	OwnerOnly bool
}

// Spec returns the kind's row of the table of commands. One without a row is for no units.
func (k Kind) Spec() Spec {
	table := [Kinds]Spec{
		Move:         {Heeds: Travellers, Targets: Formation, Queues: true},
		AttackMove:   {Heeds: Travellers, Targets: Formation, Queues: true},
		Patrol:       {Heeds: Travellers, Targets: Formation, Queues: true},
		Attack:       {Heeds: Armed, Targets: Enemy | Ground | Area, Queues: true},
		Guard:        {Heeds: Travellers, Targets: Friend, Queues: true},
		Repair:       {Heeds: Builders, Targets: Friend | Area, Queues: true},
		Reclaim:      {Heeds: Builders, Targets: Wreck | Area, Queues: true},
		Build:        {Heeds: Builders, Targets: Site, Queues: true},
		Stop:         {Heeds: Commandable},
		HoldFire:     {Heeds: Armed, Switch: HoldingFire},
		Pause:        {Heeds: Workers, Switch: Paused},
		Repeat:       {Heeds: Factories, Switch: Repeating},
		Produce:      {Heeds: Workers},
		Cancel:       {Heeds: Unfinished, OwnerOnly: true},
		SelfDestruct: {Heeds: Finished, Switch: SelfDestructing, OwnerOnly: true},
		GiveUnits:    {Heeds: AnyUnits, OwnerOnly: true},
		SetStance:    {Heeds: Travellers},
		Retreat:      {Heeds: Travellers, Targets: Ground},
		SetTarget:    {Heeds: Armed, Targets: Enemy},
		Prefer:       {Heeds: Fighters},
		TurnDoor:     {Heeds: Factories},
		Skip:         {Heeds: Commandable},
		ResizeBatch:  {Heeds: Workers},
		MoveBatch:    {Heeds: Workers},
		SkipBatch:    {Heeds: Workers},
		SetQuota:     {Heeds: Factories},
		CopyFactory:  {Heeds: Factories, Targets: Friend, OwnerOnly: true},
		SetPriority:  {Heeds: Workers},
		MoveOrder:    {Heeds: Commandable},
		RemoveOrder:  {Heeds: Commandable},
	}
	if k >= Kinds {
		return Spec{}
	}
	return table[k]
}

// IsOrder reports whether commands of this kind go into units' queues of orders.
func (k Kind) IsOrder() bool { return k.Spec().Queues }

// IsEdit reports whether commands of this kind name an order that units have.
func (k Kind) IsEdit() bool { return k == Skip || k == MoveOrder || k == RemoveOrder }

// Subject is a unit, as far as it decides which commands it heeds.
type Subject struct {
	Type     *rules.Unit
	Finished bool
	Busy     bool // it has a queue of production, or a quota
}

// Audience is the units that heed a kind of command.
type Audience uint8

// The audiences.
const (
	NoUnits Audience = iota // the command is the seat's own
	AnyUnits
	Travellers // mobile units, and factories, for which it is a rally order
	Armed
	Commandable // those that can have orders: travellers and the armed
	Fighters    // the armed, and factories, which hand it on
	Builders
	Workers // builders, and buildings that produce or upgrade
	Factories
	Unfinished // or with a queue
	Finished
)

// Includes reports whether a unit is in the audience.
func (a Audience) Includes(s Subject) bool {
	switch a {
	case Travellers:
		return !s.Type.IsBuilding() || s.Type.IsFactory()
	case Armed:
		return s.Type.Armed()
	case Commandable:
		return Travellers.Includes(s) || Armed.Includes(s)
	case Fighters:
		return s.Type.Armed() || s.Type.IsFactory()
	case Builders:
		return s.Type.IsBuilder()
	case Workers:
		return s.Type.BuildPower > 0
	case Factories:
		return s.Type.IsFactory()
	case Unfinished:
		return !s.Finished || s.Busy
	case Finished:
		return s.Finished
	default:
		return a == AnyUnits
	}
}

// Targets is a set of things on the map that a command can be aimed at.
type Targets uint8

// The targets, and the fields of a [Command] that name them.
const (
	Formation Targets = 1 << iota // Pos, or with Line from Pos through the Bends to End; each unit gets a place of its own
	Ground                        // Pos
	Enemy                         // Target
	Friend                        // Target
	Wreck                         // Wreck
	Area                          // all within Radius of Pos
	Site                          // Pos, for a Type
)

// Has reports whether a target is in the set.
func (t Targets) Has(one Targets) bool { return t&one != 0 }

// Switches is a set of a unit's states that commands turn on and off.
type Switches uint16

// The bits are stored in snapshots: add new ones at the end. SelfDestructing
// alone is not stored: a frame sets it while the unit's countdown runs.
const (
	Paused Switches = 1 << iota
	HoldingFire
	Repeating
	SelfDestructing
	PaidFirst // see [Switches.Priority]
	PaidLast
)

// Has reports whether a switch is on.
func (s Switches) Has(one Switches) bool { return s&one != 0 }

// Set turns a switch on or off.
func (s *Switches) Set(one Switches, on bool) {
	*s &^= one
	if on {
		*s |= one
	}
}
