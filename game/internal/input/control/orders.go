package control

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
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
	production *production
	placement  *placement
	choices    *choices
	salvage    *salvage
}

// PressTile is a press of a command's tile. It opens or closes the command's list, or else does as the key does.
func (o *orders) PressTile(kind order.Kind) {
	switch choice := commands.Of(kind).Choice; {
	case choice == nil || choice.Listed == "" || !o.selection.Can(kind):
		o.Order(kind)
	case o.gesture.aim.list == kind:
		o.gesture.Disarm()
	default:
		o.gesture.arm(aim{list: kind})
	}
}

// Order is a press of a command's key. It flips a switch, steps through a choice,
// gives a command that needs no target, or starts aiming one that does.
func (o *orders) Order(kind order.Kind) {
	switch {
	case kind == order.Skip && o.production.OnlyBuildings():
		o.production.skipInHand()
	case !o.choices.Takes(kind):
		o.out.refuse(o.inability(kind))
	case commands.Of(kind).Choice != nil:
		o.choices.stepChoice(kind)
	case kind == order.Skip:
		if !o.skip() {
			o.out.refuse("queue.nothing_to_skip")
		}
	case kind.Spec().Targets != 0:
		o.gesture.arm(aim{kind: kind})
	case kind == order.SelfDestruct && !o.selection.On(kind) && o.needsConfirming():
		o.out.refuse(o.commanderWarning())
	default:
		o.gesture.Disarm()
		on := kind.Spec().Switch != 0 && !o.selection.On(kind)
		o.out.send(order.Command{Kind: kind, Units: o.selection.those(o.known.heeds(kind)), On: on})
	}
}

// needsConfirming reports whether a self-destruct would take the commander, and was not asked for just before.
func (o *orders) needsConfirming() bool {
	own := func(u *view.Unit, t *rules.Unit) bool {
		return o.known.isCommander(u, t) && u.Owner == o.known.frame.Seat
	}
	return o.selection.some(own) &&
		!o.input.repeated(actions.Of(order.SelfDestruct), 0, confirmTime)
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
	if spec := kind.Spec(); spec.OwnerOnly && o.selection.some(among(spec.Heeds)) {
		return "sharing.owner_only"
	}
	switch kind.Spec().Heeds {
	case order.Armed, order.Fighters:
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
	case o.input.Pointer.Covered && !o.gesture.drag.active, o.gesture.aim.ping, o.gesture.aim.lists():
		return order.None, ""
	case o.gesture.aim.kind != order.None:
		return o.gesture.aim.kind, lang.Text(o.objection())
	case o.gesture.drag.moved:
		return order.None, ""
	}
	kind, _ = o.obvious(o.gesture.subject())
	return kind, ""
}

// marchCommand sends the selection to the gesture's place, or spreads it along the gesture's curve.
func (o *orders) marchCommand(kind order.Kind) order.Command {
	command := o.out.queued(order.Command{Kind: kind, Units: o.selection.those(among(kind.Spec().Heeds))})
	_, command.Pos = o.gesture.span()
	if !o.gesture.drag.moved || len(command.Units) < 2 {
		return command
	}
	curve := o.gesture.curve()
	last := len(curve) - 1
	command.Line = true
	command.Pos, command.End = curve[0], curve[last]
	if last > 1 {
		command.Bends = curve[1:last]
	}
	return command
}

func (o *orders) march(kind order.Kind) {
	command := o.marchCommand(kind)
	if command.Line {
		o.out.mark(kind, command.End)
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
	case other && !o.selection.some(isMobile) && among(order.Travellers)(t.friend, o.known.rules.Type(t.friend.Type)):
		return order.Guard, 0 // so that new units follow it, and new engineers assist a factory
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
	o.out.give(o.salvage.widen(command, p)...)

	escort := order.Command{Kind: along, Pos: command.Pos}
	if along == order.Guard {
		escort.Target = t.id
	}
	escort.Units = o.selection.those(func(u *view.Unit, of *rules.Unit) bool { return !able(u, of) && isFighter(u, of) })
	o.out.sendAlong(escort)
}

// objection returns why the aimed order cannot be given as things stand, or "".
func (o *orders) objection() msg.Code {
	p, kind := o.gesture.subject(), o.gesture.aim.kind
	targets := kind.Spec().Targets
	switch t := o.known.target(p.Unit); {
	case targets.Has(order.Site):
		return o.placement.objectionToSites(o.gesture.aim.build)
	case kind == order.CopyFactory:
		return o.production.objectionToModel(t)
	case kind == order.Attack && o.gesture.drag.moved:
		return ""
	case kind == order.SetTarget && !t.enemy && o.input.keeps(): // a miss must not clear those set so far
		return "objection.needs_enemy"
	case targets.Has(order.Enemy) && t.enemy && !o.selection.some(hits(t.layer)):
		return "objection.cannot_hit"
	case kind == order.Attack && !t.enemy && !o.selection.some(hits(rules.Surface)):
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
	case commands.Of(kind).Choice != nil:
		o.choices.placeChoice()
	case kind == order.SetTarget:
		o.setTarget(t)
	case kind == order.CopyFactory:
		o.production.copyFactory(t)
	case targets.Has(order.Formation):
		o.march(kind)
	case o.gesture.drag.moved && targets.Has(order.Area):
		radius := max(to.Sub(from).Len(), fixed.Cell)
		o.out.give(order.Command{Kind: kind, Units: o.selection.those(among(kind.Spec().Heeds)), Pos: from, Radius: radius})
	case targets.Has(order.Ground) && !t.enemy:
		o.out.give(order.Command{Kind: kind, Units: o.selection.those(hits(rules.Surface)), Pos: from})
	default:
		o.direct(kind, p)
	}
	return true
}

// setTarget sets an enemy as the target of those that can hit it. Anything else clears the targets.
func (o *orders) setTarget(t target) {
	if t.enemy {
		o.out.give(order.Command{Kind: order.SetTarget, Units: o.selection.those(hits(t.layer)), Target: t.id, Pos: t.pos})
		return
	}
	o.out.send(order.Command{Kind: order.SetTarget, Units: o.selection.those(among(order.Armed))})
}

// ClearsTargets reports whether a click would do that.
func (o *orders) ClearsTargets() bool {
	return o.gesture.aim.kind == order.SetTarget && !o.known.Hostile(o.gesture.subject().Unit)
}
