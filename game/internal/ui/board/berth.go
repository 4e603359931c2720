package board

import (
	"math"
	"time"

	"github.com/ackack-rts/ackack/render/widget"
)

// room tells where a label may lie.
type room interface{ free(widget.Rect) bool }

// wish is where a label would like to be. Lengths are in points.
type wish struct {
	anchor        widget.Point // what it is about
	home          widget.Point // its middle, from the anchor, where there is room
	width, height float64
	reach         float64 // how far from home it may go
	rigid         bool    // it moves as one with its anchor while it is at home, and is never held back
}

func (w *wish) at(offset widget.Point) widget.Rect {
	return w.anchor.Around(0).Moved(offset.X, offset.Y).Centred(w.width, w.height)
}

const (
	// elbowRoom is the free ground that a label needs around a new place, so that it need not leave again at once.
	elbowRoom = 3
	// slack is how much farther an anchor may get from its label before that follows, and towing is how fast it then does.
	slack, towing = 20, 150
	// settling is the least time between two leaps of a label, and for which its home must be free before it returns.
	settling = 400 * time.Millisecond
)

// berth is a label's place from frame to frame. It lies still for as long as it can. The zero value has no place.
type berth struct {
	offset  widget.Point // of its middle, from the anchor
	leash   float64      // the longest that may be
	shown   bool
	since   time.Duration // of its last leap, or of the last search in vain
	blocked time.Duration // when its home was last taken
	sought  bool
}

// follow returns where the label lies in this frame, and whether it shows. Its anchor has moved so far since the last.
func (b *berth) follow(w wish, moved widget.Point, in room, now, elapsed time.Duration) (widget.Rect, bool) {
	if w.rigid && b.goesHome(&w, in, now) {
		return w.at(w.home), true
	}
	if b.shown {
		b.offset = widget.Point{X: b.offset.X - moved.X, Y: b.offset.Y - moved.Y}
		if b.stays(&w, in, elapsed) {
			return w.at(b.offset), true
		}
	}
	if b.sought && now-b.since < settling && !w.rigid {
		b.shown = false
		return widget.Rect{}, false
	}
	b.seek(&w, in)
	b.sought, b.since = true, now
	return w.at(b.offset), b.shown
}

func (b *berth) goesHome(w *wish, in room, now time.Duration) bool {
	if !in.free(w.at(w.home)) {
		b.blocked = now
		return false
	}
	if b.shown && b.offset != w.home && now-b.blocked < settling {
		return false
	}
	b.offset, b.shown = w.home, true
	b.leash = math.Hypot(w.home.X, w.home.Y) + slack
	return true
}

// stays reports whether the label can keep its place, or one a little nearer to an anchor that has gone on.
func (b *berth) stays(w *wish, in room, elapsed time.Duration) bool {
	length := math.Hypot(b.offset.X, b.offset.Y)
	if length > b.leash {
		share := max(b.leash, length-towing*elapsed.Seconds()) / length
		if towed := (widget.Point{X: b.offset.X * share, Y: b.offset.Y * share}); in.free(w.at(towed)) {
			b.offset = towed
		}
	}
	return length <= b.leash+2*slack && in.free(w.at(b.offset))
}

// seek takes the free place nearest to home. Of equals it takes the one farthest from where it was driven out.
func (b *berth) seek(w *wish, in room) {
	const step, mostTurns = 7, 40
	first := -math.Pi / 2
	if b.shown {
		first = math.Atan2(w.home.Y-b.offset.Y, w.home.X-b.offset.X)
	}
	for radius := 0.0; radius <= w.reach; radius += max(step, radius/6) {
		turns := min(1+int(radius), mostTurns)
		for i := range turns {
			aside := float64((i+1)/2*(1-i%2*2)) / float64(turns) // to each side in turn
			sin, cos := math.Sincos(first + 2*math.Pi*aside)
			offset := widget.Point{X: w.home.X + radius*cos, Y: w.home.Y + radius*sin}
			if in.free(w.at(offset).Inset(-elbowRoom, -elbowRoom)) {
				b.offset, b.shown = offset, true
				b.leash = math.Hypot(offset.X, offset.Y) + slack
				return
			}
		}
	}
	b.shown = false
}
