package maps

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Digest is a hash of what decides play on a map. It leaves out the name, the
// palette, the way that wrecks face, and the order of spots and wrecks.
func Digest(m *grid.Map) codec.Checksum {
	byPlace := func(a, b fixed.Vec) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }
	bare := *m
	bare.Name, bare.Palette = "", 0
	bare.Spots = slices.SortedFunc(slices.Values(m.Spots), byPlace)
	bare.Wrecks = slices.Clone(m.Wrecks)
	for i := range bare.Wrecks {
		bare.Wrecks[i].Heading = 0
	}
	slices.SortFunc(bare.Wrecks, func(a, b grid.Wreck) int {
		return cmp.Or(byPlace(a.Pos, b.Pos), cmp.Compare(a.Unit, b.Unit))
	})
	return codec.Sum(codec.Encode(nil, bare.Walk))
}
