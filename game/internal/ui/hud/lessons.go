package hud

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// What the tutorial asks for.
const (
	lessonPan        = 8 * fixed.Cell
	lessonZoom       = 1.6 // times out or in
	closeZoom        = 14  // points to a cell, from which a base can be worked on
	lessonExtractors = 3
	lessonArmy       = 30 // tanks: twenty are too few for a commander
	// nearEnemy is how far from the enemy a goal may be and still count as an attack. The minimap is coarse.
	nearEnemy = 12 * fixed.Cell
)

// showsAll reports whether the view is zoomed out as far as it goes, where it can no longer move.
func (t *Tutorial) showsAll(s *Situation) bool {
	return s.shows(fixed.Vec{}) && s.shows(t.field.Size())
}

func (t *Tutorial) pan(h *Hint) bool {
	now := &t.now
	h.Title = "Look around"
	t.tell(h, Words("The machine in the middle is your commander, and the red ring is the reach of its gun. ",
		"Nobody will attack you here, so take your time.\nTo move the view, ", now.panning(), "."),
		Words("To move the view, ", now.panning(), ". It stops at the edge of the map: if nothing moves, try the other way."))
	if t.showsAll(now) {
		h.Text = Words("The whole map shows, so the view has nowhere to move. First ", now.zooming(), " to zoom in.")
	}
	return t.panned >= lessonPan
}

func (t *Tutorial) zoom(h *Hint) bool {
	now, way := &t.now, "out, as far as the whole map"
	if t.showsAll(&t.began) {
		way = "in"
	}
	h.Title = "Zoom"
	t.tell(h, Words("To zoom ", way, ", ", now.zooming(), ". Dark ground is what none of your units can see."),
		Words(now.Say("Point at the ground, not at a panel. Then ", "Put two fingers on the ground, not on a panel. Then "),
			now.zooming(), " to zoom ", way, ". If nothing changes, try the other way."))
	return now.Zoom*lessonZoom <= t.began.Zoom || now.Zoom >= t.began.Zoom*lessonZoom || t.showsAll(now) != t.showsAll(&t.began)
}

func (t *Tutorial) comeBack(h *Hint) bool {
	now, commander := &t.now, t.selected(t.is(t.rules.Commander))
	h.Title, h.Commander = "Come back", true
	t.tell(h, Words(now.click(), " ", now.byMinimap("the star"), ". It selects your commander and takes you there."),
		Words(now.click(), " the flashing tile that says Commander, at the left of the screen. Then once more, to come close."))
	if commander != nil && now.shows(commander.Pos) && !t.stuck() {
		h.Text = Words(now.click(), " ", now.byMinimap("the star"), ". With your commander selected, it takes you close to it.")
	}
	return commander != nil && now.Zoom >= closeZoom && now.shows(commander.Pos)
}

func (t *Tutorial) claimMass(h *Hint) bool {
	h.Title, h.Spots = "Claim mass", true
	h.Goal = progress("Extractors", t.has.count(isExtractor, finished), lessonExtractors)
	return t.erect(h, project{
		is: isExtractor, want: lessonExtractors,
		why:       "Everything is built from mass. ",
		meanwhile: "The commander works through its queue. The gauge at the top shows your mass, and how fast it comes in.",
	})
}

func (t *Tutorial) makeEnergy(h *Hint) bool {
	h.Title, h.Goal = "Make energy", progress("Generators", t.has.count(isGenerator, finished), wantedGenerators)
	return t.erect(h, project{
		is: isGenerator, want: wantedGenerators,
		why:       "Building takes energy too. ",
		meanwhile: "Building pays as it goes. If mass or energy runs out, nothing is lost: all work only slows down.",
	})
}

func (t *Tutorial) buildFactory(h *Hint) bool {
	h.Title = "Build a factory"
	return t.erect(h, t.factory("Units leave a factory to the south, so keep that side clear. "))
}

func (t *Tutorial) factory(why string) project {
	tank := t.rules.Find("tank")
	return project{
		is: func(kind *rules.Unit) bool { return slices.Contains(kind.Builds, tank) }, want: 1, why: why,
		meanwhile: Words("While the factory rises, ", t.now.Say("point at", "rest a finger on"),
			" the tiles below. Each tells what it costs and what it is for."),
	}
}

func (t *Tutorial) trainEngineer(h *Hint) bool {
	h.Title = "Train an engineer"
	return t.train(h, "engineer", Words(t.now.click(), " the engineer in the grid. It builds all that the commander does."))
}

func (t *Tutorial) expand(h *Hint) bool {
	h.Title, h.Goal = "Expand", progress("Extractors", t.has.count(isExtractor, finished), lessonExtractors+1)
	return t.erect(h, project{
		is: isExtractor, want: lessonExtractors + 1, by: t.owned(t.is(t.rules.Find("engineer"))),
		why:       "Whoever holds more spots builds the larger army. ",
		meanwhile: Words("It is on its way. ", t.now.byMinimap("The spanner"), " counts your idle engineers."),
	})
}

func (t *Tutorial) trainScout(h *Hint) bool {
	h.Title = "Train a scout"
	how := Words(t.now.click(), " the raider in the grid. It is fast and cheap, which makes it a good scout.")
	return t.found || t.train(h, "raider", how)
}

func (t *Tutorial) scout(h *Hint) bool {
	now, raider := &t.now, t.rules.Find("raider")
	h.Title = "Find the enemy"
	switch scout := cmp.Or(t.owned(t.is(raider)), t.owned(t.fights)); {
	case scout == nil:
		t.train(h, "raider", Words("You have no scout left. ", now.click(), " the raider in the grid for another."))
	case t.owned(t.advances) != nil:
		t.working, h.Text = true, "Your scout is on its way. While it drives, queue tanks in the factory."
		h.mark(t.enemy)
	case t.selected(t.fights) == nil && t.stuck():
		h.Text, h.Army = Words(now.click(), " ", now.byMinimap("the tile Army"), ", which selects your scout."), true
	case t.selected(t.fights) == nil:
		h.Text = Words(now.click(), " your scout, which is marked.")
		h.mark(scout.Pos)
	default:
		t.tell(h, now.Say("Right-click the mark on the minimap.", "Hold the mark on the minimap, and let go."),
			Words(t.showMe(), now.Say(", then right-click", ", then tap"), " the mark on the ground. ", t.withoutQueue()))
		h.mark(t.enemy)
	}
	return t.found
}

func (t *Tutorial) raiseArmy(h *Hint) bool {
	now, army := &t.now, t.has.count(fightsOnLand, finished)
	h.Title, h.Goal = "Raise an army", progress("Army", army, lessonArmy)
	how := Words("Their commander stands where your scout went, and it takes an army to beat it.\n",
		now.inFives(), " the tank six times, for five each.")
	if t.supply(h, t.rules.Find("tank"), lessonArmy-army, how) {
		h.Commander = true
		h.Text = Words("Mass that is not spent is wasted. Select the commander and ", now.secondClick(),
			" the factory, so that it helps, or build a second one.\nThe menu can also speed the whole game up.")
	}
	return army >= lessonArmy
}

func (t *Tutorial) attack(h *Hint) bool {
	const warning = " Keep your own commander away: theirs explodes."
	now, army := &t.now, t.has.count(fightsOnLand, finished)
	holdsFire := func(u *view.Unit) bool { return t.fights(u) && u.Switches.Has(order.HoldingFire) }
	h.Title = "Win"
	switch {
	case t.selected(holdsFire) != nil:
		h.Text, h.Order = Words("Your units are told not to shoot. ", now.click(), " Hold fire until it is no longer lit."), order.HoldFire
	case t.owned(t.advances) != nil:
		t.working, h.Text = true, Words("Your army is on its way, and fights by itself.", warning)
		h.mark(t.enemy)
	case army < lessonArmy/2:
		h.Goal = progress("Army", army, lessonArmy/2)
		how := Words("Too few are left, but their commander stays hurt. ", now.inFives(), " the tank for more.")
		if t.supply(h, t.rules.Find("tank"), lessonArmy-army, how) {
			h.Text = "More tanks are on their way. Send them together."
		}
	case 2*t.countSelected(t.fights) <= army:
		h.Army = true
		t.tell(h, Words(now.Say("Drag a box around your army, or click ", "Hold, then drag a box around your army, or tap "),
			now.byMinimap("Army"), "."), Words(now.click(), " the flashing tile that says Army, at the left of the screen."))
		h.mark(t.enemy)
	default:
		h.Order = order.AttackMove
		t.tell(h, Words(now.click(), " Advance, then the mark on the minimap.", warning),
			Words(t.showMe(), ", then Advance, then the mark on the ground. ", t.withoutQueue()))
		h.mark(t.enemy)
	}
	return false
}

// fightsOnLand leaves out anti-air, which is of no use against a commander.
func fightsOnLand(t *rules.Unit) bool { return isFighter(t) && t.Hits(rules.Surface) }

func (t *Tutorial) fights(u *view.Unit) bool { return fightsOnLand(t.rules.Type(u.Type)) }

// advances reports whether a unit is a fighter on its way to the enemy.
func (t *Tutorial) advances(u *view.Unit) bool {
	orders := t.frame.OrdersOf(u)
	return t.fights(u) && len(orders) > 0 && !endless(orders[0]) && orders[0].Pos.Within(t.enemy, nearEnemy)
}

func progress(what string, have, want int) string {
	return Words(what, ": ", min(have, want), " of ", want)
}
