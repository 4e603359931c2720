package replay

import (
	"math"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// timeline is the whole record as a strip, with a bar for the losses of each moment.
type timeline struct {
	losses  []float64 // by bar, from 0 to 1
	pointed fixed.Tick
	held    bool
}

const timelineBar = 3 // points

func (t *timeline) show(u *widget.UI, r *Replay, area widget.Rect) {
	first, last := r.recording.First(), r.recording.Last()
	length := float64(max(last-first, 1))
	x := func(tick fixed.Tick) float64 { return area.X + area.W*float64(tick-first)/length }
	u.Recess(area)
	head := x(r.status.Position())
	u.Fill(widget.Rect{X: area.X, Y: area.Y + 1, W: head - area.X, H: area.H - 2}, 0, widget.Accent.Fade(0.1))
	for _, b := range r.battles {
		u.Fill(widget.Rect{X: x(b.From), Y: area.Y + 1, W: max(x(b.To)-x(b.From), 2), H: 3}, 1, widget.Bad)
	}
	if bars := int(area.W / timelineBar); len(t.losses) != bars && !r.fog.Holds() {
		t.measure(r, bars)
	}
	for i, loss := range t.losses {
		if at, height := area.X+float64(i)*timelineBar, loss*(area.H-9); loss > 0 {
			u.Fill(widget.Rect{X: at, Y: area.Bottom() - 2 - height, W: timelineBar - 1, H: height + 1}, 0, widget.Bad.Fade(kit.If(at < head, 0.95, 0.55)))
		}
	}

	s := u.Sense("Timeline", area)
	pointed := first + fixed.Tick(math.Round(length*max(0, min((u.Pointer().X-area.X)/area.W, 1))))
	if s.Held && (!t.held || pointed != t.pointed) || s.Clicked && !t.held {
		r.View.Match.Send(client.Seek(pointed))
	}
	if t.pointed, t.held = pointed, s.Held; s.Hovered || s.Held {
		u.Fill(widget.Rect{X: x(pointed), Y: area.Y, W: 1, H: area.H}, 0, widget.Ink.Fade(0.6))
		kit.Banner(u, widget.Point{X: min(x(pointed), area.Right()-24), Y: area.Y - 24}, hud.Clock(pointed), widget.Ink, 1)
	}
	colour := widget.Accent
	if r.status.Replay.Seeking {
		colour = colour.Mix(widget.White, u.Pulse())
	}
	u.Fill(widget.Rect{X: head - 1, Y: area.Y - 2, W: 2, H: area.H + 4}, 1, colour)
	u.Disc(widget.Point{X: head, Y: area.Y - 1}, 4, colour)
}

// measure takes the root of each bar, so that a skirmish still shows beside a commander's death.
func (t *timeline) measure(r *Replay, bars int) {
	t.losses = make([]float64, bars)
	first, length := r.recording.First(), int64(r.recording.Last()-r.recording.First())+1
	bar := func(tick fixed.Tick) int { return int(int64(tick-first) * int64(bars) / length) }
	most := 1.0
	for _, span := range r.recording.Spans {
		for i := bar(span.From); i < max(bar(span.To), bar(span.From)+1); i++ {
			t.losses[i] += float64(max(span.Check.Destroyed, 0))
			most = max(most, t.losses[i])
		}
	}
	for i, loss := range t.losses {
		t.losses[i] = math.Sqrt(loss / most)
	}
}
