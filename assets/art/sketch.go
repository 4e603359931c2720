package art

// material is the colour of a surface before it is lit.
type material struct {
	r, g, b float32
	team    float32 // how much of the owner's colour is added
	glow    float32 // how much it shines by itself
}

func (m material) scaled(k float32) material {
	return material{m.r * k, m.g * k, m.b * k, m.team * k, m.glow}
}

// matt returns a lamp's colour as paint.
func (m material) matt() material { return material{r: m.r * .85, g: m.g * .85, b: m.b * .85} }

// The palette. Every machine is made of these, which is what makes them one family. A land unit's
// hull tells its role in a crowd: armour fights at the front, khaki from afar, alloy at the sky, and caution builds.
var (
	ink      = material{r: .035, g: .04, b: .055}
	rubber   = material{r: .085, g: .09, b: .105}
	iron     = material{r: .17, g: .185, b: .225}
	gunmetal = material{r: .35, g: .375, b: .43}
	steel    = material{r: .6, g: .63, b: .68}
	alloy    = material{r: .8, g: .82, b: .85}
	armour   = material{r: .19, g: .2, b: .225, team: .1}
	khaki    = material{r: .62, g: .53, b: .33}
	concrete = material{r: .33, g: .335, b: .35}
	copper   = material{r: .74, g: .42, b: .22}
	gold     = material{r: .95, g: .76, b: .3}
	caution  = material{r: .95, g: .72, b: .1}
	warhead  = material{r: .95, g: .33, b: .14}
	glass    = material{r: .06, g: .2, b: .3, glow: .3}

	livery     = material{r: .035, g: .035, b: .035, team: .95}
	liveryDark = material{r: .02, g: .02, b: .03, team: .58}
	liveryPale = material{r: .17, g: .17, b: .15, team: .95}

	massLight   = material{r: .25, g: 1, b: .6, glow: 1}
	energyLight = material{r: 1, g: .72, b: .18, glow: 1}
	coldLight   = material{r: .35, g: .85, b: 1, glow: 1}
	hotLight    = material{r: 1, g: .36, b: .14, glow: 1}
	teamLight   = material{r: .14, g: .14, b: .14, team: .86, glow: 1}
	whiteLight  = material{r: 1, g: .97, b: .88, glow: 1}
)

// finish tells what a stroke does to the surface.
type finish uint8

const (
	chamfered finish = iota // a slab with a sloping edge
	rounded                 // a slab with a round edge; wide enough, a dome or a pipe
	sunken                  // a recess
	painted                 // colour on what is there
	shining                 // a lamp, which also lights what is around it
	flat                    // colour with no relief, also where nothing is yet
	burning                 // light alone, brightest deep inside
)

// frame places a shape in a drawing. It may mirror, but does not scale.
type frame struct{ origin, x, y Vec }

func (f frame) apply(p Vec) Vec { return f.origin.Add(f.x.Times(p.X)).Add(f.y.Times(p.Y)) }

// inner returns the frame that is g, seen from outside f.
func (f frame) inner(g frame) frame {
	axes := frame{x: f.x, y: f.y}
	return frame{f.apply(g.origin), axes.apply(g.x), axes.apply(g.y)}
}

func placed(at, facing Vec) frame { return frame{at, facing, facing.Right()} }

// stroke is one shape laid over those before it.
type stroke struct {
	shape    shape
	frame    frame
	material material
	finish   finish
	top      float32 // height above the ground, in cells
	edge     float32 // width of the slope
}

// bounds returns the corners of the stroke's shape in its drawing.
func (s *stroke) bounds() (low, high Vec) {
	a, b := s.shape.low, s.shape.high
	if s.shape.round {
		middle, half := s.frame.apply(a.Add(b).Times(.5)), b.Sub(a).Times(.5)
		return middle.Sub(half), middle.Add(half)
	}
	low = s.frame.apply(a)
	high = low
	for _, corner := range [...]Vec{{b.X, a.Y}, {a.X, b.Y}, b} {
		p := s.frame.apply(corner)
		low, high = lesser(low, p), greater(high, p)
	}
	return low, high
}

// sketch is a drawing as a list of strokes, which can be rasterised at any resolution.
type sketch struct {
	strokes []stroke
	frame   frame
}

//go:noinline
func newSketch() *sketch { return &sketch{frame: placed(Vec{}, Vec{1, 0})} }

//go:noinline
func (s *sketch) add(sh shape, m material, f finish, top, edge float32) {
	s.strokes = append(s.strokes, stroke{sh, s.frame, m, f, top, edge})
}

//go:noinline
func (s *sketch) plate(sh shape, m material, top, edge float32) { s.add(sh, m, chamfered, top, edge) }
func (s *sketch) dome(sh shape, m material, top, edge float32)  { s.add(sh, m, rounded, top, edge) }
func (s *sketch) pit(sh shape, m material, top, edge float32)   { s.add(sh, m, sunken, top, edge) }
func (s *sketch) paint(sh shape, m material)                    { s.add(sh, m, painted, 0, 0) }
func (s *sketch) fill(sh shape, m material)                     { s.add(sh, m, flat, 0, 0) }
func (s *sketch) burn(sh shape, m material, depth float32)      { s.add(sh, m, burning, 0, depth) }

// lamp adds a light that turns white at the given depth inside it.
func (s *sketch) lamp(sh shape, m material, depth float32) { s.add(sh, m, shining, 0, depth) }

func (s *sketch) inside(f frame, draw func()) {
	outer := s.frame
	s.frame = outer.inner(f)
	draw()
	s.frame = outer
}

// at draws about another origin, turned by so many degrees.
func (s *sketch) at(x, y, angle float32, draw func()) {
	s.inside(placed(Vec{x, y}, Facing(angle*degree)), draw)
}

// sides draws on the right, and mirrored on the left.
func (s *sketch) sides(draw func()) {
	draw()
	s.inside(frame{x: Vec{1, 0}, y: Vec{0, -1}}, draw)
}

// ends draws at the front, and mirrored at the back. On a building, that is east and west.
func (s *sketch) ends(draw func()) {
	draw()
	s.inside(frame{x: Vec{-1, 0}, y: Vec{0, 1}}, draw)
}

// around draws n times about the origin, the first turned by so many degrees.
//
//go:noinline
func (s *sketch) around(n int, first float32, draw func()) {
	for i := range n {
		s.at(0, 0, first+360*float32(i)/float32(n), draw)
	}
}

// include adds all strokes of another sketch.
func (s *sketch) include(other *sketch, f frame) {
	for _, st := range other.strokes {
		st.frame = f.inner(st.frame)
		s.strokes = append(s.strokes, st)
	}
}

func (s *sketch) bounds() (low, high Vec) {
	low, high = s.strokes[0].bounds()
	for i := range s.strokes {
		a, b := s.strokes[i].bounds()
		low, high = lesser(low, a), greater(high, b)
	}
	return low, high
}

func (s *sketch) top() (top float32) {
	for i := range s.strokes {
		top = max(top, s.strokes[i].top)
	}
	return top
}

// blueprint is a model before it is rasterised.
type blueprint struct {
	radius   float32
	standing bool // a building: its first part is never turned
	turns    bool // it stands, and can face four ways
	parts    []Part
	sketches []*sketch // by part; several parts may share one
}

// part adds a part, and returns the sketch to draw it in, about its pivot.
//
//go:noinline
func (b *blueprint) part(p Part) *sketch {
	s := newSketch()
	b.reuse(s, p)
	return s
}

// reuse adds a part that looks like another.
//
//go:noinline
func (b *blueprint) reuse(s *sketch, p Part) {
	b.parts, b.sketches = append(b.parts, p), append(b.sketches, s)
}

// hull adds a part that does not move on the body.
func (b *blueprint) hull() *sketch { return b.part(Part{}) }

// turret adds a part that aims, about a pivot x ahead of the centre.
func (b *blueprint) turret(x, lift float32) *sketch {
	return b.part(Part{Motion: Turret, Pivot: Vec{X: x}, Lift: lift, travel: Vec{X: -.02}})
}

// barrel adds a part that aims and recoils: on every shot, or as twin 1 or 2 on every other.
func (b *blueprint) barrel(x, lift, recoil float32, twin int) *sketch {
	return b.part(Part{Motion: Turret, Pivot: Vec{X: x}, Lift: lift, travel: Vec{X: -recoil}, barrel: twin})
}

// assembled returns the chosen parts in one sketch, at rest. Lights are left out.
func (b *blueprint) assembled(choose func(index int) bool) *sketch {
	whole, rest := newSketch(), Resting(Vec{1, 0}, Vec{1, 0})
	for i := range b.parts {
		if p := &b.parts[i]; choose(i) && !p.IsLight() {
			whole.include(b.sketches[i], placed(p.locate(&rest)))
		}
	}
	return whole
}
