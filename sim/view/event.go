package view

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// EventKind tells what happened.
type EventKind uint8

// Fired to Removed are seen by whoever sees Pos. Completed to LimitReached, and GaveUp, go to
// the owner's team, and Defeated and DrawDeclined to all.
const (
	Fired        EventKind = iota + 1 // Unit shot from the muzzle at Pos
	Hit                               // a shot of a Type ended at Pos, on Struck
	ShieldBroke                       // of Unit
	Died                              // Unit was destroyed; one with a Blast explodes
	Removed                           // Unit was cancelled
	Started                           // construction of Unit began
	Completed                         // Unit was built, produced or upgraded
	Attacked                          // Unit took damage; at most one a second for each seat, and one for its commander
	LimitReached                      // Unit cannot go on building at the unit limit; once every ten seconds
	Defeated                          // Owner is out of the match
	DrawDeclined                      // by Owner
	GaveUp                            // Unit dropped an order that led to Pos, for a Reason
)

// Reason is why an order could not be carried out.
type Reason uint8

// The reasons.
const (
	NoWay        Reason = iota + 1 // the place cannot be reached
	NoLineOfFire                   // nowhere that the unit can get to has a shot at the target
	TargetLost                     // it was not where it was last known to be, and did not show again
	SiteTaken                      // something stands where the building should go
	NotBegun                       // the builder can only help with the building, and nobody began it
)

// Struck is what stopped a shot.
type Struck uint8

// What a shot can strike.
const (
	StruckGround Struck = iota
	StruckWater
	StruckUnit
	StruckShield // the event's Unit is the shield's generator, if that is in sight
	StruckAir    // it burst, or burnt out
)

// Event is something that happened during a tick. Events are for effects,
// sounds and alerts; the state of the world never depends on them.
type Event struct {
	Kind    EventKind
	Struck  Struck
	Reason  Reason
	Type    rules.TypeID
	Weapon  uint8 // of the Type's, for Fired and Hit
	Owner   order.Seat
	Heading fixed.Angle // of the barrel when Fired, otherwise of the hull
	Unit    order.UnitID
	Pos     fixed.Vec3
	From    fixed.Vec3 // of a Hit: the start of the shot's last stretch, or of a beam
}
