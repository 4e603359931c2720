package widget

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// Likeness remembers a frame's description. The zero value is that of an empty one.
type Likeness struct {
	vertices []ebiten.Vertex
	steps    []step
	labels   []label
}

// Follow takes the frame that was last described, and reports whether it differs from the one that it had.
func (l *Likeness) Follow(u *UI) (changed bool) {
	p := &u.painter
	if slices.Equal(l.vertices, p.vertices) && slices.Equal(l.steps, p.steps) && slices.Equal(l.labels, p.labels) {
		return false
	}
	l.vertices, l.steps, l.labels = append(l.vertices[:0], p.vertices...), append(l.steps[:0], p.steps...), append(l.labels[:0], p.labels...)
	return true
}
