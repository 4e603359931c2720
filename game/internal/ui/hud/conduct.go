package hud

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// conducts has the words for what a unit does of its own accord: as its status, and after a number of units.
var conducts = [view.Conducts]struct {
	status, short msg.Code
	worrying      bool
}{
	view.Engaging:   {"conduct.engaging", "conduct.engaging_short", false},
	view.Evading:    {"conduct.evading", "conduct.evading_short", true},
	view.Returning:  {"conduct.returning", "conduct.returning_short", false},
	view.Searching:  {"conduct.searching", "conduct.searching_short", false},
	view.Blocked:    {"conduct.blocked", "conduct.blocked_short", true},
	view.Retreating: {"conduct.retreating", "conduct.retreating_short", true},
	view.Mending:    {"conduct.mending", "conduct.mending_short", true},
}

// Conducts is how many units there are of each conduct.
type Conducts [view.Conducts]int

// CountConducts counts among units of the frame, whose ids rise by slot.
func CountConducts(f *view.Frame, ids []order.UnitID) (c Conducts) {
	for u := range f.UnitsOf(ids) {
		c[u.Conduct]++
	}
	return c
}

// Headline tells of the commonest conduct, with those that should worry first. It is "" if all units obey.
func (c *Conducts) Headline() (text string, worrying bool) {
	best := view.Obeying
	for conduct := view.Obeying + 1; conduct < view.Conducts; conduct++ {
		worries := conducts[conduct].worrying
		if c[conduct] > 0 && (best == view.Obeying || worries && !worrying || worries == worrying && c[conduct] > c[best]) {
			best, worrying = conduct, worries
		}
	}
	if best == view.Obeying {
		return "", false
	}
	return c.line(best, conducts[best].short), worrying
}

// All has a line for each conduct.
func (c *Conducts) All() (text string) {
	for conduct := view.Obeying + 1; conduct < view.Conducts; conduct++ {
		if c[conduct] == 0 {
			continue
		}
		if text != "" {
			text = Join(text, "\n")
		}
		text = Join(text, c.line(conduct, conducts[conduct].status))
	}
	return text
}

func (c *Conducts) line(conduct view.Conduct, words msg.Code) string {
	return lang.Text("conduct.count", msg.Text("Conduct", lang.Text(words)), msg.Text("Number", Count(c[conduct])))
}
