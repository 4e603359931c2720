package lobby

import (
	"bytes"
	"errors"
	"fmt"
	"testing"
	"time"
)

func TestAccessIsGivenToThePasswordOrThePassOnOneLinkOnly(t *testing.T) {
	link := []byte("this link")
	access := Access{Token: Secret{9}}.WithPassword("Sésame", Salt{1}).Banning("10.0.0.9")
	right := Access{}.WithPassword(" Sésame ", Salt{1})
	for name, c := range map[string]struct {
		proof  Proof
		origin string
		want   error
	}{
		"the password":          {right.Prove(link), "10.0.0.2", nil},
		"none":                  {Access{}.Prove(link), "10.0.0.2", ErrNoPassword},
		"another":               {Access{}.WithPassword("sesame", Salt{1}).Prove(link), "10.0.0.2", ErrWrongPassword},
		"another link's proof":  {access.Prove([]byte("that link")), "10.0.0.2", ErrWrongPassword},
		"the kicked":            {right.Prove(link), "10.0.0.9", ErrKicked},
		"the kicked's old pass": {Access{Token: Secret{8}}.Prove(link), "10.0.0.9", ErrKicked},
		"the kicked's flatmate": {Access{Token: Secret{9}}.Prove(link), "10.0.0.9", nil},
	} {
		if err := access.Admit(c.proof, link, c.origin); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	if k := right.Prove(link); bytes.Equal(k.Key[:], right.Key[:]) || access.WithPassword(" ", Salt{2}).Locked() {
		t.Error("a proof is the secret itself, or a blank password locks")
	}
}

func TestTheOldestOfTooManyBarredIsForgiven(t *testing.T) {
	var access Access
	for i := range maxBarred + 1 {
		access = access.Banning(fmt.Sprint(i)).Banning(fmt.Sprint(i)).Banning("")
	}
	if len(access.Banned) != maxBarred || access.Banned[0] != "1" {
		t.Errorf("got %q", access.Banned)
	}
}

func TestByDefaultALatecomerIsAskedAboutAndTwoMinutesBehind(t *testing.T) {
	if w := (Access{}).Watching; w.Admission != AdmitAsked || w.Delay() != 2*time.Minute {
		t.Errorf("by default, %v", w)
	}
}

func TestEveryoneIsToldOfNewTermsForLatecomers(t *testing.T) {
	p := newParty(t, 2, "Ann", "Bo")
	terms := Watching{Admission: AdmitAnyone}.WithDelay(0)
	p.must(p.room.SetAccess(Access{Watching: terms}))
	p.settle()
	p.requireLastLine(1, "any latecomer may watch, live")
	if got := p.guests[1].State().Access.Watching; got != terms {
		t.Errorf("Bo holds that %v", got)
	}
}

func TestImpossibleTermsForLatecomersAreRefused(t *testing.T) {
	for _, terms := range []Watching{{Admission: AdmitAnyone + 1}, {extra: -121}, {extra: 3600}} {
		_, err := decode(message{kind: update, state: State{Access: Access{Watching: terms}}}.encode())
		requireError(t, err, "there is no admission")
	}
}

func TestASpectatorsArrivalWithdrawsReadyAndCallsAStartOff(t *testing.T) {
	for name, before := range map[string]func(*party){
		"ready":            (*party).allReady,
		"ready on its way": func(p *party) { p.guests[1].SetReady(true) },
		"a ready check":    func(p *party) { p.allReady(); p.must(p.room.Start(p.now)) },
	} {
		p := newParty(t, 2, "Ann", "Bo")
		before(p)
		p.pass(p.join("v1", "Cy?"))
		p.settle()
		if s := p.room.State(); s.Starting || s.Started || s.Obstacle() == nil {
			t.Errorf("after %s: %+v", name, s)
		}
		p.start()
	}
}
