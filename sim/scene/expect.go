package scene

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// expectation is an entry of a scene's expect: checks of the units that it picks, and when they must hold.
type expectation struct {
	line    int
	subject msg.Message // what it picks, in words
	pick    pick
	checks  []check
	// It must hold after every tick from first to last, or with once after any of them.
	first, last fixed.Tick
	once        bool
	counts      bool // it has a check of events, which are tallied from the start
}

// pick chooses units by all that is set.
type pick struct {
	name       string
	seat       order.Seat // or view.Everyone
	typ        rules.TypeID
	unfinished bool // those being built, instead of the living
}

func (p *pick) fits(owner order.Seat, typ rules.TypeID) bool {
	return (p.seat == view.Everyone || owner == p.seat) && (p.typ == rules.NoType || typ == p.typ)
}

// tally is what the units of a pick have done so far, whether or not they still live.
type tally struct{ shots, gaveUp int64 }

func (t *tally) add(p *pick, events []view.Event, cast *Cast) {
	for i := range events {
		switch e := &events[i]; {
		case e.Kind != view.Fired && e.Kind != view.GaveUp:
		case !p.fits(e.Owner, e.Type) || p.name != "" && cast.Name(e.Unit) != p.name:
		case e.Kind == view.Fired:
			t.shots++
		default:
			t.gaveUp++
		}
	}
}

func (p *pick) from(f *view.Frame, cast *Cast, picked []*view.Unit) []*view.Unit {
	add := func(u *view.Unit) {
		if p.fits(u.Owner, u.Type) && Living(u) != p.unfinished {
			picked = append(picked, u)
		}
	}
	if p.name != "" {
		for u := range f.UnitsOf(cast.units[p.name]) {
			add(u)
		}
		return picked
	}
	for i := range f.Units {
		add(&f.Units[i])
	}
	return picked
}

// Living reports whether a unit counts as alive in a scene. One that is still being built does not.
func Living(u *view.Unit) bool { return u.Built == view.Full }

func (t table) expectation() {
	e := expectation{line: t.Place("").Line}
	e.pick = pick{t.name("units"), t.seat("seat"), t.unitType(datafile.MayHave), t.Flag("unfinished", false)}
	if !t.has("seat") {
		e.pick.seat = view.Everyone
	}
	t.timing(&e)
	e.counts = t.has("shots") || t.has("gave_up")
	e.checks = slices.Concat(t.numbers(), t.distances(), t.states())
	switch {
	case !t.closed():
	case len(e.checks) == 0:
		t.fail("alive", "scene.checks_nothing")
	case len(t.expectations) == MaxExpectations:
		t.fail("alive", "scene.many_expectations", msg.Int("Limit", MaxExpectations))
	default:
		e.subject = t.describe(e.pick)
		t.expectations = append(t.expectations, e)
	}
}

func (t table) timing(e *expectation) {
	e.first = t.moment("second", 0)
	until, by := t.moment("until", 0), t.moment("by", 0)
	switch {
	case t.has("until") && t.has("by"):
		t.fail("by", "scene.until_and_by")
	case t.has("until") || t.has("by"):
		e.last, e.once = max(until, by), t.has("by")
	case t.has("second"):
		e.last = e.first
	default:
		e.first, e.last = t.Ticks, t.Ticks
	}
	if e.last < e.first {
		t.fail("second", "scene.backwards")
	}
}

func (t table) describe(p pick) msg.Message {
	subject := msg.New("scene.subject.all")
	switch {
	case p.name != "":
		subject = msg.New("scene.subject.named", datafile.Quoted("Name", p.name))
		if p.typ != rules.NoType {
			subject = msg.New("scene.subject.of_type", msg.Part("Units", subject), msg.Text("Key", t.keys[p.typ-1]))
		}
	case p.typ != rules.NoType:
		subject = msg.Literal(t.keys[p.typ-1])
	}
	if p.seat != view.Everyone {
		subject = msg.New("scene.subject.of_seat", msg.Part("Units", subject), msg.Int("Seat", p.seat))
	}
	if p.unfinished {
		subject = msg.New("scene.subject.unfinished", msg.Part("Units", subject))
	}
	return subject
}

// numbers reads the checks that put bounds on a measure.
func (t table) numbers() (checks []check) {
	for i, m := range measures() {
		if b, given := t.bounds(m.key); given {
			wanted := msg.New(m.code, msg.Part("Value", b.describe()))
			checks = append(checks, check{kind: inBounds, wanted: wanted, measure: i, bounds: b})
		}
	}
	if t.has("mass") || t.has("energy") {
		t.Take("seat", datafile.MustHave)
	}
	return checks
}

// distances reads within and beyond, which are both measured from of.
func (t table) distances() (checks []check) {
	var of landmark
	var from msg.Arg
	if n := t.Node.Child("of"); n != nil && n.Kind == datafile.String {
		of.name = t.name("of")
		from = datafile.Quoted("Place", of.name)
	} else {
		of.at = t.point("of", t.Take("of", datafile.Need(t.has("within") || t.has("beyond"))), beyondEdge)
		from = place("Place", of.at)
	}
	read := func(key string, kind checkKind, code msg.Code) {
		if d := t.distance(key, maxDistance, 0); t.has(key) {
			checks = append(checks, check{kind: kind, wanted: msg.New(code, cells("Distance", d), from), of: of, distance: d})
		}
	}
	read("within", within, "scene.check.within")
	read("beyond", beyond, "scene.check.beyond")
	if t.has("of") && len(checks) == 0 {
		t.Take("within", datafile.MustHave)
	}
	return checks
}

// states reads the checks of what the picked units are doing.
func (t table) states() (checks []check) {
	all := func(state msg.Message) msg.Message { return msg.New("scene.check.every", msg.Part("State", state)) }
	if idle := t.Flag("idle", false); t.has("idle") {
		checks = append(checks, check{kind: idleOrBusy, wanted: all(idleness(idle)), idle: idle})
	}
	names := conductNames()
	if conduct := view.Conduct(t.choice("conduct", names[:]...)); t.has("conduct") {
		checks = append(checks, check{kind: ofConduct, wanted: all(msg.Literal(names[conduct])), conduct: conduct})
	}
	return checks
}

// maxMeasure limits the number that a measure is compared with.
const maxMeasure = 999_999_999

// bounds is what a measure may be.
type bounds struct{ low, high int64 }

// bounds reads a number, or a table with at_least, at_most or both.
func (t table) bounds(key string) (_ bounds, given bool) {
	n := t.Take(key, datafile.MayHave)
	if n == nil || n.Kind != datafile.Keys {
		exact := int64(t.wholeIn(key, n, 0, maxMeasure, 0))
		return bounds{exact, exact}, n != nil
	}
	inner := table{t.Open(key, n), t.reader}
	b := bounds{int64(inner.whole("at_least", 0, maxMeasure, 0)), int64(inner.whole("at_most", 0, maxMeasure, 0))}
	if !inner.has("at_most") {
		b.high = math.MaxInt64
	}
	if inner.closed() && (len(n.Children) == 0 || b.low > b.high) {
		t.fail(key, "scene.bad_bounds")
	}
	return b, true
}

func (b bounds) describe() msg.Message {
	switch {
	case b.low == b.high:
		return msg.New("scene.bounds.exactly", msg.Int("Value", b.low))
	case b.high == math.MaxInt64:
		return msg.New("scene.bounds.at_least", msg.Int("Low", b.low))
	case b.low == 0:
		return msg.New("scene.bounds.at_most", msg.Int("High", b.high))
	}
	return msg.New("scene.bounds.between", msg.Int("Low", b.low), msg.Int("High", b.high))
}
