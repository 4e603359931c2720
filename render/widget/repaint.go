package widget

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// FrameSnapshot remembers a frame's description. The zero value is that of an empty one.
type FrameSnapshot struct {
	vertices []ebiten.Vertex
	steps    []step
	lines    []textLine
}

// Update takes the frame that was last described, and reports whether it differs from the one that it had.
func (l *FrameSnapshot) Update(u *UI) (changed bool) {
	p := &u.painter
	if slices.Equal(l.vertices, p.vertices) && slices.Equal(l.steps, p.steps) && slices.Equal(l.lines, p.lines) {
		return false
	}
	l.vertices = append(l.vertices[:0], p.vertices...)
	l.steps = append(l.steps[:0], p.steps...)
	l.lines = append(l.lines[:0], p.lines...)
	return true
}
