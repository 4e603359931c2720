package board

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file is the strip above the build grid: what the selected buildings are to make.

// entryDrag is a press on an entry of the strip, which may become a drag.
type entryDrag struct {
	key           control.EntryKey
	from          widget.Point
	active, moved bool
}

func (d *entryDrag) follow(at widget.Point) {
	const slop = 10
	d.moved = d.moved || d.active && math.Hypot(at.X-d.from.X, at.Y-d.from.Y) > slop
}

// showQueue shows the strip for a mouse, and the grid's page if it has several.
func (p *console) showQueue(a *app.App, r widget.Rect) {
	const width, caption = 52, 56
	u := a.UI
	if page, pages := p.Control.Pages(); pages > 1 {
		tile := r.CutRight(76, TileGap)
		s, ink := u.Tile(widget.Label{ID: "Page"}, tile, widget.Plain)
		text := hud.Join(a.Keys.Name(actions.NextBuildPage), "  ", hud.Digits(page+1), "/", hud.Digits(pages))
		u.Text(tile, text, widget.Strong(12).In(ink).At(widget.Centre))
		if s.Clicked {
			p.Control.TurnPage()
		}
	}
	strip := p.Control.Strip()
	if len(strip.Entries) == 0 {
		p.drag = entryDrag{}
		return
	}
	r.W = min(r.W, caption+float64(len(strip.Entries))*(width+TileGap)+1)
	u.Panel(r)
	showCaption(u, r.CutLeft(caption, 0), strip)
	p.showEntries(a, r.Inset(0, 2), width, strip)
}

// showTouchQueue is the strip for fingers.
func (p *console) showTouchQueue(a *app.App, free *widget.Rect) {
	const width, caption = 58, 44
	if !p.Control.MayQueue() {
		return
	}
	row := free.CutBottom(widget.Finger, TileGap) // also while it is empty, or what stands above it would jump
	strip := p.Control.Strip()
	if len(strip.Entries) == 0 {
		p.drag = entryDrag{}
		return
	}
	if p.editsProduction() && !p.allOrders { // in a raid there is no time to unfold the orders
		first := Tile{widget.IconSkipBack, "queue.first_short", "factories.first", "factories.first_tip"}
		if first.Show(a.UI, row.CutLeft(caption, TileGap), widget.Lit.If(p.Control.Latches().Insert != order.Last)) {
			p.Control.Do(actions.InsertOrders)
		}
	}
	if strip.Buildings > 1 {
		plate := row.CutLeft(caption, TileGap)
		a.UI.Panel(plate)
		showCaption(a.UI, plate, strip)
	}
	p.showEntries(a, row, width, strip)
}

// showCaption says of how many buildings the strip tells.
func showCaption(u *widget.UI, r widget.Rect, strip control.Strip) {
	if strip.Buildings == 1 {
		u.Text(r, lang.Text("build_grid.queue"), Muted(12).At(widget.Centre))
		return
	}
	ink := kit.If(strip.Busy < strip.Buildings, widget.Accent, widget.Ink)
	r = r.Centred(r.W, 28)
	u.Text(r.CutTop(15, 0), ratio(strip.Busy, strip.Buildings), widget.Strong(12).In(ink).At(widget.Centre))
	u.Text(r, lang.Text("factories.busy"), Muted(10).At(widget.Centre))
}

func ratio[T int | int32](part, whole T) string {
	return hud.Join(hud.Digits(part), "/", hud.Digits(whole))
}

// showEntries scrolls if they do not fit, also when one is dragged against an end.
func (p *console) showEntries(a *app.App, row widget.Rect, width float64, strip control.Strip) {
	const id = "queue"
	u, pitch := a.UI, width+TileGap
	entries := slices.Clone(strip.Entries) // a click changes the controller's
	left, length := row.X, float64(len(entries))*pitch-TileGap
	if length > row.W && u.Gesture().Kind == gesture.Drag { // the finger has not rested first, and scrolls
		p.drag = entryDrag{}
	}
	p.drag.follow(u.Pointer())
	u.Scroll(id, row, length, row.H, func(rest widget.Rect) {
		left = rest.X
		for i := range entries {
			p.entryTile(a, rest.CutLeft(width, TileGap), i, &entries[i], strip.Busy)
		}
	})
	if p.drag.moved {
		const speed = 400 // points in a second
		reach := speed * a.Elapsed.Seconds()
		at := max(row.X+pitch/2-reach, min(u.Pointer().X, row.Right()-pitch/2+reach)) - left
		u.Reveal(id, at-pitch/2, at+pitch/2, row.W)
	}
	place := max(0, min(int(math.Round((max(row.X, min(u.Pointer().X, row.Right()))-left)/pitch)), len(entries)))
	p.followDrag(a, row, place, left+float64(place)*pitch-TileGap/2)
}

// followDrag shows where a dragged entry would go, and sends it there when it is let go: into a
// gap of the strip, or into the bin above it. Anywhere else nothing happens.
func (p *console) followDrag(a *app.App, row widget.Rect, place int, gap float64) {
	const margin = 40
	u, d := a.UI, &p.drag
	at, in := u.Pointer(), u.Input()
	if !d.active {
		return
	}
	bin := widget.Point{X: max(row.X+widget.Finger/2, d.from.X), Y: row.Y - margin - widget.Finger/2}.Around(widget.Finger)
	binned, placed := bin.Contains(at), row.Inset(-2*margin, -margin).Contains(at)
	if in.Right.Pressed || !in.Left.Down {
		switch {
		case !d.moved || in.Right.Pressed:
		case binned:
			p.Control.Remove(d.key)
		case placed:
			p.Control.Reorder(d.key, place)
		}
		*d = entryDrag{}
		return
	}
	if !d.moved {
		return
	}
	u.Raise()
	u.Cover(u.Window())
	u.Fill(bin, 3, kit.If(binned, widget.Bad, widget.Night.Fade(0.9)))
	u.Outline(bin, 3, 1, widget.Bad)
	kit.SignTile(u, bin, widget.IconCross, lang.Text("factories.remove"), widget.Ink)
	if placed && !binned {
		u.Fill(widget.Rect{X: gap - 1.5, Y: row.Y - 4, W: 3, H: row.H + 8}, 1, widget.White)
	}
	u.Raise()
	p.portrait(a, at.Around(row.H).Moved(row.H/2, -row.H/2), d.key.Type, p.Seat)
}

// roleSigns has the icon of an entry, and the words that its card adds.
var roleSigns = [view.Roles]struct {
	icon widget.Icon
	note msg.Code
}{
	view.Once:       {widget.IconSkipBack, "factories.entry_first"},
	view.ForQuota:   {widget.IconQuota, "factories.entry_quota"},
	view.AwaitsTurn: {widget.IconClock, "factories.entry_waits"},
	view.HasTurn:    {widget.IconInTurn, "factories.entry_turn"},
}

// entryTile is known by its entry and not by its place, so a press stays with it when the queue moves.
func (p *console) entryTile(a *app.App, tile widget.Rect, place int, e *control.Entry, buildings int) {
	u, in := a.UI, a.UI.Input()
	id := hud.Join("queue ", hud.Digits(e.Type), " ", hud.Digits(e.Role), " ",
		hud.Digits(e.ID.Author), " ", hud.Digits(int(e.ID.Serial)), " ", hud.Digits(int(e.ID.Lap)))
	dragged := p.drag.moved && p.drag.key == e.EntryKey
	s, _ := u.Tile(widget.Label{ID: id, Text: hud.Join("queue ", hud.Digits(place+1))}, tile, widget.Lit.If(dragged))
	face := tile.Inset(2, 2)
	p.portrait(a, face.CutLeft(min(face.H, face.W-18), 0), e.Type, p.Seat)
	tally(u, tile.Inset(3, 0).Moved(0, 4), int(e.Count))
	if e.InHand > 0 || e.Progress > 0 {
		u.Bar(FootBar(tile, 2, 4), float64(e.Progress)/float64(view.Full), kit.If(e.InHand > 0, widget.Accent, widget.Muted))
	}
	sign := widget.Rect{X: tile.Right() - 13, Y: tile.Y + 2, W: 10, H: 10}
	if u.Touch() {
		u.Icon(sign, widget.IconMinus, widget.Bad)
		sign.X = tile.X + 2
	}
	u.Icon(sign, roleSigns[e.Role].icon, widget.Energy)
	if !p.drag.moved {
		p.offerCard(a, s, tile, e.Type, cardNote{use: entryUse(u, e, buildings)})
	}
	switch {
	case p.drag.moved:
	case s.RightClicked && in.Control:
		p.Control.Remove(e.EntryKey)
	case s.Clicked || s.RightClicked:
		p.Control.Resize(e.EntryKey, s.Clicked && !u.Touch())
	case s.Held && in.Left.Pressed:
		p.drag = entryDrag{key: e.EntryKey, from: u.Pointer(), active: true}
		u.KeepFinger()
	}
}

func entryUse(u *widget.UI, e *control.Entry, buildings int) string {
	use := kit.ByDevice(u, "factories.entry_use", "factories.entry_touch")
	if note := roleSigns[e.Role].note; note != "" {
		use = hud.Join(lang.Text(note), "\n", use)
	}
	if buildings > 1 {
		use = hud.Join(lang.Text("factories.entry_sum", msg.Count(e.InHand)), "\n", use)
	}
	return use
}
