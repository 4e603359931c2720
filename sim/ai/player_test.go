package ai

import (
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

func TestLevelsAreReadByName(t *testing.T) {
	for want, name := range map[Level]string{Easy: "easy", Normal: " Normal ", Hard: "HARD"} {
		if got, err := ParseLevel(name); got != want || err != nil {
			t.Errorf("%q: got %v, %v", name, got, err)
		}
	}
	const want = `there is no computer level "brutal": choose easy, normal or hard`
	if _, err := ParseLevel("brutal"); err == nil || lang.Error(err) != want {
		t.Errorf("got %v", err)
	}
}

func TestSeatsThinkInDifferentTicks(t *testing.T) {
	r, ground := assets.Rules(), grid.New(16, 16)
	ground.Starts = make([]fixed.Vec, order.MaxSeats)
	for level := Easy; level <= Hard; level++ {
		var minds []*Mind
		for seat := range order.Seat(order.MaxSeats) {
			minds = append(minds, New(r, ground, seat, level, uint64(level)))
		}
		thoughts := make([]int, order.MaxSeats)
		for tick := range minute {
			var thinking int
			for seat, mind := range minds {
				if mind.Due(tick) {
					thinking++
					thoughts[seat]++
				}
			}
			if thinking > 1 {
				t.Fatalf("%v: %d seats think at tick %d", level, thinking, tick)
			}
		}
		for seat, got := range thoughts {
			if want := int(minute / level.skill().period); got != want {
				t.Errorf("%v: seat %d thinks %d times a minute, not %d", level, seat, got, want)
			}
		}
	}
}

func TestEveryTypeHasItsRole(t *testing.T) {
	want := map[string]role{
		"commander": commander, "engineer": builder, "engineer2": builder, "raider": raider,
		"tank": fighter, "riot_tank": fighter, "skirmisher": fighter,
		"heavy_tank": fighter, "assault_walker": fighter, "lancer": fighter,
		"mortar": artillery, "siege_launcher": artillery, "mobile_aa": mobileAA, "flak": mobileAA,
		"colossus":    experimental,
		"scout_plane": scout, "interceptor": interceptor, "bomber": bomber, "heavy_bomber": bomber, "gunship": gunship,
		"extractor": extractor, "extractor2": extractor, "generator": generator, "reactor": generator, "storage": storage,
		"land_factory": landFactory, "land_factory3": landFactory, "air_factory": airFactory, "air_factory3": airFactory,
		"radar": radar, "gun_turret": turret, "aa_turret": aaTurret, "shield": shield,
		"strategic_gun": strategicGun,
	}
	for _, k := range newRoster(assets.Rules())[rules.NoType+1:] {
		if role, listed := want[k.Key]; k.role == noRole || listed && k.role != role {
			t.Errorf("%s has role %d, not %d", k.Key, k.role, role)
		}
	}
}

func TestPlayersAreReadByName(t *testing.T) {
	for name, want := range map[string]Player{
		"easy": {Easy, AnyStyle}, "hard:rush": {Hard, Rush}, "Normal : AIR": {Normal, Air}, "hard:any": {Hard, AnyStyle},
	} {
		got, err := ParsePlayer(" " + name + " ")
		if again, _ := ParsePlayer(got.String()); got != want || again != want || err != nil {
			t.Errorf("%q: got %v, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{
		"hard:": `style ""`, "hard:sneaky": `"sneaky"`, "rush": `level "rush"`, "hard:air:rush": `"air:rush"`,
	} {
		if _, err := ParsePlayer(name); err == nil || !strings.Contains(lang.Error(err), want) {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestTheSeedPicksAStyleUnlessThePlayerHas(t *testing.T) {
	s, drawn := newScene(t, Hard, 0), map[Style]bool{}
	for seed := range uint64(30) {
		mind := New(s.rules, s.plain, us, Hard, seed)
		drawn[mind.Style()] = true
		mind.SetStyle(Turtle)
		if mind.Style() != Turtle {
			t.Fatalf("seed %d plays %v", seed, mind.Style())
		}
	}
	if len(drawn) != len(Styles())-1 || drawn[AnyStyle] {
		t.Errorf("the seeds picked %v", drawn)
	}
}
