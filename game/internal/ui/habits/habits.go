// Package habits brings in the habits of a large army one at a time, each when the player first needs it.
package habits

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Situation is what tells which habit the player needs.
type Situation struct {
	Rules   *rules.Rules
	Control *control.Controller

	Raided, Stalled bool // by aircraft, and for lack of mass or energy
	Teams           bool // some players are allies
	Friend          bool // an ally is a person
	HasBlueprints   bool
}

type habit struct {
	name               string // in the settings, which must never change
	title, text, touch msg.Code
	// action has the key that the text names, and the tile that is marked. A player who strikes it knows the habit.
	action   actions.Action
	needed   func(Situation) bool
	keyIsOld bool // it has another use, so a player who strikes it may not know the habit
	urgent   bool // it waits neither for the pause after the last hint, nor for a raid to end
}

// all has first what helps most.
var all = []habit{{
	name: "units_first", title: "habit.first_title", text: "habit.first", touch: "habit.first_touch",
	action: actions.InsertOrders, urgent: true,
	needed: func(s Situation) bool { return s.Raided && s.selected(s.hasBacklog) > 0 },
}, {
	name: "idle_engineers", title: "habit.engineers_title", text: "habit.engineers", touch: "habit.engineers_touch",
	action: actions.AllIdleEngineers,
	needed: func(s Situation) bool { return len(s.Control.Idle()) >= 4 },
}, {
	name: "idle_factories", title: "habit.idle_title", text: "habit.idle", touch: "habit.idle_touch",
	action: actions.AllIdleFactories,
	needed: func(s Situation) bool { return len(s.Control.IdleFactories()) >= 3 },
}, {
	name: "upgrade_in_turn", title: "habit.in_turn_title", text: "habit.in_turn", touch: "habit.in_turn_touch",
	action: actions.UpgradeInTurn,
	needed: func(s Situation) bool { return s.selected(isExtractor) >= 3 && s.Control.MayUpgradeInTurn() },
}, {
	name: "priority", title: "habit.priority_title", text: "habit.priority", touch: "habit.priority_touch",
	action: actions.Of(order.SetPriority),
	needed: func(s Situation) bool {
		return s.Stalled && s.Control.Factories() > 1 && s.Control.Can(order.SetPriority)
	},
}, {
	name: "copy_factory", title: "habit.copy_title", text: "habit.copy", touch: "habit.copy_touch",
	action: actions.Of(order.CopyFactory),
	needed: func(s Situation) bool {
		busy := s.Control.Factories() - len(s.Control.IdleFactories())
		return busy >= 2 && s.selected(isIdleFactory) == 1
	},
}, {
	name: "quota", title: "habit.quota_title", text: "habit.quota", touch: "habit.quota_touch",
	action: actions.Quota,
	needed: func(s Situation) bool { return s.Control.Factories() >= 3 && s.selected(s.makesBuilders) > 0 },
}, {
	name: "blueprint", title: "habit.blueprint_title", text: "habit.blueprint", touch: "habit.blueprint_touch",
	action: actions.SaveBlueprint,
	needed: func(s Situation) bool {
		return s.Control.Factories() > 1 && !s.HasBlueprints && s.Control.HasBlock()
	},
}, {
	name: "waypoints", title: "habit.waypoints_title", text: "habit.waypoints", touch: "habit.waypoints_touch",
	action: actions.Of(order.Skip),
	needed: func(s Situation) bool { return s.selected(s.hasRoute) > 0 },
}, {
	name: "ways_to_select", title: "habit.ways_title", text: "habit.ways", touch: "habit.ways_touch",
	action: actions.ListWays,
	needed: func(s Situation) bool { return len(s.Control.Selection()) >= 40 },
}, {
	name: "auto_group", title: "habit.auto_group_title", text: "habit.auto_group", touch: "habit.auto_group_touch",
	action: actions.AutoGroup.At(1),
	needed: func(s Situation) bool { return s.Control.Factories() >= 3 && s.selectsGroup() },
}, {
	name: "together", title: "habit.together_title", text: "habit.together", touch: "habit.together_touch",
	action: actions.Ping, keyIsOld: true,
	needed: func(s Situation) bool { return s.Friend && s.enemiesInSight() >= 10 },
}, {
	name: "team_colours", title: "habit.colours_title", text: "habit.colours", touch: "habit.colours_touch",
	action: actions.Colours,
	needed: func(s Situation) bool { return s.Teams && s.enemiesInSight() >= 30 },
}, {
	name: "bookmarks", title: "habit.bookmarks_title", text: "habit.bookmarks", touch: "habit.bookmarks_touch",
	action: actions.StoreBookmark.At(1),
	needed: func(s Situation) bool { return s.Control.Factories() >= 8 && s.Control.Frame().Tick > 600*fixed.Second },
}}

type test func(*view.Unit, *rules.Unit) bool

// selected counts the player's selected units that pass a test.
func (s Situation) selected(passes test) (count int) {
	f := s.Control.Frame()
	for u := range f.UnitsOf(s.Control.Selection()) {
		if u.Owner == f.Seat && passes(u, s.Rules.Type(u.Type)) {
			count++
		}
	}
	return count
}

func isExtractor(_ *view.Unit, t *rules.Unit) bool { return t.OnSpot }

func isIdleFactory(u *view.Unit, t *rules.Unit) bool {
	return t.IsFactory() && u.Queue.From == u.Queue.To
}

// hasBacklog reports whether a unit that is added to a factory's queue would be long in coming.
func (s Situation) hasBacklog(u *view.Unit, t *rules.Unit) bool {
	var units int32
	for _, batch := range s.Control.Frame().QueueOf(u) {
		units += batch.Count
	}
	return t.IsFactory() && units >= 3
}

func (s Situation) makesBuilders(u *view.Unit, _ *rules.Unit) bool {
	isBuilder := func(b view.Batch) bool { return s.Rules.Type(b.Type).IsBuilder() }
	return slices.ContainsFunc(s.Control.Frame().QueueOf(u), isBuilder)
}

func (s Situation) hasRoute(u *view.Unit, _ *rules.Unit) bool {
	waypoints := 0
	for _, o := range s.Control.Frame().OrdersOf(u) {
		if o.Kind.Spec().Targets.Has(order.Formation) {
			waypoints++
		}
	}
	return waypoints >= 3
}

// selectsGroup reports whether the selection is a group of some size that no new units join.
func (s Situation) selectsGroup() bool {
	for n := range control.Groups {
		if len(s.Control.Group(n)) >= 8 && len(s.Control.Recruits(n)) == 0 && s.Control.GroupIsSelection(n) {
			return true
		}
	}
	return false
}

func (s Situation) enemiesInSight() (count int) {
	f := s.Control.Frame()
	for i := range f.Units {
		if !f.Friendly(f.Units[i].Owner) {
			count++
		}
	}
	return count
}
