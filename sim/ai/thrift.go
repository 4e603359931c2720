package ai

import (
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// economise pauses what can wait while something else cannot. A shortage slows
// all work alike, so this is the only way to put generators or tanks first.
// It also undoes the settings of a person whose seat the mind has taken over.
func (m *Mind) economise() {
	if !m.every(lag) {
		return
	}
	paused := func(u *unit) bool { return u.Switches.Has(order.Paused) }
	m.set(order.Pause, true, func(u *unit) bool { return !paused(u) && m.canWait(u, m.budget.dark) })
	m.set(order.Pause, false, func(u *unit) bool {
		return paused(u) && !m.canWait(u, m.budget.Stored.Energy < m.budget.Capacity.Energy/3)
	})
	m.set(order.HoldFire, false, func(u *unit) bool { return u.Switches.Has(order.HoldingFire) })
	m.set(order.Repeat, false, func(u *unit) bool { return u.Switches.Has(order.Repeating) })
}

func (m *Mind) canWait(u *unit, dark bool) bool {
	if u.Progress > view.Full*4/5 {
		return false
	}
	if m.upgrading(u) {
		return dark || m.budget.besieged && !m.budget.flush
	}
	if !dark || len(m.frame.QueueOf(u.Unit)) == 0 {
		return false
	}
	// At such a low ebb, the generators would never get finished.
	starved := m.budget.Income.Energy < m.income*6 && m.own.coming(generator) > 0 && !m.budget.besieged
	return u.kind.role == airFactory || starved && len(m.own.ready[builder]) > 0
}

// set switches a setting of the units that pass a test.
func (m *Mind) set(setting order.Kind, on bool, test func(*unit) bool) {
	c := order.Command{Kind: setting, On: on}
	for i := range m.own.units {
		if u := &m.own.units[i]; test(u) {
			c.Units = append(c.Units, u.ID)
		}
	}
	if len(c.Units) > 0 {
		m.commands = append(m.commands, c)
	}
}
