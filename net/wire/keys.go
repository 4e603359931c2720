package wire

import (
	"crypto/ed25519"
	"crypto/sha256"
	"slices"
)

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
