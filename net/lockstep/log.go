package lockstep

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/net/wire"
)

// window is the most turns that the log holds. An honest author seals at most
// MaxLead+1 past what it knows to be agreed, which is no more than we have sealed.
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

// log holds one epoch's bundles for the turns that are not yet agreed. Always
//
//	agreed <= whole <= held, for each author.
//
// An agreed turn is forgotten here: everyone holds it, so none will ask for it.
type log struct {
	members wire.Set
	authors [wire.MaxMembers]author
	entries []entry // entries[0] is turn agreed+1

	agreed       wire.Turn
	agreedDigest uint64
	whole        wire.Turn // all bundles up to this turn are here
	quit         wire.Set  // those who quit in that turn, which is then the epoch's last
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
	quit    wire.Set
	digest  uint64 // ours, once the turn is whole
	// The digests in others' receipts, which may overtake the bundles.
	claims  [wire.MaxMembers]uint64
	claimed wire.Set
}

func newLog(e *Epoch) log {
	l := log{members: e.Members, agreed: e.Opened, whole: e.Opened}
	for m := range l.authors {
		l.authors[m] = author{held: e.Opened, head: e.hash}
	}
	return l
}

// entry returns the place of a turn inside the window. The pointer is good
// until the next call.
func (l *log) entry(turn wire.Turn) *entry {
	if turn <= l.agreed || turn > l.agreed+window {
		panic(fmt.Sprintf("lockstep: turn %d is outside the window after %d", turn, l.agreed))
	}
	i := int(turn - l.agreed - 1)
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
	e.bundles[m] = b
	e.heads[m] = a.head
	if b.Quit {
		e.quit = e.quit.With(m)
	}
}

// missing are the authors whose bundles for a turn are not here.
func (l *log) missing(turn wire.Turn) wire.Set {
	return l.members.Where(func(m wire.Member) bool { return l.authors[m].held < turn })
}

// completeNext marks the turn after whole as whole too, if all its bundles are
// here. None follows a turn in which somebody quits: that bundle never comes.
func (l *log) completeNext() bool {
	if l.missing(l.whole+1) != 0 {
		return false
	}
	l.whole++
	e := l.entry(l.whole)
	heads := make([]byte, 0, wire.MaxMembers*sha256.Size)
	for m := range l.members.All() {
		heads = append(heads, e.heads[m][:]...)
	}
	sum := sha256.Sum256(heads)
	e.digest = binary.LittleEndian.Uint64(sum[:])
	l.quit = e.quit
	return true
}

// digest returns ours for a turn from agreed to whole.
func (l *log) digest(turn wire.Turn) (uint64, bool) {
	switch {
	case turn < l.agreed || turn > l.whole:
		return 0, false
	case turn == l.agreed:
		return l.agreedDigest, true
	default:
		return l.entry(turn).digest, true
	}
}

// quitIn are those who quit in a turn that is whole.
func (l *log) quitIn(turn wire.Turn) wire.Set {
	if turn != l.whole {
		return 0
	}
	return l.quit
}

// take removes the oldest turn.
func (l *log) take() entry {
	e := l.entries[0]
	l.entries = slices.Delete(l.entries, 0, 1)
	l.agreed++
	l.agreedDigest = e.digest
	return e
}
