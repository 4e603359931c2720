package lockstep

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/net/wire"
)

// window is the most turns that the log holds. An honest author seals at most
// MaxLead+1 past what it has run, and has run no more than we have sealed.
const window = 2 * (MaxLead + 1)

// chain is the head of a hash chain. The hash is cryptographic, so that an
// author cannot prepare two bundles that hash alike.
type chain [sha256.Size]byte

func (c chain) extend(b wire.Bundle) chain {
	var quit byte
	if b.Quit {
		quit = 1
	}
	var scratch [128]byte // spares the usual small bundle an allocation
	return sha256.Sum256(append(append(append(scratch[:0], c[:]...), quit), b.Payload...))
}

// log holds the bundles of the turns that have not run. Always
//
//	ran <= whole <= held, for each author that has not quit.
//
// A turn that has run is forgotten: everyone holds it, so none will ask for it.
type log struct {
	founders wire.Set // the members of turn 1
	authors  [wire.MaxMembers]author
	ran      wire.Turn
	whole    wire.Turn // all bundles up to this turn are here
	entries  []entry   // entries[0] is turn ran+1
}

// author is how far one member's bundles have come. There are no gaps: a packet
// repeats from the first bundle that we have not acknowledged.
type author struct {
	held wire.Turn
	head chain // over its bundles up to held
	quit bool  // the bundle for turn held was its last
}

// entry collects one turn.
type entry struct {
	bundles [wire.MaxMembers]wire.Bundle
	heads   [wire.MaxMembers]chain
	digest  uint64 // ours, once the turn is whole
	// The digests in others' receipts, which may overtake the bundles.
	claims  [wire.MaxMembers]uint64
	claimed wire.Set
}

func newLog(members wire.Set, match chain) log {
	l := log{founders: members}
	for m := range members.All() {
		l.authors[m].head = match
	}
	return l
}

// entry returns the place of a turn inside the window. The pointer is good
// until the next call.
func (l *log) entry(turn wire.Turn) *entry {
	if turn <= l.ran || turn > l.ran+window {
		panic(fmt.Sprintf("lockstep: turn %d is outside the window after %d", turn, l.ran))
	}
	i := int(turn - l.ran - 1)
	for len(l.entries) <= i {
		l.entries = append(l.entries, entry{})
	}
	return &l.entries[i]
}

// add stores m's next bundle.
func (l *log) add(m wire.Member, b wire.Bundle) {
	a := &l.authors[m]
	*a = author{held: a.held + 1, head: a.head.extend(b), quit: b.Quit}
	e := l.entry(a.held)
	e.bundles[m], e.heads[m] = b, a.head
}

// takesPart reports whether m belongs to a turn. Until its quitting bundle is
// here it seems to belong to all, but no later turn is whole until then either.
func (l *log) takesPart(m wire.Member, turn wire.Turn) bool {
	return !l.authors[m].quit || turn <= l.authors[m].held
}

// membersOf is the one place that decides whose bundles and receipts a turn needs.
func (l *log) membersOf(turn wire.Turn) wire.Set {
	members := l.founders
	for m := range members.All() {
		if !l.takesPart(m, turn) {
			members = members.Without(m)
		}
	}
	return members
}

// completeNext marks the turn after whole as whole too, if all its bundles are
// here, and returns our receipt for it.
func (l *log) completeNext() (wire.Receipt, bool) {
	turn := l.whole + 1
	e := l.entry(turn)
	heads := make([]byte, 0, wire.MaxMembers*sha256.Size)
	for m := range l.founders.All() {
		switch a := &l.authors[m]; {
		case a.held >= turn:
			heads = append(heads, e.heads[m][:]...)
		case a.quit:
			// A leaver's chain stays covered, or a later receipt would not
			// vouch for its last bundles.
			heads = append(heads, a.head[:]...)
		default:
			return wire.Receipt{}, false
		}
	}
	sum := sha256.Sum256(heads)
	l.whole, e.digest = turn, binary.LittleEndian.Uint64(sum[:])
	return wire.Receipt{Turn: turn, Digest: e.digest}, true
}

// take removes the oldest turn.
func (l *log) take() Turn {
	l.ran++
	turn := Turn{Number: l.ran, Members: l.membersOf(l.ran), Bundles: l.entries[0].bundles}
	l.entries = slices.Delete(l.entries, 0, 1)
	return turn
}
