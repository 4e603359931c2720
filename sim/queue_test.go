package sim

import (
	"maps"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// queues returns what each unit has been told, as its team sees that: without errands, and without an area's target.
func (s *scene) queues(units []order.UnitID) (all [][]view.Order) {
	var f view.Frame
	s.Frame(us, &f)
	for _, id := range units {
		orders := slices.DeleteFunc(slices.Clone(f.OrdersOf(f.Unit(id))), func(o view.Order) bool { return o.ID == 0 })
		slices.Reverse(orders)
		orders = slices.CompactFunc(orders, func(a, b view.Order) bool { return a.ID == b.ID })
		slices.Reverse(orders)
		all = append(all, orders)
	}
	return all
}

// slowLink has a player and an ally with shared control edit the same units' queues, from what they saw a while ago.
type slowLink struct {
	*chaos
	ids      []order.UnitID
	inFlight []order.Issued
	serials  [order.MaxSeats]uint32
}

func (l *slowLink) some() []order.UnitID {
	return slices.DeleteFunc(slices.Clone(l.ids), func(order.UnitID) bool { return l.oneIn(4) })
}

func (l *slowLink) player() order.Seat { return [...]order.Seat{us, ally}[l.Below(2)] }

func (l *slowLink) newID(by order.Seat) order.ID {
	l.serials[by]++
	return order.NewID(by, order.ByPlayer, l.serials[by])
}

func (l *slowLink) newOrder(by order.Seat) order.Command {
	kinds := [...]order.Kind{order.Move, order.AttackMove, order.Patrol, order.Patrol, order.Build, order.Attack}
	return order.Command{
		Kind: kinds[l.Below(int32(len(kinds)))], Units: l.some(), Order: l.newID(by), Pos: l.place(l.terrain),
		Queue: !l.oneIn(8), Insert: order.Insertion(l.Below(int32(order.Insertions))),
		Type: l.typ("radar"), Radius: 8 * fixed.Cell,
	}
}

// click sends an edit of an order that a unit has now, and now and then sends it twice.
func (l *slowLink) click(by order.Seat) {
	orders := l.queues(l.ids)[l.Below(int32(len(l.ids)))]
	if len(orders) == 0 {
		return
	}
	c := order.Command{Kind: order.Skip, Units: l.some(), Order: orders[0].ID}
	if !l.oneIn(3) {
		c.Kind = [...]order.Kind{order.MoveOrder, order.RemoveOrder}[l.Below(2)]
		c.Order, c.Pos = orders[l.Below(int32(len(orders)))].ID, l.place(l.terrain)
		c.Becomes = [...]order.ID{0, l.newID(by)}[l.Below(2)]
	}
	l.inFlight = append(l.inFlight, slices.Repeat([]order.Issued{{Seat: by, Command: c}}, int(1+l.Below(2)))...)
}

// arrive runs an edit, and reports whether it changed anything.
func (l *slowLink) arrive(by order.Seat, c order.Command) (changed bool) {
	before := l.queues(l.ids)
	l.apply(by, &c)
	for i, after := range l.queues(l.ids) {
		named := func(o view.Order) bool { return o.ID == c.Order || o.ID == c.Becomes }
		others := func(orders []view.Order) []view.Order { return slices.DeleteFunc(slices.Clone(orders), named) }
		was, same := before[i], slices.Equal(before[i], after)
		applies := slices.Contains(c.Units, l.ids[i]) &&
			slices.ContainsFunc(was, func(o view.Order) bool { return o.ID == c.Order }) &&
			(c.Kind != order.Skip || was[0].ID == c.Order && !l.unit(l.ids[i]).def.IsFactory())
		right := slices.Equal(others(was), others(after))
		switch {
		case !applies:
			right = same
		case c.Kind == order.MoveOrder:
			right = right && slices.IndexFunc(was, named) == slices.IndexFunc(after, named)
		case c.Kind == order.Skip && was[0].Kind == order.Patrol && len(was) > 1:
			right = right && after[len(after)-1] == was[0]
		default:
			right = right && len(after) == len(was)-1
		}
		if !right {
			l.t.Fatalf("tick %d: %+v made\n%+v\nof\n%+v", l.tick, c, after, was)
		}
		changed = changed || !same
	}
	return changed
}

func TestAnEditThatComesLateOrTwiceNeverTouchesAnotherOrder(t *testing.T) {
	var outcomes [order.Kinds]struct{ done, stale int }
	for seed := range 12 {
		s := stage(t, paint(plain(28, 28), 12, 10, 16, 16, grid.Water, 0))
		l := &slowLink{chaos: &chaos{Rand: fixed.Rand(seed), scene: s}}
		for i, key := range []string{"tank", "tank", "mortar", "engineer", "engineer", "gunship", "land_factory"} {
			l.ids = append(l.ids, s.put(us, key, float64(3+3*i), 4))
		}
		for i := range 3 {
			s.put(them, "generator", float64(6+8*i), 24)
		}
		s.apply(us, &order.Command{Kind: order.Share, To: ally, On: true})
		for range 60 * second {
			s.step()
			if by := l.player(); l.oneIn(5) {
				s.commands = append(s.commands, order.Issued{Seat: by, Command: l.newOrder(by)})
			}
			if l.oneIn(4) {
				l.click(l.player())
			}
			// Each waits three seconds on average, and they overtake one another as two players' do.
			l.inFlight = slices.DeleteFunc(l.inFlight, func(edit order.Issued) bool {
				switch c := edit.Command; {
				case !l.oneIn(30):
					return false
				case l.arrive(edit.Seat, c):
					outcomes[c.Kind].done++
				default:
					outcomes[c.Kind].stale++
				}
				return true
			})
		}
	}
	for _, kind := range []order.Kind{order.Skip, order.MoveOrder, order.RemoveOrder} {
		if o := outcomes[kind]; o.done < 100 || o.stale < 100 {
			t.Errorf("kind %d was tried too little: %+v", kind, o)
		}
	}
}

// marchers gives a block of tanks a move behind another, and returns them and its id.
func marchers(s *scene, count int, to fixed.Vec) (tanks []order.UnitID, id order.ID) {
	for i := range count {
		tanks = append(tanks, s.put(us, "tank", 3+1.5*float64(i%100), 3+1.5*float64(i/100)))
	}
	id = order.NewID(us, order.ByPlayer, 1)
	s.apply(us, &order.Command{Kind: order.Move, Units: tanks, Pos: at(20, 20)})
	s.apply(us, &order.Command{Kind: order.AttackMove, Units: tanks, Pos: to, Queue: true, Order: id})
	return tanks, id
}

func TestAMovedWaypointKeepsItsFormationWhereThereIsRoom(t *testing.T) {
	s := stage(t, paint(plain(96, 96), 60, 0, 64, 96, grid.Water, 0))
	tanks, id := marchers(s, 25, at(20, 50))
	before := s.queues(tanks)
	s.apply(us, &order.Command{Kind: order.MoveOrder, Units: tanks, Order: id, Pos: at(40, 70)})
	after := s.queues(tanks)
	for i := range tanks {
		if by := after[i][1].Pos.Sub(before[i][1].Pos); by != after[0][1].Pos.Sub(before[0][1].Pos) ||
			!by.Within(at(20, 20), fixed.Cell) {
			t.Errorf("tank %d's place has moved by %v", i, by)
		}
	}

	for _, to := range []fixed.Vec{at(58.5, 40), at(61, 40), at(0, 95)} {
		s.apply(us, &order.Command{Kind: order.MoveOrder, Units: tanks, Order: id, Pos: to})
		after = s.queues(tanks)
		for i, id := range tanks {
			u, p := s.unit(id), after[i][1].Pos
			crowds := func(other []view.Order) bool { return other[1].Pos.Within(p, 2*u.def.Radius-1) }
			if !s.spaceOf(u).Fits(p) || p.X > length(60) || !p.Within(to, length(12)) || slices.ContainsFunc(after[:i], crowds) {
				t.Errorf("sent to %v, tank %d is to stand at %v", to, i, p)
			}
		}
	}
}

func TestAGroupTakesOneDetour(t *testing.T) {
	s := stage(t, plain(96, 96))
	tanks, _ := marchers(s, 25, at(20, 50))
	for x := 10.0; x < 30; x++ {
		c := order.Command{Kind: order.Move, Units: tanks, Pos: at(x, 20), Insert: order.LeastDetour}
		s.apply(us, &c)
		all := s.queues(tanks)
		for _, orders := range all {
			if !slices.EqualFunc(orders, all[0], func(a, b view.Order) bool { return a.ID == b.ID }) {
				t.Fatalf("one has %v, and another %v", all[0], orders)
			}
		}
	}
}

func TestEditingALaterOrderLeavesTheUnitOnItsWay(t *testing.T) {
	s := stage(t, plain(96, 96))
	tanks, id := marchers(s, 1, at(20, 50))
	for range second {
		s.step()
	}
	u := s.unit(tanks[0])
	course := u.course
	s.apply(us, &order.Command{Kind: order.MoveOrder, Units: tanks, Order: id, Pos: at(40, 70)})
	s.apply(us, &order.Command{Kind: order.RemoveOrder, Units: tanks, Order: id})
	if u.course != course || len(u.queue) != 0 {
		t.Errorf("the course went from %+v to %+v, with %d orders waiting", course, u.course, len(u.queue))
	}
}

func TestNobodyNamesOrdersForAnotherSeatOrEditsItsUnits(t *testing.T) {
	s := stage(t, plain(96, 96))
	tanks, id := marchers(s, 1, at(20, 50))
	foe := s.put(them, "tank", 80, 80)
	s.apply(them, &order.Command{Kind: order.Move, Units: []order.UnitID{foe}, Order: id})
	s.apply(them, &order.Command{Kind: order.RemoveOrder, Units: tanks, Order: id})
	if got := s.unit(foe).task.id; got == id || got == 0 || len(s.queues(tanks)[0]) != 2 {
		t.Errorf("their order is %d, and ours are %v", got, s.queues(tanks))
	}
}

func TestTheOrdersOfAnOlderSnapshotGetIDs(t *testing.T) {
	s := stage(t, plain(96, 96))
	tanks, _ := marchers(s, 4, at(20, 50))
	lone := []order.UnitID{s.put(us, "tank", 80, 80)}
	for _, to := range []fixed.Vec{at(70, 70), at(70, 80), at(70, 70)} {
		s.apply(us, &order.Command{Kind: order.Move, Units: lone, Pos: to, Queue: true})
	}
	for _, id := range slices.Concat(tanks, lone) {
		u := s.unit(id)
		u.task.id = 0
		for i := range u.queue {
			u.queue[i].id = 0
		}
	}
	s.nameOrders()
	holders := map[order.ID]int{}
	for _, o := range slices.Concat(s.queues(slices.Concat(tanks, lone))...) {
		holders[o.ID]++
	}
	if got := slices.Sorted(maps.Values(holders)); !slices.Equal(got, []int{1, 1, 1, 4, 4}) {
		t.Errorf("the orders have %v holders", got)
	}
}

// The snapshots of release 1.0 have no numbers of groups.
func TestAnArmyOfTheReleaseHasOneWaypointThatMovesAsAWhole(t *testing.T) {
	s := stage(t, plain(96, 96))
	tanks, _ := marchers(s, 9, at(20, 50))
	s.apply(us, &order.Command{Kind: order.Patrol, Units: tanks, Pos: at(60, 50), Queue: true})
	for _, id := range tanks {
		tasks := s.tasksOf(s.unit(id))
		for i := range tasks {
			tasks[i].id, tasks[i].place.group = 0, 0
		}
		s.unit(id).setTasks(tasks)
	}
	s.nameOrders()
	before := s.queues(tanks)
	s.apply(us, &order.Command{Kind: order.MoveOrder, Units: tanks, Order: before[0][2].ID, Pos: at(60, 80)})
	for i, orders := range s.queues(tanks) {
		if !slices.EqualFunc(orders, before[0], func(a, b view.Order) bool { return a.ID == b.ID }) {
			t.Fatalf("one has %v, and another %v", before[0], orders)
		}
		if !orders[2].Pos.Within(at(60, 80), length(6)) || orders[1] != before[i][1] {
			t.Errorf("tank %d has %v", i, orders)
		}
	}
}

func BenchmarkMovingTheWaypointOfAnArmy(b *testing.B) {
	s := stage(b, plain(512, 512))
	tanks, id := marchers(s, 5000, at(200, 300))
	for i := 0; b.Loop(); i++ {
		s.apply(us, &order.Command{Kind: order.MoveOrder, Units: tanks, Order: id, Pos: at(float64(200+i%2*100), 300)})
	}
}

func BenchmarkGivingAGridToManyBuilders(b *testing.B) {
	s := stage(b, plain(256, 256))
	builders := s.block(us, "engineer", 128, 16, 4, 4, 2)
	for b.Loop() {
		for i := range maxTasks {
			site := at(float64(60+i%16*4), float64(60+i/16*4))
			s.apply(us, &order.Command{
				Kind: order.Build, Units: builders, Type: s.rules.Find("generator"), Pos: site, Queue: i > 0,
			})
		}
	}
}
