package faults

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/net/netsim"
)

func TestMatchesSurviveAFaultyNetwork(t *testing.T) {
	lab := NewLab()
	for seed := range uint64(12) {
		if err := lab.Run(seed); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestTheJudgeNoticesWhatItIsThereFor(t *testing.T) {
	lab := NewLab()
	for want, spoil := range map[string]func(*run){
		"is stuck":         func(r *run) { r.net.Attach(1, nil) },
		"found the desync": func(r *run) { r.corruptAt++ },
	} {
		r := &run{random: rand.New(rand.NewPCG(1, 0)), net: netsim.New(1)}
		setup := lab.setup(r.random, 1)
		setup.Seats, setup.MaxTicks = setup.Seats[:2], 10
		if err := r.seat(setup); err != nil {
			t.Fatal(err)
		}
		spoil(r)
		if err := r.judge(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
