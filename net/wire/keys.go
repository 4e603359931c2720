package wire

import (
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/sha512"
	"errors"
	"slices"

	"filippo.io/edwards25519"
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
