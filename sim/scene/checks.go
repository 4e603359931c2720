package scene

import (
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// check is one thing that must be true of the picked units. Its kind tells which fields count.
type check struct {
	kind   checkKind
	wanted msg.Message

	measure  int // among the measures
	bounds   bounds
	of       landmark
	distance fixed.Dist
	idle     bool
	conduct  view.Conduct
}

type checkKind uint8

const (
	inBounds checkKind = iota
	within
	beyond
	idleOrBusy
	ofConduct
)

// landmark is what a distance is measured from: a place, or the first living unit of a name.
type landmark struct {
	at   fixed.Vec
	name string
}

// evidence is what a check may look at.
type evidence struct {
	rules  *rules.Rules
	frame  *view.Frame
	cast   *Cast
	seat   order.Seat
	picked []*view.Unit
	tally  tally
}

// measure is a number that an expectation can put bounds on.
type measure struct {
	key  string
	code msg.Code
	of   func(*evidence) int64
}

func measures() []measure {
	sum := func(of func(*view.Unit, *rules.Unit) int32) func(*evidence) int64 {
		return func(e *evidence) (total int64) {
			for _, u := range e.picked {
				total += int64(of(u, e.rules.Type(u.Type)))
			}
			return total
		}
	}
	return []measure{
		{"alive", "scene.check.alive", func(e *evidence) int64 { return int64(len(e.picked)) }},
		{"health", "scene.check.health", sum(func(u *view.Unit, _ *rules.Unit) int32 { return u.Health })},
		{"damage", "scene.check.damage", sum(func(u *view.Unit, t *rules.Unit) int32 { return t.Health - u.Health })},
		{"shield", "scene.check.shield", sum(func(u *view.Unit, _ *rules.Unit) int32 { return u.Shield })},
		{"shots", "scene.check.shots", func(e *evidence) int64 { return e.tally.shots }},
		{"gave_up", "scene.check.gave_up", func(e *evidence) int64 { return e.tally.gaveUp }},
		{"mass", "scene.check.mass", func(e *evidence) int64 { return int64(e.stored().Mass / rules.Whole) }},
		{"energy", "scene.check.energy", func(e *evidence) int64 { return int64(e.stored().Energy / rules.Whole) }},
		{"wrecks", "scene.check.wrecks", func(e *evidence) int64 { return int64(len(e.frame.Wrecks)) }},
	}
}

// stored returns what the seat has. One that is not in the scene has nothing.
func (e *evidence) stored() rules.Resources {
	if int(e.seat) >= len(e.frame.Players) {
		return rules.Resources{}
	}
	return e.frame.Players[e.seat].Economy.Stored
}

// test tells whether the check holds, and if not, what there is instead.
func (c *check) test(e *evidence) (holds bool, found msg.Message) {
	switch {
	case c.kind == inBounds:
		m := measures()[c.measure]
		n := m.of(e)
		return n >= c.bounds.low && n <= c.bounds.high, msg.New(m.code, msg.Int("Value", n))
	case len(e.picked) == 0:
		return false, msg.New("scene.found.none")
	case c.kind == within || c.kind == beyond:
		return c.testDistances(e)
	}
	for _, u := range e.picked {
		if holds, state := c.testState(e.frame, u); !holds {
			return false, msg.New("scene.found.state", place("Place", u.Pos), msg.Part("State", state))
		}
	}
	return true, msg.Message{}
}

func (l landmark) find(e *evidence) (fixed.Vec, bool) {
	for u := range e.frame.UnitsOf(e.cast.units[l.name]) {
		return u.Pos, true
	}
	return l.at, l.name == ""
}

// testDistances tells of the unit that is worst off.
func (c *check) testDistances(e *evidence) (holds bool, found msg.Message) {
	from, there := c.of.find(e)
	if !there {
		return false, msg.New("scene.found.no_landmark", datafile.Quoted("Name", c.of.name))
	}
	var worst fixed.Vec
	var most, wrong int64
	for _, u := range e.picked {
		excess := u.Pos.Sub(from).LenSquared() - c.distance.Squared()
		if c.kind == beyond {
			excess = -excess
		}
		if excess > 0 {
			wrong++
		}
		if excess > most {
			worst, most = u.Pos, excess
		}
	}
	found = msg.New("scene.found.unit_at", place("Place", worst), cells("Distance", worst.Sub(from).Len()))
	if wrong > 1 {
		found = msg.New("scene.found.and_others", msg.Part("First", found), msg.Count(wrong-1))
	}
	return wrong == 0, found
}

func (c *check) testState(f *view.Frame, u *view.Unit) (holds bool, state msg.Message) {
	if c.kind == ofConduct {
		return u.Conduct == c.conduct, msg.Literal(conductNames()[u.Conduct])
	}
	idle := len(f.OrdersOf(u)) == 0 && len(f.QueueOf(u)) == 0
	return idle == c.idle, idleness(idle)
}

func idleness(idle bool) msg.Message {
	if idle {
		return msg.New("scene.state.idle")
	}
	return msg.New("scene.state.busy")
}
