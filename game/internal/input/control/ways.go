package control

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// way is a way to select many units at once.
type way struct {
	action actions.Action
	find   func(*selector) []order.UnitID
	ifNone msg.Code
}

var ways = []way{
	{actions.AllIdleEngineers, func(s *selector) []order.UnitID { return s.selection.Idle() }, "refusal.no_idle_engineer"},
	{actions.AllIdleFactories, func(s *selector) []order.UnitID { return s.selection.IdleFactories() }, "refusal.no_idle_factory"},
	{actions.AllFactories, func(s *selector) []order.UnitID { return s.known.owned(isFactory) }, "select.no_factory"},
}

func isFactory(_ *view.Unit, t *rules.Unit) bool { return t.IsFactory() }

// selectBy carries out an action, if it is one of the ways. The second time in a row it centres on the units.
func (s *selector) selectBy(action actions.Action) {
	i := slices.IndexFunc(ways, func(w way) bool { return w.action == action })
	if i < 0 {
		return
	}
	found := ways[i].find(s)
	if len(found) == 0 {
		s.out.refuse(ways[i].ifNone)
		return
	}
	s.choose(found)
	if s.input.repeated(action, 0, doubleTime) {
		s.out.look(s.known.medoid(s.selection.ids))
	}
}
