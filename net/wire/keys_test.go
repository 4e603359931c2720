package wire

import (
	"bytes"
	"crypto/ed25519"
	"testing"
)

func TestTwoSeatsShareASecretThatNoThirdHas(t *testing.T) {
	var rings [3]Keyring
	for m := range rings {
		rings[m].Private = ed25519.NewKeyFromSeed(bytes.Repeat([]byte{byte(m)}, ed25519.SeedSize))
		for other := range rings {
			rings[other].Public[m] = Key(rings[m].Private[ed25519.SeedSize:])
		}
	}
	shared := func(ours int, theirs Member) []byte {
		secret, err := rings[ours].Shared(theirs)
		if err != nil {
			t.Fatal(err)
		}
		return secret
	}
	if secret := shared(0, 1); !bytes.Equal(secret, shared(1, 0)) || bytes.Equal(secret, shared(2, 0)) || bytes.Equal(secret, shared(2, 1)) {
		t.Errorf("the secrets are %x, %x and %x", secret, shared(1, 0), shared(2, 0))
	}
	if secret, err := rings[0].Shared(5); err == nil {
		t.Errorf("an empty seat's key gives %x, which anyone could work out", secret)
	}
}
