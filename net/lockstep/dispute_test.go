package lockstep

import (
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// twoFaced is one member, played by one session towards member 1 and by another towards the rest.
type twoFaced [2]*player

func (f twoFaced) Deliver(now time.Duration, d wire.Datagram) {
	f[0].Deliver(now, d)
	f[1].Deliver(now, d)
}

func (f twoFaced) Advance(now time.Duration) (out []wire.Datagram) {
	for i, face := range f {
		for _, d := range face.Advance(now) {
			if (d.To == 1) == (i == 1) {
				out = append(out, d)
			}
		}
	}
	return out
}

func (f twoFaced) Deadline() time.Duration { return min(f[0].Deadline(), f[1].Deadline()) }

func TestAnAuthorWhoTellsTwoPeersDifferentThingsIsDroppedBeforeThatTurn(t *testing.T) {
	tb := newTable(t, 1, 4, period)
	liar := twoFaced{tb.players[3], newTable(t, 1, 4, period).players[3]}
	tb.cheated, liar[1].table.cheated = true, true
	tb.Attach(3, liar)
	tb.play(5)
	liar[1].pad = 1
	lie := liar[1].sealed() + 1

	decrees := tb.requireGoOn(0, 1, 2)
	if len(decrees) != 2 || !decrees[0].Sworn || decrees[0].Leave != 0 || decrees[0].Last != lie-1 {
		t.Fatalf("got %+v, want the turns from %d on voided first", decrees[0], lie)
	}
	if d := decrees[1]; d.Bar != wire.SetOf(3) || d.Offence != TwoFaced || d.Sworn || d.Last != lie {
		t.Errorf("got %+v, want the liar barred without another turn", d)
	}
	tb.requireScript()
}

// withhold has member 3 change its packets to some others, and sign them if need be.
func (tb *table) withhold(from wire.Set, change func(*wire.Packet)) {
	tb.cheated = true
	tb.Tamper = func(d *wire.Datagram) bool {
		o := sworn{author: 3, packet: d.Data}
		signed := wire.KindOf(d.Data) == wire.KindSworn && wire.Decode(d.Data, o.walk) == nil
		p, err := wire.DecodePacket(o.packet)
		if err != nil || d.From != 3 || o.author != 3 || !from.Has(d.To) {
			return true
		}
		change(&p)
		if d.Data = p.Encode(); signed {
			d.Data = tb.players[3].swear(d.To, d.Data)
		}
		return true
	}
}

func TestKeepingThingsFromOnePeerDoesNotGetThatPeerDropped(t *testing.T) {
	for name, change := range map[string]func(*wire.Packet){
		"bundles":  func(p *wire.Packet) { p.Bundles = nil },
		"receipts": func(p *wire.Packet) { p.Receipt.Turn = 0 },
	} {
		t.Run(name, func(t *testing.T) {
			tb := playing(t, 4)
			tb.withhold(wire.SetOf(1), change)
			tb.Run(2*disputeAfter + Patience) // longer than a drop would take
			tb.requireGoOn(0, 1, 2, 3)
			tb.requireScript()
		})
	}
}

func TestAMemberThatAnswersButHoldsEveryoneUpIsDropped(t *testing.T) {
	for name, change := range map[string]func(*wire.Packet){
		"no bundles":     func(p *wire.Packet) { p.Bundles = nil },
		"false receipts": func(p *wire.Packet) { p.Receipt.Digest++ },
	} {
		t.Run(name, func(t *testing.T) {
			tb := playing(t, 4)
			tb.withhold(wire.SetOf(0, 1, 2), change)
			decrees := tb.requireGoOn(0, 1, 2)
			if d := decrees[len(decrees)-1]; d.Bar != wire.SetOf(3) || d.Offence != Obstructing {
				t.Errorf("got %+v", d)
			}
		})
	}
}
