package lockstep

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
)

var cut = netsim.Conditions{Loss: 100}

func TestNoTurnRunsBeforeEveryMemberIsKnownToHoldIt(t *testing.T) {
	eachSeed(t, 40, func(t *testing.T, seed uint64) {
		tb := roughTable(t, seed)
		tb.play(40) // audits each turn as it runs
		tb.requireScript()
	})
}

// The test above is worth only as much as its audit. Here a member trusts the
// plain Ack alone ("it holds my bundle"), and the audit must notice.
func TestTheAuditFailsWhenTheAckAckIsTakenOut(t *testing.T) {
	tb := newTable(t, 1, 3, period)
	tb.Set(2, 1, cut)
	tb.cheated = true
	tb.players[0].sabotage = func(s *Session) {
		for m := range s.others().All() {
			s.links[m].confirmed = min(s.links[m].held[s.self], s.log.whole)
		}
		s.progress()
	}
	tb.Run(time.Second)
	const want = "member 0 ran turn 1 without knowing that 1 holds the bundle of 2"
	if len(tb.early) == 0 || tb.early[0] != want {
		t.Fatalf("got %q, want %q", tb.early, want)
	}
}

func TestABundleThatMissesOneMemberRunsNowhereUntilItArrives(t *testing.T) {
	tb := newTable(t, 1, 4, period)
	tb.play(5)
	tb.Set(0, 3, cut)
	tb.Run(2 * time.Second)
	reached := int(tb.players[3].log.authors[0].held)
	for _, p := range tb.players {
		if len(p.turns) > reached {
			t.Errorf("member %d ran turn %d, but member 3 holds only %d", p.self, len(p.turns), reached)
		}
		if who := p.Stall().Late; p.self != 0 && who != wire.SetOf(0) {
			t.Errorf("member %d blames %08b, want member 0", p.self, who)
		}
	}
	tb.SetAll(netsim.Conditions{})
	tb.play(30)
	tb.requireScript()
}

func TestOnlyTheSilentMemberIsWaitedFor(t *testing.T) {
	tb := newTable(t, 1, 4, period)
	tb.SetAll(netsim.Conditions{Delay: 10 * ms, Jitter: 10 * ms})
	tb.play(5)
	if who := tb.players[0].Stall().Late; who != 0 {
		t.Fatalf("waiting for %08b while the match flows", who)
	}
	tb.Attach(2, nil)
	tb.Run(3 * time.Second)
	for _, m := range []int{0, 1, 3} {
		h := tb.players[m].Stall()
		if h.Late != wire.SetOf(2) || h.For < 2500*ms || (h.For+h.DropIn-SuspectAfter).Abs() > 300*ms {
			t.Errorf("member %d has %+v, want nearly 3s for member 2", m, h)
		}
	}
	tb.Attach(2, tb.players[2])
	tb.play(30)
	tb.requireScript()
	if got := tb.players[0].Stalled(); got < 2500*ms || got > 3500*ms {
		t.Errorf("stalled for %v, want about 3s", got)
	}
}

func TestTheRestPlayOnWhenMembersQuit(t *testing.T) {
	eachSeed(t, 40, func(t *testing.T, seed uint64) {
		tb := roughTable(t, seed)
		for i, p := range tb.players[1:] {
			p.quitAt, p.exits = wire.Turn(1+(int(seed)+i*i)%20), true
		}
		tb.play(30)
		tb.requireScript()
	})
}

func TestTheLastTurnReachesEveryoneThoughEachExitsWhenDone(t *testing.T) {
	eachSeed(t, 60, func(t *testing.T, seed uint64) {
		tb := roughTable(t, seed)
		for _, p := range tb.players {
			p.quitAt, p.exits = 8, true
		}
		tb.play(8)
		tb.requireScript()
	})
}

func TestAFinishedMatchFallsSilent(t *testing.T) {
	eachSeed(t, 20, func(t *testing.T, seed uint64) {
		tb := roughTable(t, seed)
		for i, p := range tb.players {
			p.quitAt = wire.Turn(5 + i%3)
		}
		tb.Run(time.Minute)
		for _, p := range tb.players {
			if !p.Done() || p.Deadline() != Never {
				t.Errorf("member %d: done %v, deadline %v", p.self, p.Done(), p.Deadline())
			}
		}
	})
}

func TestTheLargestBundlesGetThrough(t *testing.T) {
	tb := newTable(t, 1, 3, 400*ms)
	tb.SetAll(netsim.Conditions{Loss: 20, Jitter: 100 * ms})
	tb.players[1].pad = wire.MaxPayload - len("1@99")
	tb.play(20)
	tb.requireScript()
}

func TestMembersWhoAgreedOnDifferentThingsRunNoTurn(t *testing.T) {
	tb := newTable(t, 1, 2, period)
	other := FirstEpoch([32]byte{31: 1}, 3)
	tb.players[1].Session = New(0, Config{Epoch: other, Self: 1, Keys: keyring(1), Period: period})
	tb.cheated = true
	tb.Run(time.Minute)
	for _, p := range tb.players {
		if len(p.turns) > 0 {
			t.Errorf("member %d ran %d turns", p.self, len(p.turns))
		}
	}
}

func TestImpossiblePacketsAreRefusedAndChangeNothing(t *testing.T) {
	const members = 0b111
	one := []wire.Bundle{{}}
	quitter := wire.Packet{Members: members, First: 1, Bundles: []wire.Bundle{{Quit: true}}}
	session := func() *Session {
		s := New(0, Config{Epoch: FirstEpoch([32]byte{}, members), Period: period})
		s.Seal(nil)
		s.Seal(nil)
		long := wire.Packet{Members: members, First: 1, Bundles: make([]wire.Bundle, 10)}
		if s.Receive(0, 1, long.Encode()) != nil || s.Receive(0, 2, quitter.Encode()) != nil {
			t.Fatal("an honest packet was refused")
		}
		return s
	}
	for _, c := range []struct {
		want   string
		from   wire.Member
		packet wire.Packet
	}{
		{"no member", 0, wire.Packet{Members: members}},
		{"no member", 200, wire.Packet{Members: members}},
		{"other_match", 1, wire.Packet{Members: members, Epoch: 7, First: 1}},
		{"other members", 1, wire.Packet{Members: 0b11}},
		{"acknowledges", 1, wire.Packet{Members: members, Held: [8]wire.Turn{3}}},
		{"acknowledges", 1, wire.Packet{Members: members, Receipt: wire.Receipt{Turn: 1 << 30}}},
		{"cannot be due", 1, wire.Packet{Members: members, First: 0, Bundles: one}},
		{"never given", 1, wire.Packet{Members: members, First: 12, Bundles: one}},
		{"cannot be due", 1, wire.Packet{Members: members, First: 11, Bundles: make([]wire.Bundle, wire.MaxBundles)}},
		{"sender quit", 1, wire.Packet{Members: members, First: 11, Bundles: []wire.Bundle{{Quit: true}, {}}}},
		{"sender quit", 2, wire.Packet{Members: members, First: 2, Bundles: one}},
	} {
		s := session()
		if err := s.Receive(0, c.from, c.packet.Encode()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want an error with %q", c.packet, err, c.want)
		}
		if !reflect.DeepEqual(s, session()) {
			t.Errorf("%+v changed the session", c.packet)
		}
	}
}

// FuzzReceive feeds a running session any two packets.
func FuzzReceive(f *testing.F) {
	p := wire.Packet{Members: 3, Receipt: wire.Receipt{Turn: 3}, First: 4, Bundles: []wire.Bundle{{}, {Quit: true}}}
	f.Add(p.Encode(), p.Encode())
	f.Fuzz(func(t *testing.T, first, second []byte) {
		tb := newTable(t, 1, 2, period)
		tb.play(3)
		tb.Attach(1, nil)
		tb.SetAll(cut)
		tb.Run(ms)
		for _, data := range [][]byte{first, second} {
			_ = tb.players[0].Receive(tb.Now(), 1, data) // most are refused; none may panic
			tb.Run(time.Second)
		}
		if n := len(tb.players[0].log.entries); n > window {
			t.Fatalf("the log grew to %d turns", n)
		}
	})
}
