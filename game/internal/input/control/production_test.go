package control

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// newWorks is a match in which factories are four times as fast, and never short of anything.
func newWorks(t *testing.T, keys ...string) (m *match, factories []order.UnitID) {
	m = newMatch(t)
	for i := range m.rules.Units {
		if u := &m.rules.Units[i]; u.IsFactory() {
			u.BuildPower *= 4
		}
	}
	m.rules.Type(m.kind("storage")).Stores = rules.Resources{Mass: 1e5 * rules.Whole, Energy: 1e6 * rules.Whole}
	m.place(me, "storage", at(1.5, 61.5))
	for i, key := range keys {
		factories = append(factories, m.place(me, key, at(8.5+8*float64(i%5), 5.5+float64(i/5)*10)))
	}
	m.tick()
	m.key("Control+F")
	return m, factories
}

func (m *match) alive(key string) (units []order.UnitID) {
	for _, u := range m.shown.Units {
		if u.Owner == me && u.Type == m.kind(key) {
			units = append(units, u.ID)
		}
	}
	return units
}

func (m *match) awaitAlive(count int, key string) {
	m.t.Helper()
	m.await(fmt.Sprint(count, " of ", key), func() bool { return len(m.alive(key)) >= count })
}

func (m *match) run(ticks fixed.Tick) {
	for range ticks {
		m.tick()
	}
}

// clickTile is a click on a tile of the build grid, with the modifiers of a chord such as "Control+Shift".
func (p *player) clickTile(modifiers, key string) {
	p.in.Control, p.in.Shift = strings.Contains(modifiers, "Control"), strings.Contains(modifiers, "Shift")
	p.step()
	p.Choose(p.kind(key), true)
	p.in.Control, p.in.Shift = false, false
	p.step()
}

func (p *player) strip() string {
	var entries []string
	for _, e := range p.Strip().Entries {
		entries = append(entries, fmt.Sprint(e.Count, " ", p.rules.Type(e.Type).Key))
	}
	return strings.Join(entries, ", ")
}

// wantStrip holds both for the forecast and, a tick later, for the simulation.
func (m *match) wantStrip(want string) {
	m.t.Helper()
	foreseen := m.strip()
	m.tick()
	if foreseen != want || m.strip() != want {
		m.t.Errorf("the strip showed %q and then %q, want %q", foreseen, m.strip(), want)
	}
}

// named returns the id of the entry that the player adds as that one in number.
func named(serial uint32) order.BatchID { return order.BatchID{Author: uint8(me) + 1, Serial: serial} }

func (p *player) entry(place int) EntryKey { return p.Strip().Entries[place].EntryKey }

// runFactories is for random input, which has no HUD to click and seldom hits on a copy by itself.
func (p *player) runFactories(random *rand.Rand) {
	factories := p.owned(among(order.Factories))
	p.replace(slices.Clone(factories))
	p.Produce(p.kind("tank"), true)
	p.Produce(p.kind("raider"), true)
	entries := len(p.Strip().Entries)
	p.Reorder(p.entry(random.IntN(entries)), random.IntN(entries+1))
	p.Resize(p.entry(0), random.IntN(2) == 0)
	p.Order(order.CopyFactory)
	p.left(p.on(factories[random.IntN(len(factories))]))
}

func TestTwoActionsPutFiveAntiAirUnitsFirstInTwentyFactories(t *testing.T) {
	m, _ := newWorks(t, slices.Repeat([]string{"land_factory"}, 20)...)
	m.clickTile("Shift", "tank")
	m.key("L")
	m.run(fixed.Second)
	m.Deselect()

	m.key("Control+F")
	m.clickTile("Control+Shift", "mobile_aa")
	m.wantStrip("100 mobile_aa, 100 tank")
	begun := m.Strip().Entries[1].Progress
	m.awaitAlive(100, "mobile_aa")
	if tanks := len(m.alive("tank")); tanks > 0 || begun == 0 || m.Strip().Entries[0].Progress < begun {
		t.Errorf("%d tanks came first, and the work of %d is now %+v", tanks, begun, m.Strip().Entries)
	}
	m.wantStrip("100 tank")
}

func TestTheLatchPutsUnitsAndUpgradesFirst(t *testing.T) {
	m, _ := newWorks(t, "land_factory")
	m.key("E", "U", "BracketLeft", "Z")
	m.wantStrip("1 mobile_aa, 1 tank, 1 land_factory2")
	m.key("U")
	m.wantStrip("1 land_factory2, 1 mobile_aa, 1 tank")
}

func TestAnEntryIsResizedMovedSkippedAndRemovedBeforeItHasEvenRun(t *testing.T) {
	m, _ := newWorks(t, "land_factory")
	m.key("K", "E", "E", "W", "E", "E", "E", "Y")
	m.Resize(m.entry(0), false)
	m.wantStrip("1 tank, 1 raider, 3 tank, 1 mortar")
	m.Reorder(m.entry(3), 1)
	m.wantStrip("1 tank, 1 mortar, 1 raider, 3 tank")
	m.Reorder(m.entry(1), 4)
	m.Resize(m.entry(1), true)
	m.wantStrip("1 tank, 2 raider, 3 tank, 1 mortar")
	m.key("Backslash")
	m.Remove(m.entry(1))
	m.wantStrip("2 raider, 1 mortar")
	m.key("Backspace", "Backslash")
	if out := m.Take(); out.Refusal != "Nothing is being made." {
		t.Errorf("a skip without a queue gave %+v", out)
	}
}

func TestALateRemovalSparesWhatHasJoinedItsEntry(t *testing.T) {
	for name, remove := range map[string]func(*match){
		"all":  func(m *match) { m.Remove(m.entry(0)) },
		"five": func(m *match) { m.in.Shift = true; m.step(); m.Resize(m.entry(0), false) },
	} {
		t.Run(name, func(t *testing.T) {
			m, factory := newWorks(t, "land_factory")
			m.key("K", "E", "E")
			m.tick()
			remove(m)
			meanwhile := order.Command{Kind: order.Produce, Units: factory, Type: m.kind("tank"), Count: 4}
			m.tick(order.Issued{Seat: me, Command: meanwhile})
			m.wantStrip("4 tank")
		})
	}
}

func TestTheStripSumsUpSeveralQueuesAndEditsEach(t *testing.T) {
	m, factories := newWorks(t, "land_factory", "land_factory", "land_factory")
	m.key("K")
	m.replace(factories[:1])
	m.key("W", "E", "W")
	m.replace(factories[:2])
	m.key("Y")
	m.key("Control+F")
	m.wantStrip("2 raider, 1 tank, 2 mortar")
	if strip := m.Strip(); strip.Busy != 2 || strip.Buildings != 3 || strip.Entries[2].InHand != 1 {
		t.Errorf("the strip is %+v", strip)
	}
	m.Reorder(m.entry(2), 0)
	m.wantStrip("2 mortar, 2 raider, 1 tank")
	m.Remove(m.entry(1))
	m.wantStrip("2 mortar, 1 tank")
	m.key("Backslash")
	m.wantStrip("1 tank")
}

// slowLink runs a player's commands some ticks after they were given.
type slowLink struct {
	*match
	fixed.Rand
	commands []order.Command
	due      []fixed.Tick
}

func (l *slowLink) tick() {
	for _, c := range l.Take().Commands {
		l.commands, l.due = append(l.commands, c), append(l.due, l.shown.Tick+fixed.Tick(l.Below(40)))
	}
	var issued []order.Issued
	for len(l.due) > 0 && l.due[0] <= l.shown.Tick {
		issued = append(issued, order.Issued{Seat: me, Command: l.commands[0]})
		l.commands, l.due = l.commands[1:], l.due[1:]
	}
	l.world.Step(issued)
	l.world.Frame(me, &l.shown)
	l.Observe(&l.shown)
	l.Settle(len(issued))
}

// edit does something to the strip as it shows, and keeps count of the fewest units of each type that must be left.
func (l *slowLink) edit(least map[rules.TypeID]int32, factories int32) {
	entries := l.Strip().Entries
	if len(entries) == 0 || l.Below(3) == 0 {
		kind := l.Grid()[l.Below(7)]
		l.in.Control = l.Below(4) == 0
		l.step()
		l.Choose(kind, true)
		least[kind] += factories
		return
	}
	e := entries[l.Below(int32(len(entries)))]
	if l.Below(2) == 0 {
		l.Reorder(e.EntryKey, int(l.Below(int32(len(entries)+1))))
		return
	}
	l.Resize(e.EntryKey, false)
	least[e.Type] -= factories
}

func TestEditsOverASlowLinkNeverTakeAnotherEntryOffAQueue(t *testing.T) {
	for seed := range 12 {
		m, factories := newWorks(t, slices.Repeat([]string{"land_factory"}, 1+seed%3)...)
		l, least := &slowLink{match: m, Rand: fixed.Rand(seed)}, map[rules.TypeID]int32{}
		repeats := seed%2 == 0
		if repeats {
			m.key("L")
		}
		for tick := 0; tick < 600 || len(l.due) > 0; tick++ {
			if tick < 600 && l.Below(4) == 0 {
				l.edit(least, int32(len(factories)))
			}
			l.tick()
		}
		for _, kind := range m.Grid() {
			key := m.rules.Type(kind).Key
			if got := m.Queued(kind) + int32(len(m.alive(key))); got < least[kind] {
				t.Errorf("seed %d: %d of %s are made or queued, want at least %d", seed, got, key, least[kind])
			}
		}
	}
}

func TestARemovalThatComesLateSparesWhatHasTakenItsEntrysPlace(t *testing.T) {
	const rest = "1 mortar, 1 raider, 1 engineer"
	for repeats, want := range map[bool]string{false: rest, true: rest + ", 1 tank"} {
		m, _ := newWorks(t, "land_factory")
		m.key("W", "E", "Y", "W", "Q")
		if repeats {
			m.key("L")
		}
		m.tick()
		m.Resize(m.entry(0), false)
		late := m.Take().Commands[0]
		m.Settle(1)
		m.awaitAlive(1, "tank")
		m.tick(order.Issued{Seat: me, Command: late})
		m.wantStrip(want)
	}
}

func TestHigherTiersAreQueuedBehindTheirUpgradesUnderKeysThatStay(t *testing.T) {
	m, _ := newWorks(t, "air_factory", "land_factory")
	before := slices.Clone(m.Grid())
	m.key("U")
	m.wait()
	m.key("U")
	during := slices.Clone(m.Grid())
	m.pick("heavy_tank")
	m.awaitAlive(1, "heavy_tank")
	if !slices.Equal(during[:len(before)], before) || !slices.Equal(m.Grid(), during) {
		t.Errorf("the grid was %v, then %v and then %v", before, during, m.Grid())
	}
}

func TestTakingAnUpgradeBackDropsWhatNeedsIt(t *testing.T) {
	m, _ := newWorks(t, "land_factory")
	m.key("U", "U") // a double press is one
	m.pick("flak")
	m.pick("tank")
	m.wait()
	m.key("U")
	m.pick("lancer")
	m.wantStrip("1 land_factory2, 1 flak, 1 tank, 1 land_factory3, 1 lancer")
	for _, want := range []string{"1 land_factory2, 1 flak, 1 tank", "1 tank"} {
		m.in.Alt = true
		m.key("U")
		m.wantStrip(want)
	}
	if len(m.Grid()) != 7 {
		t.Errorf("the grid is %v", m.Grid())
	}
}

func TestFactoriesCopyAModelAndSayWhatTheyLeaveOut(t *testing.T) {
	m, factories := newWorks(t, "land_factory2", "land_factory")
	m.replace(factories[:1])
	m.pick("heavy_tank")
	m.key("E", "L", "O", "Alt+K", "Alt+L", "Q")
	m.right(at(30, 50))
	m.tick()
	m.replace(factories[1:])
	m.key("Alt+M")
	m.left(at(40, 40))
	m.wantRefusal("Pick another factory.")
	m.left(m.on(factories[0]))
	if want := "Copied, less what cannot be made: Heavy tank."; m.asked.Notice != want {
		t.Errorf("the player is told %q", m.asked.Notice)
	}
	if !m.On(order.Repeat) || !m.KeepsQuotas() || m.strip() != "1 tank" {
		t.Errorf("the forecast has %q", m.strip())
	}
	m.tick()
	model, copier := m.shown.Unit(factories[0]), m.shown.Unit(factories[1])
	if copier.Switches != model.Switches || copier.Doctrine != model.Doctrine ||
		!slices.Equal(m.shown.OrdersOf(copier), m.shown.OrdersOf(model)) ||
		!slices.Equal(m.shown.QuotasOf(copier), m.shown.QuotasOf(model)) {
		t.Errorf("the model is %+v, and the copy %+v", model, copier)
	}
}

func TestAQuotaIsOneNumberForAllFactoriesAndLeavesNoneIdle(t *testing.T) {
	m, factories := newWorks(t, slices.Repeat([]string{"land_factory"}, 20)...)
	tank := m.kind("tank")
	m.key("Alt+L", "E")
	m.clickTile("Shift", "tank")
	m.run(10 * fixed.Second)
	if got := m.Quota(tank); got != (Quota{6, 6, true}) || len(m.IdleFactories()) > 0 || m.strip() != "" {
		t.Fatalf("the quota is %+v, with %d idle factories making %q", got, len(m.IdleFactories()), m.strip())
	}
	m.replace(factories[:1])
	m.key("E") // another selection has ended the setting
	m.wantStrip("1 tank")
	m.key("Alt+L")
	m.Choose(tank, false)
	m.awaitAlive(7, "tank")
	m.tick(order.Issued{Seat: me, Command: order.Command{Kind: order.SelfDestruct, Units: m.alive("tank")[:4], On: true}})
	m.run(20 * fixed.Second)
	if got := m.Quota(tank); got != (Quota{5, 5, true}) || !m.Disarm() || m.SetsQuotas() {
		t.Errorf("after the losses the quota is %+v", got)
	}
}

func TestFactoriesRallyOnAUnitByMouseOrFinger(t *testing.T) {
	for _, finger := range []bool{false, true} {
		m, _ := newWorks(t, "land_factory")
		leader, goal := m.place(me, "tank", at(20, 20)), at(20, 50)
		m.tick()
		if finger {
			m.Direct(Pointer{At: m.on(leader), Unit: leader})
		} else {
			m.right(m.on(leader))
		}
		m.key("W")
		m.tick(order.Issued{Seat: me, Command: order.Command{Kind: order.Move, Units: ids(leader), Pos: goal}})
		m.await("the raider beside its leader", func() bool {
			return len(m.alive("raider")) > 0 && m.on(m.alive("raider")[0]).Within(goal, 4*fixed.Cell)
		})
		if lines := m.marks().Lines; len(lines) != 1 || !lines[0].To.Within(m.on(leader), fixed.Cell) {
			t.Errorf("the rally line is %+v", lines)
		}
	}
}

func TestALowPriorityFactoryWaitsForAHighOne(t *testing.T) {
	m, factories := newWorks(t, "land_factory", "land_factory")
	m.rules.Type(m.kind("storage")).Stores.Mass = 0
	m.rules.Type(m.rules.Commander).Stores.Mass = 0
	m.tick()
	m.key("E", "Alt+K")
	m.replace(factories[:1])
	m.key("Alt+K")
	if badges := m.Badges(); len(badges) != 2 || badges[0].Priority != order.LowPriority {
		t.Errorf("the badges are %+v", badges)
	}
	m.awaitAlive(1, "tank")
	if low := m.shown.Unit(factories[0]); len(m.shown.QueueOf(low)) != 1 || low.Progress > view.Full/100 {
		t.Errorf("the other factory has got to %d", low.Progress)
	}
}

func TestExtractorsUpgradeOneAfterTheOtherInTheOrderThatShows(t *testing.T) {
	m, _ := newWorks(t)
	m.rules.Type(m.kind("extractor")).BuildPower *= 10
	var all []order.UnitID
	for _, spot := range m.field.Spots {
		all = append(all, m.place(me, "extractor", spot))
	}
	wantTurns := func(want ...order.UnitID) {
		t.Helper()
		for range 2 { // foreseen, and then real
			var got []order.UnitID
			for _, badge := range m.Badges()[:m.takeStock().turns] {
				got = append(got, badge.Unit)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("the order is %v, want %v", got, want)
			}
			m.tick()
		}
	}
	m.tick()
	m.replace(all[2:])
	m.key("Shift+U")
	m.replace(all)
	m.key("Shift+U")
	wantTurns(all[2], all[0], all[1])
	m.awaitAlive(1, "extractor2")
	if m.shown.Unit(all[0]).Progress+m.shown.Unit(all[1]).Progress > 0 {
		t.Error("another began before the first was done")
	}
	m.replace(all[1:2])
	m.key("U")
	wantTurns(all[0])
	if m.shown.Unit(all[0]).Progress == 0 || m.shown.Unit(all[1]).Progress == 0 {
		t.Error("the one that has the turn and the one that was told are not both at work")
	}
}

func BenchmarkTheStripOfAThousandFactories(b *testing.B) {
	p := newPlayer(&testing.T{})
	for _, id := range p.command(slices.Repeat([]string{"land_factory"}, 1000)...) {
		p.setQueue(id, view.Batch{Type: p.kind("tank"), Count: 5}, view.Batch{Type: p.kind("raider"), Count: 2})
	}
	for b.Loop() {
		p.set(p.ids)
		p.Strip()
		p.Badges()
	}
}
