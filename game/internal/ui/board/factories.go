package board

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// This file shows how factories and builders are set to work: their tiles in the tray, and their badges on the map.

var quotaTool = tool{
	action: actions.Quota, icon: widget.IconQuota, word: "factories.quota",
	applies: func(b *Board) bool {
		return b.Control.SetsQuotas() || b.Control.OffersUnits() && (b.established() || b.Control.KeepsQuotas())
	},
	lit: func(b *Board) bool { return b.Control.SetsQuotas() },
}

var inTurnTool = tool{
	action: actions.UpgradeInTurn, icon: widget.IconInTurn, word: "factories.in_turn_short",
	applies: func(b *Board) bool { return b.Control.MayUpgradeInTurn() },
}

// established reports whether a base is past its opening, in which the tiles for managing it would only be in the way.
func (b *Board) established() bool {
	const opening = 5 * 60 * fixed.Second
	return b.Control.Factories() > 1 || b.Frame().Tick > opening
}

func (b *Board) offersPriority() bool {
	value, mixed := b.Control.Chosen(order.SetPriority)
	return b.established() || mixed || value != commands.Value(order.NormalPriority)
}

func (b *Board) offersCopy() bool { return b.Control.Factories() > 1 }

// editsProduction reports whether the tiles for queues apply to the selected factories.
func (b *Board) editsProduction() bool { return b.Control.OffersUnits() && b.established() }

func (b *Board) offersSkip() bool {
	if b.Control.OnlyBuildings() {
		return b.editsProduction()
	}
	return b.Control.HasQueues()
}

var priorityColours = [order.Priorities]widget.Colour{
	order.HighPriority: widget.Good, order.LowPriority: widget.Muted.Mix(widget.White, 0.4),
}

// showPriority names an unusual one at the right of a line.
func showPriority(u *widget.UI, line widget.Rect, priority order.Priority) {
	if priority == order.NormalPriority {
		return
	}
	option, colour := priorityOption(priority), priorityColours[priority]
	line.CutRight(u.Text(line, option.Word, widget.Small().In(colour).At(widget.Right)), 2)
	u.Icon(line.CutRight(11, 0).Centred(11, 11), icons[option.Icon], colour)
}

func priorityOption(priority order.Priority) commands.Option {
	return commands.Of(order.SetPriority).Choice.Option(commands.Value(priority))
}

// showBadges marks priorities, quotas and turns beneath their units. From afar only the turns show.
func (m *marks) showBadges(u *widget.UI) {
	const from, most = 8, 200 // points to a cell; badges
	const height, margin = 14, 100
	zoom, shown := m.View.Camera.View().Zoom(), 0
	sight := u.Window().Inset(-margin, -margin)
	for _, badge := range m.Control.Badges() {
		if shown == most || zoom < from && badge.Turn == 0 {
			break
		}
		if !sight.Contains(m.OnScreen(badge.Pos)) {
			continue
		}
		if at, ok := m.View.Field.Where(badge.Unit); ok {
			badge.Pos = at.Vec()
		}
		if zoom < from {
			badge.Priority, badge.Quota = order.NormalPriority, false
		}
		at := m.OnScreen(badge.Pos)
		at.Y += max(zoom*float64(badge.Radius)/float64(fixed.Cell), 7) + height/2
		showBadge(u, at, height, badge)
		shown++
	}
	u.Raise()
}

func showBadge(u *widget.UI, at widget.Point, height float64, badge control.Badge) {
	side, style := height-4, widget.Strong(11).In(widget.Accent)
	type sign struct {
		icon   widget.Icon
		colour widget.Colour
	}
	signs, text := make([]sign, 0, 3), ""
	if badge.Priority != order.NormalPriority {
		signs = append(signs, sign{icons[priorityOption(badge.Priority).Icon], priorityColours[badge.Priority]})
	}
	if badge.Quota {
		signs = append(signs, sign{widget.IconQuota, widget.Energy})
	}
	if badge.Turn > 0 {
		signs, text = append(signs, sign{widget.IconUpgrade, widget.Accent}), hud.Digits(badge.Turn)
	}
	r := at.Around(0).Centred(float64(len(signs))*(side+2)+u.Width(text, style)+4, height)
	u.Fill(r, 4, widget.Night.Fade(0.8))
	r.CutLeft(3, 0)
	for _, s := range signs {
		CutIcon(u, &r, side, 2, s.icon, s.colour)
	}
	if text != "" {
		r.W += 2
		u.Text(r.Moved(-1, 0), text, style)
	}
}

// showQuota writes on a build tile how many the seat has and wants. It is faint if other factories see to that.
func showQuota(u *widget.UI, face widget.Rect, quota control.Quota) {
	text, colour := ratio(quota.Have, quota.Want), widget.Muted
	switch {
	case !quota.Kept:
	case quota.Have < quota.Want:
		colour = widget.Energy
	default:
		colour = widget.Good
	}
	style := widget.Strong(11).In(colour).At(widget.Centre)
	patch := face.CutBottom(13, 0).Centred(min(u.Width(text, style)+8, face.W), 13)
	u.Fill(patch, 3, widget.Night.Fade(0.9))
	u.Text(patch, text, style)
}

// showQuotaNotice says what the build grid's tiles do while they order no units.
func (p *console) showQuotaNotice(u *widget.UI, middle widget.Point) {
	if p.Control.SetsQuotas() {
		kit.Banner(u, middle, lang.Text("factories.quota_notice"), widget.Energy, 1)
	}
}

// showTouchQuotas is that notice for fingers, with the tiles to lower quotas and to end.
func (p *console) showTouchQuotas(u *widget.UI, free *widget.Rect) {
	if !p.Control.SetsQuotas() {
		p.lowersQuotas = false
		return
	}
	p.allOrders = false
	row := free.CutBottom(widget.Finger, TileGap)
	done := Tile{widget.IconCheck, "console.done", "factories.quota_done", "factories.quota_done_tip"}
	if done.Show(u, row.CutRight(54, TileGap), widget.Plain) {
		p.Control.Do(actions.Quota)
	}
	fewer := Tile{widget.IconMinus, "factories.fewer", "factories.fewer", "factories.fewer_tip"}
	p.lowersQuotas = p.lowersQuotas != fewer.Show(u, row.CutRight(54, TileGap), widget.Lit.If(p.lowersQuotas))
	p.showQuotaNotice(u, row.Middle())
}
