package control

import (
	"cmp"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// confirmTime is how long the question about destroying the commander stands.
const confirmTime = 3 * time.Second

// orders decides what a command or a click means for the selection, and gives it.
type orders struct {
	*shared
	placement *placement
}

// Order is a press of a command's key or tile. It flips a switch, gives a command
// that needs no target, or starts aiming one that does.
func (o *orders) Order(kind order.Kind) {
	switch {
	case !o.selection.Can(kind):
		o.out.refuse(o.inability(kind))
	case kind.IsOrder():
		o.gesture.arm(aim{kind: kind})
	case kind == order.SelfDestruct && !o.selection.On(kind) && o.needsConfirming():
		o.out.refuse(o.commanderWarning())
	default:
		o.gesture.Disarm()
		on := kind.Spec().Switch != 0 && !o.selection.On(kind)
		o.out.send(order.Command{Kind: kind, Units: o.selection.those(among(kind.Spec().Heeds)), On: on})
	}
}

// needsConfirming reports whether a self-destruct would take the commander, and was not asked for just before.
func (o *orders) needsConfirming() bool {
	return o.selection.some(o.known.isCommander) && !o.input.repeated(KeyOf(order.SelfDestruct), 0, confirmTime)
}

func (o *orders) commanderWarning() msg.Code {
	if o.known.frame.Annihilation {
		return "refusal.commander_is_unique"
	}
	return "refusal.commander_ends_match"
}

// inability says why no selected unit takes a kind of command.
func (o *orders) inability(kind order.Kind) msg.Code {
	if !o.selection.some(anyUnit) {
		return "refusal.no_selection"
	}
	switch kind.Spec().Heeds {
	case order.Armed:
		return "refusal.unarmed"
	case order.Builders:
		return "refusal.no_builder"
	case order.Workers:
		return "refusal.no_worker"
	case order.Factories:
		return "refusal.no_factory"
	case order.Unfinished:
		return "refusal.all_finished"
	case order.Finished:
		return "refusal.unfinished"
	default:
		return "refusal.cannot_move"
	}
}

// Orders returns the commands that the selection takes, first those that it is given most. So that none changes its
// place, it has also those that come and go with a queue or the end of a construction: ask [Controller.Can].
func (o *orders) Orders() []order.Kind {
	var first []order.Kind
	switch {
	case o.selection.some(isFighter):
		first = []order.Kind{order.AttackMove, order.Stop, order.Move, order.Patrol}
	case o.selection.some(isBuilder):
		first = []order.Kind{order.Stop, order.Guard, order.Reclaim, order.Repair}
	default:
		first = []order.Kind{order.Repeat, order.Pause, order.Cancel}
	}
	for _, command := range commands.All {
		if command.Kind != order.Cancel && !slices.Contains(first, command.Kind) {
			first = append(first, command.Kind)
		}
	}
	if !slices.Contains(first, order.Cancel) {
		first = append(first, order.Cancel)
	}
	hasBuilding := o.selection.some(func(u *view.Unit, t *rules.Unit) bool { return !isMobile(u, t) })
	return slices.DeleteFunc(first, func(kind order.Kind) bool {
		keepsPlace := kind == order.SelfDestruct || kind == order.Cancel && hasBuilding
		return !keepsPlace && !o.selection.Can(kind)
	})
}

// Cursor tells what a click would do: with an order aimed the left one, and otherwise the right one.
// If it would be refused, why says so.
func (o *orders) Cursor() (kind order.Kind, why string) {
	switch {
	case o.input.Pointer.Covered && !o.gesture.drag.active, o.gesture.aim.ping:
		return order.None, ""
	case o.gesture.aim.kind != order.None:
		return o.gesture.aim.kind, lang.Text(o.objection())
	case o.gesture.drag.moved:
		return order.None, ""
	}
	kind, _ = o.obvious(o.gesture.subject())
	return kind, ""
}

// march sends the selection to the gesture's place, or spreads it along the gesture's line.
func (o *orders) march(kind order.Kind) {
	from, to := o.gesture.span()
	command := order.Command{Kind: kind, Units: o.selection.those(among(kind.Spec().Heeds)), Pos: to}
	if o.gesture.drag.moved && len(command.Units) > 1 {
		command.Line = true
		command.Pos, command.End = from, to
		o.out.mark(kind, to)
	}
	o.out.give(command)
}

// obvious returns what a right click means, and for Build what to build.
func (o *orders) obvious(p Pointer) (order.Kind, rules.TypeID) {
	t := o.known.target(p.Unit)
	other := t.friend != nil && !o.selection.isSelected(t.id)
	onlyBuilders := o.selection.some(isBuilder) && !o.selection.some(isFighter)
	switch {
	case t.enemy && o.selection.some(hits(t.layer)):
		return order.Attack, 0
	case !o.selection.Can(order.Move):
		return order.None, 0
	case other && o.selection.some(isBuilder) && o.known.needsRepair(t.friend):
		return order.Repair, 0
	case other && o.selection.some(isMobile) && (onlyBuilders || !o.known.rules.Type(t.friend.Type).IsBuilding()):
		return order.Guard, 0
	case other && !o.selection.some(isMobile) && o.known.rules.Type(t.friend.Type).IsFactory():
		return order.Guard, 0 // so that new engineers assist it
	case onlyBuilders && (t.id == 0 || t.friend != nil && !other): // a builder may stand on the very spot
		if extractor := o.placement.extractorFor(p.At); extractor != rules.NoType {
			return order.Build, extractor
		}
		if p.Wreck != 0 {
			return order.Reclaim, 0
		}
	}
	return order.Move, 0
}

// obey carries out a right click.
func (o *orders) obey(p Pointer) {
	switch kind, build := o.obvious(p); kind {
	case order.None:
		if o.selection.some(anyUnit) {
			o.out.refuse(o.inability(order.Move))
		}
	case order.Move:
		o.march(kind)
	case order.Build:
		o.placement.build(build)
	default:
		o.direct(kind, p)
	}
}

// direct gives an order about one unit or wreck. Fighters that cannot take part come along all the same.
func (o *orders) direct(kind order.Kind, p Pointer) {
	t := o.known.target(p.Unit)
	able, along := among(kind.Spec().Heeds), order.Guard
	command := order.Command{Kind: kind, Target: t.id, Pos: t.pos}
	switch targets := kind.Spec().Targets; {
	case targets.Has(order.Enemy):
		able, along = hits(t.layer), order.AttackMove
	case targets.Has(order.Wreck):
		command = order.Command{Kind: kind, Wreck: p.Wreck, Pos: o.known.field.Clamp(p.At)}
		along = order.Move
	}
	takesPart := func(u *view.Unit, of *rules.Unit) bool { return able(u, of) && u.ID != command.Target }
	command.Units = o.selection.those(takesPart)
	o.out.give(command)

	escort := order.Command{Kind: along, Pos: command.Pos, Queue: o.input.queues()}
	if along == order.Guard {
		escort.Target = t.id
	}
	escort.Units = o.selection.those(func(u *view.Unit, of *rules.Unit) bool { return !able(u, of) && isFighter(u, of) })
	o.out.send(escort)
}

// objection returns why the aimed order cannot be given as things stand, or "".
func (o *orders) objection() msg.Code {
	p, kind := o.gesture.subject(), o.gesture.aim.kind
	targets := kind.Spec().Targets
	switch t := o.known.target(p.Unit); {
	case targets.Has(order.Site):
		return o.placement.objectionToSites(o.gesture.aim.build)
	case targets.Has(order.Enemy) && t.enemy && !o.selection.some(hits(t.layer)):
		return "objection.cannot_hit"
	case targets.Has(order.Ground) && !t.enemy && !o.selection.some(hits(rules.Surface)):
		return "objection.needs_aircraft"
	case targets == order.Friend && (t.friend == nil || len(o.selection.ids) == 1 && o.selection.ids[0] == t.id):
		return "objection.needs_friend"
	case kind == order.Repair && !o.gesture.drag.moved && !o.known.needsRepair(t.friend):
		return "objection.needs_damage"
	case targets.Has(order.Wreck) && !o.gesture.drag.moved && p.Wreck == 0:
		return "objection.needs_wreck"
	}
	return ""
}

// fire gives the aimed order, and reports whether it could.
func (o *orders) fire() bool {
	if why := o.objection(); why != "" {
		o.out.refuse("refusal.objection", msg.Part("Objection", why.Message()))
		return false
	}
	kind, p := o.gesture.aim.kind, o.gesture.subject()
	from, to := o.gesture.span()
	targets := kind.Spec().Targets
	switch t := o.known.target(p.Unit); {
	case targets.Has(order.Site):
		o.placement.build(o.gesture.aim.build)
	case kind == order.AttackMove && !o.gesture.drag.moved && t.enemy && o.selection.some(hits(t.layer)):
		o.direct(order.Attack, p)
	case targets.Has(order.Formation):
		o.march(kind)
	case targets.Has(order.Ground) && !t.enemy:
		o.out.give(order.Command{Kind: kind, Units: o.selection.those(hits(rules.Surface)), Pos: from})
	case o.gesture.drag.moved && targets.Has(order.Area):
		radius := max(to.Sub(from).Len(), fixed.Cell)
		o.out.give(order.Command{Kind: kind, Units: o.selection.those(among(kind.Spec().Heeds)), Pos: from, Radius: radius})
	default:
		o.direct(kind, p)
	}
	return true
}

// shiftCount is how many units a press with Shift adds to a queue, or takes off it.
const shiftCount = 5

// production is the build grid, and the queues of the selected buildings.
type production struct {
	*shared

	page int
}

// Pages returns the page that the build grid shows, from 0, and how many it has.
func (p *production) Pages() (page, pages int) {
	pages = max(1, (len(p.selection.Menu())+GridSize-1)/GridSize)
	return p.page % pages, pages
}

// TurnPage shows the build grid's next page.
func (p *production) TurnPage() { p.page++ }

// Grid returns the tiles of the build grid, in the order of [GridKeys].
func (p *production) Grid() []rules.TypeID {
	page, _ := p.Pages()
	rest := p.selection.Menu()[page*GridSize:]
	return rest[:min(len(rest), GridSize)]
}

// tileOf returns what the build grid has under a key, or NoType.
func (p *production) tileOf(key Key) rules.TypeID {
	keys := GridKeys()
	if i, tiles := slices.Index(keys[:], key), p.Grid(); i >= 0 && i < len(tiles) {
		return tiles[i]
	}
	return rules.NoType
}

// Choose is a press of a tile of the build grid. For builders it picks up the
// ghost. For factories it adds to their queues, or takes off them.
func (p *production) Choose(kind rules.TypeID, add bool) {
	if !p.selection.some(isBuilder) {
		p.Produce(kind, add)
	} else if add {
		p.gesture.arm(aim{kind: order.Build, build: kind})
	}
}

// Produce adds a unit to the queue of each selected factory that makes it, or takes one off. Shift makes it five.
func (p *production) Produce(kind rules.TypeID, add bool) {
	command := order.Command{Kind: order.Produce, Type: kind, Count: 1}
	if p.input.queues() {
		command.Count = shiftCount
	}
	able := func(_ *view.Unit, t *rules.Unit) bool { return t.IsFactory() && slices.Contains(t.Builds, kind) }
	if !add {
		able = func(u *view.Unit, _ *rules.Unit) bool { return p.known.queued(u, kind) > 0 }
		command.Count = -command.Count
	}
	command.Units = p.selection.those(able)
	p.out.send(command)
}

// Queued returns how many of a type the selected buildings have in their queues.
func (p *production) Queued(kind rules.TypeID) int32 {
	var count int32
	for u := range p.selection.examples() {
		count += p.known.queued(u, kind)
	}
	return count
}

// MayQueue reports whether any selected building has a queue, or can be given one.
func (p *production) MayQueue() bool {
	return p.selection.Can(order.Repeat) || p.NextUpgrade() != rules.NoType
}

// NextUpgrade returns the lowest upgrade that a selected building has, or NoType.
func (p *production) NextUpgrade() rules.TypeID {
	next := rules.NoType
	tier := func(id rules.TypeID) uint8 { return p.known.rules.Type(id).Tier }
	for _, t := range p.selection.examples() {
		if t.Upgrade != rules.NoType && (next == rules.NoType || tier(t.Upgrade) < tier(next)) {
			next = t.Upgrade
		}
	}
	return next
}

// Upgrade queues the [Controller.NextUpgrade] in the selected buildings that have it, or takes it back.
func (p *production) Upgrade(start bool) {
	next := p.NextUpgrade()
	if next == rules.NoType {
		return
	}
	if !start {
		p.Produce(next, false)
		return
	}
	ready := func(u *view.Unit, t *rules.Unit) bool { return t.Upgrade == next && p.known.queued(u, next) == 0 }
	p.out.send(order.Command{Kind: order.Produce, Type: next, Count: 1, Units: p.selection.those(ready)})
}

// Power returns the build power that would work on one unit of a type: all selected
// builders together, or else the best selected building that makes it.
func (p *production) Power(kind rules.TypeID) rules.Work {
	var together, best rules.Work
	for _, t := range p.selection.examples() {
		if t.IsBuilder() {
			together += t.BuildPower
		} else if t.Upgrade == kind || slices.Contains(t.Builds, kind) {
			best = max(best, t.BuildPower)
		}
	}
	return cmp.Or(best, together)
}
