package board

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// ShowCursor paints beside the system's cursor, which has no lag, what a click would do and to what.
func (b *Board) ShowCursor(a *app.App) {
	u := a.UI
	if u.Modal() {
		return
	}
	if u.Pointing() {
		b.showHold(a)
		return
	}
	kind, why := b.Control.Cursor()
	aimed, _ := b.Control.Aim()
	label, icon, colour := b.cursorLabel(kind, aimed), orderIcon(kind), orderColour(kind)
	if why != "" {
		label, icon, colour = why, widget.IconCross, widget.Bad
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
	tag := widget.Rect{X: u.Pointer().X + 16, Y: u.Pointer().Y + 16, W: kit.If(kind != order.None, 26.0, 8), H: 26}
	if label != "" {
		tag.W += u.Width(label, style) + 10
	}
	tag.X, tag.Y = min(tag.X, u.Window().W-tag.W), min(tag.Y, u.Window().H-tag.H)
	u.Raise()
	u.Fill(tag, 4, widget.Night.Fade(0.8))
	tag = tag.Inset(4, 4)
	if kind != order.None {
		u.Icon(tag.CutLeft(18, 0), icon, colour)
	}
	u.Text(tag, label, style.At(widget.Centre))
}

// showHold closes a ring around a resting finger, wide enough to be seen beside it.
func (b *Board) showHold(a *app.App) {
	const radius = 38
	u, g := a.UI, a.UI.Gesture()
	if !b.hand.Holding() {
		return
	}
	switch {
	case g.Kind == gesture.Press && g.Rested > 0.4:
		u.Ring(u.Pointer(), radius*(2-g.Rested), 2, widget.White.Fade(g.Rested-0.4))
	case g.Kind == gesture.Hold, g.Kind == gesture.Trace:
		u.Ring(u.Pointer(), radius+1.5, 6, widget.Night.Fade(0.5))
		u.Ring(u.Pointer(), radius, 3, widget.Accent)
	}
}

func (b *Board) cursorLabel(kind, aimed order.Kind) string {
	setup := b.Setup
	if kind == order.Build {
		if sites := b.marks.Sites; len(sites) > 0 && !sites[len(sites)-1].Planned {
			return setup.Rules.Type(sites[len(sites)-1].Type).Name
		}
		return ""
	}
	if aimed != order.None && kind != order.None {
		name, _ := hud.Explain(kind)
		return name
	}
	unit := b.Frame().Unit(b.View.Overlay.Hover)
	if unit == nil || b.Control.Dragging() {
		return ""
	}
	label := describeUnit(setup.Rules.Type(unit.Type), unit.Owner != b.Seat, b.Name(unit.Owner))
	if verb := b.verb(kind, unit); verb != "" {
		return lang.Text("cursor.action", msg.Text("Verb", verb), msg.Text("Unit", label))
	}
	return label
}

// verb says what a right click would have the selection do to a unit.
func (b *Board) verb(kind order.Kind, unit *view.Unit) string {
	builds := b.Setup.Rules.Type(unit.Type).BuildPower > 0 && b.Control.Can(order.Build)
	switch {
	case kind == order.Repair && unit.Built < view.Full:
		return lang.Text("cursor.help_to_build")
	case kind == order.Guard && builds:
		return lang.Text("cursor.assist")
	case kind == order.Guard, kind == order.Repair, kind == order.Attack:
		name, _ := hud.Explain(kind)
		return name
	}
	return ""
}

func describeUnit(t *rules.Unit, foreign bool, owner string) string {
	if foreign {
		return lang.Text("cursor.foreign_unit", msg.Text("Name", t.Name), msg.Text("Owner", owner))
	}
	return t.Name
}

// icons has those that the table of commands names. That table cannot import the widgets, which need a window.
var icons = map[string]widget.Icon{
	"move": widget.IconMove, "attack_move": widget.IconAttackMove, "patrol": widget.IconPatrol,
	"attack": widget.IconAttack, "guard": widget.IconGuard, "repair": widget.IconRepair,
	"reclaim": widget.IconReclaim, "stop": widget.IconStop, "hold_fire": widget.IconHoldFire,
	"pause": widget.IconPause, "repeat": widget.IconRepeat, "cross": widget.IconCross, "blast": widget.IconBlast,
	"flag": widget.IconFlag, "star": widget.IconStar, "clock": widget.IconClock, "warning": widget.IconWarning,
}

func orderIcon(kind order.Kind) widget.Icon {
	if kind == order.Build {
		return widget.IconPlus
	}
	return icons[commands.Of(kind).Icon]
}

func orderColour(kind order.Kind) widget.Colour {
	switch kind {
	case order.Attack, order.AttackMove:
		return widget.Bad
	case order.Move, order.Reclaim:
		return widget.Good
	case order.Guard, order.Patrol:
		return widget.Energy
	default:
		return widget.Accent
	}
}
