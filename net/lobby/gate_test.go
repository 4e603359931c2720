package lobby

import (
	"bytes"
	"errors"
	"fmt"
	"testing"
)

func TestAGateOpensToThePasswordOrThePassOnOneLinkOnly(t *testing.T) {
	link := []byte("this link")
	gate := Gate{Pass: Secret{9}}.WithPassword("Sésame", Salt{1}).Barring("10.0.0.9")
	right := Gate{}.WithPassword(" Sésame ", Salt{1})
	for name, c := range map[string]struct {
		knock  Knock
		origin string
		want   error
	}{
		"the password":          {right.Knock(link), "10.0.0.2", nil},
		"none":                  {Gate{}.Knock(link), "10.0.0.2", ErrNoPassword},
		"another":               {Gate{}.WithPassword("sesame", Salt{1}).Knock(link), "10.0.0.2", ErrWrongPassword},
		"another link's knock":  {gate.Knock([]byte("that link")), "10.0.0.2", ErrWrongPassword},
		"the kicked":            {right.Knock(link), "10.0.0.9", ErrKicked},
		"the kicked's old pass": {Gate{Pass: Secret{8}}.Knock(link), "10.0.0.9", ErrKicked},
		"the kicked's flatmate": {Gate{Pass: Secret{9}}.Knock(link), "10.0.0.9", nil},
	} {
		if err := gate.Admit(c.knock, link, c.origin); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	if k := right.Knock(link); bytes.Equal(k.Word[:], right.Word[:]) || gate.WithPassword(" ", Salt{2}).Locked() {
		t.Error("a knock is the secret itself, or a blank password locks")
	}
}

func TestTheOldestOfTooManyBarredIsForgiven(t *testing.T) {
	var gate Gate
	for i := range maxBarred + 1 {
		gate = gate.Barring(fmt.Sprint(i)).Barring(fmt.Sprint(i)).Barring("")
	}
	if len(gate.Barred) != maxBarred || gate.Barred[0] != "1" {
		t.Errorf("got %q", gate.Barred)
	}
}
