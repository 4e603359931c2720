package match

import (
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/order"
)

func newExchange(answer func(question []byte) ([]byte, error)) *transfer.Exchange {
	return transfer.New(0, func(_ wire.Member, _ transfer.Topic, question []byte) ([]byte, error) {
		return answer(question)
	})
}

// degrade gives one peer a bad line to all the others.
func (tb *table) degrade(m wire.Member, c netsim.Conditions) {
	for other := range wire.Member(len(tb.cores)) {
		tb.Set(m, other, c)
		tb.Set(other, m, c)
	}
}

func TestOneBadLineCostsLittleDelayWaitingOrTraffic(t *testing.T) {
	plan := field("Ann", "Bo", "Cy", "Di")
	plan.MaxTicks = 1200
	tb := newTable(t, plan, func(c *client.Config) { c.Bot = ai.Hard })
	tb.SetAll(netsim.Conditions{Delay: ms})
	tb.degrade(3, netsim.Conditions{Delay: 40 * ms, Loss: 5})
	var sent [4][4]int
	tb.Tamper = func(d *wire.Datagram) bool {
		sent[d.From][d.To] += len(d.Data)
		return true
	}
	tb.await(client.Over)
	for i, c := range tb.cores {
		r, most := c.Result(), slices.Max(sent[i][:])/int(tb.Now()/time.Second)
		t.Logf("peer %d: commands within %v, waited %v of %v, at most %d B/s to one peer", i, r.CommandP95, r.Stalled,
			tb.Now(), most)
		if r.CommandP95 > 450*ms || r.Stalled > tb.Now()/100 || most >= 2000 {
			t.Error("that is too much")
		}
	}
}

func TestTheDelayGoesUpQuicklyAndDownSlowlyForAll(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
	delays := func(after time.Duration) time.Duration {
		tb.Run(after)
		return tb.status(0).Delay
	}
	lan := delays(15 * time.Second)
	tb.degrade(2, netsim.Conditions{Delay: 150 * ms})
	risen := delays(3 * time.Second)
	delays(10 * time.Second)
	stalled := tb.cores[0].stalled()
	delays(10 * time.Second)
	if tb.cores[0].stalled() != stalled {
		t.Error("the match still stalls")
	}
	if p := tb.status(0).Peers; (p[2].RoundTrip-300*ms).Abs() > 5*ms || p[1].RoundTrip > 25*ms || p[1].Delay < 300*ms {
		t.Errorf("the panel has %+v", p)
	}
	tb.degrade(2, netsim.Conditions{})
	soon, later := delays(3*time.Second), delays(time.Minute)
	if lan > 70*ms || risen < 300*ms || soon < 200*ms || later > 70*ms {
		t.Errorf("the delay went %v, %v, %v, %v", lan, risen, soon, later)
	}
}

func TestASlowMachineSlowsEveryoneEvenlyAndIsNamed(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), nil)
	for range 100 {
		tb.cores[1].Spent(160 * ms)
	}
	tb.Run(5 * time.Second)
	before := tb.cores[0].Tick()
	tb.Run(10 * time.Second)
	if s := tb.status(0); s.Tick-before != 50 || !slices.Equal(s.Slowest, []order.Seat{1}) || tb.cores[0].stalled() != 0 {
		t.Errorf("%d ticks ran in ten seconds: %+v", s.Tick-before, s)
	}
}

func TestTwoWhoLoseTheirLinkPlayOnThroughAThird(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
	tb.Set(0, 1, netsim.Conditions{Loss: 100})
	tb.Set(1, 0, netsim.Conditions{Loss: 100})
	tb.Run(15 * time.Second)
	if s := tb.status(0); s.Tick < 135 || !s.Peers[1].Relayed || s.Peers[1].Via != 2 || s.Peers[2].Relayed {
		t.Errorf("got %+v", s)
	}
	tb.join(1, client.Quickest, nil) // even the way back in
	tb.requireInStep(0, 1, 2)
}

func TestAForgedChecksumCountsOnlyAgainstItsAuthor(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
	tb.Run(time.Second)
	// Bo writes a packet in Cy's name, with a false checksum, and passes it to Ann as a relay would.
	ann, bo := tb.cores[0], tb.cores[1]
	lie := outbox{sums: []sums{{world: 1}}, tick: ann.Tick()}
	packet := wire.Packet{Epoch: ann.epoch.Tag(), Members: ann.epoch.Members, First: ann.turn + 3}
	packet.Bundles = []wire.Bundle{{Payload: lie.payload()}}
	e := wire.Envelope{Relay: &wire.RelayHeader{Author: 2, To: 0}, Message: packet.Encode()}
	e.Relay.Signature = bo.keys.Sign("letter", e.Signed())
	ann.Deliver(tb.Now(), wire.Datagram{From: 1, Data: e.Encode()})
	requireText(t, lang.Message(tb.status(0).Notice), "from Bo: a relayed message does not bear its author's signature")
	tb.requireInStep(0, 1, 2)

	// In its own name it can report what it likes. That is a desync, which drops nobody.
	tb.until("Bo has a checksum to report", func() bool { return len(bo.member.outbox.sums) > 0 })
	bo.member.outbox.sums[0].world++
	tb.until("the mismatch is found", func() bool { return ann.recovering() })
	tb.requireInStep(0, 1, 2)
	if ann.drops != 0 {
		t.Error("somebody was dropped")
	}
}

func TestAPeerPastTheLimitsIsDroppedWithTheReasonAndTheRestPlayOn(t *testing.T) {
	toAll := func(tb *table, data []byte, times int) {
		for range times {
			tb.cores[0].Deliver(tb.Now(), wire.Datagram{From: 2, Data: data})
			tb.cores[1].Deliver(tb.Now(), wire.Datagram{From: 2, Data: data})
		}
	}
	for _, c := range []struct {
		reason string
		cheat  func(*table)
	}{
		{"sent malformed packets", func(tb *table) { toAll(tb, []byte("nonsense"), 1) }},
		{"sent malformed packets", func(tb *table) { toAll(tb, make([]byte, wire.MaxDatagram+1), 1) }},
		{"sent malformed packets", func(tb *table) { tb.cores[2].member.outbox.stream = []byte{0xff, 0xff, 0xff, 0x7f} }},
		{"sent faster than the limit", func(tb *table) { toAll(tb, make([]byte, 50<<20), 1) }},
		{"withheld or invented checksums", func(tb *table) { tb.cores[2].member.outbox.sums = nil }},
		{"withheld or invented checksums", func(tb *table) {
			tb.cores[2].member.outbox.sums, tb.cores[2].member.outbox.tick = make([]sums, 1), 1000
		}},
	} {
		tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
		tb.Run(time.Second)
		for end := tb.Now() + 10*time.Second; tb.Now() < end && tb.cores[2].Seated(); tb.Run(20 * ms) {
			c.cheat(tb)
		}
		tb.requireInStep(0, 1)
		requireText(t, lang.Message(tb.status(1).Notice), "dropped Cy, whose game "+c.reason)
		requireText(t, lang.Message(tb.status(2).Err), c.reason)

		again := tb.join(2, client.Quickest, nil)
		tb.until("its return is refused", func() bool { return again.phase == client.Failed })
	}
}

func TestAPeerThatPestersOnlyOneIsNotDroppedOnThatOnesWord(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
	for range 2 * maxStrikes {
		tb.cores[0].Deliver(0, wire.Datagram{From: 2, Data: []byte("nonsense")})
	}
	tb.Run(15 * time.Second)
	tb.requireInStep(0, 1, 2)
}

// midMatch has a member at 0, and at 2 a peer that follows it.
func midMatch(t testing.TB, tamper func(*wire.Datagram) bool) *table {
	plan := field("Ann", "Bo", "Cy")
	tb := newTable(t, plan, nil)
	tb.Tamper = tamper
	tb.Run(300 * ms)
	back := tb.join(2, client.BySnapshot, nil)
	tb.until("it follows", func() bool { return back.follower.step == client.Entering })
	return tb
}

// FuzzDeliver hands any datagram to a member and to a follower. Its seeds are one real message of each kind.
func FuzzDeliver(f *testing.F) {
	seen := map[wire.Kind]bool{}
	midMatch(f, func(d *wire.Datagram) bool {
		if e, _ := wire.DecodeEnvelope(d.Data); !seen[wire.KindOf(e.Message)] {
			seen[wire.KindOf(e.Message)] = true
			f.Add(d.Data)
		}
		return true
	}).Run(2 * time.Second)
	f.Fuzz(func(t *testing.T, data []byte) {
		tb := midMatch(t, nil)
		tb.cores[0].Deliver(tb.Now(), wire.Datagram{From: 1, Data: data})
		tb.cores[2].Deliver(tb.Now(), wire.Datagram{From: 0, Data: data})
		tb.Run(500 * ms) // most are refused; none may panic
	})
}

// FuzzCatchUpBundle has a peer start from any catch-up bundle that passes the checks.
func FuzzCatchUpBundle(f *testing.F) {
	question := catchUpRequest{snapshot: true}
	honest, err := midMatch(f, nil).cores[0].donor.bundleFor(2, codec.Encode(nil, question.walk))
	check(f, err)
	f.Add(honest)
	f.Fuzz(func(t *testing.T, data []byte) {
		tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
		tb.cores[0].exchange = newExchange(func([]byte) ([]byte, error) { return data, nil })
		tb.Run(300 * ms)
		tb.join(2, client.BySnapshot, nil)
		tb.Run(1500 * ms)
	})
}
