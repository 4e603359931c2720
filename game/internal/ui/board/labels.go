package board

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// maxLabels is more than anyone could read at once.
const maxLabels = 96

// labels writes on the battlefield, wherever that covers no unit and no other label. What finds no room is left out.
type labels struct {
	*Board
	armies, salvage hud.Crowds
	crowds          []hud.Crowd
	last, now       []label
	taken           []widget.Rect
	window, bounds  widget.Rect // labels keep to the latter
	tip             tip
}

// topic is what a label is about. With its seat and its place, it tells which of the last frame's it is.
type topic uint8

const (
	aboutBeacon topic = iota
	aboutCommander
	aboutArmy
	aboutSalvage
)

// reaches is how far a label may go to find room, in points.
var reaches = [...]float64{aboutBeacon: 260, aboutCommander: 340, aboutArmy: 130, aboutSalvage: 90}

// label is some words about a place on the map.
type label struct {
	topic topic
	seat  order.Seat
	at    fixed.Vec
	berth berth
	rect  widget.Rect // zero while it has no room
}

// face is how a label looks.
type face struct {
	text  string
	size  float64
	ink   widget.Colour
	edge  widget.Colour // of its outline, and of the line to its place
	icon  widget.Icon
	rise  float64 // of its home, over its place
	clear float64 // the radius around its place that its line leaves out
}

// show goes from the most urgent, which so has the first choice of room.
func (l *labels) show(a *app.App) {
	l.last, l.now = l.now, l.last[:0]
	l.taken, l.window = l.taken[:0], a.UI.Window()
	l.bounds = l.window
	l.bounds.CutTop(l.View.Top, 0)
	l.bounds.CutBottom(l.View.Bottom, 0)
	l.showBeacons(a)
	l.showCommanders(a)
	l.showCrowds(a)
	a.UI.Raise()
}

// Labels returns where labels lay on the battlefield in the last frame, and last the pointer's tip, if it showed.
func (b *Board) Labels() []widget.Rect { return b.marks.labels.taken }

// wreckUnder returns the wreck at the heart of the field whose label is at a point, or 0.
// A label may lie well beside its field, and is what a player clicks.
func (l *labels) wreckUnder(p widget.Point) order.WreckID {
	i := slices.IndexFunc(l.now, func(it label) bool { return it.topic == aboutSalvage && it.rect.Contains(p) })
	wrecks := l.Frame().Wrecks
	if i < 0 || len(wrecks) == 0 {
		return 0
	}
	away := func(w view.Wreck) int64 { return w.Pos.Sub(l.now[i].at).LenSquared() }
	return slices.MinFunc(wrecks, func(a, b view.Wreck) int { return cmp.Compare(away(a), away(b)) }).ID
}

func (l *labels) showBeacons(a *app.App) {
	for _, beacon := range l.Beacons {
		if beacon.Label != "" && l.InSight(a.UI, l.OnScreen(beacon.At)) {
			f := face{text: beacon.Label, size: 13, ink: beacon.Colour.Mix(widget.White, 0.25), edge: beacon.Colour}
			f.rise, f.clear = beaconRadius, beaconRadius*0.55
			l.write(a, label{topic: aboutBeacon, at: beacon.At}, f)
		}
	}
}

// Hazard is the yellow of the ring round a commander in danger.
const Hazard widget.Colour = 0xffdb1aff

// namesUpTo is the zoom up to which one who watches is told whose each commander is.
const namesUpTo = 12

// showCommanders names those that are in danger, but for the player's own, of which the HUD speaks.
func (l *labels) showCommanders(a *app.App) {
	watching := l.Frame().Seat == view.Everyone
	for i := range l.Setup.Seats {
		seat := order.Seat(i)
		c := l.Alerts.Commander(seat)
		if !c.Shown || seat == l.Frame().Seat {
			continue
		}
		f := face{text: l.Name(seat), size: 11, rise: 34, clear: 14}
		f.ink, f.edge = l.Ink(seat).Mix(widget.White, 0.4), l.Colour(seat)
		switch {
		case c.InDanger():
			f.text, f.icon = lang.Text("reading.in_danger", l.Player("Name", seat)), widget.IconWarning
			f.size, f.ink, f.edge = 13, Hazard, Hazard
			f.rise, f.clear = 54, 32
		case !watching || l.View.Camera.View().Zoom() > namesUpTo:
			continue
		}
		l.write(a, label{topic: aboutCommander, seat: seat, at: c.Pos}, f)
	}
}

// showCrowds writes, at zooms where icons hide each other and wrecks are specks, how
// many fighters each crowd has, and to a builder how much mass lies where.
func (l *labels) showCrowds(a *app.App) {
	const from, together = 9, 7 // points: to a cell, and between neighbours
	zoom := l.View.Camera.View().Zoom()
	if zoom >= from {
		return
	}
	side := 2 * fixed.Cell
	for float64(side/fixed.Cell)*zoom < together {
		side *= 2 // in steps, or the crowds would regroup all through a zoom
	}
	armies := l.armies.Armies(l.Setup.Rules, l.Frame(), side)
	for _, army := range l.notable(armies) {
		f := face{text: hud.Count(army.Total), size: 11, icon: widget.IconArmy, rise: 16, clear: 6}
		f.ink, f.edge = l.Ink(army.Owner).Mix(widget.White, 0.6), l.Colour(army.Owner)
		l.write(a, label{topic: aboutArmy, seat: army.Owner, at: army.Heart}, f)
	}
	if !l.Control.Can(order.Reclaim) {
		return
	}
	for _, field := range l.notable(l.salvage.Salvage(l.Frame(), side)) {
		f := face{text: hud.Count(field.Total), size: 11, icon: widget.IconMass}
		f.ink, f.edge = widget.Mass, widget.Mass.Fade(0.5)
		l.write(a, label{topic: aboutSalvage, at: field.Heart}, f)
	}
}

// notable returns the crowds on the screen, the largest first, without those that are nothing beside that.
func (l *labels) notable(crowds []hud.Crowd) []hud.Crowd {
	const dwarfed = 25 // times smaller
	l.crowds = l.crowds[:0]
	for _, c := range crowds {
		if l.window.Contains(l.OnScreen(c.Heart)) && (len(l.crowds) == 0 || c.Total*dwarfed >= l.crowds[0].Total) {
			l.crowds = append(l.crowds, c)
		}
	}
	return l.crowds
}

// write finds room for a label, and paints it.
func (l *labels) write(a *app.App, it label, f face) {
	const fadeIn = 150 * time.Millisecond
	u, anchor := a.UI, l.OnScreen(it.at)
	if !l.window.Contains(anchor) || len(l.now) == maxLabels {
		return
	}
	style, iconWidth := widget.Strong(f.size).At(widget.Centre), kit.If(f.icon != widget.NoIcon, f.size+2, 0)
	w := wish{anchor: anchor, home: widget.Point{Y: -f.rise}, reach: reaches[it.topic]}
	w.width, w.height = u.Width(f.text, style)+iconWidth+f.size, 2*f.size-7
	moved := l.recall(&it, anchor)
	r, shown := it.berth.follow(w, moved, l, a.Now, a.Elapsed)
	it.rect = kit.If(shown, r, widget.Rect{})
	l.now = append(l.now, it)
	if !shown {
		return
	}
	l.taken = append(l.taken, r)
	opacity := min(0.3+float64(a.Now-it.berth.since)/float64(fadeIn), 1)
	leadTo(u, r, anchor, f.clear, f.ink, opacity)
	u.Fill(r, r.H/2, widget.Night.Fade(0.8*opacity))
	u.Outline(r, r.H/2, 1, f.edge.Fade(opacity))
	r = r.Inset(f.size/2-1, 0)
	u.Icon(r.CutLeft(iconWidth, 0).Centred(f.size-1, f.size-1), f.icon, f.ink.Fade(opacity))
	u.Text(r, f.text, style.In(f.ink.Fade(opacity)))
}

// recall gives a label the berth of the nearest of its kind in the last frame, and returns how far its place has moved.
func (l *labels) recall(it *label, anchor widget.Point) (moved widget.Point) {
	found, nearest := -1, 60.0
	for i := range l.last {
		if old := &l.last[i]; old.topic == it.topic && old.seat == it.seat {
			was := l.OnScreen(old.at)
			if distance := math.Hypot(anchor.X-was.X, anchor.Y-was.Y); distance < nearest {
				found, nearest = i, distance
				moved = widget.Point{X: anchor.X - was.X, Y: anchor.Y - was.Y}
			}
		}
	}
	if found >= 0 {
		it.berth = l.last[found].berth
		l.last = slices.Delete(l.last, found, found+1)
	}
	return moved
}

// leadTo joins a label that had to give way to its place, by a thin line that ends short of that.
// A dark one beneath makes it show on any ground.
func leadTo(u *widget.UI, r widget.Rect, to widget.Point, short float64, colour widget.Colour, opacity float64) {
	const least = 14
	from := widget.Point{X: max(r.X+r.H/2, min(to.X, r.Right()-r.H/2)), Y: max(r.Y, min(to.Y, r.Bottom()))}
	if length := math.Hypot(to.X-from.X, to.Y-from.Y); length > short+least {
		share := 1 - short/length
		end := widget.Point{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share}
		u.Line(from, end, 3, widget.Night.Fade(0.6*opacity))
		u.Line(from, end, 1.2, colour.Fade(opacity))
	}
}

// free implements room.
func (l *labels) free(r widget.Rect) bool {
	if r.X < l.bounds.X || r.Y < l.bounds.Y || r.Right() > l.bounds.Right() || r.Bottom() > l.bounds.Bottom() {
		return false
	}
	v := l.View.Sight()
	low := camera.Pixel{X: r.X * v.Density, Y: r.Y * v.Density}
	high := camera.Pixel{X: r.Right() * v.Density, Y: r.Bottom() * v.Density}
	return !l.View.Field.Occupied(v, l.View.Overlay, low, high) && !slices.ContainsFunc(l.taken, r.Inset(-1, -1).Overlaps)
}

// tip is the label beside the pointer.
type tip struct {
	berth   berth
	pointer widget.Point // where that was
	shownAt time.Duration
}

// placeTip returns where the pointer's tip lies, and whether there is room for it.
func (l *labels) placeTip(a *app.App, width, height float64) (widget.Rect, bool) {
	const aside, reach = 16, 260
	u, t := a.UI, &l.tip
	w := wish{anchor: u.Pointer(), width: width, height: height, reach: reach, rigid: true}
	w.home = widget.Point{X: aside + width/2, Y: aside + height/2}
	if u.Covered() { // the HUD hides the units anyway
		r := w.at(w.home)
		r.X, r.Y = min(r.X, l.window.W-r.W), min(r.Y, l.window.H-r.H)
		return r, true
	}
	if a.Now-t.shownAt > settling { // it keeps its place while the pointer passes from one unit to the next
		t.berth = berth{}
	}
	moved := widget.Point{X: w.anchor.X - t.pointer.X, Y: w.anchor.Y - t.pointer.Y}
	t.pointer, t.shownAt = w.anchor, a.Now
	l.bounds = l.window                                        // it lies over the HUD
	l.taken = append(l.taken, w.anchor.Around(20).Moved(4, 4)) // the cursor
	r, shown := t.berth.follow(w, moved, l, a.Now, a.Elapsed)
	l.taken = l.taken[:len(l.taken)-1]
	if shown {
		l.taken = append(l.taken, r)
		leadTo(u, r, w.anchor, 2*aside, widget.Ink, 0.6)
	}
	return r, shown
}
