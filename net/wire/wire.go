// Package wire defines what peers send each other, and how much of it.
//
// Two channels join every pair of peers. The unreliable one carries a datagram
// of up to [MaxPacket] bytes at a time. The reliable one carries longer ones,
// cut into chunks by a [Splitter] and put together by a [Joiner].
//
// In a match, each datagram is an [Envelope] around one message, whose first
// byte is its [Kind]. Nearly all messages are a [Packet].
//
// Every decoder here takes bytes from a stranger: it checks each length before
// it allocates, and answers with an error that names the fault.
package wire

import (
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/sha512"
	"errors"
	"iter"
	"math/bits"
	"slices"

	"filippo.io/edwards25519"
)

// Version numbers the whole protocol: packets, chunks, signalling and the
// lobby's messages. Peers of different versions refuse each other.
const Version = 7

// Limits on what one peer may send another.
const (
	// MaxMembers is the most people who play one match.
	MaxMembers = 8
	// MaxSpectators is the most people who watch it through one peer.
	MaxSpectators = 8
	// MaxPayload is the most bytes in one bundle.
	MaxPayload = 8 << 10
	// MaxBundles is the most bundles in one packet.
	MaxBundles = 64
	// MaxPacket is the most bytes in a packet or a chunk: the largest
	// message that every browser's data channel carries.
	MaxPacket = 16 << 10
	// MaxDatagram is the most bytes that a match sends reliably at a time.
	MaxDatagram = 128 << 10
	// MaxMessage is the most bytes in one message on the reliable channel.
	MaxMessage = 16 << 20
)

// Peer names one running program for as long as it is connected. The
// signalling server hands the numbers out and never reuses one.
type Peer uint32

// Host is the peer that opened the lobby.
const Host Peer = 0

// Member names one player of a match, by seat. It is below [MaxMembers].
type Member uint8

// In a [Datagram], the numbers after the seats' name spectators. Each peer
// numbers its own.
const (
	FirstSpectator Member = MaxMembers
	MaxNodes              = MaxMembers + MaxSpectators
)

// Turn counts a match's rounds of agreement from 1. Zero means "none yet".
type Turn uint32

// Set is a set of members, one bit each.
type Set uint8

// SetOf returns the set of the given members.
func SetOf(members ...Member) Set {
	var s Set
	for _, m := range members {
		s = s.With(m)
	}
	return s
}

// Has reports whether m is in the set.
func (s Set) Has(m Member) bool { return s&(1<<m) != 0 }

// With returns the set and m.
func (s Set) With(m Member) Set { return s | 1<<m }

// Without returns the set less m.
func (s Set) Without(m Member) Set { return s &^ (1 << m) }

// Len counts the members.
func (s Set) Len() int { return bits.OnesCount8(uint8(s)) }

// First is the lowest member, or [MaxMembers] if there is none.
func (s Set) First() Member { return Member(bits.TrailingZeros8(uint8(s))) }

// All yields the members in rising order.
func (s Set) All() iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// Where returns the members that pass a test.
func (s Set) Where(test func(Member) bool) Set {
	for m := range s.All() {
		if !test(m) {
			s = s.Without(m)
		}
	}
	return s
}

// Datagram is something encoded, on its way over one link.
type Datagram struct {
	From, To Member
	// Spectator is the key of the far end, if that has no seat. Its number may pass to another.
	Spectator Key
	Data      []byte
	// Reliable asks for the reliable channel. It is still lost if the link is.
	Reliable bool
}

// Key is a seat's public Ed25519 key.
type Key [ed25519.PublicKeySize]byte

// Signature shows that a seat's owner said something, whoever passes it on.
type Signature [ed25519.SignatureSize]byte

// Keyring signs for one seat, and checks for all. A signature holds for one
// match and one purpose, so it cannot be shown again for another.
type Keyring struct {
	Match  [sha256.Size]byte
	Public [MaxMembers]Key
	// Private is nil for a spectator, who has nothing to sign.
	Private ed25519.PrivateKey
}

// Sign signs a text.
func (k *Keyring) Sign(purpose string, text []byte) Signature {
	if k.Private == nil {
		return Signature{}
	}
	return Signature(ed25519.Sign(k.Private, k.context(purpose, text)))
}

// Verify reports whether m signed a text. Nobody signs for a seat without a key.
func (k *Keyring) Verify(m Member, purpose string, text []byte, s Signature) bool {
	return m < MaxMembers && k.Public[m] != Key{} && ed25519.Verify(k.Public[m][:], k.context(purpose, text), s[:])
}

func (k *Keyring) context(purpose string, text []byte) []byte {
	return slices.Concat([]byte("ackack/"+purpose+"/"), k.Match[:], text)
}

// Shared returns a secret that only the holders of two keys can work out, by Diffie-Hellman. Hash it
// before use. The standard library's would need other keys, and bring three more curves into the page.
func Shared(private ed25519.PrivateKey, other Key) ([]byte, error) {
	theirs, err := new(edwards25519.Point).SetBytes(other[:])
	if err != nil || private == nil {
		return nil, errNoKey
	}
	// Without the cofactor, a crafted key could bring out a few bits of ours.
	if theirs.MultByCofactor(theirs).Equal(edwards25519.NewIdentityPoint()) == 1 {
		return nil, errNoKey
	}
	digest := sha512.Sum512(private.Seed()) // as Ed25519 makes its own scalar
	ours, err := edwards25519.NewScalar().SetBytesWithClamping(digest[:32])
	if err != nil {
		return nil, err
	}
	return theirs.ScalarMult(ours, theirs).Bytes(), nil
}

var errNoKey = errors.New("the key is unusable")
