package control

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// finish adds a unit of the player's in a new frame.
func (p *player) finish(key string) order.UnitID {
	id := p.add(me, key, 30, 20)
	p.tick()
	return id
}

func (p *player) wantGroup(n int, units ...order.UnitID) {
	p.t.Helper()
	if got := p.Group(n); !slices.Equal(got, units) {
		p.t.Errorf("group %d is %v, want %v", n, got, units)
	}
}

func TestNewUnitsJoinAnAutoGroupButNotTheSelection(t *testing.T) {
	p := newPlayer(t)
	p.add(me, "tank", 20, 20)
	first := p.command("tank")[0]
	p.key("Control+Alt+Digit1", "Digit1")
	p.add(ally, "tank", 9, 9)
	p.finish("raider")
	second := p.finish("tank")
	p.wantGroup(1, first, second)
	p.wantSelected(first)
	p.key("Digit1")
	p.wantSelected(first, second)
}

func TestAnAutoGroupOutlastsItsMembersAndCanBeTurnedOff(t *testing.T) {
	p := newPlayer(t)
	p.command("tank")
	p.key("Control+Alt+Digit1")
	p.frame.Units[0].ID += 1 << order.SlotBits // it has died, and a raider has its slot
	p.frame.Units[0].Type = p.kind("raider")
	p.tick()
	p.key("Digit1")
	p.wantRefusal("Group 1 is empty until new units join it.")
	heir := p.finish("tank")
	p.key("Digit1", "Control+Alt+Digit1")
	p.finish("tank")
	p.wantGroup(1, heir)

	p.Deselect()
	p.key("Control+Alt+Digit1")
	p.wantGroup(1, heir, p.finish("tank"))
}

func TestAUnitThatIsPutIntoAnotherGroupStaysThere(t *testing.T) {
	p := newPlayer(t)
	units := p.command("tank", "tank", "gun_turret")
	p.key("Control+Alt+Digit1", "Control+Digit9")
	p.wantGroup(1, units...)

	site := p.add(me, "gun_turret", 9, 20)
	p.frame.Unit(site).Built = 1
	p.tick()
	p.replace(ids(units[1], site))
	p.key("Control+Digit2")
	p.frame.Unit(site).Built = view.Full
	p.tick()
	p.wantGroup(1, units[0], units[2])
	p.wantGroup(2, units[1], site)
}

func TestATypeJoinsOnlyTheGroupThatAskedForItLast(t *testing.T) {
	p := newPlayer(t)
	old := p.command("tank", "raider")
	p.key("Control+Alt+Digit1")
	other := p.command("tank")[0]
	p.key("Control+Alt+Digit2")
	tank, raider := p.finish("tank"), p.finish("raider")
	p.wantGroup(1, append(old, raider)...)
	p.wantGroup(2, other, tank)
}

func TestANewFactoryJoinsAGroupOfUpgradedOnes(t *testing.T) {
	p := newPlayer(t)
	old := p.add(me, "land_factory", 20, 20)
	first := p.command("land_factory2")[0]
	p.key("Control+Alt+Digit1")
	p.frame.Unit(old).Type = p.kind("land_factory2") // which does not make it new
	p.wantGroup(1, first, p.finish("land_factory"))
}

func TestUnitsThatWereFinishedWhileThePlayerWasAwayJoin(t *testing.T) {
	p := newPlayer(t)
	p.add(me, "tank", 20, 20)
	member := p.command("tank")[0]
	p.key("Control+Alt+Digit1")
	outsiders := p.Outsiders()

	back := newPlayer(t)
	back.frame.Units = slices.Clone(p.frame.Units)
	meanwhile := back.finish("tank")
	back.RestoreGroups([][]order.UnitID{1: p.Group(1)})
	back.RestoreRecruits([][]rules.TypeID{1: p.Recruits(1), 2: {0, 255}, 40: {1}}, outsiders)
	back.wantGroup(1, member, meanwhile)
	if len(back.Recruits(2)) > 0 {
		t.Errorf("types that do not exist join a group: %v", back.Recruits(2))
	}
}
