package render

import (
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Overlay is what the interface wants shown on the battlefield in one drawn frame.
type Overlay struct {
	Selected []order.UnitID
	Hover    order.UnitID
	AllBars  bool // otherwise bars show on what is selected, hovered, unfinished or lately hurt
	Sites    []Site
	Rings    []Ring
	Lines    []Line
	Markers  []Marker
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
	Seat  order.Seat
	State SiteState
}

// Ring is a range, or the area of an order.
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
	tones
)

// ToneOf returns the tone in which an order is shown.
func ToneOf(kind order.Kind) Tone {
	switch kind {
	case order.Move:
		return ToneMove
	case order.Attack, order.AttackMove:
		return ToneAttack
	case order.Patrol:
		return TonePatrol
	case order.Guard:
		return ToneGuard
	case order.Build, order.Repair:
		return ToneBuild
	case order.Reclaim:
		return ToneReclaim
	}
	return ToneNeutral
}

func (t Tone) tint() sheet.Tint {
	switch t {
	case ToneMove:
		return sheet.Tint{.45, 1, .6, 1}
	case ToneAttack:
		return sheet.Tint{1, .36, .28, 1}
	case TonePatrol:
		return sheet.Tint{.5, .68, 1, 1}
	case ToneGuard, ToneShield:
		return sheet.Tint{.42, .9, 1, 1}
	case ToneBuild:
		return sheet.Tint{1, .84, .3, 1}
	case ToneReclaim:
		return sheet.Tint{.85, .56, 1, 1}
	case ToneRadar:
		return sheet.Tint{.3, .9, .78, 1}
	}
	return sheet.Tint{.94, .97, 1, 1}
}
