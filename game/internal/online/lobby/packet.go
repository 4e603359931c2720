package lobby

import (
	"fmt"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

// The kinds of packet between a [Client] and a [Server], beside those of a transfer.
const (
	kindSegment   wire.Kind = 0x80 + iota
	kindForgotten           // the server knows nothing of that epoch
	kindFarewell            // its sender leaves
)

// farewells is how many are sent, since none is acknowledged.
const farewells = 5

type packet struct {
	kind wire.Kind
	// epoch counts how often the guest has asked to come in. Each epoch has a stream of its own.
	epoch uint32
	// known says that the guest has heard from the server in this epoch.
	known bool
	segment
}

func (p *packet) walk(w *codec.Walker) {
	codec.Int(w, "epoch", &p.epoch)
	if p.kind == kindSegment {
		w.Bool("known", &p.known)
		p.segment.walk(w)
	}
}

func (p packet) encode() []byte { return wire.Encode(p.kind, p.walk) }

func decodePacket(data []byte) (packet, error) {
	p := packet{kind: wire.KindOf(data)}
	if p.kind < kindSegment || p.kind > kindFarewell {
		return p, msg.Wrap(fmt.Errorf("there is no packet of kind %d", p.kind), errMalformed)
	}
	err := wire.Decode(data, p.walk)
	return p, msg.Wrap(err, errMalformed)
}
