package lockstep

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
)

// playing is a match on a LAN that has run five turns.
func playing(t *testing.T, members int) *table {
	tb := newTable(t, 1, members, period)
	tb.SetAll(netsim.Conditions{Delay: 5 * ms})
	tb.play(5)
	return tb
}

func (tb *table) kill(members ...wire.Member) {
	for _, m := range members {
		tb.Attach(m, nil)
		tb.players[m].dead = true
	}
}

func (tb *table) split(side wire.Set) {
	tb.Tamper = func(d *wire.Datagram) bool { return side.Has(d.From) == side.Has(d.To) }
}

func (tb *table) await(what string, done func() bool) {
	tb.t.Helper()
	if !tb.RunUntil(time.Minute, done) {
		tb.t.Fatalf("it never happens that %s", what)
	}
}

// requireGoOn checks that exactly those members play on together, and returns their reconfigurations.
func (tb *table) requireGoOn(members ...wire.Member) []*Reconfig {
	tb.t.Helper()
	for _, m := range members {
		p := tb.players[m]
		tb.await("the members are those expected", func() bool { return p.epoch.Members == wire.SetOf(members...) })
		goal := len(p.turns) + 10
		tb.await("the turns flow", func() bool { return len(p.turns) >= goal })
	}
	var reconfigs []*Reconfig
	for _, turn := range tb.players[members[0]].turns {
		if turn.Reconfig != nil {
			reconfigs = append(reconfigs, turn.Reconfig)
		}
	}
	return reconfigs
}

func TestABundleReachesAllButOneAndThenItsAuthorDies(t *testing.T) {
	tb := playing(t, 4)
	tb.Set(0, 3, cut)
	b, d := tb.players[1], tb.players[3]
	tb.await("B holds more of A's than D", func() bool { return b.log.authors[0].held > d.log.authors[0].held+1 })
	tb.kill(0)
	died, reached := tb.Now(), d.log.authors[0].held

	tb.await("A is dropped", func() bool { return !b.epoch.Members.Has(0) })
	if took := tb.Now() - died; took < SuspectAfter-time.Second || took > SuspectAfter+time.Second {
		t.Errorf("the drop took %v", took)
	}
	if reconfigs := tb.requireGoOn(1, 2, 3); len(reconfigs) != 1 || reconfigs[0].Last != reached {
		t.Errorf("got %+v, want turn %d, the last that D holds, to be A's last", reconfigs, reached)
	}
	tb.requireScript()
}

func TestALeaversBundleArrivesAfterTheReport(t *testing.T) {
	tb := playing(t, 3)
	// A's packets to C are held up, and so is the ballot's second half.
	var late []wire.Datagram
	accepting := false
	tb.Tamper = func(d *wire.Datagram) bool {
		if d.From == 0 && d.To == 2 {
			late = append(late, *d)
			return false
		}
		return accepting || wire.KindOf(d.Data) != wire.KindAccept
	}
	tb.Run(time.Second)
	tb.kill(0)
	b, c := tb.players[1], tb.players[2]
	tb.await("C has reported", func() bool { return b.proposer.value != nil })
	reported := c.log.whole
	for _, d := range late {
		c.Deliver(tb.Now(), d)
	}
	if c.log.authors[0].held <= reported {
		t.Fatal("no bundle was late")
	}
	tb.Run(time.Second)
	if c.log.whole != reported || b.log.agreed > reported {
		t.Errorf("C reported turn %d, but acknowledges %d; B has agreed %d", reported, c.log.whole, b.log.agreed)
	}
	accepting = true
	if reconfigs := tb.requireGoOn(1, 2); reconfigs[0].Last != reported {
		t.Errorf("A's last turn is %d, want %d", reconfigs[0].Last, reported)
	}
	tb.requireScript()
}

func TestTheProposerDiesHavingReachedOnePeer(t *testing.T) {
	for _, kind := range []wire.Kind{wire.KindPrepare, wire.KindAccept, wire.KindReconfig} {
		t.Run(fmt.Sprint("with a message of kind ", kind), func(t *testing.T) {
			tb := playing(t, 5)
			tb.kill(4)
			reached := false
			tb.Tamper = func(d *wire.Datagram) bool {
				if d.From != 0 || wire.KindOf(d.Data) != kind {
					return true
				}
				reached = true
				return d.To == 3
			}
			tb.await("the proposer gets that far", func() bool { return reached })
			tb.kill(0)
			reconfigs := tb.requireGoOn(1, 2, 3)
			// What may have been chosen outlives its proposer, who goes in a second ballot.
			if want := kind != wire.KindPrepare; (reconfigs[0].Leave == wire.SetOf(4)) != want {
				t.Errorf("the first reconfiguration drops %08b", reconfigs[0].Leave)
			}
			tb.requireScript()
		})
	}
}

func TestTwoDieAtOnce(t *testing.T) {
	for _, apart := range []time.Duration{0, 3 * time.Second} {
		tb := playing(t, 5)
		tb.kill(0)
		tb.Run(apart)
		tb.kill(3)
		if reconfigs := tb.requireGoOn(1, 2, 4); len(reconfigs) != 1 {
			t.Errorf("%v apart, it took %d reconfigurations", apart, len(reconfigs))
		}
		tb.requireScript()
	}
}

func TestATwoTwoSplitDropsNobody(t *testing.T) {
	tb := playing(t, 4)
	tb.split(wire.SetOf(0, 1))
	tb.Run(time.Minute)
	for _, p := range tb.players {
		if h := p.Stall(); !h.NoQuorum || h.DropIn != 0 || h.Late.Len() != 2 || p.epoch.Opened != 0 {
			t.Errorf("member %d: %+v", p.self, h)
		}
	}
	tb.Tamper = nil
	if reconfigs := tb.requireGoOn(0, 1, 2, 3); len(reconfigs) != 0 {
		t.Errorf("healing took %+v", reconfigs)
	}
	tb.requireScript()
}

func TestOneHalfOfASplitContinuesAsAnotherMatch(t *testing.T) {
	tb := playing(t, 4)
	tb.split(wire.SetOf(0, 1))
	tb.Run(SuspectAfter / 2)
	tb.players[3].Continue() // too early to count
	tb.Run(SuspectAfter)
	if tb.players[3].epoch.Opened != 0 {
		t.Fatal("the match forked without a choice")
	}
	tb.players[3].Continue()
	if reconfigs := tb.requireGoOn(2, 3); !reconfigs[0].Fork || tb.players[2].epoch.Match == tb.players[0].epoch.Match {
		t.Errorf("got %+v", reconfigs[0])
	}
	tb.Tamper = nil
	tb.await("those who waited learn where the match has gone", func() bool {
		return tb.players[0].Expelled() != nil && tb.players[1].Expelled() != nil
	})
	tb.requireScript()
}

func TestAMinorityThatForksTakesNobodyAlong(t *testing.T) {
	tb := playing(t, 3)
	tb.split(wire.SetOf(0))
	tb.Run(SuspectAfter / 2)
	tb.players[1].Wait(tb.Now())
	tb.Run(SuspectAfter)
	tb.players[0].Continue()
	tb.requireGoOn(0)
	tb.Tamper = nil
	tb.requireGoOn(1, 2)
}

func TestHalfOfThosePresentCanVoteToWait(t *testing.T) {
	for voters, want := range map[int]time.Duration{1: SuspectAfter, 2: 5*time.Second + waitVote} {
		tb := playing(t, 5)
		tb.kill(4)
		died := tb.Now()
		tb.Run(5 * time.Second)
		for _, p := range tb.players[2 : 2+voters] {
			p.Wait(tb.Now())
		}
		tb.Run(time.Second)
		h := tb.players[0].Stall()
		tb.await("the drop comes", func() bool { return tb.players[0].epoch.Opened != 0 })
		took := tb.Now() - died
		near := func(d time.Duration) bool { return (d - want).Abs() <= 2*time.Second }
		if !near(took) || !near(h.DropIn+6*time.Second) || h.VotedToWait.Len() != voters {
			t.Errorf("with %d votes of 4 the drop took %v, after %+v", voters, took, h)
		}
	}
}

func TestAMemberThatSleptLooksForTheOthersFirst(t *testing.T) {
	tb := playing(t, 3)
	tb.Attach(1, nil)
	tb.requireGoOn(0, 2)
	sleeper := tb.players[1]
	tb.Attach(1, sleeper)
	tb.await("it learns that it was dropped", func() bool {
		if sleeper.lacksQuorum() {
			t.Fatal("it takes the others for gone")
		}
		return sleeper.Expelled() != nil
	})
	tb.requireScript()
}

func TestAMemberThatIsHeardButCannotHearIsDropped(t *testing.T) {
	tb := playing(t, 3)
	tb.Tamper = func(d *wire.Datagram) bool { return d.To != 0 }
	tb.requireGoOn(1, 2)
	tb.requireScript()
}

func TestThoseWhoHaveQuitDoNotCountTowardsTheMajority(t *testing.T) {
	tb := playing(t, 7)
	for _, p := range tb.players[3:] {
		p.quitAt, p.exits = 10+wire.Turn(p.self), true
	}
	tb.requireGoOn(0, 1, 2)
	tb.kill(0)
	if reconfigs := tb.requireGoOn(1, 2); slices.ContainsFunc(reconfigs, func(d *Reconfig) bool { return d.Fork }) {
		t.Error("the match forked")
	}
	tb.requireScript()
}

func TestNobodyIsDroppedByOneMembersWord(t *testing.T) {
	tb := playing(t, 4)
	tb.cheated = true
	liar := tb.players[0]
	liar.Accuse(3, Flooding)
	tb.Run(2 * SuspectAfter)

	// It proposes the drop all the same, and then claims that it has been decided.
	change := Change{Leave: wire.SetOf(3)}
	forged := Reconfig{Of: liar.epoch.Tag(), Change: change, Last: liar.log.whole}
	forged.Digest, _ = liar.log.digest(forged.Last)
	for m := range forged.endorsements {
		forged.endorsements[m] = liar.keys.Sign(changePurpose, change.text(&liar.epoch))
	}
	quit := Reconfig{Of: forged.Of, Last: forged.Last, Digest: forged.Digest, Quit: wire.SetOf(3)}
	for _, p := range tb.players[1:] {
		prepare := paxosMessage{kind: wire.KindPrepare, epoch: forged.Of, ballot: 8, reconfig: forged}
		err := p.Receive(tb.Now(), 0, wire.Encode(prepare.kind, prepare.walk))
		if err != nil || p.acceptor.promised != 0 {
			t.Errorf("member %d promised: %v", p.self, err)
		}
		accept := paxosMessage{kind: wire.KindAccept, epoch: forged.Of, ballot: 8, reconfig: forged}
		for _, message := range [][]byte{
			wire.Encode(accept.kind, accept.walk),
			wire.Encode(wire.KindReconfig, (&reconfigMessage{reconfig: forged}).walk),
			wire.Encode(wire.KindReconfig, (&reconfigMessage{reconfig: quit}).walk),
		} {
			if p.Receive(tb.Now(), 0, message) == nil {
				t.Errorf("member %d took a forgery of kind %d", p.self, message[0])
			}
		}
	}
	if reconfigs := tb.requireGoOn(0, 1, 2, 3); len(reconfigs) != 0 {
		t.Errorf("got %+v", reconfigs)
	}
}

func TestOnlyTheSeatsKeyCanTakeTheSeat(t *testing.T) {
	tb := playing(t, 3)
	tb.kill(2)
	tb.requireGoOn(0, 1)
	leader := tb.players[0]
	first := FirstEpoch([32]byte{}, 0b111)
	for name, joinRequest := range map[string]JoinRequest{
		"another seat's key": leader.epoch.JoinRequest(keyring(1), 2, 7),
		"an old ticket":      first.JoinRequest(keyring(2), 2, 7),
	} {
		leader.RequestJoin(tb.Now(), joinRequest)
		tb.Run(time.Second)
		if leader.epoch.Members.Has(2) || tb.players[1].endorses(&Change{Join: joinRequest}) {
			t.Fatalf("%s took the seat", name)
		}
	}
	leader.RequestJoin(tb.Now(), leader.epoch.JoinRequest(keyring(2), 2, 7))
	tb.Run(time.Second)
	if tb.players[1].epoch.Incarnations[2] != 7 {
		t.Error("the seat's own key was refused")
	}
}
