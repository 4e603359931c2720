package control

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// match is a player whose commands go to a world without fog, with one enemy.
type match struct {
	*player
	world *sim.World
	shown view.Frame
}

const foe order.Seat = 1

func newMatch(t *testing.T) *match { return newMatchUnder(t, func(*rules.Rules) {}) }

// newMatchUnder has rules whose types may be changed.
func newMatchUnder(t *testing.T, change func(*rules.Rules)) *match {
	m := &match{player: newPlayer(t)}
	m.rules = new(*m.rules)
	m.rules.Units = slices.Clone(m.rules.Units)
	change(m.rules)
	m.field.Starts = []fixed.Vec{at(2, 2), at(62, 62)}
	world, err := sim.New(m.rules, m.field, sim.Setup{Teams: []order.Team{0, 1}, Options: sim.Options{NoFog: true}})
	if err != nil {
		t.Fatal(err)
	}
	m.world = world
	return m
}

func (m *match) place(owner order.Seat, key string, pos fixed.Vec) order.UnitID {
	m.t.Helper()
	id, err := m.world.Place(owner, m.kind(key), pos, 0)
	if err != nil {
		m.t.Fatal(err)
	}
	return id
}

// tick runs the player's commands and any others, and shows the outcome.
func (m *match) tick(commands ...order.Issued) {
	given := m.Take().Commands
	for _, c := range given {
		commands = append(commands, order.Issued{Seat: me, Command: c})
	}
	m.world.Step(commands)
	m.world.Frame(me, &m.shown)
	m.Observe(&m.shown)
	m.Settle(len(given))
}

func (m *match) await(what string, holds func() bool) {
	m.t.Helper()
	for range 120 * fixed.Second {
		m.tick()
		if holds() {
			return
		}
	}
	m.t.Fatalf("waited in vain for %s", what)
}

func (m *match) gone(id order.UnitID) bool { return m.shown.Unit(id) == nil }

func TestAnAdvanceGoesOnWhenTheBuildingThatWasClickedDies(t *testing.T) {
	m := newMatch(t)
	tank, radar := m.place(me, "tank", at(10, 20)), m.place(foe, "radar", at(45, 20))
	m.tick()
	goal := m.on(radar)
	m.key("F2", "A")
	m.left(goal)
	m.tick(order.Issued{Seat: foe, Command: order.Command{Kind: order.SelfDestruct, Units: ids(radar), On: true}})
	m.await("the tank at the radar's place", func() bool { return m.on(tank).Within(goal, 2*fixed.Cell) })
}

func TestADraggedAttackDestroysWhatIsInItsCircle(t *testing.T) {
	m := newMatch(t)
	m.place(me, "heavy_tank", at(10, 20))
	near, far := m.place(foe, "radar", at(40, 16)), m.place(foe, "radar", at(44, 24))
	m.tick()
	m.key("F2", "F")
	m.dragWith(&m.in.Left, at(42, 20), at(42, 27))
	m.await("the end of both", func() bool { return m.gone(near) && m.gone(far) })
}

func TestATargetThatIsSetIsShotFirstAfterAMove(t *testing.T) {
	m := newMatch(t)
	m.place(me, "tank", at(20, 20))
	nearer, chosen := m.place(foe, "radar", at(23, 22)), m.place(foe, "radar", at(23, 16))
	m.tick()
	m.key("F2", "I")
	m.left(m.on(chosen))
	m.right(at(21, 20))
	m.await("a kill", func() bool { return m.gone(nearer) || m.gone(chosen) })
	if m.gone(nearer) {
		t.Error("the other enemy died first")
	}
	m.tick()
	m.wantPins()
}

func TestAHurtUnitRetreatsToTheFlag(t *testing.T) {
	m := newMatch(t)
	tank, flag := m.place(me, "heavy_tank", at(30, 40)), at(10, 40)
	m.place(foe, "tank", at(35, 40))
	m.place(foe, "tank", at(35, 42))
	m.place(foe, "tank", at(35, 38))
	m.tick()
	m.key("F2", "Semicolon", "Semicolon", "Semicolon")
	m.left(flag)
	m.await("the tank at the flag", func() bool {
		return !m.gone(tank) && m.shown.Unit(tank).Conduct == view.Mending && m.on(tank).Within(flag, 5*fixed.Cell)
	})
}
