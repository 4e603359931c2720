package hud

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func frameOf(r *rules.Rules, keys ...string) *view.Frame {
	f := &view.Frame{Players: []view.Player{{Team: 0}, {Team: 1}}}
	for i, key := range keys {
		id := r.Find(key)
		f.Units = append(f.Units, view.Unit{ID: order.UnitID(i + 1), Type: id, Built: view.Full, Health: r.Type(id).Health})
	}
	return f
}

func TestNumbersReadWell(t *testing.T) {
	got := []string{
		Clock(2459), Clock(38450), Count(-123456), Count(1234567),
		Figure(2.54), Figure(3), Figure(1200.4), Signed(-0.01), Signed(-41),
	}
	want := []string{"4:05", "1:04:05", "-123,456", "1,234,567", "2.5", "3", "1,200", "+0", "−41"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEconomyNamesTheResourceThatIsShort(t *testing.T) {
	var e Economy
	full := rules.Resources{Mass: 650_000, Energy: 4_000_000}
	for range 15 {
		e.Observe(view.Economy{
			Stored: rules.Resources{Energy: full.Energy}, Capacity: full, Pace: 250,
			Income: rules.Resources{Mass: 100, Energy: 6000}, Demand: rules.Resources{Mass: 400, Energy: 8000},
			Spent: rules.Resources{Mass: 100, Energy: 2000},
		})
	}
	if e.Mass.Supply != Short || e.Energy.Supply != Wasting || e.Pace != 25 || e.Mass.Net() != -3 || e.Energy.Net() != 40 {
		t.Errorf("got %+v and %+v at %d%%", e.Mass, e.Energy, e.Pace)
	}
	for range 10 {
		e.Observe(view.Economy{Capacity: full, Income: rules.Resources{Mass: 100}})
	}
	if e.Mass.Supply != Enough || e.Pace != 100 {
		t.Errorf("with no work: %+v at %d%%", e.Mass, e.Pace)
	}
}

func TestACardTellsTheRulesAsTheyAre(t *testing.T) {
	r := &rules.Rules{Units: []rules.Unit{
		{Name: "Rock", Beats: []rules.TypeID{2}},
		{
			Name: "Scissors", Beats: []rules.TypeID{3}, Cost: rules.Resources{Mass: 1_200_000}, Work: 130_000, Health: 90,
			Weapons: []rules.Weapon{{Kind: rules.Shell, Targets: rules.Surface, Damage: 36, Reload: 15, Range: 7 * fixed.Cell}},
		},
		{Name: "Paper"},
	}}
	card := Describe(r, 2, 2000)
	facts := []Fact{{"Health", "90"}, {"Damage", "24/s"}, {"Range", "7"}}
	if card.Mass != "1,200" || card.Time != "0:07" || card.Beats != "Paper" || card.Fears != "Rock" ||
		!slices.Equal(card.Facts, facts) {
		t.Errorf("got %+v", card)
	}
}

func TestStacksPutTheCostliestFirst(t *testing.T) {
	r := assets.Rules()
	f := frameOf(r, "tank", "commander", "tank")
	f.Units[0].Health = 0
	want := []Stack{{r.Commander, 1, 1}, {r.Find("tank"), 2, 0.5}}
	if got := Stacks(nil, r, f, []order.UnitID{1, 2, 3}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestActivity(t *testing.T) {
	r := assets.Rules()
	f := frameOf(r, "engineer", "land_factory", "land_factory", "tank", "land_factory")
	f.Orders = []view.Order{{Kind: order.Build, Type: r.Find("aa_turret")}, {Kind: order.Move}}
	f.Batches = []view.Batch{{Type: r.Find("land_factory2"), Count: 1}}
	f.Units[0].Orders.To = 2
	f.Units[1].Queue.To, f.Units[1].Progress = 1, 420
	f.Units[3].Countdown = 21
	f.Units[4].Owner = 1
	for i, want := range []string{"Building AA turret", "Upgrading: 42%", "Idle", "Self-destruct in 3", ""} {
		if got, _ := Activity(r, f, &f.Units[i]); got != want {
			t.Errorf("unit %d: got %q, want %q", i, got, want)
		}
	}
}

func TestOneFightRaisesOneAlert(t *testing.T) {
	r := assets.Rules()
	a, f := NewAlerts(r, func(seat order.Seat) string { return fmt.Sprint(seat) }), frameOf(r)
	for _, c := range []struct {
		second int
		key    string
		owner  order.Seat
		x      fixed.Dist
		want   Urgency
	}{
		{0, "tank", 0, 10, Danger}, {1, "tank", 0, 15, None}, {2, "commander", 0, 15, Danger},
		{3, "tank", 1, 90, None}, {4, "tank", 0, 90, Danger}, {30, "tank", 0, 12, Danger},
	} {
		at := fixed.Vec3{X: c.x * fixed.Cell}
		f.Events = []view.Event{{Kind: view.Attacked, Type: r.Find(c.key), Owner: c.owner, Pos: at}}
		if got := a.Observe(f, time.Duration(c.second)*time.Second); got != c.want {
			t.Errorf("%+v raised %v", c, got)
		}
	}
	if shown := a.Shown(31 * time.Second); len(shown) != 1 || len(a.Shown(time.Minute)) != 0 {
		t.Errorf("shown: %v", shown)
	}
	if pos, ok := a.Last(); !ok || pos.X != 12*fixed.Cell {
		t.Errorf("Space would jump to %v, %v", pos, ok)
	}
}

func TestADrawOfferIsAnnouncedOnce(t *testing.T) {
	r := assets.Rules()
	a, f := NewAlerts(r, func(order.Seat) string { return "Bo" }), frameOf(r)
	f.Players[1].OffersDraw = true
	first, second := a.Observe(f, 0), a.Observe(f, 0)
	if first != News || second != None || a.Shown(0)[0].Text != "Bo offers a draw" {
		t.Errorf("raised %v, then %v: %v", first, second, a.Shown(0))
	}
}

func TestHintsFollowTheWorldAndNeverGoBack(t *testing.T) {
	r := assets.Rules()
	var h Hints
	base := strings.Fields("extractor extractor generator generator land_factory tank tank tank tank raider")
	for _, c := range []struct{ units, step int }{{0, 1}, {2, 2}, {0, 2}, {4, 3}, {5, 4}, {10, 5}} {
		if hint, ok := h.Next(r, frameOf(r, base[:c.units]...)); !ok || hint.Step != c.step || hint.Text == "" {
			t.Errorf("with %d units: %+v, want step %d", c.units, hint, c.step)
		}
	}
	f := frameOf(r, base...)
	f.Orders, f.Units[9].Orders.To = []view.Order{{Kind: order.AttackMove}}, 1
	if hint, ok := h.Next(r, f); ok {
		t.Errorf("after the attack: %+v", hint)
	}
}

func TestReclaimIntoAFullStoreIsNoWaste(t *testing.T) {
	full := rules.Resources{Mass: 650 * rules.Whole}
	for spent, want := range map[rules.Amount]float64{100: 2, 400: 0} {
		var e Economy
		e.Observe(view.Economy{
			Stored: full, Capacity: full, Income: rules.Resources{Mass: 1300}, Reclaimed: 1000,
			Spent: rules.Resources{Mass: spent}, Pace: view.Full,
		})
		if e.Mass.Wasted != want || (e.Mass.Supply == Wasting) != (want > 0) {
			t.Errorf("with %d spent: %+v, want %v wasted", spent, e.Mass, want)
		}
	}
}

func TestStringsThatComeAgainAllocateNothing(t *testing.T) {
	var text string
	mass := -12345.6
	format := func() {
		text = Join(Digits(order.Seat(3)), ": ", Digits(int32(-700)), " ", Signed(mass), " ", Figure(2.54), " ", Clock(36050))
	}
	if got := testing.AllocsPerRun(10, format); got != 0 || text != "3: -700 −12,346 2.5 1:00:05" {
		t.Errorf("%q, with %v allocations", text, got)
	}
}

func TestOnlySoManyStringsAreInterned(t *testing.T) {
	for i := range 3 * maxInterned {
		Digits(i)
	}
	if len(interned.texts) > maxInterned {
		t.Errorf("%d are kept", len(interned.texts))
	}
}
