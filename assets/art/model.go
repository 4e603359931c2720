package art

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Model is how a type of unit looks.
type Model struct {
	Parts  []Part  // from the bottom up
	Coarse []Part  // the same, but a land unit's merged into a body and a turret
	Radius float32 // of the body it was drawn for; scale it to fit another
	Reach  float32 // the farthest that any part stands from the centre, at rest
	Top    float32 // its height
	Whole  *Sprite // all parts at rest, for when they are too small to be seen moving
	Shadow *Sprite // of the hull; a building's already falls away from the light
	Wreck  *Sprite

	// A factory can be turned, so it has no shadow baked in. These fall on the ground, and on Whole.
	Shadows, Shades *Quarters

	Portrait Framing
}

// Walks reports whether the model has legs.
func (m *Model) Walks() bool {
	return slices.ContainsFunc(m.Parts, func(p Part) bool { return p.Motion == Stride || p.Motion == Swing })
}

// Framing is how a model fills a square picture.
type Framing struct {
	Facing Vec
	Middle Vec     // of the turned model
	Width  float32 // cells
}

// framing finds the square around all that is drawn, once that is turned to face a direction.
func (c *canvas) framing(facing Vec) Framing {
	var low, high Vec
	for i := range c.texels {
		if c.texels[i].a > .5 {
			p := c.place(i%c.w, i/c.w).Turned(facing)
			low, high = lesser(low, p), greater(high, p)
		}
	}
	return Framing{facing, low.Add(high).Times(.5), max(high.X-low.X, high.Y-low.Y) + 1/c.density}
}

// Motion tells how a part moves.
type Motion uint8

// The motions. Rate, travel and barrel are the part's.
const (
	Fixed   Motion = iota // with the hull
	Turret                // aims, and recoils by travel; with a barrel of 1 or 2, on every other shot
	Spin                  // turns at Rate, while there is power
	Stride                // slides to and fro by travel, Rate radians of the cycle for each cell travelled
	Swing                 // as Stride, but turns by travel.X radians
	Pump                  // slides to and fro by travel at Rate, while there is power
	Shuttle               // as Pump, but only while working
	Door                  // slides by travel as it opens
	Flame                 // light alone, which grows with speed
	Halo                  // light alone, about the pivot
	Weld                  // light alone, which flickers while working and moves as a Shuttle
)

// Part is a rigid piece of a model.
type Part struct {
	Motion   Motion
	Pivot    Vec     // on the hull
	Rest     float32 // radians
	travel   Vec
	Rate     float32
	Phase    float32 // radians
	barrel   int     // which of twins it is, from 1; 0 for a single one
	weapon   int     // which of the unit's it aims with
	Lift     float32 // above what it casts a shadow on; 0 casts none of its own
	Overhead bool    // hides the units that pass under it

	Frames []*Sprite // more than one where tracks or wheels roll
	Shadow *Sprite   // if it has Lift
	Shades *Quarters // that a factory's fixed part casts on itself
}

// Pose is the state of a machine's moving parts.
type Pose struct {
	Heading   Vec                          // a direction on the map
	Aims      [rules.MaxWeapons]Vec        // the same, by weapon
	Travelled float32                      // cells
	Throttle  float32                      // of full speed
	Powered   float32                      // seconds for which it has had power
	Worked    float32                      // seconds for which it has been building
	Working   bool                         // it is building now
	Open      float32                      // doors, from 0 to 1
	Recoil    [rules.MaxWeapons][2]float32 // by weapon: of the last even and odd shot, from 0 to 1
}

// Resting returns the pose of a machine that stands still, with all its weapons pointing one way.
func Resting(heading, aim Vec) Pose {
	pose := Pose{Heading: heading}
	for i := range pose.Aims {
		pose.Aims[i] = aim
	}
	return pose
}

// Placement is where a part is in a pose.
type Placement struct {
	Sprite  *Sprite
	At      Vec // from the unit's centre, on the map
	Facing  Vec
	Stretch float32 // along Facing
}

// framesPerCell is slower than real tracks would run, which would only flicker.
const framesPerCell = 11

// Place returns where the part is in a pose.
func (p *Part) Place(pose *Pose) Placement {
	out := Placement{Stretch: 1}
	out.At, out.Facing = p.locate(pose)
	out.Sprite = p.Frames[0]
	if len(p.Frames) > 1 {
		out.Sprite = p.Frames[uint(pose.Travelled*framesPerCell)%uint(len(p.Frames))]
	}
	switch p.Motion {
	case Flame:
		out.Stretch = (.25 + .75*pose.Throttle) * (1 + .1*sin(pose.Powered*47+p.Pivot.Y*9))
	case Weld:
		flicker := hash(int(pose.Worked*24), int(p.Pivot.X*9+p.Pivot.Y*5), 0)
		out.Facing, out.Stretch = Facing(flicker*40), .5+flicker*.7
	}
	return out
}

// IsLight reports whether the part has no body, and only adds light.
func (p *Part) IsLight() bool { return p.Motion >= Flame }

// Shines reports whether a light is on in a pose.
func (p *Part) Shines(pose *Pose) bool {
	return p.Motion == Halo || p.Motion == Flame && pose.Throttle > 0 || p.Motion == Weld && pose.Working
}

func (p *Part) locate(pose *Pose) (at, facing Vec) {
	var slide float32
	turn := p.Rest
	switch p.Motion {
	case Turret:
		aim, shots := pose.Aims[p.weapon], pose.Recoil[p.weapon]
		recoil := max(shots[0], shots[1])
		if p.barrel > 0 {
			recoil = shots[p.barrel-1]
		}
		return p.Pivot.Turned(pose.Heading).Add(p.travel.Times(recoil).Turned(aim)), aim
	case Spin:
		turn += pose.Powered * p.Rate
	case Stride:
		slide = p.gait(pose)
	case Swing:
		turn += p.travel.X * p.gait(pose)
	case Pump:
		slide = sin(pose.Powered*p.Rate + p.Phase)
	case Shuttle, Weld:
		slide = sin(pose.Worked*p.Rate + p.Phase)
	case Door:
		slide = pose.Open
	}
	facing = pose.Heading
	if turn != 0 {
		facing = facing.Turned(Facing(turn))
	}
	return p.Pivot.Add(p.travel.Times(slide)).Turned(pose.Heading), facing
}

// gait runs from -1 to 1 while walking, and comes to rest at 0.
func (p *Part) gait(pose *Pose) float32 {
	return sin(pose.Travelled*p.Rate+p.Phase) * saturate(pose.Throttle*3)
}

const degree = math.Pi / 180

// Vec is a place or a direction in a drawing, in cells. A machine faces +X, and +Y is its right.
type Vec struct{ X, Y float32 }

// Square returns the vector with the same X and Y.
func Square(side float32) Vec { return Vec{side, side} }

// Cells converts a distance of the simulation.
func Cells(d fixed.Dist) float32 { return float32(d) / float32(fixed.Cell) }

// VecOf converts a place or a step of the simulation.
func VecOf(v fixed.Vec) Vec { return Vec{Cells(v.X), Cells(v.Y)} }

// Facing returns the direction at an angle in radians, clockwise from +X.
func Facing(angle float32) Vec {
	sin, cos := math.Sincos(float64(angle))
	return Vec{float32(cos), float32(sin)}
}

// Turned returns v turned as far as the direction by is from +X.
func (v Vec) Turned(by Vec) Vec { return Vec{v.X*by.X - v.Y*by.Y, v.X*by.Y + v.Y*by.X} }

// Add returns v+o.
func (v Vec) Add(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y} }

// Sub returns v-o.
func (v Vec) Sub(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y} }

// Times returns v×k.
func (v Vec) Times(k float32) Vec { return Vec{v.X * k, v.Y * k} }

// Right returns v turned a quarter clockwise.
func (v Vec) Right() Vec { return Vec{-v.Y, v.X} }

// Mix returns what lies the share t of the way from v to o.
func (v Vec) Mix(o Vec, t float32) Vec { return Vec{f32.Mix(v.X, o.X, t), f32.Mix(v.Y, o.Y, t)} }

// Shadow returns where the shadow of a thing at v falls.
func (v Vec) Shadow(height float32) Vec { return v.Add(Square(height * ShadowSlant)) }

// Len returns the length of v.
func (v Vec) Len() float32 { return f32.Hypot(v.X, v.Y) }

// Unit returns the direction of v, and +X for no step at all.
func (v Vec) Unit() Vec {
	if length := v.Len(); length > 1e-6 {
		return v.Times(1 / length)
	}
	return Vec{1, 0}
}

// Polar returns a step at an angle in radians. It reads the simulation's table, which is faster than [Facing].
func Polar(angle, length float32) Vec {
	return VecOf(fixed.Angle(int32(angle * (1 << 16) / (2 * math.Pi))).Vec(fixed.Cell)).Times(length)
}

func lesser(a, b Vec) Vec  { return Vec{min(a.X, b.X), min(a.Y, b.Y)} }
func greater(a, b Vec) Vec { return Vec{max(a.X, b.X), max(a.Y, b.Y)} }

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }
func sin(x float32) float32   { return float32(math.Sin(float64(x))) }

// saturate clamps x to [0, 1].
func saturate(x float32) float32 { return f32.Clamp(x, 0, 1) }
