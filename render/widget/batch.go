package widget

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/f32"
)

// A HUD goes back and forth between shapes and pictures a hundred times, and each change is a draw
// call. But order matters only among things that overlap. So a layer is drawn in rounds, each of
// shapes and then pictures, and everything goes into the first round that keeps it above what it covers.

// batcher holds the buffers for that.
type batcher struct {
	vertices    []ebiten.Vertex
	steps       []step
	shapeRounds []int
	pictures    []batchItem
	raised      []batchItem // the shapes after the first round
}

type batchItem struct {
	left, top, right, bottom float32
	round                    int
}

// over moves d up to so many rounds after each of the earlier things that it overlaps.
func (d *batchItem) over(earlier []batchItem, later int) {
	for i := range earlier {
		if e := &earlier[i]; e.left < d.right && d.left < e.right && e.top < d.bottom && d.top < e.bottom {
			d.round = max(d.round, e.round+later)
		}
	}
}

func boundsOf(corners []ebiten.Vertex) batchItem {
	// The corners of a rectangle at any angle lie opposite each other in pairs.
	a, b, c, d := &corners[0], &corners[1], &corners[2], &corners[3]
	left, right := span(a.DstX, d.DstX, b.DstX, c.DstX)
	top, bottom := span(a.DstY, d.DstY, b.DstY, c.DstY)
	return batchItem{left: left, top: top, right: right, bottom: bottom}
}

func span(a, oppositeA, b, oppositeB float32) (low, high float32) {
	if f32.Abs(b-oppositeB) > f32.Abs(a-oppositeA) {
		a, oppositeA = b, oppositeB
	}
	if a > oppositeA {
		return oppositeA, a
	}
	return a, oppositeA
}

// batch reorders the description for fewer draw calls, and for the same picture.
func (p *painter) batch() {
	g := &p.batcher
	g.vertices, g.steps = g.vertices[:0], g.steps[:0]
	vertices, steps := 0, 0
	for i, s := range p.steps {
		if s.picture == nil {
			g.addLayer(p.vertices[:s.vertices], vertices, p.steps[steps:i])
			g.steps = append(g.steps, s)
			vertices, steps = s.vertices, i+1
		}
	}
	g.addLayer(p.vertices, vertices, p.steps[steps:])
	p.vertices, g.vertices = g.vertices, p.vertices
	p.steps, g.steps = g.steps, p.steps
}

// addLayer takes the shapes from one on, and the pictures between them.
func (g *batcher) addLayer(vertices []ebiten.Vertex, from int, pictures []step) {
	last := g.assignRounds(vertices, from, pictures)
	for round := range last + 1 {
		for i, in := range g.shapeRounds {
			if in == round {
				g.vertices = append(g.vertices, vertices[from+4*i:][:4]...)
			}
		}
		for i, s := range pictures {
			if g.pictures[i].round == round {
				s.vertices = len(g.vertices)
				g.steps = append(g.steps, s)
			}
		}
	}
}

// assignRounds returns the last round.
func (g *batcher) assignRounds(vertices []ebiten.Vertex, from int, pictures []step) (last int) {
	g.shapeRounds = g.shapeRounds[:0]
	g.pictures, g.raised = g.pictures[:0], g.raised[:0]
	shapesUpTo := func(end int) {
		for ; from < end; from += 4 {
			d := boundsOf(vertices[from:])
			d.over(g.pictures, 1)
			d.over(g.raised, 0)
			if d.round > 0 {
				g.raised = append(g.raised, d)
			}
			g.shapeRounds = append(g.shapeRounds, d.round)
			last = max(last, d.round)
		}
	}
	for _, s := range pictures {
		shapesUpTo(s.vertices)
		d := batchItem{float32(s.at.X), float32(s.at.Y), float32(s.at.Right()), float32(s.at.Bottom()), 0}
		d.over(g.pictures, 0)
		d.over(g.raised, 0)
		g.pictures = append(g.pictures, d)
	}
	shapesUpTo(len(vertices))
	return last
}

// Calls returns the draw calls of the last [UI.Draw].
// Pictures in a row count as one, as does a layer's text, since Ebitengine joins those that share a texture.
func (u *UI) Calls() (calls int) {
	p, before := &u.painter, step{}
	count := func(s step) {
		calls += b2i(s.vertices > before.vertices)
		if s.picture == nil {
			calls += b2i(s.lines > before.lines)
		} else {
			calls += b2i(s.vertices > before.vertices || before.picture == nil)
			s.lines = before.lines
		}
		before = s
	}
	for _, s := range p.steps {
		count(s)
	}
	count(step{vertices: len(p.vertices), lines: len(p.lines)})
	return calls
}
