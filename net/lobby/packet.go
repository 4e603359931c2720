package lobby

import (
	"fmt"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// The kinds of packet between a [Client] and a [Server], beside those of a transfer.
const (
	kindSegment   wire.Kind = 0x80 + iota
	kindForgotten           // the server knows nothing of that visit
	kindFarewell            // its sender leaves
)

// farewells is how many are sent, since none is acknowledged.
const farewells = 5

type packet struct {
	kind wire.Kind
	// visit counts how often the guest has asked to come in. Each visit has a stream of its own.
	visit uint32
	// known says that the guest has heard from the server in this visit.
	known bool
	segment
}

func (p *packet) walk(w *codec.Walker) {
	codec.Int(w, "visit", &p.visit)
	if p.kind == kindSegment {
		w.Bool("known", &p.known)
		p.segment.walk(w)
	}
}

func (p packet) encode() []byte { return wire.Encode(p.kind, p.walk) }

func decodePacket(data []byte) (packet, error) {
	p := packet{kind: wire.KindOf(data)}
	if p.kind < kindSegment || p.kind > kindFarewell {
		return p, fmt.Errorf("there is no lobby packet of kind %d", p.kind)
	}
	err := wire.Decode(data, p.walk)
	return p, err
}
