package board

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/blueprint"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// console is the bottom of the screen: the selection, its orders and what it builds.
type console struct {
	*Board
	allOrders, details bool                 // what fingers have unfolded
	tiles              []actionTile         // of their orders
	revealed           *blueprint.Blueprint // that the list of them has scrolled to
	lowersQuotas       bool                 // a tap on a build tile does
	drag               entryDrag

	stacks   []hud.Stack // of the selection
	conducts hud.Conducts
	stacked  int        // the controller's revision that they are of
	facts    []hud.Fact // of one selected unit
	agenda   agenda     // of a watcher's selection
}

// show leaves out the parts that have nothing to show.
func (p *console) show(a *app.App, l *Layout) {
	if p.Control.Watches() {
		p.showWatched(a, l)
		return
	}
	if l.Touch {
		p.showTouch(a, l)
		return
	}
	r, empty := l.Console, len(p.Control.Selection()) == 0
	strip := widget.Rect{X: r.X, Y: kit.If(empty, r.Bottom(), r.Y-Margin) - stripHeight, W: r.W, H: stripHeight}
	top := p.showSelectionColumn(a, r.CutLeft(selectionWidth, Margin), strip.CutLeft(selectionWidth, Margin))
	if p.Control.Commands() {
		p.showOrders(a, r.CutLeft(ordersWidth, Margin))
		p.showGrid(a, r)
		tray := strip.CutLeft(ordersWidth, Margin)
		above := widget.Rect{X: tray.X, W: l.Console.Right() - tray.X, H: p.showTray(a, tray) - Margin}
		p.showQueue(a, strip)
		p.showQuotaNotice(a.UI, widget.Point{X: strip.Middle().X, Y: strip.Y - kit.BannerHeight/2 - Margin})
		p.showList(a.UI, &above)
		top = min(top, above.Bottom(), p.showBlueprintsOver(a, strip))
	}
	free := widget.Rect{X: l.Free.X, W: l.Free.W, H: top}
	p.ways.show(a, &free)
	l.Chat.Y = min(l.Chat.Y, free.Bottom()-l.Chat.H)
}

// showSelectionColumn has the selection's panel, and above it the groups and the tile of the ways to select.
// It returns where the room above them ends.
func (p *console) showSelectionColumn(a *app.App, panel, strip widget.Rect) float64 {
	const tileWidth = 38
	p.catchSecondClick(a)
	if len(p.Control.Selection()) > 0 {
		panel.Y, panel.H = panel.Bottom()-tallestSelection, tallestSelection
		panel = p.selectionPanel(a.UI, panel)
		strip.Y = panel.Y - Margin - strip.H
		p.showSelection(a, panel)
	}
	tile := strip.CutRight(tileWidth, TileGap)
	if p.ways.offered() {
		p.ways.showTile(a, tile)
	}
	return p.showGroups(a, strip) - Margin
}

// showTouch has the selection along the bottom and its orders at the right. It cuts what it hides off the free room.
func (p *console) showTouch(a *app.App, l *Layout) {
	u, c, strip := a.UI, p.Control, l.Console
	width := max(widget.Finger, strip.H-12)
	p.showTouchGroups(a, l.shortcuts)
	if p.ways.offered() {
		p.ways.showTile(a, strip.CutRight(width+6, 2*TileGap))
	}
	if c.ListsWays() {
		p.allOrders, p.details = false, false
	}
	if len(c.Selection()) == 0 {
		p.allOrders, p.details = false, false
		p.showAim(u, &l.Free)
		p.ways.show(a, &l.Free)
		return
	}
	deselect := Tile{widget.IconCross, "console.clear", "console.deselect", "console.deselect_tip"}
	if deselect.Show(u, strip.CutLeft(width, TileGap), widget.Plain) {
		c.Deselect()
		return
	}
	p.showSummary(a, strip.CutLeft(width+6, TileGap))
	if c.Commands() {
		showLatches(u, c, &strip, width)
		p.showBlueprintTile(u, &strip, width)
		p.showTouchGrid(a, strip)
		p.showTouchOrders(u, &l.Free, width+6)
	}
	if c.ListsWays() {
		p.ways.show(a, &l.Free)
		return
	}
	p.showAim(u, &l.Free)
	p.showBlueprints(a, &l.Free)
	p.showTouchQueue(a, &l.Free)
	p.showTouchQuotas(u, &l.Free)
	p.showList(u, &l.Free)
	if p.details && c.Listed() == order.None {
		p.showDetails(a, &l.Free)
	}
}

func (p *console) showDetails(a *app.App, free *widget.Rect) {
	panel := p.selectionPanel(a.UI, *free)
	free.CutBottom(panel.H, TileGap)
	p.showSelection(a, panel)
}

// showSummary tells what is selected, and unfolds more about it.
func (p *console) showSummary(a *app.App, r widget.Rect) {
	u, selected := a.UI, p.Control.Selection()
	stacks := p.stackSelection()
	s, _ := u.Tile(widget.Label{ID: "Selection"}, r, widget.Lit.If(p.details))
	p.details = p.details != s.Clicked
	if s.Clicked && p.Control.ListsWays() {
		p.Control.Disarm()
	}
	most := slices.MaxFunc(stacks, func(x, y hud.Stack) int { return x.Count - y.Count })
	most.Count = kit.If(len(selected) > 1, len(selected), 0)
	p.showStack(a, r, most, p.Frame().Unit(selected[0]).Owner)
	p.offerCard(a, s, r, most.Type, cardNote{use: lang.Text("console.summary_tip")})
}

// showLatches are the tiles that stand in for Shift.
func showLatches(u *widget.UI, c *control.Controller, strip *widget.Rect, width float64) {
	latch := func(on *bool, gap float64, icon widget.Icon, name, tip msg.Code) {
		*on = *on != Tile{icon, name, name, tip}.Show(u, strip.CutLeft(width, gap), widget.Lit.If(*on))
	}
	latch(&c.Latches().Add, TileGap, widget.IconBox, "console.add", "console.add_tip")
	if c.Can(order.Repeat) && !c.Can(order.Build) {
		latch(&c.Latches().Queue, 2*TileGap, widget.IconSkip, "console.five", "console.five_tip")
	} else {
		latch(&c.Latches().Queue, 2*TileGap, widget.IconQueue, "console.queue", "console.queue_tip")
	}
}

// showSelection tells of one selected unit, or of the types among several. Something must be selected.
func (p *console) showSelection(a *app.App, panel widget.Rect) {
	selected := p.Control.Selection()
	first := p.Frame().Unit(selected[0])
	a.UI.Panel(panel)
	if len(selected) == 1 {
		p.showUnit(a, panel.Inset(Inset+2, Inset+2), first)
	} else {
		p.showStacks(a, panel.Inset(Inset, Inset), first.Owner)
	}
}

func (p *console) portrait(a *app.App, r widget.Rect, kind rules.TypeID, owner order.Seat) {
	side := min(r.W, r.H)
	picture := p.View.Sprites.Portrait(kind, p.View.Colours[owner], a.Pixels(side))
	a.UI.Picture(r.Centred(side, side), picture, widget.White)
}

// HealthColour is that of a bar with a share of health.
func HealthColour(share float64) widget.Colour {
	return widget.Bad.Mix(widget.Accent, share*2.5-0.25).Mix(widget.Good, share*4-2)
}

func (p *console) showUnit(a *app.App, r widget.Rect, unit *view.Unit) {
	u, t, f := a.UI, p.Setup.Rules.Type(unit.Type), p.Control.Frame()
	top := r.CutTop(68, 8)
	frame := top.CutLeft(68, 10)
	u.Shade(frame, 3, widget.Raised.Mix(p.Colour(unit.Owner), 0.15), widget.Well)
	picture := frame.Inset(3, 3)
	if orders := len(f.OrdersOf(f.Unit(unit.ID))); orders > 1 {
		count := lang.Text("console.orders", msg.Count(orders))
		u.Text(picture.CutBottom(12, 0), count, Muted(11).In(widget.Ink).At(widget.Centre))
	}
	p.portrait(a, picture, unit.Type, unit.Owner)
	u.Outline(frame, 3, 1, widget.Edge)
	s, use := u.Sense("Portrait", frame), kit.ByDevice(u, "camera.portrait", "camera.portrait_touch")
	p.offerCard(a, s, frame.Inset(0, -Inset), unit.Type, cardNote{use: use})
	if s.Clicked {
		p.Control.Do(actions.Follow)
	}

	u.Text(top.CutTop(18, 1), t.Name, widget.Strong(15))
	activity, worrying := hud.Activity(p.Setup.Rules, f, f.Unit(unit.ID))
	switch {
	case unit.Owner == p.Seat, p.Control.Watches() && unit.Owner == p.Followed:
	case f.MayCommand(unit.Owner) && activity != "":
		activity = lang.Text("sharing.activity", p.Player("Name", unit.Owner), msg.Text("Activity", activity))
	default:
		activity = p.Name(unit.Owner)
	}
	u.Text(top.CutTop(16, 3), activity, widget.Small().In(kit.If(worrying, widget.Accent, widget.Muted)))
	health := float64(unit.Health) / float64(t.Health)
	bars := top.CutTop(10, 4)
	if t.Shield.Strength > 0 {
		u.Bar(bars.CutTop(3, 3), float64(unit.Shield)/float64(t.Shield.Strength), widget.Energy)
	}
	u.Bar(bars.CutBottom(min(bars.H, 7), 0), health, HealthColour(health))
	u.Text(top, hud.Join(hud.Count(unit.Health), " / ", hud.Count(t.Health)), widget.Small().In(widget.Ink))
	showPriority(u, top, f.Unit(unit.ID).Switches.Priority())

	p.facts = hud.Facts(p.facts, t)
	facts := p.facts[1:]
	switch {
	case len(facts) == 0:
		u.Paragraph(&r, t.Role, widget.Small(), 0)
	case len(facts) == 1 && u.Width(t.Role, widget.Small()) <= r.W:
		u.Text(r.CutTop(r.H/2, 0), t.Role, widget.Small())
		kit.Facts(u, r, facts, 1)
	default:
		kit.Facts(u, r, facts[:min(len(facts), 4)], 2)
	}
}

// tally is a count in the corner of a picture.
func tally(u *widget.UI, r widget.Rect, n int) {
	style := widget.Strong(12).At(widget.Right)
	style.Shadow = true
	u.Text(r, hud.Digits(n), style)
}

// FootBar returns a thin bar along a tile's foot, which keeps a margin at its sides and is lifted from the bottom.
func FootBar(tile widget.Rect, margin, lift float64) widget.Rect {
	return widget.Rect{X: tile.X + margin, Y: tile.Bottom() - lift, W: tile.W - 2*margin, H: 2}
}

const cardWidth = 280

// cardNote is what a tile adds to a unit's card: whether it builds the unit, its key, and how it is used.
type cardNote struct {
	builds bool
	key    actions.Action
	use    string
	count  int // of the selection
}

// cardHead paints a tooltip's key and name, and returns the rest of the row.
func cardHead(a *app.App, r widget.Rect, name string, key actions.Action) widget.Rect {
	if key != "" && !a.UI.Touch() {
		r.CutLeft(a.UI.Keycap(r, a.Keys.Name(key)), widget.Gap)
	}
	r.CutLeft(a.UI.Text(r, name, widget.Strong(15)), widget.Gap)
	return r
}

// offerCard shows a unit type's tooltip while a tile is pointed at. Cards come at once: players compare them.
func (p *console) offerCard(a *app.App, s widget.State, anchor widget.Rect, kind rules.TypeID, note cardNote) {
	if !s.Hovered || a.UI.Pointing() && !s.Lingered {
		return
	}
	const line, label = 18, 56
	var power rules.Work
	if note.builds {
		power = p.Control.Power(kind)
	}
	u, card, small := a.UI, hud.Describe(p.Setup.Rules, kind, power), widget.Small()
	rows := (len(card.Facts) + 1) / 2
	counters := []struct {
		label, names string
		colour       widget.Colour
	}{{lang.Text("console.beats"), card.Beats, widget.Good}, {lang.Text("console.fears"), card.Fears, widget.Bad}}
	height := 24 + u.Height(card.Role, cardWidth, small) + 6 + 32 + float64(rows)*line
	for _, c := range counters {
		if c.names != "" {
			height += u.Height(c.names, cardWidth-label, small) + 2
		}
	}
	height += kit.If(note.use != "", 12+u.Height(note.use, cardWidth, Muted(11)), 0)

	u.Tooltip(anchor, cardWidth, height, func(r widget.Rect) {
		head := cardHead(a, r.CutTop(18, 6), card.Name, note.key)
		if note.count > 0 {
			head.CutLeft(u.Text(head, times(note.count), small), widget.Gap)
		}
		u.Text(head, lang.Text("console.tier", msg.Int("Number", card.Tier)), widget.Caption().At(widget.Right))
		u.Paragraph(&r, card.Role, small.In(widget.Ink), 6)
		kit.Costs(u, r.CutTop(26, 6), card)
		kit.Facts(u, r.CutTop(float64(rows)*line, 2), card.Facts, rows)
		for _, c := range counters {
			if c.names != "" {
				row := r.CutTop(u.Height(c.names, cardWidth-label, small), 2)
				name := row.CutLeft(label, 0)
				u.Text(name.CutTop(small.LineHeight(), 0), c.label, widget.Strong(12).In(c.colour))
				u.Paragraph(&row, c.names, small.In(widget.Ink), 0)
			}
		}
		if note.use != "" {
			u.Fill(widget.Rect{X: r.X, Y: r.Y + 4, W: r.W, H: 1}, 0, widget.Edge.Fade(0.6))
			r.CutTop(9, 0)
			u.Paragraph(&r, note.use, Muted(11), 0)
		}
	})
}
