package hud

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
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
	lessonArmy       = 35 // tanks: a commander beats 25, and now and then 30
	// nearEnemy is how far from the enemy a goal may be and still count as an attack. The minimap is coarse.
	nearEnemy = 12 * fixed.Cell
)

// showsAll reports whether the view is zoomed out as far as it goes, where it can no longer move.
func (t *Tutorial) showsAll(s *Situation) bool {
	return s.shows(fixed.Vec{}) && s.shows(t.field.Size())
}

func (t *Tutorial) pan(h *Hint) bool {
	how := t.howToPan()
	h.Title = lang.Text("lesson.pan_title")
	h.Text = t.tell(lang.Text("lesson.pan", msg.Text("How", how)), Sentences(how, lang.Text("lesson.pan_exact")))
	if t.showsAll(&t.now) {
		h.Text = t.now.sayZoom("lesson.zoom_first", "lesson.zoom_first_ctrl", "lesson.zoom_first_touch")
	}
	return t.panned >= lessonPan
}

func (t *Tutorial) howToPan() string {
	switch c := t.now.Controls; {
	case c.ScrollPans && c.Pan != "":
		return c.say("lesson.swipe_or_keys", "lesson.drag_touch", msg.Text("Keys", c.Pan))
	case c.ScrollPans:
		return c.say("lesson.swipe_or_arrows", "lesson.drag_touch")
	case c.Pan != "":
		return c.say("lesson.keys_or_drag", "lesson.drag_touch", msg.Text("Keys", c.Pan))
	}
	return t.now.say("lesson.arrows_or_drag", "lesson.drag_touch")
}

func (t *Tutorial) zoom(h *Hint) bool {
	now, wasOut := &t.now, t.showsAll(&t.began)
	usual := now.sayZoom("lesson.zoom_out", "lesson.zoom_out_ctrl", "lesson.zoom_out_touch")
	exact := now.sayZoom("lesson.zoom_out_exact", "lesson.zoom_out_exact_ctrl", "lesson.zoom_out_exact_touch")
	if wasOut {
		usual = now.sayZoom("lesson.zoom_in", "lesson.zoom_in_ctrl", "lesson.zoom_in_touch")
		exact = now.sayZoom("lesson.zoom_in_exact", "lesson.zoom_in_exact_ctrl", "lesson.zoom_in_exact_touch")
	}
	h.Title, h.Text = lang.Text("lesson.zoom_title"), t.tell(usual, exact)
	return now.Zoom*lessonZoom <= t.began.Zoom || now.Zoom >= t.began.Zoom*lessonZoom || t.showsAll(now) != wasOut
}

func (t *Tutorial) comeBack(h *Hint) bool {
	now, commander := &t.now, t.selected(t.is(t.rules.Commander))
	h.Title, h.Action = lang.Text("lesson.back_title"), actions.Commander
	usual := now.say("lesson.back", "lesson.back_touch")
	if commander != nil && now.shows(commander.Pos) {
		usual = now.say("lesson.closer", "lesson.closer_touch")
	}
	h.Text = t.tell(usual, now.say("lesson.back_exact", "lesson.back_exact_touch"))
	return commander != nil && now.Zoom >= closeZoom && now.shows(commander.Pos)
}

func (t *Tutorial) claimMass(h *Hint) bool {
	h.Title, h.Spots = lang.Text("hint.mass_title"), true
	h.Goal = goal("lesson.extractors", t.has.count(isExtractor, finished), lessonExtractors)
	return t.build(h, project{
		is: isExtractor, want: lessonExtractors,
		why: lang.Text("lesson.mass_why"), meanwhile: lang.Text("lesson.mass_meanwhile"),
	})
}

func (t *Tutorial) makeEnergy(h *Hint) bool {
	h.Title = lang.Text("hint.energy_title")
	h.Goal = goal("lesson.generators", t.has.count(isGenerator, finished), wantedGenerators)
	return t.build(h, project{
		is: isGenerator, want: wantedGenerators,
		why: lang.Text("lesson.energy_why"), meanwhile: lang.Text("lesson.energy_meanwhile"),
	})
}

func (t *Tutorial) buildFactory(h *Hint) bool {
	h.Title = lang.Text("hint.factory_title")
	return t.build(h, t.factory(lang.Text("lesson.factory_why")))
}

func (t *Tutorial) factory(why string) project {
	tank := t.rules.Find("tank")
	return project{
		is: func(kind *rules.Unit) bool { return slices.Contains(kind.Builds, tank) }, want: 1, why: why,
		meanwhile: t.now.say("lesson.factory_meanwhile", "lesson.factory_meanwhile_touch"),
	}
}

func (t *Tutorial) trainEngineer(h *Hint) bool {
	h.Title = lang.Text("lesson.engineer_title")
	return t.train(h, "engineer", t.now.say("lesson.engineer", "lesson.engineer_touch"))
}

func (t *Tutorial) expand(h *Hint) bool {
	h.Title = lang.Text("lesson.expand_title")
	h.Goal = goal("lesson.extractors", t.has.count(isExtractor, finished), lessonExtractors+1)
	return t.build(h, project{
		is: isExtractor, want: lessonExtractors + 1, by: owned(t.frame, t.is(t.rules.Find("engineer"))),
		why:       lang.Text("lesson.expand_why"),
		meanwhile: t.now.say("lesson.expand_meanwhile", "lesson.expand_meanwhile_touch"),
	})
}

func (t *Tutorial) trainScout(h *Hint) bool {
	h.Title = lang.Text("lesson.raider_title")
	return t.found || t.train(h, "raider", t.now.say("lesson.raider", "lesson.raider_touch"))
}

func (t *Tutorial) scout(h *Hint) bool {
	now, raider := &t.now, t.rules.Find("raider")
	h.Title = lang.Text("lesson.scout_title")
	switch scout := cmp.Or(owned(t.frame, t.is(raider)), owned(t.frame, t.fights)); {
	case scout == nil:
		t.train(h, "raider", now.say("lesson.scout_lost", "lesson.scout_lost_touch"))
	case owned(t.frame, t.advances) != nil:
		t.working, h.Text = true, lang.Text("lesson.scouting")
		h.mark(t.enemy)
	case t.selected(t.fights) == nil && t.stuck():
		h.Text, h.Action = now.say("lesson.select_scout_exact", "lesson.select_scout_exact_touch"), actions.WholeArmy
	case t.selected(t.fights) == nil:
		h.Text = now.say("lesson.select_scout", "lesson.select_scout_touch")
		h.mark(scout.Pos)
	default:
		exact := now.say("lesson.scout_exact", "lesson.scout_exact_touch")
		h.Text = t.tell(now.say("lesson.scout", "lesson.scout_touch"), exact)
		h.mark(t.enemy)
	}
	return t.found
}

func (t *Tutorial) raiseArmy(h *Hint) bool {
	now, army := &t.now, t.has.count(fightsOnLand, finished)
	h.Title, h.Goal = lang.Text("hint.army_title"), goal("lesson.army_size", army, lessonArmy)
	how := now.say("lesson.army", "lesson.army_touch", now.key())
	if t.supply(h, t.rules.Find("tank"), lessonArmy-army, how) {
		h.Text, h.Action = now.say("lesson.assist", "lesson.assist_touch"), actions.Commander
	}
	return army >= lessonArmy
}

func (t *Tutorial) attack(h *Hint) bool {
	now, army := &t.now, t.has.count(fightsOnLand, finished)
	holdsFire := func(u *view.Unit) bool { return t.fights(u) && u.Switches.Has(order.HoldingFire) }
	h.Title = lang.Text("lesson.win_title")
	switch {
	case t.selected(holdsFire) != nil:
		h.Text, h.Action = now.say("lesson.holding_fire", "lesson.holding_fire_touch"), actions.Of(order.HoldFire)
	case owned(t.frame, t.advances) != nil:
		t.working, h.Text = true, lang.Text("lesson.advancing")
		h.mark(t.enemy)
	case army < lessonArmy/2:
		h.Goal = goal("lesson.army_size", army, lessonArmy/2)
		how := now.say("lesson.reinforce", "lesson.reinforce_touch", now.key())
		if t.supply(h, t.rules.Find("tank"), lessonArmy-army, how) {
			h.Text = lang.Text("lesson.reinforcing")
		}
	case 2*t.countSelected(t.fights) <= army:
		exact := now.say("lesson.select_army_exact", "lesson.select_army_exact_touch")
		h.Text, h.Action = t.tell(now.say("lesson.select_army", "lesson.select_army_touch"), exact), actions.WholeArmy
		h.mark(t.enemy)
	default:
		exact := now.say("lesson.attack_exact", "lesson.attack_exact_touch")
		h.Text, h.Action = t.tell(now.say("lesson.attack", "lesson.attack_touch"), exact), actions.Of(order.AttackMove)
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

func goal(code msg.Code, have, want int) string {
	return lang.Text(code, msg.Int("Have", min(have, want)), msg.Int("Want", want))
}
