package lobby

import (
	"bytes"
	"errors"
	"fmt"
	"testing"
)

func TestAGateOpensToThePasswordOrThePassOnOneLinkOnly(t *testing.T) {
	link := []byte("this link")
	gate := Access{Token: Secret{9}}.WithPassword("Sésame", Salt{1}).Banning("10.0.0.9")
	right := Access{}.WithPassword(" Sésame ", Salt{1})
	for name, c := range map[string]struct {
		proof  Proof
		origin string
		want   error
	}{
		"the password":          {right.Prove(link), "10.0.0.2", nil},
		"none":                  {Access{}.Prove(link), "10.0.0.2", ErrNoPassword},
		"another":               {Access{}.WithPassword("sesame", Salt{1}).Prove(link), "10.0.0.2", ErrWrongPassword},
		"another link's proof":  {gate.Prove([]byte("that link")), "10.0.0.2", ErrWrongPassword},
		"the kicked":            {right.Prove(link), "10.0.0.9", ErrKicked},
		"the kicked's old pass": {Access{Token: Secret{8}}.Prove(link), "10.0.0.9", ErrKicked},
		"the kicked's flatmate": {Access{Token: Secret{9}}.Prove(link), "10.0.0.9", nil},
	} {
		if err := gate.Admit(c.proof, link, c.origin); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	if k := right.Prove(link); bytes.Equal(k.Key[:], right.Key[:]) || gate.WithPassword(" ", Salt{2}).Locked() {
		t.Error("a proof is the secret itself, or a blank password locks")
	}
}

func TestTheOldestOfTooManyBarredIsForgiven(t *testing.T) {
	var gate Access
	for i := range maxBarred + 1 {
		gate = gate.Banning(fmt.Sprint(i)).Banning(fmt.Sprint(i)).Banning("")
	}
	if len(gate.Banned) != maxBarred || gate.Banned[0] != "1" {
		t.Errorf("got %q", gate.Banned)
	}
}
