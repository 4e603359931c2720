package render

import (
	"cmp"
	"math"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Overlay is what the interface wants shown on the battlefield in one drawn frame.
type Overlay struct {
	Selected []order.UnitID
	Hover    order.UnitID
	AllBars  bool // otherwise the unhurt have none, unless they are selected or hovered
	Sites    []Site
	Rings    []Ring
	Ranges   []Range
	Danger   [order.MaxSeats]danger.Level // of each commander
	Lines    []Line
	Markers  []Marker
	Pins     []Pin
	Handles  []Handle
	Doors    []Door // of the selection
	Curve    Curve
}

// SiteState tells how a building that does not stand yet is shown.
type SiteState uint8

// The states of a site.
const (
	SiteFits    SiteState = iota // under the cursor, and can be built
	SiteBlocked                  // under the cursor, and cannot
	SitePlanned                  // in a builder's queue
)

// Site is a building that does not stand yet.
type Site struct {
	Type  rules.TypeID
	Pos   fixed.Vec
	Door  grid.Side // of a factory
	Seat  order.Seat
	State SiteState
}

// Ring is the area of an order.
type Ring struct {
	Centre fixed.Vec
	Radius fixed.Dist
	Tone   Tone
}

// Line is a leg of a queue of orders.
type Line struct {
	From, To fixed.Vec
	Unit     order.UnitID // if set, the line starts where this unit is drawn
	Tone     Tone
	Dot      bool // at its end
}

// Marker acknowledges a click.
type Marker struct {
	Pos  fixed.Vec
	Tone Tone
	Age  float64 // seconds
}

// markerLife is the age at which a marker has faded.
const markerLife = 0.55

// Tone is the meaning of a mark, which gives its colour.
type Tone uint8

// The tones.
const (
	ToneNeutral Tone = iota
	ToneMove
	ToneAttack
	TonePatrol
	ToneGuard
	ToneBuild
	ToneReclaim
	ToneRadar
	ToneShield
	ToneTarget
	ToneRetreat
)

// ToneOf returns the tone in which an order is shown.
func ToneOf(kind order.Kind) Tone { return orderTones[kind] }

var orderTones = [math.MaxUint8 + 1]Tone{
	order.Move:   ToneMove,
	order.Attack: ToneAttack, order.AttackMove: ToneAttack,
	order.Patrol: TonePatrol,
	order.Guard:  ToneGuard,
	order.Build:  ToneBuild, order.Repair: ToneBuild,
	order.Reclaim:   ToneReclaim,
	order.SetTarget: ToneTarget,
	order.Retreat:   ToneRetreat,
}

var toneTints = [...]sheet.Tint{
	ToneNeutral: {.94, .97, 1, 1},
	ToneMove:    {.45, 1, .6, 1},
	ToneAttack:  {1, .36, .28, 1},
	TonePatrol:  {.5, .68, 1, 1},
	ToneGuard:   {.42, .9, 1, 1},
	ToneBuild:   {1, .84, .3, 1},
	ToneReclaim: {.85, .56, 1, 1},
	ToneRadar:   {.3, .9, .78, 1},
	ToneShield:  {.42, .9, 1, 1},
	ToneTarget:  {1, .64, .16, 1},
	ToneRetreat: {.94, .97, 1, 1},
}

// highlight is what the player's pointer has to do with a unit.
type highlight uint8

const (
	hovered highlight = 1 << iota
	selected
)

// border is how white an icon's border is.
func (a highlight) border() float32 {
	switch {
	case a&selected != 0:
		return 1
	case a != 0:
		return .55
	}
	return 0
}

// highlights are those that an overlay gives to units. They go by
// whole ids, since a ghost outlives its building, whose slot goes to another unit.
type highlights struct {
	selected []order.UnitID // by slot
	hovered  order.UnitID
	count    int // of the selected and the hovered
}

func (a *highlights) set(o *Overlay) {
	clear(a.selected)
	for _, id := range o.Selected {
		if lack := int(id.Slot()) + 1 - len(a.selected); lack > 0 {
			a.selected = append(a.selected, make([]order.UnitID, lack)...)
		}
		a.selected[id.Slot()] = id
	}
	a.hovered = o.Hover
	a.count = len(o.Selected)
	if o.Hover != 0 {
		a.count++
	}
}

func (a *highlights) to(id order.UnitID) (given highlight) {
	if slot := int(id.Slot()); slot < len(a.selected) && a.selected[slot] == id {
		given = selected
	}
	if id == a.hovered {
		given |= hovered
	}
	return given
}

// drawSelection puts rings under units and brackets round buildings. From afar, icons show selection themselves.
func (r *renderer) drawSelection() {
	if r.highlight.count == 0 {
		return
	}
	for _, visible := range r.visible {
		for i := range visible {
			if f := &visible[i]; f.highlight != 0 && (r.zoom > iconsFull || r.types[f.typeID].kind.IsBuilding()) {
				r.drawBase(&r.types[f.typeID], f.at, f.highlight)
			}
		}
	}
	for _, g := range r.scene.ghosts {
		if a := r.highlight.to(g.ID); a != 0 {
			r.drawBase(&r.types[g.Type], r.pixel(art.VecOf(g.Pos)), a)
		}
	}
}

func (r *renderer) drawBase(t *typeView, at art.Vec, a highlight) {
	tint := toneTints[ToneNeutral].Times(.6)
	if a&selected != 0 {
		tint = sheet.Tint{.62, 1, .74, 1}
	}
	width := r.density * (1.2 + .8*f32.Ramp(r.zoom, 16, 60))
	if t.kind.IsBuilding() {
		half := t.radius + width*1.5
		r.marks.box(at, east, art.Square(half), width*2, -width*1.4, tint.Times(t.opacity))
	} else if opacity := f32.Ramp(r.zoom, iconsFull, iconsFrom); opacity > 0 {
		r.marks.ring(at, t.radius*1.28+r.scale*.08, width, tint.Times(opacity*.9))
	}
}

// dotsUpTo is the number of lines beyond which their dots would run together.
const dotsUpTo = 600

// drawPlans draws areas, order lines, the footprints of sites, and doors.
func (r *renderer) drawPlans(o *Overlay) {
	for _, ring := range o.Rings {
		if at, radius := r.pixel(art.VecOf(ring.Centre)), art.Cells(ring.Radius)*r.scale; r.shows(at, radius) {
			r.marks.ring(at, radius, 1.7*r.density, toneTints[ring.Tone].Times(.85))
		}
	}
	// Many lines would hide the battle.
	strength := .3 + .4*f32.Ramp(float32(len(o.Lines)), 80, 8)
	for i := range o.Lines {
		l := &o.Lines[i]
		from, to := art.VecOf(l.From), r.pixel(art.VecOf(l.To))
		if a := r.scene.unit(l.Unit); a != nil {
			from = a.pos(r.fraction)
		}
		from = r.pixel(from)
		if r.mayCross(from, to, 4*r.density) {
			r.marks.line(from, to, 1.4*r.density, toneTints[l.Tone].Times(strength))
		}
		if l.Dot && len(o.Lines) <= dotsUpTo && r.shows(to, 6*r.density) {
			r.marks.disc(to, 2.8*r.density, toneTints[l.Tone])
		}
	}
	for _, site := range o.Sites {
		t, at := &r.types[site.Type], r.pixel(art.VecOf(site.Pos))
		half, tint := art.Square(t.radius-r.density), r.siteTint(site)
		r.marks.box(at, east, half, min(r.scale*.12, half.X), 0, tint.Times(.13))
		r.marks.box(at, east, half, min(r.scale*.12, half.X), 1.4*r.density, tint.Times(.85))
		if site.Door != grid.AnySide {
			r.drawDoor(Door{site.Type, site.Pos, site.Door}, tint)
		}
	}
	for _, door := range o.Doors {
		r.drawDoor(door, toneTints[ToneMove].Times(.8))
	}
}

// crossOut marks the sites that are blocked, which colour alone would not tell everyone.
func (r *renderer) crossOut(sites []Site) {
	for _, site := range sites {
		if site.State == SiteBlocked {
			at, arm := r.pixel(art.VecOf(site.Pos)), min(r.types[site.Type].radius*.4, 14*r.density)
			for _, end := range [...]art.Vec{{X: arm, Y: arm}, {X: arm, Y: -arm}} {
				r.marks.line(at.Add(end), at.Sub(end), 3*r.density, toneTints[ToneNeutral])
			}
		}
	}
}

func (r *renderer) siteTint(site Site) sheet.Tint {
	switch site.State {
	case SiteFits:
		return toneTints[ToneMove]
	case SiteBlocked:
		return toneTints[ToneAttack]
	}
	return whitened(r.tints[site.Seat], .45).Times(.75)
}

func (r *renderer) drawSites(sites []Site) {
	for _, site := range sites {
		t, at := &r.types[site.Type], r.pixel(art.VecOf(site.Pos))
		if r.shows(at, t.reach) {
			pose := art.Resting(direction(cmp.Or(site.Door, grid.South).Heading()), east)
			here := placeAt(at, pose.Heading, t.scale)
			if site.State == SiteFits {
				r.drawModel(t, &pose, &here, &style{tint: faded(r.tints[site.Seat], .72), power: 1}, allParts)
			} else {
				r.sprites.sprite(t.Whole, &here, &style{tint: r.siteTint(site), mode: hologram})
			}
		}
	}
}

func (r *renderer) drawMarkers(markers []Marker) {
	for _, m := range markers {
		age := float32(m.Age / markerLife)
		if age >= 1 {
			continue
		}
		at, tint := r.pixel(art.VecOf(m.Pos)), toneTints[m.Tone].Times(f32.Ramp(age, 1, .55))
		radius := r.density * (5 + 14*(1-age)*(1-age))
		r.marks.ring(at, radius, 2*r.density, tint)
		r.marks.disc(at, 2*r.density, tint)
		spoke := east
		if m.Tone == ToneAttack {
			spoke = art.Facing(math.Pi / 4)
		}
		r.drawSpokes(at, spoke, radius+3*r.density, radius+8*r.density, 2*r.density, tint)
	}
}
