package control

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// selector changes the selection: by clicks, boxes and the keys that find units.
type selector struct {
	*shared
	production *production

	lastIdle order.UnitID
	rest     []order.UnitID // that were left out when the selection last shrank
	boxed    Area           // that the selection came from, if any
	census   census
	counts   []int // by way
	counted  countsKey
}

// choose makes ids the selection, or with Shift adds them to it.
func (s *selector) choose(ids []order.UnitID) {
	if s.input.adds() {
		ids = append(s.selection.picked(anyUnit), ids...)
	}
	s.replace(ids)
}

func (s *selector) replace(ids []order.UnitID) {
	ids = sortedBySlot(ids)
	s.keepRest(ids)
	s.selection.set(ids)
	s.boxed = Area{}
	s.gesture.aim = aim{}
	s.production.reset()
	s.input.latches.Queue, s.input.latches.Insert = false, order.Last
	if len(ids) > 0 {
		s.out.asked.Cue = Selected
	}
}

// Deselect empties the selection.
func (s *selector) Deselect() {
	s.gesture.Disarm()
	s.replace(nil)
	s.input.latches = Latches{}
}

// Narrow keeps only the selected units of a type, or with Shift drops those.
func (s *selector) Narrow(to rules.TypeID) {
	s.replace(s.selection.picked(func(u *view.Unit, _ *rules.Unit) bool { return (u.Type == to) != s.input.adds() }))
}

func (s *selector) click(id order.UnitID) {
	u := s.known.frame.Unit(id)
	switch {
	case u == nil:
		s.choose(nil)
	case !s.known.frame.MayCommand(u.Owner) && !s.known.Watches():
		if !s.input.adds() {
			s.replace([]order.UnitID{id})
		}
	case s.input.repeated("", id, DoubleTime) || s.input.Control:
		alike := func(o *view.Unit, _ *rules.Unit) bool {
			return o.Type == u.Type && o.Owner == u.Owner && s.input.Screen.touches(o.Pos, 0)
		}
		s.choose(s.known.pickable(alike))
	case s.input.adds() && s.selection.isSelected(id):
		s.replace(s.selection.picked(func(o *view.Unit, _ *rules.Unit) bool { return o.ID != id }))
	default:
		s.choose([]order.UnitID{id})
	}
}

// box selects the fighters in an area; failing those the builders, and failing those the buildings.
// With Control, builders come along with the fighters.
func (s *selector) box(area Area) {
	ranks := []test{isFighter, isMobile, anyUnit}
	if s.input.Control {
		ranks = ranks[1:]
	}
	inside := func(u *view.Unit, t *rules.Unit) bool { return area.touches(u.Pos, t.Radius/2) }
	s.choose(s.known.firstRank(ranks, inside))
	s.boxed = area
}

// boxBuildings selects the buildings in the last box, in place of the units that it took first.
func (s *selector) boxBuildings() {
	inside := func(u *view.Unit, t *rules.Unit) bool { return s.boxed.touches(u.Pos, t.Radius/2) }
	if ids := s.known.firstRank([]test{isBuilding}, inside); len(ids) > 0 && s.boxed != (Area{}) {
		s.replace(ids)
	}
}

// find selects a unit and centres on it. If it is selected already, the player wants a closer look.
func (s *selector) find(id order.UnitID) {
	s.out.asked.Close = s.selection.isSelected(id)
	s.choose([]order.UnitID{id})
	s.out.look(s.known.frame.Unit(id).Pos)
}

// SelectCommander selects the commander, and centres on it.
func (s *selector) SelectCommander() {
	if ids := s.known.owned(s.known.isCommander); len(ids) > 0 {
		s.find(ids[0])
	}
}

// SelectIdle selects the next idle engineer in turn, and centres on it.
func (s *selector) SelectIdle() { s.findNext(s.selection.Idle(), "refusal.no_idle_engineer") }

// SelectIdleFactory does the same for factories.
func (s *selector) SelectIdleFactory() {
	s.findNext(s.selection.IdleFactories(), "refusal.no_idle_factory")
}

func (s *selector) findNext(idle []order.UnitID, ifNone msg.Code) {
	if len(idle) == 0 {
		s.out.refuse(ifNone)
		return
	}
	next := slices.IndexFunc(idle, func(id order.UnitID) bool { return id.Slot() > s.lastIdle.Slot() })
	s.lastIdle = idle[max(next, 0)]
	s.find(s.lastIdle)
}
