package scene

import (
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/view"
)

// Verdict is how an expectation came out.
type Verdict struct {
	Line int
	Held bool
	// Text names the expectation, and if it failed, what was found.
	Text msg.Message
}

// judge holds a scene's expectations against its world.
type judge struct {
	expectations []expectation
	verdicts     []Verdict // by expectation; zero until it is decided
	tallies      []tally   // by expectation
	end          fixed.Tick
	evidence     evidence
}

func (s *Scene) judge(cast *Cast) judge {
	n := len(s.expectations)
	return judge{
		expectations: s.expectations, verdicts: make([]Verdict, n), tallies: make([]tally, n),
		end: s.Ticks, evidence: evidence{rules: s.Rules, frame: new(view.Frame), cast: cast},
	}
}

// observe must see the world at the start, and after every tick. It makes a frame only if one is needed.
func (j *judge) observe(w *sim.World) {
	framed := false
	for i := range j.expectations {
		e := &j.expectations[i]
		if !j.verdicts[i].Text.IsZero() || w.Tick() < e.first && !e.counts {
			continue
		}
		if !framed {
			w.Frame(view.Everyone, j.evidence.frame)
			framed = true
		}
		if e.counts {
			j.tallies[i].add(&e.pick, j.evidence.frame.Events, j.evidence.cast)
		}
		if w.Tick() < e.first {
			continue
		}
		found := j.objections(e, j.tallies[i])
		if holds := len(found) == 0; holds == e.once || w.Tick() == e.last {
			j.verdicts[i] = j.verdict(e, found, w.Tick())
		}
	}
}

// objections returns what was found by the checks that do not hold.
func (j *judge) objections(e *expectation, soFar tally) (found []msg.Message) {
	v := &j.evidence
	v.seat, v.tally = e.pick.seat, soFar
	v.picked = e.pick.from(v.frame, v.cast, v.picked[:0])
	for _, c := range e.checks {
		if holds, what := c.test(v); !holds {
			found = append(found, what)
		}
	}
	return found
}

func (j *judge) verdict(e *expectation, found []msg.Message, now fixed.Tick) Verdict {
	var checks []msg.Message
	for _, c := range e.checks {
		checks = append(checks, c.wanted)
	}
	wanted := []msg.Arg{msg.Part("Units", e.subject), msg.Part("Checks", checks...)}
	var text msg.Message
	switch {
	case e.once:
		text = msg.New("scene.expect.by", append(wanted, seconds("Last", e.last))...)
	case e.first < e.last:
		text = msg.New("scene.expect.until", append(wanted, seconds("First", e.first), seconds("Last", e.last))...)
	case e.last < j.end:
		text = msg.New("scene.expect.at", append(wanted, seconds("Last", e.last))...)
	default:
		text = msg.New("scene.expect.at_end", wanted...)
	}
	switch {
	case len(found) == 0:
	case e.first < e.last:
		text = msg.New("scene.expect.failed_at", msg.Part("Wanted", text), msg.Part("Found", found...), seconds("Now", now))
	default:
		text = msg.New("scene.expect.failed", msg.Part("Wanted", text), msg.Part("Found", found...))
	}
	return Verdict{Line: e.line, Held: len(found) == 0, Text: text}
}

// Message is the verdict with its line.
func (v Verdict) Message() msg.Message {
	return msg.New("datafile.on_line", msg.Int("Line", v.Line), msg.Part("Cause", v.Text))
}
