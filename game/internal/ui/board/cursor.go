package board

import (
	"cmp"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// showCursor paints beside the system's cursor, which has no lag, what a click would do and to what.
func (b *Board) showCursor(a *app.App) {
	u := a.UI
	if u.Modal() {
		return
	}
	if u.Pointing() {
		b.showHold(u)
		return
	}
	kind, why := b.Control.Cursor()
	aimed, _ := b.Control.Aim()
	label := cmp.Or(why, b.withInsertion(b.cursorLabel(a, kind, aimed), kind))
	if text, objection, editing := b.editLabel(a); editing {
		kind = order.None
		label, why = text, objection
	}
	if kind == order.Build && b.showSurvey(a) {
		a.Cursor = ebiten.CursorShapeCrosshair
		return
	}
	icon, colour := orderIcon(kind), orderColour(kind)
	if why != "" {
		icon, colour = widget.IconCross, widget.Bad
	}
	switch {
	case b.Control.AimsPing():
		label, a.Cursor = lang.Text("cursor.ping"), ebiten.CursorShapeCrosshair
	case aimed != order.None && kind != order.None:
		a.Cursor = ebiten.CursorShapeCrosshair
	case kind == order.Move:
		kind = order.None // the usual thing needs no sign
	}
	if kind == order.None && label == "" {
		return
	}

	style := widget.Small().In(kit.If(why != "", colour, widget.Ink))
	width := kit.If(kind != order.None, 26.0, 8)
	if label != "" {
		width += u.Width(label, style) + 10
	}
	u.Raise()
	tag, shown := b.marks.labels.placeTip(a, width, 26)
	if !shown {
		return
	}
	u.Fill(tag, 4, widget.Night.Fade(0.8))
	tag = tag.Inset(4, 4)
	if kind != order.None {
		u.Icon(tag.CutLeft(18, 0), icon, colour)
	}
	u.Text(tag, label, style.At(widget.Centre))
}

// showHold closes a ring around a resting finger, wide enough to be seen beside it.
func (b *Board) showHold(u *widget.UI) {
	const radius = 38
	switch g := u.Gesture(); {
	case !b.input.hand.Holding():
	case g.Kind == gesture.Press && g.Rested > 0.4:
		u.Ring(u.Pointer(), radius*(2-g.Rested), 2, widget.White.Fade(g.Rested-0.4))
	case g.Kind == gesture.Hold, g.Kind == gesture.Trace:
		u.Ring(u.Pointer(), radius+1.5, 6, widget.Night.Fade(0.5))
		u.Ring(u.Pointer(), radius, 3, widget.Accent)
	}
}

func (b *Board) cursorLabel(a *app.App, kind, aimed order.Kind) string {
	switch {
	case kind == order.None:
	case kind == order.Build:
		return b.siteLabel(a)
	case kind == order.Retreat:
		percent, _ := b.Control.Chosen(kind)
		return lang.Text("cursor.retreat", msg.Int("Percent", percent))
	case b.Control.ClearsTargets():
		return lang.Text("cursor.clear_targets")
	case aimed != order.None:
		return lang.Text(commands.Of(kind).Name)
	}
	unit := b.Frame().Unit(b.View.Overlay.Hover)
	if unit == nil || b.Control.Dragging() {
		return ""
	}
	label := b.Setup.Rules.Type(unit.Type).Name
	if unit.Owner != b.Seat {
		label = lang.Text("cursor.foreign_unit", msg.Text("Name", label), b.Player("Owner", unit.Owner))
	}
	if verb := b.verb(kind, unit); verb != "" {
		return lang.Text("cursor.action", msg.Text("Verb", verb), msg.Text("Unit", label))
	}
	return label
}

// siteLabel names the building under the pointer, and for a factory the key that turns it.
func (b *Board) siteLabel(a *app.App) string {
	sites := b.marks.given.Sites
	if len(sites) == 0 || sites[len(sites)-1].Planned {
		return ""
	}
	t := b.Setup.Rules.Type(sites[len(sites)-1].Type)
	if !t.IsFactory() {
		return t.Name
	}
	key := a.Keys.Name(actions.Of(order.TurnDoor))
	return lang.Text("cursor.factory", msg.Text("Name", t.Name), msg.Text("Key", key))
}

// verb says what a right click would have the selection do to a unit.
func (b *Board) verb(kind order.Kind, unit *view.Unit) string {
	builds := b.Setup.Rules.Type(unit.Type).BuildPower > 0 && b.Control.Can(order.Build)
	switch {
	case kind == order.Repair && unit.Built < view.Full:
		return lang.Text("cursor.help_to_build")
	case kind == order.Guard && b.Control.OnlyBuildings():
		return lang.Text("factories.rally_on")
	case kind == order.Guard && builds:
		return lang.Text("cursor.assist")
	case kind == order.Guard, kind == order.Repair, kind == order.Attack:
		return lang.Text(commands.Of(kind).Name)
	}
	return ""
}

// icons has those that the table of commands names. That table cannot import the widgets, which need a window.
var icons = map[string]widget.Icon{
	"move": widget.IconMove, "attack_move": widget.IconAttackMove, "patrol": widget.IconPatrol,
	"attack": widget.IconAttack, "guard": widget.IconGuard, "repair": widget.IconRepair,
	"reclaim": widget.IconReclaim, "stop": widget.IconStop, "hold_fire": widget.IconHoldFire,
	"pause": widget.IconPause, "repeat": widget.IconRepeat, "cross": widget.IconCross, "blast": widget.IconBlast,
	"flag": widget.IconFlag, "star": widget.IconStar, "clock": widget.IconClock, "warning": widget.IconWarning,
	"manoeuvre": widget.IconManoeuvre, "hold_position": widget.IconHoldPosition, "roam": widget.IconRoam,
	"retreat": widget.IconRetreat, "prefer": widget.IconPrefer, "set_target": widget.IconSetTarget,
	"door": widget.IconDoor, "army": widget.IconArmy, "artillery": widget.IconArtillery,
	"anti_air": widget.IconAntiAir, "turret": widget.IconTurret, "factory": widget.IconFactory,
	"priority": widget.IconPriority, "high": widget.IconHigh, "low": widget.IconLow, "copy": widget.IconCopy,
	"skip": widget.IconSkip,
}

// CommandIcon returns the icon that a command names.
func CommandIcon(command commands.Command) widget.Icon { return icons[command.Icon] }

func orderIcon(kind order.Kind) widget.Icon {
	if kind == order.Build {
		return widget.IconPlus
	}
	return CommandIcon(commands.Of(kind))
}

func orderColour(kind order.Kind) widget.Colour {
	switch kind {
	case order.Attack, order.AttackMove:
		return widget.Bad
	case order.Move, order.Reclaim:
		return widget.Good
	case order.Guard, order.Patrol:
		return widget.Energy
	case order.Retreat:
		return widget.Ink
	default:
		return widget.Accent
	}
}
