package sim

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/order"
)

// shared is a match in which we share control with our ally.
func shared(t *testing.T) *scene {
	s := match(t, 0, 1, 0)
	s.say(us, order.Command{Kind: order.Share, To: ally, On: true})
	s.run(1)
	return s
}

func (s *scene) help(c order.Command, units ...order.UnitID) {
	c.Units = units
	s.say(ally, c)
}

func TestControlIsSharedOnlyWithAlliesAndOneWay(t *testing.T) {
	s := shared(t)
	for _, to := range []order.Seat{us, them, 7, 200} {
		s.say(us, order.Command{Kind: order.Share, To: to, On: true})
	}
	theirs := s.put(ally, "tank", 44, 16)
	s.say(us, order.Command{Kind: order.Move, Units: []order.UnitID{theirs}, Pos: at(60, 16)})
	s.run(1)
	if s.seats[us].helpers != 1<<ally || !s.unit(theirs).idle() {
		t.Errorf("the helpers are %b, and the ally's tank has %v", s.seats[us].helpers, s.unit(theirs).task)
	}
	if !s.frame(ally).MayCommand(us) || s.frame(us).MayCommand(ally) || s.frame(them).Players[us].Helpers != 0 {
		t.Error("the frames disagree with the world, or tell the enemy")
	}
}

func TestTheOwnerPaysForWhatAHelperOrdersAndGetsIt(t *testing.T) {
	s := shared(t)
	factory := s.put(us, "land_factory", 14, 10)
	s.help(s.producing("tank", 1), factory)
	s.run(second)
	if ours, theirs := s.seats[us].economy.Spent, s.seats[ally].economy.Spent; ours.Mass == 0 || theirs.Mass != 0 {
		t.Errorf("we spend %v, and the helper %v", ours, theirs)
	}
	s.until(60*second, "we have the tank", s.has(us, "tank", 1))
}

func TestAHelperCannotDoWhatCannotBeUndone(t *testing.T) {
	s := shared(t)
	factory, tank := s.put(us, "land_factory", 14, 10), s.put(us, "tank", 14, 20)
	s.tell(s.producing("tank", 9), factory)
	for _, kind := range []order.Kind{order.Cancel, order.SelfDestruct, order.GiveUnits} {
		s.help(order.Command{Kind: kind, On: true, To: ally}, factory, tank)
	}
	s.help(order.Command{Kind: order.CopyFactory, Target: s.put(ally, "land_factory", 44, 10)}, factory)
	s.help(order.Command{Kind: order.Resign}, tank)
	s.run(1)
	if u := s.unit(tank); u.owner != us || u.fuse != 0 || len(s.unit(factory).batches) == 0 || s.Defeated(us) {
		t.Errorf("the tank is seat %d's with a fuse of %d, and the queue is %v", u.owner, u.fuse, s.unit(factory).batches)
	}
}

func TestADefeatedHelperGoesOnHelpingAndADefeatedOwnersUnitsHeedNobody(t *testing.T) {
	s := shared(t)
	tank := s.put(us, "tank", 14, 20)
	s.say(ally, order.Command{Kind: order.Resign})
	s.help(move(20, 20), tank)
	s.settle(20*second, tank)
	s.wantNear(tank, 20, 20, 1)

	s.say(us, order.Command{Kind: order.Resign})
	s.help(move(30, 20), tank)
	s.run(1)
	if u := s.unit(tank); u != nil && !u.idle() || s.frame(ally).MayCommand(us) {
		t.Error("a defeated seat's units take orders")
	}
}

func TestUnitsOfTwoOwnersMarchAsOneGroup(t *testing.T) {
	s := shared(t)
	fast, slow := s.block(us, "tank", 4, 2, 20, 12, 2), s.block(ally, "heavy_tank", 4, 2, 20, 18, 2)
	// Each seat has counted as many groups, so a number alone would not tell these from that one.
	others := s.block(ally, "tank", 2, 2, 44, 4, 2)
	s.tell(attackMove(100, 4), others...)
	s.help(attackMove(90, 16), append(fast, slow...)...)
	s.run(25 * second)
	ours, theirs := s.unit(fast[0]), s.unit(slow[0])
	if gap := inCells(ours.pos.Sub(theirs.pos).Len()); gap > 8 || ours.task.place.group != theirs.task.place.group {
		t.Errorf("they are %.1f cells apart", gap)
	}
	if u := s.unit(others[0]); u.task.place.group == ours.task.place.group {
		t.Error("another group has the same number")
	}
}

func TestSharingSurvivesASnapshotButNotOneWithAnEnemy(t *testing.T) {
	s := shared(t)
	restore := func() (*World, error) {
		var snapshot codec.Snapshot
		s.Capture(&snapshot)
		return Restore(s.rules, s.terrain, snapshot.Bytes)
	}
	if w, err := restore(); err != nil || !w.mayCommand(ally, us, order.Move) {
		t.Errorf("sharing is lost: %v", err)
	}
	s.seats[us].helpers.Set(them, true)
	if _, err := restore(); err == nil {
		t.Error("a snapshot may share control with an enemy")
	}
}
