package scene

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// maxMeasure limits the number that a measure is compared with.
const maxMeasure = 999_999_999

// measure is a number that an expectation can put bounds on.
type measure struct {
	key  string
	code msg.Code
	of   func(*evidence) int64
}

func measures(r *rules.Rules) []measure {
	sum := func(of func(*view.Unit) int32) func(*evidence) int64 {
		return func(e *evidence) (total int64) {
			for _, u := range e.picked {
				total += int64(of(u))
			}
			return total
		}
	}
	return []measure{
		{"alive", "scene.check.alive", sum(func(*view.Unit) int32 { return 1 })},
		{"health", "scene.check.health", sum(func(u *view.Unit) int32 { return u.Health })},
		{"damage", "scene.check.damage", sum(func(u *view.Unit) int32 { return r.Type(u.Type).Health - u.Health })},
		{"shield", "scene.check.shield", sum(func(u *view.Unit) int32 { return u.Shield })},
		{"shots", "scene.check.shots", func(e *evidence) int64 { return e.tally.shots }},
		{"gave_up", "scene.check.gave_up", func(e *evidence) int64 { return e.tally.gaveUp }},
		{"mass", "scene.check.mass", func(e *evidence) int64 { return int64(e.stored().Mass / rules.Whole) }},
		{"energy", "scene.check.energy", func(e *evidence) int64 { return int64(e.stored().Energy / rules.Whole) }},
		{"wrecks", "scene.check.wrecks", func(e *evidence) int64 { return int64(len(e.frame.Wrecks)) }},
	}
}

// numbers reads the checks that put bounds on a measure.
func (t table) numbers() (checks []check) {
	for _, m := range measures(t.Rules) {
		b, given := t.bounds(m.key)
		if !given {
			continue
		}
		test := func(e *evidence) (bool, msg.Message) {
			n := m.of(e)
			return n >= b.low && n <= b.high, msg.New(m.code, msg.Int("Value", n))
		}
		checks = append(checks, check{msg.New(m.code, msg.Part("Value", b.describe())), test})
	}
	if t.has("mass") || t.has("energy") {
		t.Take("seat", datafile.MustHave)
	}
	return checks
}

// landmark is what a distance is measured from: a place, or the first living unit of a name.
type landmark struct {
	at   fixed.Vec
	name string
}

func (l landmark) arg() msg.Arg {
	if l.name != "" {
		return datafile.Quoted("Place", l.name)
	}
	return place("Place", l.at)
}

func (l landmark) find(e *evidence) (fixed.Vec, bool) {
	for u := range e.frame.UnitsOf(e.cast.units[l.name]) {
		return u.Pos, true
	}
	return l.at, l.name == ""
}

// distances reads within and beyond, which are both measured from of.
func (t table) distances() (checks []check) {
	var of landmark
	if n := t.Node.Child("of"); n != nil && n.Kind == datafile.String {
		of.name = t.name("of")
	} else {
		of.at = t.point("of", t.Take("of", datafile.Need(t.has("within") || t.has("beyond"))), beyondEdge)
	}
	if within := t.distance("within", maxDistance, 0); t.has("within") {
		wanted := msg.New("scene.check.within", cells("Distance", within), of.arg())
		checks = append(checks, check{wanted, of.test(func(d2 int64) int64 { return d2 - within.Squared() })})
	}
	if beyond := t.distance("beyond", maxDistance, 0); t.has("beyond") {
		wanted := msg.New("scene.check.beyond", cells("Distance", beyond), of.arg())
		checks = append(checks, check{wanted, of.test(func(d2 int64) int64 { return beyond.Squared() - d2 })})
	}
	if t.has("of") && len(checks) == 0 {
		t.Take("within", datafile.MustHave)
	}
	return checks
}

// test holds if there are units, and none has an excess, given the square of its distance. It tells of the worst.
func (l landmark) test(excess func(squared int64) int64) func(*evidence) (bool, msg.Message) {
	return func(e *evidence) (bool, msg.Message) {
		from, there := l.find(e)
		switch {
		case len(e.picked) == 0:
			return false, msg.New("scene.found.none")
		case !there:
			return false, msg.New("scene.found.no_landmark", datafile.Quoted("Name", l.name))
		}
		of := func(u *view.Unit) int64 { return excess(u.Pos.Sub(from).LenSquared()) }
		worst, wrong := e.picked[0], 0
		for _, u := range e.picked {
			if of(u) > 0 {
				wrong++
			}
			if of(u) > of(worst) {
				worst = u
			}
		}
		found := msg.New("scene.found.unit_at", place("Place", worst.Pos), cells("Distance", worst.Pos.Sub(from).Len()))
		if wrong > 1 {
			found = msg.New("scene.found.and_others", msg.Part("First", found), msg.Count(wrong-1))
		}
		return wrong == 0, found
	}
}

// states reads the checks of what the picked units are doing.
func (t table) states() (checks []check) {
	if idle := t.Flag("idle", false); t.has("idle") {
		checks = append(checks, every(idleness(idle), func(f *view.Frame, u *view.Unit) (bool, msg.Message) {
			is := len(f.OrdersOf(u)) == 0 && len(f.QueueOf(u)) == 0
			return is == idle, idleness(is)
		}))
	}
	names := conductNames()
	if conduct := view.Conduct(t.choice("conduct", names[:]...)); t.has("conduct") {
		checks = append(checks, every(msg.Literal(names[conduct]), func(_ *view.Frame, u *view.Unit) (bool, msg.Message) {
			return u.Conduct == conduct, msg.Literal(names[u.Conduct])
		}))
	}
	return checks
}

func idleness(idle bool) msg.Message {
	if idle {
		return msg.New("scene.state.idle")
	}
	return msg.New("scene.state.busy")
}

// every is a check that there are units, and that all are in a state.
func every(state msg.Message, test func(*view.Frame, *view.Unit) (holds bool, state msg.Message)) check {
	return check{msg.New("scene.check.every", msg.Part("State", state)), func(e *evidence) (bool, msg.Message) {
		if len(e.picked) == 0 {
			return false, msg.New("scene.found.none")
		}
		i := slices.IndexFunc(e.picked, func(u *view.Unit) bool {
			holds, _ := test(e.frame, u)
			return !holds
		})
		u := e.picked[max(i, 0)]
		_, found := test(e.frame, u)
		return i < 0, msg.New("scene.found.state", place("Place", u.Pos), msg.Part("State", found))
	}}
}
