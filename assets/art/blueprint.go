package art

// blueprint is a model before it is rasterised.
type blueprint struct {
	radius   float32
	standing bool // a building: its first part is never turned
	parts    []Part
	sketches []*sketch // by part; several parts may share one
}

// part adds a part, and returns the sketch to draw it in, about its pivot.
func (b *blueprint) part(p Part) *sketch {
	s := newSketch()
	b.reuse(s, p)
	return s
}

// reuse adds a part that looks like another.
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
