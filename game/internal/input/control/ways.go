package control

import (
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Scope is where a way to select looks.
type Scope uint8

// The scopes.
const (
	Everywhere Scope = iota
	OnScreen
	FromSelection // it starts from what is selected
)

// Way is a way to select many units at once.
type Way struct {
	Action actions.Action
	Scope  Scope
	ifNone msg.Code

	// It takes the player's units of some types, or else has a search of its own.
	types func(*rules.Unit) bool
	find  func(*selector) []order.UnitID
}

// Ways is the table of them, in the order of their list. It must not be changed.
var Ways = []Way{
	{actions.WholeArmy, Everywhere, "refusal.no_army", inArmy, nil},
	{actions.LandArmy, Everywhere, "select.no_land", armyThatGoesBy(rules.Driving), nil},
	{actions.AirArmy, Everywhere, "select.no_air", armyThatGoesBy(rules.Flying), nil},
	{actions.AllIdleEngineers, Everywhere, "refusal.no_idle_engineer", nil, (*selector).idleEngineers},
	{actions.AllIdleFactories, Everywhere, "refusal.no_idle_factory", nil, (*selector).idleFactories},
	{actions.AllFactories, Everywhere, "select.no_factory", (*rules.Unit).IsFactory, nil},

	{actions.Builders, OnScreen, "select.none_on_screen", builder.playedBy, nil},
	{actions.DirectFire, OnScreen, "select.none_on_screen", directFire.playedBy, nil},
	{actions.Artillery, OnScreen, "select.none_on_screen", artillery.playedBy, nil},
	{actions.AntiAir, OnScreen, "select.none_on_screen", antiAir.playedBy, nil},
	{actions.Interceptors, OnScreen, "select.none_on_screen", interceptor.playedBy, nil},
	{actions.Bombers, OnScreen, "select.none_on_screen", bomber.playedBy, nil},
	{actions.Scouts, OnScreen, "select.none_on_screen", scout.playedBy, nil},

	{actions.Damaged, FromSelection, "select.none_damaged", nil, (*selector).damaged},
	{actions.Half, FromSelection, "select.no_half", nil, (*selector).half},
	{actions.TheRest, FromSelection, "select.no_rest", nil, (*selector).theRest},
	{actions.AllTiers, FromSelection, "refusal.no_selection", nil, (*selector).allTiers},
}

// selectBy carries out an action, if it is one of the ways.
// The second time in a row, one that looks everywhere centres on what it has found.
func (s *selector) selectBy(action actions.Action) {
	i := slices.IndexFunc(Ways, func(w Way) bool { return w.Action == action })
	if i < 0 {
		return
	}
	way := &Ways[i]
	found := s.foundBy(way)
	switch {
	case len(found) == 0:
		s.out.refuse(way.ifNone)
	case action == actions.Half: // adding it to the whole would do nothing
		s.replace(found)
	default:
		s.choose(found)
	}
	if len(found) > 0 && way.Scope == Everywhere && s.input.repeated(action, 0, DoubleTime) {
		s.out.look(s.known.medoid(sortedBySlot(found)))
	}
}

func (s *selector) foundBy(way *Way) []order.UnitID {
	if way.find != nil {
		return way.find(s)
	}
	var ids []order.UnitID
	for u := range s.unitsOf(way.types, way.Scope) {
		ids = append(ids, u.ID)
	}
	return ids
}

// Counts returns how many units each of the [Ways] would select. It is good until the next input or frame.
func (s *selector) Counts() []int {
	if now := (countsKey{s.known.revision, s.input.Screen, s.input.adds()}); now != s.counted {
		s.counted, s.counts = now, s.counts[:0]
		for i := range Ways {
			s.counts = append(s.counts, s.count(&Ways[i]))
		}
	}
	return s.counts
}

// countsKey is all that the counts depend on.
type countsKey struct {
	revision int
	screen   Area
	adds     bool
}

func (s *selector) count(way *Way) (n int) {
	switch {
	case way.Action == actions.Half: // which need not be sorted out to be counted
		return sizeOfHalf(len(s.selection.those(anyUnit)))
	case way.find != nil:
		return len(way.find(s))
	}
	for range s.unitsOf(way.types, way.Scope) {
		n++
	}
	return n
}

// census is the player's own units by type, so that no way need walk through all of a match's.
// It leaves out those that are to move but are not finished.
type census struct {
	revision int // of the knowledge that it was made from
	byType   [rules.MaxTypes + 1][]*view.Unit
}

func (c *census) update(k *knowledge) {
	if c.revision == k.revision {
		return
	}
	c.revision = k.revision
	for i := range c.byType {
		c.byType[i] = c.byType[i][:0]
	}
	for i := range k.frame.Units {
		u := &k.frame.Units[i]
		if k.finds(u.Owner) && (u.Built == view.Full || k.rules.Type(u.Type).IsBuilding()) {
			c.byType[u.Type] = append(c.byType[u.Type], u)
		}
	}
}

// unitsOf yields the player's own units of some types, type by type.
func (s *selector) unitsOf(wanted func(*rules.Unit) bool, scope Scope) iter.Seq[*view.Unit] {
	return func(yield func(*view.Unit) bool) {
		s.census.update(s.known)
		for _, units := range &s.census.byType {
			if len(units) == 0 || !wanted(s.known.rules.Type(units[0].Type)) {
				continue
			}
			for _, u := range units {
				if (scope != OnScreen || s.input.Screen.touches(u.Pos, 0)) && !yield(u) {
					return
				}
			}
		}
	}
}

func (s *selector) idleEngineers() []order.UnitID { return s.selection.Idle() }

func (s *selector) idleFactories() []order.UnitID { return s.selection.IdleFactories() }

// allTiers finds the units of the selected types, and of their like in other tiers.
func (s *selector) allTiers() []order.UnitID {
	r, selected := s.known.rules, s.typesOf(s.selection.those(anyUnit))
	related := func(t *rules.Unit) bool {
		return slices.ContainsFunc(selected, func(kind rules.TypeID) bool { return sameLine(r, r.Type(kind), t) })
	}
	return s.foundBy(&Way{types: related})
}

// typesOf returns the types among units that rise by slot.
func (s *shared) typesOf(ids []order.UnitID) (types []rules.TypeID) {
	var seen [rules.MaxTypes + 1]bool
	for u := range s.known.frame.UnitsOf(ids) {
		if !seen[u.Type] {
			seen[u.Type] = true
			types = append(types, u.Type)
		}
	}
	return types
}

// toggleWays opens or closes the list of the ways.
func (s *selector) toggleWays() { s.gesture.arm(aim{ways: !s.gesture.aim.ways}) }

// ListsWays reports whether that is open.
func (s *selector) ListsWays() bool { return s.gesture.aim.ways }

// What a player has before a list of the ways is of use.
const (
	manyUnits     = 15 // that move
	manyFactories = 4
)

// HasMany reports whether the player has more than clicks and boxes handle with ease.
func (s *selector) HasMany() bool {
	s.census.update(s.known)
	var units, factories int
	for i := range s.known.rules.Units {
		t, count := &s.known.rules.Units[i], len(s.census.byType[i+1])
		if t.IsFactory() {
			factories += count
		} else if !t.IsBuilding() {
			units += count
		}
	}
	return units >= manyUnits || factories >= manyFactories
}
