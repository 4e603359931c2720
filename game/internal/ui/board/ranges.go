package board

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	// wholeUpTo is how many may be selected for each to have rings of its own. More have one outline.
	wholeUpTo = 3
	// tracedPerTick is how many selected units add a tick between two tracings. Meanwhile the outline moves with them.
	tracedPerTick = 1000
	// farGun is the range from which a defence is outlined apart, for its ring would swallow those of all turrets.
	farGun = 40 * fixed.Cell
)

// ranges decides which ranges show, and keeps their outlines.
type ranges struct {
	*Board
	selected, placed rangeSet
	standing         rangeSet // what the side's buildings already cover, of what is being placed
	turrets, farGuns rangeSet // the enemy's

	gathered situation
	at       fixed.Tick // when that was
	tracing  bool
	// The selection and the tick, in the last frame of the interface.
	ids  []order.UnitID
	tick fixed.Tick
}

// situation is what the choice of ranges follows from, besides the selection and the frame.
type situation struct {
	level   store.Rings
	aim     order.Kind
	placing rangeKinds
	side    order.Seat
}

// fill hands the ranges to the battlefield. sites are the buildings under the pointer.
func (r *ranges) fill(a *app.App, sites []control.Range) {
	if a.Keys.Hit(actions.Rings) {
		a.Settings.Rings = after(store.RingLevels, a.Settings.Rings)
		r.announce(a, "reading.rings_are", kit.RingLevels[a.Settings.Rings])
	}
	now := situation{level: a.Settings.Rings, side: r.Followed, placing: r.gatherPlaced(sites)}
	now.aim, _ = r.Control.Aim()
	ids, tick := r.Control.Selection(), r.Frame().Tick
	due := !r.tracing && fixed.Abs(tick-r.at) > fixed.Tick(len(ids)/tracedPerTick)
	// What changes with a tick is mostly a death, which must not keep a long tracing from ending.
	picked := tick == r.tick && !slices.Equal(ids, r.ids)
	r.ids, r.tick = append(r.ids[:0], ids...), tick
	if due || picked || now != r.gathered {
		r.gathered, r.at = now, tick
		r.gatherBuildings(r.gatherSelected())
	}

	o := r.View.Overlay
	o.Ranges, r.tracing = o.Ranges[:0], false
	draw := func(set *rangeSet, look render.Range) { r.tracing = !set.draw(o, look) || r.tracing }
	draw(&r.standing, render.Range{Faint: true})
	draw(&r.farGuns, render.Range{Hostile: true})
	draw(&r.turrets, render.Range{Hostile: true})
	draw(&r.selected, render.Range{})
	draw(&r.placed, render.Range{})
}

// gatherPlaced returns the kinds of range that the sites have.
func (r *ranges) gatherPlaced(sites []control.Range) rangeKinds {
	r.placed.begin(r.Setup)
	for _, site := range sites {
		r.placed.add(0, site.Type, site.Pos, everyRange)
	}
	r.placed.trace(true)
	return r.placed.kinds()
}

// gatherSelected returns the layers in which the selection moves, and so can be shot at.
func (r *ranges) gatherSelected() (moving rules.Layers) {
	few := len(r.ids) <= wholeUpTo
	wanted := r.gathered.ofSelection(few)
	r.selected.begin(r.Setup)
	for u := range r.Frame().UnitsOf(r.ids) {
		r.selected.add(u.ID, u.Type, u.Pos, wanted)
		if kind := r.Setup.Rules.Type(u.Type); !kind.IsBuilding() {
			moving |= kind.Layer
		}
	}
	r.selected.trace(!few)
	return moving
}

// ofSelection returns the kinds of range that a selection shows.
func (s situation) ofSelection(few bool) rangeKinds {
	least := kit.If(few, only(render.LeastRange), 0) // a crowd's would show no place that is safe
	switch {
	case s.level == store.FewRings:
		return 0
	case s.level == store.AllRings:
		return everyRange&^only(render.LeastRange) | least
	case s.aim == order.Build, s.aim == order.Repair, s.aim == order.Reclaim:
		return only(render.BuildRange)
	case few:
		return everyRange &^ only(render.BuildRange)
	}
	return weaponRanges
}

// ofEnemy returns the kinds of range that enemy defences show, to a selection that moves in some layers.
func (s situation) ofEnemy(moving rules.Layers) (kinds rangeKinds) {
	switch {
	case s.level == store.FewRings:
		return 0
	case s.level == store.AllRings, s.aim != order.None && moving == 0: // as for a factory's rally point
		moving = rules.AllLayers
	case s.aim == order.Build:
		moving |= rules.Surface
	}
	if moving&rules.Surface != 0 {
		kinds |= only(render.SurfaceRange)
	}
	if moving&rules.Sky != 0 {
		kinds |= only(render.SkyRange)
	}
	return kinds
}

// gatherBuildings takes the finished ones that are seen or remembered.
func (r *ranges) gatherBuildings(moving rules.Layers) {
	f, types := r.Frame(), r.Setup.Rules
	hostile, friendly := r.gathered.ofEnemy(moving), r.gathered.placing&^only(render.LeastRange)
	if r.gathered.level == store.FewRings {
		friendly = 0
	}
	sets := [...]*rangeSet{&r.standing, &r.turrets, &r.farGuns}
	for _, set := range sets {
		set.begin(r.Setup)
	}
	add := func(owner order.Seat, id rules.TypeID, pos fixed.Vec) {
		far := types.Type(id).RangeAgainst(rules.AllLayers) >= farGun
		switch {
		case f.Players[owner].Team != f.Players[r.gathered.side].Team:
			kit.If(far, &r.farGuns, &r.turrets).add(0, id, pos, hostile)
		case !far:
			r.standing.add(0, id, pos, friendly)
		}
	}
	if hostile|friendly != 0 {
		for i := range f.Units {
			if u := &f.Units[i]; types.Type(u.Type).IsBuilding() && u.Built == view.Full {
				add(u.Owner, u.Type, u.Pos)
			}
		}
		for _, g := range f.Ghosts {
			if g.Built == view.Full {
				add(g.Owner, g.Type, g.Pos)
			}
		}
	}
	for _, set := range sets {
		set.trace(true)
	}
}
