package control

import (
	"cmp"
	"math/bits"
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

// stocktake is one walk through the units of a seat: see [production.managed]. It holds for a revision.
type stocktake struct {
	revision  int
	quotas    [rules.MaxTypes + 1]Quota
	badges    []Badge // those in turn first
	turns     int
	factories int // the player's, whichever the seat
}

func (p *production) takeStock() *stocktake {
	c, f := &p.stocktake, p.known.frame
	if c.revision == p.known.revision {
		return c
	}
	*c = stocktake{revision: p.known.revision, badges: c.badges[:0]}
	seat := p.managed()
	for i := range f.Units {
		u := &f.Units[i]
		t := p.known.rules.Type(u.Type)
		if u.Owner == seat {
			p.countUnit(u, t)
		}
		if t.IsFactory() && p.known.finds(u.Owner) {
			c.factories++
		}
	}
	c.numberTurns()
	return c
}

// managed returns the seat whose quotas and turns show: the owner of the selected factories, or else of the selected
// workers. Of several owners that is the player, if possible.
func (p *production) managed() order.Seat {
	player := p.known.frame.Seat
	for _, audience := range [...]order.Audience{order.Factories, order.Workers} {
		switch owners := p.ownersOf(among(audience)); {
		case owners.Has(player):
			return player
		case owners != 0:
			return order.Seat(bits.TrailingZeros8(uint8(owners)))
		}
	}
	return player
}

// ownersOf returns those of the selected units that pass a test.
func (p *production) ownersOf(passes test) (owners order.Seats) {
	for u, t := range p.selection.examples() {
		if passes(u, t) {
			owners.Set(u.Owner, true)
		}
	}
	return owners
}

func (p *production) countUnit(u *view.Unit, t *rules.Unit) {
	c, f := &p.stocktake, p.known.frame
	if u.Built == view.Full {
		c.quotas[u.Type].Have++
	}
	if t.BuildPower == 0 {
		return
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

// changeQuota changes that of each owner of the selected factories.
func (p *production) changeQuota(kind rules.TypeID, by int32) {
	owners := p.ownersOf(among(order.Factories))
	for owner := range order.Seat(order.MaxSeats) {
		if owners.Has(owner) {
			p.changeQuotaOf(owner, kind, by)
		}
	}
}

// changeQuotaOf keeps one number in all an owner's factories that work for a type. Raising it has the selected join.
func (p *production) changeQuotaOf(owner order.Seat, kind rules.TypeID, by int32) {
	f, makes := p.known.frame, p.makes(kind)
	command := order.Command{Kind: order.SetQuota, Type: kind}
	for i := range f.Units {
		u := &f.Units[i]
		if u.Owner != owner {
			continue
		}
		want := plans.Want(f.QuotasOf(u), kind)
		joins := by > 0 && makes(u, p.known.rules.Type(u.Type)) && p.selection.isSelected(u.ID)
		if joins || want > 0 {
			command.Units = append(command.Units, u.ID)
			command.Count = max(command.Count, want)
		}
	}
	command.Count = max(0, min(command.Count+by, plans.MaxCount))
	p.out.send(command)
}
