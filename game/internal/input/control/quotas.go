package control

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	plans "github.com/ackack-rts/ackack/sim/production"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Quota is how a seat stands with a type.
type Quota struct {
	Have, Want int32
	Kept       bool // by a selected factory
}

// Badge is what a unit shows on the map of how it works.
type Badge struct {
	Unit     order.UnitID
	Pos      fixed.Vec
	Radius   fixed.Dist
	Priority order.Priority
	Quota    bool
	Turn     int // its place among the upgrades in turn, from 1; or 0

	claim view.Batch // to that place
}

// stocktake is one walk through the units of a seat: that of the first selected factory, or else the player's.
// It holds for a revision.
type stocktake struct {
	revision  int
	seat      order.Seat
	quotas    [rules.MaxTypes + 1]Quota
	badges    []Badge // those in turn first
	turns     int
	factories int
}

func (p *production) takeStock() *stocktake {
	c, f := &p.stocktake, p.known.frame
	if c.revision == p.known.revision {
		return c
	}
	*c = stocktake{revision: p.known.revision, seat: f.Seat, badges: c.badges[:0]}
	for u, t := range p.selection.examples() {
		if t.IsFactory() {
			c.seat = u.Owner
			break
		}
	}
	for i := range f.Units {
		if u := &f.Units[i]; u.Owner == c.seat {
			p.countUnit(u, p.known.rules.Type(u.Type))
		}
	}
	c.numberTurns()
	return c
}

func (p *production) countUnit(u *view.Unit, t *rules.Unit) {
	c, f := &p.stocktake, p.known.frame
	if u.Built == view.Full {
		c.quotas[u.Type].Have++
	}
	if t.BuildPower == 0 {
		return
	}
	if t.IsFactory() {
		c.factories++
	}
	for _, q := range f.QuotasOf(u) {
		total := &c.quotas[q.Type]
		total.Want = max(total.Want, q.Want)
		total.Kept = total.Kept || p.selection.isSelected(u.ID)
	}
	badge := Badge{Unit: u.ID, Pos: u.Pos, Radius: t.Radius, Priority: u.Switches.Priority()}
	badge.Quota = len(f.QuotasOf(u)) > 0
	if b := plans.NextInTurn(f.QueueOf(u)); b != nil {
		badge.claim = *b
		c.turns++
	}
	if badge.Priority != order.NormalPriority || badge.Quota || plans.InTurn(&badge.claim) {
		c.badges = append(c.badges, badge)
	}
}

func (c *stocktake) numberTurns() {
	if c.turns == 0 {
		return
	}
	// Of the roles, having the turn is the highest, and waiting for it the next.
	slices.SortStableFunc(c.badges, func(a, b Badge) int {
		return cmp.Or(cmp.Compare(b.claim.Role, a.claim.Role), cmp.Compare(a.claim.Turn, b.claim.Turn))
	})
	for i := range c.turns {
		c.badges[i].Turn = i + 1
	}
}

// Badges are good until the next input or frame.
func (p *production) Badges() []Badge { return p.takeStock().badges }

// Factories returns how many the player has.
func (p *production) Factories() int { return p.takeStock().factories }

// Quota returns that of a type. Its Want is 0 if there is none.
func (p *production) Quota(kind rules.TypeID) Quota { return p.takeStock().quotas[kind] }

// KeepsQuotas reports whether any selected factory does.
func (p *production) KeepsQuotas() bool {
	return slices.ContainsFunc(p.selection.Menu(), func(kind rules.TypeID) bool { return p.Quota(kind).Kept })
}

// SetsQuotas reports whether the build grid's tiles change quotas, instead of queues.
func (p *production) SetsQuotas() bool { return p.setsQuotas }

// OffersUnits reports whether the build grid is that of factories.
func (p *production) OffersUnits() bool {
	return p.selection.Can(order.SetQuota) && !p.selection.some(isBuilder)
}

func (p *production) toggleQuotas() {
	if !p.setsQuotas && !p.OffersUnits() {
		p.out.refuse("factories.quota_needs_factories")
		return
	}
	p.setsQuotas = !p.setsQuotas
	p.out.asked.Cue = Selected
}

func (p *production) stopSettingQuotas() (did bool) {
	did, p.setsQuotas = p.setsQuotas, false
	return did
}

// changeQuota keeps one number for a type in all the factories that work for it. Raising it has the selected ones join.
func (p *production) changeQuota(kind rules.TypeID, by int32) {
	c, f, makes := p.takeStock(), p.known.frame, p.makes(kind)
	command := order.Command{Kind: order.SetQuota, Type: kind, Count: max(0, min(c.quotas[kind].Want+by, plans.MaxCount))}
	for i := range f.Units {
		u := &f.Units[i]
		if u.Owner != c.seat {
			continue
		}
		joins := by > 0 && makes(u, p.known.rules.Type(u.Type)) && p.selection.isSelected(u.ID)
		if joins || plans.Want(f.QuotasOf(u), kind) > 0 {
			command.Units = append(command.Units, u.ID)
		}
	}
	p.out.send(command)
}
