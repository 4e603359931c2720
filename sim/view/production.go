package view

import (
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Batch is an entry in a building's queue: so many units of a type, or its upgrade.
type Batch struct {
	ID    order.BatchID
	Type  rules.TypeID
	Role  Role
	Count int32
	Done  rules.Work // on the first of its units. It is kept while other entries go first.
	Turn  uint32     // of an upgrade in turn: the lowest goes first, and of equal ones the unit in the lowest slot
}

// Progress returns how far the first of the batch's units is.
func (b *Batch) Progress(r *rules.Rules) Share {
	return Share(int64(b.Done) * int64(Full) / int64(r.Type(b.Type).Work))
}

// Role is why a batch is in its queue. The numbers are stored in snapshots.
type Role uint8

// The roles.
const (
	Planned    Role = iota // it comes round again if the queue repeats
	Once                   // it was put first
	ForQuota               // the factory added it itself
	AwaitsTurn             // an upgrade that is not worked on, and lets pass whatever does not need it
	HasTurn                // such an upgrade, now that the seat's others wait for it

	Roles // how many there are
)

// Quota has a factory make a type whenever its seat has fewer than it wants.
type Quota struct {
	Type rules.TypeID
	Want int32
}

// QuotasOf returns those that a friendly factory keeps.
func (f *Frame) QuotasOf(u *Unit) []Quota { return f.Quotas[u.Quotas.From:u.Quotas.To] }

// HasPlans reports whether a friendly building has a queue, or a quota that will give it one.
func (u *Unit) HasPlans() bool { return u.Queue.From < u.Queue.To || u.Quotas.From < u.Quotas.To }

// Funding is how the work of one priority was paid in a tick.
type Funding struct {
	Power int64 // the build power that was at work, or wanted to be
	Pace  Share // of full speed
}
