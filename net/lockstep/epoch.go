package lockstep

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// maxPast is how many reconfigurations are kept, for members that have missed them.
const maxPast = 64

// What a signature is for; see [wire.Keyring]. These are part of the protocol.
const (
	changePurpose = "motion"
	joinPurpose   = "ticket"
	packetPurpose = "packet"
)

// Epoch is a stretch of a match in which the members stay the same. It is a
// value: [Epoch.After] makes the next.
type Epoch struct {
	// Match names the match. A fork is another.
	Match [sha256.Size]byte
	// Opened is the turn of the reconfiguration that began the epoch, or zero.
	Opened  wire.Turn
	Members wire.Set
	// Incarnations tell each member from earlier and later holders of its seat,
	// such as the same player after a restart. Zero is the one who began the match.
	Incarnations [wire.MaxMembers]uint64
	// Barred are the seats that were dropped for an offence, and cannot return.
	Barred wire.Set
	// signed has every packet carry a signature; see audit.go.
	signed bool

	hash chain // over all that has been agreed so far; it starts each author's chain
	past []Reconfig
}

// FirstEpoch is how a match begins. Match is a hash of all that the members have
// agreed on beforehand, so members that differ in it run no turn.
func FirstEpoch(match [sha256.Size]byte, members wire.Set) Epoch {
	return Epoch{Match: match, Members: members, hash: match}
}

// Tag marks the epoch's messages.
func (e *Epoch) Tag() uint32 { return binary.LittleEndian.Uint32(e.hash[:]) }

// After returns the epoch that a reconfiguration opens.
func (e *Epoch) After(d *Reconfig) Epoch {
	next := *e
	next.Opened = d.Last + 1
	if d.Quit != 0 {
		next.Members &^= d.Quit
	} else {
		next.Members = d.staying(e)
		next.Barred |= d.Bar
		next.signed = d.Signed
		if join := &d.Join; join.Incarnation != 0 {
			next.Members = next.Members.With(join.Seat)
			next.Incarnations[join.Seat] = join.Incarnation
		}
	}
	next.hash = sha256.Sum256(codec.Encode(binary.LittleEndian.AppendUint64(nil, d.Digest), next.walkTerms))
	if d.Quit == 0 && d.Fork {
		next.hash = sha256.Sum256(next.hash[:])
		next.Match = next.hash
	}
	next.past = append(slices.Clone(e.past[max(0, len(e.past)+1-maxPast):]), *d)
	return next
}

// findPast returns the index of the reconfiguration that ended the epoch with a tag, or -1.
func (e *Epoch) findPast(tag uint32) int {
	return slices.IndexFunc(e.past, func(d Reconfig) bool { return d.Of == tag })
}

func (e *Epoch) walkTerms(w *codec.Walker) {
	wire.WalkArray(w, "match", e.Match[:])
	wire.WalkArray(w, "hash", e.hash[:])
	wire.WalkTurn(w, "opened", &e.Opened)
	codec.Int(w, "members", &e.Members)
	for m := range e.Incarnations {
		codec.Int(w, "incarnation", &e.Incarnations[m])
	}
	codec.Int(w, "barred", &e.Barred)
	w.Bool("signed", &e.signed)
}

// Walk writes, reads or prints the epoch.
func (e *Epoch) Walk(w *codec.Walker) {
	e.walkTerms(w)
	codec.Slice(w, "past", &e.past, maxPast, (*Reconfig).walk)
}

func (e *Epoch) majority(s wire.Set) bool { return 2*(s&e.Members).Len() > e.Members.Len() }

// JoinRequest is a peer's signed request to join in its seat, good for one epoch.
type JoinRequest struct {
	Seat wire.Member
	// Incarnation is never zero.
	Incarnation uint64
	signature   wire.Signature
}

// JoinRequest asks for a seat. Its holder must be following the turns of this epoch,
// and start a session as soon as one of them admits it.
func (e *Epoch) JoinRequest(keys *wire.Keyring, seat wire.Member, incarnation uint64) JoinRequest {
	return JoinRequest{seat, incarnation, keys.Sign(joinPurpose, e.joinText(incarnation))}
}

func (e *Epoch) joinText(incarnation uint64) []byte {
	return binary.LittleEndian.AppendUint64(slices.Clone(e.hash[:]), incarnation)
}

func (e *Epoch) admits(keys *wire.Keyring, t *JoinRequest) bool {
	free := !(e.Members | e.Barred).Has(t.Seat)
	return free && t.Incarnation != 0 && keys.Verify(t.Seat, joinPurpose, e.joinText(t.Incarnation), t.signature)
}

// Walk writes, reads or prints the request.
func (t *JoinRequest) Walk(w *codec.Walker) {
	wire.WalkMember(w, "seat", &t.Seat)
	codec.Int(w, "incarnation", &t.Incarnation)
	wire.WalkArray(w, "signature", t.signature[:])
}

// Change is a proposed change of membership. The zero value keeps everybody; it
// ends a ballot whose cause has gone.
type Change struct {
	// Leave are dropped, and those of them in Bar for good, for Offence.
	Leave, Bar wire.Set
	Offence    Offence
	// Join, unless zero, is admitted.
	Join JoinRequest
	// Signed has the next epoch's packets signed.
	Signed bool
	// Fork has those who stay go on without a majority, as another match.
	Fork bool
}

// staying are the members of an epoch whom the change keeps.
func (m *Change) staying(e *Epoch) wire.Set { return e.Members &^ m.Leave }

func (m *Change) walk(w *codec.Walker) {
	codec.Int(w, "leave", &m.Leave)
	codec.Int(w, "bar", &m.Bar)
	codec.Int(w, "offence", &m.Offence)
	codec.Optional(w, "join", &m.Join, (*JoinRequest).Walk)
	w.Bool("signed", &m.Signed)
	w.Bool("fork", &m.Fork)
}

// text is what those who endorse the change sign.
func (m *Change) text(e *Epoch) []byte { return codec.Encode(slices.Clone(e.hash[:]), m.walk) }

// Reconfig is a reconfiguration: a change of membership that was chosen, and ends an epoch.
type Reconfig struct {
	// Of is the tag of that epoch.
	Of uint32
	// Last is its last turn, and Digest says which bundles led up to there.
	Last   wire.Turn
	Digest uint64
	// Quit are those who quit in that turn. If there are any, that is the only
	// change, whatever was proposed: a member that has run the turn by the usual
	// rule has made that change already, without Paxos.
	Quit wire.Set

	Change
	// endorsements are the signatures of all who stay.
	endorsements [wire.MaxMembers]wire.Signature
}

func (d *Reconfig) walk(w *codec.Walker) {
	codec.Int(w, "of", &d.Of)
	wire.WalkTurn(w, "last", &d.Last)
	codec.Int(w, "digest", &d.Digest)
	codec.Int(w, "quit", &d.Quit)
	d.Change.walk(w)
	for m := range d.endorsements {
		codec.Optional(w, "endorsement", &d.endorsements[m], walkSignature)
	}
}

func walkSignature(s *wire.Signature, w *codec.Walker) { wire.WalkArray(w, "signature", s[:]) }
