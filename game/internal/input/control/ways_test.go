package control

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestOneKeySelectsAllThatIsIdleOrAllFactories(t *testing.T) {
	p := newPlayer(t)
	units := p.command("commander", "engineer", "engineer", "engineer", "land_factory", "air_factory")
	p.add(ally, "engineer", 5, 9)
	p.add(ally, "land_factory", 15, 9)
	p.setOrders(units[2], view.Order{Kind: order.Move})
	p.setQueue(units[4], view.Batch{Type: p.kind("tank"), Count: 1})
	p.key("Control+Period")
	p.wantSelected(units[1], units[3])
	p.key("Control+Slash")
	p.wantSelected(units[5])
	p.key("Control+F")
	p.wantSelected(units[4], units[5])
}

// tick shows the controller that the frame has changed.
func (p *player) tick() { p.Observe(p.seen) }

func (p *player) selectedKeys() (keys []string) {
	for _, kind := range p.selector.typesOf(p.Selection()) {
		keys = append(keys, p.rules.Type(kind).Key)
	}
	return keys
}

// withEveryType has one unit of each type on the screen, and one of an ally's.
func withEveryType(t *testing.T) *player {
	p := newPlayer(t)
	for _, kind := range p.rules.Units {
		p.add(me, kind.Key, 10, 10)
		p.add(ally, kind.Key, 10, 10)
	}
	p.tick()
	p.step()
	return p
}

func TestRolesAndWaysOfMovingFollowFromTheParts(t *testing.T) {
	for key, want := range map[string]string{
		"Control+B": "engineer engineer2",
		"Control+G": "raider tank riot_tank skirmisher heavy_tank assault_walker lancer colossus",
		"Control+M": "mortar siege_launcher",
		"Control+V": "mobile_aa flak",
		"Control+J": "interceptor",
		"Control+O": "bomber gunship heavy_bomber",
		"Control+U": "scout_plane",
		"Control+I": "interceptor bomber gunship heavy_bomber",
		"Control+L": "raider tank riot_tank skirmisher mortar mobile_aa heavy_tank siege_launcher flak " +
			"assault_walker lancer colossus",
	} {
		p := withEveryType(t)
		p.key(key)
		if got := p.selectedKeys(); strings.Join(got, " ") != want || len(got) != len(p.Selection()) {
			t.Errorf("%s selects %d units of %v", key, len(p.Selection()), got)
		}
	}
}

func TestATypeWithTwoWeaponsPlaysTwoRoles(t *testing.T) {
	tank := rules.Unit{
		Movement: rules.Movement{Locomotion: rules.Driving},
		Weapons: []rules.Weapon{
			{Kind: rules.Shell, Targets: rules.Surface, Range: 1}, {Kind: rules.Flak, Targets: rules.Sky, Range: 1},
		},
	}
	for r := range roles {
		if got := r.playedBy(&tank); got != (r == directFire || r == antiAir) {
			t.Errorf("role %d: %t", r, got)
		}
	}
}

func TestRolesKeepToTheScreenAndShiftAdds(t *testing.T) {
	p := newPlayer(t)
	near, far, flak := p.add(me, "mortar", 5, 5), p.add(me, "mortar", 60, 60), p.add(me, "flak", 9, 9)
	p.step()
	p.key("Control+M")
	p.wantSelected(near)
	p.in.Shift = true
	p.key("Control+V")
	p.wantSelected(near, flak)
	p.in.Shift = false
	p.key("Control+O")
	p.wantRefusal("You have none of those on the screen.")
	p.wantSelected(near, flak)
	p.key("Control+L")
	p.wantSelected(near, far, flak)
	if p.Take().Look {
		t.Error("one press moved the camera")
	}
	p.key("Control+L")
	if !p.Take().Look {
		t.Error("two presses did not")
	}
}

func TestATypeIsSelectedAcrossItsTiers(t *testing.T) {
	for key, want := range map[string]string{
		"engineer":      "engineer engineer2",
		"commander":     "commander",
		"tank":          "tank heavy_tank assault_walker",
		"raider":        "raider",
		"mortar":        "mortar siege_launcher",
		"flak":          "mobile_aa flak",
		"bomber":        "bomber heavy_bomber",
		"extractor2":    "extractor extractor2",
		"generator":     "generator reactor",
		"land_factory2": "land_factory land_factory2 land_factory3",
		"gun_turret":    "gun_turret",
		"radar":         "radar",
	} {
		p := withEveryType(t)
		p.replace(p.owned(func(_ *view.Unit, t *rules.Unit) bool { return t.Key == key }))
		p.in.Screen = Area{}
		p.step()
		p.key("Control+Z")
		if got := strings.Join(p.selectedKeys(), " "); got != want {
			t.Errorf("%s leads to %s", key, got)
		}
	}
}

func TestTheDamagedAreFoundInTheSelectionOrElseOnTheScreen(t *testing.T) {
	p := newPlayer(t)
	tanks := p.command("tank", "tank", "tank", "tank")
	other, far := p.add(me, "raider", 9, 20), p.add(me, "raider", 60, 60)
	turret, site := p.add(me, "gun_turret", 20, 20), p.add(me, "generator", 25, 20)
	health := map[order.UnitID]int32{tanks[1]: 90, tanks[2]: 50, tanks[3]: 10, other: 9, far: 9, turret: 9, site: 9}
	for id, percent := range health {
		p.frame.Unit(id).Health = p.frame.Unit(id).Health * percent / 100
	}
	p.frame.Unit(site).Built = 90
	p.step()
	p.key("Control+D")
	p.wantSelected(tanks[1:]...)
	p.key("Control+X")
	p.wantSelected(tanks[0])
	p.key("Control+X", "Control+D")
	p.wantSelected(tanks[2:]...)
	p.key("Control+D")
	p.wantSelected(tanks[3])

	p.Deselect()
	p.key("Control+D")
	p.wantSelected(tanks[1], tanks[2], tanks[3], other)
	p.Deselect()
	p.in.Screen = Area{at(15, 15), at(30, 30)}
	p.step()
	p.key("Control+D")
	p.wantSelected(turret)
}

func TestHalfIsTheSideOfThePointerAndTheRestIsTheOther(t *testing.T) {
	p := newPlayer(t)
	var tanks, mortars []order.UnitID
	for i := range 4 { // a column from north to south, with the mortars beside it
		tanks = append(tanks, p.add(me, "tank", 10, 10+4*float64(i)))
	}
	for i := range 2 {
		mortars = append(mortars, p.add(me, "mortar", 7, 12+8*float64(i)))
	}
	p.hover(at(12, 35))
	p.key("F2", "Control+H")
	p.wantSelected(tanks[2], tanks[3], mortars[1])
	p.key("Control+X")
	p.wantSelected(tanks[0], tanks[1], mortars[0])
	p.key("Control+H")
	p.wantSelected(tanks[1], mortars[0])
	p.left(p.on(tanks[3]))
	p.key("Control+X")
	p.wantRefusal("Nothing has been left out of the selection.")
	p.key("Control+H")
	p.wantRefusal("Select at least two of your units first.")
}

func TestAnyHalfIsEvenInEachTypeAndInAll(t *testing.T) {
	keys := []string{"tank", "raider", "mortar", "flak", "bomber", "lancer"}
	for seed := range uint64(200) {
		p, dice := newPlayer(t), rand.New(rand.NewPCG(seed, 0))
		for range 2 + dice.IntN(30) {
			p.add(me, keys[dice.IntN(len(keys))], float64(dice.IntN(8)), float64(dice.IntN(60)))
		}
		p.key("F2", "Control+H")
		half := p.Selection()
		p.key("Control+X")
		rest := p.Selection()
		var lead [rules.MaxTypes + 1]int
		for _, u := range p.frame.Units {
			if has(half, u.ID) == has(rest, u.ID) {
				t.Fatalf("seed %d: unit %d is in both of %v and %v, or in neither", seed, u.ID, half, rest)
			}
			if has(half, u.ID) {
				lead[u.Type]++
			} else {
				lead[u.Type]--
			}
		}
		if over := len(half) - len(rest); slices.Max(lead[:]) > 1 || slices.Min(lead[:]) < -1 || over < 0 || over > 1 {
			t.Fatalf("seed %d: the halves are %v and %v", seed, half, rest)
		}
	}
}

func TestEachWaySelectsAsManyAsItsCountSays(t *testing.T) {
	for i, way := range Ways {
		p := withEveryType(t)
		p.frame.Units[4].Health--
		p.key("F2", "Control+L")
		count := p.Counts()[i]
		p.Do(way.Action)
		if got := len(p.Selection()); count == 0 || got != count {
			t.Errorf("%s counts %d, and selects %d", way.Action, count, got)
		}
	}
}

func TestAClickBesideTheListOfWaysOnlyClosesIt(t *testing.T) {
	p := newPlayer(t)
	tank := p.command("tank")
	for _, click := range []func(fixed.Vec){p.left, p.right, func(at fixed.Vec) { p.Tap(Pointer{At: at}) }} {
		p.key("Control+S")
		if !p.ListsWays() {
			t.Fatal("the list is closed")
		}
		click(at(20, 20))
		p.want()
		p.wantSelected(tank...)
	}
}

func BenchmarkCountsOfTenThousandAmongForty(b *testing.B) {
	p := newPlayer(&testing.T{})
	for i := range 40_000 {
		p.add(order.Seat(min(i%4, 2)), p.rules.Units[i/4%20].Key, float64(i%64), float64(i%61))
	}
	p.key("F2", "Control+Alt+Digit1", "F6")
	for b.Loop() {
		p.tick()
		p.Counts()
	}
}
