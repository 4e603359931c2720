package lobby

import (
	"testing"
	"time"
)

func TestByDefaultALatecomerIsAskedAboutAndTwoMinutesBehind(t *testing.T) {
	if w := (Access{}).Watching; w.Admission != AdmitAsked || w.Delay() != 2*time.Minute {
		t.Errorf("by default, %v", w)
	}
}

func TestEveryoneIsToldOfNewTermsForLatecomers(t *testing.T) {
	p := newParty(t, 2, "Ann", "Bo")
	terms := Watching{Admission: AdmitAnyone}.WithDelay(0)
	p.must(p.room.SetGate(Access{Watching: terms}))
	p.settle()
	p.requireLastLine(1, "any latecomer may watch, live")
	if got := p.guests[1].State().Gate.Watching; got != terms {
		t.Errorf("Bo holds that %v", got)
	}
}

func TestImpossibleTermsForLatecomersAreRefused(t *testing.T) {
	for _, terms := range []Watching{{Admission: AdmitAnyone + 1}, {extra: -121}, {extra: 3600}} {
		_, err := decode(message{kind: update, state: State{Gate: Access{Watching: terms}}}.encode())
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
