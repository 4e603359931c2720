package lockstep

import (
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// equivocator is one member, played by one session towards member 1 and by another towards the rest.
type equivocator [2]*player

func (f equivocator) Deliver(now time.Duration, d wire.Datagram) {
	f[0].Deliver(now, d)
	f[1].Deliver(now, d)
}

func (f equivocator) Advance(now time.Duration) (out []wire.Datagram) {
	for i, face := range f {
		for _, d := range face.Advance(now) {
			if (d.To == 1) == (i == 1) {
				out = append(out, d)
			}
		}
	}
	return out
}

func (f equivocator) Deadline() time.Duration { return min(f[0].Deadline(), f[1].Deadline()) }

func TestAnAuthorWhoTellsTwoPeersDifferentThingsIsDroppedBeforeThatTurn(t *testing.T) {
	tb := newTable(t, 1, 4, period)
	liar := equivocator{tb.players[3], newTable(t, 1, 4, period).players[3]}
	tb.cheated, liar[1].table.cheated = true, true
	tb.Attach(3, liar)
	tb.play(5)
	liar[1].pad = 1
	lie := liar[1].sealed() + 1

	reconfigs := tb.requireGoOn(0, 1, 2)
	if len(reconfigs) != 2 || !reconfigs[0].Signed || reconfigs[0].Leave != 0 || reconfigs[0].Last != lie-1 {
		t.Fatalf("got %+v, want the turns from %d on voided first", reconfigs[0], lie)
	}
	if d := reconfigs[1]; d.Bar != wire.SetOf(3) || d.Offence != Equivocation || d.Signed || d.Last != lie {
		t.Errorf("got %+v, want the liar barred without another turn", d)
	}
	tb.requireScript()
}

// withhold has member 3 change its packets to some others, and sign them if need be.
func (tb *table) withhold(from wire.Set, change func(*wire.Packet)) {
	tb.cheated = true
	tb.Tamper = func(d *wire.Datagram) bool {
		signed := signedPacket{author: 3, packet: d.Data}
		isSigned := wire.KindOf(d.Data) == wire.KindSigned && wire.Decode(d.Data, signed.walk) == nil
		p, err := wire.DecodePacket(signed.packet)
		if err != nil || d.From != 3 || signed.author != 3 || !from.Has(d.To) {
			return true
		}
		change(&p)
		d.Data = p.Encode()
		if isSigned {
			d.Data = tb.players[3].sign(d.To, d.Data)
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
			tb.Run(2*auditAfter + SuspectAfter) // longer than a drop would take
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
			reconfigs := tb.requireGoOn(0, 1, 2)
			if d := reconfigs[len(reconfigs)-1]; d.Bar != wire.SetOf(3) || d.Offence != Obstructing {
				t.Errorf("got %+v", d)
			}
		})
	}
}
