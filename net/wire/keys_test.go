package wire

import (
	"bytes"
	"crypto/ed25519"
	"testing"
)

func TestTwoSeatsShareASecretThatNoThirdHas(t *testing.T) {
	key := func(seat byte) ed25519.PrivateKey {
		return ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seat}, ed25519.SeedSize))
	}
	shared := func(ours, theirs byte) []byte {
		secret, err := Shared(key(ours), Key(key(theirs)[ed25519.SeedSize:]))
		if err != nil {
			t.Fatal(err)
		}
		return secret
	}
	secret := shared(0, 1)
	if !bytes.Equal(secret, shared(1, 0)) || bytes.Equal(secret, shared(2, 0)) || bytes.Equal(secret, shared(2, 1)) {
		t.Errorf("the secrets are %x, %x and %x", secret, shared(1, 0), shared(2, 0))
	}
	if secret, err := Shared(key(0), Key{}); err == nil {
		t.Errorf("an empty seat's key gives %x, which anyone could work out", secret)
	}
}
