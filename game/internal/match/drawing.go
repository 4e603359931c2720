package match

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// Lines have a ration of their own, since one arrow takes three, and must not cost a player the chat.
const (
	drawBurst = 24
	drawEvery = 400 * time.Millisecond
)

// ErrDrawsTooFast refuses a line.
const ErrDrawsTooFast msg.Code = "drawing.too_fast"

// sketchpad keeps the lines that a team has drawn on the map. They come as speeches.
type sketchpad struct {
	drawings []client.Drawing // replaced, never changed, since statuses share it
	drawn    int
}

// cleanDrawing returns nothing but a speech's line, on the map and within the limit, and whether it erases.
// It reports whether anything is left. Only a team is shown lines.
func cleanDrawing(s client.Speech, field *grid.Map) (client.Speech, bool) {
	clean := client.Speech{ToTeam: true, Erase: s.Erase}
	if len(s.Stroke) >= 2 {
		for _, p := range s.Stroke[:min(len(s.Stroke), client.MaxStrokePoints)] {
			clean.Stroke = append(clean.Stroke, field.Clamp(p))
		}
	}
	return clean, s.ToTeam && clean.Draws()
}

// draw takes a speech that is clean.
func (p *sketchpad) draw(from order.Seat, s client.Speech, now fixed.Tick) {
	room := client.MaxDrawings - 1 // for the author's earlier lines
	if s.Erase {
		room = 0
	}
	var kept []client.Drawing
	for _, d := range slices.Backward(p.drawings) {
		if d.From != from || room > 0 {
			kept = append(kept, d)
		}
		if d.From == from {
			room--
		}
	}
	slices.Reverse(kept)
	if len(s.Stroke) > 0 {
		p.drawn++
		kept = append(kept, client.Drawing{Number: p.drawn, From: from, Until: now + client.DrawingLife, Points: s.Stroke})
	}
	p.drawings = kept
}

// showing returns the lines that have not faded, the oldest first.
func (p *sketchpad) showing(now fixed.Tick) []client.Drawing {
	if first := slices.IndexFunc(p.drawings, func(d client.Drawing) bool { return now < d.Until }); first >= 0 {
		return p.drawings[first:]
	}
	return nil
}
