package control

import (
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// summary answers the dozens of questions that the HUD asks in every frame, without
// a walk through thousands of units for each. It holds until the frame or the selection changes.
type summary struct {
	revision int // of the knowledge that it was made from
	// examples are the commanded units, less those that are like the one of their type before them.
	examples                     []*view.Unit
	menu                         []rules.TypeID
	buildsNow                    int // how much of the menu needs no upgrade
	idleEngineers, idleFactories []order.UnitID
}

// plain reports whether only type, owner, flags, switches, doctrine, health and place set a unit apart from others.
func plain(u *view.Unit, t *rules.Unit) bool {
	return u.Built == view.Full && u.Countdown == 0 && u.Queue.From == u.Queue.To && !t.IsBuilder() && !t.IsFactory()
}

func alike(a, b *view.Unit) bool {
	return a.Owner == b.Owner && a.Flags == b.Flags && a.Switches == b.Switches && a.Doctrine == b.Doctrine
}

// selection is the selected units, and answers questions about them.
type selection struct {
	known *knowledge

	ids      []order.UnitID // rising by slot
	summary  summary
	gathered handles
}

// Selection returns the selected units: those to command, or one of someone else's to look at.
func (s *selection) Selection() []order.UnitID { return s.ids }

func (s *selection) set(ids []order.UnitID) {
	s.ids = ids
	s.known.revision++
}

// commanded yields the selected units that the player may command.
func (s *selection) commanded() iter.Seq2[*view.Unit, *rules.Unit] {
	return func(yield func(*view.Unit, *rules.Unit) bool) {
		for u := range s.known.frame.UnitsOf(s.ids) {
			if s.known.frame.MayCommand(u.Owner) && !yield(u, s.known.rules.Type(u.Type)) {
				return
			}
		}
	}
}

// those returns the commanded units that pass a test.
func (s *selection) those(passes test) []order.UnitID {
	var ids []order.UnitID
	for u, t := range s.commanded() {
		if passes(u, t) {
			ids = append(ids, u.ID)
		}
	}
	return ids
}

func (s *selection) isSelected(id order.UnitID) bool {
	_, found := slices.BinarySearchFunc(s.ids, id, bySlot)
	return found
}

// examples yields every commanded unit that is not [plain], and one of each sort that is.
func (s *selection) examples() iter.Seq2[*view.Unit, *rules.Unit] {
	return func(yield func(*view.Unit, *rules.Unit) bool) {
		for _, u := range s.summarise().examples {
			if !yield(u, s.known.rules.Type(u.Type)) {
				return
			}
		}
	}
}

// some reports whether any commanded unit passes a test, which may tell [plain] ones apart only by type,
// owner, flags, switches and doctrine.
func (s *selection) some(passes test) bool {
	for u, t := range s.examples() {
		if passes(u, t) {
			return true
		}
	}
	return false
}

func (s *selection) summarise() *summary {
	if s.summary.revision != s.known.revision {
		s.summary.revision = s.known.revision
		s.findExamples()
		s.findMenu()
		s.findIdle()
	}
	return &s.summary
}

func (s *selection) findExamples() {
	sum := &s.summary
	sum.examples = sum.examples[:0]
	var last [rules.MaxTypes + 1]*view.Unit // that was plain
	for u, t := range s.commanded() {
		if plain(u, t) {
			if like := last[u.Type]; like != nil && alike(like, u) {
				continue
			}
			last[u.Type] = u
		}
		sum.examples = append(sum.examples, u)
	}
}

func (s *selection) findIdle() {
	sum, f := &s.summary, s.known.frame
	sum.idleEngineers, sum.idleFactories = sum.idleEngineers[:0], sum.idleFactories[:0]
	for i := range f.Units {
		u := &f.Units[i]
		if !s.known.finds(u.Owner) || u.Built < view.Full {
			continue
		}
		switch t := s.known.rules.Type(u.Type); {
		case t.IsBuilder() && u.Type != s.known.rules.Commander && len(f.OrdersOf(u)) == 0:
			sum.idleEngineers = append(sum.idleEngineers, u.ID)
		case t.IsFactory() && !u.HasPlans():
			sum.idleFactories = append(sum.idleFactories, u.ID)
		}
	}
}

// Idle returns the engineers that have nothing to do. It is good until the next input or frame.
func (s *selection) Idle() []order.UnitID { return s.summarise().idleEngineers }

// IdleFactories does the same for the factories that have neither a queue nor a quota.
func (s *selection) IdleFactories() []order.UnitID { return s.summarise().idleFactories }

// Commands reports whether any selected unit is the player's to command.
func (s *selection) Commands() bool { return s.some(anyUnit) }

// Can reports whether any selected unit takes a kind of command.
func (s *selection) Can(kind order.Kind) bool { return s.some(s.known.heeds(kind)) }

// On reports whether a switch is on for all the selected units that have it.
// A self-destruct is on if any unit counts down, so that the next press is a rescue.
func (s *selection) On(kind order.Kind) bool {
	if kind == order.SelfDestruct {
		return s.some(func(u *view.Unit, t *rules.Unit) bool { return u.Countdown > 0 && s.known.heeds(kind)(u, t) })
	}
	one, able := kind.Spec().Switch, among(kind.Spec().Heeds)
	isOff := func(u *view.Unit, t *rules.Unit) bool { return able(u, t) && !u.Switches.Has(one) }
	return s.some(able) && !s.some(isOff)
}

// Menu returns all that the selected builders can build or, with none selected, all that the factories can.
// It is good until the next input or frame.
func (s *selection) Menu() []rules.TypeID { return s.summarise().menu }

// Giftable returns the selected units that an ally could be given.
func (s *selection) Giftable() []order.UnitID {
	own := s.known.heeds(order.GiveUnits)
	return s.those(func(u *view.Unit, t *rules.Unit) bool {
		return own(u, t) && !s.known.isCommander(u, t) && u.Countdown == 0
	})
}

// gifts gives units and resources to allies.
type gifts struct{ *shared }

// GiveUnits hands the selection to an ally, as far as its unit limit allows.
func (g *gifts) GiveUnits(to order.Seat) {
	ally, units := &g.known.frame.Players[to], g.selection.Giftable()
	switch room := int(ally.UnitLimit - ally.Units); {
	case len(units) == 0:
		g.out.refuse("refusal.nothing_to_give")
	case room <= 0:
		g.out.refuse("refusal.ally_at_limit")
	default:
		units = units[:min(len(units), room)]
		g.out.send(order.Command{Kind: order.GiveUnits, Units: units, To: to})
		g.selection.set(slices.DeleteFunc(g.selection.ids, func(id order.UnitID) bool {
			_, given := slices.BinarySearchFunc(units, id, bySlot)
			return given
		}))
		g.gesture.Disarm()
	}
}

// GiveResources sends an ally as much of an amount as the player has and the ally can store.
func (g *gifts) GiveResources(to order.Seat, amount rules.Resources) {
	own, theirs := g.known.frame.Players[g.known.frame.Seat].Economy, g.known.frame.Players[to].Economy
	within := func(a, limit rules.Resources) rules.Resources {
		return rules.Resources{Mass: max(min(a.Mass, limit.Mass), 0), Energy: max(min(a.Energy, limit.Energy), 0)}
	}
	nothing := func(a rules.Resources) bool { return a.Mass < rules.Whole && a.Energy < rules.Whole }
	offered := within(amount, own.Stored)
	switch taken := within(offered, theirs.Capacity.Sub(theirs.Stored)); {
	case nothing(offered):
		g.out.refuse("refusal.store_empty")
	case nothing(taken):
		g.out.refuse("refusal.ally_store_full")
	default:
		g.out.issue(order.Command{Kind: order.GiveResources, To: to, Amount: taken})
	}
}
