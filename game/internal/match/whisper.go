package match

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// Every peer holds every turn, and may relay any packet. So what is said to a team is
// sealed for each ally, with AES-GCM. Its key comes from Diffie-Hellman between the two
// seats' Ed25519 keys, which all have from the set-up, so there is nothing to exchange.

const (
	// A speech is padded to a multiple of padTo bytes, so that a ping looks like a few words.
	padTo      = 64
	nonceSize  = 12
	maxWhisper = 1 << 10
)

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
	self wire.Member
	keys *wire.Keyring
	// A nonce is the run's incarnation and a count, so none is used twice.
	incarnation uint64
	count       uint32
}

// cipher returns that of one direction between this seat and another.
func (w *whisperer) cipher(from, to wire.Member) (cipher.AEAD, error) {
	other := from
	if from == w.self {
		other = to
	}
	secret, err := wire.Shared(w.keys.Private, w.keys.Public[other])
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256(slices.Concat([]byte("ackack/chat/"), w.keys.Match[:], secret, []byte{byte(from), byte(to)}))
	block, err := aes.NewCipher(key[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCM(block)
}

func (w *whisperer) seal(to wire.Member, s client.Speech) (whisper, error) {
	aead, err := w.cipher(w.self, to)
	if err != nil {
		return whisper{}, err
	}
	text := append(codec.Encode(nil, func(w *codec.Walker) { walkSpeech(&s, w) }), 1) // marks the end
	text = append(text, make([]byte, (padTo-len(text)%padTo)%padTo)...)
	w.count++
	nonce := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(nil, w.incarnation), w.count)
	return whisper{to, aead.Seal(nonce, nonce, text, nil)}, nil
}

func (w *whisperer) open(from wire.Member, sealed []byte) (client.Speech, error) {
	var s client.Speech
	aead, err := w.cipher(from, w.self)
	if err != nil || len(sealed) < nonceSize {
		return s, errors.New("it cannot be opened")
	}
	text, err := aead.Open(nil, sealed[:nonceSize], sealed[nonceSize:], nil)
	if err != nil {
		return s, err
	}
	text = bytes.TrimSuffix(bytes.TrimRight(text, "\x00"), []byte{1})
	return s, codec.Decode(text, func(w *codec.Walker) { walkSpeech(&s, w) })
}
