package match

import (
	"crypto/ed25519"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

const ms = time.Millisecond

// field is a set-up on a small, flat map. An empty name makes a computer's seat.
func field(names ...string) setup.Match {
	s := setup.Match{Rules: assets.Rules(), Map: grid.New(96, 96), Seed: 1}
	for i, name := range names {
		start := grid.Cell{X: int32(12 + 70*(i%2)), Y: int32(12 + 70*(i/2%2) + 35*(i/4))}
		s.Map.Starts = append(s.Map.Starts, start.Centre())
		seat := setup.Seat{Name: name, Team: order.Team(i), Computer: name == "", Level: ai.Normal}
		seat.Key = wire.Key(key(wire.Member(i))[ed25519.SeedSize:])
		s.Seats = append(s.Seats, seat)
	}
	return s
}

func key(m wire.Member) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(slices.Repeat([]byte{byte(m)}, ed25519.SeedSize))
}

// table is a core for each person, on a simulated network.
type table struct {
	*netsim.Network
	t     testing.TB
	cores []*Core
}

// newTable lets tweak change each peer's configuration.
func newTable(t testing.TB, plan setup.Match, tweak func(*client.Config)) *table {
	tb := &table{Network: netsim.New(1), t: t}
	tb.SetAll(netsim.Conditions{Delay: 5 * ms, Jitter: 5 * ms})
	for m := range plan.People().All() {
		c := client.Config{Setup: plan, Seat: order.Seat(m), Key: key(m)}
		if tweak != nil {
			tweak(&c)
		}
		core, err := NewCore(c)
		tb.must(err)
		tb.cores = append(tb.cores, core)
		tb.Attach(m, core)
	}
	return tb
}

func (tb *table) must(err error) {
	tb.t.Helper()
	if err != nil {
		tb.t.Fatal(err)
	}
}

func (tb *table) status(i int) client.Status { return tb.cores[i].Status(tb.Now()) }

// await runs until all cores are in that phase.
func (tb *table) await(phase client.Phase) {
	tb.t.Helper()
	behind := func(c *Core) bool { return c.phase != phase }
	if !tb.RunUntil(5*time.Minute, func() bool { return !slices.ContainsFunc(tb.cores, behind) }) {
		tb.t.Fatalf("phase %d never came: %+v", phase, tb.status(slices.IndexFunc(tb.cores, behind)))
	}
}

// commander is a seat's first unit, as a core has it.
func commander(c *Core, seat order.Seat) view.Unit {
	var f view.Frame
	c.Frame(view.Everyone, &f)
	return f.Units[slices.IndexFunc(f.Units, func(u view.Unit) bool { return u.Owner == seat })]
}

func toMiddle(units ...order.UnitID) order.Command {
	return order.Command{Kind: order.Move, Units: units, Pos: grid.Cell{X: 48, Y: 48}.Centre()}
}

func requireText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %q, want it to contain %q", got, want)
	}
}

func TestBotsAndComputersEndInTheSameWorldOnEveryPeer(t *testing.T) {
	plan := field("Ann", "Bo", "")
	plan.MaxTicks = 600
	tb := newTable(t, plan, func(c *client.Config) { c.Bot = ai.Hard })
	tb.await(client.Over)
	a, b := tb.cores[0].Result(), tb.cores[1].Result()
	if a.Ticks != 600 || b.Ticks != 600 || a.Checksum != b.Checksum || len(a.Winners) != 0 {
		t.Errorf("the results are %+v and %+v", a, b)
	}
	if a.CommandP95 <= 100*ms || a.CommandP95 > 200*ms || a.Stalled != 0 || a.SentPerSecond == 0 ||
		a.SentPerSecond > 2000 {
		t.Errorf("the network's figures are %+v", a)
	}
	tb.Run(time.Second)
	if !tb.cores[0].Closed(tb.Now()) || !tb.cores[1].Closed(tb.Now()) {
		t.Error("a peer lingers after a clean end")
	}
}

func TestACommandMovesOnlyItsAuthorsUnits(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), nil)
	own, other := commander(tb.cores[0], 0), commander(tb.cores[0], 1)
	tb.must(tb.cores[0].Submit(0, toMiddle(own.ID)))
	tb.must(tb.cores[0].Submit(0, toMiddle(other.ID)))
	tb.Run(5 * time.Second)
	for i, c := range tb.cores {
		if commander(c, 0).Pos == own.Pos || commander(c, 1).Pos != other.Pos {
			t.Errorf("on peer %d the commanders are at %v and %v", i, commander(c, 0).Pos, commander(c, 1).Pos)
		}
	}
}

func TestACommandLargerThanABundleRunsWhole(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), nil)
	own := commander(tb.cores[0], 0)
	army := append(slices.Repeat([]order.UnitID{1 << 30}, 8000), own.ID)
	tb.must(tb.cores[0].Submit(0, toMiddle(army...)))
	tb.Run(5 * time.Second)
	if commander(tb.cores[1], 0).Pos == own.Pos || lang.Message(tb.status(1).Notice) != "" {
		t.Errorf("the last unit named did not move: %+v", tb.status(1))
	}

	var err error
	for sent := 0; err == nil && sent < 1000; sent++ {
		err = tb.cores[0].Submit(tb.Now(), toMiddle(army...))
	}
	if err == nil {
		t.Error("commands pile up without limit")
	}
}

func TestAPauseStopsAllAtOneTickAndKeepsTheCommandsGivenInIt(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), nil)
	tb.Run(time.Second)
	tb.must(tb.cores[1].Do(tb.Now(), client.Pause(true)))
	tb.Run(time.Second)
	stopped, own := tb.cores[0].Tick(), commander(tb.cores[0], 0)
	tb.must(tb.cores[0].Submit(tb.Now(), toMiddle(own.ID)))
	tb.Run(time.Minute)
	for i := range tb.cores {
		if s := tb.status(i); s.Tick != stopped || !s.Paused || s.PausedBy != 1 || s.Waiting != nil {
			t.Fatalf("peer %d: %+v, want a pause by seat 1 at tick %d", i, s, stopped)
		}
	}
	tb.must(tb.cores[0].Do(tb.Now(), client.Pause(false)))
	tb.Run(5 * time.Second)
	if commander(tb.cores[1], 0).Pos == own.Pos {
		t.Error("the command was lost")
	}
}

func TestSpeedChangesForEveryone(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), nil)
	tb.must(tb.cores[0].Do(0, client.SetSpeed(400)))
	tb.Run(time.Second)
	before := tb.cores[1].Tick()
	tb.Run(time.Second)
	if got := tb.cores[1].Tick() - before; got != 40 || tb.status(1).Speed != 400 {
		t.Errorf("%d ticks ran in a second at four times the speed", got)
	}
}

func TestALeaverResignsAndItsPauseEnds(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
	tb.must(tb.cores[0].Do(0, client.Pause(true)))
	tb.Run(time.Second)
	tb.cores[0].Leave(tb.Now())
	if !tb.RunUntil(time.Second, func() bool { return tb.cores[0].Closed(tb.Now()) }) {
		t.Fatal("leaving takes more than a second")
	}
	tb.Attach(0, nil)
	tb.Run(10 * time.Second)
	s := tb.status(1)
	if s.Phase != client.Playing || s.Tick < 90 || !slices.Equal(s.Left, []order.Seat{0}) || tb.cores[1].MaySeeAll() {
		t.Fatalf("after the first left: %+v", s)
	}

	tb.cores[2].Leave(tb.Now())
	tb.cores = tb.cores[1:2]
	tb.await(client.Over)
	if got := tb.cores[0].Result().Winners; !slices.Equal(got, []order.Seat{1}) || !tb.cores[0].MaySeeAll() {
		t.Errorf("the winners are %v, want the one who stayed", got)
	}
}

func TestASilentPeerIsNamedAndTheRestCanLeave(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
	tb.Run(time.Second)
	tb.Attach(1, nil)
	tb.Run(5 * time.Second)
	if s := tb.status(2); !slices.Equal(s.Waiting, []order.Seat{1}) || s.WaitingFor < 4*time.Second {
		t.Errorf("got %+v", s)
	}
	tb.cores[2].Leave(tb.Now())
	tb.Run(shortLinger)
	if !tb.cores[2].Closed(tb.Now()) {
		t.Error("leaving hangs on the silent peer")
	}
}

func TestAMalformedPacketIsNamedAndTheMatchGoesOn(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), nil)
	tb.cores[0].Deliver(0, wire.Datagram{From: 1, Data: []byte{wire.Version, 0, 1}})
	requireText(t, lang.Message(tb.status(0).Notice), "ignored a packet from Bo: packet is cut short")
	tb.Run(2 * time.Second)
	if tb.cores[0].Tick() < 15 {
		t.Errorf("the match is at tick %d", tb.cores[0].Tick())
	}
}

func TestAMalformedCommandIsIgnoredAlikeByAll(t *testing.T) {
	for want, stream := range map[string][]byte{"no action 60": {1, 120}, "over the limit": {0xff, 0xff, 0xff, 0x7f}} {
		plan := field("Ann", "Bo")
		plan.MaxTicks = 20
		tb := newTable(t, plan, nil)
		tb.cores[1].member.outbox.stream, tb.cores[1].member.pacer.announced.delay = stream, firstDelay
		tb.await(client.Over)
		requireText(t, lang.Message(tb.status(0).Notice), "ignored a bundle from Bo")
		requireText(t, lang.Message(tb.status(0).Notice), want)
	}
}

func TestPeersWithDifferentSetupsRunNoTick(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), func(c *client.Config) { c.Setup.Seed += uint64(c.Seat) })
	tb.Run(2 * time.Second)
	if s := tb.status(0); s.Tick != 0 || !slices.Equal(s.Waiting, []order.Seat{1}) {
		t.Errorf("got %+v", s)
	}
	requireText(t, lang.Message(tb.status(0).Notice), "another match")
}

func TestAnImpossibleSetupIsRefusedWithItsReason(t *testing.T) {
	for want, spoil := range map[string]func(*client.Config){
		"room for 2 players, not 3": func(c *client.Config) { c.Setup.Seats = append(c.Setup.Seats, setup.Seat{}) },
		"not a person's":            func(c *client.Config) { c.Seat = 1 },
		"no computer level 9":       func(c *client.Config) { c.Setup.Seats[1].Level = 9 },
		"the speed is 1%":           func(c *client.Config) { c.Setup.Speed = 1 },
		"map: ":                     func(c *client.Config) { c.Setup.Map.Terrain = nil },
	} {
		c := client.Config{Setup: field("Ann", "")}
		spoil(&c)
		if _, err := NewCore(c); err == nil || !strings.Contains(lang.Error(err), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
