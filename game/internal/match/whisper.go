package match

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// Every peer holds every turn, and may relay any packet. So what is said to a team
// is sealed for each ally, with AES-GCM under a key that only those two have. Each
// member announces an X25519 key in its first bundle, where nobody else can put one.

const (
	// A speech is padded to a multiple of padTo bytes, so that a ping looks like a few words.
	padTo      = 64
	nonceSize  = 12
	maxWhisper = 1 << 10
)

// chatKey is the public half of a seat's X25519 key.
type chatKey [32]byte

// whisper is a speech that only one member can read.
type whisper struct {
	to     wire.Member
	sealed []byte // the nonce, then the ciphertext
}

func (s *whisper) walk(w *codec.Walker) {
	wire.WalkMember(w, "to", &s.to)
	codec.Bytes(w, "sealed", &s.sealed, maxWhisper)
}

// whisperer seals and opens for one seat.
type whisperer struct {
	self    wire.Member
	private *ecdh.PrivateKey // nil for a peer without a seat's key
	// A nonce is the run's incarnation and a count, so none is used twice.
	incarnation uint64
	count       uint32
}

// newWhisperer derives its key from the seat's, so that it is the same after a restart.
func newWhisperer(self wire.Member, keys *wire.Keyring, incarnation uint64) whisperer {
	w := whisperer{self: self, incarnation: incarnation}
	if keys.Private != nil {
		seed := sha256.Sum256(slices.Concat([]byte("ackack/chat/"), keys.Match[:], keys.Private.Seed()))
		w.private, _ = ecdh.X25519().NewPrivateKey(seed[:]) // any 32 bytes are one
	}
	return w
}

func (w *whisperer) public() chatKey {
	if w.private == nil {
		return chatKey{}
	}
	return chatKey(w.private.PublicKey().Bytes())
}

// cipher returns that of one direction between this seat and the one with the other key.
func (w *whisperer) cipher(from, to wire.Member, other chatKey) (cipher.AEAD, error) {
	public, err := ecdh.X25519().NewPublicKey(other[:])
	if err != nil || w.private == nil {
		return nil, errors.New("there is no key")
	}
	secret, err := w.private.ECDH(public)
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256(append(secret, byte(from), byte(to)))
	block, err := aes.NewCipher(key[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCM(block)
}

// seal fails for a member that has announced no key.
func (w *whisperer) seal(to wire.Member, theirs chatKey, s Speech) (whisper, error) {
	aead, err := w.cipher(w.self, to, theirs)
	if err != nil {
		return whisper{}, err
	}
	text := append(codec.Encode(nil, s.walk), 1) // marks the end
	text = append(text, make([]byte, (padTo-len(text)%padTo)%padTo)...)
	w.count++
	nonce := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(nil, w.incarnation), w.count)
	return whisper{to, aead.Seal(nonce, nonce, text, nil)}, nil
}

func (w *whisperer) open(from wire.Member, theirs chatKey, sealed []byte) (Speech, error) {
	var s Speech
	aead, err := w.cipher(from, w.self, theirs)
	if err != nil || len(sealed) < nonceSize {
		return s, errors.New("it cannot be opened")
	}
	text, err := aead.Open(nil, sealed[:nonceSize], sealed[nonceSize:], nil)
	if err != nil {
		return s, err
	}
	text = bytes.TrimSuffix(bytes.TrimRight(text, "\x00"), []byte{1})
	return s, codec.Decode(text, s.walk)
}
