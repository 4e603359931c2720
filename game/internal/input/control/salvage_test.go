package control

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestAClickOnAWreckMeansItsFieldFromAfarOrWithSeveralBuilders(t *testing.T) {
	const near, far = fixed.Cell / 32, fixed.Cell / 4
	wreck := order.Command{Kind: order.Reclaim, Wreck: 1, Pos: at(10, 20)}
	field := order.Command{Kind: order.Reclaim, Pos: at(14, 20), Radius: 5 * fixed.Cell}
	queued := func(c order.Command) order.Command {
		c.Queue = true
		return c
	}
	for name, c := range map[string]struct {
		builders int
		point    fixed.Dist
		shift    bool
		want     []order.Command
	}{
		"one near by":     {1, near, false, []order.Command{wreck}},
		"one from afar":   {1, far, false, []order.Command{field}},
		"three near by":   {3, near, false, []order.Command{wreck, queued(field)}},
		"three, in turn":  {3, near, true, []order.Command{queued(wreck)}},
		"queued from far": {3, far, true, []order.Command{queued(field)}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlayer(t)
			units := p.command([]string{"engineer", "engineer", "engineer"}[:c.builders]...)
			for i, x := range []float64{10, 12, 14, 16, 18, 40} { // the last lies apart
				p.frame.Wrecks = append(p.frame.Wrecks, view.Wreck{ID: order.WreckID(i + 1), Pos: at(x, 20)})
			}
			p.in.Pointer = Pointer{Point: c.point, Wreck: 1}
			p.in.Shift = c.shift
			p.hover(at(10, 20))
			if circles, last := p.marks().Circles, c.want[len(c.want)-1]; (len(circles) == 1) != (last.Radius > 0) {
				t.Errorf("before the click, the circles are %v", circles)
			}
			p.right(at(10, 20))
			for i := range c.want {
				c.want[i].Units = units
			}
			p.want(c.want...)
		})
	}
}
